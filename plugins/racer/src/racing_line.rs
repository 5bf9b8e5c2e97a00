//! The way through. It weaves down each straight as the seed says, and no asteroid lies on it.

use std::f32::consts::PI;

use plugin_api::prelude::*;

use crate::track::{self, HALF_LAP, LAP_LENGTH, STRAIGHT_LENGTH};

/// No asteroid's surface comes nearer to the line than this.
pub const CLEARANCE: f32 = 3.2;

pub struct RacingLine {
    /// For each straight, how far across the line is at its start, its thirds and its end.
    weaves: [[f32; 4]; 2],
}

impl RacingLine {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut weave = || {
            let side = *rng.pick(&[-1.0, 1.0]);
            [0.0, side * rng.range(2.5..4.5), -side * rng.range(2.5..4.5), 0.0]
        };
        Self { weaves: [weave(), weave()] }
    }

    /// How far right of the middle of the lane the line is.
    pub fn across(&self, along: f32) -> f32 {
        let weave = self.weaves[usize::from(along.rem_euclid(LAP_LENGTH) >= HALF_LAP)];
        let thirds = 3.0 * along.rem_euclid(HALF_LAP) / STRAIGHT_LENGTH;
        match weave.get(thirds as usize..) {
            Some([from, to, ..]) => from.lerp(*to, 0.5 - 0.5 * (PI * thirds.fract()).cos()),
            _ => 0.0,
        }
    }

    pub fn point(&self, along: f32) -> Vec3 {
        track::point(along, self.across(along))
    }

    pub fn direction(&self, along: f32) -> Vec3 {
        (self.point(along + 0.5) - self.point(along - 0.5)).normalize()
    }

    /// Radians that the line turns to the right for each unit along it.
    pub fn curvature(&self, along: f32) -> f32 {
        /// Measuring over this length softens the sudden start of a bend.
        const SPAN: f32 = 6.0;
        self.direction(along + SPAN / 2.0).cross(self.direction(along - SPAN / 2.0)).y / SPAN
    }
}
