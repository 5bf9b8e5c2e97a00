//! A game's state as bytes, and back again, also when its type has changed in between.
//!
//! A state is a MessagePack map of `context` and `game`. Structs are maps by field name, a unit
//! variant is its name, and any other variant is a map of one entry. Three details keep it exact:
//! `Some(x)` is written as `{nil: x}` where `x` alone could be taken for `None`; a field left out
//! by `skip_serializing_if` holds an empty extension; and hash maps and sets are sorted.

mod access;
mod lessons;
mod reader;
mod writer;

use std::fmt::{self, Display};

pub use rmpv::Value;
use serde::{Deserialize, Serialize};

use crate::wire::{Reset, SavedContext};
use lessons::Lessons;
pub use reader::Reader;
pub use writer::Writer;

/// The largest state, in bytes.
pub const MAX_BYTES: usize = 32 << 20;
/// The deepest nesting of lists, maps and structs.
pub const MAX_DEPTH: usize = 200;
/// Each attempt at carrying a state over learns one thing about the new type.
const MAX_ATTEMPTS: usize = 2000;

#[derive(Debug)]
pub struct Error(Box<Problem>);

#[derive(Debug)]
enum Problem {
    MissingField(&'static str),
    DuplicateField(&'static str),
    /// The attempt failed, but the next one will do better.
    Learned,
    Other(String),
}

impl Error {
    fn new(message: impl Display) -> Self {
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

/// The two halves of a state.
#[derive(Clone, Debug)]
pub struct Parts {
    pub context: SavedContext,
    pub game: Value,
}

impl Parts {
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let Value::Map(halves) = parse(bytes)? else {
            return Err(Error::new("this is not a saved state"));
        };
        let Ok([(_, context), (_, game)]) = <[_; 2]>::try_from(halves) else {
            return Err(Error::new("this is not a saved state"));
        };
        Ok(Self { context: restore(&context, &|reader| SavedContext::deserialize(reader))?, game })
    }

    pub fn write(&self) -> Result<Vec<u8>, Error> {
        write_whole(&self.context, &|writer| writer.tree(&self.game))
    }
}

pub(crate) fn write_whole(
    context: &SavedContext,
    game: &dyn Fn(&mut Writer) -> Result<(), Error>,
) -> Result<Vec<u8>, Error> {
    let mut writer = Writer::default();
    writer.map_header(2);
    writer.text("context");
    context.serialize(&mut writer)?;
    writer.text("game");
    game(&mut writer)?;
    writer.finish()
}

/// Any value as the tree that it is saved as.
pub fn to_tree(value: &impl Serialize) -> Result<Value, Error> {
    parse(&to_bytes(value)?)
}

pub(crate) fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>, Error> {
    let mut writer = Writer::default();
    value.serialize(&mut writer)?;
    writer.finish()
}

pub(crate) fn parse(mut bytes: &[u8]) -> Result<Value, Error> {
    // The decoder counts each level twice, and a variant or `Some` can add a map of its own.
    rmpv::decode::read_value_with_max_depth(&mut bytes, 4 * MAX_DEPTH + 16).map_err(Error::new)
}

/// The entry of a map that has this name.
pub fn field<'a>(map: &'a Value, name: &str) -> Option<&'a Value> {
    map.as_map()?.iter().find(|(key, _)| key.as_str() == Some(name)).map(|(_, value)| value)
}

/// Reads a value that the same type wrote.
pub fn restore<T>(
    saved: &Value,
    read: &dyn Fn(Reader<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let lessons = Lessons::default();
    let value = read(Reader::root(saved, None, &lessons))?;
    match lessons.take_resets().first() {
        None => Ok(value),
        Some(reset) => {
            Err(Error::new(format_args!("`{}` does not read back as it was saved", reset.field)))
        }
    }
}

/// Reads a value that another version of the type wrote. Each field takes its old value if that
/// fits, else the one in `fresh`, else a neutral one.
pub fn carry<T>(
    old: &Value,
    fresh: &Value,
    read: &dyn Fn(Reader<'_>) -> Result<T, Error>,
) -> Result<(T, Vec<Reset>), Error> {
    let lessons = Lessons::open();
    let reader = Reader::root(old, Some(fresh), &lessons);
    let mut attempts = 1;
    loop {
        let result = read(reader).map_err(|error| reader.learn(error));
        let resets = lessons.take_resets();
        match result {
            Err(error) if matches!(*error.0, Problem::Learned) && attempts < MAX_ATTEMPTS => {
                attempts += 1
            }
            result => return Ok((result?, resets)),
        }
    }
}
