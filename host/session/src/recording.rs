//! A run as a file: the magic line, a format number, then zlib-compressed MessagePack with named
//! fields.

use std::sync::Arc;

use cabinet_protocol::{MAX_PLAYERS, Provenance, pack, unpack};
use plugin_api::abi::Input;
use plugin_api::wire::{self, Setup};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::timeline::Segment;
use crate::{Build, Snapshot, Timeline};

const MAGIC: &[u8] = b"Cabinet replay\n";
const FORMAT: u8 = 1;
/// States are kept, up to this much, only to name the field in which a replay differs.
const WITNESS_BYTES: usize = 1 << 20;
/// In a saved game, what physics remembered may take so many times that.
const SOLVER_ALLOWANCE: usize = 4;

#[derive(thiserror::Error, Debug)]
pub enum RecordingError {
    #[error("it is not a Cabinet recording; make one with --record")]
    NotARecording,
    #[error("it was made by a newer version of Cabinet")]
    TooNew,
    #[error("it is cut short or damaged")]
    Damaged,
}

#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
pub struct Recording {
    pub game: String,
    pub setup: Setup,
    /// The tick at which it ends. If the game faulted, the tick that did so is included.
    pub end: u64,
    /// The first player's, at the end.
    pub score: i64,
    /// Whether the run was rewound, edited, tuned or swapped.
    pub assisted: bool,
    #[serde(skip_serializing_if = "Label::is_blank")]
    pub label: Label,
    /// In a network game, the player who recorded it.
    pub viewer: Option<u32>,
    pub(crate) segments: Vec<RecordedSegment>,
    /// The ticks at which the input changes, with every player's record.
    pub(crate) inputs: Vec<(u64, ByteBuf)>,
    /// As in the timeline.
    pub(crate) hashes: Vec<u32>,
    pub(crate) witnesses: Vec<(u64, ByteBuf)>,
    /// In a saved game, what physics remembered at those ticks. A replay never reads it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) solvers: Vec<(u64, ByteBuf)>,
}

/// What the launcher tells a player's own runs apart by.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
pub struct Label {
    /// Whether any of it was played more slowly than usual.
    pub is_slowed: bool,
    /// For a daily challenge, its day since 1970.
    pub day: Option<u64>,
    /// For a save: when it was made, in seconds since 1970, and a small PNG.
    pub time: u64,
    #[serde(with = "serde_bytes")]
    pub picture: Vec<u8>,
}

