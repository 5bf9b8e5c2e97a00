//! What the launcher is told of each game.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use cabinet_driver::Stats;
use cabinet_session::{Label, options};
use egui::ColorImage;
use plugin_api::wire::{Description, OptionInfo, Setup};
use serde::{Deserialize, Serialize};

/// How many results are kept for each set of options.
pub const KEPT_RESULTS: usize = 5;
/// How many saves are kept for each game.
pub const MAX_SAVES: usize = 12;

/// What a game is allowed to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameKind {
    /// It is part of Cabinet.
    Bundled,
    /// It is part of Cabinet too, and is shown only to developers.
    Template,
    /// It has all of the player's rights.
    Native,
    Sandboxed,
}

/// A file that should be a game.
#[derive(Clone, Debug, PartialEq)]
pub struct GameEntry {
    pub id: String,
    pub kind: GameKind,
    pub library: PathBuf,
    pub assets: PathBuf,
    /// What it says of itself, or why it cannot be played.
    pub game: Result<Description, String>,
}

impl GameEntry {
    /// Whether it is in the games folder, and not part of Cabinet.
    pub fn is_added(&self) -> bool {
        matches!(self.kind, GameKind::Native | GameKind::Sandboxed)
    }

    pub fn title(&self) -> &str {
        self.game.as_ref().map_or(&self.id, |game| &game.title)
    }
}

#[derive(Clone)]
pub struct Listing {
    pub entry: GameEntry,
    pub cover: Option<Arc<ColorImage>>,
    /// It changes when the library or the cover does.
    pub version: u64,
}

/// What is stored of a game's runs.
#[derive(Default)]
pub struct Records {
    /// Best first.
    pub results: Vec<RunResult>,
    /// Newest first.
    pub saves: Vec<Save>,
    pub stats: Stats,
}

/// A run that can be continued.
#[derive(Clone)]
pub struct Save {
    pub identity: u64,
    pub ticks: u64,
    pub score: i64,
    pub setup: Setup,
    pub label: Label,
}

/// It is stored as it is.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
pub struct Player {
    /// It goes on their results.
    pub name: String,
    /// The id of the game that was last played or installed.
    pub last_game: String,
}

/// How a run ended. It is stored as it is.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct RunResult {
    /// Each value as people see it, which outlasts a change in the order of a choice's values.
    pub options: BTreeMap<String, String>,
    pub won: bool,
    pub score: i64,
    pub ticks: u64,
    pub seed: u64,
    /// Whether the run was rewound, edited or slowed.
    pub assisted: bool,
    /// Seconds since 1970.
    pub time: u64,
    /// Names the recording, if one could be saved.
    pub replay: Option<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// For a daily challenge, its day since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<u64>,
}

impl RunResult {
    /// Whether it ranks with the runs of these options and this day. An option that the game has gained since
    /// counts as its default.
    pub fn is_among(&self, game: &Description, setup: &Setup, day: Option<u64>) -> bool {
        let agrees = |option: &OptionInfo| {
            let wanted = options::value(option, setup);
            let had = self.options.get(&option.name);
            had.map_or(wanted == option.default, |had| *had == options::label(option, wanted))
        };
        self.day == day && game.options.iter().all(agrees)
    }

    /// Least is best. A quicker win is better, and so is a later loss.
    pub fn rank(&self) -> impl Ord + use<> {
        (
            !self.won,
            self.assisted,
            Reverse(self.score),
            if self.won { self.ticks } else { u64::MAX - self.ticks },
        )
    }
}
