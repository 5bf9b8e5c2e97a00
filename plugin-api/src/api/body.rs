use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::Hit;
use crate::api::growth::MoreToCome;
use crate::math::{asin, atan2};

/// Something that moves and turns. Drawn objects and cameras that are placed on a body move
/// smoothly between ticks.
///
/// ```
/// # use plugin_api::prelude::*;
/// let mut ball = Body::at(vec3(0.0, 10.0, 0.0));
/// ball.acceleration.y = -9.8;
/// ball.step(1.0 / 60.0);
/// assert!(ball.position.y < 10.0);
/// ```
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// Where its centre is.
    pub position: Vec3,
    /// Units a second.
    pub velocity: Vec3,
    /// Units a second, each second.
    pub acceleration: Vec3,
    /// Which way it is turned. Unturned, it faces -Z.
    pub orientation: Quat,
    /// The world axis that it turns about; the length is radians a second.
    pub spin: Vec3,
    #[doc(hidden)]
    #[serde(skip, default = "MoreToCome::fields")]
    pub _more: MoreToCome,
}

impl Default for Body {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

impl Body {
    /// A body at rest.
    pub const fn at(position: Vec3) -> Self {
        let [velocity, acceleration, spin] = [Vec3::ZERO; 3];
        Self {
            position,
            velocity,
            acceleration,
            orientation: Quat::IDENTITY,
            spin,
            _more: MoreToCome::FIELDS,
        }
    }

    /// The same body with this velocity.
    pub fn moving(self, velocity: Vec3) -> Self {
        Self { velocity, ..self }
    }

    /// The same body, turned to face along `direction` and kept upright.
    pub fn facing(self, direction: Vec3) -> Self {
        let direction = direction.normalize_or(Vec3::NEG_Z);
        let yaw = if direction.x == 0.0 && direction.z == 0.0 {
            0.0
        } else {
            atan2(-direction.x, -direction.z)
        };
        let pitch = asin(direction.y.clamp(-1.0, 1.0));
        Self { orientation: Quat::from_rotation_y(yaw) * Quat::from_rotation_x(pitch), ..self }
    }

    /// Moves and turns it by `dt` seconds. Call it once in each `update`.
    pub fn step(&mut self, dt: f32) {
        self.velocity += self.acceleration * dt;
        self.position += self.velocity * dt;
        self.turn(dt);
    }

    /// Moves it out of what it hit, and sends it back with `bounciness` of the speed at which it
    /// came. Its speed along the surface stays. What it hit counts as a wall: no speed passes from
    /// one to the other.
    pub fn bounce<T>(&mut self, hit: &Hit<T>, bounciness: f32) {
        self.position += hit.escape_from(self.position);
        let inwards = self.velocity.dot(hit.normal);
        if inwards < 0.0 {
            self.velocity -= (1.0 + bounciness) * inwards * hit.normal;
        }
        // A perfect bounce ends the tick at the contact, which recordings from release 1.0 hold.
        if hit.onward != Vec3::ZERO && bounciness < 1.0 {
            self.position += hit.onward;
        }
    }

    /// Moves it out of what it hit, keeping only its motion along the surface.
    pub fn slide<T>(&mut self, hit: &Hit<T>) {
        self.position += hit.escape_from(self.position);
        if hit.onward != Vec3::ZERO {
            self.position += hit.onward;
        }
        self.velocity -= hit.normal * self.velocity.dot(hit.normal).min(0.0);
    }

    /// A point of it, as a body that moves with it. `offset` is along its own axes.
    pub fn point(&self, offset: Vec3) -> Self {
        let arm = self.orientation * offset;
        let velocity = self.velocity + self.spin.cross(arm);
        Self { position: self.position + arm, velocity, ..*self }
    }

    /// The direction that it faces.
    pub fn forward(&self) -> Vec3 {
        self.orientation * Vec3::NEG_Z
    }

    /// The direction to its right.
    pub fn right(&self) -> Vec3 {
        self.orientation * Vec3::X
    }

    /// The direction above it.
    pub fn up(&self) -> Vec3 {
        self.orientation * Vec3::Y
    }

    /// How far the next `step(dt)` will move it.
    pub(crate) fn heading(&self, dt: f32) -> Vec3 {
        (self.velocity + self.acceleration * dt) * dt
    }

    pub(crate) fn turn(&mut self, dt: f32) {
        if self.spin != Vec3::ZERO {
            self.orientation =
                (Quat::from_scaled_axis(self.spin * dt) * self.orientation).normalize();
        }
    }
}

/// Where something is: a [`Body`], a point, or a point and a rotation.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a place",
    label = "expected a `&Body`, a `Vec3` such as `vec3(0.0, 1.0, 0.0)`, or a `(Vec3, Quat)`"
)]
pub trait Place {
    /// The place as a body; a point is a body at rest.
    fn body(&self) -> Body;
}

impl Place for Body {
    fn body(&self) -> Body {
        *self
    }
}

impl Place for Vec3 {
    fn body(&self) -> Body {
        Body::at(*self)
    }
}

impl Place for (Vec3, Quat) {
    fn body(&self) -> Body {
        Body { orientation: self.1, ..Body::at(self.0) }
    }
}

impl<P: Place> Place for &P {
    fn body(&self) -> Body {
        P::body(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_keeps_its_velocity_while_it_spins() {
        let mut body =
            Body { velocity: Vec3::X, spin: Vec3::Y * 90_f32.to_radians(), ..Body::default() };
        (0..60).for_each(|_| body.step(1.0 / 60.0));
        assert!(body.position.abs_diff_eq(Vec3::X, 1e-4));
        assert!(body.forward().abs_diff_eq(Vec3::NEG_X, 1e-4));
    }

    #[test]
    fn a_body_can_face_any_way_and_stays_upright() {
        for direction in [Vec3::X, Vec3::Z, Vec3::Y, Vec3::NEG_Y, Vec3::new(1.0, 2.0, -3.0)] {
            let body = Body::default().facing(direction);
            assert!(body.forward().abs_diff_eq(direction.normalize(), 1e-3));
            assert!(body.right().y.abs() < 1e-5);
        }
    }
}
