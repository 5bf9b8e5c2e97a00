//! The one driver that plays a run: in a window, for a preview, for a command or over a network.
//!
//! A [`Driver`] is given a [`Plan`] and an [`Environment`], and then one [`Command`] at a time. Its
//! calls are futures, so it never waits. A [`Pacer`] makes commands of the time that passes.

mod code;
mod command;
mod driver;
mod environment;
mod failure;
mod info;
mod keeper;
mod lifecycle;
mod looping;
mod meeting;
mod output;
mod pacer;
mod plan;
mod resets;
mod run;
mod stats;
mod swapping;

pub use code::{BuildEvent, Built, CodeStatus, Diagnostic};
pub use command::{Command, NOT_ONLINE};
pub use driver::Driver;
pub use environment::{Environment, SavedLoop, Stored};
pub use failure::Failure;
pub use info::{History, Network, Progress, RunInfo};
pub use meeting::NO_ANSWER;
pub use output::{Event, Output};
pub use pacer::{Pace, Pacer};
pub use plan::{Plan, PlannedInput, Role};
pub use run::Run;
pub use stats::{MEDALS, Stats};
pub use swapping::SWAPPED;
