//! What a director is told, and what it answers.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use cabinet_net::{Gathering, Peer};
use cabinet_scene::Scene;
use cabinet_sim::tree::Path;
use cabinet_sim::{Build, Difference, Launch, StartChange};
use glam::Vec2;
use plugin_api::abi::{Collider, Input};
use plugin_api::state::Value;
use plugin_api::wire::{Setup, Sound, Status, Tunable, View};

use super::Events;
use crate::failure::Failure;
use crate::plan::Plan;
use crate::project::{Diagnostic, News};

/// What to play, and what to do with the result.
#[derive(Clone, Default)]
pub struct Brief {
    /// Absent if a watcher will send it.
    pub library: Option<PathBuf>,
    pub plan: Plan,
    pub launch: Launch,
    pub record: Option<PathBuf>,
    pub events: Events,
    /// Where a loop is saved.
    pub scripts: PathBuf,
    /// A preview plays for ever, by autopilot if there is one.
    pub preview: bool,
    /// Whether a player's runs are stored, and whether the first goes on from the game's save.
    pub keeps: bool,
    pub resumes: bool,
}

pub enum Command {
    /// Runs ticks, or goes back if `ticks` is negative, and draws.
    Frame {
        ticks: i64,
        /// These two have one for each player at this computer.
        inputs: Vec<Vec<Input>>,
        views: Vec<View>,
    },
    /// How many HUD units are now on screen.
    Resize(Vec2),
    Inspect(Inspect),
    Seek(u64),
    Restart,
    NextLevel,
    Edit(Path, Value),
    Tune(Tunable),
    SettleStartChanges {
        apply: bool,
    },
    Loop(Option<Range<u64>>),
    SaveLoop,
    News(News),
    /// These files have changed.
    Reload(Vec<String>),
    Quit,
}

/// What the overlay wants with each frame.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Inspect {
    pub state: bool,
    pub colliders: bool,
}

/// Why the newest code is not the code that runs.
#[derive(Clone, Default)]
pub enum Code {
    #[default]
    Current,
    Building,
    Broken(Vec<Diagnostic>),
    Refused(Failure),
}

/// How things stand.
#[derive(Clone, Default)]
pub struct Situation {
    /// Absent until a game has started.
    pub build: Option<Arc<Build>>,
    pub setup: Setup,
    pub status: Status,
    /// Whether the game has ended. In a network game, the status may be only a guess that it has.
    pub is_over: bool,
    /// The players whose views are shown.
    pub viewers: Range<u32>,
    pub network: Option<Network>,
    pub past: Range<u64>,
    pub edits: Vec<u64>,
    pub looping: Option<Range<u64>>,
    /// What keeps the game from going on.
    pub failure: Option<Failure>,
    /// Whether the input is live, rather than a script, loop, replay or autopilot.
    pub by_player: bool,
    pub replay_ended: bool,
    /// Where a replay has parted from its recording.
    pub difference: Option<Difference>,
    /// For a run that is stored: whether it is marked, and its place among the best once it ends.
    pub is_assisted: bool,
    pub place: Option<usize>,
    pub has_next_level: bool,
    pub code: Code,
    /// How many times files have changed.
    pub reloads: u64,
    pub start_changes: Vec<StartChange>,
    pub tick_time: Duration,
    pub colliders: Vec<Collider>,
}

/// How a network game stands.
#[derive(Clone)]
pub enum Network {
    Gathering(Gathering),
    Playing(Vec<Peer>),
}

impl Situation {
    /// Whether the command's own flags or files are wrong, which no new code will mend.
    pub fn is_misused(&self) -> bool {
        matches!(self.failure, Some(Failure::Usage(_)))
    }
}

#[derive(Default)]
pub(super) struct Update {
    /// Present if it answers a frame.
    pub frame_took: Option<Duration>,
    pub situation: Situation,
    /// These two are absent if the last ones still stand.
    pub scenes: Option<Vec<Scene>>,
    pub state: Option<(u64, Value)>,
    pub notices: Vec<String>,
    pub warnings: Vec<String>,
    pub sounds: Vec<Sound>,
}
