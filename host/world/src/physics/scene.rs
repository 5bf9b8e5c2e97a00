//! The solids of a step, as walkers and wheels meet them.

use glam::{Vec3, Vec3Swizzles};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use plugin_api::abi::Collider;
use plugin_api::abi::physics::{Figure, Motion, Rigid, Stride};

use super::footing::{Face, Footing, Pillar};
use super::listed::Listed;
use crate::index::Index;
use crate::pair;

pub struct Scene<'a> {
    pub listed: &'a Listed,
    pub index: &'a Index,
    /// Where each body is. A walker may have gone on from where `index` has it.
    pub motions: &'a [Motion],
    /// For each body, whether it has a joint.
    pub are_joined: &'a [bool],
}

impl Scene<'_> {
    pub fn body_of(&self, solid: u32) -> usize {
        self.listed.solids[solid as usize].body as usize
    }

    pub fn kind_of(&self, solid: u32) -> u32 {
        self.listed.bodies[self.body_of(solid)].kind
    }

    /// The solids that would stop a body, of those whose bounds meet these, in order.
    pub fn obstacles(&self, body: usize, bounds: &Aabb) -> Vec<u32> {
        let own = self.index.get(self.listed.range(body).start as u32);
        let stops = |solid: &u32| {
            let other = self.index.get(*solid);
            self.body_of(*solid) != body
                && !other.has(Collider::TRIGGER)
                && pair::interact(&own, &other)
        };
        let mut near: Vec<u32> = self.index.search(*bounds).filter(stops).collect();
        near.sort_unstable();
        near
    }

    /// What a walker could meet within `reach` of its feet, but for the solids that it is in.
    pub fn footing(&self, stride: &Stride, feet: Vec3, reach: Vec3, inside: &[u32]) -> Footing {
        let mut footing = Footing::new(stride.figure);
        let ground = Vec3::from(stride.ground);
        if ground.y > 0.0 {
            footing.tilt = (-ground.xz() / ground.y).clamp_length_max(footing.steepest);
        }
        let Figure { radius, height, step, .. } = stride.figure;
        let level = 1.1 * radius + reach.xz().length();
        let upright = step + reach.y.abs() + level * footing.steepest;
        let margin = Vec3::new(level, upright, level);
        let bounds = Aabb::new(feet - margin, feet + margin + Vec3::Y * height);
        // Other walkers may have come nearer, and are looked out for from further away.
        let wide = bounds.loosened(4.0 * radius);
        for solid in self.obstacles(stride.body as usize, &wide) {
            let (body, shaped) = (self.body_of(solid), self.index.get(solid));
            if let Ok(found) =
                self.listed.strides.binary_search_by_key(&body, |it| it.body as usize)
            {
                let (feet, other) =
                    (self.motions[body].position.into(), &self.listed.strides[found]);
                let gives_way = other.body > stride.body && other.errand.min(stride.errand) > 0.0;
                let pillar = Pillar { feet, figure: other.figure, solid, gives_way };
                footing
                    .pillars
                    .extend((solid as usize == self.listed.range(body).start).then_some(pillar));
            } else if !inside.contains(&solid) && shaped.bounds().intersects(&bounds) {
                let is_loose = self.kind_of(solid) == Rigid::LOOSE && !self.are_joined[body];
                shaped.triangles(&bounds, |corners| {
                    if Aabb::from_points(corners).intersects(&bounds) {
                        footing.faces.extend(Face::new(corners, solid, is_loose));
                    }
                });
            }
        }
        footing
    }
}
