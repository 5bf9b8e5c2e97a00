//! Reads a state into a type that has changed, by asking the type what it wants at each place.

mod access;
mod lessons;
mod place;

pub use access::{Entries, Fields, Items, Variant};
pub use lessons::Lessons;
pub use place::Place;
