//! How a run stands, for those who show it.

use std::ops::Range;
use std::sync::Arc;

use cabinet_net::{LobbyStatus, Peer};
use cabinet_session::{Build, Difference, StartChange};
use plugin_api::wire::{Setup, Status};

use crate::{CodeStatus, Failure};

#[derive(Clone, Default)]
pub struct RunInfo {
    /// Absent until a game has started.
    pub build: Option<Arc<Build>>,
    pub progress: Progress,
    pub history: History,
    pub network: Option<Network>,
    /// What keeps the game from going on.
    pub failure: Option<Failure>,
    pub code: CodeStatus,
    pub start_changes: Vec<StartChange>,
    /// How many times files have changed.
    pub reloads: u64,
}

/// Who is playing, and how far they have come.
#[derive(Clone, Default)]
pub struct Progress {
    pub setup: Setup,
    pub status: Status,
    /// The players whose views are shown.
    pub viewers: Range<u32>,
    /// Whether the input is live, rather than a script, loop, replay or autopilot.
    pub is_live: bool,
    /// The same, or a script has run out and the player has taken over.
    pub takes_input: bool,
    /// Whether the game has ended. In a network game, the status may be only a guess that it has.
    pub is_over: bool,
    pub has_next_level: bool,
    /// Whether it has gone on from a save.
    pub is_resumed: bool,
    /// Whether it is stored. If so: whether it is a daily challenge, whether it is marked, and its place
    /// among the best once it ends.
    pub is_saved: bool,
    pub is_daily: bool,
    pub is_assisted: bool,
    pub place: Option<usize>,
}

/// The run's past, and the replay or the loop that is playing it again.
#[derive(Clone, Default)]
pub struct History {
    pub past: Range<u64>,
    pub edits: Vec<u64>,
    pub looping: Option<Range<u64>>,
    /// The ticks of the replay, if it is one.
    pub replay: Option<Range<u64>>,
    pub replay_ended: bool,
    /// Where a replay has parted from its recording.
    pub difference: Option<Difference>,
}

#[derive(Clone)]
pub enum Network {
    Lobby(LobbyStatus),
    Playing(Vec<Peer>),
}

impl RunInfo {
    pub fn tick(&self) -> u64 {
        self.progress.status.tick
    }

    /// Whether the command's own flags or files are wrong, which no new code will mend.
    pub fn is_misused(&self) -> bool {
        matches!(self.failure, Some(Failure::Usage(_)))
    }

    /// Whether the game or its replay has ended, or something keeps it from going on.
    pub fn is_stopped(&self) -> bool {
        let has_ended = self.progress.is_over || self.history.replay_ended;
        has_ended && self.history.looping.is_none() || self.failure.is_some()
    }
}
