//! Running ticks on guessed input, and running them again once the real input is known.

use plugin_api::abi::Input;
use serde_bytes::ByteBuf;

use super::Session;
use crate::runner::protocol::{Op, Reply, pack};
use crate::{Fault, NoAutopilot, Snapshot};

impl Session {
    /// Runs a tick for each list of inputs from tick `from` on, in place of any that ran before.
    /// Unlike a rewind, this is part of ordinary play.
    pub fn revise(&mut self, from: u64, inputs: &[Vec<Input>]) {
        if self.fault.is_some() || from > self.tick() {
            return;
        }
        let mut ops = Vec::new();
        if from < self.tick() {
            self.effects.roll_back(from);
            self.unsettled.retain(|snapshot| snapshot.tick <= from);
            match self.unsettled.back().filter(|snapshot| snapshot.tick == from) {
                Some(snapshot) => ops.push(Op::RollBack(ByteBuf::from(&*snapshot.state))),
                None => self.seek(from),
            }
        }
        if self.unsettled.is_empty() {
            let present = self.snapshot();
            self.unsettled.push_back(present);
        }
        let Some(runner) = self.runner.as_mut().filter(|_| self.fault.is_none()) else { return };
        self.timeline.truncate(from);
        for inputs in inputs {
            ops.extend([Op::Step { inputs: Some(pack(inputs)), hash: false }, Op::Save]);
        }
        let mut waiting = inputs.iter();
        let result = runner.run(ops, &mut |reply| match reply {
            Reply::Ready { status, .. } => self.status = status,
            Reply::Stepped { status, sounds, took, .. } => {
                self.effects.note_tick(self.status.tick, sounds);
                self.timeline.record(waiting.next().map_or(&[], Vec::as_slice), None);
                (self.status, self.tick_time) = (status, took);
            }
            // Once the game is over, a step does nothing.
            Reply::Saved { state, .. }
                if self.unsettled.back().is_none_or(|last| last.tick < self.status.tick) =>
            {
                let snapshot = Snapshot { tick: self.status.tick, state: state.as_slice().into() };
                self.timeline.seal(snapshot.hash());
                if snapshot.tick.is_multiple_of(self.snapshot_interval) {
                    self.timeline.keep(snapshot.clone());
                }
                self.unsettled.push_back(snapshot);
            }
            _ => {}
        });
        if let Err(fault) = result {
            self.stop(Fault { tick: self.tick(), ..fault });
            self.fatal_inputs = waiting.next().cloned();
        }
    }

    /// Says that the input before this tick is final. Returns the states up to it that were still
    /// kept, of which the last stays kept.
    pub fn confirm(&mut self, tick: u64) -> Vec<Snapshot> {
        let count = self.unsettled.partition_point(|snapshot| snapshot.tick <= tick);
        let confirmed = self.unsettled.range(..count).cloned().collect();
        self.unsettled.drain(..count.saturating_sub(1));
        confirmed
    }

    /// What the autopilot would press for one player in the next tick.
    pub fn pilot(&mut self, player: u32) -> Result<Input, NoAutopilot> {
        let answers = self.ask_or_stop(vec![Op::Pilot(player)]);
        answers.map_or(Ok(Input::default()), |answers| answers.piloted.ok_or(NoAutopilot))
    }
}
