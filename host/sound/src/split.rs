//! One pair of speakers for several players.

use std::collections::HashSet;

use glam::{Quat, Vec3};
use plugin_api::wire::{Eye, Sound};

use crate::Cue;
use crate::voice::Heard;

impl Cue {
    /// The cues of players who share a screen, as one. Each sound is heard once, as the player hears
    /// it to whom it is loudest.
    pub fn merged(mut cues: Vec<Self>) -> Self {
        if cues.len() < 2 {
            return cues.pop().unwrap_or_default();
        }
        let listener = Eye { position: Vec3::ZERO, rotation: Quat::IDENTITY, ..Eye::default() };
        let gain = |sound: &Sound| Heard::from(sound, &listener).gain;
        let loudest = |sound: &Sound| {
            let heard = cues.iter().filter_map(|cue| cue.as_heard(sound));
            heard.max_by(|a, b| gain(a).total_cmp(&gain(b)))
        };
        let effects = cues.iter().flat_map(|cue| &cue.effects).filter_map(loudest).collect();
        let heard = cues.iter().flat_map(|cue| cue.loops.iter().filter_map(|it| cue.as_heard(it)));
        let mut loops: Vec<Sound> = heard.collect();
        loops.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
        let mut keys = HashSet::new();
        loops.retain(|sound| keys.insert(sound.key));
        Self { listener, effects, loops, ..cues.swap_remove(0) }
    }

    /// For anyone, and placed from the listener, unless this player is not to hear it.
    fn as_heard(&self, sound: &Sound) -> Option<Sound> {
        let Eye { position, rotation, .. } = self.listener;
        let position = sound.position.map(|place| rotation.conjugate() * (place - position));
        sound.player.is_none_or(|player| player == self.player).then(|| Sound {
            position,
            player: None,
            ..sound.clone()
        })
    }
}

#[test]
fn a_split_screen_hears_each_sound_once_from_the_nearest_player() {
    let at = |key, x| Sound {
        key,
        volume: 1.0,
        reach: 50.0,
        position: Some(Vec3::X * x),
        ..Sound::default()
    };
    let cue = |player, x, effects| {
        let listener = Eye { position: Vec3::X * x, rotation: Quat::IDENTITY, ..Eye::default() };
        Cue { player, listener, effects, loops: vec![at(7, 97.0)], ..Cue::default() }
    };
    let effects = vec![at(0, 2.0), at(0, 104.0), Sound { player: Some(0), ..at(0, 99.0) }];
    let merged = Cue::merged(vec![cue(0, 0.0, effects), cue(1, 100.0, Vec::new())]);
    assert_eq!(
        (merged.effects, merged.loops),
        (vec![at(0, 2.0), at(0, 4.0), at(0, 99.0)], vec![at(7, -3.0)])
    );
}
