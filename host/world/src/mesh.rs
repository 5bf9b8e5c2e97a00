//! A level's triangles, cut into patches.
//!
//! A patch gets its tree only when something comes near it. So a new runner has a large level
//! ready at once, and a swap does not wait for it.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::shape::{Cuboid, SharedShape, TriMesh, TriMeshFlags};
use plugin_api::abi::physics::{Lists, Message};

/// Anticlockwise from the front.
pub type Triangle = [Vec3; 3];

const TRIANGLES_PER_PATCH: usize = 512;
/// Beyond this, a corner is of no use to compute with.
const FARTHEST: f32 = 1e7;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Patch {
    bounds: [Vec3; 2],
    /// Where its own begin and end in the whole lists.
    corners: [u32; 2],
    triangles: [u32; 2],
}

pub struct Patches {
    /// A hash of the triangles that it was cut from.
    pub fingerprint: u64,
    patches: Vec<Patch>,
    corners: Vec<Vec3>,
    /// Each counts from its patch's first corner.
    triangles: Vec<[u16; 3]>,
}

impl Patches {
    /// Leaves out the triangles that have no area, or a corner that is not a number.
    pub fn cut(mut triangles: Vec<Triangle>, fingerprint: u64) -> Self {
        triangles.retain(|&[a, b, c]| {
            [a, b, c].iter().all(|corner| corner.abs().cmplt(Vec3::splat(FARTHEST)).all())
                && (b - a).cross(c - a).length_squared() > 1e-16
        });
        let (patches, corners) = (Vec::new(), Vec::new());
        let mut all = Self { fingerprint, patches, corners, triangles: Vec::new() };
        let mut centres: Vec<(Vec3, usize)> =
            triangles.iter().enumerate().map(|(index, [a, b, c])| (a + b + c, index)).collect();
        all.halve(&mut centres, &triangles);
        all
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        Message::default().with(&self.patches).with(&self.corners).with(&self.triangles).0
    }

    /// Takes only what `to_bytes` gave.
    pub fn from_bytes(bytes: &[u8], fingerprint: u64) -> Self {
        let mut lists = Lists(bytes);
        Self { fingerprint, patches: lists.list(), corners: lists.list(), triangles: lists.list() }
    }

    pub(crate) fn corners(&self) -> &[Vec3] {
        &self.corners
    }

    /// Every triangle, by its places in `corners`.
    pub(crate) fn indices(&self) -> impl Iterator<Item = [u32; 3]> {
        self.patches.iter().flat_map(|patch| {
            let own = part(&self.triangles, patch.triangles).iter();
            own.map(|corners| corners.map(|corner| patch.corners[0] + u32::from(corner)))
        })
    }

    fn halve(&mut self, centres: &mut [(Vec3, usize)], triangles: &[Triangle]) {
        if centres.len() <= TRIANGLES_PER_PATCH {
            // What the selection leaves may differ between versions of Rust.
            centres.sort_unstable_by_key(|(_, index)| *index);
            return self.add_patch(centres.iter().map(|(_, index)| triangles[*index]));
        }
        let axis = Aabb::from_points(centres.iter().map(|it| it.0)).extents().max_position();
        let middle = centres.len() / 2;
        centres.select_nth_unstable_by(middle, |a, b| {
            a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1))
        });
        let (low, high) = centres.split_at_mut(middle);
        self.halve(low, triangles);
        self.halve(high, triangles);
    }

    fn add_patch(&mut self, triangles: impl Iterator<Item = Triangle>) {
        let (first_corner, first_triangle) = (self.corners.len(), self.triangles.len());
        let mut numbers = HashMap::new();
        for triangle in triangles {
            self.triangles.push(triangle.map(|corner| {
                // Adding 0 makes one key of 0 and -0.
                *numbers.entry((corner + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| {
                    self.corners.push(corner);
                    (self.corners.len() - 1 - first_corner) as u16
                })
            }));
        }
        if self.triangles.len() > first_triangle {
            let bounds = Aabb::from_points(self.corners[first_corner..].iter().copied());
            self.patches.push(Patch {
                bounds: [bounds.mins, bounds.maxs],
                corners: [first_corner, self.corners.len()].map(|it| it as u32),
                triangles: [first_triangle, self.triangles.len()].map(|it| it as u32),
            });
        }
    }
}

/// Its edges are 1 long.
pub fn unit_cube() -> Vec<Triangle> {
    let (corners, faces) = Cuboid::new(Vec3::splat(0.5)).to_trimesh();
    faces.iter().map(|face| face.map(|corner| corners[corner as usize])).collect()
}

fn part<T>(all: &[T], [first, end]: [u32; 2]) -> &[T] {
    &all[first as usize..end as usize]
}

/// Patches at one scale.
pub struct Mesh {
    patches: Arc<Patches>,
    scale: Vec3,
    tree: Bvh,
    shapes: Vec<OnceLock<SharedShape>>,
}

impl Mesh {
    /// Nothing if it has no triangles.
    pub fn new(patches: Arc<Patches>, scale: Vec3) -> Option<Self> {
        let bounds = |patch: &Patch| Aabb::from_points(patch.bounds.map(|it| it * scale));
        let bounds: Vec<Aabb> = patches.patches.iter().map(bounds).collect();
        let shapes = vec![OnceLock::new(); bounds.len()];
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds);
        (!bounds.is_empty()).then_some(Self { patches, scale, tree, shapes })
    }

    pub fn bounds(&self) -> Aabb {
        self.tree.root_aabb()
    }

    pub fn patch_count(&self) -> u32 {
        self.shapes.len() as u32
    }

    /// The patches whose bounds pass a test.
    pub fn patches(&self, wanted: impl Fn(&Aabb) -> bool) -> impl Iterator<Item = u32> {
        self.tree.leaves(move |node| wanted(&node.aabb()))
    }

    pub fn patch(&self, number: u32) -> &SharedShape {
        self.shapes[number as usize].get_or_init(|| {
            let Patches { patches, corners, triangles, .. } = &*self.patches;
            let patch = patches[number as usize];
            let corners = part(corners, patch.corners).iter().map(|it| it * self.scale);
            let triangles = part(triangles, patch.triangles).iter().map(|it| it.map(u32::from));
            let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED;
            let mesh = TriMesh::with_flags(corners.collect(), triangles.collect(), flags);
            SharedShape::new(mesh.expect("a patch has a triangle"))
        })
    }

    /// The triangles whose bounds pass a test, in an order that depends on nothing else.
    pub fn triangles(
        &self,
        wanted: impl Fn(&Aabb) -> bool + Copy,
    ) -> impl Iterator<Item = parry3d::shape::Triangle> {
        let meshes = self.patches(wanted).filter_map(|patch| self.patch(patch).as_trimesh());
        meshes.flat_map(move |mesh| {
            mesh.bvh().leaves(move |node| wanted(&node.aabb())).map(|leaf| mesh.triangle(leaf))
        })
    }
}
