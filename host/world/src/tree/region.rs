//! What a tree can be searched for.

use std::cell::Cell;

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use wide::f32x8;

use super::node::{Lanes, Node};

/// A part of space. It meets every box around a box that it meets.
pub trait Region: Copy {
    /// The lanes whose boxes it meets.
    fn meets(&self, node: &Node) -> Lanes;
}

impl Region for Aabb {
    #[inline(always)]
    fn meets(&self, node: &Node) -> Lanes {
        let along = |axis: usize, least: f32, most: f32| {
            node.mins[axis].simd_le(f32x8::splat(most))
                & f32x8::splat(least).simd_le(node.maxs[axis])
        };
        let Aabb { mins, maxs } = self;
        let all = along(0, mins.x, maxs.x) & along(1, mins.y, maxs.y) & along(2, mins.z, maxs.z);
        all.to_bitmask() & node.used
    }
}

/// The room that a box passes through, up to a share of its motion that may fall during a search.
#[derive(Clone, Copy)]
pub struct Beam<'a> {
    origin: Vec3,
    /// One over each part of the motion, which is infinite along an axis with none.
    inverse: Vec3,
    half_extents: Vec3,
    share: &'a Cell<f32>,
}

impl<'a> Beam<'a> {
    pub fn new(origin: Vec3, motion: Vec3, half_extents: Vec3, share: &'a Cell<f32>) -> Self {
        Self { origin, inverse: motion.recip(), half_extents, share }
    }
}

impl Region for Beam<'_> {
    /// It rounds as parry's test of a ray and a box does, which recordings depend on.
    #[inline(always)]
    fn meets(&self, node: &Node) -> Lanes {
        let (mut enters, mut leaves) = (f32x8::ZERO, f32x8::splat(self.share.get()));
        for axis in 0..3 {
            let (origin, inverse) = (self.origin[axis], self.inverse[axis]);
            let least = (node.mins[axis] - self.half_extents[axis] - origin) * inverse;
            let most = (node.maxs[axis] + self.half_extents[axis] - origin) * inverse;
            let (near, far) = if inverse < 0.0 { (most, least) } else { (least, most) };
            // A beam that runs along a side gives a NaN, which these leave out.
            enters = enters.simd_lt(near).select(near, enters);
            leaves = far.simd_lt(leaves).select(far, leaves);
        }
        enters.simd_le(leaves).to_bitmask() & node.used
    }
}
