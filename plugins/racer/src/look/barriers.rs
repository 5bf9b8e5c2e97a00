//! A course's walls, and the signs in its bends. None of it moves, so it is all cached.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

use super::lane::DEPTH;
use super::space::Air;
use crate::circuit::Circuit;
use crate::course::{Course, PieceKind, Style, Wall};

const ICE: Color = Color::hex(0xbfe8ff);
/// Bends that are tighter than this have signs, on every so many lengths of the outer wall.
const SIGNED_CURVATURE: f32 = 0.012;
const SIGN_EVERY: usize = 3;
/// Nothing tall stands this near to a gate.
const CLEAR_OF_GATES: f32 = 7.0;

pub fn draw(frame: &Frame, circuit: &Circuit, course: &Course) {
    let (mut rng, light) = (Rng::new(1), Air::of(circuit.theme).road);
    for (number, wall) in course.walls.iter().enumerate() {
        let is_in = |kind| wall.along.is_some_and(|along| course.piece_at(kind, along).is_some());
        let is_at_gate = || {
            wall.along.is_some_and(|along| {
                circuit
                    .gates
                    .iter()
                    .any(|gate| (gate.along % circuit.lane.length - along).abs() < CLEAR_OF_GATES)
            })
        };
        match course.plan.style {
            _ if is_in(PieceKind::Wreck) => steel(frame, wall),
            _ if is_in(PieceKind::Tumblers) => fence(frame, wall, number, Color::hex(0xffb040)),
            Style::Light => fence(frame, wall, number, light),
            Style::Steel => steel(frame, wall),
            Style::Ice => crystals(frame, wall, is_at_gate(), light, &mut rng),
            Style::Rock => {}
        }
        let bend = || wall.along.map_or(0.0, |along| circuit.lane.bend(along));
        if number.is_multiple_of(SIGN_EVERY)
            && -bend() * wall.side > SIGNED_CURVATURE
            && !is_at_gate()
        {
            sign(frame, wall);
        }
    }
}

/// The foot of a wall's face, with its right towards the outside.
fn foot(wall: &Wall) -> Body {
    let way = wall.place.forward() * wall.side;
    Body::at(wall.place.position - Vec3::Y * DEPTH).facing(way)
}

/// Beams of light between posts.
fn fence(frame: &Frame, wall: &Wall, number: usize, color: Color) {
    let foot = foot(wall);
    let screen = frame.model("fence.obj", foot).stretch(vec3(1.0, 1.0, wall.length));
    screen.texture("fence.png").color(color).additive().glow(0.9).two_sided();
    if number.is_multiple_of(2) {
        frame.model("post.obj", foot).one_sided();
    }
}

fn steel(frame: &Frame, wall: &Wall) {
    frame.model("barrier.obj", foot(wall)).stretch(vec3(1.0, 1.0, wall.length / 4.8)).one_sided();
}

fn crystals(frame: &Frame, wall: &Wall, is_low: bool, tint: Color, rng: &mut Rng) {
    let size = rng.range(2.6..3.4);
    let height = if is_low { 0.8 } else { *rng.pick(&[0.9, 1.1, 1.3, 1.5, 2.4]) };
    let turn = Quat::from_rotation_y(rng.range(0.0..TAU));
    frame
        .model("crystal.obj", (foot(wall).point(vec3(0.95 * size, 0.6, 0.0)).position, turn))
        .stretch(size * vec3(1.0, height, 1.0))
        .color(ICE.mix(tint, rng.range(0.2..1.0)))
        .glow(0.18)
        .one_sided();
}

/// An arrow that points the way of the bend, turned to face those who come.
fn sign(frame: &Frame, wall: &Wall) {
    let facing = wall.place.forward() + wall.place.right() * wall.side * 0.9;
    let place = Body::at(wall.place.point(vec3(0.4 * wall.side, 3.4, 0.0)).position).facing(facing);
    let board =
        frame.quad(place, 4.2, 3.0).rotate(Quat::from_rotation_z(TAU / 4.0 * (1.0 + wall.side)));
    board.texture("sign.png").unlit().glow(0.35);
}
