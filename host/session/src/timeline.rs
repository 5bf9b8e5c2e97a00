//! A game's past: snapshots, and the inputs between them.

use std::collections::VecDeque;
use std::sync::Arc;

use cabinet_protocol::Provenance;
use plugin_api::abi::Input;

use crate::{Build, Snapshot, Track, rebind};

/// The most memory that a timeline takes.
const MEMORY_CAP_BYTES: usize = 256 << 20;
const MAX_SNAPSHOTS: usize = 2048;
/// Each build is a library on disk. Segments of older builds keep their snapshots only.
const MAX_BUILDS: usize = 8;

/// A stretch that one build ran with no edit. Old input on new code would invent a past.
pub(crate) struct Segment {
    pub build: Option<Arc<Build>>,
    pub build_hash: u64,
    /// What is known of it besides what `build` can tell.
    pub known_provenance: Option<Provenance>,
    pub controls: Vec<String>,
    /// Whether its first state is simply what `start` made.
    pub pristine: bool,
    /// In order. The first is never thinned away.
    pub snapshots: Vec<Snapshot>,
}

impl Segment {
    pub fn new(build: &Arc<Build>, start: Snapshot) -> Self {
        Self {
            build: Some(build.clone()),
            build_hash: build.program.hash(),
            known_provenance: None,
            controls: build.control_names(),
            pristine: false,
            snapshots: vec![start],
        }
    }

    pub fn provenance(&self) -> Option<Provenance> {
        let present = self.build.as_ref().map(|build| build.program.provenance());
        let Some(mut known) = self.known_provenance.clone() else { return present };
        present.into_iter().for_each(|present| known.extend(present));
        Some(known)
    }

    pub fn start(&self) -> u64 {
        self.snapshots[0].tick
    }
}

pub struct Timeline {
    pub(crate) segments: Vec<Segment>,
    pub(crate) inputs: Track,
    /// The low half of the state's hash after each tick, or 0 where it was not taken.
    pub(crate) hashes: VecDeque<u32>,
    pub(crate) cap: usize,
}

impl Timeline {
    pub(crate) fn new(first: Segment) -> Self {
        let (inputs, hashes) = Default::default();
        Self { segments: vec![first], inputs, hashes, cap: MEMORY_CAP_BYTES }
    }

    /// The earliest tick that can be gone back to.
    pub fn first(&self) -> u64 {
        self.segments[0].start()
    }

    pub fn end(&self) -> u64 {
        self.first() + self.hashes.len() as u64
    }

    /// The ticks at which the code or the state was changed.
    pub fn edits(&self) -> impl Iterator<Item = u64> {
        self.segments.iter().filter(|segment| !segment.pristine).map(Segment::start)
    }

    pub fn bytes(&self) -> usize {
        self.pinned_bytes() + self.loose().map(|(_, _, snapshot)| snapshot.size()).sum::<usize>()
    }

    /// The input of a tick, with its controls in the order that `build` has them.
    pub fn inputs_for(&self, build: &Build, tick: u64) -> Vec<Input> {
        rebind(self.inputs.at(tick), &self.segment_at(tick).controls, &build.control_names())
    }

    pub(crate) fn segment_at(&self, tick: u64) -> &Segment {
        &self.segments[self.segment_index(tick)]
    }

    /// The latest snapshot that is not after `tick`.
    pub(crate) fn snapshot_for(&self, tick: u64) -> &Snapshot {
        let snapshots = &self.segment_at(tick).snapshots;
        &snapshots[snapshots.partition_point(|snapshot| snapshot.tick <= tick).max(1) - 1]
    }

    /// The hash of the state that tick number `tick - 1` left, if it was taken.
    pub fn hash_after(&self, tick: u64) -> Option<u32> {
        let index = tick.checked_sub(self.first() + 1)?;
        self.hashes.get(index as usize).copied().filter(|hash| *hash != 0)
    }

    pub(crate) fn record(&mut self, inputs: &[Input], hash: Option<u64>) {
        self.inputs.set(self.end(), inputs);
        self.hashes.push_back(hash.unwrap_or_default() as u32);
    }

    /// Gives the last tick its hash.
    pub(crate) fn seal(&mut self, hash: u64) {
        if let Some(last) = self.hashes.back_mut() {
            *last = hash as u32;
        }
    }

    pub(crate) fn keep(&mut self, snapshot: Snapshot) {
        let segment = self.segment_index(snapshot.tick);
        let snapshots = &mut self.segments[segment].snapshots;
        if let Err(place @ 1..) = snapshots.binary_search_by_key(&snapshot.tick, |known| known.tick)
        {
            snapshots.insert(place, snapshot);
            self.thin();
        }
    }

    /// Forgets everything after `tick`.
    pub(crate) fn truncate(&mut self, tick: u64) {
        self.segments.truncate(self.segment_index(tick) + 1);
        if let Some(last) = self.segments.last_mut() {
            last.snapshots
                .truncate(last.snapshots.partition_point(|snapshot| snapshot.tick <= tick).max(1));
        }
        self.hashes.truncate(tick.saturating_sub(self.first()) as usize);
        self.inputs.truncate(tick);
    }

