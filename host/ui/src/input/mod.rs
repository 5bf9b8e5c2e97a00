//! From buttons to the players' input, the host's actions and steps in menus.

mod actions;
mod keys;
mod seats;

pub use actions::HostAction;
pub use keys::{Device, Labels, Nav, nav};
pub use seats::{PadId, Seats, beyond_dead_zone};
