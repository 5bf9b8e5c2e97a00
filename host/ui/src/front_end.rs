//! What the screens need of the program that shows them.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender};

use cabinet_driver::{Failure, Plan, PlannedInput};
use cabinet_media::Store;
use cabinet_protocol::Clock;
use cabinet_session::Bindings;

use crate::{Dial, Feed, GameEntry, Listing, Player, Records, RunResult, Save, Settings, Splash};

/// Threads, files and the clock. No call may wait for another thread.
pub trait FrontEnd {
    fn clock(&self) -> &'static dyn Clock;
    fn abilities(&self) -> Abilities;
    fn storage(&self) -> &dyn Storage;

    /// The title of the one game that the program stands for, if it does.
    fn standalone_title(&self) -> Option<&str>;
    /// All of the games, if they have changed since this was last called.
    fn poll_games(&self) -> Option<Vec<Listing>>;

    /// A plan that repeats is a preview, of which nothing is said or kept.
    fn start(&self, selection: Selection) -> Result<Feed, Failure>;
    /// What to show until a game has loaded, if that will take a while.
    fn splash(&self, _game: &GameEntry) -> Option<Splash> {
        None
    }
    /// Whether all that was played has been stored. It is asked only when no game is being played.
    fn has_stored_all(&self) -> bool;

    /// The packages in the folders where people usually save one, the newest first.
    fn find_packages(&self) -> Vec<PathBuf> {
        Vec::new()
    }
    /// Nothing if games cannot be added.
    fn install(&self, _package: PathBuf) -> Option<Installation> {
        None
    }

    /// Takes out a game that was added. What is stored of it stays.
    fn remove(&self, _game: &GameEntry) -> Result<(), Failure> {
        Ok(())
    }

    /// The address that was last joined.
    fn load_address(&self) -> String {
        String::new()
    }
    fn save_address(&self, _address: &str) {}
}

/// What the menus offer in some front ends only.
#[derive(Clone, Copy, Default)]
pub struct Abilities {
    pub adds_games: bool,
    pub has_network: bool,
    pub quits: bool,
    pub sets_vsync: bool,
    /// Where a player cannot get at the replays that are stored.
    pub downloads_replays: bool,
}

/// What a player has stored.
pub trait Storage {
    fn records(&self, game: &str) -> Records;
    fn replay(&self, game: &str, result: &RunResult) -> Option<PlannedInput>;
    fn remove_save(&self, game: &str, save: &Save);

    fn player(&self) -> Player;
    fn save_name(&self, name: &str);

    fn load_settings(&self) -> Settings;
    fn save_setting(&self, dial: Dial, value: i32);
    /// As [`Settings::bind`].
    fn save_bindings(&self, game: Option<&str>, changes: &Bindings);
    fn save_toggles(&self, game: &str, controls: &[String]);

    /// What has gone wrong with its files since this was last called.
    fn take_warnings(&self) -> Vec<String>;
}

/// A game to start.
#[derive(Clone)]
pub struct Selection {
    pub game: GameEntry,
    pub plan: Plan,
    /// Its files, if a preview has loaded them already.
    pub assets: Option<Arc<Store>>,
    /// Whether two players have half of the keyboard each.
    pub shares_keyboard: bool,
}

impl Selection {
    pub fn new(game: GameEntry, plan: Plan) -> Self {
        Self { game, plan, assets: None, shares_keyboard: false }
    }
}

/// What a screen asks for.
pub enum Transition {
    Play(Box<Selection>),
    /// Asks how a game is to be shared.
    Together(Box<Selection>),
    Launcher,
    Settings,
    /// Asks which package to install.
    AddGame,
    /// A screenshot of the game, with no menu over it.
    Screenshot,
    Quit,
}

/// A package that a front end reads, and then perhaps installs.
pub struct Installation {
    pub steps: Receiver<InstallStep>,
    /// Is sent to if the player says yes.
    pub consent: Sender<()>,
}

pub enum InstallStep {
    Working,
    /// With the package's title, and that of the game which it would replace.
    Asking {
        title: String,
        replaced: Option<String>,
        is_native: bool,
    },
    Done {
        id: String,
        title: String,
    },
    Failed(Failure),
}
