//! What a room has that a classic maze has not: water, railings, stained glass, rails, doors, chalk,
//! and the towers round about.

use std::f32::consts::{FRAC_PI_2, TAU};

use plugin_api::prelude::*;

use super::palace::{GLASS, Palace, WALL_SIZE};
use super::{Lights, flat_sigil, upright_sigil};
use crate::campaign::chalk::Chalk;
use crate::campaign::piece::Kind;
use crate::campaign::room::{EXIT, Room};
use crate::grid::{CELLS, Edge};
use crate::maze::{Floor, Wall};
use crate::measures::{CELL, WALL_HEIGHT};
use crate::sigil::Sigil;

/// Metres. It is low enough for a bridge's reflection to stand clear of the bank's.
const WATER_LEVEL: f32 = -0.3;
const DOOR_SECONDS: f32 = 0.9;
const TOWERS: u8 = 7;
pub const PHANTOM: Color = Color::hex(0xa8ffe8);
pub const BRASS: Color = Color::hex(0xf2c265);

/// All that stands still.
pub fn draw(frame: &mut Frame, palace: &Palace, room: &Room) {
    frame.cached(("fittings", palace.key()), |frame| {
        water(frame, palace);
        for (edge, wall) in palace.edges() {
            edge_fitting(frame, palace, edge, wall);
            if room.rails.contains(&edge) {
                let rail = frame.model("rail.glb", edge.place(0.0));
                rail.rotate(Quat::from_rotation_y(FRAC_PI_2));
            }
        }
        if !palace.from_above {
            towers(frame, palace);
        }
    });
}

/// All of it lies in one plane, so it costs one mirror's pass.
fn water(frame: &Frame, palace: &Palace) {
    let maze = palace.maze;
    for cell in maze.cells().filter(|cell| maze.floor(*cell).is_water() && palace.shows(*cell)) {
        let middle = CELLS.center(cell);
        frame.plane(lifted(middle, WATER_LEVEL), CELL, CELL).color(palace.decor.water).mirror();
        if maze.floor(cell) == Floor::PhantomBridge {
            let deck =
                frame.quad((lifted(middle, 0.0), Quat::from_rotation_x(FRAC_PI_2)), CELL, CELL);
            deck.texture("lattice.png").cutout().color(PHANTOM).unlit().only_in_mirrors();
        }
    }
}

fn edge_fitting(frame: &Frame, palace: &Palace, edge: Edge, wall: Option<Wall>) {
    let [one, other] = edge.sides().map(|cell| palace.maze.floor(cell).is_water());
    if one != other {
        frame.model("kerb.glb", edge.place(0.0)).color(palace.decor.stone);
    }
    let sheet = || frame.quad(edge.place(WALL_HEIGHT / 2.0), WALL_SIZE.x, WALL_SIZE.y);
    match wall {
        Some(Wall::Railing) => {
            frame.model("railing.glb", edge.place(0.0)).color(palace.decor.stone);
        }
        Some(Wall::Stained(hue)) => {
            sheet().material(GLASS).color(hue.color().mix(Color::WHITE, 0.25));
            tracery(frame, edge, hue.color().mix(Color::BLACK, 0.25));
            on_both_faces(edge, vec2(0.0, 2.05), |place| {
                upright_sigil(frame, Sigil::Medallion(hue), place, 0.75).color(hue.color());
            });
        }
        // In the court, glass is meant to deceive.
        Some(Wall::Glass) if !palace.decor.has_relief() => tracery(frame, edge, palace.decor.stone),
        Some(Wall::Phantom) => {
            sheet().texture("lattice.png").cutout().color(PHANTOM).unlit().only_in_mirrors();
        }
        _ => {}
    }
}

fn tracery(frame: &Frame, edge: Edge, color: Color) {
    on_both_faces(edge, vec2(0.0, WALL_HEIGHT / 2.0), |place| {
        let leading = frame.quad(place, WALL_SIZE.x, WALL_SIZE.y).offset(Vec3::NEG_Z * 0.07);
        leading.texture("tracery.png").cutout().one_sided().color(color).unlit();
    });
}

