//! The three ways to watch the ship.

use plugin_api::prelude::*;

const CHASE_BEHIND: f32 = 8.0;
const CHASE_ABOVE: f32 = 2.0;
const SIDE_DISTANCE: f32 = 13.0;
/// Steep enough to see over a wall.
const SIDE_DIP_DEGREES: f32 = 24.0;
const OVERHEAD_HEIGHT: f32 = 46.0;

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

    pub fn camera(self, ship: &Body) -> Camera {
        match self {
            Self::Chase => Camera::chase(ship, CHASE_BEHIND, CHASE_ABOVE),
            Self::Side => {
                let ahead = self.ahead(ship);
                let gaze = Gaze::new(ahead.x.atan2(-ahead.z).to_degrees(), -SIDE_DIP_DEGREES);
                Camera::orbit(ship, gaze, SIDE_DISTANCE)
            }
            Self::Overhead => Camera::overhead(ship, OVERHEAD_HEIGHT),
        }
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
