use glam::{Quat, Vec3};

use crate::Layer;
use crate::abi::{Collider, Contact};

/// A ray or a moving sphere, for asking what lies in its way.
///
/// It skips triggers, and any collider that its starting point is inside, such as the shooter's own.
///
/// ```
/// # use plugin_api::prelude::*;
/// # #[derive(Clone, Copy)] enum Thing { Wall }
/// # fn update(gun: &Body, ctx: &mut Context) {
/// if let Some(impact) = ctx.cast::<Thing>(Cast::ray(gun.position, gun.forward(), 100.0)) {
///     println!("something is {} away", impact.distance);
/// }
/// # }
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Cast(pub(crate) Collider);

impl Cast {
    /// A thin ray that goes at most `distance` from `origin`.
    pub fn ray(origin: Vec3, direction: Vec3, distance: f32) -> Self {
        /// Longer rays would lose their precision, and an endless one has no end to compute.
        const FARTHEST: f32 = 100_000.0;
        Self(Collider {
            position: origin.into(),
            rotation: Quat::IDENTITY.into(),
            motion: (direction.normalize_or_zero() * distance.min(FARTHEST)).into(),
            shape: Collider::SPHERE,
            ..Collider::default()
        })
    }

    /// Sweeps a sphere along the ray.
    pub fn sphere(self, radius: f32) -> Self {
        Self(Collider { size: [radius.abs(); 3], ..self.0 })
    }

    /// Passes through everything in a layer.
    pub fn ignore(self, layer: Layer) -> Self {
        Self(Collider { ignores: self.0.ignores | layer.0, ..self.0 })
    }

    /// Passes through everything but what is fixed or driven.
    pub fn only_walls(self) -> Self {
        Self(Collider { flags: Collider::SCENERY, ..self.0 })
    }

    /// Passes through everything but one layer.
    pub fn only(self, layer: Layer) -> Self {
        Self(Collider { ignores: !layer.0, ..self.0 })
    }
}

/// What a [`Cast`] hit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact<T> {
    /// The collider's tag.
    pub tag: T,
    /// How far the cast went before it touched.
    pub distance: f32,
    /// Where it touched.
    pub point: Vec3,
    /// The direction out of the surface there, of length 1.
    pub normal: Vec3,
}

impl<T> Impact<T> {
    pub(crate) fn new(tag: T, contact: &Contact) -> Self {
        Self {
            tag,
            distance: Vec3::from(contact.a_back).length(),
            point: contact.point.into(),
            normal: contact.normal.into(),
        }
    }
}
