//! The three views, and the two shots that begin and end a round.

use plugin_api::math::powi;
use plugin_api::prelude::*;

use crate::Undersea;
use crate::round::Ending;
use crate::sea::{self, Sea};
use crate::starfish::Starfish;
use crate::switches::View;

/// The fog hides all that is further away.
pub const SIGHT: f32 = 105.0;
const FOV_DEGREES: f32 = 62.0;
/// How much wider the view is in a turbo.
const RUSH_DEGREES: f32 = 12.0;
/// From the starfish: right, up and back. The pose leaves the right of the picture to a card.
const CHASE_OFFSET: Vec3 = vec3(0.0, 2.9, 7.6);
const POSE_OFFSET: Vec3 = vec3(2.5, 0.35, 4.5);
const OVERHEAD_HEIGHT: f32 = 22.0;
/// How near a camera comes to the bed and the surface.
const CLEARANCE: f32 = 0.6;

pub fn choose(frame: &Frame, game: &Undersea, sea: &Sea) -> Camera {
    let (starfish, body) = (&game.starfish, frame.predicted(game.starfish.body));
    let camera = match (game.round.ending, view(game)) {
        (Some(Ending::Bitten { by }), _) => bite(&body, &game.sharks[by].body, sea),
        (_, View::Behind) => behind(starfish, &body, game.round.posing(), sea),
        (_, View::FirstPerson) => Camera::at(body),
        (_, View::Above) => above(&body),
    };
    let rush = starfish.rush() * (1.0 - game.round.posing());
    let tremble = 0.1 * rush + 0.08 * powi(game.danger, 4);
    camera.fov_degrees(FOV_DEGREES + RUSH_DEGREES * rush).far(SIGHT).shake(tremble)
}

/// The player's choice, until the round ends.
pub fn view(game: &Undersea) -> View {
    if game.round.ending.is_some() { View::Behind } else { game.switches.view }
}

/// It trails a little in turns and at speed, and tips to show where a climb or a dive leads.
fn behind(starfish: &Starfish, body: &Body, posing: f32, sea: &Sea) -> Camera {
    const TRAIL_SECONDS: f32 = 0.08;
    let playing = 1.0 - posing;
    let turn =
        body.orientation * Quat::from_rotation_y(-TRAIL_SECONDS * starfish.body.spin.y * playing);
    let glide = starfish.glide.clamp_length_max(crate::starfish::TOP_SPEED) * playing;
    let offset = turn * CHASE_OFFSET.lerp(POSE_OFFSET, posing) - glide * TRAIL_SECONDS;
    let position = sea.submerge(body.position + offset, CLEARANCE);
    // Where the bed or the surface has pushed the camera, it tips to keep the starfish in view.
    let pushed = position.y - body.position.y - offset.y;
    let pitch = (-0.15).lerp(-0.04, posing) + 0.02 * glide.y - 0.1 * pushed;
    Camera::at((position, turn * Quat::from_rotation_x(pitch)))
}

/// Straight down, with the way ahead at the top. It may leave the water, whose surface is not
/// drawn from that side.
fn above(body: &Body) -> Camera {
    let position = body.position + Vec3::Y * OVERHEAD_HEIGHT + body.forward() * 4.0;
    Camera::at((position, body.orientation * Quat::from_rotation_x(-90_f32.to_radians())))
}

/// From the side, since a shark often comes from behind the camera.
fn bite(starfish: &Body, shark: &Body, sea: &Sea) -> Camera {
    let middle = starfish.position.lerp(shark.position, 0.35);
    let inward = if shark.right().dot(middle) > 0.0 { -shark.right() } else { shark.right() };
    let position = middle + inward * 8.0 + shark.forward() * 4.5 + Vec3::Y * 0.5;
    Camera::fixed(sea.submerge(sea::within_edge(position), 2.0 * CLEARANCE), middle)
}
