//! The sandbox: a game as a WebAssembly module.
//!
//! A module can reach only its own memory and the services of a [`Host`]. [`start`] makes a game of
//! one that some engine is running. On a desktop that engine is wasmtime, and `finish` makes a
//! module of what the compiler has built.

#[cfg(not(target_family = "wasm"))]
mod compiled;
#[cfg(not(target_family = "wasm"))]
mod finish;
mod game;
#[cfg(not(target_family = "wasm"))]
mod hazards;
mod imports;
#[cfg(not(target_family = "wasm"))]
mod instance;
mod lines;
mod memory;
mod stop;

#[cfg(not(target_family = "wasm"))]
pub use compiled::{Compiled, cache_name};
#[cfg(not(target_family = "wasm"))]
pub use finish::{Finished, finish};
pub use game::{Export, Instance, start};
pub use imports::{Host, unknown_import};
pub use lines::Lines;
pub use memory::Memory;
pub use stop::{Stop, Trap};

/// How every WebAssembly module begins.
pub const MAGIC: &[u8] = b"\0asm";
