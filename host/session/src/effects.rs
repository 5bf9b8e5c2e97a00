use std::collections::{BTreeMap, VecDeque};

use plugin_api::wire::Sound;

use crate::Timestep;

/// A game that makes up names for ever must not fill the memory.
const MAX_COUNTED_FILES: usize = 4096;
/// Further than any rollback goes.
const REMEMBERED_TICKS: u64 = 64;
/// After a rollback, an effect within so many ticks of one that was heard is taken for that one.
const SAME_EFFECT_TICKS: u64 = 10;

struct Played {
    tick: u64,
    file: String,
    player: Option<u32>,
}

/// The effects of the ticks that were played. Ticks that a rewind runs again never reach here.
#[derive(Default)]
pub struct Effects {
    pub counts: BTreeMap<String, u64>,
    /// A list for each of the last ticks. Anything older is too late to be heard.
    unplayed: VecDeque<Vec<Sound>>,
    recent: VecDeque<Played>,
    /// Those that were heard in ticks which have since been rolled back.
    undone: Vec<Played>,
}

impl Effects {
    /// `tick` is how many ticks ran before the one that played them.
    pub fn note_tick(&mut self, tick: u64, mut sounds: Vec<Sound>) {
        let is_old = |played: &Played| played.tick.abs_diff(tick) > REMEMBERED_TICKS;
        while self.recent.pop_front_if(|played| is_old(played)).is_some() {}
        self.undone.retain(|played| !is_old(played));
        for Sound { file, player, .. } in &sounds {
            if let Some(count) = self.counts.get_mut(file) {
                *count += 1;
            } else if self.counts.len() < MAX_COUNTED_FILES {
                self.counts.insert(file.clone(), 1);
            }
            self.recent.push_back(Played { tick, file: file.clone(), player: *player });
        }
        sounds.retain(|sound| !self.was_played(tick, sound));
        if self.unplayed.len() == Timestep::MAX_CATCH_UP as usize {
            self.unplayed.pop_front();
        }
        self.unplayed.push_back(sounds);
    }

    /// The ticks from this one on are about to be run again, and may turn out otherwise.
    pub fn roll_back(&mut self, tick: u64) {
        while let Some(played) = self.recent.pop_back_if(|played| played.tick >= tick) {
            self.counts.entry(played.file.clone()).and_modify(|count| *count -= 1);
            self.undone.push(played);
        }
        self.counts.retain(|_, count| *count > 0);
    }

    pub fn take(&mut self) -> Vec<Sound> {
        self.unplayed.drain(..).flatten().collect()
    }

    fn was_played(&mut self, tick: u64, sound: &Sound) -> bool {
        let is_alike = |played: &Played| played.file == sound.file && played.player == sound.player;
        let alike = self.undone.iter().enumerate().filter(|(_, played)| is_alike(played));
        let nearest = alike.map(|(index, played)| (played.tick.abs_diff(tick), index)).min();
        let Some((..=SAME_EFFECT_TICKS, index)) = nearest else { return false };
        self.undone.swap_remove(index);
        true
    }
}

#[test]
fn a_rollback_plays_only_the_effects_that_were_not_heard_before() {
    let mut effects = Effects::default();
    let mut run = |from, files: &[&str]| {
        effects.roll_back(from);
        for (tick, files) in (from..).zip(files) {
            let sound = |file: &str| Sound { file: file.into(), ..Sound::default() };
            effects.note_tick(tick, files.split_whitespace().map(sound).collect());
        }
        effects.take().into_iter().map(|sound| sound.file).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(run(0, &["step", "hit", "miss"]), "step hit miss");
    assert_eq!(run(0, &["step shot", "", "hit", ""]), "shot");
    assert_eq!(run(0, &["step shot", "", "", "", "hit hit"]), "hit");
    assert_eq!(effects.counts, [("hit".into(), 2), ("shot".into(), 1), ("step".into(), 1)].into());
}
