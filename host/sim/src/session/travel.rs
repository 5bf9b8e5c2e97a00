//! Moving along the timeline: rewinding, and finding the last good tick after a fault.

use std::sync::Arc;

use plugin_api::wire::View;
use serde_bytes::ByteBuf;

use super::{Session, ask};
use crate::runner::protocol::{Op, pack};
use crate::{Build, Fault, Runner};

impl Session {
    /// Goes to another tick, on the build that ran it. Where that build is no longer kept, it goes
    /// to the snapshot before. The future stays until a tick runs or something is changed.
    pub fn seek(&mut self, tick: u64) {
        self.fault = None;
        if let Err(fault) = self.travel(tick.clamp(self.timeline.first(), self.timeline.end())) {
            self.stop(fault);
        }
    }

    /// Notes a fault, and replays in a new runner to the last tick that can be saved.
    pub(super) fn stop(&mut self, fault: Fault) {
        self.runner = None;
        self.fatal_inputs = None;
        let good = fault.tick.clamp(self.timeline.first(), self.timeline.end());
        self.fault.get_or_insert(fault);
        let saved = self
            .travel(good)
            .ok()
            .and_then(|()| ask(self.runner.as_mut()?, &self.status, vec![Op::Save]).ok());
        if let Some(answers) = saved {
            self.timeline.keep(answers.snapshot());
            // A game that cannot draw this tick keeps no runner, so that it is not tried again.
            let mut runner = self.runner.take();
            if runner.as_mut().is_some_and(|runner| {
                ask(runner, &self.status, vec![Op::Draw(View::default())]).is_ok()
            }) {
                self.runner = runner;
            }
        } else {
            let snapshot = self.timeline.segment_at(good).snapshot_for(good);
            self.status = snapshot.parts().map(|parts| parts.context.status).unwrap_or_default();
            self.status.tick = snapshot.tick;
            self.runner = None;
        }
    }

    pub(super) fn travel(&mut self, tick: u64) -> Result<(), Fault> {
        self.behind = true;
        let segment = self.timeline.segment_at(tick);
        let snapshot = segment.snapshot_for(tick);
        let build = segment.build.as_ref().unwrap_or(&self.latest);
        let running = self.runner.take().filter(|runner| Arc::ptr_eq(&runner.build, build));
        let on_the_way = running.is_some()
            && (snapshot.tick..=tick).contains(&self.tick())
            && segment.build.is_some();
        let state = ByteBuf::from(&*snapshot.state);
        let (mut ops, ticks) = match segment.build {
            None => (vec![Op::Carry(state)], 0..0),
            Some(_) if on_the_way => (Vec::new(), self.tick()..tick),
            Some(_) => (vec![Op::Restore(state)], snapshot.tick..tick),
        };
        ops.extend(ticks.map(|tick| Op::Step {
            inputs: Some(pack(self.timeline.inputs.at(tick))),
            hash: false,
        }));

        let mut runner = running.map_or_else(|| self.reopen(build), Ok)?;
        self.status = ask(&mut runner, &self.status, ops)?.status;
        self.runner = Some(runner);
        Ok(())
    }

    pub(super) fn reopen(&self, build: &Arc<Build>) -> Result<Runner, Fault> {
        let failed = |error| Fault {
            tick: self.tick(),
            ..Fault::refusal("the game cannot be loaded again", error)
        };
        Runner::reopen(&self.launch, build).map_err(failed)
    }
}
