//! What the number of a collider's geometry stands for.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec3, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::shape::{ConvexPolyhedron, SharedShape};
use plugin_api::abi::Collider;

use crate::mesh::{Mesh, Patches};

/// Past so many scales of one geometry, they are all forgotten, and made again as they are needed.
const MAX_SCALES: usize = 4096;
/// A hull that would be flat gets this thickness.
const THINNEST: f32 = 0.02;
const SCALES: std::ops::RangeInclusive<f32> = 1e-4..=1e4;

/// Some geometry at one scale.
pub struct Form {
    /// The same triangles have the same one in every runner.
    pub id: u64,
    pub kind: Kind,
}

pub enum Kind {
    Hull(SharedShape),
    Mesh(Mesh),
}

struct Geometry {
    patches: Arc<Patches>,
    /// The corners that a hull is made of, once one has been wanted.
    outermost: Option<Vec<Vec3>>,
    /// By the bits of the scale, and whether it is a hull.
    forms: HashMap<([u32; 3], bool), Option<Arc<Form>>>,
}

#[derive(Default)]
pub struct Forms {
    geometries: HashMap<u16, Geometry>,
    /// It rises whenever a number comes to stand for something else.
    pub(crate) version: u64,
}

impl Forms {
    pub fn define(&mut self, number: u16, patches: Option<Patches>) {
        self.version += 1;
        self.geometries.remove(&number);
        self.geometries.extend(patches.map(|patches| {
            (number, Geometry { patches: patches.into(), outermost: None, forms: HashMap::new() })
        }));
    }

    /// Nothing for a plain shape, or for geometry that is unknown or empty.
    pub(crate) fn of(&mut self, collider: &Collider) -> Option<Arc<Form>> {
        let is_usable = collider.shape >= Collider::FIRST_GEOMETRY
            && collider.size.iter().all(|scale| SCALES.contains(scale));
        let Geometry { patches, outermost, forms } =
            is_usable.then(|| self.geometries.get_mut(&collider.shape))??;
        if forms.len() > MAX_SCALES {
            forms.clear();
        }
        let (scale, is_hull) = (Vec3::from(collider.size), collider.flags & Collider::HULL != 0);
        let key = (collider.size.map(f32::to_bits), is_hull);
        let make = || {
            let kind = match is_hull {
                true => {
                    Kind::Hull(hull(outermost.get_or_insert_with(|| outermost_of(patches)), scale)?)
                }
                false => Kind::Mesh(Mesh::new(patches.clone(), scale)?),
            };
            let [x, y, z] = key.0.map(u64::from);
            let id = [patches.fingerprint, x, y, z, is_hull.into()];
            Some(Arc::new(Form { id: cabinet_protocol::hash(bytemuck::bytes_of(&id)), kind }))
        };
        forms.entry(key).or_insert_with(make).clone()
    }
}

/// The furthest corner in each of 124 directions. More would make contacts slow, and no better.
fn outermost_of(patches: &Patches) -> Vec<Vec3> {
    let corners = patches.corners();
    if corners.is_empty() {
        return Vec::new();
    }
    let size = Aabb::from_points(corners.iter().copied()).extents().max(Vec3::splat(THINNEST));
    let mut outermost = Vec::new();
    for number in (0..125).filter(|number| *number != 62) {
        let direction = (IVec3::new(number % 5, number / 5 % 5, number / 25) - 2).as_vec3() / size;
        let furthest = corners.iter().max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction)));
        if let Some(corner) = furthest.filter(|corner| !outermost.contains(*corner)) {
            outermost.push(*corner);
        }
    }
    outermost
}

fn hull(corners: &[Vec3], scale: Vec3) -> Option<SharedShape> {
    let solid = |corners: Vec<Vec3>| {
        let (corners, faces) = parry3d::transformation::try_convex_hull(&corners).ok()?;
        let shape = SharedShape::new(ConvexPolyhedron::from_convex_mesh(corners, &faces)?);
        let width = shape.compute_local_aabb().extents().max_element();
        (shape.mass_properties(1.0).mass() > 1e-4 * width * width * width.min(1.0)).then_some(shape)
    };
    let scaled = || corners.iter().map(|corner| corner * scale);
    let nudges = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::Z].map(|nudge| nudge * -THINNEST);
    let thickened = || scaled().flat_map(|corner| nudges.map(|nudge| corner + nudge)).collect();
    (corners.len() >= 3).then(|| solid(scaled().collect()).or_else(|| solid(thickened())))?
}
