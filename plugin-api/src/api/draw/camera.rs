use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::api::growth::MoreToCome;
use crate::math::{asin, atan2, sin};
use crate::wire::{Eye, View};
use crate::{Body, Cast, Layer, Place};

/// Just short of straight up, where left and right would lose their meaning.
const PITCH_LIMIT_DEGREES: f32 = 89.0;
/// How far in front of its centre a flat camera stands.
const FLAT_DISTANCE: f32 = 100.0;
const SHAKE_RADIANS: f32 = 0.03;
/// A player's setting widens no view beyond this.
const WIDEST_DEGREES: f32 = 130.0;
/// Radians a second about each axis, with no common beat.
const SHAKE_RATES: [f32; 3] = [61.0, 47.0, 37.0];

/// Which way someone looks. Keep one in your state, and [`turn`](Self::turn) it in `update`.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct Gaze {
    /// Degrees to the right of -Z.
    pub yaw_degrees: f32,
    /// Degrees above the horizon.
    pub pitch_degrees: f32,
    #[doc(hidden)]
    #[serde(skip, default = "MoreToCome::fields")]
    pub _more: MoreToCome,
}

impl Default for Gaze {
    fn default() -> Self {
        Self::new(0.0, 0.0)
    }
}

impl Gaze {
    /// Looking this many degrees right of -Z, and up.
    pub const fn new(yaw_degrees: f32, pitch_degrees: f32) -> Self {
        Self { yaw_degrees, pitch_degrees, _more: MoreToCome::FIELDS }
    }

    /// Looking along a direction.
    pub fn along(direction: Vec3) -> Self {
        let Vec3 { x, y, z } = direction.normalize_or(Vec3::NEG_Z);
        let mut gaze = Self::default();
        gaze.turn(Vec2::new(atan2(x, -z).to_degrees(), asin(y.clamp(-1.0, 1.0)).to_degrees()));
        gaze
    }

    /// Turns by degrees right and up, such as `ctx.look()`, stopping short of straight up or down.
    pub fn turn(&mut self, degrees: Vec2) {
        self.yaw_degrees = (self.yaw_degrees + degrees.x) % 360.0;
        self.pitch_degrees =
            (self.pitch_degrees + degrees.y).clamp(-PITCH_LIMIT_DEGREES, PITCH_LIMIT_DEGREES);
    }

    /// The degrees right and up that would [`turn`](Self::turn) it to a direction, the short way round.
    pub fn turn_needed(&self, direction: Vec3) -> Vec2 {
        let wanted = Self::along(direction);
        let right = (wanted.yaw_degrees - self.yaw_degrees + 180.0).rem_euclid(360.0) - 180.0;
        Vec2::new(right, wanted.pitch_degrees - self.pitch_degrees)
    }

    /// The rotation that turns -Z this way.
    pub fn rotation(&self) -> Quat {
        self.level() * Quat::from_rotation_x(self.pitch_degrees.to_radians())
    }

    /// The direction looked in.
    pub fn forward(&self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z
    }

    /// The level direction for walking so much to the right and so much ahead, up to length 1.
    pub fn walk(&self, right: f32, ahead: f32) -> Vec3 {
        self.level() * Vec3::new(right, 0.0, -ahead).clamp_length_max(1.0)
    }

    fn level(&self) -> Quat {
        Quat::from_rotation_y(-self.yaw_degrees.to_radians())
    }
}

/// Where the picture is taken from. Give one to [`Frame::camera`](crate::Frame::camera).
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub(crate) subject: Body,
    rig: Rig,
    fov_degrees: f32,
    far: f32,
    height: Option<f32>,
    shake: f32,
    /// A cast that meets what it keeps out of.
    pub(super) avoids: Option<Cast>,
}

#[derive(Clone, Copy, Debug)]
enum Rig {
    Chase { behind: f32, above: f32 },
    FirstPerson(Gaze),
    Orbit(Gaze, f32),
    Fixed(Vec3),
    Overhead(f32),
    Mounted,
}

impl Camera {
    /// Follows a body from behind and above, turning and pitching with it.
    pub fn chase(subject: impl Place, behind: f32, above: f32) -> Self {
        Self::new(subject.body(), Rig::Chase { behind, above })
    }

    /// Looks out from `eye`. Mouse motion since the last tick is added, so looking has no lag.
    pub fn first_person(eye: impl Place, gaze: Gaze) -> Self {
        Self::new(eye.body(), Rig::FirstPerson(gaze))
    }

    /// Looks at the subject along `gaze`, from this far away. Mouse motion is added here too.
    pub fn orbit(subject: impl Place, gaze: Gaze, distance: f32) -> Self {
        Self::new(subject.body(), Rig::Orbit(gaze, distance))
    }

    /// Stands at `position` and watches the subject.
    pub fn fixed(position: Vec3, subject: impl Place) -> Self {
        Self::new(subject.body(), Rig::Fixed(position))
    }

    /// Looks straight down on the subject from this far above it, with -Z at the top.
    pub fn overhead(subject: impl Place, height: f32) -> Self {
        Self::new(subject.body(), Rig::Overhead(height))
    }

    /// Sits at a place and faces the way that it does.
    pub fn at(place: impl Place) -> Self {
        Self::new(place.body(), Rig::Mounted)
    }

    /// For 2D games: X is right, Y is up, and a greater Z is in front. This many units fit from
    /// the top of the picture to the bottom.
    pub fn flat(center: impl Place, height: f32) -> Self {
        let center = center.body();
        let eye = Body { position: center.position + Vec3::Z * FLAT_DISTANCE, ..center };
        Self::at(Body { orientation: Quat::IDENTITY, spin: Vec3::ZERO, ..eye }).orthographic(height)
    }

