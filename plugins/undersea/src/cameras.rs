//! The three views, and the shots that begin and end a round.

use plugin_api::math::powi;
use plugin_api::prelude::*;

use crate::campaign::News;
use crate::campaign::kraken::Kraken;
use crate::colliders::WALLS;
use crate::round::{Ending, seconds};
use crate::sea::Sea;
use crate::switches::View;
use crate::{Thing, Undersea, finale};

const FOV_DEGREES: f32 = 62.0;
/// How much wider the view is in a turbo.
const RUSH_DEGREES: f32 = 12.0;
/// From the starfish: right, up and back. The pose leaves the right of the picture to a card.
const CHASE_OFFSET: Vec3 = vec3(0.0, 2.9, 7.6);
const POSE_OFFSET: Vec3 = vec3(2.5, 0.35, 4.5);
/// In a dive it draws back by up to this share, to show a shark that is behind, or the kraken.
const WARY_PULLBACK: f32 = 0.6;
const OVERHEAD_HEIGHT: f32 = 22.0;
/// How near a camera comes to the bed and the surface.
const CLEARANCE: f32 = 0.6;

pub fn choose(frame: &Frame, game: &Undersea, sea: &Sea) -> Camera {
    let (starfish, body) = (&game.starfish, frame.predicted(game.starfish.body));
    let dying = game.kraken().filter(|_| seconds(game.round.finale_ticks) > finale::SECONDS);
    let camera = match (game.round.ending, view(game), dying) {
        (_, _, Some(kraken)) => downfall(kraken, frame.time()),
        (Some(Ending::Bitten { by }), ..) => {
            bite(&body, &frame.predicted(game.sharks[by].body), sea)
        }
        (_, View::Behind, _) => behind(frame, game, &body, sea),
        (_, View::FirstPerson, _) => Camera::at(body),
        (_, View::Above, _) => above(&body),
    };
    let rush = starfish.rush() * (1.0 - game.round.posing());
    let dread = if game.round.ending.is_some() { 0.0 } else { 0.08 * powi(game.danger, 4) };
    let fov = FOV_DEGREES + RUSH_DEGREES * rush + 0.5 * sea.stream * (1.0 - game.round.posing());
    camera.fov_degrees(fov).far(sea.place.sight).shake(0.1 * rush + dread + jolt(frame, game))
}

/// How hard a blow has just shaken the picture.
fn jolt(frame: &Frame, game: &Undersea) -> f32 {
    let Some(campaign) = &game.campaign else { return 0.0 };
    let landing = campaign.dust.ages(frame).map(|(_, age)| 0.35 - age).fold(0.0, f32::max);
    landing
        + match campaign.news {
            Some((News::Hurt | News::Wounded | News::Blasted, time)) => {
                0.7 * frame.freshness(time, 0.5)
            }
            Some((News::Gulped | News::Grown, time)) => 0.3 * frame.freshness(time, 0.3),
            _ => 0.0,
        }
}

/// The player's choice, until the round ends.
pub fn view(game: &Undersea) -> View {
    if game.round.ending.is_some() { View::Behind } else { game.switches.view }
}

/// It trails a little in turns and at speed, and tips to show where a climb or a dive leads.
fn behind(frame: &Frame, game: &Undersea, body: &Body, sea: &Sea) -> Camera {
    const TRAIL_SECONDS: f32 = 0.08;
    let (starfish, posing) = (&game.starfish, game.round.posing());
    let playing = 1.0 - posing;
    let turn =
        body.orientation * Quat::from_rotation_y(-TRAIL_SECONDS * starfish.body.spin.y * playing);
    let glide = starfish.glide.clamp_length_max(crate::starfish::TOP_SPEED) * playing;
    let wariness = match game.campaign {
        _ if game.kraken().is_some() => WARY_PULLBACK,
        Some(_) => WARY_PULLBACK * game.danger,
        None => 0.0,
    };
    let chase = CHASE_OFFSET * (0.62 + 0.38 * starfish.size + wariness);
    let mut offset = turn * chase.lerp(POSE_OFFSET, posing) - glide * TRAIL_SECONDS;
    let boom = Cast::ray(body.position, offset.normalize(), offset.length()).sphere(CLEARANCE);
    if let Some(wall) =
        frame.cast::<Thing>(boom.only(WALLS)).filter(|it| matches!(it.tag, Thing::Landmark))
    {
        offset = offset.clamp_length_max(wall.distance.max(2.0));
    }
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
    let position = middle + shark.right() * 6.5 + shark.forward().with_y(0.0) * 7.5 + Vec3::Y * 0.5;
    Camera::fixed(sea.submerge(position, 2.0 * CLEARANCE), middle)
}

/// It circles in front of the kraken as that falls.
fn downfall(kraken: &Kraken, time: f32) -> Camera {
    let round = Quat::from_rotation_y(0.5 * plugin_api::math::sin(0.5 * time));
    Camera::fixed(
        kraken.body.point(round * vec3(0.0, 27.0, -52.0)).position,
        kraken.face() + Vec3::Y * 4.0,
    )
}
