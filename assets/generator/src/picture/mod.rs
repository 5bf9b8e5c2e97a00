//! Textures, sprites and skies.

mod canvas;
mod color;
mod encode;
mod figure;
pub mod flat;
mod sky;
pub mod solid;

pub use canvas::Canvas;
pub use color::{CLEAR, Paint, hsv, over, ramp, rgb};
pub(crate) use color::{to_linear, to_srgb};
pub use figure::{Clay, Studio};
pub use sky::stars;
