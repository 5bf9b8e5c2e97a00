//! The three ways to read a value.

use rmpv::Value;
use serde::de::DeserializeOwned;

use super::carrying::{Lessons, Place};
use super::error::{MAX_ATTEMPTS, Problem};
use super::exact::Cursor;
use super::{Error, Reader};
use crate::wire::Reset;

/// Calls a type's `Deserialize`.
pub type Read<'a, T> = &'a dyn Fn(Reader<'_>) -> Result<T, Error>;

/// Reads a value from the very bytes that the same type wrote. It is several times as fast as the
/// other two, and gives nothing if anything is amiss.
pub fn restore_exact<T>(bytes: &[u8], read: Read<'_, T>) -> Option<T> {
    let cursor = Cursor::new(bytes);
    read(Reader::Exact(cursor.start())).ok().filter(|_| cursor.has_read_all())
}

/// Reads what the host has written with `wire::encode`. A game has this reader anyway, and
/// `wire::decode` would add a quarter to its code.
pub(crate) fn from_host<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    restore_exact(bytes, &|reader| T::deserialize(reader))
}

/// Reads a value that the same type wrote, and names the first field that does not fit.
pub fn restore_tree<T>(saved: &Value, read: Read<'_, T>) -> Result<T, Error> {
    let lessons = Lessons::default();
    let value = read(Reader::Carry(Place::root(saved, None, &lessons)))?;
    match lessons.take_resets().first() {
        None => Ok(value),
        Some(reset) => {
            Err(Error::new(format_args!("`{}` does not read back as it was saved", reset.field)))
        }
    }
}

/// Reads a value that another version of the type wrote. Each field takes its old value if that
/// fits, else the one in `fresh`, else a neutral one.
pub fn carry<T>(old: &Value, fresh: &Value, read: Read<'_, T>) -> Result<(T, Vec<Reset>), Error> {
    let lessons = Lessons::open();
    let root = Place::root(old, Some(fresh), &lessons);
    let mut attempts = 1;
    loop {
        let result = read(Reader::Carry(root)).map_err(|error| root.learn(error));
        let resets = lessons.take_resets();
        match result {
            Err(error) if matches!(*error.0, Problem::Learned) && attempts < MAX_ATTEMPTS => {
                attempts += 1
            }
            result => return Ok((result?, resets)),
        }
    }
}
