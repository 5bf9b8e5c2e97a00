use std::sync::Arc;

use cabinet_media::Store;
use web_time::Instant;

#[cfg(not(target_family = "wasm"))]
use crate::desktop::Link;
#[cfg(target_family = "wasm")]
use crate::page::Link;
use crate::playback::Order;
use crate::{Cue, Volumes};

/// Plays one game on the default device, until it is dropped. No call waits.
///
/// If there is no device, or it goes away, the store gets one warning once the game has a sound.
/// The sound returns when a device does.
pub struct Speaker(Link);

impl Speaker {
    pub fn open(assets: Arc<Store>) -> Self {
        Self(Link::open(assets))
    }

    pub fn follow(&self, cue: Cue) {
        self.0.send(Order::Follow(cue, Instant::now()));
    }

    pub fn set_volumes(&self, volumes: Volumes) {
        self.0.send(Order::SetVolumes(volumes));
    }

    /// Takes up the files that the store has read anew.
    pub fn reload(&self) {
        self.0.send(Order::Reload);
    }
}
