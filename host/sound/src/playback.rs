//! Takes a speaker's orders to the mixer of whatever output there is.

use std::sync::Arc;
use std::time::Duration;

use cabinet_media::Store;
use kira::backend::Backend;
use web_time::Instant;

use crate::{Cue, Loader, Mixer, Phase, Volumes};

/// An effect that has waited this long is left out.
const TOO_LATE: Duration = Duration::from_millis(500);
/// A hidden window gets no frames, and its game stands still.
const ABANDONED: Duration = Duration::from_millis(1500);

pub enum Order {
    Follow(Cue, Instant),
    SetVolumes(Volumes),
    Reload,
}

/// Where the sound goes.
pub trait Output {
    type Backend: Backend;

    fn set_volumes(&mut self, volumes: Volumes);

    /// If there is none for now, the error has the cause that a player is to be told, if any.
    fn mixer(&mut self) -> Result<&mut Mixer<Self::Backend>, Option<&'static str>>;
}

pub struct Playback<O> {
    pub output: O,
    assets: Arc<Store>,
    clips: Loader,
    /// The last cue, and when it was given.
    cue: Cue,
    cued: Instant,
}

impl<O: Output> Playback<O> {
    pub fn new(assets: Arc<Store>, output: O) -> Self {
        let clips = Loader::new(assets.clone());
        Self { output, assets, clips, cue: Cue::default(), cued: Instant::now() }
    }

    pub fn take(&mut self, order: Order) {
        match order {
            Order::Follow(mut next, sent) => {
                next.effects.retain(|_| sent.elapsed() < TOO_LATE && next.phase != Phase::Paused);
                next.effects.append(&mut self.cue.effects);
                self.cue = next;
                self.cued = sent;
            }
            Order::SetVolumes(volumes) => self.output.set_volumes(volumes),
            Order::Reload => self.clips.forget(),
        }
    }

    /// Follows the last cue. With no output the files are still read, so that a bad one is warned of.
    pub fn follow(&mut self) {
        let Self { output, assets, clips, cue, cued } = self;
        if cue.phase == Phase::Playing && cued.elapsed() > ABANDONED {
            cue.phase = Phase::Paused;
        }
        match output.mixer() {
            Ok(mixer) => mixer.follow(cue, clips),
            Err(cause) => {
                for sound in cue.effects.iter().chain(&cue.loops) {
                    cause.inspect(|cause| assets.warn(format!("{cause}, so the game is silent")));
                    assets.sound(&sound.file);
                }
            }
        }
        cue.effects.clear();
    }

    /// Begins to fade out. Returns the mixer, if anything was playing.
    pub fn fade_out(&mut self) -> Option<&mut Mixer<O::Backend>> {
        let mixer = self.output.mixer().ok()?;
        self.cue.phase = Phase::Paused;
        mixer.follow(&self.cue, &mut self.clips);
        Some(mixer)
    }
}
