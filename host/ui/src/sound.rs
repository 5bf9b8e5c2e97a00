//! Tells the speaker what each frame of a game sounds like.

use std::mem;
use std::sync::Arc;

use cabinet_media::Store;
use cabinet_scene::Scene;
use cabinet_sound::{Cue, Phase, Speaker, Volumes};

use crate::Feed;
use crate::settings::{Dial, Settings};

pub struct Sound {
    speaker: Speaker,
    reloads: u64,
    volumes: Volumes,
}

impl Sound {
    pub fn new(assets: Arc<Store>) -> Self {
        Self { speaker: Speaker::open(assets), reloads: 0, volumes: Volumes::default() }
    }

    pub fn follow(&mut self, feed: &mut Feed, phase: Phase, settings: &Settings) {
        // Squared, so that each step sounds about as large as the last.
        let [master, effects, music] =
            [Dial::Volume, Dial::Effects, Dial::Music].map(|dial| settings.share(dial).powi(2));
        let volumes = Volumes { master, effects, music };
        if mem::replace(&mut self.volumes, volumes) != volumes {
            self.speaker.set_volumes(volumes);
        }
        if mem::replace(&mut self.reloads, feed.info().reloads) != self.reloads {
            self.speaker.reload();
        }
        let (tick, mut effects) = (feed.info().tick(), mem::take(&mut feed.latest.unread.sounds));
        let cue = |(scene, player): (&Scene, u32)| Cue {
            phase,
            tick,
            listener: scene.stage.eye,
            player,
            effects: mem::take(&mut effects),
            loops: scene.loops.clone(),
        };
        // Those who share a camera all listen from it.
        let cues = feed.scenes().iter().cycle().zip(feed.info().progress.viewers.clone()).map(cue);
        self.speaker.follow(Cue::merged(cues.collect()));
    }
}
