//! The sound thread, so that no device and no file ever holds up the window.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use cabinet_media::Store;

use crate::device::Output;
use crate::voice::GLIDE;
use crate::{Cue, Loader, Phase, Volumes};

/// The last cue is followed again this often, as a file for it may have become ready.
const REPEAT: Duration = Duration::from_millis(100);
/// An effect that has waited this long for the thread is left out.
const TOO_LATE: Duration = Duration::from_millis(500);
/// A hidden window gets no frames, and its game stands still.
const ABANDONED: Duration = Duration::from_millis(1500);

enum Order {
    Follow(Cue, Instant),
    SetVolumes(Volumes),
    Reload,
}

/// Plays one game on the default device, until it is dropped. No call waits.
///
/// If there is no device, or it goes away, the store gets one warning once the game has a sound.
/// The sound returns when a device does.
pub struct Speaker {
    orders: Sender<Order>,
}

impl Speaker {
    pub fn open(assets: Arc<Store>) -> Self {
        let (orders, inbox) = mpsc::channel();
        let store = assets.clone();
        if let Err(error) =
            thread::Builder::new().name("sound".into()).spawn(move || serve(store, &inbox))
        {
            assets.warn(format!("there is no sound, as no thread can be started for it: {error}"));
        }
        Self { orders }
    }

    pub fn follow(&self, cue: Cue) {
        let _ = self.orders.send(Order::Follow(cue, Instant::now()));
    }

    pub fn set_volumes(&self, volumes: Volumes) {
        let _ = self.orders.send(Order::SetVolumes(volumes));
    }

    /// Takes up the files that the store has read anew.
    pub fn reload(&self) {
        let _ = self.orders.send(Order::Reload);
    }
}

fn serve(assets: Arc<Store>, inbox: &Receiver<Order>) {
    let mut output = Output::new();
    let mut clips = Loader::new(assets.clone());
    let (mut cue, mut cued) = (Cue::default(), Instant::now());
    loop {
        let first = match inbox.recv_timeout(REPEAT) {
            Err(RecvTimeoutError::Disconnected) => break,
            first => first.ok(),
        };
        for order in first.into_iter().chain(inbox.try_iter()) {
            match order {
                Order::Follow(mut next, sent) => {
                    next.effects
                        .retain(|_| sent.elapsed() < TOO_LATE && next.phase != Phase::Paused);
                    next.effects.append(&mut cue.effects);
                    (cue, cued) = (next, sent);
                }
                Order::SetVolumes(volumes) => output.set_volumes(volumes),
                Order::Reload => clips.forget(),
            }
        }
        if cue.phase == Phase::Playing && cued.elapsed() > ABANDONED {
            cue.phase = Phase::Paused;
        }
        match output.mixer() {
            Ok(mixer) => mixer.follow(&cue, &mut clips),
            Err(cause) => go_without(&cue, &assets, cause),
        }
        cue.effects.clear();
    }
    if let Ok(mixer) = output.mixer() {
        mixer.follow(&Cue { phase: Phase::Paused, ..cue }, &mut clips);
        thread::sleep(2 * GLIDE.duration);
    }
}

/// The files are still read, so that a bad one is warned of.
fn go_without(cue: &Cue, assets: &Store, cause: &str) {
    for sound in cue.effects.iter().chain(&cue.loops) {
        assets.warn(format!("{cause}, so the game is silent"));
        assets.sound(&sound.file);
    }
}
