//! A whole state: the context and the game.

use rmpv::Value;
use serde::{Deserialize, Serialize};

use super::exact::Cursor;
use super::read::{Read, restore_tree};
use super::tree::parse;
use super::{Error, Reader, Writer};
use crate::wire::SavedContext;

const CONTEXT_DEPTH: usize = 32;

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
        let context = restore_tree(&context, &|reader| SavedContext::deserialize(reader))?;
        Ok(Self { context, game })
    }

    pub fn write(&self) -> Result<Vec<u8>, Error> {
        write_whole(&self.context, &|writer| writer.tree(&self.game))
    }
}

pub fn write_whole(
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

/// Reads the first half alone, at a cost that does not grow with the game's.
pub fn read_context(bytes: &[u8]) -> Option<SavedContext> {
    let mut rest = bytes.strip_prefix(b"\x82\xa7context")?;
    let cursor = Cursor::new(rest);
    let exact = SavedContext::deserialize(Reader::Exact(cursor.start())).ok();
    // A game that was built with another release may have other fields there.
    exact.filter(|_| !cursor.has_stopped()).or_else(|| {
        let context = rmpv::decode::read_value_with_max_depth(&mut rest, CONTEXT_DEPTH).ok()?;
        restore_tree(&context, &|reader| SavedContext::deserialize(reader)).ok()
    })
}

/// Reads a whole state that the same build wrote, or that was edited since.
pub fn restore_whole<T>(bytes: &[u8], game: Read<'_, T>) -> Result<(SavedContext, T), Error> {
    let cursor = Cursor::new(bytes);
    let as_written = || {
        let mut halves = cursor.start().entries();
        halves.name()?;
        let context = SavedContext::deserialize(Reader::Exact(halves.value())).ok()?;
        halves.name()?;
        Some((context, game(Reader::Exact(halves.value())).ok()?))
    };
    if let Some(whole) = as_written().filter(|_| cursor.has_read_all()) {
        return Ok(whole);
    }
    // An edit may give a number another type. A tree takes that, and names what it cannot take.
    let parts = Parts::read(bytes)?;
    Ok((parts.context, restore_tree(&parts.game, game)?))
}
