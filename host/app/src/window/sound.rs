//! Tells the speaker what each frame of a game sounds like.

use std::mem;
use std::sync::Arc;

use cabinet_media::Store;
use cabinet_sound::{Cue, Phase, Speaker};

use crate::director::Feed;

pub struct Sound {
    speaker: Speaker,
    reloads: u64,
}

impl Sound {
    pub fn new(assets: Arc<Store>) -> Self {
        Self { speaker: Speaker::open(assets), reloads: 0 }
    }

    pub fn follow(&mut self, feed: &mut Feed, phase: Phase) {
        if mem::replace(&mut self.reloads, feed.situation.reloads) != self.reloads {
            self.speaker.reload();
        }
        let scene = feed.scene.as_ref();
        self.speaker.follow(Cue {
            phase,
            tick: feed.situation.status.tick,
            listener: scene.map(|scene| scene.stage.eye).unwrap_or_default(),
            player: 0,
            effects: mem::take(&mut feed.sounds),
            loops: scene.map(|scene| scene.loops.clone()).unwrap_or_default(),
        });
    }
}
