//! Reads a state straight from the bytes that the same type wrote, with no tree in between.
//!
//! Whatever is not just as the type would write it stops the cursor. The type is then given zeros
//! until it is done, and the result is thrown away.

use std::cell::Cell;

use rmp::{Marker, decode};

use super::MAX_DEPTH;
use super::writer::{NIL, SKIPPED, SOME};

pub struct Cursor<'a> {
    bytes: &'a [u8],
    /// Absent once it has stopped.
    position: Cell<Option<usize>>,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: Cell::new(Some(0)) }
    }

    pub fn start(&'a self) -> Next<'a> {
        Next { cursor: self, depth: 0 }
    }

    pub fn has_stopped(&self) -> bool {
        self.position.get().is_none()
    }

    pub fn has_read_all(&self) -> bool {
        self.position.get() == Some(self.bytes.len())
    }
}

/// The value that a cursor has come to.
#[derive(Clone, Copy)]
pub struct Next<'a> {
    cursor: &'a Cursor<'a>,
    depth: usize,
}

fn read_text<'a>(rest: &mut &'a [u8]) -> Option<&'a str> {
    let length = decode::read_str_len(rest).ok()?;
    str::from_utf8(rest.split_off(..length as usize)?).ok()
}

impl<'a> Next<'a> {
    pub fn marker(self) -> Option<Marker> {
        self.rest().first().copied().map(Marker::from_u8)
    }

    pub fn is_marked_some(self) -> bool {
        self.rest().starts_with(&SOME)
    }

    /// A number of over 64 bits is written as its digits.
    pub fn integer(self, min: i128, max: i128) -> i128 {
        let number = self.try_take(|rest| decode::read_int(rest).ok());
        let number = number.or_else(|| self.text().parse().ok());
        self.or_stop(number.filter(|number| (min..=max).contains(number)))
    }

    pub fn unsigned_128(self) -> u128 {
        let number = self.try_take(|rest| decode::read_int(rest).ok());
        self.or_stop(number.or_else(|| self.text().parse().ok()))
    }

    pub fn single(self) -> f32 {
        self.take(|rest| decode::read_f32(rest).ok())
    }

    pub fn double(self) -> f64 {
        self.take(|rest| decode::read_f64(rest).ok())
    }

    pub fn flag(self) -> bool {
        self.take(|rest| decode::read_bool(rest).ok())
    }

    pub fn text(self) -> &'a str {
        self.take(read_text)
    }

    pub fn letter(self) -> char {
        self.take(|rest| read_text(rest)?.parse().ok())
    }

    pub fn bytes(self) -> &'a [u8] {
        self.take(|rest| {
            let length = decode::read_bin_len(rest).ok()?;
            rest.split_off(..length as usize)
        })
    }

    /// Passes over a value, whatever it is.
    pub fn skip(self) {
        self.take(|rest| rmpv::decode::read_value_ref(rest).ok().map(drop));
    }

    pub fn some(self) -> Option<Self> {
        if self.pass(&[NIL]) || self.is_stopped() {
            return None;
        }
        self.pass(&SOME);
        Some(self)
    }

    pub fn items(self) -> Parts<'a> {
        let count = self.take(|rest| decode::read_array_len(rest).ok());
        Parts { inner: self.inner(), left: count as usize }
    }

    pub fn entries(self) -> Parts<'a> {
        let count = self.take(|rest| decode::read_map_len(rest).ok());
        Parts { inner: self.inner(), left: count as usize }
    }

    pub fn variant(self) -> Variant<'a> {
        let has_contents = self.pass(&[Marker::FixMap(1).to_u8()]);
        Variant { name: self.text(), has_contents, inner: self.inner() }
    }

    fn inner(self) -> Self {
        self.require(self.depth <= 2 * MAX_DEPTH);
        Self { depth: self.depth + 1, ..self }
    }

    fn rest(self) -> &'a [u8] {
        self.cursor.position.get().map_or(&[], |position| &self.cursor.bytes[position..])
    }

    /// Moves past these bytes, if they come next.
    fn pass(self, bytes: &[u8]) -> bool {
        self.try_take(|rest| rest.split_off(..bytes.len()).filter(|next| *next == bytes)).is_some()
    }

    /// The cursor stays where it is if `read` gives nothing.
    fn try_take<T>(self, read: impl FnOnce(&mut &'a [u8]) -> Option<T>) -> Option<T> {
        let mut rest = self.rest();
        let value = read(&mut rest)?;
        self.cursor.position.set(Some(self.cursor.bytes.len() - rest.len()));
        Some(value)
    }

    fn take<T: Default>(self, read: impl FnOnce(&mut &'a [u8]) -> Option<T>) -> T {
        self.or_stop(self.try_take(read))
    }

    fn or_stop<T: Default>(self, value: Option<T>) -> T {
        self.require(value.is_some());
        value.unwrap_or_default()
    }

    fn require(self, holds: bool) {
        if !holds {
            self.cursor.position.set(None);
        }
    }

    fn is_stopped(self) -> bool {
        self.cursor.position.get().is_none()
    }
}

/// The items of a list, or the entries of a map or a struct.
pub struct Parts<'a> {
    inner: Next<'a>,
    left: usize,
}

impl<'a> Parts<'a> {
    pub fn left(&self) -> usize {
        self.left
    }

    pub fn next(&mut self) -> Option<Next<'a>> {
        self.left = self.left.checked_sub(1).filter(|_| !self.inner.is_stopped())?;
        Some(self.inner)
    }

    /// The name of the next field that was not skipped.
    pub fn name(&mut self) -> Option<&'a str> {
        loop {
            let name = self.next()?.text();
            if !self.inner.pass(&SKIPPED) {
                return Some(name);
            }
        }
    }

    /// Moves on to the next key. A struct may be read as a map, so it passes over skipped fields.
    pub fn advance(&mut self) -> bool {
        let skipped = |rest: &mut &[u8]| {
            read_text(rest)?;
            rest.split_off(..SKIPPED.len()).filter(|next| **next == SKIPPED).map(drop)
        };
        while let Some(key) = self.next() {
            if key.try_take(skipped).is_none() {
                return true;
            }
        }
        false
    }

    pub fn value(&self) -> Next<'a> {
        self.inner
    }
}

impl Drop for Parts<'_> {
    /// Parts that were left unread would be taken for whatever comes next.
    fn drop(&mut self) {
        self.inner.require(self.left == 0);
    }
}

pub struct Variant<'a> {
    pub name: &'a str,
    has_contents: bool,
    inner: Next<'a>,
}

impl<'a> Variant<'a> {
    pub fn unit(&self) {
        self.inner.require(!self.has_contents);
    }

    pub fn contents(&self) -> Next<'a> {
        self.inner.require(self.has_contents);
        self.inner
    }
}