impl Label {
    fn is_blank(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
pub(crate) struct RecordedSegment {
    pub tick: u64,
    pub build_hash: u64,
    /// Absent if it is that of the segment before, and in all of release 1.0's.
    pub provenance: Option<Provenance>,
    pub controls: Vec<String>,
    /// Absent if it is what `start` makes.
    pub state: Option<ByteBuf>,
}

impl Recording {
    /// Above the timeline's own cap.
    pub const MAX_BYTES: usize = 512 << 20;

    /// A timeline up to its state `last`, and the input of the tick that then faulted, if one did.
    pub(crate) fn of(
        timeline: &Timeline,
        last: &Snapshot,
        fatal: Option<&[Input]>,
        has_solvers: bool,
    ) -> Self {
        let segments = || timeline.segments.iter().filter(|segment| segment.start() <= last.tick);
        let mut before = None;
        let recorded = |segment: &Segment| RecordedSegment {
            tick: segment.start(),
            provenance: segment
                .provenance()
                .filter(|it| before.replace(it.clone()).as_ref() != Some(it)),
            build_hash: segment.build_hash,
            controls: segment.controls.clone(),
            state: (!segment.pristine).then(|| segment.snapshots[0].bytes()),
        };
        let inputs = timeline.inputs.changes().filter(|(tick, _)| *tick < last.tick);
        let inputs = inputs.chain(fatal.map(|inputs| (last.tick, inputs)));
        let hashes = timeline.hashes.iter().take((last.tick - timeline.first()) as usize);

        let snapshots = segments().flat_map(|segment| &segment.snapshots);
        let earlier: Vec<&Snapshot> = snapshots.filter(|it| it.tick < last.tick).collect();
        let solver_bytes =
            |snapshot: &Snapshot| if has_solvers { snapshot.solver.len() } else { 0 };
        let bytes: usize =
            earlier.iter().map(|it| it.state.len() + solver_bytes(it) / SOLVER_ALLOWANCE).sum();
        let stride = bytes.div_ceil(WITNESS_BYTES).max(1);
        let witnesses = earlier.into_iter().step_by(stride).chain([last]);
        Self {
            end: last.tick + u64::from(fatal.is_some()),
            segments: segments().map(recorded).collect(),
            inputs: inputs.map(|(tick, inputs)| (tick, pack(inputs))).collect(),
            hashes: hashes.copied().collect(),
            solvers: (witnesses.clone().filter(|snapshot| solver_bytes(snapshot) > 0))
                .map(|snapshot| (snapshot.tick, ByteBuf::from(&*snapshot.solver)))
                .collect(),
            witnesses: witnesses.map(|snapshot| (snapshot.tick, snapshot.bytes())).collect(),
            ..Self::default()
        }
    }

    /// Its past as a timeline, in which the stretches that `build` ran can be run again.
    pub(crate) fn timeline(&self, build: &Arc<Build>) -> Option<Timeline> {
        let snapshot = |tick: u64, state: &[u8]| {
            let solver = self.solvers.binary_search_by_key(&tick, |(tick, _)| *tick);
            Snapshot::new(tick, state, solver.map_or(&[], |index| &self.solvers[index].1))
        };
        let first_state = self.witnesses.first().filter(|(tick, _)| *tick == self.first());
        let mut segments = self.segments.iter().map(|recorded| {
            let state = recorded.state.as_ref().or(first_state.map(|(_, state)| state))?;
            Some(Segment {
                build: (recorded.build_hash == build.program.hash()).then(|| build.clone()),
                build_hash: recorded.build_hash,
                known_provenance: self.provenance_at(recorded.tick).cloned(),
                controls: recorded.controls.clone(),
                pristine: recorded.state.is_none(),
                snapshots: vec![snapshot(recorded.tick, state)],
            })
        });
        let mut timeline = Timeline::new(segments.next()??);
        timeline.segments.extend(segments.collect::<Option<Vec<_>>>()?);
        timeline.hashes = self.hashes.clone().into();
        let end = timeline.end();
        for (tick, inputs) in self.inputs.iter().filter(|(tick, _)| *tick < end) {
            timeline.inputs.set(*tick, &unpack(inputs));
        }
        for (tick, state) in self.witnesses.iter().filter(|(tick, _)| *tick <= end) {
            timeline.keep(snapshot(*tick, state));
        }
        Some(timeline)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [MAGIC, &[FORMAT], &miniz_oxide::deflate::compress_to_vec_zlib(&wire::encode(self), 3)]
            .concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordingError> {
        let body = bytes.strip_prefix(MAGIC).ok_or(RecordingError::NotARecording)?;
        let (format, body) = body.split_first().ok_or(RecordingError::Damaged)?;
        if *format > FORMAT {
            return Err(RecordingError::TooNew);
        }
        let body = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(body, Self::MAX_BYTES);
        let recording = body.ok().and_then(|body| wire::decode(&body).ok());
        recording.filter(Self::is_sound).ok_or(RecordingError::Damaged)
    }

    pub fn first(&self) -> u64 {
        self.segments.first().map_or(0, |segment| segment.tick)
    }

    /// The same for two recordings of the same play.
    pub fn identity(&self) -> u64 {
        cabinet_protocol::hash(&wire::encode(&(&self.setup, self.end, &self.inputs, &self.hashes)))
    }

    pub(crate) fn segment_at(&self, tick: u64) -> &RecordedSegment {
        &self.segments[self.segment_index(tick)]
    }

    pub(crate) fn provenance_at(&self, tick: u64) -> Option<&Provenance> {
        let segments = &self.segments[..=self.segment_index(tick)];
        segments.iter().rev().find_map(|segment| segment.provenance.as_ref())
    }

    fn segment_index(&self, tick: u64) -> usize {
        self.segments.partition_point(|segment| segment.tick <= tick).max(1) - 1
    }

    fn is_sound(&self) -> bool {
        let hashed = self.first().checked_add(self.hashes.len() as u64);
        matches!(hashed.and_then(|hashed| self.end.checked_sub(hashed)), Some(0 | 1))
            && (1..=MAX_PLAYERS).contains(&self.setup.players)
            && self.viewer.is_none_or(|viewer| viewer < self.setup.players)
            && !self.segments.is_empty()
            && self.segments.is_sorted_by(|a, b| a.tick < b.tick)
            && self.witnesses.is_sorted_by_key(|(tick, _)| tick)
            && self.inputs.iter().all(|(_, inputs)| inputs.len().is_multiple_of(size_of::<Input>()))
    }
}
