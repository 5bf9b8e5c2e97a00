//! What crosses between a game and the host. Both sides compile it.
//!
//! Lists cross as frozen `records`. Whatever may grow crosses as bytes, in the named-field types of
//! [`wire`]. A native plugin passes both through the tables of `abi`, and a WebAssembly module
//! through [`exports`].

#![allow(missing_docs, reason = "no game sees it")]

#[cfg(not(target_family = "wasm"))]
pub mod abi;
pub mod exports;
#[cfg(not(target_family = "wasm"))]
pub mod header;
#[cfg(not(target_family = "wasm"))]
pub mod host_box;
pub mod input;
pub mod physics;
pub mod records;
mod services;
pub mod skeleton;
pub mod wire;

pub use services::Services;
