//! The bird's-eye view: a fixed perch above the south side, from which the whole maze is in sight.

use plugin_api::math::{atan, exp2, tan};
use plugin_api::prelude::*;

use crate::maze::Plan;
use crate::measures::{CELL, WALL_HEIGHT};

/// How the bird looks when it arrives: at the middle of the maze.
pub const FIRST_GAZE: Gaze = Gaze::new(0.0, -68.0);
const FOV_DEGREES: f32 = 50.0;
/// The metres that the closest zoom takes in from top to bottom.
const CLOSEST_SPAN: f32 = 12.0 * CELL;

/// The metres that the view must take in from top to bottom, with the porch and the terrace.
pub fn span(plan: Plan) -> f32 {
    (plan.size.y as f32 + 2.0).max(0.8 * plan.size.x as f32) * CELL
}

/// It is 1 for a maze that can be read whole.
pub fn most_zoom(plan: Plan) -> f32 {
    (span(plan) / CLOSEST_SPAN).max(1.0)
}

/// A zoom after so many doublings.
pub fn zoomed(plan: Plan, zoom: f32, doublings: f32) -> f32 {
    (zoom * exp2(doublings)).clamp(1.0, most_zoom(plan))
}

/// The zoom closes in on `walker`, and the gaze then moves the picture as far as it did before.
pub fn camera(plan: Plan, gaze: Gaze, zoom: f32, walker: Vec2) -> Camera {
    // The south side is nearer and looks larger, and the HUD lies along it.
    let middle = plan.size.as_vec2() * CELL / 2.0 + Vec2::Y * 0.1 * span(plan);
    let perch = lifted(middle, WALL_HEIGHT) - FIRST_GAZE.forward() * 1.25 * span(plan);
    if zoom <= 1.0 {
        return Camera::first_person(perch, gaze).fov_degrees(FOV_DEGREES);
    }
    let subject = lifted(walker.lerp(middle, 1.0 / (zoom * zoom)), WALL_HEIGHT);
    let aim = Quat::from_rotation_arc(FIRST_GAZE.forward(), (subject - perch).normalize());
    let half_fov = atan(tan(FOV_DEGREES.to_radians() / 2.0) / zoom);
    Camera::at((perch, aim * gaze.rotation())).fov_degrees(2.0 * half_fov.to_degrees())
}
