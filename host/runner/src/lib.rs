//! The runner's side of the protocol, written once for every kind of runner.
//!
//! A [`Simulation`] carries out operations on a [`LoadedGame`], which calls back on
//! [`HostServices`].

mod services;
mod simulation;

pub use services::{Activity, HostServices, ReadFile};
pub use simulation::{LoadedGame, Replies, Simulation};
