//! The computer's players: a sightseer for the classic maze, and a puzzler for the campaign.

pub mod puzzler;
pub mod sightseer;

use plugin_api::prelude::*;

use crate::walker::Walker;

/// Walks towards `target` with the stick, and turns to look along `view` with the mouse. It makes
/// up `turn_share` of the turn in each tick.
fn steer(pilot: &mut Pilot, walker: &Walker, target: Vec2, view: Vec2, turn_share: f32) {
    let (right, ahead) = (walker.gaze.walk(1.0, 0.0).xz(), walker.gaze.walk(0.0, 1.0).xz());
    let way = (target - walker.position).clamp_length_max(1.0);
    // It slows down for what it cannot see yet, as a person would.
    let pace = 0.65 + 0.35 * way.normalize_or_zero().dot(ahead);
    pilot.sticks(vec2(way.dot(right), way.dot(ahead)) * pace, Vec2::ZERO);

    let error = walker.gaze.turn_needed(lifted(view, 0.0));
    pilot.look(error.clamp_length_max(50.0) * turn_share);
}
