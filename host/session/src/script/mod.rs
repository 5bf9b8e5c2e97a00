//! Input scripts, which people type. The format is in `docs/scripts.md`.

mod expect;
mod menu;
mod parse;
mod run;
#[cfg(test)]
mod tests;
mod write;

use std::path::PathBuf;

use glam::{Vec2, Vec3};
use plugin_api::wire::MenuEvent;

use crate::options::Choice;
use expect::Expect;
pub use run::ScriptRun;

/// A day of play.
const MAX_TICK: u64 = 24 * 60 * 60 * plugin_api::TICKS_PER_SECOND as u64;

#[derive(thiserror::Error, Debug, PartialEq)]
#[error("line {0}: {1}")]
pub struct ScriptError(pub usize, pub String);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub seed: Option<u64>,
    pub players: Option<u32>,
    pub choices: Vec<Choice>,
    /// A saved state to begin from, relative to the script.
    pub from: Option<PathBuf>,
    autopilot: bool,
    /// In order of tick, and then of line.
    lines: Vec<Line>,
}

#[derive(Clone, Debug, PartialEq)]
struct Line {
    number: usize,
    tick: u64,
    /// Counted from 0.
    player: usize,
    action: Action,
}

#[derive(Clone, Debug, PartialEq)]
enum Action {
    Hold(String),
    Release(String),
    Tap(String),
    Look(Vec2),
    Wheel(f32),
    Stick(usize, Vec2),
    Point(Vec2, Vec3, Vec3),
    Menu(Vec<MenuEvent>),
    Expect(Expect),
}

impl Script {
    pub const MAX_BYTES: usize = 32 << 20;

    /// Whether it neither presses nor expects anything.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }
}
