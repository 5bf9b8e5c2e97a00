use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::{Context, Poll};

use cabinet_media::{Readings, Store};
use cabinet_protocol::{GameLog, LoadError, Op, PORTABLE, Program, Provenance, Reply, Runner};
use cabinet_runner::Simulation;

use crate::child::Child;
use crate::{Library, maths, platform, plugin};

/// How runners are started.
#[derive(Clone, Default)]
pub struct Launch {
    /// The host's executable, if it is not this process's own.
    pub executable: Option<PathBuf>,
    /// For debuggers and profilers. Only panics are contained then, and nothing is unloaded.
    pub in_process: bool,
    pub log: GameLog,
    /// Whether what the game prints also goes to standard error.
    pub echoes_log: bool,
    /// The game's files. A runner reads none itself, so each is loaded and warned of once.
    pub assets: Arc<Store>,
}

impl Launch {
    pub fn program(&self, library: Arc<Library>) -> Arc<dyn Program> {
        let readings = Arc::new(Readings::new(self.assets.clone()));
        Arc::new(NativeProgram { launch: self.clone(), library, readings })
    }
}

struct NativeProgram {
    launch: Launch,
    library: Arc<Library>,
    readings: Arc<Readings>,
}

impl Program for NativeProgram {
    fn path(&self) -> &Path {
        &self.library.source
    }

    fn hash(&self) -> u64 {
        self.library.hash
    }

    fn provenance(&self) -> Provenance {
        let cabinet = env!("CARGO_PKG_VERSION").into();
        let system = if self.library.is_sandboxed() { PORTABLE.into() } else { platform::system() };
        let maths = if self.library.calls_system_maths { *maths::FINGERPRINT } else { 0 };
        Provenance { cabinet, system, maths, files: self.readings.hashes() }
    }

    fn spawn(&self) -> Result<Box<dyn Runner>, LoadError> {
        let Launch { executable, in_process, log, echoes_log, .. } = self.launch.clone();
        let (library, readings) = (&self.library, self.readings.clone());
        if in_process {
            let read_file = Box::new(move |question| readings.answer(question));
            let (simulation, description) =
                plugin::open(library.path(), library.compiled(), read_file)?;
            let replies = [Reply::Loaded(Ok(description)), Reply::Done].into();
            return Ok(Box::new(InProcess { simulation, replies }));
        }
        let executable = executable.map_or_else(platform::own_executable, Ok);
        let child = executable.and_then(|it| Child::spawn(&it, library, log, echoes_log, readings));
        Ok(Box::new(child.map_err(|error| LoadError::Spawn(error.to_string()))?))
    }

    fn with_current_files(&self) -> Arc<dyn Program> {
        self.launch.program(self.library.clone())
    }
}

/// A runner that carries out each batch as it is sent.
struct InProcess {
    simulation: Simulation,
    replies: VecDeque<Reply>,
}

impl Runner for InProcess {
    fn send(&mut self, batch: Vec<Op>) {
        self.simulation.run(batch, &mut self.replies);
    }

    fn poll(&mut self, _: &mut Context<'_>) -> Poll<Reply> {
        Poll::Ready(self.replies.pop_front().unwrap_or(Reply::Done))
    }
}
