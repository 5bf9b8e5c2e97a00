//! Compiled into each plugin: presents a [`Game`](crate::Game) to the host.
//!
//! Only `Typed` is generic over the game. The rest is compiled once, with this crate, which
//! keeps a game's rebuild short.

mod calls;
#[cfg(target_family = "wasm")]
mod exports;
#[cfg(target_family = "wasm")]
mod imports;
#[cfg(not(target_family = "wasm"))]
mod native;
mod run;
#[cfg(debug_assertions)]
mod shared;
mod typed;

pub use calls::{Adapter, description};
#[cfg(target_family = "wasm")]
pub use exports::{Results, autopilot, call, draw, open, print, tick};
#[cfg(not(target_family = "wasm"))]
pub use native::{describe, module};
#[cfg(debug_assertions)]
pub use shared::share_instances;
