//! The runner's side of the protocol, written once for every kind of runner.
//!
//! A [`Simulation`] carries out operations on a [`LoadedGame`], which calls back on
//! [`HostServices`].

mod description;
mod levels;
mod limits;
mod services;
mod simulation;
mod untrusted;

pub use description::read_description;
pub use levels::ReadFile;
pub use limits::{Look, Meter, Progress};
pub use services::{Activity, HostServices};
pub use simulation::{LoadedGame, Replies, Simulation};
pub use untrusted::{Untrusted, read_untrusted_description};
