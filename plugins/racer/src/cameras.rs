//! The three ways to watch the ship.

use plugin_api::math::powi;
use plugin_api::prelude::*;

use crate::ship::Ship;

const CHASE_BEHIND: f32 = 8.0;
const CHASE_ABOVE: f32 = 2.0;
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

impl View {
    pub fn next(self) -> Self {
        match self {
            Self::Chase => Self::Side,
            Self::Side => Self::Overhead,
            Self::Overhead => Self::Chase,
        }
    }

    pub fn camera(self, frame: &Frame, ship: &Ship) -> Camera {
        let body = frame.predicted(ship.body);
        let camera = match self {
            Self::Chase => Camera::chase(body, CHASE_BEHIND, CHASE_ABOVE),
            Self::Side => {
                let gaze =
                    Gaze { pitch_degrees: -SIDE_DIP_DEGREES, ..Gaze::along(self.ahead(&body)) };
                Camera::orbit(body, gaze, SIDE_DISTANCE)
            }
            Self::Overhead => Camera::overhead(body, OVERHEAD_HEIGHT),
        };
        let haste = powi(ship.helm.felt_speed / WIDENING_SPEED, 2);
        camera
            .fov_degrees(FOV_DEGREES.0.lerp(FOV_DEGREES.1, haste / (1.0 + haste)))
            .shake(1.3 * ship.helm.jolt)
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
