//! Saves the game when the window's thread is stuck in the graphics driver, as it is behind a shader
//! that never ends, and lets the program end all the same.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use cabinet_driver::{Command, Failure};
use cabinet_ui::{Feed, Request};
use futures_channel::mpsc::UnboundedSender;

use crate::output;

/// Naps are counted, so that time for which the process was suspended is not.
const NAP: Duration = Duration::from_millis(100);
const NAPS_TO_A_STALL: u32 = 30;

#[derive(Clone, Default)]
pub struct StallWatch(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// How long the window has been drawing, if it is.
    naps: Option<u32>,
    game: Option<UnboundedSender<Request>>,
    is_leaving: bool,
}

impl StallWatch {
    /// `close` waits for the game to be stored, and is told whether one was being played.
    pub fn start(close: impl FnOnce(bool) -> Result<(), Failure> + Send + 'static) -> Self {
        let watch = Self::default();
        let own = watch.clone();
        thread::spawn(move || {
            let game = own.wait_to_leave();
            let was_playing = game.map(|game| _ = game.unbounded_send(Request::Quit)).is_some();
            cabinet_native::end_now(output::conclude(close(was_playing)));
        });
        watch
    }

    /// Watches a call that may wait for the GPU.
    pub fn begin(&self, feed: Option<&Feed>) {
        let mut state = self.state();
        (state.naps, state.game) = (Some(0), feed.map(|feed| feed.requests.clone()));
    }

    pub fn end(&self) {
        self.state().naps = None;
    }

    /// From now on a stall ends the program.
    pub fn leave(&self) {
        self.state().is_leaving = true;
    }

    fn wait_to_leave(&self) -> Option<UnboundedSender<Request>> {
        loop {
            thread::sleep(NAP);
            let State { naps: Some(naps), game, is_leaving } = &mut *self.state() else { continue };
            *naps += 1;
            if *naps >= NAPS_TO_A_STALL && *is_leaving {
                return game.take();
            }
            if let Some(game) = game.as_ref().filter(|_| *naps == NAPS_TO_A_STALL) {
                let _ = game.unbounded_send(Request::Command(Command::Save));
                log::warn!(
                    "a frame is taking seconds to draw; look for a shader with a loop that never ends. Ctrl-C quits, and loses nothing"
                );
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
