//! What the launcher is told of each game.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use cabinet_session::options;
use egui::ColorImage;
use plugin_api::wire::{Description, OptionInfo, Setup};
use serde::{Deserialize, Serialize};

/// How many results are kept for each set of options.
pub const KEPT_RESULTS: usize = 5;

/// What a game is allowed to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameKind {
    /// It is part of Cabinet.
    Bundled,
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
    /// How far its save has come, in ticks.
    pub saved: Option<u64>,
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
    /// Whether the run was rewound or edited.
    pub assisted: bool,
    /// Seconds since 1970.
    pub time: u64,
    /// Names the recording, if one could be saved.
    pub replay: Option<String>,
}

impl RunResult {
    /// An option that the game has gained since counts as its default.
    pub fn has_options(&self, game: &Description, setup: &Setup) -> bool {
        let agrees = |option: &OptionInfo| {
            let wanted = setup.options.get(&option.name).copied().unwrap_or(option.default);
            let had = self.options.get(&option.name);
            had.map_or(wanted == option.default, |had| *had == options::label(option, wanted))
        };
        game.options.iter().all(agrees)
    }

    /// Least is best.
    pub fn rank(&self) -> impl Ord + use<> {
        (!self.won, self.assisted, Reverse(self.score), self.ticks)
    }
}
