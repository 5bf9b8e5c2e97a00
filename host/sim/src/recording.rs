//! A run as a file: the magic line, a format number, then zlib-compressed MessagePack with named
//! fields.

use std::io::{self, Read};
use std::path::Path;

use plugin_api::abi::Input;
use plugin_api::wire::{self, Setup};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::runner::protocol::pack;
use crate::timeline::Segment;
use crate::{MAX_PLAYERS, Session};

const MAGIC: &[u8] = b"Cabinet replay\n";
const FORMAT: u8 = 1;
/// Above the timeline's own cap.
const MAX_BYTES: usize = 512 << 20;
/// States are kept, up to this much, only to name the field in which a replay differs.
const WITNESS_BYTES: usize = 1 << 20;

#[derive(thiserror::Error, Debug)]
pub enum RecordingError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a Cabinet recording; make one with --record")]
    NotARecording,
    #[error("it was made by a newer version of Cabinet")]
    TooNew,
    #[error("it is cut short or damaged")]
    Damaged,
    #[error("it is over the limit of {} MB", MAX_BYTES >> 20)]
    TooLarge,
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
    /// In a network game, the player who recorded it.
    pub viewer: Option<u32>,
    pub(crate) segments: Vec<RecordedSegment>,
    /// The ticks at which the input changes, with every player's record.
    pub(crate) inputs: Vec<(u64, ByteBuf)>,
    /// As in the timeline.
    pub(crate) hashes: Vec<u32>,
    pub(crate) witnesses: Vec<(u64, ByteBuf)>,
}

#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
pub(crate) struct RecordedSegment {
    pub tick: u64,
    pub build_hash: u64,
    pub controls: Vec<String>,
    /// Absent if it is what `start` makes.
    pub state: Option<ByteBuf>,
}

impl Recording {
    /// The session's past, up to its present tick.
    pub fn of(session: &mut Session) -> Self {
        let last = session.snapshot();
        let timeline = session.timeline();
        let segments = || timeline.segments.iter().filter(|segment| segment.start() <= last.tick);
        let recorded = |segment: &Segment| RecordedSegment {
            tick: segment.start(),
            build_hash: segment.build_hash,
            controls: segment.controls.clone(),
            state: (!segment.pristine).then(|| ByteBuf::from(&*segment.snapshots[0].state)),
        };
        let inputs = timeline.inputs.changes().filter(|(tick, _)| *tick < last.tick);
        let fatal = session.fatal_inputs().map(|inputs| (last.tick, inputs));

        let earlier = segments()
            .flat_map(|segment| &segment.snapshots)
            .filter(|snapshot| snapshot.tick < last.tick);
        let earlier: Vec<_> = earlier.collect();
        let stride = earlier
            .iter()
            .map(|snapshot| snapshot.state.len())
            .sum::<usize>()
            .div_ceil(WITNESS_BYTES)
            .max(1);
        let witnesses = earlier.into_iter().step_by(stride).chain([&last]);
        Self {
            game: session.build().description.id.clone(),
            setup: session.setup().clone(),
            score: session.status().first().score,
            assisted: session.is_assisted(),
            viewer: None,
            end: last.tick + u64::from(fatal.is_some()),
            segments: segments().map(recorded).collect(),
            inputs: inputs.chain(fatal).map(|(tick, inputs)| (tick, pack(inputs))).collect(),
            hashes: timeline
                .hashes
                .iter()
                .take((last.tick - timeline.first()) as usize)
                .copied()
                .collect(),
            witnesses: witnesses
                .map(|snapshot| (snapshot.tick, ByteBuf::from(&*snapshot.state)))
                .collect(),
        }
    }

    pub fn seen_by(self, viewer: Option<u32>) -> Self {
        Self { viewer, ..self }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [MAGIC, &[FORMAT], &miniz_oxide::deflate::compress_to_vec_zlib(&wire::encode(self), 3)]
            .concat()
    }

    pub fn read(path: &Path) -> Result<Self, RecordingError> {
        let file = std::fs::File::open(path)?;
        if file.metadata()?.len() > MAX_BYTES as u64 {
            return Err(RecordingError::TooLarge);
        }
        let mut bytes = Vec::new();
        file.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordingError> {
        let body = bytes.strip_prefix(MAGIC).ok_or(RecordingError::NotARecording)?;
        let (format, body) = body.split_first().ok_or(RecordingError::Damaged)?;
        if *format > FORMAT {
            return Err(RecordingError::TooNew);
        }
        let body = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(body, MAX_BYTES).ok();
        body.and_then(|body| wire::decode(&body).ok())
            .filter(Self::is_sound)
            .ok_or(RecordingError::Damaged)
    }

    pub fn first(&self) -> u64 {
        self.segments.first().map_or(0, |segment| segment.tick)
    }

    fn is_sound(&self) -> bool {
        let ticks = self
            .end
            .checked_sub(self.first())
            .and_then(|ticks| ticks.checked_sub(self.hashes.len() as u64));
        matches!(ticks, Some(0 | 1))
            && (1..=MAX_PLAYERS).contains(&self.setup.players)
            && self.viewer.is_none_or(|viewer| viewer < self.setup.players)
            && !self.segments.is_empty()
            && self.segments.is_sorted_by(|a, b| a.tick < b.tick)
            && self.witnesses.is_sorted_by_key(|(tick, _)| tick)
            && self.inputs.iter().all(|(_, inputs)| inputs.len().is_multiple_of(size_of::<Input>()))
    }
}
