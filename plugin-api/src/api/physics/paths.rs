use std::hash::Hash;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Vec3, Vec3Swizzles};

use super::walker::{Figure, Walker};
use crate::abi::Services;
use crate::abi::physics::{Lists, Search, Stride, Verb};
use crate::api::context::TICK_SECONDS;
use crate::api::geometry::{Source, once};
use crate::{Assets, Mesh, Rng};

/// The ways over a level for one [`Figure`], from [`Assets::paths`].
///
/// They take slopes and stairs, but no jump or drop, and know nothing of what moves. A point may be
/// in the air, or a little off the ground's edge. Asking again in each tick is cheap.
///
/// ```
/// # use plugin_api::{physics::*, prelude::*};
/// # fn update(guard: &mut Walker, hero: &Walker, ctx: &mut Context) {
/// const GUARD: Figure = Figure::new(0.4, 1.8);
/// guard.walk_to(&ctx.assets().paths("level.glb", GUARD), hero.position, 3.0);
/// # }
/// ```
pub struct Paths {
    host: Rc<dyn Services>,
    number: u32,
    figure: Figure,
}

impl Paths {
    /// The corners of a short way, ending with the goal. Nothing if there is no way.
    pub fn route(&self, from: Vec3, to: Vec3) -> Option<Vec<Vec3>> {
        self.search(Search::ROUTE, from, to, u32::MAX).get(1..).map(Vec::from)
    }

    /// The first corner of the [`route`](Self::route): the point to head for now.
    pub fn next(&self, from: Vec3, to: Vec3) -> Option<Vec3> {
        self.search(Search::ROUTE, from, to, 2).get(1).copied()
    }

    /// The length of the [`route`](Self::route).
    pub fn distance(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let points = self.search(Search::ROUTE, from, to, u32::MAX);
        points.windows(2).map(|leg| leg[0].distance(leg[1])).reduce(|sum, leg| sum + leg)
    }

    /// The nearest point that the figure can stand on, if there is one close by or below.
    pub fn nearest(&self, point: Vec3) -> Option<Vec3> {
        self.search(Search::NEAREST, point, point, 1).pop()
    }

    /// Any point that can be reached from another: `paths.random(here, ctx.rng())`.
    pub fn random(&self, from: Vec3, rng: &mut Rng) -> Option<Vec3> {
        self.search(Search::RANDOM, from, [0; 3].map(|_| rng.range(0.0..1.0)).into(), 1).pop()
    }

    fn search(&self, kind: u32, from: Vec3, to: Vec3, most: u32) -> Vec<Vec3> {
        let search = Search { kind, ground: self.number, from: from.into(), to: to.into(), most };
        let answer = self.host.request(&Verb::Search.request().with(&[search]).0);
        let points = Lists(&answer.unwrap_or_default()).list::<[f32; 3]>();
        points.into_iter().map(Vec3::from).collect()
    }
}

impl Drop for Paths {
    fn drop(&mut self) {
        self.host.request(&Verb::Ground.request().with(&[self.number]).0);
    }
}

/// # Paths
impl Assets {
    /// The ways over a model that stands at the origin. They are worked out once.
    pub fn paths(&self, model: &str, figure: Figure) -> Rc<Paths> {
        let key = ("model", model, bytemuck::bytes_of(&figure.0));
        self.memo(key, || self.survey(Source::File(model), figure))
    }

    /// The same for a mesh of your own. `make` runs only when `key` is new.
    pub fn paths_over(
        &self,
        key: impl Hash,
        figure: Figure,
        make: impl FnOnce() -> Mesh,
    ) -> Rc<Paths> {
        let key = ("mesh", key, bytemuck::bytes_of(&figure.0));
        self.memo(key, || self.survey(Source::Made(&mut once(make)), figure))
    }

    fn survey(&self, source: Source<'_>, figure: Figure) -> Paths {
        static NUMBERS: AtomicU32 = AtomicU32::new(0);
        let number = NUMBERS.fetch_add(1, Ordering::Relaxed);
        self.host.request(&source.request(Verb::Ground, number).with(&[figure.0]).0);
        Paths { host: self.host.clone(), number, figure }
    }
}

impl Walker {
    /// Walks towards a goal in this tick, round corners and round other walkers. Returns whether
    /// there is a way. If there is none, it stands still.
    pub fn walk_to(&mut self, paths: &Paths, goal: Vec3, speed: f32) -> bool {
        /// It slows down over this many ticks before the goal.
        const SLOWING_TICKS: f32 = 8.0;
        let feet = self.body.position;
        let points = paths.search(Search::ROUTE, feet, goal, 3);
        let [below, corner, ..] = points[..] else { return false };
        let (way, left) = (corner - feet).xz().normalize_and_length();
        let is_last = points.len() == 2;
        let speed = if is_last { speed.min(left / (SLOWING_TICKS * TICK_SECONDS)) } else { speed };
        let velocity = Vec3::new(way.x, 0.0, way.y) * speed;
        self.strafe(velocity);
        if left > paths.figure.0.radius / 4.0 {
            self.face(velocity);
        }
        self.errand = feet.distance(goal).max(f32::EPSILON);
        // One that has got on to a crate must be free to step off it.
        if feet.y - below.y < paths.figure.0.step {
            self.flags |= Stride::CAREFUL;
        }
        true
    }
}
