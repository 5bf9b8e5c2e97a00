//! Model, image and sound files in, plain data out.
//!
//! A [`Store`] reads the files of one folder and keeps what it has read.

mod archive;
mod cache;
mod clip;
mod coarse;
mod color;
mod cubemap;
mod fault;
mod folder;
mod font;
mod gltf;
pub mod letters;
mod light;
pub mod limits;
mod material;
mod mesh;
mod model;
mod normals;
mod obj;
mod panorama;
mod picture;
mod pose;
mod prepared;
mod raster;
mod reader;
mod readings;
mod rig;
mod sky_light;
mod sound;
mod store;
mod tangents;
mod vertex;
mod warnings;

pub use archive::Archive;
pub use color::to_linear;
pub use cubemap::Cubemap;
pub use font::Font;
pub use light::Light;
pub use material::{Map, Material, Physical, Slot, Surface, Wrap};
pub use mesh::{Bounds, Mesh, Shift};
pub use model::Model;
pub use picture::{Alpha, Image};
pub use pose::{Part, Pose, Rigged};
pub use readings::Readings;
pub use sky_light::SkyLight;
pub use sound::Sound;
pub use store::{Store, Wanted};
pub use vertex::{Binding, Detail, Vertex};
