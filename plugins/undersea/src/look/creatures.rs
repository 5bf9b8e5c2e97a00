//! The animals. Their models are stiff, and shaders bend them; each takes its beat as its value.

use std::f32::consts::{PI, TAU};

use plugin_api::Object;
use plugin_api::math::sin;
use plugin_api::prelude::*;

use crate::jellyfish::{self, Jellyfish};
use crate::round::{Prize, seconds};
use crate::sea::{self, Sea};
use crate::shark::{self, STUN_TICKS, Shark};
use crate::switches::View;
use crate::wanderer::Kind;
use crate::{Undersea, cameras, starfish};

const TWIRL_SECONDS: f32 = 0.7;
const SHOAL_COLORS: [u32; 3] = [0xffd83d, 0xff9a52, 0xb8e6ff];

pub fn draw(frame: &Frame, game: &Undersea, sea: &Sea) {
    let caustics = game.switches.caustics;
    hero(frame, game);
    for shark in &game.sharks {
        hunter(frame, shark, caustics);
    }
    for jellyfish in &game.jellyfish {
        prey(frame, jellyfish, game.round.ticks);
    }
    for (index, wanderer) in game.wanderers.iter().enumerate().filter(|(_, it)| it.is_seen()) {
        let model = frame.model(wanderer.kind.model(), wanderer.body);
        let time = frame.time() + index as f32;
        match wanderer.kind {
            Kind::Octopus => model.one_sided().shader("octopus.glsl").value(2.6 * time),
            Kind::Barracuda => swimming(model, 5.0, caustics).value(10.0 * time),
        };
    }
    shoals(frame, sea);
}

fn swimming(model: Object, length: f32, caustics: bool) -> Object {
    model.one_sided().shader("fish.glsl").param("body_length", length).param("dapple", caustics)
}

/// It faces the camera to pose, and twirls for joy at a catch.
fn hero(frame: &Frame, game: &Undersea) {
    let (posing, time) = (game.round.posing(), frame.time());
    let twirl = match game.round.fresh_prize(TWIRL_SECONDS) {
        Some((prize, age)) if prize != Prize::Octopus && posing == 0.0 => TAU * sea::ease(age),
        _ => 0.0,
    };
    let (upright, swimming) = (game.starfish.body, game.starfish.pose());
    let orientation = swimming.orientation.slerp(upright.orientation, posing);
    let rocking = Quat::from_rotation_z(0.13 * sin(1.7 * time) * posing);
    let model = (frame.model(starfish::MODEL, Body { orientation, ..upright }))
        .offset(Vec3::Y * 0.08 * sin(2.1 * time))
        .rotate(Quat::from_rotation_y(twirl + (PI + 0.35) * posing) * rocking)
        .one_sided()
        .shader("starfish.glsl")
        .value(game.starfish.stroke + 3.0 * time);
    if cameras::view(game) == View::FirstPerson {
        // That keeps its shadow.
        model.only_in_mirrors();
    }
}

/// It banks into its turns, and lolls with stars round its head while it is stunned.
fn hunter(frame: &Frame, shark: &Shark, caustics: bool) {
    const STARS: usize = 5;
    let dazed = sea::ease(3.0 * seconds(shark.stun_ticks.min(STUN_TICKS - shark.stun_ticks)));
    let roll = 0.35 * shark.body.spin.y + dazed * (0.8 + 0.15 * sin(4.0 * frame.time()));
    swimming(frame.model(shark::MODEL, shark.body), 9.0, caustics)
        .rotate(Quat::from_rotation_z(roll))
        .value(shark.stroke + 1.5 * frame.time());
    for star in 0..if shark.is_stunned() { STARS } else { 0 } {
        let round = Quat::from_rotation_y(4.0 * frame.time() + TAU * star as f32 / STARS as f32);
        let head = shark.body.position + shark.body.forward() * 2.6 + Vec3::Y * 1.7;
        frame.sprite("sparkle.png", head + round * Vec3::X * 1.4, 1.3 * dazed).color(Color::YELLOW);
    }
}

fn prey(frame: &Frame, jellyfish: &Jellyfish, now: u32) {
    const GROWING_SECONDS: f32 = 0.6;
    let grown = sea::ease(seconds(now - jellyfish.born) / GROWING_SECONDS);
    let beat = 3.2 * frame.time() + jellyfish.born as f32;
    (frame.model(jellyfish::MODEL, jellyfish.body))
        .scale(grown)
        .color(Color::WHITE.alpha(0.99))
        .two_sided()
        .no_fog()
        .shader("jellyfish.glsl")
        .value(beat);
    // What is see-through casts no shadow, so an unseen ball casts it.
    (frame.sphere(jellyfish.body, (1.4 + 0.15 * sin(beat)) * grown).only_in_mirrors()).gloss(0.0);
}

/// Small fish circle over some of the mounds. They are scenery, and follow from the time alone.
fn shoals(frame: &Frame, sea: &Sea) {
    for (index, mound) in sea.mounds.iter().enumerate().step_by(2) {
        let turn = Quat::from_rotation_y(0.25 * frame.time() + 2.0 * index as f32);
        let height = sea::HIGHEST_BED + (index % 5) as f32 * 2.5;
        let centre = vec3(mound.centre.x, height, mound.centre.y);
        (frame.model("shoal.obj", (centre + turn * Vec3::X * mound.radius, turn)))
            .color(Color::hex(SHOAL_COLORS[index % SHOAL_COLORS.len()]))
            .gloss(0.0)
            .glow(0.25)
            .no_shadow()
            .shader("shoal.glsl");
    }
}
