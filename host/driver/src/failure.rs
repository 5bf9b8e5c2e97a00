use std::fmt::Display;
use std::path::Path;

use cabinet_protocol::{Fault, LoadError};
use cabinet_session::NoAutopilot;
use cabinet_session::options::OptionError;

/// Why a command did not succeed. The kind decides the exit status.
#[derive(thiserror::Error, Clone, Debug)]
pub enum Failure {
    /// Bad usage, a bad file or an unfit machine.
    #[error("{0}")]
    Usage(String),
    /// A check failed.
    #[error("{0}")]
    Check(String),
    #[error("{0}")]
    Fault(Box<Fault>),
    /// The game faulted or a check failed, and that has been said already.
    #[error("")]
    Reported,
}

impl Failure {
    pub fn usage(cause: impl Display) -> Self {
        Self::Usage(cause.to_string())
    }

    /// Makes `cannot VERB "PATH": CAUSE` of an error.
    pub fn file<'a, E: Display>(verb: &'a str, path: &'a Path) -> impl Fn(E) -> Self + 'a {
        move |cause| Self::Usage(format!("cannot {verb} \"{}\": {cause}", path.display()))
    }

    pub fn load(path: &Path, error: LoadError) -> Self {
        match error {
            LoadError::Fault(fault) => Self::Fault(fault),
            other => Self::file("load", path)(other),
        }
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Check(_) | Self::Fault(_) | Self::Reported => 1,
            Self::Usage(_) => 2,
        }
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault.into())
    }
}

impl From<OptionError> for Failure {
    fn from(error: OptionError) -> Self {
        Self::usage(error)
    }
}

impl From<NoAutopilot> for Failure {
    fn from(error: NoAutopilot) -> Self {
        Self::usage(error)
    }
}
