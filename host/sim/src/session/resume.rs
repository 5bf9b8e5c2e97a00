//! Going on from the end of a recording, with its past as the timeline.

use super::Session;
use crate::runner::protocol::unpack;
use crate::timeline::Segment;
use crate::{Fault, Recording, Runner, Snapshot, Timeline};

impl Session {
    /// If the runner has another build, the last state is carried over to it, as in a swap.
    pub fn resume(runner: Runner, recording: &Recording) -> Result<Self, Fault> {
        let mut session = Self::start(runner, recording.setup.clone())?;
        let unfit =
            || Fault::refusal("the game cannot be continued", "its recording holds no state");
        session.timeline = session.past_of(recording).ok_or_else(unfit)?;
        session.assisted = recording.assisted;

        let end = session.timeline.end();
        let last = session.timeline.segment_at(end);
        let state = last.snapshot_for(end).state.clone();
        if last.build.is_some() {
            session.travel(end)?;
            session.sliders.moved = session.snapshot().parts().map_err(|_| unfit())?.context.tuned;
        } else {
            session.impose(&state, None)?;
        }
        Ok(session)
    }

    fn past_of(&self, recording: &Recording) -> Option<Timeline> {
        let snapshot = |tick: u64, state: &[u8]| Snapshot { tick, state: state.into() };
        let first_state =
            recording.witnesses.first().filter(|(tick, _)| *tick == recording.first());
        let mut segments = recording.segments.iter().map(|recorded| {
            let state = recorded.state.as_ref().or(first_state.map(|(_, state)| state))?;
            Some(Segment {
                build: (recorded.build_hash == self.latest.library.hash)
                    .then(|| self.latest.clone()),
                build_hash: recorded.build_hash,
                controls: recorded.controls.clone(),
                pristine: recorded.state.is_none(),
                snapshots: vec![snapshot(recorded.tick, state)],
            })
        });
        let mut timeline = Timeline::new(segments.next()??);
        timeline.segments.extend(segments.collect::<Option<Vec<_>>>()?);
        timeline.hashes = recording.hashes.clone().into();
        let end = timeline.end();
        for (tick, inputs) in recording.inputs.iter().filter(|(tick, _)| *tick < end) {
            timeline.inputs.set(*tick, &unpack(inputs));
        }
        for (tick, state) in recording.witnesses.iter().filter(|(tick, _)| *tick <= end) {
            timeline.keep(snapshot(*tick, state));
        }
        Some(timeline)
    }
}
