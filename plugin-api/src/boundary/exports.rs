//! The calls between the host and a game that is a WebAssembly module. They are frozen.
//!
//! The host keeps the bytes that it has for a module, and tells their length. The module makes
//! room, and calls `fetch`. So the host never allocates in a module's memory.
//!
//! Each export takes the lengths of two arguments, which are fetched as one, and returns the address
//! of four `u32`: the address and the length of each of two results. Those last until the next call.
//!
//! | Export | Arguments | Results |
//! |---|---|---|
//! | [`OPEN`] | | A `wire::Description` |
//! | [`CALL`] | A `wire::Request`, a state | A `wire::Response`, a state |
//! | [`TICK`] | An `Input` for each player | A `wire::Ticked` |
//! | [`AUTOPILOT`] | The player, as a `u32` | An `Input`, or nothing |
//! | [`DRAW`] | A `wire::View` | A `wire::Drawing`, its `Instance`s |
//!
//! The imports are in [`IMPORTS`]: the seven of [`Services`](super::Services), `fetch`, `print` and
//! `panicked`. A list is an address and a length in bytes. A service that has an answer returns its
//! length, or [`NO_ANSWER`].

pub const IMPORTS: &str = "cabinet";
pub const NO_ANSWER: u32 = u32::MAX;

pub const OPEN: &str = "cabinet_open";
pub const CALL: &str = "cabinet_call";
pub const TICK: &str = "cabinet_tick";
pub const AUTOPILOT: &str = "cabinet_autopilot";
pub const DRAW: &str = "cabinet_draw";
/// The host never calls this one. `cabinet export` leads `println!` and its kin to it.
pub const PRINT: &str = "cabinet_print";
