use std::path::{Path, PathBuf};

use cabinet_sim::options::{self, Choice};
use cabinet_sim::{Playback, Recording, Runner, Script, Session, Source};

use plugin_api::wire::{Keepsakes, Setup};

use crate::cli::Playing;
use crate::failure::Failure;
use crate::output;

/// How a run is to start and who plays it, before any game is loaded.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub seed: Option<u64>,
    /// Whether a run with no seed gets a new one, rather than 0.
    pub shuffle: bool,
    pub choices: Vec<Choice>,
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
        Ok(Self { seed: flags.seed, choices: flags.set.clone(), input, ..Self::default() })
    }

    /// The seed that was asked for, by flag, script or recording.
    pub fn fixed_seed(&self) -> Option<u64> {
        match &self.input {
            PlannedInput::Replay(_, recording) => Some(recording.setup.seed),
            PlannedInput::Script(_, script) => Some(self.seed.or(script.seed).unwrap_or(0)),
            PlannedInput::Player | PlannedInput::Autopilot => self.seed,
        }
    }

    pub fn begin(&self, runner: Runner) -> Result<(Session, Source), Failure> {
        let build = runner.build.clone();
        let game = &build.description;
        let seed = self.fixed_seed().unwrap_or_else(|| if self.shuffle { new_seed() } else { 0 });
        let setup = |first: &[Choice]| {
            options::setup(game, seed, &[first, &self.choices].concat())
                .map(|setup| Setup { keepsakes: self.keepsakes.clone(), ..setup })
                .map_err(|error| Failure::Usage(error.to_string()))
        };
        match &self.input {
            PlannedInput::Player => Ok((Session::start(runner, setup(&[])?)?, Source::Player)),
            PlannedInput::Autopilot => {
                Ok((Session::start(runner, setup(&[])?)?, Source::Autopilot))
            }
            PlannedInput::Script(path, script) => {
                let run = script.fit(game).map_err(Failure::file("read", path))?;
                let mut session = Session::start(runner, setup(&script.choices)?)?;
                if let Some(path) = &script.from {
                    session.impose(
                        &cabinet_sim::Snapshot::read(path)
                            .map_err(Failure::file("read", path))?
                            .state,
                        None,
                    )?;
                }
                Ok((session, Source::Script(run)))
            }
            PlannedInput::Replay(path, recording) if recording.game != game.id => {
                Err(Failure::file("replay", path)(format!(
                    "it is a recording of {}, not of {}",
                    recording.game, game.id
                )))
            }
            PlannedInput::Replay(_, recording) => {
                let session = Session::start(runner, recording.setup.clone())?;
                Ok((session, Source::Replay(Playback::new(*recording.clone()).into())))
            }
        }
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
