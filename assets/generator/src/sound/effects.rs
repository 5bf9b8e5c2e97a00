//! Tone, distortion, echo and reverberation. On a loop, each wraps round, and the loop stays seamless.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, Vec2Swizzles, vec2};

use super::wave::frames_in;
use super::{Filter, SAMPLE_RATE, Sound, decay};

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(length: usize) -> Self {
        Self { samples: vec![0.0; length.max(1)], at: 0 }
    }

    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    fn push(&mut self, sample: f32) {
        self.samples[self.at] = sample;
        self.at = (self.at + 1) % self.samples.len();
    }

    /// An all-pass filter, which smears a click and leaves a tone's level alone.
    fn diffuse(&mut self, input: f32) -> f32 {
        const FEEDBACK: f32 = 0.6;
        let (old, new) = (self.oldest(), input + FEEDBACK * self.oldest());
        self.push(new);
        old - FEEDBACK * new
    }
}

impl Sound {
    /// Runs an effect that rings on for `tail` seconds.
    fn ringing(mut self, tail: f32, mut effect: impl FnMut(Vec2) -> Vec2) -> Self {
        let (seconds, looping) = (self.seconds(), self.looping);
        self.frames.resize(self.frames.len() + frames_in(tail), Vec2::ZERO);
        let rung = self.map(|_, frame| effect(frame));
        if looping { rung.looped(seconds) } else { rung }
    }

    fn filtered(self, hz: f32, kind: fn(&mut Filter, f32, f32, f32) -> f32) -> Self {
        const CYCLES_TO_SETTLE: f32 = 3.0;
        let [mut left, mut right]: [Filter; 2] = Default::default();
        self.ringing(CYCLES_TO_SETTLE / hz + 0.001, |frame| {
            vec2(
                kind(&mut left, frame.x, hz, FRAC_1_SQRT_2),
                kind(&mut right, frame.y, hz, FRAC_1_SQRT_2),
            )
        })
    }

    /// Muffled above `hz`.
    pub fn low_passed(self, hz: f32) -> Self {
        self.filtered(hz, Filter::low)
    }

    /// Thinned below `hz`.
    pub fn high_passed(self, hz: f32) -> Self {
        self.filtered(hz, Filter::high)
    }

    /// Overdriven: an `amount` of 2 is warm, and 10 is a crunch.
    pub fn driven(self, amount: f32) -> Self {
        self.map(|_, frame| (frame * amount).map(f32::tanh))
    }

    /// With ever duller echoes `seconds` apart, left and right in turn, each `feedback` (below 1) times the last.
    pub fn echo(self, seconds: f32, feedback: f32) -> Self {
        let feedback = feedback.clamp(0.001, 0.95);
        let [mut left, mut right] = [(); 2].map(|()| Delay::new(frames_in(seconds)));
        let mut duller = Filter::default();
        self.ringing(seconds * (1.0 + 0.001f32.log(feedback)), |frame| {
            let heard = vec2(left.oldest(), right.oldest());
            let fed = (heard.yx() + Vec2::X * frame.element_sum() / 2.0) * feedback;
            left.push(duller.low(fed.x, 4000.0, 0.6));
            right.push(fed.y);
            frame + heard
        })
    }

    /// In a room that rings for `seconds`. At a `wet` of 1 the room is about as loud as the sound.
    pub fn reverb(self, seconds: f32, wet: f32) -> Self {
        // Eight paths of prime lengths, each of which feeds all the others.
        const PATHS: [usize; 8] = [1031, 1327, 1523, 1871, 2161, 2539, 2903, 3391];
        const TREBLE_KEPT: f32 = 0.6;
        let mut paths = PATHS.map(Delay::new);
        let kept = PATHS.map(|length| decay(length as f32 / SAMPLE_RATE, seconds));
        let level = wet * (1.0 - kept[3] * kept[3]).sqrt() * 0.6;
        let mut diffusers = [113, 241, 379, 557].map(Delay::new);
        let (mut dulled, mut rumble) = ([0.0; 8], Filter::default());
        self.ringing(seconds, |frame| {
            let clean = rumble.high(frame.element_sum() / 2.0, 140.0, 0.6);
            let input =
                diffusers.iter_mut().fold(clean, |sample, diffuser| diffuser.diffuse(sample));
            for (dull, path) in dulled.iter_mut().zip(&paths) {
                *dull += TREBLE_KEPT * (path.oldest() - *dull);
            }
            let shared = dulled.iter().sum::<f32>() / 4.0;
            for (index, path) in paths.iter_mut().enumerate() {
                path.push(
                    (dulled[(index + 3) % 8] - shared) * kept[index]
                        + if index % 3 == 0 { -input } else { input },
                );
            }
            let [a, b, c, d, e, f, g, h] = dulled;
            frame + vec2(a - c + e - g, b - d + f - h) * level
        })
    }
}
