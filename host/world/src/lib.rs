//! Collision, physics and paths.
//!
//! [`World`] holds the colliders of one state, and remembers nothing else. [`Physics`] moves solids
//! by a tick, and what it remembers is saved beside the state. [`Ground`] finds ways over a level.

mod collision;
mod form;
mod index;
mod mesh;
mod outline;
mod pair;
mod paths;
mod physics;
mod rotation;
mod shaped;
mod sliding;
mod surface;
#[cfg(test)]
mod tests;
mod tree;

pub use collision::World;
pub use form::Forms;
pub use mesh::{Patches, Triangle, unit_cube};
pub use outline::outline;
pub use paths::Ground;
pub use physics::{Listed, Physics, Stepped, strike};
