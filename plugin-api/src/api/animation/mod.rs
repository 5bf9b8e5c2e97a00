//! Things that change with time: a character's [`Pose`], a [`Timer`] and an [`Eased`] value.
//!
//! Each is a small value for your state. None needs a call in every tick, and all are drawn
//! smoothly between ticks.

mod eased;
mod layer;
mod now;
mod playing;
mod pose;
mod timer;

pub use eased::{Ease, Eased, Mix};
pub use now::Now;
pub use playing::Playing;
pub use pose::Pose;
pub use timer::Timer;
