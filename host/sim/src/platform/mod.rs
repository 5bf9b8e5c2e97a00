//! What differs between systems: catching a crash in the act, and naming it afterwards.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod system;

pub use system::{Traps, cause_of_death, detach, end_now, kill_detached, own_executable};

pub const STACK_OVERFLOW: &str =
    "stack overflow: a function calls itself without end, or a local value is huge";
pub const BAD_MEMORY: &str = "segmentation fault: it used memory that is not its own";
pub const ABORT: &str = "it aborted";

/// A thread that was stopped by a crash or by [`Traps::interrupt`].
pub struct Trapped {
    /// `None` for an interruption.
    pub cause: Option<String>,
    pub addresses: Vec<usize>,
}
