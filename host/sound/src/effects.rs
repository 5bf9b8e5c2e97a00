//! Sounds that play once.

use std::time::Duration;

use kira::Tween;
use kira::sound::PlaybackState;
use kira::sound::static_sound::StaticSoundHandle;
use kira::track::TrackHandle;
use plugin_api::wire::{Eye, Sound};

use crate::Clips;
use crate::voice::{Heard, lasting};

/// How many effects play at once.
pub const MAX_EFFECTS: usize = 48;
/// How many copies of one file a frame may start: enough for a chord.
const MAX_COPIES: usize = 4;
/// Copies that start together are one sound, only louder, unless they differ by this much.
const DISTINCT_OCTAVES: f32 = 1.0 / 24.0;
const DISTINCT_PAN: f32 = 0.5;
/// Just long enough not to click.
const CUT: Tween = lasting(Duration::from_millis(8));

struct Voice {
    sound: Sound,
    gain: f32,
    seconds: f64,
    handle: StaticSoundHandle,
}

impl Voice {
    /// How much would be lost by ending it now. The old and the quiet are worth least.
    fn worth(&self) -> f32 {
        self.gain * (1.0 - self.handle.position() / self.seconds) as f32
    }
}

#[derive(Default)]
pub struct Effects {
    voices: Vec<Voice>,
}

impl Effects {
    /// A sound stays where it was made, while the listener moves.
    pub fn follow(&mut self, listener: &Eye) {
        self.voices.retain(|voice| voice.handle.state() != PlaybackState::Stopped);
        for voice in self.voices.iter_mut().filter(|voice| voice.sound.position.is_some()) {
            let heard = Heard::from(&voice.sound, listener);
            heard.glide(&mut voice.handle);
            voice.gain = heard.gain;
        }
    }

    /// A frame that catches up on many ticks is no louder than any other.
    pub fn start(
        &mut self,
        ranked: &[(&Sound, Heard)],
        track: &mut TrackHandle,
        clips: &mut dyn Clips,
    ) {
        let mut started: Vec<(&str, Heard)> = Vec::new();
        for &(sound, heard) in ranked {
            let copies = || started.iter().filter(|(file, _)| *file == sound.file);
            let is_alike = |(_, other): &(&str, Heard)| {
                (heard.pitch / other.pitch).log2().abs() < DISTINCT_OCTAVES
                    && (heard.pan - other.pan).abs() < DISTINCT_PAN
            };
            if copies().count() == MAX_COPIES || copies().any(is_alike) {
                continue;
            }
            let Some(clip) = clips.now(&sound.file) else { continue };
            if heard.gain == 0.0 || !self.make_room(heard.gain) {
                continue;
            }
            if let Ok(handle) = track.play(heard.applied_to(&clip.data)) {
                log::debug!("plays {}", sound.file);
                let seconds = clip.data.duration().as_secs_f64();
                self.voices.push(Voice { sound: sound.clone(), gain: heard.gain, seconds, handle });
                started.push((&sound.file, heard));
            }
        }
    }

    pub fn stop(&mut self) {
        self.voices.drain(..).for_each(|mut voice| voice.handle.stop(CUT));
    }

    fn make_room(&mut self, gain: f32) -> bool {
        if self.voices.len() < MAX_EFFECTS {
            return true;
        }
        let worths = self.voices.iter().map(Voice::worth).enumerate();
        let least = worths.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, worth)| *worth < gain);
        least.map(|(index, _)| self.voices.remove(index).handle.stop(CUT)).is_some()
    }
}
