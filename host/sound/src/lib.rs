//! Plays what a game asks for, on kira.
//!
//! Each frame of a game is a [`Cue`]. A [`Speaker`] takes them, reads the files and drives a
//! [`Mixer`], which works on any of kira's back ends. On a desktop it has a thread of its own.

mod clips;
#[cfg(not(target_family = "wasm"))]
mod desktop;
mod effects;
mod limiter;
mod loops;
mod mixer;
#[cfg(target_family = "wasm")]
mod page;
mod playback;
mod speaker;
mod split;
mod voice;

pub use clips::{Clip, Clips, Loader};
#[cfg(not(target_family = "wasm"))]
pub use desktop::try_output;
pub use effects::MAX_EFFECTS;
pub use loops::MAX_LOOPS;
pub use mixer::{Cue, Mixer, Phase, Volumes};
#[cfg(target_family = "wasm")]
pub use page::allow_sound;
pub use speaker::Speaker;