    /// Starts a segment, in place of everything from its start on.
    pub(crate) fn branch(&mut self, segment: Segment) {
        if !(self.first() + 1..=self.end()).contains(&segment.start()) {
            *self = Self { cap: self.cap, ..Self::new(segment) };
            return;
        }
        self.truncate(segment.start());
        self.segments.pop_if(|last| last.start() == segment.start());
        self.segments.push(segment);

        let mut kept: Vec<*const Build> = Vec::new();
        for segment in self.segments.iter_mut().rev() {
            match segment.build.as_ref().map(Arc::as_ptr) {
                Some(build) if kept.contains(&build) => {}
                Some(build) if kept.len() < MAX_BUILDS => kept.push(build),
                Some(_) => (segment.known_provenance, segment.build) = (segment.provenance(), None),
                None => {}
            }
        }
        self.thin();
    }

    fn segment_index(&self, tick: u64) -> usize {
        self.segments.partition_point(|segment| segment.start() <= tick).max(1) - 1
    }

    fn pinned_bytes(&self) -> usize {
        let start = |segment: &Segment| segment.snapshots[0].size() + size_of::<Segment>();
        let starts: usize = self.segments.iter().map(start).sum();
        starts + self.inputs.bytes() + size_of::<u32>() * self.hashes.len()
    }

    /// The snapshots that may be thinned, with their segment and their index in it.
    fn loose(&self) -> impl Iterator<Item = (usize, usize, &Snapshot)> {
        let segments = self.segments.iter().enumerate();
        segments.flat_map(|(number, segment)| {
            segment.snapshots.iter().enumerate().skip(1).map(move |(index, s)| (number, index, s))
        })
    }

    /// Thins snapshots so that the gaps between them grow with age. If what cannot be thinned
    /// crowds the rest, the oldest past goes.
    fn thin(&mut self) {
        while self.pinned_bytes() > self.cap / 4 * 3 && self.forget_oldest() {}
        while self.bytes() > self.cap || self.loose().count() > MAX_SNAPSHOTS {
            let loss = |(segment, index, snapshot): &(usize, usize, &Snapshot)| {
                let around = &self.segments[*segment].snapshots;
                let next_segment =
                    self.segments.get(segment + 1).map_or(self.end(), Segment::start);
                let gap = around.get(index + 1).map_or(next_segment, |next| next.tick)
                    - around[index - 1].tick;
                gap as f64 / (self.end() - snapshot.tick) as f64
            };
            let Some((segment, index, _)) = self.loose().min_by(|a, b| loss(a).total_cmp(&loss(b)))
            else {
                break;
            };
            self.segments[segment].snapshots.remove(index);
        }
    }

    fn forget_oldest(&mut self) -> bool {
        let before = self.first();
        if self.segments[0].snapshots.len() > 1 {
            self.segments[0].snapshots.remove(0);
            self.segments[0].pristine = false;
        } else if self.segments.len() > 1 {
            self.segments.remove(0);
        } else {
            return false;
        }
        self.hashes.drain(..(self.first() - before) as usize);
        self.inputs.forget_before(self.first());
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn snapshot(tick: u64) -> Snapshot {
        Snapshot::new(tick, &[0; 100_000], &[])
    }

    fn segment(tick: u64) -> Segment {
        Segment {
            build: None,
            build_hash: 0,
            known_provenance: None,
            controls: Vec::new(),
            pristine: tick == 0,
            snapshots: vec![snapshot(tick)],
        }
    }

    fn play(timeline: &mut Timeline, seconds: u64) {
        for _ in 0..seconds {
            (0..60).for_each(|_| timeline.record(&[Input::default()], None));
            timeline.keep(snapshot(timeline.end()));
            assert!(timeline.bytes() <= timeline.cap);
        }
    }

    #[test]
    fn thinning_keeps_the_whole_past_and_the_recent_past_dense() {
        let mut timeline = Timeline { cap: 5 << 20, ..Timeline::new(segment(0)) };
        play(&mut timeline, 1200);
        assert_eq!((timeline.first(), timeline.end()), (0, 72_000));
        for age in [60, 600, 6000, 60_000] {
            let tick = timeline.end() - age;
            let replayed = tick - timeline.snapshot_for(tick).tick;
            assert!(replayed <= age / 3, "{replayed} ticks to replay at age {age}");
        }
    }

    #[test]
    fn when_edits_alone_fill_the_cap_the_oldest_past_goes() {
        let mut timeline = Timeline { cap: 2 << 20, ..Timeline::new(segment(0)) };
        for _ in 0..100 {
            play(&mut timeline, 2);
            timeline.branch(segment(timeline.end()));
        }
        assert_eq!(timeline.end(), 12_000);
        assert!(timeline.first() > 0 && timeline.edits().count() >= 10);
    }

    #[test]
    fn a_branch_replaces_the_future() {
        let mut timeline = Timeline::new(segment(0));
        play(&mut timeline, 10);
        for tick in [400, 130, 130] {
            timeline.branch(segment(tick));
        }
        assert_eq!((timeline.end(), timeline.edits().collect::<Vec<_>>()), (130, vec![130]));
        assert_eq!(timeline.snapshot_for(129).tick, 120);
    }
}
