//! The minimap, which turns so that ahead is up, and the depth gauge beside it.

use plugin_api::prelude::*;

use super::{GLASS, GOOD, JELLYFISH, LABEL, OCTOPUS, Room, SHARK, STARFISH, TREASURE, pointer};
use crate::Undersea;
use crate::campaign::dive::Goal;
use crate::campaign::finds::Stage;
use crate::campaign::hazards;
use crate::sea::{DEPTH, Sea};
use crate::wanderer::Kind;

pub const SIZE: f32 = 184.0;
/// How many units of the sea the map shows from side to side.
const SPAN: f32 = 130.0;
/// What is less than this far above or below counts as level, and is near enough to touch.
pub const LEVEL_BAND: f32 = 2.5;

/// A mark's shape says what it is, so that its colour need not.
#[derive(Clone, Copy)]
enum Mark {
    /// A dot.
    Food,
    /// A cross.
    Threat,
    /// A diamond.
    Goal,
}

pub fn draw(frame: &Frame, game: &Undersea, sea: &Sea, room: &mut Room) {
    room.claim(Anchor::BottomLeft.into(), vec2(SIZE + 28.0, SIZE));
    let me = frame.predicted(game.starfish.body);
    let map = frame.minimap(Anchor::BottomLeft, SIZE, me, SPAN).facing(me.forward());
    if sea.stream > 0.0 {
        for side in [-sea.reach.x, sea.reach.x] {
            let along = (-10..=10).map(|step| me.position.z + 10.0 * step as f32);
            map.path(along.map(|z| vec3(sea.middle(z) + side, 0.0, z))).color(LABEL.alpha(0.6));
        }
    } else {
        let corner = lifted(sea.reach, 0.0);
        map.area(-corner, corner).color(Color::hex(0x14708c).alpha(0.4));
        map.area(-corner, corner).size(1.5).color(LABEL.alpha(0.6));
    }

    let gauge = Spot::from(Anchor::BottomLeft).by(SIZE + 8.0, 0.0);
    let on_gauge =
        |place: Vec3| gauge.by(10.0, -10.0 - (SIZE - 20.0) * (place.y / DEPTH).clamp(0.0, 1.0));
    frame.panel(gauge, 20.0, SIZE).rounded(10.0).color(GLASS);

    // A large mark has a tip on top if it is above, and underneath if it is below.
    let is_near = |place: Vec3| (place.z - me.position.z).abs() < 0.7 * SPAN || sea.stream == 0.0;
    let blip = |place: Vec3, shape: Mark, radius: f32, color: Color| {
        let (spot, rise) = (map.spot(place), place.y - me.position.y);
        if !is_near(place) {
            return;
        }
        mark(frame, spot, shape, radius, color);
        if radius >= 4.0 {
            mark(frame, on_gauge(place), shape, 3.5, color);
            if rise.abs() > LEVEL_BAND {
                let way = Vec2::NEG_Y * rise.signum();
                pointer(frame, spot.by(0.0, way.y * (radius + 4.0)), way * 3.0, Color::WHITE);
            }
        }
    };
    // What is off the map lies along its border, and a swarm would fill that.
    let is_on_map = |place: Vec3| place.xz().distance(me.position.xz()) < SPAN / 2.0;
    for jellyfish in
        game.jellyfish.iter().filter(|it| it.berth.is_none() || is_on_map(it.body.position))
    {
        blip(
            jellyfish.body.position,
            Mark::Food,
            if jellyfish.berth.is_some() { 2.2 } else { 4.5 },
            JELLYFISH,
        );
    }
    for wanderer in game.wanderers.iter().filter(|wanderer| wanderer.can_be_touched()) {
        let (shape, color) = if wanderer.kind == Kind::Octopus {
            (Mark::Threat, OCTOPUS)
        } else {
            (Mark::Food, GOOD)
        };
        blip(wanderer.body.position, shape, 3.0, color);
    }
    if let Some((campaign, dive)) = game.dive(frame.assets()) {
        for (middle, radius) in &dive.thickets {
            map.dot(*middle, 0.8 * radius * SIZE / SPAN).size(2.0).color(STARFISH.alpha(0.7));
        }
        for hazard in
            campaign.hazards.iter().filter(|it| it.is_live() || it.kind == hazards::Kind::Vent)
        {
            blip(
                hazard.position,
                Mark::Threat,
                3.0,
                if hazard.is_live() { STARFISH } else { LABEL },
            );
        }
        for find in campaign.finds.iter().filter(|find| find.stage == Stage::Waiting) {
            blip(find.position, Mark::Goal, 5.0, TREASURE);
        }
        if campaign.goal == Goal::Rescue {
            mark(frame, map.spot(dive.home), Mark::Goal, 8.0, Color::hex(0xff70b0));
        }
        if let Some(kraken) = &campaign.kraken {
            blip(kraken.face(), Mark::Threat, 10.0, SHARK);
        }
    }
    for shark in game.sharks.iter().filter(|shark| shark.is_known()) {
        blip(shark.body.position, Mark::Threat, 4.5, SHARK);
    }
    map.arrow(me, 8.0).color(STARFISH);
    frame
        .panel(on_gauge(me.position), 24.0, 4.0)
        .rounded(2.0)
        .color(STARFISH)
        .align(Anchor::Center);
}

fn mark(frame: &Frame, spot: Spot, shape: Mark, radius: f32, color: Color) {
    match shape {
        Mark::Food => _ = frame.dot(spot, radius).color(color),
        Mark::Goal => {
            frame
                .polygon(
                    spot,
                    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|it| it * 1.2 * radius),
                )
                .color(color);
        }
        Mark::Threat => {
            for end in [vec2(radius, radius), vec2(radius, -radius)] {
                frame.path(spot, [-end, end]).size(0.65 * radius).color(color);
            }
        }
    }
}
