//! Model, image and sound files in, plain data out.
//!
//! A [`Store`] reads the files of one folder and keeps what it has read.

mod cache;
mod clip;
mod coarse;
mod color;
mod cubemap;
mod fault;
mod folder;
mod font;
mod gltf;
pub mod limits;
mod mesh;
mod model;
mod normals;
mod obj;
mod panorama;
mod picture;
mod raster;
mod reader;
mod rig;
mod sound;
mod store;
mod vertex;
mod warnings;

pub use font::Font;
pub use mesh::{Bounds, Mesh, Part, Surface};
pub use model::Model;
pub use picture::{Alpha, Cubemap, Image};
pub use sound::Sound;
pub use store::{Store, Wanted};
pub use vertex::Vertex;
