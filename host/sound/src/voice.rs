//! How loud, how high and from which side one sound is heard.

use std::time::Duration;

use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{Decibels, Panning, PlaybackRate, Tween};
use plugin_api::wire::{Eye, Sound};

const MAX_VOLUME: f32 = 4.0;
/// Four octaves, down or up.
const MAX_PITCH: f32 = 16.0;
/// Some of a sound stays in the far ear.
const MAX_PAN: f32 = 0.85;
/// A sound that is about this near moves to the middle, so that it never jumps between the ears.
const HEAD_UNITS: f32 = 1.0;
/// A change is spread over a few frames, so that no steps are heard.
pub const GLIDE: Tween = lasting(Duration::from_millis(50));

pub const fn lasting(duration: Duration) -> Tween {
    Tween { start_time: kira::StartTime::Immediate, duration, easing: kira::Easing::Linear }
}

/// A NaN or a negative amplitude is silence.
pub fn decibels(amplitude: f32) -> Decibels {
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

/// All its numbers are finite and in range, whatever the game gave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heard {
    pub gain: f32,
    pub pitch: f32,
    pub pan: f32,
}

impl Heard {
    pub fn from(sound: &Sound, listener: &Eye) -> Self {
        let within = |value: f32, least: f32, most: f32, instead: f32| {
            if value.is_nan() { instead } else { value.clamp(least, most) }
        };
        let (nearness, side) = sound.position.map_or((1.0, 0.0), |position| {
            let offset = listener.rotation.conjugate() * (position - listener.position);
            let distance = offset.length();
            let reach = within(sound.reach, 0.0, f32::MAX, 0.0);
            (1.0 - distance / reach, offset.x / distance.hypot(HEAD_UNITS))
        });
        Self {
            gain: within(sound.volume, 0.0, MAX_VOLUME, 0.0)
                * within(nearness, 0.0, 1.0, 0.0).powi(2),
            pitch: within(sound.pitch, 1.0 / MAX_PITCH, MAX_PITCH, 1.0),
            pan: within(side, -1.0, 1.0, 0.0) * MAX_PAN,
        }
    }

    /// Each of the sounds as it is heard, the loudest first.
    pub fn ranked<'a>(
        sounds: impl Iterator<Item = &'a Sound>,
        listener: &Eye,
    ) -> Vec<(&'a Sound, Self)> {
        let mut ranked: Vec<_> = sounds.map(|sound| (sound, Self::from(sound, listener))).collect();
        ranked.sort_by(|(_, a), (_, b)| b.gain.total_cmp(&a.gain));
        ranked
    }

    pub fn applied_to(self, data: &StaticSoundData) -> StaticSoundData {
        data.volume(decibels(self.gain))
            .playback_rate(PlaybackRate(self.pitch.into()))
            .panning(Panning(self.pan))
    }

    pub fn glide(self, handle: &mut StaticSoundHandle) {
        handle.set_volume(decibels(self.gain), GLIDE);
        handle.set_playback_rate(PlaybackRate(self.pitch.into()), GLIDE);
        handle.set_panning(Panning(self.pan), GLIDE);
    }
}
