//! A picture of a sound.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, ivec2};

use super::master::decibels;
use super::{SAMPLE_RATE, Sound};
use crate::picture::{Canvas, ramp, rgb};

const COLUMNS: usize = 1000;
const WAVE_ROWS: i32 = 100;
const OCTAVES: i32 = 10;
const ROWS_PER_OCTAVE: i32 = 36;
const LOWEST_HZ: f32 = 20.0;
const HEAT: [(f32, u32); 5] =
    [(-90.0, 0x000008), (-65.0, 0x301070), (-45.0, 0xc03860), (-28.0, 0xffa030), (-10.0, 0xffffe0)];

/// The Fourier transform of a power of two of complex numbers.
fn fourier(signal: &[Vec2]) -> Vec<Vec2> {
    if signal.len() == 1 {
        return signal.to_vec();
    }
    let [even, odd] = [0, 1]
        .map(|first| fourier(&signal[first..].iter().step_by(2).copied().collect::<Vec<_>>()));
    let turn = |bin: usize| Vec2::from_angle(-TAU * bin as f32 / signal.len() as f32);
    (0..signal.len())
        .map(|bin| even[bin % even.len()] + turn(bin).rotate(odd[bin % odd.len()]))
        .collect()
}

impl Sound {
    /// The amplitude in each of `size` bins, around one frame.
    fn spectrum(&self, middle: usize, size: usize) -> Vec<f32> {
        let windowed = |index: usize| {
            let frame = (middle + index).checked_sub(size / 2).and_then(|at| self.frames.get(at));
            Vec2::X
                * frame.map_or(0.0, |frame| frame.element_sum())
                * (PI * index as f32 / size as f32).sin().powi(2)
        };
        fourier(&(0..size).map(windowed).collect::<Vec<_>>())
            .iter()
            .map(|bin| bin.length() * 2.0 / size as f32)
            .collect()
    }

    /// Its outline, over its spectrum from 20 Hz to 20 kHz, with a tick at the left for each octave.
    pub fn spectrogram(&self) -> Canvas {
        let size = if self.seconds() > 3.0 { 4096 } else { 1024 };
        let column = |index: usize| {
            let (start, end) =
                (index * self.frames.len() / COLUMNS, (index + 1) * self.frames.len() / COLUMNS);
            let peak = self.frames[start..end]
                .iter()
                .map(|frame| frame.abs().max_element())
                .fold(0.0, f32::max);
            (peak, self.spectrum(start, size))
        };
        let columns: Vec<_> = (0..COLUMNS).map(column).collect();
        let height = WAVE_ROWS + OCTAVES * ROWS_PER_OCTAVE;
        Canvas::from_pixels(ivec2(COLUMNS as i32, height), &|at| {
            let ((peak, spectrum), row) = (&columns[at.x as usize], height - 1 - at.y);
            let bin = |row: i32| {
                (LOWEST_HZ * (row as f32 / ROWS_PER_OCTAVE as f32).exp2() / SAMPLE_RATE
                    * size as f32)
                    .round() as usize
            };
            let color = if at.y < WAVE_ROWS {
                rgb(if (2.0 * at.y as f32 / WAVE_ROWS as f32 - 1.0).abs() <= *peak {
                    0x70d0b0
                } else {
                    0x182028
                })
            } else if at.x < 8 && row % ROWS_PER_OCTAVE == 0 {
                rgb(0xffffff)
            } else {
                ramp(
                    &HEAT,
                    decibels(spectrum[bin(row)..=bin(row + 1)].iter().copied().fold(0.0, f32::max)),
                )
            };
            color.extend(1.0)
        })
    }
}
