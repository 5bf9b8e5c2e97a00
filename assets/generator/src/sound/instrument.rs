//! The voices that music, and many effects, are played on.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::{Filter, Hiss, Oscillator, SAMPLE_RATE, Sound, adsr, decay, glide};
use crate::{Rng, smoothstep};

/// A voice. The drums, from `Kick` on, take no notice of how long they are held, and only `Tom` has a pitch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    /// Wide, slow, detuned saws, for chords.
    Pad,
    /// A saw that snaps shut, over a sine.
    Bass,
    /// A deep, round tone.
    Sub,
    /// A bright singing synthesiser with late vibrato.
    Lead,
    /// A short synthesiser note, for arpeggios.
    Blip,
    /// An electric piano.
    Keys,
    /// A glassy chime.
    Bell,
    /// A wooden bar.
    Marimba,
    /// A plucked string.
    Harp,
    /// A breathy pipe.
    Flute,
    /// A bass drum.
    Kick,
    /// A snare drum.
    Snare,
    /// A closed hi-hat.
    Hat,
    /// A ringing cymbal.
    Cymbal,
    /// A tuned drum.
    Tom,
}

impl Instrument {
    /// Notes, or chords joined by `+`, so many seconds apart: `"G4 B4 D5+G5"`.
    pub fn phrase(self, notes: &str, gap: f32) -> Sound {
        let notes = notes.split(' ').enumerate();
        let notes = notes.flat_map(|(beat, chord)| chord.split('+').map(move |note| (beat, note)));
        notes.fold(Sound::default(), |all, (beat, note)| {
            all.with(&self.note(super::pitch(note), 1.5 * gap), beat as f32 * gap, 0.5)
        })
    }

    /// One note, `held` for so many seconds, with the tail that it rings on for.
    pub fn note(self, hz: f32, held: f32) -> Sound {
        let [mut a, mut b, mut c]: [Oscillator; 3] = Default::default();
        let (mut filter, mut hiss) = (Filter::default(), Hiss::new(hz.to_bits().into()));
        let vibrato =
            |t: f32| hz * (1.0 + 0.005 * smoothstep(0.15, 0.5, t) * (TAU * 5.3 * t).sin());
        let sound = match self {
            Self::Pad => pad(hz, held),
            Self::Bass => Sound::mono(held + 0.06, |t| {
                let growl = filter.low(a.saw(hz), hz * (3.0 + 14.0 * decay(t, 0.5)), 1.3);
                (0.5 * growl - 0.4 * b.sine(hz)) * adsr(t, held, [0.004, 0.8, 0.65, 0.06])
            }),
            Self::Sub => Sound::mono(held + 0.15, |t| {
                0.7 * a.fm(hz, 0.5 * b.sine(hz)) * adsr(t, held, [0.015, 2.0, 0.7, 0.15])
            }),
            Self::Lead => Sound::mono(held + 0.2, |t| {
                let raw = a.saw(vibrato(t) * 1.003) + 0.7 * b.pulse(vibrato(t) * 0.997, 0.4);
                0.35 * filter.low(raw, 1200.0 + hz * (2.0 + 5.0 * decay(t, 1.2)), 1.0)
                    * adsr(t, held, [0.012, 0.9, 0.7, 0.2])
            }),
            Self::Blip => Sound::mono(held + 0.15, |t| {
                0.5 * filter.low(a.pulse(hz, 0.3), hz * (1.5 + 12.0 * decay(t, 0.35)), 1.6)
                    * adsr(t, held, [0.002, 0.6, 0.1, 0.15])
            }),
            Self::Keys => Sound::mono(held + 0.3, |t| {
                let tine = 0.08 * c.sine((hz * 7.0).min(12_000.0)) * decay(t, 0.25);
                (0.6 * a.fm(hz, b.sine(hz) * (0.3 + 1.5 * decay(t, 2.0))) + tine)
                    * adsr(t, held, [0.003, 5.0, 0.0, 0.3])
            }),
            Self::Bell => struck(
                hz,
                2.6,
                &[(1.0, 0.5), (1.003, 0.15), (2.0, 0.15), (3.01, 0.12), (4.17, 0.07), (5.43, 0.04)],
            ),
            Self::Marimba => struck(hz, 1.0, &[(1.0, 0.7), (3.98, 0.22), (9.9, 0.06)]),
            Self::Harp => plucked(hz, held + 1.5),
            Self::Flute => Sound::mono(held + 0.2, |t| {
                let breath = filter.band(hiss.white(), hz * 2.0, 3.0) * (0.1 + 0.5 * decay(t, 0.3));
                (0.5 * a.triangle(vibrato(t)) + 0.1 * b.sine(vibrato(t) * 2.0) + breath)
                    * adsr(t, held, [0.06, 1.0, 0.8, 0.2])
            }),
            Self::Kick => Sound::mono(0.45, |t| {
                let beater = filter.band(hiss.white(), 2500.0, 1.0) * decay(t, 0.02);
                (1.5 * a.sine(48.0 + 130.0 * decay(t, 0.16)) * decay(t, 0.5) + 0.6 * beater).tanh()
            }),
            Self::Snare => Sound::mono(0.35, |t| {
                let skin =
                    (a.sine(glide(t, 240.0, 180.0, 0.04)) + 0.4 * b.sine(330.0)) * decay(t, 0.18);
                0.4 * skin + 0.8 * filter.band(hiss.white(), 3500.0, 0.5) * decay(t, 0.33)
            }),
            Self::Hat | Self::Cymbal => {
                let ring = if self == Self::Hat { 0.1 } else { 1.6 };
                Sound::mono(ring, |t| {
                    let metal = a.pulse(523.0, 0.5) * b.pulse(1171.0, 0.5) + c.pulse(797.0, 0.5);
                    filter.band(hiss.white() + 0.3 * metal, 9000.0, 1.4) * decay(t, ring)
                })
            }
            Self::Tom => Sound::mono(0.7, |t| {
                let stick = filter.low(hiss.white(), 1500.0, 0.7) * decay(t, 0.06);
                0.7 * a.sine(hz * (1.0 + 0.6 * decay(t, 0.3))) * decay(t, 0.7) + 0.5 * stick
            }),
        };
        sound.faded(0.0007, 0.02)
    }

