//! What each way for a module to go wrong is called.

use cabinet_protocol::{Fault, FaultKind, StackFrame, causes};
use plugin_api::wire::Panic;

/// Why a call to a module did not return.
#[derive(thiserror::Error, Clone, Debug)]
pub enum Stop {
    #[error("it panicked")]
    Panicked(Panic),
    #[error("{}", causes::out_of_memory(causes::GROWING_LIST))]
    OutOfMemory,
    #[error("{}", causes::STACK_OVERFLOW)]
    StackOverflow,
    /// Rust's stack comes first in the memory, so that it overflows to outside.
    #[error("it reached outside its memory, which in safe code is a {}", causes::STACK_OVERFLOW)]
    OutOfBounds,
    #[error("it aborted, called `exit`, or asked for gigabytes of memory at once")]
    Unreachable,
    #[error("{0}")]
    Other(String),
}

/// A stop, with the game's frames at that moment.
pub struct Trap {
    pub stop: Stop,
    pub backtrace: Vec<StackFrame>,
}

impl Trap {
    pub(crate) fn into_fault(self, callback: u32) -> Fault {
        match self.stop {
            Stop::Panicked(panic) => Fault::of_panic(panic, Some(callback), self.backtrace),
            stop => Fault::new(FaultKind::Crash, Some(callback), stop.to_string())
                .with_backtrace(self.backtrace),
        }
    }
}
