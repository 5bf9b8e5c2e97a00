//! Plays what a game asks for, on kira.
//!
//! Each frame of a game is a [`Cue`]. A [`Speaker`] takes them to a thread of its own, where it
//! reads the files and drives a [`Mixer`], which works on any of kira's back ends.

mod clips;
mod device;
mod effects;
mod limiter;
mod loops;
mod mixer;
mod speaker;
mod split;
mod voice;

pub use clips::{Clip, Clips, Loader};
pub use device::try_output;
pub use effects::MAX_EFFECTS;
pub use loops::MAX_LOOPS;
pub use mixer::{Cue, Mixer, Phase, Volumes};
pub use speaker::Speaker;
