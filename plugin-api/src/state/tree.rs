//! A state as a tree of values, which needs no type to be looked into.

use rmpv::Value;
use serde::Serialize;

use super::{Error, MAX_DEPTH, Writer};

/// Any value as the tree that it is saved as.
pub fn to_tree(value: &impl Serialize) -> Result<Value, Error> {
    parse(&to_bytes(value)?)
}

pub fn to_bytes(value: &impl Serialize) -> Result<Vec<u8>, Error> {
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
