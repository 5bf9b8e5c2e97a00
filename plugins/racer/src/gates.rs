//! The rings that a lap must go through.

use plugin_api::prelude::*;

use crate::track::{self, BEND_LENGTH, HALF_LAP, HALF_WIDTH, STRAIGHT_LENGTH};

/// A little wider than the lane, so that a ship which scrapes a wall still goes through.
pub const RADIUS: f32 = HALF_WIDTH + 0.5;

/// How far along each half of the lap its gates are.
const PLACES: [f32; 5] = [
    STRAIGHT_LENGTH / 3.0,
    STRAIGHT_LENGTH * 2.0 / 3.0,
    STRAIGHT_LENGTH,
    STRAIGHT_LENGTH + BEND_LENGTH / 2.0,
    HALF_LAP,
];
/// The last gate of a lap is the start and finish line.
pub const PER_LAP: usize = 2 * PLACES.len();

/// A gate's centre, facing the way through it. Numbers count from 0 and run on from lap to lap.
pub fn place(number: usize) -> Body {
    let half = number % PER_LAP / PLACES.len();
    track::centre(half as f32 * HALF_LAP + PLACES[number % PLACES.len()])
}

/// How far `point` is past the plane of a gate; negative before it.
pub fn distance_past(gate: &Body, point: Vec3) -> f32 {
    (point - gate.position).dot(gate.forward())
}

/// Where a straight flight goes forwards through a gate, if it does. It may be of any length.
pub fn crossing(gate: &Body, from: Vec3, to: Vec3) -> Option<Vec3> {
    let (before, after) = (distance_past(gate, from), distance_past(gate, to));
    let crosses_plane = before < 0.0 && after >= 0.0;
    crosses_plane
        .then(|| from.lerp(to, before / (before - after)))
        .filter(|point| point.distance(gate.position) <= RADIUS)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gate_is_crossed_at_any_speed_but_only_forwards_and_inside_its_ring() {
        for gate in (0..PER_LAP).map(place) {
            for reach in [0.01, 1.0, 5000.0] {
                let step = gate.forward() * reach;
                let crosses = |offset: Vec3, step: Vec3| {
                    let middle = gate.position + offset;
                    crossing(&gate, middle - step, middle + step).is_some()
                };
                assert!(crosses(gate.right() * HALF_WIDTH, step));
                assert!(!crosses(Vec3::ZERO, -step));
                assert!(!crosses(Vec3::Y * (RADIUS + 0.1), step));
                assert!(!crosses(-2.0 * step, step));
            }
        }
    }

    #[test]
    fn the_last_gate_is_at_the_start() {
        assert!(place(PER_LAP - 1).position.abs_diff_eq(track::centre(0.0).position, 1e-3));
    }
}
