//! Oscillators, noise, filters and envelopes. Each call to one that has state makes one sample.

use std::f32::consts::{PI, TAU};

use super::SAMPLE_RATE;
use crate::{Rng, smoothstep};

/// Falls from 1 to a thousandth (-60 dB) in `seconds`. It is 0 before time 0.
pub fn decay(time: f32, seconds: f32) -> f32 {
    if time < 0.0 { 0.0 } else { 0.001f32.powf(time / seconds) }
}

/// Slides from one frequency to another in `seconds`, evenly to the ear, and stays there.
pub fn glide(time: f32, from: f32, to: f32, seconds: f32) -> f32 {
    from * (to / from).powf((time / seconds).clamp(0.0, 1.0))
}

/// The level of a note that is `held` for so many seconds. It is silent from `held + release`.
pub fn adsr(time: f32, held: f32, [attack, fall, sustain, release]: [f32; 4]) -> f32 {
    let body = sustain + (1.0 - sustain) * decay((time - attack).max(0.0), fall);
    smoothstep(0.0, attack.max(1.0 / SAMPLE_RATE), time)
        * body
        * smoothstep(held + release, held, time).powi(2)
}

/// A tone from -1 to 1, whose frequency may change at every sample.
#[derive(Clone, Debug, Default)]
pub struct Oscillator {
    /// How far through its cycle it is, from 0 to 1.
    pub phase: f32,
}

/// What rounds off a jump of 2 at phase 0 (PolyBLEP), so that high notes do not alias.
fn step_residue(phase: f32, hz: f32) -> f32 {
    let width = hz.abs() / SAMPLE_RATE;
    let near =
        |distance: f32| if distance < width { (1.0 - distance / width).powi(2) } else { 0.0 };
    near(phase) - near(1.0 - phase)
}

impl Oscillator {
    fn step(&mut self, hz: f32) -> f32 {
        let next = (self.phase + hz / SAMPLE_RATE).rem_euclid(1.0);
        std::mem::replace(&mut self.phase, next)
    }

    /// Pure.
    pub fn sine(&mut self, hz: f32) -> f32 {
        self.fm(hz, 0.0)
    }

    /// A sine pushed along by `radians`. Another oscillator there, times 1 to 5, gives bells and metal.
    pub fn fm(&mut self, hz: f32, radians: f32) -> f32 {
        (self.step(hz) * TAU + radians).sin()
    }

    /// Soft and hollow: the first odd harmonics.
    pub fn triangle(&mut self, hz: f32) -> f32 {
        let angle = self.step(hz) * TAU;
        let audible = [1.0, -3.0, 5.0, -7.0, 9.0f32]
            .into_iter()
            .filter(|harmonic| harmonic.abs() * hz < SAMPLE_RATE / 2.0);
        audible.map(|harmonic| (angle * harmonic).sin() / (harmonic * harmonic)).sum::<f32>() * 8.0
            / (PI * PI)
    }

    /// Bright and buzzing.
    pub fn saw(&mut self, hz: f32) -> f32 {
        let phase = self.step(hz);
        2.0 * phase - 1.0 + step_residue(phase, hz)
    }

    /// Reedy. A `width` of 0.5 is a square wave, and less is thinner.
    pub fn pulse(&mut self, hz: f32, width: f32) -> f32 {
        Self { phase: (self.phase + width).fract() }.saw(hz) - self.saw(hz)
    }
}

/// Noise of three colours, each within about -1 to 1.
#[derive(Clone, Debug, Default)]
pub struct Hiss {
    rng: Rng,
    smoothed: [f32; 4],
}

impl Hiss {
    /// The same seed gives the same noise.
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), smoothed: [0.0; 4] }
    }

    /// Steam and cymbals.
    pub fn white(&mut self) -> f32 {
        self.rng.signed()
    }

    /// White noise with its treble cut at four corners, each scaled to the same power.
    fn layers(&mut self) -> [f32; 4] {
        const CORNERS_HZ: [f32; 4] = [40.0, 240.0, 1400.0, 7000.0];
        let white = self.white();
        [0, 1, 2, 3].map(|layer| {
            let rate = 1.0 - (-TAU * CORNERS_HZ[layer] / SAMPLE_RATE).exp();
            self.smoothed[layer] += rate * (white - self.smoothed[layer]);
            self.smoothed[layer] / rate.sqrt()
        })
    }

    /// Wind and rain.
    pub fn pink(&mut self) -> f32 {
        self.layers().iter().sum::<f32>() / 4.0
    }

    /// Rumble and surf.
    pub fn brown(&mut self) -> f32 {
        self.layers()[0] * 0.7
    }
}

/// A state-variable filter, stable under any sweep. A `resonance` of 0.7 is plain, and 10 rings.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    band: f32,
    low: f32,
}

impl Filter {
    fn step(&mut self, input: f32, hz: f32, resonance: f32) -> [f32; 3] {
        let rate = (PI * (hz / SAMPLE_RATE).clamp(0.0, 0.49)).tan();
        let damping = 1.0 / resonance;
        let high =
            (input - (damping + rate) * self.band - self.low) / (1.0 + rate * (damping + rate));
        let band = rate * high + self.band;
        let low = rate * band + self.low;
        *self = Self { band: band + rate * high, low: low + rate * band };
        [low, band * damping, high]
    }

    /// Keeps what is below `hz`.
    pub fn low(&mut self, input: f32, hz: f32, resonance: f32) -> f32 {
        self.step(input, hz, resonance)[0]
    }

    /// Keeps what is near `hz`.
    pub fn band(&mut self, input: f32, hz: f32, resonance: f32) -> f32 {
        self.step(input, hz, resonance)[1]
    }

    /// Keeps what is above `hz`.
    pub fn high(&mut self, input: f32, hz: f32, resonance: f32) -> f32 {
        self.step(input, hz, resonance)[2]
    }
}
