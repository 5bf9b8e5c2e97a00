//! A collider together with its geometry.

use std::ops::Deref;

use glam::{Quat, Vec3};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Pose;
use parry3d::shape::{Ball, Capsule, Cuboid, Cylinder, Shape};
use plugin_api::abi::Collider;

use crate::form::{Form, Kind};
use crate::mesh::{Mesh, Triangle};
use crate::rotation;

/// Bounds are this much too large, so that rounding cannot hide a contact from the tree.
const MARGIN: f32 = 0.01;
/// Beyond this, squares and volumes overflow.
pub const FARTHEST: f32 = 1e9;
/// Round shapes have so many sides when they are made of triangles.
const SIDES: u32 = 24;

#[derive(Clone, Copy)]
enum Geometry<'a> {
    /// The collider's own numbers say it all.
    Plain,
    Convex(&'a dyn Shape),
    Mesh(&'a Mesh),
}

#[derive(Clone, Copy)]
pub struct Shaped<'a> {
    pub collider: &'a Collider,
    geometry: Geometry<'a>,
}

impl Deref for Shaped<'_> {
    type Target = Collider;

    fn deref(&self) -> &Collider {
        self.collider
    }
}

impl<'a> Shaped<'a> {
    pub fn plain(collider: &'a Collider) -> Self {
        Self { collider, geometry: Geometry::Plain }
    }

    #[inline]
    pub fn new(collider: &'a Collider, form: Option<&'a Form>) -> Self {
        let geometry = form.map_or(Geometry::Plain, |form| match &form.kind {
            Kind::Hull(shape) => Geometry::Convex(&**shape),
            Kind::Mesh(mesh) => Geometry::Mesh(mesh),
        });
        Self { collider, geometry }
    }

    pub fn has(self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    pub fn is_mesh(self) -> bool {
        matches!(self.geometry, Geometry::Mesh(_))
    }

    /// A collider with a NaN in it, or one too far away to compute with, touches nothing.
    #[inline(always)]
    pub fn is_usable(self) -> bool {
        let Collider { position, size, motion, heading, .. } = *self;
        // A NaN in any part makes the sum one.
        let abs = |part: [f32; 3]| Vec3::from(part).abs();
        let sum = abs(position) + abs(size) + abs(motion) + abs(heading);
        let is_plain = matches!(self.geometry, Geometry::Plain);
        sum.cmplt(Vec3::splat(FARTHEST)).all()
            && Quat::from_array(self.rotation).length_squared().is_normal()
            && is_plain == (self.shape < Collider::FIRST_GEOMETRY)
    }

    pub fn pose(self, shift: Vec3) -> Pose {
        Pose::from_parts(Vec3::from(self.position) + shift, rotation::normalized(self.rotation))
    }

    /// A mesh has no one shape. See [`Self::parts`].
    pub fn with_shape<T>(self, call: impl FnOnce(&dyn Shape) -> T) -> T {
        let [x, y, _] = self.size;
        match (self.geometry, self.shape) {
            (Geometry::Convex(shape), _) => call(shape),
            (_, Collider::CUBOID) => call(&Cuboid::new(self.size.into())),
            (_, Collider::CAPSULE) if y > 0.0 => call(&Capsule::new_y(y, x)),
            (_, Collider::CYLINDER) if x > 0.0 && y > 0.0 => call(&Cylinder::new(y, x)),
            _ => call(&Ball::new(x)),
        }
    }

    /// Covers where it has been in this tick, and where it is heading in the next.
    #[inline(always)]
    pub fn bounds(self) -> Aabb {
        let here = match self.shape {
            Collider::SPHERE => {
                Aabb::from_half_extents(self.position.into(), Vec3::splat(self.size[0]))
            }
            _ => self.turned_bounds(),
        };
        let here = here.loosened(MARGIN);
        let (back, ahead) = (-Vec3::from(self.motion), Vec3::from(self.heading));
        let (least, most) = (back.min(ahead).min(Vec3::ZERO), back.max(ahead).max(Vec3::ZERO));
        Aabb::new(here.mins + least, here.maxs + most)
    }

    fn turned_bounds(self) -> Aabb {
        match self.geometry {
            Geometry::Mesh(mesh) => mesh.bounds().transform_by(&self.pose(Vec3::ZERO)),
            _ => self.with_shape(|shape| shape.compute_aabb(&self.pose(Vec3::ZERO))),
        }
    }

    /// Its convex parts: itself, or those of a mesh's triangles whose bounds pass a test.
    pub fn parts(self, wanted: &dyn Fn(&Aabb) -> bool, mut each: impl FnMut(Shaped<'_>)) {
        let Geometry::Mesh(mesh) = self.geometry else { return each(self) };
        let pose = self.pose(Vec3::ZERO);
        for triangle in mesh.triangles(|it| wanted(&it.transform_by(&pose).loosened(MARGIN))) {
            each(Shaped { geometry: Geometry::Convex(&triangle), ..self });
        }
    }

    /// Its surface in the world, of which a mesh gives only what is within some bounds.
    pub fn triangles(self, within: &Aabb, mut each: impl FnMut(Triangle)) {
        let pose = self.pose(Vec3::ZERO);
        self.parts(&|bounds| bounds.intersects(within), |part| {
            part.with_shape(|shape| {
                if let Some(it) = shape.as_triangle() {
                    return each([it.a, it.b, it.c].map(|corner| pose * corner));
                }
                let (corners, faces) = facets(shape).unwrap_or_default();
                for face in faces {
                    each(face.map(|corner| pose * corners[corner as usize]));
                }
            });
        });
    }
}

fn facets(shape: &dyn Shape) -> Option<(Vec<Vec3>, Vec<[u32; 3]>)> {
    (shape.as_cuboid().map(Cuboid::to_trimesh))
        .or_else(|| shape.as_convex_polyhedron().map(|it| it.to_trimesh()))
        .or_else(|| shape.as_cylinder().map(|it| it.to_trimesh(SIDES)))
        .or_else(|| shape.as_capsule().map(|it| it.to_trimesh(SIDES, SIDES / 2)))
        .or_else(|| shape.as_ball().map(|it| it.to_trimesh(SIDES, SIDES / 2)))
}
