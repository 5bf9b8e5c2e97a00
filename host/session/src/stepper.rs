//! The one loop that runs new ticks, whether their input is final or only predicted.

use std::collections::{BTreeSet, VecDeque};
use std::mem;

use cabinet_protocol::{Fault, Op, Reply, TickTime, pack, unpack};
use plugin_api::abi::Input;
use plugin_api::wire::{Award, Keepsakes};

use crate::Snapshot;
use crate::effects::Effects;
use crate::growth::Growth;
use crate::playhead::Playhead;

/// Where one tick's input comes from.
#[derive(Clone, Debug)]
pub enum TickInput {
    /// One for each player. Those left out do nothing.
    Given(Vec<Input>),
    Autopilot,
}

#[derive(thiserror::Error, Debug)]
#[error("this game has no autopilot; give it an `autopilot` function, or use a script")]
pub struct NoAutopilot;

/// Ticks to run in one batch.
pub(crate) struct Ticks {
    /// The state to go back to first.
    pub rollback: Option<Snapshot>,
    pub inputs: Vec<TickInput>,
    /// Whether they may yet be rolled back.
    pub are_predicted: bool,
}

/// What ticks have given the player.
#[derive(Default)]
pub(crate) struct Gains {
    pub keepsakes: Keepsakes,
    pub awards: BTreeSet<Award>,
}

/// Runs ticks, and gathers what they give out.
#[derive(Default)]
pub(crate) struct Stepper {
    pub tick_time: TickTime,
    pub effects: Effects,
    pub gains: Gains,
    pub growth: Growth,
    /// The state after each tick that may yet be rolled back, and what that tick gave.
    predicted: VecDeque<(Snapshot, Gains)>,
}

impl Stepper {
    /// Runs the ticks in place of the timeline's future, until the game ends or faults.
    pub async fn run(&mut self, playhead: &mut Playhead, ticks: Ticks) -> Result<(), NoAutopilot> {
        let Playhead { timeline, status, runner: Some(runner), .. } = playhead else {
            return Ok(());
        };
        let from = ticks.rollback.as_ref().map_or(status.tick, |state| state.tick);
        timeline.truncate(from);
        let interval = self.growth.interval();
        let mut kept_at = timeline.snapshot_for(from).tick;
        let oldest = self.predicted.front().map_or(from, |(state, _)| state.tick);
        let ops = ticks.ops(from, kept_at, interval, oldest);

        // The autopilot's choices are filled in as they come.
        let given = |input| if let TickInput::Given(inputs) = input { inputs } else { Vec::new() };
        let mut waiting: VecDeque<Vec<Input>> = ticks.inputs.into_iter().map(given).collect();
        let mut piloted = Ok(());
        let mut unconfirmed = Gains::default();
        let result = runner.run(ops, |reply| match reply {
            Reply::Ready { status: restored, .. } => *status = restored,
            Reply::Piloted(None) => piloted = Err(NoAutopilot),
            Reply::Piloted(Some(chosen)) if let Some(next) = waiting.front_mut() => {
                *next = unpack(&chosen)
            }
            Reply::Stepped { status: stepped, sounds, keepsakes, awards, hash, took } => {
                let gains = if ticks.are_predicted { &mut unconfirmed } else { &mut self.gains };
                gains.keepsakes.extend(keepsakes);
                gains.awards.extend(awards);
                self.effects.note_tick(status.tick, sounds);
                self.tick_time = took;
                timeline.record(&waiting.pop_front().unwrap_or_default(), hash);
                *status = stepped;
            }
            Reply::Saved { state, solver, took } => {
                let snapshot = Snapshot::new(status.tick, &state, &solver);
                if !ticks.are_predicted || snapshot.tick >= kept_at + interval {
                    kept_at = snapshot.tick;
                    self.growth.note(timeline.snapshot_for(snapshot.tick), &snapshot, took);
                    timeline.keep(snapshot.clone());
                }
                // Once the game is over, a step does nothing, and the same state comes again.
                let is_new = self.predicted.back().is_none_or(|(last, _)| last.tick < status.tick);
                if ticks.are_predicted && is_new {
                    timeline.seal(snapshot.hash());
                    self.predicted.push_back((snapshot, mem::take(&mut unconfirmed)));
                }
            }
            _ => {}
        });
        if let Err(fault) = result.await {
            playhead.stop(Fault { tick: playhead.tick(), ..fault }, waiting.pop_front()).await;
        }
        piloted
    }

    /// Forgets the predicted ticks from this one on. Returns the state that the runner must yet
    /// go back to, if any.
    pub async fn undo_from(&mut self, playhead: &mut Playhead, tick: u64) -> Option<Snapshot> {
        let mut rollback = None;
        if tick < playhead.tick() {
            self.effects.roll_back(tick);
            self.predicted.retain(|(state, _)| state.tick <= tick);
            match self.predicted.back() {
                Some((state, _)) if state.tick == tick => rollback = Some(state.clone()),
                _ => playhead.seek(tick).await,
            }
        }
        if self.predicted.is_empty() {
            self.predicted.push_back((playhead.snapshot().await, Gains::default()));
        }
        playhead.timeline.truncate(tick);
        rollback
    }

    /// Returns the predicted states up to this tick, of which only the last stays kept.
    pub fn confirm(&mut self, tick: u64) -> Vec<Snapshot> {
        let count = self.predicted.partition_point(|(state, _)| state.tick <= tick);
        let mut confirmed = Vec::new();
        for (state, gains) in self.predicted.range_mut(..count) {
            self.gains.keepsakes.append(&mut gains.keepsakes);
            self.gains.awards.append(&mut gains.awards);
            confirmed.push(state.clone());
        }
        self.predicted.drain(..count.saturating_sub(1));
        confirmed
    }
}

impl Ticks {
    /// A predicted tick is always saved, and its hash taken from that. Others are saved only when
    /// the timeline's last snapshot is `interval` ticks old. No rollback goes back past `oldest`.
    fn ops(&self, from: u64, mut saved_at: u64, interval: u64, oldest: u64) -> Vec<Op> {
        let mut ops = self.rollback.as_ref().map(|it| it.ops(Op::RollBack)).unwrap_or_default();
        for (tick, input) in (from + 1..).zip(&self.inputs) {
            let inputs = if let TickInput::Given(all) = input { Some(pack(all)) } else { None };
            ops.push(Op::Step { inputs, hash: !self.are_predicted });
            let is_kept = tick >= saved_at + interval;
            if is_kept {
                saved_at = tick;
            }
            if self.are_predicted {
                ops.push(Op::Checkpoint { oldest, is_kept });
            } else if is_kept {
                ops.push(Op::Save);
            }
        }
        ops
    }
}
