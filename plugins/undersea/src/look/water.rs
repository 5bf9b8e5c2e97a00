//! The light in the water: fog, sun, headlight, shafts and the surface.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

use crate::place::Surface;
use crate::sea::{self, Sea};
use crate::switches::View;
use crate::{Undersea, cameras};

/// Nearly straight down, so that a shadow lies under what casts it.
pub const SUN_DIRECTION: Vec3 = vec3(0.17, -1.0, 0.1);
const LAMPLIGHT: Color = Color::hex(0xffe2a8);
const LAMP_REACH: f32 = 48.0;
const LAMP_DEGREES: f32 = 58.0;
/// There is one shaft of light in each square of a grid this fine.
const SHAFT_SPACING: f32 = 22.0;
const SHAFTS_PER_SIDE: i32 = 7;

pub fn draw(frame: &mut Frame, game: &Undersea, sea: &Sea) {
    let place = sea.place;
    let [above, ahead, below] = place.water.map(Color::hex);
    frame.sky(Sky::gradient(above, ahead, below));
    frame.haze(place.sight);
    frame.sun(SUN_DIRECTION, Color::hex(place.sunlight));
    frame.ambient(Color::hex(place.ambient));
    if game.switches.headlight {
        headlight(frame, game);
    }
    if cameras::view(game) == View::Above {
        return;
    }
    let overhead = frame.eye().position.with_y(sea::DEPTH);
    let surface = |shader| {
        frame
            .plane(overhead, 2.0 * place.sight, 2.0 * place.sight)
            .program("surface.vert", shader)
            .no_shadow()
    };
    let channels = |hex| Vec3::from_slice(&Color::hex(hex).to_array());
    match place.surface {
        Surface::Waves(deep, clear) => {
            surface("surface.frag")
                .param("deep_color", channels(deep))
                .param("clear_color", channels(clear));
        }
        Surface::Frozen => _ = surface("ice.frag"),
        Surface::OutOfSight => {}
    }
    if let Some(color) = place.shafts {
        frame.cached(("shafts", sea.key), |frame| shafts(frame, sea.seed, Color::hex(color)));
    }
}

/// It dips a little, so that it finds the bed ahead.
fn headlight(frame: &Frame, game: &Undersea) {
    let body = frame.predicted(game.starfish.body);
    let lamp = Body {
        position: body.position + (body.up() * 0.6 + body.forward() * 0.9) * game.starfish.size,
        orientation: body.orientation
            * Quat::from_rotation_x(if game.campaign.is_some() { -0.15 } else { -0.3 }),
        ..body
    };
    frame
        .spotlight(lamp, LAMPLIGHT, LAMP_REACH, LAMP_DEGREES)
        .softness(0.8)
        .brightness(4.0)
        .shadows();
    if cameras::view(game) != View::FirstPerson && game.round.posing() < 0.5 {
        const BEAM_LENGTH: f32 = 16.0;
        (frame.cone(lamp, 0.35 * BEAM_LENGTH, BEAM_LENGTH))
            .offset(Vec3::NEG_Z * BEAM_LENGTH / 2.0)
            .rotate(Quat::from_rotation_x(TAU / 4.0))
            .color(LAMPLIGHT)
            .additive()
            .two_sided()
            .shader("beam.glsl");
    }
}

fn shafts(frame: &Frame, seed: u64, color: Color) {
    let mut rng = Rng::new(seed);
    for index in 0..SHAFTS_PER_SIDE.pow(2) {
        let square = vec2((index % SHAFTS_PER_SIDE) as f32, (index / SHAFTS_PER_SIDE) as f32);
        let nudge = vec2(rng.range(0.0..1.0), rng.range(0.0..1.0));
        let across = (square + nudge - SHAFTS_PER_SIDE as f32 / 2.0) * SHAFT_SPACING;
        let top = vec3(across.x, sea::DEPTH, across.y);
        (frame.line(top + SUN_DIRECTION * rng.range(28.0..38.0), top, rng.range(4.0..8.0)))
            .color(color)
            .additive()
            .shader("shaft.glsl")
            .value(rng.range(0.0..1.0));
    }
}
