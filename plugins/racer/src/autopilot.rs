//! A computer pilot. It keeps the engines on, and steers by swinging the nose off the racing line
//! until the sideways part of the thrust is what the line needs.

use plugin_api::prelude::*;

use crate::racing_line::RacingLine;
use crate::ship::{BRAKING, Helm, Orders, THRUST};
use crate::track;

/// The share of the thrust that it plans to corner with. The rest corrects its mistakes.
const CORNERING: f32 = 0.68;
/// The share of the brake that it plans to slow down with.
const SLOWING: f32 = 0.7;
/// How far ahead it looks for something to brake for.
const SIGHT: u32 = 48;
/// The nose takes time to swing, so it steers for the curve that is this far off.
const LEAD_SECONDS: f32 = 0.2;
/// Acceleration back to the line, for each unit off it.
const STIFFNESS: f32 = 5.0;
/// Acceleration against drift, for each unit a second of it.
const DAMPING: f32 = 3.5;
const WIDEST_SWING_DEGREES: f32 = 75.0;
/// A smaller error is not worth a button press.
const AIM_TOLERANCE_DEGREES: f32 = 2.0;

/// The orders that keep `ship` on the line. Each is all or nothing, as a button is.
pub fn steer(ship: &Body, helm: &Helm, line: &RacingLine) -> Orders {
    let along = track::along(ship.position);
    let ahead = line.direction(along);
    let right = ahead.cross(Vec3::Y);
    let speed = ship.velocity.dot(ahead);

    let correction = (line.point(along) - ship.position) * STIFFNESS - ship.velocity * DAMPING;
    let cornering = speed * speed * line.curvature(along + speed * LEAD_SECONDS);
    let swing = vec2(swing_degrees(correction.dot(right) + cornering), swing_degrees(correction.y));

    let nose = helm.resting_nose();
    let yaw = ahead.x.atan2(-ahead.z).to_degrees() + swing.x - nose.yaw_degrees;
    let error = vec2((yaw + 180.0).rem_euclid(360.0) - 180.0, swing.y - nose.pitch_degrees);
    Orders {
        thrust: 1.0,
        brake: ship.velocity.length() > safe_speed(line, along),
        turn: error
            .map(|error| if error.abs() > AIM_TOLERANCE_DEGREES { error.signum() } else { 0.0 }),
    }
}

/// How far to swing the nose for this much sideways acceleration.
fn swing_degrees(acceleration: f32) -> f32 {
    let degrees = (acceleration / THRUST).clamp(-1.0, 1.0).asin().to_degrees();
    degrees.clamp(-WIDEST_SWING_DEGREES, WIDEST_SWING_DEGREES)
}

/// The highest speed from which the ship can slow down for every curve in sight.
fn safe_speed(line: &RacingLine, along: f32) -> f32 {
    let limits = (0..=SIGHT).step_by(4).map(|distance| {
        let curvature = line.curvature(along + distance as f32).abs();
        (CORNERING * THRUST / curvature + 2.0 * SLOWING * BRAKING * distance as f32).sqrt()
    });
    limits.fold(f32::INFINITY, f32::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::race::Race;
    use crate::racing_line::CLEARANCE;
    use crate::ship;

    #[test]
    fn it_stays_where_no_asteroid_can_be_for_two_brisk_laps() {
        for seed in 0..40 {
            let (line, mut ship, mut helm) =
                (RacingLine::new(seed), track::centre(0.0), Helm::default());
            let mut race = Race::new(2, ship.position);
            while !race.is_finished() {
                let orders = steer(&ship, &helm, &line);
                helm.fly(&mut ship, orders, 1.0 / TICKS_PER_SECOND as f32);
                race.tick();
                race.follow(ship.position);
                let off_line = ship.position.distance(line.point(track::along(ship.position)));
                assert!(off_line < CLEARANCE - ship::RADIUS, "seed {seed}: {ship:?}");
                assert!(race.ticks < 20 * TICKS_PER_SECOND, "seed {seed} is slow");
            }
        }
    }
}
