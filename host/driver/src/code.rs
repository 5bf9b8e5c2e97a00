//! What a watcher tells of a game's code.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use cabinet_protocol::Program;
use serde::Serialize;

use crate::Failure;

/// What a watcher tells a driver.
pub enum BuildEvent {
    Began,
    Failed(Vec<Diagnostic>),
    Built(Built),
}

pub struct Built {
    pub program: Arc<dyn Program>,
    /// When the change was first noticed, and when the program was whole.
    pub saved: Duration,
    pub written: Duration,
    pub build_time: Duration,
    pub warnings: Vec<Diagnostic>,
}

/// Why the newest code is not the code that runs.
#[derive(Clone, Default)]
pub enum CodeStatus {
    #[default]
    Current,
    Building,
    Broken(Vec<Diagnostic>),
    Refused(Failure),
}

/// An error or a warning from a build.
#[derive(Serialize, Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub message: String,
    pub file: Option<String>,
    pub line: Option<usize>,
    /// As the compiler prints it.
    pub rendered: String,
}

impl Diagnostic {
    /// One line, with its place if it has one.
    pub fn headline(&self) -> String {
        let place =
            self.file.as_ref().zip(self.line).map(|(file, line)| format!("{file}:{line}  "));
        place.unwrap_or_default() + self.message.lines().next().unwrap_or_default()
    }

    /// As the compiler prints them.
    pub fn render_all(errors: &[Self]) -> String {
        errors.iter().map(|error| error.rendered.trim_end()).collect::<Vec<_>>().join("\n\n")
    }

    pub fn plain(message: impl Display) -> Self {
        let rendered = format!("error: {message}");
        Self { message: message.to_string(), file: None, line: None, rendered }
    }
}
