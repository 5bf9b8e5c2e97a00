use std::fmt::{self, Display};

/// Each attempt at carrying a state over learns one thing about the new type.
pub(super) const MAX_ATTEMPTS: usize = 2000;

#[derive(Debug)]
pub struct Error(pub(super) Box<Problem>);

#[derive(Debug)]
pub(super) enum Problem {
    MissingField(&'static str),
    DuplicateField(&'static str),
    /// The attempt failed, but the next one will do better.
    Learned,
    Other(String),
}

impl Error {
    pub(super) fn new(message: impl Display) -> Self {
        Self(Box::new(Problem::Other(message.to_string())))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            Problem::MissingField(name) => write!(f, "the field `{name}` is missing"),
            Problem::DuplicateField(name) => write!(f, "the field `{name}` is there twice"),
            Problem::Learned => {
                write!(f, "the state's type changed in over {MAX_ATTEMPTS} ways at once")
            }
            Problem::Other(message) => f.write_str(message),
        }
    }
}

impl std::error::Error for Error {}

impl serde::ser::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl serde::de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }

    fn missing_field(name: &'static str) -> Self {
        Self(Box::new(Problem::MissingField(name)))
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self(Box::new(Problem::DuplicateField(name)))
    }
}
