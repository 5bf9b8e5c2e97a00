//! Changing a game in progress: its code, its state or a tunable. Each starts a new segment.

use std::sync::Arc;

use plugin_api::state::{Parts, Value};
use plugin_api::wire::{Reset, Setup, Tunable, View};
use serde_bytes::ByteBuf;

use super::{Answers, Session, ask};
use crate::runner::protocol::Op;
use crate::timeline::Segment;
use crate::tree::{self, Path};
use crate::{Fault, Runner, Snapshot};

/// What a swap could not simply carry over.
#[derive(Clone, Debug, Default)]
pub struct Swap {
    pub resets: Vec<Reset>,
    pub start_changes: Vec<StartChange>,
}

/// A field that the new `start` sets differently, which does nothing to a game in progress.
#[derive(Clone, Debug, PartialEq)]
pub struct StartChange {
    pub path: Path,
    pub value: Value,
}

impl Session {
    /// Moves the game into a runner of new code, or of the same code with new files. If that cannot
    /// take the state and draw it, nothing changes.
    pub fn swap(&mut self, mut runner: Runner) -> Result<Swap, Fault> {
        let state = ByteBuf::from(&*self.snapshot().state);
        let mut ops = vec![Op::Carry(state.clone())];
        // The same code restores exactly. Carrying still tells what its `start` now makes.
        if self.timeline.segment_at(self.tick()).build_hash == runner.build.library.hash {
            ops.push(Op::Restore(state));
        }
        ops.extend([Op::Save, Op::Draw(View::default())]);
        let answers = ask(&mut runner, &self.status, ops)?;
        let fresh = Snapshot { tick: 0, state: answers.fresh.clone() };
        let (start_changes, began_as) = start_changes(&self.began_as, &fresh, &answers.snapshot())
            .unwrap_or((Vec::new(), fresh));
        (self.latest, self.began_as) = (runner.build.clone(), began_as);
        self.begin_segment(runner, &answers);
        (self.sliders.outdated, self.assisted) = (true, true);
        Ok(Swap { resets: answers.resets, start_changes })
    }

    /// Sets fields of the state. If the game's types refuse a value, nothing changes.
    pub fn edit(&mut self, changes: &[(Path, Value)]) -> Result<(), Fault> {
        self.assisted = true;
        self.rewrite(&mut |parts| {
            changes.iter().for_each(|(path, value)| path.set(&mut parts.game, value))
        })
    }

    /// Stops later swaps from reporting these changes again.
    pub fn settle(&mut self, changes: &[StartChange]) {
        let Ok(mut parts) = self.began_as.parts() else { return };
        changes.iter().for_each(|change| change.path.set(&mut parts.game, &change.value));
        parts.write().into_iter().for_each(|state| self.began_as.state = state.into());
    }

    /// Moves a slider. Its value holds through rewinds, loops and swaps.
    pub fn tune(&mut self, tunable: &Tunable) -> Result<(), Fault> {
        self.assisted = true;
        self.sliders.set(tunable);
        self.rewrite(&mut |_| {})
    }

    /// Takes over the sliders of an earlier run.
    pub fn tune_like(&mut self, earlier: &Session) {
        self.sliders = earlier.sliders.clone();
        self.behind = true;
    }

    /// Replaces the game with a saved one, which another build may have written.
    pub fn impose(&mut self, state: &[u8], build_hash: Option<u64>) -> Result<(), Fault> {
        let state = ByteBuf::from(state);
        let op = if build_hash == Some(self.latest.library.hash) {
            Op::Restore(state)
        } else {
            Op::Carry(state)
        };
        self.load(op)?;
        if let Ok(parts) = self.snapshot().parts() {
            let keepsakes = std::mem::take(&mut self.setup.keepsakes);
            self.setup = Setup { keepsakes, ..parts.context.setup };
            self.sliders.moved = parts.context.tuned;
        }
        Ok(())
    }

    /// Brings a state from the past up to the latest code and tuning. Returns whether it could.
    pub(super) fn catch_up(&mut self) -> bool {
        if self.behind
            && (!self.is_on_latest()
                || self
                    .snapshot()
                    .parts()
                    .is_ok_and(|parts| parts.context.tuned != self.sliders.moved))
        {
            let result = self.rewrite(&mut |_| {});
            self.fault = self.fault.take().or(result.err());
        }
        self.behind &= self.fault.is_some();
        self.fault.is_none()
    }

    pub(super) fn is_on_latest(&self) -> bool {
        let build = self.timeline.segment_at(self.tick()).build.as_ref();
        self.runner.is_some() && build.is_some_and(|build| Arc::ptr_eq(build, &self.latest))
    }

    fn rewrite(&mut self, change: &mut dyn FnMut(&mut Parts)) -> Result<(), Fault> {
        if !self.is_on_latest() {
            let state = ByteBuf::from(&*self.snapshot().state);
            self.load(Op::Carry(state))?;
        }
        let unusable = |error| Fault::refusal("the state cannot be changed", error);
        let mut parts = self.snapshot().parts().map_err(unusable)?;
        change(&mut parts);
        parts.context.tuned = self.sliders.moved.clone();
        self.load(Op::Restore(parts.write().map_err(unusable)?.into()))
    }

    /// Starts a segment on the latest code. If the state is refused, the game stays as it was.
    fn load(&mut self, op: Op) -> Result<(), Fault> {
        let tick = self.tick();
        let running = self.runner.take().filter(|runner| Arc::ptr_eq(&runner.build, &self.latest));
        let loaded =
            running.map_or_else(|| self.reopen(&self.latest), Ok).and_then(|mut runner| {
                let answers = ask(&mut runner, &self.status, vec![op, Op::Save])?;
                self.begin_segment(runner, &answers);
                Ok(())
            });
        if loaded.is_err()
            && let Err(fault) = self.travel(tick)
        {
            self.stop(fault);
        }
        loaded
    }

    fn begin_segment(&mut self, runner: Runner, answers: &Answers) {
        self.timeline.branch(Segment::new(&runner.build, answers.snapshot()));
        self.status = answers.status.clone();
        self.runner = Some(runner);
        self.fault = None;
    }
}

/// Also returns the new `began_as`: the fresh state, but with the old values of those fields, so
/// that they are reported until they are settled or `start` is changed back.
fn start_changes(
    began_as: &Snapshot,
    fresh: &Snapshot,
    now: &Snapshot,
) -> Option<(Vec<StartChange>, Snapshot)> {
    if began_as == fresh {
        return None;
    }
    let (began_as, mut fresh, now) =
        (began_as.parts().ok()?.game, fresh.parts().ok()?, now.parts().ok()?.game);
    let changed = tree::differences(&began_as, &fresh.game).into_iter().filter_map(|path| {
        let (old, value) = (path.find(&began_as)?, path.find(&fresh.game)?.clone());
        // A field that was only retyped, or that already has the value, needs nothing.
        let needed =
            !tree::same_meaning(old, &value) && !tree::same_meaning(path.find(&now)?, &value);
        needed.then(|| {
            path.set(&mut fresh.game, old);
            StartChange { path, value }
        })
    });
    Some((changed.collect(), Snapshot { tick: 0, state: fresh.write().ok()?.into() }))
}
