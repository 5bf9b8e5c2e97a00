//! Ways over a level, for one figure.

mod holes;
mod route;
mod survey;

use std::collections::VecDeque;

use glam::{Vec3, Vec3Swizzles};
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::PointQuery;
use plugin_api::abi::physics::{Figure, Search};

use crate::mesh::{Patches, Triangle};
use crate::physics::is_figure;
use route::Signs;
use survey::{NONE, Survey};

/// The signs to so many goals are kept.
const MAX_GOALS: usize = 128;
/// A point finds ground within so many radii to its side, and so many heights below it.
const RADII_ASIDE: f32 = 4.0;
const HEIGHTS_BELOW: f32 = 4.0;

pub struct Ground {
    figure: Figure,
    survey: Survey,
    /// Of the survey's triangles.
    tree: Bvh,
    /// For each polygon, the first polygon that can be reached from it.
    islands: Vec<u16>,
    /// The latest is first.
    goals: VecDeque<(u16, Signs)>,
}

#[derive(Clone, Copy)]
struct Spot {
    point: Vec3,
    polygon: u16,
    /// How badly it fits the point that was asked for.
    miss: f32,
}

impl Ground {
    /// The slow part, as bytes for `new`. The error is words that follow "since".
    pub fn survey(level: &Patches, figure: &Figure) -> Result<Vec<u8>, String> {
        if !is_figure(figure) {
            return Err("the `Figure`'s radius, height, step or slope is out of range".into());
        }
        postcard::to_stdvec(&Survey::of(level, figure)?).map_err(|error| error.to_string())
    }

    pub fn new(survey: &[u8], figure: Figure) -> Self {
        let survey: Survey = postcard::from_bytes(survey).unwrap_or_default();
        let bounds = survey.triangles.iter().map(|(corners, _)| Aabb::from_points(*corners));
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, bounds.enumerate());
        let mut islands = vec![NONE; survey.polygons.len()];
        for first in 0..islands.len() as u16 {
            let mut open = vec![first];
            while let Some(polygon) = open.pop().map(usize::from) {
                if let Some(island @ &mut NONE) = islands.get_mut(polygon) {
                    *island = first;
                    open.extend(&survey.polygons[polygon].neighbours);
                }
            }
        }
        Self { figure, survey, tree, islands, goals: VecDeque::new() }
    }

    pub fn search(&mut self, search: &Search) -> Vec<Vec3> {
        let (from, to) = (Vec3::from(search.from), Vec3::from(search.to));
        match search.kind {
            Search::ROUTE => self.route(from, to, search.most as usize).unwrap_or_default(),
            Search::NEAREST => self.spots(from).iter().take(1).map(|spot| spot.point).collect(),
            _ => self.random(from, to).into_iter().collect(),
        }
    }

    pub(crate) fn triangles(&self) -> impl Iterator<Item = &Triangle> {
        self.survey.triangles.iter().map(|(corners, _)| corners)
    }

    fn island(&self, spot: &Spot) -> u16 {
        self.islands[usize::from(spot.polygon)]
    }

    /// The ground that best fits a point, and after it any that is nearly as good.
    fn spots(&self, point: Vec3) -> Vec<Spot> {
        let Figure { radius, height, step, .. } = self.figure;
        let aside = RADII_ASIDE * radius;
        let reach = Aabb::new(
            point - Vec3::new(aside, HEIGHTS_BELOW * height, aside),
            point + Vec3::new(aside, height / 2.0, aside),
        );
        let spot = |leaf: u32| {
            let ([a, b, c], polygon) = self.survey.triangles[leaf as usize];
            // Squashed flat, a triangle's nearest point is the one below.
            let squash = Vec3::new(1.0, 0.01, 1.0);
            let [a, b, c] = [a, b, c].map(|corner| (corner - point) * squash);
            let way =
                parry3d::shape::Triangle::new(a, b, c).project_local_point(Vec3::ZERO, true).point
                    / squash;
            let upright =
                if way.y > 0.0 { 3.0 * (way.y - step).max(0.0) } else { (-way.y - step).max(0.0) };
            let miss = way.xz().length() + upright + 0.1 * way.y.abs();
            (way.xz().length() <= aside && way.y <= height / 2.0).then_some(Spot {
                point: point + way,
                polygon,
                miss,
            })
        };
        let mut spots: Vec<Spot> = self.tree.intersect_aabb(&reach).filter_map(spot).collect();
        spots.sort_by(|a, b| a.miss.total_cmp(&b.miss).then(a.polygon.cmp(&b.polygon)));
        let worst = spots.first().map_or(0.0, |best| best.miss + 1.5 * radius);
        spots.retain(|spot| spot.miss <= worst);
        spots
    }

    /// It begins with the ground under `from`.
    fn route(&mut self, from: Vec3, to: Vec3, most: usize) -> Option<Vec<Vec3>> {
        let (starts, goals) = (self.spots(from), self.spots(to));
        let (start, goal) = starts.iter().find_map(|start| {
            Some((*start, *goals.iter().find(|goal| self.island(goal) == self.island(start))?))
        })?;
        // The signs go by polygons, and would bend a way across open ground.
        let [from, to] = [start, goal].map(|spot| (spot.polygon, spot.point));
        if route::is_in_sight(from, to, &self.survey.polygons) {
            return Some([start.point, goal.point].into_iter().take(most).collect());
        }
        let known = self.goals.iter().position(|(polygon, _)| *polygon == goal.polygon);
        let signs = known.and_then(|at| self.goals.remove(at));
        let signs = signs
            .unwrap_or_else(|| (goal.polygon, Signs::towards(goal.polygon, &self.survey.polygons)));
        let gates = signs.1.gates(start.polygon, &self.survey.polygons);
        self.goals.push_front(signs);
        self.goals.truncate(MAX_GOALS);

        // A corner that is all but reached would make a walker dither.
        let is_reached = |corner: &Vec3| {
            *corner != goal.point && (corner - start.point).xz().length() < self.figure.radius / 2.0
        };
        let corners = route::pull_tight(start.point, gates, goal.point).skip_while(is_reached);
        Some([start.point].into_iter().chain(corners).take(most).collect())
    }

    /// `chances` are from 0 to 1. Each square unit is as likely as another.
    fn random(&self, from: Vec3, chances: Vec3) -> Option<Vec3> {
        let island = self.island(self.spots(from).first()?);
        let reached =
            self.survey.triangles.iter().filter(|(_, it)| self.islands[usize::from(*it)] == island);
        let areas =
            reached.map(|([a, b, c], _)| ([a, b, c], (b - a).xz().perp_dot((c - a).xz()).abs()));
        let mut left = chances.x * areas.clone().map(|(_, area)| area).sum::<f32>() * 0.9999;
        let ([a, b, c], _) = areas.clone().find(|(_, area)| {
            left -= area;
            left <= 0.0
        })?;
        let shares = if chances.y + chances.z > 1.0 { 1.0 - chances.yz() } else { chances.yz() };
        Some(a + (b - a) * shares.x + (c - a) * shares.y)
    }
}