/// Calls `draw` with a place just off each face of a wall, so far to the right and so high.
fn on_both_faces(edge: Edge, at: Vec2, draw: impl Fn((Vec3, Quat))) {
    let (middle, turn) = edge.place(at.y);
    for turn in [turn, turn * Quat::from_rotation_y(TAU / 2.0)] {
        draw((middle + turn * vec3(at.x, 0.0, 0.09), turn));
    }
}

/// Each room has its own skyline, which tells the player which way they face.
fn towers(frame: &Frame, palace: &Palace) {
    let (size, mut rng) = (palace.maze.plan.size.as_vec2() * CELL, Rng::new(palace.maze.plan.seed));
    for tower in 0..TOWERS {
        let bearing = TAU * (f32::from(tower) + rng.range(0.2..0.8)) / f32::from(TOWERS);
        let distance = size.length() / 2.0 + rng.range(9.0..22.0);
        let foot = lifted(size / 2.0 + Vec2::from_angle(bearing) * distance, rng.range(-9.0..0.0));
        frame.model(&palace.decor.file("tower.glb"), foot).scale(rng.range(0.9..1.5));
    }
}

/// A door sinks into the floor as it opens. It bears the sign of each thing that it waits for.
pub fn doors(frame: &Frame, palace: &Palace, room: &Room, lights: &Lights) {
    for &(edge, door) in room.doors.iter().filter(|(edge, _)| palace.shows_edge(*edge)) {
        let [was, is] = [&lights.old, &lights.new].map(|it| f32::from(it.doors.is_open(door)));
        let sunk = was.lerp(is, lights.progress(DOOR_SECONDS)) * (WALL_HEIGHT + 0.05);
        let size = if palace.from_above { 1.7 } else { 0.8 };
        super::sigil(frame, Sigil::Door(door), edge.place(WALL_HEIGHT + 0.6).0, size).color(BRASS);
        if sunk >= WALL_HEIGHT {
            continue;
        }
        palace.tile(
            frame.cuboid(edge.place(WALL_HEIGHT / 2.0 - sunk), WALL_SIZE),
            "door.jpg",
            false,
        );
        on_both_faces(edge, vec2(0.0, 2.25 - sunk), |place| {
            upright_sigil(frame, Sigil::Door(door), place, 0.7).color(BRASS);
        });

        let signs = room.pieces.iter().enumerate().filter_map(|(number, piece)| {
            let is_lit = lights.new.is_lit(room, number);
            match piece.kind {
                Kind::Receiver { door: opens, wants } if opens == door => {
                    let dimness = if is_lit { 0.0 } else { 0.2 };
                    Some((
                        Sigil::Medallion(wants),
                        wants.color().mix(Color::BLACK, dimness),
                        is_lit,
                    ))
                }
                Kind::Sleeper if door == EXIT => Some((
                    Sigil::Eye { is_open: is_lit },
                    super::pieces::eye_color(is_lit),
                    !is_lit,
                )),
                _ => None,
            }
        });
        let signs: Vec<_> = signs.collect();
        let spacing = (3.0 / signs.len() as f32).min(0.75);
        for (number, &(sigil, color, is_met)) in signs.iter().enumerate() {
            let right = (number as f32 - (signs.len() - 1) as f32 / 2.0) * spacing;
            on_both_faces(edge, vec2(right, 1.5 - sunk), |place| {
                upright_sigil(frame, sigil, place, 0.85 * spacing).color(color);
                if is_met {
                    let ring =
                        frame.quad(place, 1.15 * spacing, 1.15 * spacing).offset(Vec3::Z * 0.02);
                    ring.texture("ring.png").color(Color::WHITE).additive();
                }
            });
        }
    }
}

pub fn chalk(frame: &Frame, chalk: &Chalk, from_above: bool) {
    for mark in &chalk.marks {
        let size = if from_above { 1.6 } else { 1.0 };
        for (height, color, size) in
            [(0.02, Color::BLACK.alpha(0.6), 1.15 * size), (0.035, Color::WHITE, size)]
        {
            flat_sigil(frame, Sigil::Arrow, lifted(mark.position, height), mark.heading, size)
                .color(color);
        }
    }
}
