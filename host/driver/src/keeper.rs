//! Stores a player's run as it goes: its save, its keepsakes and, at its end, its result.

use std::mem;

use cabinet_session::{Label, Recording, Session, Snapshot};
use plugin_api::{Outcome, TICKS_PER_SECOND};

use crate::{Environment, Stored};

/// So a power cut costs no more play than this.
const AUTOSAVE_TICKS: u64 = 20 * TICKS_PER_SECOND as u64;

pub(crate) struct Keeper {
    saved_at: u64,
    /// The tick of the last save that was offered to be held.
    held_at: u64,
    /// The hash of the state that the run began with, until something is saved.
    first_state: Option<u64>,
    /// The hash of the last end that was entered.
    ending: Option<u64>,
    /// Among the best results, from 1, if the run has ended and earned one.
    pub place: Option<usize>,
    pub label: Label,
}

impl Keeper {
    pub fn new(first: &Snapshot, label: Label) -> Self {
        let (tick, first_state) = (first.tick, Some(first.hash()));
        Self { saved_at: tick, held_at: tick, first_state, ending: None, place: None, label }
    }

    /// Call it after each command.
    pub async fn follow(&mut self, session: &mut Session, environment: &mut dyn Environment) {
        let (build, kept) = (session.build().clone(), session.take_keepsakes());
        if !kept.is_empty() && !session.is_assisted() {
            environment.store(Stored::Keepsakes(build.description.id.clone(), kept));
        }
        self.saved_at = self.saved_at.min(session.tick());
        if session.status().is_over() {
            let ending = session.snapshot().await.hash();
            if self.ending.replace(ending) != Some(ending) {
                self.first_state = None;
                let run = self.as_replay(session.recording().await);
                let won = session.status().first().outcome == Outcome::Won;
                self.place = environment.enter_result(&build.description, &run, won);
                environment.store(Stored::Ended(run));
            }
        } else if session.tick() >= self.saved_at + AUTOSAVE_TICKS {
            (self.saved_at, self.first_state) = (session.tick(), None);
            environment.store(Stored::Save(self.as_save(session.saved_game().await)));
        } else if let tick @ 1.. = session.last_kept().tick
            && mem::replace(&mut self.held_at, tick) != tick
        {
            environment.hold_save(&|| self.as_save(session.last_kept_game()));
        }
    }

    /// Stores the run as a save and as the latest replay. One that has not begun must not replace an older save, and
    /// one that has only been continued leaves its save as the earlier build wrote it.
    pub async fn save(&mut self, session: &mut Session, environment: &mut dyn Environment) {
        let has_moved = self.first_state != Some(session.snapshot().await.hash());
        if has_moved && session.tick() > 0 && !session.status().is_over() {
            self.first_state = None;
            environment.store(Stored::Save(self.as_save(session.saved_game().await)));
            environment.store(Stored::Latest(self.as_replay(session.recording().await)));
        }
    }

    fn as_save(&self, mut run: Recording) -> Recording {
        run.label.clone_from(&self.label);
        run
    }

    fn as_replay(&self, mut run: Recording) -> Recording {
        run.label = Label { picture: Vec::new(), time: 0, ..self.label };
        run
    }
}
