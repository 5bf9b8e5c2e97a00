use std::ops::Range;
use std::path::{Path, PathBuf};

use cabinet_sim::options::{self, Choice};
use cabinet_sim::{Playback, Recording, Runner, Script, Session, Source};

use plugin_api::wire::{Description, Keepsakes, Setup};

use crate::cli::Playing;
use crate::failure::Failure;
use crate::meeting::Role;
use crate::output;

/// How a run is to start and who plays it, before any game is loaded.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub seed: Option<u64>,
    /// Whether a run with no seed gets a new one, rather than 0.
    pub shuffle: bool,
    pub choices: Vec<Choice>,
    pub players: Option<u32>,
    /// Absent unless it is a network game.
    pub role: Option<Role>,
    pub input: PlannedInput,
    /// Empty unless a player's runs are being kept.
    pub keepsakes: Keepsakes,
}

#[derive(Clone, Debug, Default)]
pub enum PlannedInput {
    #[default]
    Player,
    Autopilot,
    Script(PathBuf, Script),
    Replay(PathBuf, Box<Recording>),
}

impl PlannedInput {
    pub fn script(path: &Path) -> Result<Self, Failure> {
        Ok(Self::Script(path.into(), Script::read(path).map_err(Failure::file("read", path))?))
    }
}

impl Plan {
    pub fn new(flags: &Playing) -> Result<Self, Failure> {
        flags.record.as_deref().map(output::check_writable).transpose()?;
        let input = match (&flags.input, &flags.replay) {
            (Some(path), _) => PlannedInput::script(path)?,
            (_, Some(path)) => PlannedInput::Replay(
                path.clone(),
                Recording::read(path).map_err(Failure::file("replay", path))?.into(),
            ),
            _ if flags.autopilot => PlannedInput::Autopilot,
            _ => PlannedInput::Player,
        };
        Ok(Self {
            seed: flags.seed,
            choices: flags.set.clone(),
            players: flags.players,
            input,
            ..Self::default()
        })
    }

    /// The seed that was asked for, by flag, script or recording.
    pub fn fixed_seed(&self) -> Option<u64> {
        match &self.input {
            PlannedInput::Replay(_, recording) => Some(recording.setup.seed),
            PlannedInput::Script(_, script) => Some(self.seed.or(script.seed).unwrap_or(0)),
            PlannedInput::Player | PlannedInput::Autopilot => self.seed,
        }
    }

    /// The options that were asked for, by script and by flag. Later ones win.
    pub fn choices(&self) -> Vec<Choice> {
        [self.script().map_or(&[][..], |script| &script.choices), &self.choices].concat()
    }

    pub fn script(&self) -> Option<&Script> {
        if let PlannedInput::Script(_, script) = &self.input { Some(script) } else { None }
    }

    pub fn setup(&self, game: &Description) -> Result<Setup, Failure> {
        if let PlannedInput::Replay(path, recording) = &self.input {
            let other = format!("it is a recording of {}, not of {}", recording.game, game.id);
            return if recording.game == game.id {
                Ok(recording.setup.clone())
            } else {
                Err(Failure::file("replay", path)(other))
            };
        }
        let seed = self.fixed_seed().unwrap_or_else(|| if self.shuffle { new_seed() } else { 0 });
        let players = self.players.or(self.script().and_then(|script| script.players));
        let players = options::check_players(
            game,
            players.unwrap_or(if self.role.is_some() { 2 } else { 1 }),
        )?;
        Ok(Setup {
            players,
            keepsakes: self.keepsakes.clone(),
            ..options::setup(game, seed, &self.choices())?
        })
    }

    /// Who plays a run that has so many players at this computer.
    pub fn source(&self, game: &Description, players: u32) -> Result<Source, Failure> {
        Ok(match &self.input {
            PlannedInput::Player => Source::Player,
            PlannedInput::Autopilot => Source::Autopilot,
            PlannedInput::Script(path, script) => {
                Source::Script(script.fit(game, players).map_err(Failure::file("read", path))?)
            }
            PlannedInput::Replay(_, recording) => {
                Source::Replay(Playback::new(*recording.clone()).into())
            }
        })
    }

    /// Starts a run that needs no network.
    pub fn begin(&self, runner: Runner) -> Result<(Session, Source), Failure> {
        let setup = self.setup(&runner.build.description)?;
        let source = self.source(&runner.build.description, setup.players)?;
        let mut session = Session::start(runner, setup)?;
        if let Some(path) = self.script().and_then(|script| script.from.as_ref()) {
            session.impose(
                &cabinet_sim::Snapshot::read(path).map_err(Failure::file("read", path))?.state,
                None,
            )?;
        }
        Ok((session, source))
    }

    /// The players whose views are shown. `seat` is this player's, in a network game.
    pub fn viewers(&self, session: &Session, seat: Option<u32>) -> Range<u32> {
        let recorded = if let PlannedInput::Replay(_, recording) = &self.input {
            recording.viewer
        } else {
            None
        };
        seat.or(recorded).map_or(0..session.status().players.len() as u32, |seat| seat..seat + 1)
    }

    /// The fault or failed check that a run has ended with. Call it once.
    pub fn verdict(&self, session: &Session, source: &mut Source) -> Result<(), Failure> {
        if let Some(fault) = session.fault() {
            return Err(fault.clone().into());
        }
        if let Source::Script(script) = source {
            script.finish(session);
        }
        let failures = source.failures();
        match &self.input {
            PlannedInput::Script(path, _) | PlannedInput::Replay(path, _)
                if !failures.is_empty() =>
            {
                let lines: Vec<String> = failures
                    .iter()
                    .map(|failure| format!("{}: {failure}", path.display()))
                    .collect();
                Err(Failure::Check(lines.join("\n")))
            }
            _ => Ok(()),
        }
    }
}

/// Short enough to read out and type again.
fn new_seed() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(()) % 1_000_000
}
