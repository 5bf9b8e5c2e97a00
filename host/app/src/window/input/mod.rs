//! From what the system reports to buttons, steps in menus and turns of the view.

mod actions;
mod keys;
mod mouse;
mod pads;
mod seats;

pub use actions::HostAction;
pub use keys::{Labels, Nav, key_button, mouse_button, nav};
pub use mouse::Mouse;
pub use pads::{PadEvent, PadId, beyond_dead_zone, watch_pads};
pub use seats::Seats;
