use std::fmt;

use plugin_api::wire::{Callback, Panic};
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
    /// How many of the game's frames a fault keeps.
    const MAX_KEPT: usize = 12;

    /// `<racer::Racer as plugin_api::Game>::update` is named `racer::Racer::update`.
    pub fn shortened(self) -> Self {
        let parts = self.function.strip_prefix('<').and_then(|rest| {
            let (owner, method) = rest.rsplit_once(">::")?;
            Some((owner.split_once(" as ").map_or(owner, |(owner, _)| owner), method))
        });
        let short = parts.map(|(owner, method)| format!("{owner}::{method}"));
        Self { function: short.unwrap_or(self.function), ..self }
    }

    pub fn location(&self) -> Option<String> {
        Some(format!("{}:{}", self.file.as_ref()?, self.line?))
    }
}

/// Whether a source file is the game's, rather than Rust's, Cabinet's or another crate's.
pub fn is_own_file(path: &str) -> bool {
    const OTHERS: [&str; 5] =
        ["/rustc/", "/rust/deps/", "/rustlib/", "/registry/src/", "plugin-api/src/"];
    // Any of these may be on the game's stack.
    const HOST: [&str; 9] =
        ["app", "driver", "native", "net", "runner", "sandbox", "session", "ui", "world"];
    let path = path.replace('\\', "/");
    let is_foreign = path.starts_with("library/")
        || OTHERS.iter().any(|part| path.contains(part))
        || HOST.iter().any(|name| path.contains(&format!("host/{name}/src/")));
    path.contains(".rs") && !is_foreign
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

    /// Adds the game's frames. With no place of its own, it takes that of the innermost.
    pub fn with_backtrace(self, mut backtrace: Vec<StackFrame>) -> Self {
        // A recursion is shown once.
        backtrace.dedup();
        backtrace.truncate(StackFrame::MAX_KEPT);
        let location = self.location.or_else(|| backtrace.first()?.location());
        Self { location, backtrace, ..self }
    }

    /// A panic inside a library is best shown at the line of the game that led to it.
    pub fn of_panic(panic: Panic, callback: Option<u32>, backtrace: Vec<StackFrame>) -> Self {
        let has_no_lines = backtrace.iter().all(|frame| frame.file.is_none());
        let location = panic.location.filter(|location| is_own_file(location) || has_no_lines);
        Self { location, ..Self::new(FaultKind::Panic, callback, panic.message) }
            .with_backtrace(backtrace)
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
