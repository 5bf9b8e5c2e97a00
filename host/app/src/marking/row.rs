use std::fmt;

use cabinet_driver::Failure;
use plugin_api::Outcome;
use serde::{Deserialize, Serialize};

use crate::checks::Check;

/// All that was found of one game.
#[derive(Serialize, Deserialize, Clone, Default)]
pub struct Row {
    /// As it was given.
    pub game: String,
    pub id: Option<String>,
    pub passed: bool,
    pub checks: Vec<Check>,
    /// These fail no check.
    pub warnings: Vec<String>,
    pub screenshot: Option<String>,
    /// The end of what it printed.
    pub log: Vec<String>,
    /// These two are absent if no tick has run.
    pub score: Option<i64>,
    pub outcome: Option<Outcome>,
}

impl Row {
    pub(super) fn unloadable(failure: Failure) -> Self {
        Self { checks: vec![Check::new("build and load", Err(failure))], ..Self::default() }
    }

    /// A project in the present folder goes by its id.
    pub fn name(&self) -> &str {
        self.id.as_ref().filter(|_| self.game == ".").unwrap_or(&self.game)
    }

    pub fn checks_passed(&self) -> usize {
        self.checks.iter().filter(|check| check.passed).count()
    }

    /// The outcome as JSON has it, or nothing.
    pub fn outcome_word(&self) -> String {
        self.outcome.map(|outcome| format!("{outcome:?}").to_lowercase()).unwrap_or_default()
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = if self.passed { "ok  " } else { "FAIL" };
        let (name, passed, checks) = (self.name(), self.checks_passed(), self.checks.len());
        let picture = self.screenshot.as_deref().unwrap_or("no picture");
        write!(f, "{verdict}  {name:<24} {passed}/{checks} checks  {picture}")?;
        if let Some(score) = self.score {
            write!(f, "  score {score}, {}", self.outcome_word())?;
        }
        for Check { name, message, .. } in &self.checks {
            if let Some(message) = message.as_ref().map(|it| it.replace('\n', "\n        ")) {
                write!(f, "\n      {name}: {message}")?;
            }
        }
        for warning in &self.warnings {
            write!(f, "\n      warning: {}", warning.replace('\n', "\n      "))?;
        }
        let mut log = self.log.iter().filter(|_| !self.passed);
        log.try_for_each(|line| write!(f, "\n      printed: {line}"))
    }
}
