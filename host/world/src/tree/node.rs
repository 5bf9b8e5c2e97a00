//! A node of the tree, whose eight boxes are tested at once.

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use wide::f32x8;

/// A node has room for so many children, each in a lane of its own.
pub const LANES: usize = 8;

/// A bit for each lane.
pub type Lanes = u32;

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// For each axis, the sides of every lane's box.
    pub mins: [f32x8; 3],
    pub maxs: [f32x8; 3],
    /// The number of a node if its lane is one of the `branches`, and else that of an item.
    pub children: [u32; LANES],
    pub used: Lanes,
    pub branches: Lanes,
    /// The node that holds this one, and the lane that it is in. The root has neither.
    pub parent: u32,
    pub lane: u32,
}

impl Node {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, child: u32, bounds: &Aabb) {
        for axis in 0..3 {
            self.mins[axis].as_mut_array()[lane] = bounds.mins[axis];
            self.maxs[axis].as_mut_array()[lane] = bounds.maxs[axis];
        }
        self.children[lane] = child;
        self.used |= 1 << lane;
    }

    #[inline(always)]
    pub fn bounds(&self, lane: usize) -> Aabb {
        let corner = |[x, y, z]: &[f32x8; 3]| {
            Vec3::new(x.as_array()[lane], y.as_array()[lane], z.as_array()[lane])
        };
        Aabb { mins: corner(&self.mins), maxs: corner(&self.maxs) }
    }

    #[inline(always)]
    pub fn is_branch(&self, lane: usize) -> bool {
        self.branches & 1 << lane != 0
    }
}
