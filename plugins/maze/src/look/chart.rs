//! The strokes that mark each wall from above, where a sheet is too thin to see. Stone is a solid
//! line, a mirror a double one and glass a dotted one, here and in the HUD's legend.

use plugin_api::prelude::*;

use super::palace::Palace;
use crate::maze::{Plan, Wall};
use crate::measures::{CELL, WALL_HEIGHT};

/// From above, a maze of more cells than this is too far off for its tiles to be more than noise.
const MOST_ORNATE_CELLS: i32 = 400;
const INK: Color = Color::hex(0x151034);

/// A colour, and rectangles as a middle and a size, in a box that is 1 long and 1 wide.
pub type Strokes = (Color, &'static [(Vec2, Vec2)]);

const SOLID: &[(Vec2, Vec2)] = &[(Vec2::ZERO, vec2(1.0, 0.7))];
const DOUBLE: &[(Vec2, Vec2)] =
    &[(vec2(0.0, -0.42), vec2(1.0, 0.34)), (vec2(0.0, 0.42), vec2(1.0, 0.34))];
const DOTTED: &[(Vec2, Vec2)] = &[
    (vec2(-0.33, 0.0), vec2(0.17, 0.8)),
    (vec2(0.0, 0.0), vec2(0.17, 0.8)),
    (vec2(0.33, 0.0), vec2(0.17, 0.8)),
];

pub fn strokes(wall: Wall) -> Option<Strokes> {
    match wall {
        Wall::Opaque => Some((Color::hex(0xf0b878), SOLID)),
        Wall::Mirror => Some((Color::WHITE, DOUBLE)),
        Wall::Glass => Some((Color::hex(0x35e0e0), DOTTED)),
        Wall::Stained(hue) => Some((hue.color(), DOTTED)),
        Wall::Door(_) | Wall::Railing | Wall::Kerb | Wall::Phantom => None,
    }
}

/// Whether the strokes are drawn on a plain ground, in place of the palace.
pub fn is_plain(plan: Plan) -> bool {
    plan.size.element_product() > MOST_ORNATE_CELLS
}

pub fn draw(frame: &mut Frame, palace: &Palace) {
    let plan = palace.maze.plan;
    frame.cached(("chart", palace.key()), |frame| {
        if is_plain(plan) {
            let size = plan.size.as_vec2() * CELL;
            let ground = frame.plane(lifted(size / 2.0, -1.0), size.x + CELL, size.y + 3.0 * CELL);
            ground.color(INK).unlit();
        }
        let width = 0.3 + 0.011 * plan.size.max_element() as f32;
        let height = if is_plain(plan) { 0.0 } else { WALL_HEIGHT + 0.15 };
        for (edge, wall) in palace.edges() {
            if let Some(strokes) = wall.and_then(strokes) {
                mark(frame, edge.place(height), strokes, vec2(CELL, width), !is_plain(plan));
            }
        }
    });
}

/// Draws strokes flat, along the X of a place.
pub fn mark(frame: &Frame, place: (Vec3, Quat), strokes: Strokes, size: Vec2, is_backed: bool) {
    if is_backed {
        frame.plane(place, size.x, 1.5 * size.y).offset(Vec3::NEG_Y * 0.08).color(INK).unlit();
    }
    for (middle, extent) in strokes.1 {
        let stroke = frame.plane(place, extent.x * size.x, extent.y * size.y);
        stroke.offset(lifted(middle * size, 0.0)).color(strokes.0).unlit();
    }
}
