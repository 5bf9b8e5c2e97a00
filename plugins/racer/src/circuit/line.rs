//! The way through. It weaves down each straight as the seed says, and no asteroid lies on it.

use std::f32::consts::TAU;

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::lane::{Lane, between, blurred};
use crate::handling::CLASSIC;
use crate::helm::BRAKING;

/// No asteroid's surface comes nearer to the line than this.
pub const CLEARANCE: f32 = 4.4;

const WEAVE_WIDTH: f32 = 3.6;
const WEAVE_LENGTH: f32 = 150.0;
/// The weave dies away over about so many points before a bend and the start.
const CALM_POINTS: usize = 16;
/// The shares of the side thrust and of the brake that a speed limit counts on.
const CORNERING: f32 = 0.8;
const SLOWING: f32 = 0.85;

pub struct RacingLine {
    length: f32,
    /// For each point of the lane.
    across: Vec<f32>,
    speed_limits: Vec<f32>,
}

impl RacingLine {
    pub fn new(lane: &Lane, rng: &mut Rng) -> Self {
        let (waves, phase) = ((lane.length / WEAVE_LENGTH).round(), rng.range(0.0..TAU));
        let is_calm =
            |along: f32| lane.is_bend(along) || !(20.0..lane.length - 30.0).contains(&along);
        let freedom: Vec<f32> = lane.steps().map(|along| f32::from(!is_calm(along))).collect();
        let weave = |(along, freedom): (f32, f32)| {
            WEAVE_WIDTH * freedom * sin(TAU * waves * along / lane.length + phase)
        };
        let across: Vec<f32> = lane
            .steps()
            .zip(blurred(&blurred(&freedom, CALM_POINTS), CALM_POINTS))
            .map(weave)
            .collect();

        let points: Vec<Vec3> =
            lane.steps().zip(&across).map(|(along, across)| lane.point(along, *across)).collect();
        Self { length: lane.length, across, speed_limits: speed_limits(&points) }
    }

    /// How far right of the middle of the lane it is.
    pub fn across(&self, along: f32) -> f32 {
        let (from, to, share) = between(&self.across, self.length, along);
        from.lerp(to, share)
    }

    /// The highest speed from which a classic ship with flight assist can still take every bend ahead.
    pub fn speed_limit(&self, along: f32) -> f32 {
        between(&self.speed_limits, self.length, along).0
    }
}

fn speed_limits(points: &[Vec3]) -> Vec<f32> {
    const SPAN: usize = 8;
    let count = points.len();
    let limit = |index: usize| {
        let [before, here, after] =
            [count - SPAN, 0, SPAN].map(|step| points[(index + step) % count]);
        let curvature = (before + after - 2.0 * here).length() / (SPAN * SPAN) as f32;
        (CORNERING * CLASSIC.grip / curvature.max(1e-4)).sqrt()
    };
    let mut limits: Vec<f32> = (0..count).map(limit).collect();
    // Twice round, so that the first bend reaches back over the start line.
    for index in (0..2 * count).rev() {
        let next = limits[(index + 1) % count];
        limits[index % count] =
            limits[index % count].min((next * next + 2.0 * SLOWING * BRAKING).sqrt());
    }
    limits
}
