//! Input scripts, which people type. The format is in `docs/scripts.md`.

mod expect;
mod parse;
mod run;
#[cfg(test)]
mod tests;
mod write;

use std::io::Read;
use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};

use crate::options::Choice;
use expect::Expect;
pub use run::ScriptRun;

const MAX_BYTES: u64 = 32 << 20;
/// A day of play.
const MAX_TICK: u64 = 24 * 60 * 60 * plugin_api::TICKS_PER_SECOND as u64;

#[derive(thiserror::Error, Debug, PartialEq)]
pub enum ScriptError {
    #[error("{0}")]
    Unreadable(String),
    #[error("line {0}: {1}")]
    Line(usize, String),
}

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
    Expect(Expect),
}

impl Script {
    /// Whether it neither presses nor expects anything.
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn read(path: &Path) -> Result<Self, ScriptError> {
        let mut bytes = Vec::new();
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| ScriptError::Unreadable(error.to_string()))? as u64 > MAX_BYTES {
            return Err(ScriptError::Unreadable(format!(
                "it is over the limit of {} MB",
                MAX_BYTES >> 20
            )));
        }
        let mut script = Self::parse(&encoding_rs::UTF_8.decode(&bytes).0)?;
        script.from = script.from.map(|from| path.with_file_name(from));
        Ok(script)
    }
}
