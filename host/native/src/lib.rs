//! The native runner: a game's library or module in a child process, and both ends of the way to it.
//!
//! [`Launch::program`] makes a [`Library`] into something that a session can run. [`block_on`] is
//! how a thread polls that session.

mod child;
mod clock;
pub mod files;
mod library;
mod loader;
mod maths;
mod platform;
mod plugin;
mod program;
mod scratch;
mod serve;
mod shared;
mod socket;
mod witness;

pub use child::RUNNER_COMMAND;
pub use clock::{SystemClock, block_on};
pub use library::{Library, is_module};
pub use platform::{
    detach, end_now, keep_freed_memory, kill_detached, machine, memory_bytes, own_executable,
    patiently,
};
pub use program::Launch;
pub use scratch::Scratch;
pub use serve::{STACK_BYTES, serve};