    /// Takes perspective away. This many units fit from the top of the picture to the bottom.
    pub fn orthographic(self, height: f32) -> Self {
        Self { height: Some(height), ..self }
    }

    /// Keeps it out of all that is fixed or driven. It comes nearer to its subject, and rises over
    /// the subject rather than go into it. So aim it at the head, and not at the feet.
    pub fn avoid_walls(self) -> Self {
        Self { avoids: Some(Cast::ray(Vec3::ZERO, Vec3::ZERO, 0.0).only_walls()), ..self }
    }

    /// The same as [`avoid_walls`](Self::avoid_walls), for whatever is in a layer.
    pub fn avoid(self, layer: Layer) -> Self {
        Self { avoids: Some(Cast::ray(Vec3::ZERO, Vec3::ZERO, 0.0).only(layer)), ..self }
    }

    /// Makes it tremble: 0.1 is a rumble and 1 a crash. Let the number die away after a hit.
    pub fn shake(self, shake: f32) -> Self {
        Self { shake, ..self }
    }

    /// Sets the angle from the top of the picture to the bottom. The default is 60.
    pub fn fov_degrees(self, fov_degrees: f32) -> Self {
        Self { fov_degrees, ..self }
    }

    /// Sets the distance beyond which nothing is drawn. The default is 2,000.
    pub fn far(self, far: f32) -> Self {
        Self { far, ..self }
    }

    fn new(subject: Body, rig: Rig) -> Self {
        let Eye { fov_degrees, far, .. } = Eye::default();
        Self { subject, rig, fov_degrees, far, height: None, shake: 0.0, avoids: None }
    }

    /// `subject` is the predicted one.
    pub(crate) fn eye(&self, subject: &Body, view: &View, time: f32) -> Eye {
        let at = subject.position;
        let turned = |mut gaze: Gaze| {
            gaze.turn(view.look);
            gaze.rotation()
        };
        let (position, rotation) = match self.rig {
            Rig::Chase { behind, above } => {
                // Aiming as far ahead as the camera is behind leaves room to see where it goes.
                let dip = Quat::from_rotation_x(-atan2(above, 2.0 * behind));
                (
                    at + subject.orientation * Vec3::new(0.0, above, behind),
                    subject.orientation * dip,
                )
            }
            Rig::FirstPerson(gaze) => (at, turned(gaze)),
            Rig::Orbit(gaze, distance) => (at + turned(gaze) * Vec3::Z * distance, turned(gaze)),
            Rig::Fixed(position) => (position, Body::default().facing(at - position).orientation),
            Rig::Overhead(height) => {
                (at + Vec3::Y * height, Body::default().facing(Vec3::NEG_Y).orientation)
            }
            Rig::Mounted => (at, subject.orientation),
        };
        let tremor = Vec3::from(SHAKE_RATES.map(|rate| sin(time * rate))) * self.shake * view.shake;
        Eye {
            position,
            rotation: rotation * Quat::from_scaled_axis(tremor * SHAKE_RADIANS),
            fov_degrees: (self.fov_degrees * view.field_of_view)
                .min(self.fov_degrees.max(WIDEST_DEGREES)),
            far: self.far,
            height: self.height,
            focus: position.distance(at),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn eye(camera: Camera, look: Vec2) -> (Vec3, Vec3) {
        let eye = camera.eye(&camera.subject, &View { look, ..View::default() }, 0.0);
        (eye.position, eye.rotation * Vec3::NEG_Z)
    }

    #[test]
    fn the_chase_camera_follows_the_pitch() {
        let climbing = Body::default().facing(Vec3::new(0.0, 1.0, -1.0));
        let (position, _) = eye(Camera::chase(climbing, 8.0, 2.0), Vec2::ZERO);
        assert!(position.abs_diff_eq(climbing.forward() * -8.0 + climbing.up() * 2.0, 1e-4));
    }

    #[test]
    fn the_first_person_camera_adds_the_look_that_no_tick_has_used() {
        let (_, forward) =
            eye(Camera::first_person(Vec3::ZERO, Gaze::new(60.0, 0.0)), Vec2::new(30.0, 0.0));
        assert!(forward.abs_diff_eq(Vec3::X, 1e-5));
    }

    #[test]
    fn the_player_can_turn_the_shake_down() {
        let camera = Camera::at(Vec3::ZERO).shake(1.0);
        let [full, half, none] = [1.0, 0.5, 0.0].map(|shake| {
            let eye = camera.eye(&camera.subject, &View { shake, ..View::default() }, 0.1);
            eye.rotation.to_scaled_axis().length()
        });
        assert!(full > 0.01 && (half - full / 2.0).abs() < 1e-4 && none == 0.0);
    }

    #[test]
    fn a_gaze_along_a_direction_looks_that_way() {
        let direction = Vec3::new(3.0, -1.0, 2.0).normalize();
        assert!(Gaze::along(direction).forward().abs_diff_eq(direction, 1e-5));
    }

    #[test]
    fn fixed_overhead_and_orbit_cameras_look_at_their_subject() {
        let subject = Vec3::new(1.0, 2.0, 3.0);
        let orbit = Camera::orbit(subject, Gaze::new(40.0, -20.0), 7.0);
        for camera in
            [Camera::fixed(Vec3::X * 9.0, subject), Camera::overhead(subject, 30.0), orbit]
        {
            let (position, forward) = eye(camera, Vec2::ZERO);
            assert!(forward.abs_diff_eq((subject - position).normalize(), 1e-3));
        }
    }
}
