//! Stores a player's run as it goes: its save, its keepsakes and, at its end, its result.

use std::thread::{self, JoinHandle};

use cabinet_sim::{Recording, Session};
use plugin_api::{Outcome, TICKS_PER_SECOND};

use crate::home::Home;
use crate::stored::{keepsakes, results, runs};

/// So a power cut costs no more play than this.
const AUTOSAVE_TICKS: u64 = 20 * TICKS_PER_SECOND as u64;

pub(super) struct Keeper {
    home: Home,
    saved_at: u64,
    /// The hash of the last end that was entered.
    ending: Option<u64>,
    /// Among the best results, from 1, if the run has ended and earned one.
    pub place: Option<usize>,
    /// Files are written on a thread, so that a slow disk never holds up a frame.
    writing: Option<JoinHandle<()>>,
}

impl Keeper {
    pub fn new(home: &Home, session: &Session) -> Self {
        Self {
            home: home.clone(),
            saved_at: session.tick(),
            ending: None,
            place: None,
            writing: None,
        }
    }

    /// Call it after each frame.
    pub fn follow(&mut self, session: &mut Session) {
        let (build, kept) = (session.build().clone(), session.take_keepsakes());
        if !kept.is_empty() && !session.is_assisted() {
            let id = build.description.id.clone();
            self.write(move |home| keepsakes::add(home, &id, kept));
        }
        self.saved_at = self.saved_at.min(session.tick());
        let is_over = session.status().is_over();
        let ending = is_over.then(|| session.snapshot().hash());
        if ending.is_some() && std::mem::replace(&mut self.ending, ending) != ending {
            let (run, won) =
                (Recording::of(session), session.status().first().outcome == Outcome::Won);
            // Nothing moves any more, and the next screen shows the place, so this may wait.
            self.wait();
            self.place = results::enter(&self.home, &build.description, &run, won);
            self.write(|home| runs::close(home, run));
        } else if !is_over && session.tick() >= self.saved_at + AUTOSAVE_TICKS {
            self.saved_at = session.tick();
            let run = Recording::of(session);
            self.write(|home| runs::save(home, run));
        }
    }

    /// The player is leaving the run. One that has not begun must not replace an older save.
    pub fn leave(mut self, session: &mut Session) {
        if session.tick() > 0 && !session.status().is_over() {
            let run = Recording::of(session);
            self.write(|home| {
                runs::save(home, run.clone());
                runs::keep_latest(home, run);
            });
        }
        self.wait();
    }

    fn write(&mut self, job: impl FnOnce(&Home) + Send + 'static) {
        let (home, earlier) = (self.home.clone(), self.writing.take());
        self.writing = Some(thread::spawn(move || {
            earlier.map(JoinHandle::join);
            job(&home);
        }));
    }

    fn wait(&mut self) {
        self.writing.take().map(JoinHandle::join);
    }
}
