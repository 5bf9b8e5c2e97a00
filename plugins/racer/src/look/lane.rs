//! Lights under the lane. They are not solid: they show its edges, its direction and the speed.

use plugin_api::prelude::*;

use crate::track::{self, HALF_WIDTH, LAP_LENGTH};

/// How far the lights lie below the level of the ship.
const DEPTH: f32 = 2.6;
const EDGE_PIECES: u32 = 240;
const CHEVRONS: u32 = 48;
const CHEVRON: Color = Color::hex(0x3d5aa8);
const DECK: Color = Color::hex(0x0b1030);

pub fn draw(frame: &Frame) {
    frame.mesh("lane lights", Vec3::NEG_Y * DEPTH, lights).unlit();
    frame
        .mesh("lane deck", Vec3::NEG_Y * (DEPTH + 0.15), deck)
        .color(Color::WHITE.alpha(0.8))
        .unlit();
}

fn pieces() -> impl Iterator<Item = (f32, f32)> {
    let length = LAP_LENGTH / EDGE_PIECES as f32;
    (0..EDGE_PIECES).map(move |piece| (piece as f32 * length, (piece + 1) as f32 * length))
}

fn lights() -> Mesh {
    let mut mesh = Mesh::default();
    for (from, to) in pieces() {
        for side in [-1.0, 1.0] {
            let color = track::wall_color((from + to) / 2.0, side).mix(Color::WHITE, 0.3);
            let (inner, outer) = (side * (HALF_WIDTH - 0.7), side * (HALF_WIDTH - 0.3));
            patch(&mut mesh, [(from, inner), (from, outer), (to, outer), (to, inner)], color);
        }
    }
    for chevron in 1..CHEVRONS {
        let tip = LAP_LENGTH * chevron as f32 / CHEVRONS as f32;
        for side in [-1.5, 1.5] {
            let corners = [(tip, 0.0), (tip - 1.6, side), (tip - 2.6, side), (tip - 1.0, 0.0)];
            patch(&mut mesh, corners, CHEVRON);
        }
    }
    for (row, column) in (0..3).flat_map(|row| (-9..9).map(move |column| (row, column))) {
        if (row + column) % 2 == 0 {
            let (near, left) = (row as f32 - 1.5, column as f32);
            let (far, right) = (near + 1.0, left + 1.0);
            patch(
                &mut mesh,
                [(near, left), (near, right), (far, right), (far, left)],
                Color::WHITE,
            );
        }
    }
    mesh
}

/// Dark glass, which takes on the colour of each wall as it nears it.
fn deck() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.sheet(6, EDGE_PIECES / 2, |u, v| {
        let (along, side) = (v * LAP_LENGTH, 2.0 * u - 1.0);
        let color = DECK.mix(track::wall_color(along, side), 0.4 * side.abs().powi(3));
        (track::point(along, side * HALF_WIDTH), Vec3::Y, color)
    });
    mesh
}

/// A level face that is seen from above and below. Its corners are (along, across).
fn patch(mesh: &mut Mesh, corners: [(f32, f32); 4], color: Color) {
    let mut corners = corners.map(|(along, across)| track::point(along, across));
    mesh.face(&corners, color);
    corners.reverse();
    mesh.face(&corners, color);
}
