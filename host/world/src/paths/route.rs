//! The way from polygon to polygon, pulled tight round corners.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{Vec3, Vec3Swizzles};

use super::survey::{NONE, Polygon};

/// For each polygon, the edge by which to leave it for one goal.
///
/// It depends on nothing but the goal's polygon. So one serves all who go there, and a walker that
/// asks again in each tick never dithers between two ways.
pub struct Signs(Vec<Option<u8>>);

impl Signs {
    pub fn towards(goal: u16, polygons: &[Polygon]) -> Self {
        let corners = &polygons[usize::from(goal)].corners;
        let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
        // How far each polygon is from the goal, and the point at which it is left.
        let mut best = vec![(f32::MAX, Vec3::ZERO); polygons.len()];
        best[usize::from(goal)] = (0.0, centre);
        let (mut signs, mut is_done) = (vec![None; polygons.len()], vec![false; polygons.len()]);
        let mut open = BinaryHeap::from([Reverse((0, goal))]);
        while let Some(Reverse((_, number))) = open.pop() {
            if std::mem::replace(&mut is_done[usize::from(number)], true) {
                continue;
            }
            let (far, exit) = best[usize::from(number)];
            for &next in polygons[usize::from(number)].neighbours.iter().filter(|it| **it != NONE) {
                let (polygon, slot) = (&polygons[usize::from(next)], usize::from(next));
                let Some(edge) = polygon.neighbours.iter().position(|it| *it == number) else {
                    continue;
                };
                let [from, to] = ends(polygon, edge);
                let share = (exit - from).dot(to - from) / from.distance_squared(to).max(1e-9);
                let point = from.lerp(to, share.clamp(0.1, 0.9));
                let far = far + point.distance(exit);
                if !is_done[slot] && far < best[slot].0 {
                    best[slot] = (far, point);
                    signs[slot] = Some(edge as u8);
                    open.push(Reverse((far.to_bits(), next)));
                }
            }
        }
        Self(signs)
    }

    /// The edges to cross from a polygon, each as its left end and its right.
    pub fn gates(&self, mut number: u16, polygons: &[Polygon]) -> Vec<[Vec3; 2]> {
        let mut gates = Vec::new();
        while let Some(edge) = self.0[usize::from(number)].map(usize::from) {
            let polygon = &polygons[usize::from(number)];
            let [right, left] = ends(polygon, edge);
            gates.push([left, right]);
            number = polygon.neighbours[edge];
        }
        gates
    }
}

/// Whether the straight line from a point on one polygon to a point on another stays on the ground.
pub fn is_in_sight(from: (u16, Vec3), to: (u16, Vec3), polygons: &[Polygon]) -> bool {
    let side = |corner: Vec3| (to.1 - from.1).xz().perp_dot((corner - from.1).xz());
    let next = |number: &u16| {
        let polygon = &polygons[usize::from(*number)];
        let leaves = |edge: &usize| {
            let [right, left] = ends(polygon, *edge);
            side(right) >= 0.0 && side(left) < 0.0
        };
        let edge = (0..polygon.corners.len()).find(leaves)?;
        let [right, left] = ends(polygon, edge);
        let is_beyond = (left - right).xz().perp_dot((to.1 - right).xz()) >= 0.0;
        Some(polygon.neighbours[edge]).filter(|it| *it != NONE && is_beyond)
    };
    std::iter::successors(Some(from.0), next).take(polygons.len()).any(|number| number == to.0)
}

fn ends(polygon: &Polygon, edge: usize) -> [Vec3; 2] {
    [polygon.corners[edge], polygon.corners[(edge + 1) % polygon.corners.len()]]
}

/// The corners of the shortest line through the gates, ending with `to`.
pub fn pull_tight(from: Vec3, mut gates: Vec<[Vec3; 2]>, to: Vec3) -> impl Iterator<Item = Vec3> {
    gates.push([to, to]);
    let (mut apex, mut first) = (from, 0);
    std::iter::from_fn(move || {
        // The left side and the right of what can be seen from the apex, and the gate of each.
        let mut sides = [(apex, first); 2];
        for (at, gate) in gates.iter().enumerate().skip(first) {
            for (side, inwards) in [(0, 1.0), (1, -1.0)] {
                let turn =
                    |from: Vec3| inwards * (from - apex).xz().perp_dot((gate[side] - apex).xz());
                let (own, (other, others_gate)) = (sides[side].0, sides[1 - side]);
                if turn(own) < 0.0 {
                    continue;
                }
                if other != apex && own != apex && turn(other) > 0.0 {
                    (apex, first) = (other, others_gate + 1);
                    return Some(apex);
                }
                sides[side] = (gate[side], at);
            }
        }
        (std::mem::replace(&mut first, gates.len()) < gates.len()).then_some(to)
    })
}
