//! Keeps a camera out of walls.

use glam::{Quat, Vec3};

use super::{Camera, Frame};
use crate::Cast;
use crate::abi::Collider;
use crate::math::exp;
use crate::wire::Eye;

/// It covers the corners of the near plane.
const CLEARANCE: f32 = 0.25;
/// The camera stays so far from its subject, if there is room above.
const NEAREST: f32 = 1.3;
/// It goes in at once, and comes out again over about this long.
const RETURN_SECONDS: f32 = 0.25;
/// How much it looks down at its subject when it has risen. With 1, aiming would be hard.
const TILT: f32 = 0.6;

impl Frame {
    /// Where a camera is in this frame. Only the main one remembers the frame before.
    pub(super) fn place_camera(&self, camera: &Camera, is_main: bool) -> Eye {
        let subject = self.predict(camera.subject);
        let eye = camera.eye(&subject, &self.view, self.time());
        let (outwards, wanted) = (eye.position - subject.position).normalize_and_length();
        let Some(walls) = camera.avoids.filter(|_| wanted > 0.0) else { return eye };

        let mut reach = self.room(walls, subject.position, outwards, wanted);
        if is_main {
            reach = self.eased(reach);
        }
        let pulled_in = subject.position + outwards * reach;
        let nearest = NEAREST.min(wanted);
        if reach >= nearest {
            return Eye { position: pulled_in, focus: reach, ..eye };
        }
        let (level, above) = (outwards.with_y(0.0).length() * reach, outwards.y * reach);
        let rise = (nearest * nearest - level * level).sqrt() - above;
        let position = pulled_in + Vec3::Y * self.room(walls, pulled_in, Vec3::Y, rise);
        let (way, focus) = (position - subject.position).normalize_and_length();
        let tilt = Quat::IDENTITY.slerp(Quat::from_rotation_arc(outwards, way), TILT);
        let rotation = if focus > 0.0 { tilt * eye.rotation } else { eye.rotation };
        Eye { position, rotation, focus, ..eye }
    }

    /// How far the camera can go from a point.
    fn room(&self, walls: Cast, from: Vec3, direction: Vec3, most: f32) -> f32 {
        let ray = Cast::ray(from, direction, most).sphere(CLEARANCE).0;
        let probe = Collider { ignores: walls.0.ignores, flags: walls.0.flags, ..ray };
        // It stops a little short, so that it is free to go on along the wall.
        let found = self.link.host.cast(probe).map(|contact| Vec3::from(contact.a_back).length());
        found.map_or(most, |distance| (distance - 0.01).max(0.0))
    }

    fn eased(&self, room: f32) -> f32 {
        let (now, booms) = (self.time(), &mut self.caches.borrow_mut().booms);
        let reach = match booms.get(&self.view.player) {
            Some(&(then, before)) if before < room && then <= now => {
                room + (before - room) * exp((then - now) / RETURN_SECONDS)
            }
            _ => room,
        };
        booms.insert(self.view.player, (now, reach));
        reach
    }
}
