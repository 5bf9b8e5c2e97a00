use std::path::Path;
use std::sync::Arc;
use std::task::{Context, Poll};

use crate::{LoadError, Op, Provenance, Reply};

/// One build of a game, running somewhere that contains its faults. Dropping it ends it.
pub trait Runner {
    /// Begins a batch. The one before must have ended.
    fn send(&mut self, batch: Vec<Op>);

    /// The next reply. A batch ends with `Done`, or with `Failed`, after which the runner is of no
    /// further use. A new runner replies `Loaded` and `Done` unasked.
    fn poll(&mut self, task: &mut Context<'_>) -> Poll<Reply>;
}

/// A game's code, with its files as they were when it first read them.
pub trait Program: Send + Sync {
    /// Where the code came from, for messages.
    fn path(&self) -> &Path;

    /// The hash of the code alone.
    fn hash(&self) -> u64;

    /// With the files that its runners have read so far.
    fn provenance(&self) -> Provenance;

    fn spawn(&self) -> Result<Box<dyn Runner>, LoadError>;

    /// The same code, which has yet to read any file.
    fn with_current_files(&self) -> Arc<dyn Program>;
}
