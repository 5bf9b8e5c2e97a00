//! Engines, knocks, gates, the countdown and the music.

use plugin_api::math::exp2;
use plugin_api::prelude::*;

use crate::Racer;
use crate::race::Passage;

/// The gates of a lap ring their way up these semitones.
const GATE_STEPS: [f32; 6] = [0.0, 3.0, 5.0, 7.0, 10.0, 12.0];
const RIVAL_REACH: f32 = 45.0;
const KNOCK_REACH: f32 = 90.0;

pub fn loops(frame: &Frame, game: &Racer) {
    frame.music("music.ogg").volume(0.65);
    for (index, ship) in game.ships.iter().enumerate() {
        let (burn, haste) = (ship.helm.burn.abs(), (ship.helm.felt_speed / 70.0).min(1.5));
        let engine = frame.sound(index, "engine.ogg").volume(0.3 + 0.6 * burn);
        let engine = engine.pitch(0.65 + 0.3 * burn + 0.65 * haste + 0.04 * index as f32);
        if index != frame.viewer() {
            engine.at(ship.body).reach(RIVAL_REACH);
        }
    }
    let helm = &game.viewed(frame).helm;
    let hiss = (0.5 * helm.side_burn.length()).max(helm.braking);
    frame.sound("thrusters", "thrusters.ogg").volume(hiss).pitch(1.2 - 0.4 * helm.braking);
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
