//! The animals. Their models are stiff, and shaders bend them; each takes its beat as its value.

use std::f32::consts::{PI, TAU};

use plugin_api::Object;
use plugin_api::math::sin;
use plugin_api::prelude::*;

use crate::campaign::hunting;
use crate::jellyfish::{self, Jellyfish};
use crate::round::{Ending, Prize, seconds};
use crate::sea::{self, Sea};
use crate::shark::{Mood, STUN_TICKS, Shark, Species};
use crate::switches::View;
use crate::wanderer::Kind;
use crate::{Undersea, cameras, starfish};

const TWIRL_SECONDS: f32 = 0.7;
const AURA: Particles =
    (Particles::PLAIN.count(26).life(0.8).speed(2.0).volume(vec3(7.0, 7.0, 3.0)))
        .size(0.9, 0.1)
        .color(Color::GOLD)
        .texture(Texture::file("sparkle.png"))
        .glow(1.0);
/// At the end of an anglerfish's rod.
const LURE: Vec3 = vec3(0.0, 2.3, -4.8);
const SHOAL_COLORS: [u32; 3] = [0xffd83d, 0xff9a52, 0xb8e6ff];

pub fn draw(frame: &Frame, game: &Undersea, sea: &Sea) {
    let caustics = game.switches.caustics;
    hero(frame, game);
    for (index, shark) in game.sharks.iter().enumerate().filter(|(_, it)| it.is_here()) {
        hunter(frame, shark, caustics, game.round.ending == Some(Ending::Bitten { by: index }));
    }
    for shark in game.sharks.iter().filter(|it| !it.is_here()) {
        downfall(frame, game, shark);
    }
    for jellyfish in &game.jellyfish {
        prey(frame, jellyfish, game.round.ticks);
    }
    for (index, wanderer) in game.wanderers.iter().enumerate().filter(|(_, it)| it.is_seen()) {
        let model = frame.model(wanderer.kind.model(), wanderer.body);
        let time = frame.time() + index as f32;
        match wanderer.kind {
            Kind::Octopus => model.one_sided().shader("octopus.glsl").value(2.6 * time),
            Kind::Barracuda => swimming(model, 5.0, caustics, 0.0).value(10.0 * time),
        };
    }
    if sea.is_calm() {
        shoals(frame, sea);
    }
}

fn swimming(model: Object, length: f32, caustics: bool, gape: f32) -> Object {
    let fish = model.one_sided().shader("fish.glsl");
    fish.param("body_length", length).param("dapple", caustics).param("gape", gape)
}

/// It faces the camera to pose, and twirls for joy at a catch. When it has lost, it tumbles.
fn hero(frame: &Frame, game: &Undersea) {
    let (posing, time) = (game.round.posing(), frame.time());
    let is_on_a_run = game.campaign.as_ref().is_some_and(|campaign| campaign.combo.count > 1);
    let twirl = match game.round.fresh_prize(TWIRL_SECONDS) {
        Some((prize, age)) if prize != Prize::Octopus && posing == 0.0 && !is_on_a_run => {
            TAU * sea::ease(age)
        }
        _ => 0.0,
    };
    let (upright, swimming) = (game.starfish.body, game.starfish.pose());
    let orientation = swimming.orientation.slerp(upright.orientation, posing);
    let rocking = Quat::from_rotation_z(0.13 * sin(1.7 * time) * posing);
    let (tumble, stroke) = match game.round.ending {
        None | Some(Ending::TargetMet) => (Quat::IDENTITY, 3.0 * time),
        Some(Ending::Bitten { by }) => {
            let facing_out = game.sharks[by].body.orientation * Quat::from_rotation_y(-0.6);
            (
                orientation.inverse()
                    * facing_out
                    * Quat::from_rotation_z(1.2 + 0.3 * sin(16.0 * time)),
                22.0 * time,
            )
        }
        Some(_) => (Quat::from_rotation_y(PI) * Quat::from_rotation_z(3.0 * time), time),
    };
    let is_dismayed = game.round.ending.is_some_and(|ending| ending != Ending::TargetMet);
    let (mut color, mut glow, mut size) = (Color::WHITE, 0.0, game.starfish.size);
    if let Some(campaign) = game.campaign.as_ref().filter(|_| game.round.ending.is_none()) {
        let throb = 0.5 + 0.5 * sin(15.0 * time);
        if campaign.hearts.mercy.is_running(frame) {
            color = color.mix(Color::RED, 0.8 * throb);
        }
        // A giant throbs through its last two seconds.
        let left = seconds(campaign.growth.giant_ticks);
        glow = if left > 2.0 { 0.3 } else { 0.5 * throb * left.min(1.0) };
        size *= 1.0 + 0.15 * game.round.fresh_prize(0.25).map_or(0.0, |(_, age)| sin(PI * age));
        if campaign.growth.is_giant() {
            frame.particles(AURA, upright, time);
        }
    }
    if matches!(game.round.ending, Some(Ending::Beaten(_))) {
        stars(frame, upright.position + Vec3::Y * 1.7, 0.7);
    }
    let model = (frame.model(starfish::MODEL, Body { orientation, ..upright }))
        .scale(size)
        .color(color)
        .glow(glow)
        .offset(Vec3::Y * 0.08 * sin(2.1 * time))
        .rotate(Quat::from_rotation_y(twirl + (PI + 0.35) * posing) * rocking * tumble)
        .one_sided()
        .shader("starfish.glsl")
        .param("dismay", is_dismayed)
        .value(game.starfish.stroke + stroke);
    if cameras::view(game) == View::FirstPerson {
        // That keeps its shadow.
        model.only_in_mirrors();
    }
}

