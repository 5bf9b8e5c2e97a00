use serde::{Deserialize, Serialize};

use crate::Fault;

pub const MAX_LIBRARY_BYTES: u64 = 1 << 30;
pub const MAX_MODULE_BYTES: u64 = 32 << 20;

/// Why a file cannot be played. Each reads as one sentence after "cannot load FILE: ".
#[derive(thiserror::Error, Serialize, Deserialize, Clone, Debug, PartialEq, Eq)]
pub enum Unfit {
    #[error("it cannot be read: {0}")]
    Unreadable(String),
    #[error("no copy of it can be made: {0}")]
    NoCopy(String),
    #[error("it is over the limit of {} MB for a library", MAX_LIBRARY_BYTES >> 20)]
    TooLarge,
    #[error("it is not a library, so build the game with `crate-type = [\"cdylib\"]`")]
    NotALibrary,
    #[error("the library is cut short or damaged, so copy or build it again")]
    Incomplete,
    #[error("it was built for {theirs}, and this computer is {ours}")]
    OtherMachine { theirs: String, ours: String },
    #[error("the system cannot open it: {0}")]
    Refused(String),
    #[error("it is a library but not a Cabinet game, as it has no `export_game!`")]
    NotAGame,
    #[error("it was built with plugin-api {theirs}, and this Cabinet needs {ours}, so rebuild it")]
    OtherVersion { theirs: String, ours: String },
    #[error("it was built for another ABI, so rebuild it with this Cabinet's unchanged plugin-api")]
    OtherLayout,
    #[error("it needs a newer version of Cabinet")]
    NeedsNewerHost,
    #[error("its INFO is wrong: {0}")]
    BadInfo(String),
    #[error("it is over the limit of {} MB for a module", MAX_MODULE_BYTES >> 20)]
    ModuleTooLarge,
    #[error("it is not a WebAssembly module that Cabinet can run: {0}")]
    BadModule(String),
    #[error("it needs `{0}` from outside, and a sandboxed game gets only Cabinet's own services")]
    WantsOut(String),
}

/// Why no runner could be had.
#[derive(thiserror::Error, Clone, Debug)]
pub enum LoadError {
    #[error(transparent)]
    Unfit(#[from] Unfit),
    #[error("{}: {}", .0.summary, .0.message)]
    Fault(Box<Fault>),
    #[error("no process can be started to run it: {0}")]
    Spawn(String),
}
