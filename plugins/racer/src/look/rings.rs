//! The gates. The next one burns gold, and the finish is chequered.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

use super::loft::loft;
use crate::gates::{self, PER_LAP, RADIUS};
use crate::race::Race;

const SEGMENTS: u32 = 32;
const STEEL: Color = Color::hex(0x7d8499);
const FRAME: Material = Material::new(Color::WHITE).gloss(0.6).glow(0.1);
const NEXT_FRAME: Material = Material::new(Color::hex(0xffd060)).gloss(0.6).glow(1.2);
const WAITING: Color = Color::hex(0x2f8fc0);

pub fn draw(frame: &Frame, race: &Race) {
    for number in 0..PER_LAP {
        let gate = gates::place(number);
        let is_finish = number == PER_LAP - 1;
        let is_next = number == race.gates % PER_LAP && !race.is_finished();
        let paint = if is_next { NEXT_FRAME } else { FRAME };
        frame.mesh(("gate frame", is_finish), gate, || gate_frame(is_finish)).material(paint);

        let lamps = frame.mesh("gate lamps", gate, lamps).unlit();
        if is_next {
            let pulse = 0.5 + 0.5 * (frame.time() * 6.0).sin();
            lamps.color(Color::GOLD.mix(Color::WHITE, 0.3 * pulse));
            frame.mesh("gate aura", gate, aura).color(Color::GOLD.alpha(0.5)).unlit();
        } else {
            lamps.color(WAITING);
        }
    }
}

fn gate_frame(chequered: bool) -> Mesh {
    let mut mesh = Mesh::default();
    for segment in 0..SEGMENTS {
        let (color, thickness) = match (chequered, segment % 4) {
            (true, 0 | 2) => (Color::WHITE, 1.2),
            (true, _) => (Color::hex(0x1a1d29), 1.2),
            (false, 0) => (Color::hex(0xc3cce6), 1.0),
            (false, _) => (STEEL, 0.55),
        };
        arc(&mut mesh, segment, RADIUS + 0.3, thickness, color);
    }
    mesh
}

fn lamps() -> Mesh {
    let mut mesh = Mesh::default();
    for segment in 0..SEGMENTS {
        arc(&mut mesh, segment, RADIUS - 0.1, 0.4, Color::WHITE);
    }
    mesh
}

/// Light that fades from the ring towards its middle, seen from both sides.
fn aura() -> Mesh {
    let mut mesh = Mesh::default();
    for side in [-1.0, 1.0] {
        mesh.sheet(SEGMENTS, 3, |u, v| {
            let position = spoke(side * u * SEGMENTS as f32) * (RADIUS - 2.2 * v);
            (position, Vec3::Z * side, Color::WHITE.alpha((1.0 - v).powi(2)))
        });
    }
    mesh
}

/// One segment of a ring, with a square section.
fn arc(mesh: &mut Mesh, segment: u32, inner_radius: f32, thickness: f32, color: Color) {
    let section = |segment: u32| {
        [(0.0, -0.5), (1.0, -0.5), (1.0, 0.5), (0.0, 0.5)].map(|(out, deep)| {
            spoke(segment as f32) * (inner_radius + out * thickness) + Vec3::Z * deep * thickness
        })
    };
    loft(mesh, &[section(segment), section(segment + 1)], color);
}

/// The direction from the middle of a ring to the start of a segment.
fn spoke(segment: f32) -> Vec3 {
    Vec2::from_angle((segment - 0.5) * TAU / SEGMENTS as f32).extend(0.0)
}
