//! All that a driver needs on this computer: its plan's files, a runner, a socket and a thread.

mod address;
mod asset_watcher;
mod config;
mod environment;
mod events;
mod inputs;
mod socket;

pub use asset_watcher::watch_assets;
pub use config::{RunConfig, RunThread};
pub use events::EventFormat;
pub use inputs::{read_recording, read_script, script_input};
