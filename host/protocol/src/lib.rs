//! What the host and a runner say to each other, and the few things that every crate needs.
//!
//! A [`Program`] starts [`Runner`]s. The host sends a runner a batch of [`Op`]s, and polls it for
//! each [`Reply`].

pub mod causes;
mod clock;
mod fault;
mod game_log;
mod load;
mod messages;
mod provenance;
mod runner;
mod text;

pub use clock::{Clock, poll_for};
pub use fault::{Fault, FaultKind, StackFrame, is_own_file};
pub use game_log::GameLog;
pub use load::{LoadError, MAX_LIBRARY_BYTES, MAX_MODULE_BYTES, Unfit};
pub use messages::{Ask, Drawn, Op, Reply, TickTime, Wire, WireKind, decode, pack, unpack};
pub use provenance::Provenance;
pub use runner::{Program, Runner};
pub use text::{cut_short, printable};

pub const MAX_PLAYERS: u32 = 4;
/// The platform of a sandboxed game, which plays alike wherever it is.
pub const PORTABLE: &str = "WebAssembly";
/// The most memory that a game may use.
pub const MAX_MEMORY_BYTES: u64 = 2 << 30;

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
    let names: Vec<&str> = names.iter().map(T::as_ref).collect();
    if names.is_empty() { "none".into() } else { names.join(", ") }
}