    /// The octave in which it plays chords, and its loudness in a balanced mix, in decibels.
    pub(super) fn seat(self) -> (i32, f32) {
        match self {
            Self::Bass | Self::Sub | Self::Tom => (2, -21.0),
            Self::Pad => (3, -25.0),
            Self::Lead | Self::Flute => (4, -23.0),
            Self::Keys | Self::Marimba | Self::Harp => (4, -24.0),
            Self::Blip => (4, -28.0),
            Self::Bell => (5, -27.0),
            Self::Kick => (2, -20.0),
            Self::Snare => (2, -28.0),
            Self::Hat | Self::Cymbal => (2, -37.0),
        }
    }
}

fn pad(hz: f32, held: f32) -> Sound {
    const RELEASE_SECONDS: f32 = 1.2;
    let mut rng = Rng::new(hz.to_bits().into());
    let mut side = |detunes: [f32; 3]| {
        (detunes.map(|ratio| (ratio, Oscillator { phase: rng.unit() })), Filter::default())
    };
    let mut sides = [side([0.9942, 1.0, 1.0037]), side([0.9967, 1.0008, 1.0061])];
    Sound::stereo(held + RELEASE_SECONDS, |t| {
        let level = adsr(t, held, [(held / 3.0).min(0.6), 1.0, 1.0, RELEASE_SECONDS]);
        let [left, right] = sides.each_mut().map(|(saws, filter)| {
            let raw = saws.iter_mut().map(|(ratio, saw)| saw.saw(hz * *ratio)).sum();
            filter.low(raw, 500.0 + hz * (1.0 + level * (2.5 + (t * 1.3).sin())), 0.8)
        });
        vec2(left, right) * level * 0.25
    })
}

/// Something hit, whose overtones (ratio, level) die sooner the higher they are.
fn struck(hz: f32, seconds: f32, overtones: &[(f32, f32)]) -> Sound {
    Sound::mono(seconds, |t| {
        let audible = overtones.iter().filter(|(ratio, _)| hz * ratio < SAMPLE_RATE / 2.0);
        audible
            .map(|(ratio, level)| {
                level * (TAU * hz * ratio * t).sin() * decay(t, seconds / ratio.powf(0.8))
            })
            .sum()
    })
}

/// A Karplus-Strong string: a burst of noise that goes round a delay, and is smoothed on each lap.
fn plucked(hz: f32, seconds: f32) -> Sound {
    // The smoothing adds half a sample to each lap.
    let lap = (SAMPLE_RATE / hz - 0.5).max(2.0);
    let kept = decay(1.0 / hz, seconds);
    let (mut past, mut hiss, mut filter) =
        (vec![0.0; lap as usize + 3], Hiss::new(3), Filter::default());
    let string = Sound::mono(seconds, |t| {
        let back = |more: usize| past[past.len() - lap as usize - more];
        let returned = vec2(back(0) + back(1), back(1) + back(2))
            .dot(Vec2::new(1.0 - lap.fract(), lap.fract()))
            / 2.0;
        let finger =
            if t < 1.0 / hz { 0.5 * (TAU * hz * t).sin() + 0.6 * hiss.white() } else { 0.0 };
        let sample = returned * kept + filter.low(finger, hz * 8.0, 0.6);
        past.push(sample);
        sample
    });
    string.high_passed(hz / 3.0)
}
