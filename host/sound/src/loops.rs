//! Sounds that go on for as long as frames ask for them.

use std::collections::HashMap;
use std::time::Duration;

use kira::sound::static_sound::StaticSoundHandle;
use kira::track::TrackHandle;
use kira::{Easing, Tween};
use plugin_api::wire::Sound;

use crate::voice::{Heard, lasting};
use crate::{Clip, Clips};

/// How many loops play at once. Music is counted apart.
pub const MAX_LOOPS: usize = 32;
/// kira fades evenly in decibels, which would leave a hole in the middle of a cross-fade.
const FADE_CURVE: i32 = 4;

struct Voice {
    clip: Clip,
    handle: StaticSoundHandle,
}

pub struct Loops {
    fade: Duration,
    voices: HashMap<u64, Voice>,
}

impl Loops {
    pub fn new(fade: Duration) -> Self {
        Self { fade, voices: HashMap::new() }
    }

    /// Plays the loudest of these, and fades out all others.
    pub fn follow(
        &mut self,
        ranked: &[(&Sound, Heard)],
        track: &mut TrackHandle,
        clips: &mut dyn Clips,
    ) {
        let mut earlier = std::mem::take(&mut self.voices);
        for &(sound, heard) in ranked {
            if self.voices.len() == MAX_LOOPS || self.voices.contains_key(&sound.key) {
                continue;
            }
            // A file that is being read again plays on as it was.
            let clip = clips.soon(&sound.file);
            let is_current = |voice: &Voice| clip.as_ref().is_none_or(|clip| clip.is(&voice.clip));
            let voice = if earlier.get(&sound.key).is_some_and(is_current) {
                earlier.remove(&sound.key).map(|mut voice| {
                    heard.glide(&mut voice.handle);
                    voice
                })
            } else {
                clip.and_then(|clip| {
                    let fade_in =
                        Tween { easing: Easing::OutPowi(FADE_CURVE), ..lasting(self.fade) };
                    let data = heard.applied_to(&clip.data).loop_region(..).fade_in_tween(fade_in);
                    log::debug!("loops {}", sound.file);
                    Some(Voice { handle: track.play(data).ok()?, clip })
                })
            };
            self.voices.extend(voice.map(|voice| (sound.key, voice)));
        }
        for mut voice in earlier.into_values() {
            voice.handle.stop(Tween { easing: Easing::InPowi(FADE_CURVE), ..lasting(self.fade) });
        }
    }
}
