//! What a player keeps: settings, results, saves, replays and each game's keepsakes.
//!
//! No trouble with a file stops play. It becomes one of the home's warnings.

pub mod file;
pub mod keepsakes;
pub mod results;
pub mod runs;
pub mod settings;
mod typed_toml;
