//! The bird's-eye view: a fixed perch above the south side, from which the whole maze is in sight.

use plugin_api::prelude::*;

use crate::lifted;
use crate::maze::Plan;
use crate::measures::{CELL, WALL_HEIGHT};

/// How the bird looks when it arrives: at the middle of the maze.
pub const FIRST_GAZE: Gaze = Gaze::new(0.0, -68.0);
const FOV_DEGREES: f32 = 50.0;

/// The metres that the view must take in from top to bottom, with the porch and the terrace.
pub fn span(plan: Plan) -> f32 {
    (plan.size.y as f32 + 2.0).max(0.8 * plan.size.x as f32) * CELL
}

pub fn camera(plan: Plan, gaze: Gaze) -> Camera {
    // The south side is nearer and looks larger, and the HUD lies along it.
    let middle = plan.size.as_vec2() * CELL / 2.0 + Vec2::Y * 0.1 * span(plan);
    let perch = lifted(middle, WALL_HEIGHT) - FIRST_GAZE.forward() * 1.25 * span(plan);
    Camera::first_person(perch, gaze).fov_degrees(FOV_DEGREES)
}