/// It banks into its turns, bares its teeth to strike, and lolls while it is stunned.
fn hunter(frame: &Frame, shark: &Shark, caustics: bool, has_bitten: bool) {
    let (time, age) = (frame.time(), seconds(shark.mood_ticks));
    let dazed = sea::ease(3.0 * seconds(shark.stun_ticks.min(STUN_TICKS - shark.stun_ticks)));
    let roll = 0.35 * shark.body.spin.y + dazed * (0.8 + 0.15 * sin(4.0 * time));
    let (gape, anger) = match shark.mood {
        _ if has_bitten => (0.8 + 0.2 * sin(12.0 * time), 0.0),
        Mood::Signal => (sea::ease(3.0 * age), 0.75),
        Mood::Lunge => (1.0, 0.3),
        _ => (0.0, 0.0),
    };
    let is_angler = shark.species == Species::Angler;
    swimming(
        frame.model(shark.model(), shark.body),
        9.0,
        caustics,
        if is_angler { 0.0 } else { gape },
    )
    .rotate(Quat::from_rotation_z(roll))
    .color(Color::WHITE.mix(Color::hex(0xff5040), anger))
    .glow(anger)
    .value(shark.stroke + 1.5 * time);
    if is_angler {
        // It winks, where a lantern's light is steady.
        let radius = 0.35 + 0.25 * sin(7.0 * time);
        super::things::bulb(frame, shark.body.point(LURE).position, radius, Color::hex(0xa0ff90));
    }
    if shark.is_stunned() {
        stars(frame, shark.mouth() + Vec3::Y * 1.7, 1.3 * dazed);
    } else if shark.mood == Mood::Signal {
        lane(frame, shark);
    }
}

/// A shark that has just been beaten spins away to nothing: into a giant's mouth, or up from a blast.
fn downfall(frame: &Frame, game: &Undersea, shark: &Shark) {
    let was_eaten =
        game.campaign.as_ref().is_some_and(|it| it.growth.sharks > 0 && it.growth.is_giant());
    let (end, span) = match was_eaten {
        true => (frame.predicted(game.starfish.body).position, 0.5),
        false => (shark.body.position + Vec3::Y * 16.0, 1.6),
    };
    let share = seconds(shark.mood_ticks) / span;
    if share < 1.0 {
        let place = (shark.body.position.lerp(end, share.sqrt()), shark.body.orientation);
        swimming(frame.model(shark.model(), place), 9.0, false, 1.0)
            .rotate(Quat::from_rotation_z(10.0 * span * share))
            .scale(1.0 - share * share)
            .value(25.0 * frame.time());
    }
}

/// They circle the head of what is dazed.
pub fn stars(frame: &Frame, middle: Vec3, size: f32) {
    const STARS: usize = 5;
    for star in 0..STARS {
        let round = Quat::from_rotation_y(4.0 * frame.time() + TAU * star as f32 / STARS as f32);
        frame
            .sprite("sparkle.png", middle + round * Vec3::X * size.max(1.4), size)
            .color(Color::YELLOW);
    }
}

/// A row of hoops shows where a lunge will go.
fn lane(frame: &Frame, shark: &Shark) {
    const HOOPS: usize = 6;
    let way = shark.lane;
    for hoop in 0..HOOPS {
        let share = (hoop as f32 + (2.5 * frame.time()).fract()) / HOOPS as f32;
        let place = shark.aim + way * (share - 0.4) * hunting::LUNGE_LENGTH;
        let strength = sea::ease(5.0 * share.min(1.0 - share))
            * sea::ease(place.distance(frame.eye().position) / 4.0 - 1.0);
        // Red with a white lining shows against any water.
        for (radius, thickness, color) in
            [(2.7, 0.06, Color::hex(0xff2820)), (2.45, 0.025, Color::WHITE)]
        {
            let hoop = super::things::hoop(frame, Body::at(place).facing(way), radius, thickness);
            hoop.color(color.alpha(0.9 * strength)).unlit();
        }
    }
}

fn prey(frame: &Frame, jellyfish: &Jellyfish, now: u32) {
    const GROWING_SECONDS: f32 = 0.6;
    const SWARMING_SIZE: f32 = 0.7;
    let grown = sea::ease(seconds(now - jellyfish.born) / GROWING_SECONDS);
    let (grown, phase) = match jellyfish.berth {
        Some(berth) => {
            (if jellyfish.born == 0 { 1.0 } else { grown } * SWARMING_SIZE, berth as f32)
        }
        None => (grown, jellyfish.born as f32),
    };
    // Swarms have many triangles, so far ones shrink out of sight: the sooner, the lower the quality.
    let spare =
        30.0 + 60.0 * frame.detail() - jellyfish.body.position.distance(frame.eye().position);
    let grown = if jellyfish.berth.is_some() { grown * sea::ease(spare / 10.0) } else { grown };
    if grown == 0.0 {
        return;
    }
    let beat = 3.2 * frame.time() + phase;
    (frame.model(jellyfish::MODEL, jellyfish.body))
        .scale(grown)
        .color(Color::WHITE.alpha(0.99))
        .two_sided()
        .no_fog()
        .no_shadow()
        .shader("jellyfish.glsl")
        .value(beat);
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
