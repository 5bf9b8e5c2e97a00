//! From buttons to the players' input, the host's actions and steps in menus.

mod actions;
pub mod halves;
mod keys;
mod pointers;
mod seats;

pub use actions::HostAction;
pub use keys::{Device, Labels, Nav, nav};
pub use pointers::PadPointers;
pub use seats::{PadId, Seats, beyond_dead_zone};
