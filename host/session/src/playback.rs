use cabinet_protocol::unpack;
use plugin_api::abi::Input;

use crate::{Build, Difference, Recording, Session, Track, rebind, tree};

/// Plays a recording into a session that was started with its setup.
pub struct Playback {
    recording: Recording,
    inputs: Track,
    difference: Option<Difference>,
    /// The tick at which the recording's edit and state were last attended to.
    visited: Option<u64>,
}

impl Playback {
    pub fn new(recording: Recording) -> Self {
        let mut inputs = Track::default();
        for (tick, packed) in &recording.inputs {
            inputs.set(*tick, &unpack(packed));
        }
        Self { recording, inputs, difference: None, visited: None }
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn difference(&self) -> Option<&Difference> {
        self.difference.as_ref()
    }

    /// The next tick after this one at which the recording ends, or has an edit or a state.
    pub(crate) fn next_stop(&self, after: u64) -> u64 {
        let Recording { segments, witnesses, end, .. } = &self.recording;
        let edit = segments.get(segments.partition_point(|segment| segment.tick <= after));
        let witness = witnesses.get(witnesses.partition_point(|(tick, _)| *tick <= after));
        let stops = [edit.map(|segment| segment.tick), witness.map(|(tick, _)| *tick)];
        stops.into_iter().flatten().fold(*end, u64::min)
    }

    pub(crate) fn inputs_for(&self, build: &Build, tick: u64) -> Vec<Input> {
        rebind(
            self.inputs.at(tick),
            &self.recording.segment_at(tick).controls,
            &build.control_names(),
        )
    }

    /// Compares the ticks that have run since tick `from` with the recording.
    pub(crate) async fn check(&mut self, session: &mut Session, from: u64) {
        let differs = |tick: &u64| {
            let index = tick.checked_sub(self.recording.first() + 1);
            let recorded = index.and_then(|index| self.recording.hashes.get(index as usize));
            let hashes = recorded.zip(session.timeline().hash_after(*tick));
            hashes.is_some_and(|(recorded, ours)| *recorded != 0 && *recorded != ours)
        };
        if let Some(tick) = (from + 1..=session.tick()).find(differs) {
            self.differ(session, tick, None);
        }
        self.visit(session).await;
        let (tick, end) = (session.tick(), self.recording.end);
        if session.status().is_over() && tick < end {
            let detail =
                format!("the game ends at tick {tick}, and the recording goes on to {end}");
            self.differ(session, tick, Some(detail));
        }
    }

    /// Makes the edit that was made at this tick, or else compares the state, if it was kept.
    async fn visit(&mut self, session: &mut Session) {
        let tick = session.tick().max(self.recording.first());
        if self.visited.replace(tick) == Some(tick) {
            return;
        }
        let segment = self.recording.segment_at(tick);
        if let Some(state) = segment.state.as_ref().filter(|_| segment.tick == tick) {
            if let Err(fault) = session.impose(state, Some(segment.build_hash)).await {
                self.differ(session, tick, Some(format!("{}: {}", fault.summary, fault.message)));
                self.recording.end = session.tick();
            }
        } else if let Ok(index) =
            self.recording.witnesses.binary_search_by_key(&tick, |(tick, _)| *tick)
            && self.difference.as_ref().is_none_or(|difference| difference.detail.is_none())
        {
            let (ours, theirs) =
                (session.snapshot().await.state, &self.recording.witnesses[index].1);
            if *ours != **theirs {
                let field = tree::first_difference(&ours, theirs, "in the recording");
                let field =
                    field.unwrap_or_else(|| "the state's fields are in another order".into());
                self.differ(session, tick, Some(format!("at tick {tick}, {field}")));
            }
        }
    }

    fn differ(&mut self, session: &Session, tick: u64, detail: Option<String>) {
        let new = || Difference::new(tick, &self.recording, &*session.build().program);
        let difference = self.difference.get_or_insert_with(new);
        difference.detail = difference.detail.take().or(detail);
    }
}
