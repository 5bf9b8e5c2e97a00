//! Effects and music, at 44,100 samples a second.
//!
//! An effect is a function of time, and the oscillators and filters that it uses are stepped once a sample:
//!
//! ```
//! use cabinet_art::prelude::*;
//!
//! let (mut tone, mut filter) = (Oscillator::default(), Filter::default());
//! let zap = Sound::mono(0.4, |t| filter.low(tone.saw(glide(t, 1800.0, 150.0, 0.3)), 3000.0, 2.0) * decay(t, 0.4));
//! let zap = zap.reverb(0.6, 0.2).mastered(-16.0);
//! assert!(zap.levels().peak_db < -1.0);
//! ```

mod effects;
mod encode;
mod instrument;
mod master;
mod pattern;
mod song;
mod spectrogram;
mod synth;
mod wave;

pub use instrument::Instrument;
pub use master::Levels;
pub use pattern::pitch;
pub use song::{Song, Track};
pub use synth::{Filter, Hiss, Oscillator, adsr, decay, glide};
pub use wave::{SAMPLE_RATE, Sound};
