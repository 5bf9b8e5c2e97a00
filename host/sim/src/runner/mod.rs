//! Runs one build of a game, in a child process that contains its faults.

mod child;
mod game_log;
pub(crate) mod protocol;
mod readings;
mod serve;
mod services;
pub(crate) mod simulation;
pub(crate) mod witness;

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use cabinet_media::Store;
use cabinet_scene::Composer;
use plugin_api::wire::Description;

use crate::{Fault, Library, Unfit, platform};
use child::Child;
pub use game_log::GameLog;
use protocol::{Op, Reply};
use readings::Readings;
pub use serve::serve;
use simulation::Simulation;

/// The host's executable must call [`serve`] when given this word and a library.
pub const RUNNER_COMMAND: &str = "__runner";
/// How long one callback may take.
pub const HANG_LIMIT: Duration = Duration::from_secs(2);

/// How runners are started.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// The host's executable, if it is not this process's own.
    pub executable: Option<PathBuf>,
    /// For debuggers and profilers. Only panics are contained then, and nothing is unloaded.
    pub in_process: bool,
    pub log: GameLog,
    /// The game's files. A runner reads none itself, so each is loaded and warned of once.
    pub assets: Arc<Store>,
}

/// A library that is known to be a game, with its files as they were when it first read them.
#[derive(Debug)]
pub struct Build {
    pub library: Arc<Library>,
    pub description: Description,
    readings: Arc<Readings>,
}

#[derive(thiserror::Error, Clone, Debug)]
pub enum LoadError {
    #[error(transparent)]
    Unfit(#[from] Unfit),
    #[error("{}: {}", .0.summary, .0.message)]
    Fault(Box<Fault>),
    #[error("no process can be started to run it: {0}")]
    Spawn(String),
}

pub struct Runner {
    pub build: Arc<Build>,
    pub(crate) launch: Launch,
    /// Holds what this runner's game has cached.
    pub(crate) composer: Composer,
    place: Place,
}

enum Place {
    Child(Child),
    Here(Simulation),
}

impl Runner {
    pub fn open(launch: &Launch, library: Arc<Library>) -> Result<Self, LoadError> {
        Self::reading(launch, library, Readings::new(launch.assets.clone()).into())
    }

    /// Another runner of the same build.
    pub(crate) fn reopen(launch: &Launch, build: &Arc<Build>) -> Result<Self, LoadError> {
        let runner = Self::reading(launch, build.library.clone(), build.readings.clone())?;
        Ok(Self { build: build.clone(), ..runner })
    }

    fn reading(
        launch: &Launch,
        library: Arc<Library>,
        readings: Arc<Readings>,
    ) -> Result<Self, LoadError> {
        let (place, description) = if launch.in_process {
            let readings = readings.clone();
            let ask = Rc::new(move |question| readings.answer(question));
            let (simulation, description) = Simulation::open(library.path(), ask)?;
            (Place::Here(simulation), description)
        } else {
            let executable = launch.executable.clone().map_or_else(platform::own_executable, Ok);
            let child = executable.and_then(|executable| {
                Child::spawn(&executable, library.path(), launch.log.clone(), readings.clone())
            });
            let mut child = child.map_err(|error| LoadError::Spawn(error.to_string()))?;
            let mut loaded = None;
            let ended = child.listen(&mut |reply| {
                if let Reply::Loaded(result) = reply {
                    loaded = Some(result);
                }
            });
            let description = loaded.transpose()?;
            ended.map_err(|fault| LoadError::Fault(fault.into()))?;
            (Place::Child(child), description.unwrap_or_default())
        };
        let build = Arc::new(Build { library, description, readings });
        let composer = Composer::new(launch.assets.clone());
        Ok(Self { build, launch: launch.clone(), composer, place })
    }

    /// After a fault the runner is of no further use.
    pub(crate) fn run(&mut self, ops: Vec<Op>, each: &mut dyn FnMut(Reply)) -> Result<(), Fault> {
        match &mut self.place {
            Place::Child(child) => child.run(&ops, each),
            Place::Here(simulation) => simulation.run(ops, each),
        }
    }
}

impl Build {
    pub fn control_names(&self) -> Vec<String> {
        self.description.controls.iter().map(|control| control.name.clone()).collect()
    }
}
