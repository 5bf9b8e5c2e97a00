//! Turns each frame's cue into changes to what is playing.

use std::time::Duration;

use kira::backend::Backend;
use kira::track::{TrackBuilder, TrackHandle, TrackPlaybackState};
use kira::{AudioManager, ResourceLimitReached};
use plugin_api::wire::{Eye, Sound};

use crate::effects::Effects;
use crate::limiter::Limiter;
use crate::loops::Loops;
use crate::voice::{GLIDE, Heard, decibels};
use crate::{Clips, MAX_EFFECTS, MAX_LOOPS};

const LOOP_FADE: Duration = Duration::from_millis(120);
const MUSIC_FADE: Duration = Duration::from_millis(1000);
/// With room for as many again that are fading out.
const TRACK_SOUNDS: usize = 2 * (MAX_EFFECTS + MAX_LOOPS);

/// What one frame of a game sounds like.
#[derive(Clone, Debug, Default)]
pub struct Cue {
    pub phase: Phase,
    /// When this goes back, the effects of the later ticks stop.
    pub tick: u64,
    pub listener: Eye,
    pub player: u32,
    /// Those of the ticks since the last cue.
    pub effects: Vec<Sound>,
    pub loops: Vec<Sound>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    Playing,
    /// Everything holds its place.
    Paused,
    /// The game is over. Effects ring out and music goes on, but other loops would only drone.
    Ended,
}

/// The player's own settings, each a factor from 0 to 1. Loops count as effects.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub master: f32,
    pub effects: f32,
    pub music: f32,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 1.0, effects: 1.0, music: 1.0 }
    }
}

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    /// Holds the other two tracks, and the limiter.
    master: TrackHandle,
    effects_track: TrackHandle,
    music_track: TrackHandle,
    effects: Effects,
    loops: Loops,
    music: Loops,
    paused: bool,
    tick: u64,
}

impl<B: Backend> Mixer<B> {
    pub fn new(mut manager: AudioManager<B>) -> Result<Self, ResourceLimitReached> {
        let limited = TrackBuilder::new().with_built_effect(Box::new(Limiter::default()));
        let mut master = manager.add_sub_track(limited)?;
        let mut track = || master.add_sub_track(TrackBuilder::new().sound_capacity(TRACK_SOUNDS));
        Ok(Self {
            effects_track: track()?,
            music_track: track()?,
            manager,
            master,
            effects: Effects::default(),
            loops: Loops::new(LOOP_FADE),
            music: Loops::new(MUSIC_FADE),
            paused: false,
            tick: 0,
        })
    }

    pub fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        for (track, volume) in [
            (&mut self.master, volumes.master),
            (&mut self.effects_track, volumes.effects),
            (&mut self.music_track, volumes.music),
        ] {
            track.set_volume(decibels(volume.clamp(0.0, 1.0)), GLIDE);
        }
    }

    pub fn follow(&mut self, cue: &Cue, clips: &mut dyn Clips) {
        if std::mem::replace(&mut self.tick, cue.tick) > cue.tick {
            self.effects.stop();
        }
        self.set_paused(cue.phase == Phase::Paused);
        if self.paused {
            return;
        }
        let is_ours = |sound: &&Sound| sound.player.is_none_or(|player| player == cue.player);
        let effects = Heard::ranked(cue.effects.iter().filter(is_ours), &cue.listener);
        self.effects.follow(&cue.listener);
        self.effects.start(&effects, &mut self.effects_track, clips);

        let asked = Heard::ranked(cue.loops.iter().filter(is_ours), &cue.listener);
        let (music, mut loops): (Vec<_>, Vec<_>) =
            asked.into_iter().partition(|(sound, _)| sound.music);
        loops.retain(|_| cue.phase == Phase::Playing);
        self.loops.follow(&loops, &mut self.effects_track, clips);
        self.music.follow(&music, &mut self.music_track, clips);
    }

    fn set_paused(&mut self, paused: bool) {
        // If kira finds both orders waiting, it resumes, whichever came last. So a pause is repeated.
        let holding =
            matches!(self.master.state(), TrackPlaybackState::Pausing | TrackPlaybackState::Paused);
        if paused && !(self.paused && holding) {
            self.master.pause(GLIDE);
        } else if self.paused && !paused {
            self.master.resume(GLIDE);
        }
        self.paused = paused;
    }
}
