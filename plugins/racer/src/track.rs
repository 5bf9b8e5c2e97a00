//! The shape of the circuit: a level oval, flown anticlockwise as seen from above.
//!
//! A place on it is so far `along` the middle of the lane from the start, and so far `across` to
//! the right of the middle. The right is the outside.

use std::f32::consts::PI;

use plugin_api::prelude::*;

pub const STRAIGHT_LENGTH: f32 = 180.0;
const INNER_RADIUS: f32 = 10.0;
const OUTER_RADIUS: f32 = 30.0;

/// From the middle of the lane to either wall.
pub const HALF_WIDTH: f32 = (OUTER_RADIUS - INNER_RADIUS) / 2.0;
/// The radius of the middle of the lane in a bend.
pub const BEND_RADIUS: f32 = INNER_RADIUS + HALF_WIDTH;
pub const BEND_LENGTH: f32 = PI * BEND_RADIUS;
/// A straight and the bend after it. The second half of a lap is the first, turned round.
pub const HALF_LAP: f32 = STRAIGHT_LENGTH + BEND_LENGTH;
pub const LAP_LENGTH: f32 = 2.0 * HALF_LAP;

/// The middle of the lane, facing the way of the race. Any `along` will do: it wraps round.
pub fn centre(along: f32) -> Body {
    let along = along.rem_euclid(LAP_LENGTH);
    let (side, along) = if along < HALF_LAP { (1.0, along) } else { (-1.0, along - HALF_LAP) };
    let (sin, cos) = ((along - STRAIGHT_LENGTH).max(0.0) / BEND_RADIUS).sin_cos();
    let spine = vec3(0.0, 0.0, STRAIGHT_LENGTH / 2.0 - along.min(STRAIGHT_LENGTH));
    let position = spine + vec3(cos, 0.0, -sin) * BEND_RADIUS;
    Body::at(position * side).facing(vec3(-sin, 0.0, -cos) * side)
}

/// A point at the level of the lane.
pub fn point(along: f32, across: f32) -> Vec3 {
    let centre = centre(along);
    centre.position + centre.right() * across
}

/// How far along the lap the nearest part of the lane is.
pub fn along(position: Vec3) -> f32 {
    let end = STRAIGHT_LENGTH / 2.0;
    let first_half = position.z < -end || position.x >= 0.0 && position.z <= end;
    let (start, Vec3 { x, z, .. }) =
        if first_half { (0.0, position) } else { (HALF_LAP, -position) };
    let into_bend = if z < -end { (-end - z).atan2(x) * BEND_RADIUS } else { 0.0 };
    start + (end - z).min(STRAIGHT_LENGTH) + into_bend
}

pub fn is_bend(along: f32) -> bool {
    along.rem_euclid(HALF_LAP) > STRAIGHT_LENGTH
}

/// Blue on the left of a straight, red on its right, and green in a bend.
pub fn wall_color(along: f32, across: f32) -> Color {
    if is_bend(along) {
        Color::GREEN
    } else if across < 0.0 {
        Color::BLUE
    } else {
        Color::RED
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lane_is_unbroken_and_faces_the_way_it_goes() {
        for step in -10..500 {
            let (here, next) = (centre(step as f32), centre(step as f32 + 1.0));
            assert!((next.position - here.position).abs_diff_eq(here.forward(), 0.03), "{step}");
        }
    }

    #[test]
    fn a_point_tells_how_far_along_it_is() {
        for step in 0..485 {
            for across in [-9.0, 0.0, 14.0] {
                let expected = step as f32 + 0.5;
                assert!((along(point(expected, across)) - expected).abs() < 0.01, "{step}");
            }
        }
    }
}
