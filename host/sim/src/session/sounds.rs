use std::collections::{BTreeMap, VecDeque};

use plugin_api::wire::Sound;

use crate::Clock;

/// A game that makes up names for ever must not fill the memory.
const MAX_COUNTED_FILES: usize = 4096;

/// The effects of the ticks that were played. Ticks that are only run again never reach here.
#[derive(Default)]
pub struct Effects {
    pub counts: BTreeMap<String, u64>,
    /// A list for each of the last ticks. Anything older is too late to be heard.
    unheard: VecDeque<Vec<Sound>>,
}

impl Effects {
    pub fn note_tick(&mut self, sounds: Vec<Sound>) {
        for sound in &sounds {
            if let Some(count) = self.counts.get_mut(&sound.file) {
                *count += 1;
            } else if self.counts.len() < MAX_COUNTED_FILES {
                self.counts.insert(sound.file.clone(), 1);
            }
        }
        if self.unheard.len() == Clock::MAX_CATCH_UP as usize {
            self.unheard.pop_front();
        }
        self.unheard.push_back(sounds);
    }

    pub fn take(&mut self) -> Vec<Sound> {
        self.unheard.drain(..).flatten().collect()
    }
}
