//! Seeded chance. It is our own, so that no update of a crate can change the art.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

const GOLDEN_RATIO_BITS: u64 = 0x9e37_79b9_7f4a_7c15;

/// The SplitMix64 finaliser: each bit in changes half of the bits out.
pub(crate) fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A stream of random numbers. It is cheap enough to make one for each pixel, as a hash.
#[derive(Clone, Debug, Default)]
pub struct Rng(u64);

impl Rng {
    /// The same seed gives the same stream.
    pub fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    /// From 0 up to 1.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO_BITS);
        (scramble(self.0) >> 40) as f32 / (1 << 24) as f32
    }

    /// From `low` up to `high`.
    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// From -1 up to 1. One for each sample is white noise.
    pub fn signed(&mut self) -> f32 {
        self.range(-1.0, 1.0)
    }

    /// One of the choices.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[(self.unit() * choices.len() as f32) as usize]
    }

    /// A unit vector, any way as likely as another.
    pub fn direction(&mut self) -> Vec3 {
        let z = self.signed();
        (Vec2::from_angle(TAU * self.unit()) * (1.0 - z * z).sqrt()).extend(z)
    }
}
