//! The gates. The next one burns gold, and the finish counts down to the start.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use crate::Racer;
use crate::circuit::{Circuit, GATE_RADIUS};

const WAITING: Color = Color::hex(0x38a8f0);
const NEXT: Color = Color::hex(0xffc030);
/// A gate that has just been taken flares for so many ticks.
const FLARE_TICKS: f32 = 30.0;

pub fn draw(frame: &Frame, circuit: &Circuit, game: &Racer) {
    let (race, count) = (&game.viewed(frame).race, circuit.gates.len());
    for (number, gate) in circuit.gates.iter().enumerate() {
        let is_finish = number + 1 == count;
        frame
            .model(if is_finish { "finish.obj" } else { "gate.obj" }, gate.place)
            .one_sided()
            .scale(GATE_RADIUS);
        let flare = if (number + 1) % count == race.gate {
            1.0 - race.gate_ticks as f32 / FLARE_TICKS
        } else {
            0.0
        };
        let (color, strength) = match () {
            _ if is_finish && game.countdown > 0 => (Color::RED, 0.9),
            _ if number == race.gate => (NEXT, 0.8 + 0.2 * sin(6.0 * frame.time())),
            _ if flare > 0.0 => (WAITING.mix(Color::GREEN, flare), 0.3 + 0.7 * flare),
            _ => (WAITING, 0.3),
        };
        frame
            .model("gate-lamps.obj", gate.place)
            .one_sided()
            .scale(GATE_RADIUS)
            .color(color)
            .unlit()
            .glow(3.0 * strength);
        if frame.detail() >= 1.0 {
            frame.light(gate.place, color, 3.5 * GATE_RADIUS).brightness(2.0 * strength);
        }
        let aura =
            frame.model("gate-aura.obj", gate.place).scale(GATE_RADIUS).texture(Texture::BEAM);
        aura.color(color.alpha(strength)).additive().glow(0.8).two_sided();
    }
}
