//! Runs games, and knows no window and no GL.
//!
//! A [`Library`] is loaded by a [`Runner`], and played in a [`Session`], whose timeline of
//! snapshots and inputs outlives any runner. Input comes from [`Devices`], a [`Script`], the
//! game's autopilot or a [`Recording`].

mod button;
mod clock;
mod collision;
mod devices;
mod fault;
mod loader;
pub mod options;
mod platform;
mod playback;
mod recording;
mod runner;
mod script;
mod session;
mod source;
mod timeline;
mod track;
pub mod tree;

pub use button::{Bindings, Button};
pub use clock::Clock;
pub use devices::Devices;
pub use fault::{Fault, FaultKind, StackFrame};
pub use loader::{Library, Scratch, Unfit};
pub use platform::{detach, keep_freed_memory, kill_detached, machine};
pub use playback::{Difference, Playback};
pub use recording::{Recording, RecordingError};
pub use runner::{Build, GameLog, HANG_LIMIT, Launch, LoadError, RUNNER_COMMAND, Runner, serve};
pub use script::{Script, ScriptError, ScriptRun};
pub use session::{Drive, NoAutopilot, Session, StartChange, Swap, TickTime};
pub use source::Source;
pub use timeline::{MEMORY_CAP_BYTES, Snapshot, Timeline};
pub use track::{Track, rebind};

pub const MAX_PLAYERS: u32 = 4;

/// The hash of states and libraries: XXH3, 64 bits. Recordings hold it, so it can never change.
pub fn hash(bytes: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(bytes)
}

/// Names that people type match in any letter case.
pub fn same_name(a: &str, b: &str) -> bool {
    a.to_lowercase() == b.to_lowercase()
}

/// The valid names, for a message about an invalid one.
pub fn listed<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    let names: Vec<T> = names.into_iter().collect();
    if names.is_empty() {
        "none".into()
    } else {
        names.iter().map(T::as_ref).collect::<Vec<_>>().join(", ")
    }
}

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
