//! The three ways to watch the ship, and the view of it in the hangar.

use plugin_api::math::powi;
use plugin_api::prelude::*;

use crate::Racer;
use crate::ship::Ship;

const CHASE_BEHIND: f32 = 8.0;
const CHASE_ABOVE: f32 = 2.0;
/// On a course it is higher, to see hazards over the ship. It follows this share of a drift's swing.
const COURSE_CHASE: (f32, f32) = (8.6, 3.0);
const SWING_SHARE: f32 = 0.3;
const BOOST_FOV_DEGREES: f32 = 9.0;
const HANGAR_DISTANCE: f32 = 6.4;
const HANGAR_DEGREES_PER_SECOND: f32 = 16.0;
const SIDE_DISTANCE: f32 = 14.0;
/// Steep enough to see over a wall and its beacons.
const SIDE_DIP_DEGREES: f32 = 26.0;
const OVERHEAD_HEIGHT: f32 = 36.0;
/// The field of view at rest, and what it nears as the speed grows. It is halfway at `WIDENING_SPEED`.
const FOV_DEGREES: (f32, f32) = (54.0, 90.0);
const WIDENING_SPEED: f32 = 60.0;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum View {
    Chase,
    Side,
    Overhead,
}

pub fn camera(frame: &Frame, game: &Racer) -> Camera {
    let ship = game.viewed(frame);
    if game.is_in_hangar() {
        let yaw = ship.helm.nose.yaw_degrees + 130.0 + HANGAR_DEGREES_PER_SECOND * frame.time();
        return Camera::orbit(ship.body, Gaze::new(yaw, -18.0), HANGAR_DISTANCE).fov_degrees(45.0);
    }
    game.views[frame.viewer()].camera(frame, ship, game.campaign.is_some())
}

impl View {
    pub fn next(self) -> Self {
        match self {
            Self::Chase => Self::Side,
            Self::Side => Self::Overhead,
            Self::Overhead => Self::Chase,
        }
    }

    fn camera(self, frame: &Frame, ship: &Ship, is_on_course: bool) -> Camera {
        let body = frame.predicted(ship.body);
        let camera = match self {
            Self::Chase if is_on_course => {
                let back =
                    Quat::from_rotation_y((1.0 - SWING_SHARE) * ship.helm.felt_slip.to_radians());
                let (behind, above) = COURSE_CHASE;
                Camera::chase((body.position, back * body.orientation), behind, above)
            }
            Self::Chase => Camera::chase(body, CHASE_BEHIND, CHASE_ABOVE),
            Self::Side => {
                let gaze =
                    Gaze { pitch_degrees: -SIDE_DIP_DEGREES, ..Gaze::along(self.ahead(&body)) };
                Camera::orbit(body, gaze, SIDE_DISTANCE)
            }
            Self::Overhead => Camera::overhead(body, OVERHEAD_HEIGHT),
        };
        let haste = powi(ship.helm.felt_speed / WIDENING_SPEED, 2);
        let fov = FOV_DEGREES.0.lerp(FOV_DEGREES.1, haste / (1.0 + haste));
        camera
            .fov_degrees(fov + BOOST_FOV_DEGREES * ship.boost.blaze)
            .shake(1.3 * ship.helm.jolt + 0.08 * ship.boost.blaze)
    }

    /// The level direction that leads up the screen.
    pub fn ahead(self, ship: &Body) -> Vec3 {
        match self {
            Self::Chase => Vec3::Y.cross(ship.right()),
            Self::Side => -ship.right(),
            Self::Overhead => Vec3::NEG_Z,
        }
    }
}
