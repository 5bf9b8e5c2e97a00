//! Smooth randomness, for crags and clouds.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

/// A sum of waves that run in random directions, each shorter and weaker than the last.
pub struct Noise {
    /// Radians for each unit, phase and height.
    waves: Vec<(Vec3, f32, f32)>,
}

impl Noise {
    /// The longest wave has `frequency` radians to the unit, and the shortest eight times that.
    pub fn new(seed: u64, frequency: f32) -> Self {
        let mut rng = Rng::new(seed);
        let wave = |index: u8| {
            let shortness = 2.0_f32.powf(f32::from(index) / 5.0);
            (
                rng.direction() * frequency * shortness,
                rng.range(0.0..TAU),
                0.3 / shortness.powf(0.8),
            )
        };
        Self { waves: (0..16).map(wave).collect() }
    }

    /// A value from -1 to 1, usually within half of that.
    pub fn at(&self, point: Vec3) -> f32 {
        let heights =
            self.waves.iter().map(|(wave, phase, height)| (wave.dot(point) + phase).sin() * height);
        heights.sum::<f32>().clamp(-1.0, 1.0)
    }
}
