//! The sandbox: a game as a WebAssembly module, under wasmtime.
//!
//! A module can reach only its own memory and the host's services. [`Compiled`] makes one ready to
//! run, and [`finish`] makes one of what the compiler has built.

mod compiled;
mod finish;
mod hazards;
mod imports;
mod instance;
mod lines;

pub use compiled::{Compiled, cache_name};
pub use finish::{Finished, finish};

/// How every WebAssembly module begins.
pub const MAGIC: &[u8] = b"\0asm";
