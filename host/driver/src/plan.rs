use std::path::PathBuf;

use cabinet_session::options::{self, Choice};
use cabinet_session::{InputSource, Playback, Recording, Script};
use plugin_api::wire::{Description, Setup};

use crate::Failure;

/// Seeds are short enough to read out and type again.
const SEEDS: u64 = 1_000_000;

/// How a run is to start and who plays it, before any game is loaded.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub seed: Option<u64>,
    /// Whether a run with no seed gets a new one, rather than 0.
    pub shuffles: bool,
    pub choices: Vec<Choice>,
    pub players: Option<u32>,
    /// Absent unless it is a network game.
    pub role: Option<Role>,
    pub input: PlannedInput,
    /// Whether a player's runs are stored, and whether the first goes on from the game's save.
    pub is_kept: bool,
    pub resumes: bool,
    /// The identity of that save, if it is not the newest.
    pub save: Option<u64>,
    /// For a daily challenge, its day since 1970.
    pub day: Option<u64>,
    /// Whether each run is written out as it is left.
    pub is_recorded: bool,
    /// Whether it starts again whenever it ends.
    pub repeats: bool,
    /// For a benchmark: how many ticks to run again after each, as after a wrong guess.
    pub rollback: Option<u64>,
}

/// Each with the host's address, as it was typed.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    Host(String),
    Guest(String),
}

#[derive(Clone, Debug, Default)]
pub enum PlannedInput {
    #[default]
    Live,
    Autopilot,
    /// The autopilot if the game has one, and otherwise nobody.
    Demo,
    /// With the saved state that it begins from, if it names one.
    Script(PathBuf, Script, Option<Vec<u8>>),
    Replay(PathBuf, Box<Recording>),
}

impl Plan {
    /// The same run for everyone who plays this game on this day.
    pub fn daily(game: &Description, day: u64) -> Self {
        let seed = cabinet_protocol::hash(format!("{} {day}", game.id.to_lowercase()).as_bytes());
        Self { seed: Some(seed % SEEDS), day: Some(day), is_kept: true, ..Self::default() }
    }

    /// The seed that was asked for, by flag, script or recording.
    pub fn fixed_seed(&self) -> Option<u64> {
        match &self.input {
            PlannedInput::Replay(_, recording) => Some(recording.setup.seed),
            PlannedInput::Script(_, script, _) => Some(self.seed.or(script.seed).unwrap_or(0)),
            _ => self.seed,
        }
    }

    pub fn script(&self) -> Option<&Script> {
        if let PlannedInput::Script(_, script, _) = &self.input { Some(script) } else { None }
    }

    /// The options that were asked for, by script and by flag. Later ones win.
    pub(crate) fn choices(&self) -> Vec<Choice> {
        [self.script().map_or(&[][..], |script| &script.choices), &self.choices].concat()
    }

    pub(crate) fn setup(&self, game: &Description, random: u64) -> Result<Setup, Failure> {
        if let PlannedInput::Replay(path, recording) = &self.input {
            if recording.game != game.id {
                let cause = format!("it is a recording of {}, not of {}", recording.game, game.id);
                return Err(Failure::file("replay", path)(cause));
            }
            return Ok(recording.setup.clone());
        }
        let seed = self.fixed_seed().unwrap_or(if self.shuffles { random % SEEDS } else { 0 });
        let players = self.players.or(self.script().and_then(|script| script.players));
        let usual = if self.role.is_some() { 2 } else { 1 };
        let players = players.unwrap_or(usual.max(*game.players().start()));
        let players = options::check_players(game, players)?;
        Ok(Setup { players, ..options::setup(game, seed, &self.choices())? })
    }

    /// Who plays a run that has so many players at this computer.
    pub(crate) fn source(&self, game: &Description, players: u32) -> Result<InputSource, Failure> {
        Ok(match &self.input {
            PlannedInput::Live => InputSource::Live,
            PlannedInput::Autopilot | PlannedInput::Demo => InputSource::Autopilot,
            PlannedInput::Script(path, script, _) => {
                InputSource::Script(script.fit(game, players).map_err(Failure::file("read", path))?)
            }
            PlannedInput::Replay(_, recording) => {
                InputSource::Replay(Playback::new(*recording.clone()).into())
            }
        })
    }

    /// Whether the runs are a player's own, and are stored.
    pub(crate) fn keeps_runs(&self) -> bool {
        self.is_kept && matches!(self.input, PlannedInput::Live)
    }
}
