//! Describing a picture as data.

mod cache;
mod camera;
mod color;
mod frame;
mod hud;
mod mesh;
mod object;
mod sky;

pub(crate) use cache::Caches;
pub use camera::{Camera, Gaze};
pub use color::Color;
pub use frame::Frame;
pub use hud::{Anchor, Spot, Widget};
pub use mesh::{Mesh, Vertex};
pub use object::{Material, Object, Shape};
pub use sky::Sky;
