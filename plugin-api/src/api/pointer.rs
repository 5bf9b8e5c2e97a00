use glam::{Vec2, Vec3};

use crate::Cast;

/// Where the mouse points.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pointer {
    /// HUD units from the centre of the screen, right and down.
    pub position: Vec2,
    /// Where the ray through the pointer starts, in the world.
    pub origin: Vec3,
    /// Which way that ray goes.
    pub direction: Vec3,
}

impl Pointer {
    /// The ray through it, for finding what it points at: `ctx.cast::<Thing>(ctx.pointer().ray())`.
    pub fn ray(&self) -> Cast {
        Cast::ray(self.origin, self.direction, f32::INFINITY)
    }

    /// Where it points on a plane through `point`, unless it points away from that. In a 2D game, the
    /// normal is `Vec3::Z`, and for the ground it is `Vec3::Y`.
    pub fn on_plane(&self, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let distance = (point - self.origin).dot(normal) / self.direction.dot(normal);
        (0.0..f32::INFINITY).contains(&distance).then(|| self.origin + self.direction * distance)
    }
}
