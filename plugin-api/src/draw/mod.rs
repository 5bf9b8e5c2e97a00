//! Describing a picture as data.

mod cache;
mod camera;
mod color;
mod emitter;
mod frame;
mod hud;
mod light;
mod material;
mod mesh;
mod minimap;
mod object;
mod particles;
mod shader;
mod shapes;
mod sky;
mod stage;
mod texture;

pub(crate) use cache::Caches;
pub use camera::{Camera, Gaze};
pub use color::Color;
pub use emitter::{Bursts, Emitter};
pub use frame::Frame;
pub use hud::{Anchor, Spot, Widget};
pub use light::Light;
pub use material::Material;
pub use mesh::{Mesh, Vertex};
pub use minimap::Minimap;
pub use object::Object;
pub use particles::Particles;
pub use shader::{Effect, Param};
pub use shapes::Shape;
pub use sky::Sky;
pub use stage::Viewport;
pub use texture::Texture;
