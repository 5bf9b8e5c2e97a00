use std::fmt;

use plugin_api::wire::Callback;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    Panic,
    Crash,
    Hang,
    Exit,
}

/// How a game's code went wrong.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct Fault {
    pub kind: FaultKind,
    /// Such as "the game panicked in `update`".
    pub summary: Box<str>,
    pub message: String,
    /// `file:line`, perhaps with a column.
    pub location: Option<String>,
    /// The line of source that was running, if its file could be read.
    pub source: Option<Box<str>>,
    /// How many ticks had run.
    pub tick: u64,
    /// The game's own frames, innermost first.
    pub backtrace: Vec<StackFrame>,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub struct StackFrame {
    pub function: String,
    /// Absent in a build without debug information.
    pub file: Option<String>,
    pub line: Option<u32>,
}

impl StackFrame {
    pub fn location(&self) -> Option<String> {
        Some(format!("{}:{}", self.file.as_ref()?, self.line?))
    }
}

impl Fault {
    pub fn new(kind: FaultKind, callback: Option<u32>, message: impl Into<String>) -> Self {
        let verb = match kind {
            FaultKind::Panic => "panicked",
            FaultKind::Crash => "crashed",
            FaultKind::Hang => "hung",
            FaultKind::Exit => "exited",
        };
        let summary = format!("the game {verb} {}", callback.map_or("", Callback::phrase));
        Self {
            kind,
            summary: summary.trim_end().into(),
            message: message.into(),
            location: None,
            source: None,
            tick: 0,
            backtrace: Vec::new(),
        }
    }

    /// The game returned, but with something that the host cannot use.
    pub fn refusal(summary: &str, message: impl ToString) -> Self {
        Self { summary: summary.into(), ..Self::new(FaultKind::Panic, None, message.to_string()) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, at tick {}: {}", self.summary, self.tick, self.message)?;
        if let Some(location) = &self.location {
            write!(f, "\n  at {location}")?;
        }
        if let Some(source) = &self.source {
            write!(f, "\n      {source}")?;
        }
        for frame in &self.backtrace {
            write!(f, "\n  in {}", frame.function)?;
            if let Some(location) = frame.location() {
                write!(f, " ({location})")?;
            }
        }
        Ok(())
    }
}

impl std::error::Error for Fault {}
