//! Measuring a sound, and bringing it to a chosen loudness.

use std::fmt;

use glam::Vec2;

use super::Sound;
use super::wave::frames_in;

/// Leaves room for the overshoot that Vorbis adds.
const CEILING: f32 = 0.8;
const SILENCE: f32 = 0.001;

pub(super) fn decibels(amplitude: f32) -> f32 {
    20.0 * amplitude.max(1e-9).log10()
}

pub(super) fn amplitude(decibels: f32) -> f32 {
    10f32.powf(decibels / 20.0)
}

/// Figures to judge a sound by. Decibels are below full scale.
#[derive(Clone, Copy, Debug)]
pub struct Levels {
    /// The highest sample.
    pub peak_db: f32,
    /// The RMS level of the loudest 0.4 seconds.
    pub loudness_db: f32,
    /// The mean of the samples, which should be near 0.
    pub offset: f32,
    /// How sharply the end joins the start, against the sharpest bend near it. Above 2 may click.
    pub seam: f32,
}

impl fmt::Display for Levels {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { peak_db, loudness_db, offset, seam } = self;
        write!(
            out,
            "peak {peak_db:.1} dB, loudness {loudness_db:.1} dB, offset {offset:.4}, seam {seam:.1}"
        )
    }
}

impl Sound {
    /// Measures it.
    pub fn levels(&self) -> Levels {
        const NEAR_SEAM_FRAMES: usize = 200;
        let frames = &self.frames;
        let window = frames_in(0.4).min(frames.len()).max(1);
        let power = |span: &[Vec2]| {
            span.iter().map(|frame| frame.length_squared()).sum::<f32>() / (2 * window) as f32
        };
        let loudest =
            frames.windows(window).step_by(window.div_ceil(8)).map(power).fold(0.0, f32::max);
        let bend = |span: &[Vec2]| {
            span.windows(3).map(|w| (w[0] + w[2] - 2.0 * w[1]).length()).fold(SILENCE, f32::max)
        };
        let near = NEAR_SEAM_FRAMES.min(frames.len());
        let (end, start) = (&frames[frames.len() - near..], &frames[..near]);
        Levels {
            peak_db: decibels(
                frames.iter().map(|frame| frame.abs().max_element()).fold(0.0, f32::max),
            ),
            loudness_db: decibels(loudest.sqrt()),
            offset: frames.iter().map(|frame| frame.element_sum()).sum::<f32>()
                / (2 * frames.len().max(1)) as f32,
            seam: bend(&[end, start].concat()) / bend(end).max(bend(start)),
        }
    }

    /// Scaled to a loudness, with no care for its peaks.
    pub(super) fn levelled(self, loudness_db: f32) -> Self {
        let gain = amplitude(loudness_db - self.levels().loudness_db);
        self.gain(gain)
    }

    /// The last step for every sound. It takes out any offset, sets the loudness (-18 suits music, -14 a
    /// loud effect and -24 a quiet one) and eases peaks under -1.9 dB, which leaves a spiky sound quieter
    /// than was asked. A sound that is no loop also loses its silent tail, and starts and ends at zero.
    pub fn mastered(self, loudness_db: f32) -> Self {
        let edged = if self.looping { self } else { self.faded(0.0005, 0.005) };
        let mut sound = edged.high_passed(20.0).levelled(loudness_db).limited();
        if sound.looping {
            return sound;
        }
        let heard = sound.frames.iter().rposition(|frame| frame.abs().max_element() > SILENCE);
        sound.frames.truncate(heard.map_or(0, |last| last + 1));
        sound.faded(0.0, 0.005)
    }

    /// Turns the level down just before each peak and up again after, so that nothing is clipped.
    fn limited(mut self) -> Self {
        let mut cuts: Vec<f32> = self
            .frames
            .iter()
            .map(|frame| (1.0 - CEILING / frame.abs().max_element()).max(0.0))
            .collect();
        for seconds in [0.04, 0.002] {
            let kept = (-1.0 / frames_in(seconds) as f32).exp();
            let mut held = 0.0;
            // A loop is gone over twice, so that a peak at one end is felt at the other.
            for _ in 0..=usize::from(self.looping) {
                for cut in &mut cuts {
                    held = cut.max(held * kept);
                    *cut = held;
                }
            }
            cuts.reverse();
        }
        self.frames.iter_mut().zip(cuts).for_each(|(frame, cut)| *frame *= 1.0 - cut);
        self
    }
}
