//! A stretch of sound, and how stretches are put together.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use glam::Vec2;

use crate::smoothstep;

/// Samples in a second.
pub const SAMPLE_RATE: f32 = 44_100.0;

pub(super) fn frames_in(seconds: f32) -> usize {
    (f64::from(seconds) * f64::from(SAMPLE_RATE)).round() as usize
}

/// Left and right samples. It is saved with one channel if the two are the same.
#[derive(Clone, Debug, Default)]
pub struct Sound {
    /// Left in `x` and right in `y`, from -1 to 1.
    pub frames: Vec<Vec2>,
    pub(super) looping: bool,
}

impl Sound {
    /// Asks `sample(seconds)` for each sample in turn.
    pub fn mono(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        Self::stereo(seconds, |time| Vec2::splat(sample(time)))
    }

    /// Asks `frame(seconds)` for each left and right pair in turn.
    pub fn stereo(seconds: f32, frame: impl FnMut(f32) -> Vec2) -> Self {
        Self {
            frames: (0..frames_in(seconds))
                .map(|index| index as f32 / SAMPLE_RATE)
                .map(frame)
                .collect(),
            looping: false,
        }
    }

    /// Its length.
    pub fn seconds(&self) -> f32 {
        self.frames.len() as f32 / SAMPLE_RATE
    }

    /// Each frame changed by `change(seconds, frame)`.
    pub fn map(mut self, mut change: impl FnMut(f32, Vec2) -> Vec2) -> Self {
        for (index, frame) in self.frames.iter_mut().enumerate() {
            *frame = change(index as f32 / SAMPLE_RATE, *frame);
        }
        self
    }

    /// Multiplied by `factor`.
    pub fn gain(self, factor: f32) -> Self {
        self.map(|_, frame| frame * factor)
    }

    /// Moved between left (-1) and right (1), at the same power.
    pub fn pan(self, side: f32) -> Self {
        let gains = Vec2::from_angle((side + 1.0) * FRAC_PI_4) * SQRT_2;
        if side == 0.0 { self } else { self.map(|_, frame| frame * gains) }
    }

    /// As one channel, which is half the size, and right for a sound that has a place in the world.
    pub fn centred(self) -> Self {
        self.map(|_, frame| Vec2::splat(frame.element_sum() / 2.0))
    }

    /// With `other` mixed in from `start` seconds, times `gain`. It grows to fit.
    pub fn with(mut self, other: &Sound, start: f32, gain: f32) -> Self {
        let start = frames_in(start);
        self.frames.resize(self.frames.len().max(start + other.frames.len()), Vec2::ZERO);
        self.frames[start..]
            .iter_mut()
            .zip(&other.frames)
            .for_each(|(frame, added)| *frame += *added * gain);
        self
    }

    /// Rising from silence over `rise` seconds, and falling back over the last `fall`.
    pub fn faded(self, rise: f32, fall: f32) -> Self {
        let end = self.seconds() - 1.0 / SAMPLE_RATE;
        let ramp = |over: f32, time: f32| smoothstep(0.0, over.max(f32::MIN_POSITIVE), time);
        self.map(|time, frame| frame * ramp(rise, time) * ramp(fall, end - time))
    }

    /// A loop of `seconds`, with all that rings on past its end added to its start. For notes and events.
    pub fn looped(self, seconds: f32) -> Self {
        let mut frames = vec![Vec2::ZERO; frames_in(seconds).max(1)];
        for lap in self.frames.chunks(frames.len()) {
            frames.iter_mut().zip(lap).for_each(|(frame, added)| *frame += *added);
        }
        Self { frames, looping: true }
    }

    /// A loop that is `overlap` seconds shorter, whose end fades into its start. For engines, wind and
    /// water. A steady tone should have a whole number of cycles in the loop.
    pub fn crossfaded(mut self, overlap: f32) -> Self {
        let count = frames_in(overlap).min(self.frames.len() / 2);
        let end = self.frames.split_off(self.frames.len() - count);
        // Two ends that are alike add up to more than two that are not, and would swell at the seam.
        let product = |a: &[Vec2], b: &[Vec2]| a.iter().zip(b).map(|(a, b)| a.dot(*b)).sum::<f32>();
        let start = &mut self.frames[..count];
        let likeness =
            (product(start, &end) / (product(start, start) * product(&end, &end)).sqrt()).max(0.0);
        for (index, (frame, leaving)) in start.iter_mut().zip(end).enumerate() {
            let (rise, fall) = (index as f32 / count as f32 * FRAC_PI_2).sin_cos();
            *frame = (*frame * rise + leaving * fall) / (1.0 + 2.0 * likeness * rise * fall).sqrt();
        }
        Self { looping: true, ..self }
    }
}
