//! The lamps' beams. The shapes of its hue drift along each, and show which way it runs.

use plugin_api::prelude::*;

use super::palace::Palace;
use super::pieces::MOVE_SECONDS;
use super::{Lights, sigil};
use crate::campaign::light::Ray;
use crate::grid::{CELLS, Edge};
use crate::hue::Hue;
use crate::maze::Wall;
use crate::measures::{BEAM_HEIGHT, CELL};
use crate::sigil::Sigil;

/// How fast a beam is seen to find its new way.
const CELLS_PER_SECOND: f32 = 22.0;
/// A beam keeps this many metres to its right, so two that run against each other both show.
const LANE: f32 = 0.03;
/// How far one that leaves the room is drawn, in metres.
const SKY_REACH: f32 = 40.0;
const DRIFT_SECONDS: f32 = 1.4;

pub fn draw(frame: &Frame, palace: &Palace, lights: &Lights) {
    let is_new = |ray: &Ray| {
        let is_same = |old: &Ray| (old.cell, old.heading) == (ray.cell, ray.heading);
        !lights.old.rays.iter().any(is_same)
    };
    let first_new = lights.new.rays.iter().find(|ray| is_new(ray)).map_or(0, |ray| ray.depth);
    let front = first_new as f32 + (lights.age - 0.7 * MOVE_SECONDS) * CELLS_PER_SECOND;
    for ray in &lights.new.rays {
        if !is_new(ray) || front > ray.depth as f32 {
            draw_ray(frame, palace, ray);
        }
    }
}

fn draw_ray(frame: &Frame, palace: &Palace, ray: &Ray) {
    let way = lifted(ray.heading.as_vec2(), 0.0);
    let middle = lifted(CELLS.center(ray.cell), BEAM_HEIGHT);
    let (side, next) = (middle + way * CELL / 2.0, ray.cell + ray.heading);
    let is_mirrored = palace.maze.wall(Edge::crossed(ray.cell, ray.heading)) == Some(Wall::Mirror);
    if palace.shows(ray.cell) {
        stretch(frame, palace, [middle, side], ray.hue);
        if is_mirrored {
            stretch(frame, palace, [side, middle], ray.hue);
        }
        if ray.beyond != ray.hue {
            let spark = frame.sprite("glint.png", side - way * 0.15, 0.7);
            spark.color(ray.hue.color()).additive();
        }
    }
    if ray.beyond.is_dark() {
        return;
    }
    if palace.maze.plan.contains(next) && palace.shows(next) {
        stretch(frame, palace, [side, middle + way * CELL], ray.beyond);
    } else if !palace.from_above {
        stretch(frame, palace, [side, side + way * SKY_REACH], ray.beyond);
    }
}

fn stretch(frame: &Frame, palace: &Palace, ends: [Vec3; 2], hue: Hue) {
    let boldness = if palace.from_above { 3.5 } else { 1.0 };
    let way = (ends[1] - ends[0]).normalize();
    let [from, to] = ends.map(|end| end + way.cross(Vec3::Y) * LANE * boldness);
    // Added light alone would wash out against a pale wall, so the beam has a solid core.
    frame.line(from, to, 0.03 * boldness).color(hue.color());
    frame.beam(from, to, 0.16 * boldness).color(hue.color().alpha(0.45));

    let drifted = from + way * CELL / 2.0 * (frame.time() / DRIFT_SECONDS).fract();
    if hue == Hue::WHITE {
        frame.sprite("glint.png", drifted, 0.22 * boldness).color(hue.color()).additive();
    } else {
        sigil(frame, Sigil::Shapes(hue), drifted, 0.26 * boldness).color(hue.color());
    }
}
