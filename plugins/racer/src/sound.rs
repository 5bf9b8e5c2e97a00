//! Engines, knocks, gates, the countdown and the music.

use plugin_api::math::exp2;
use plugin_api::prelude::*;

use crate::Racer;
use crate::boost::Feat;
use crate::race::Passage;
use crate::ship::Ship;

/// The gates of a lap ring their way up these semitones.
const GATE_STEPS: [f32; 6] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0];
const RIVAL_REACH: f32 = 45.0;
const KNOCK_REACH: f32 = 90.0;

pub fn loops(frame: &Frame, game: &Racer) {
    let cup = game.track.stage.and_then(|stage| stage.cup());
    frame.music(cup.map_or("music.ogg", |cup| cup.music)).volume(0.65);
    for (index, ship) in game.ships.iter().enumerate() {
        let (burn, haste) = (ship.helm.burn.abs(), (ship.helm.felt_speed / 70.0).min(1.5));
        let engine = frame.sound(index, "engine.ogg").volume(0.3 + 0.6 * burn);
        let engine = engine.pitch(0.65 + 0.3 * burn + 0.65 * haste + 0.04 * index as f32);
        if index != frame.viewer() {
            engine.at(ship.body).reach(RIVAL_REACH);
        }
    }
    let Ship { helm, boost, scraping, .. } = game.viewed(frame);
    let hiss = (0.5 * helm.side_burn.length()).max(helm.braking);
    frame.sound("thrusters", "thrusters.ogg").volume(hiss).pitch(1.2 - 0.4 * helm.braking);
    if boost.is_charging {
        frame.sound("drift", "drift.ogg").pitch(0.8 + 0.2 * boost.charge);
    }
    if boost.slipstream > 0.0 {
        frame.sound("slipstream", "thrusters.ogg").volume(1.3 * boost.slipstream).pitch(0.45);
    }
    if scraping.is_some() {
        frame.sound("scrape", "drift.ogg").volume(helm.felt_speed / 30.0).pitch(0.45);
    }
}

pub fn count_down(ctx: &Context, ticks_left: u32) {
    if ticks_left == 1 {
        ctx.play("go.ogg").caption("The starting horn");
    } else if ticks_left.is_multiple_of(TICKS_PER_SECOND) {
        ctx.play("count.ogg");
    }
}

pub fn gate(ctx: &Context, player: usize, passage: Passage, gates: usize) {
    let step = GATE_STEPS[(passage.gate * GATE_STEPS.len() / gates).min(GATE_STEPS.len() - 1)];
    if passage.ends_lap {
        ctx.play("lap.ogg").caption("The lap bell").for_player(player);
    } else {
        ctx.play("gate.ogg").pitch(exp2(step / 12.0)).for_player(player);
    }
}

pub fn knock(ctx: &Context, file: &str, place: Vec3, force: f32) {
    ctx.play(file)
        .caption("A crash")
        .volume(1.4 * force.sqrt())
        .pitch(1.25 - 0.4 * force)
        .at(place)
        .reach(KNOCK_REACH);
}

pub fn boost(ctx: &Context, ship: &Ship) {
    ctx.play("boost.ogg").caption("A boost roars").at(ship.body).reach(KNOCK_REACH);
}

pub fn leap(ctx: &Context, ship: &Ship) {
    ctx.play("leap.ogg").at(ship.body).reach(KNOCK_REACH);
}

/// Each cell of boost rings higher as it fills.
pub fn cell(ctx: &Context, player: usize, cells: u32) {
    let step = GATE_STEPS[2 * cells as usize - 1];
    ctx.play("cell.ogg").caption("A boost is ready").pitch(exp2(step / 12.0)).for_player(player);
}

pub fn feat(ctx: &Context, player: usize, feat: Feat) {
    match feat {
        Feat::NearMiss => ctx.play("whoosh.ogg").caption("A near miss"),
        Feat::Landing => ctx.play("hit.ogg").volume(0.5).pitch(0.7),
        Feat::Hoop => ctx.play("boost.ogg").pitch(1.4),
    }
    .for_player(player);
}
