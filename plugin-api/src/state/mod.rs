//! A game's state as bytes, and back again, also when its type has changed in between.
//!
//! A state is a MessagePack map of `context` and `game`. Structs are maps by field name, a unit
//! variant is its name, and any other variant is a map of one entry. Three details keep it exact:
//! `Some(x)` is written as `{nil: x}` where `x` alone could be taken for `None`; a field left out
//! by `skip_serializing_if` holds an empty extension; and hash maps and sets are sorted.
//!
//! A [`Reader`] hands a state to a type. It reads straight from the bytes if the same type wrote
//! them (`exact`), and otherwise asks the type what it wants at each place (`carrying`).

mod carrying;
mod error;
mod exact;
mod parts;
mod read;
mod reader;
mod size;
mod survey;
mod tree;
mod writer;

pub use error::Error;
pub use parts::{Parts, read_context, restore_whole, write_whole};
pub(crate) use read::from_host;
pub use read::{carry, restore_exact, restore_tree};
pub use reader::Reader;
pub use rmpv::Value;
pub use size::{census, heaviest_field};
pub(crate) use tree::parse;
pub use tree::{field, to_bytes, to_tree};
pub use writer::{MAX_BYTES, MAX_DEPTH, TOO_LARGE, Writer};
