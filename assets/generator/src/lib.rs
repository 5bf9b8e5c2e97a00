//! The tools that Cabinet's models, textures and sounds are made with.
//!
//! Each game has a binary, `src/bin/GAME/main.rs`, which `scripts/art GAME` runs:
//!
//! ```no_run
//! use cabinet_art::prelude::*;
//!
//! fn main() -> std::io::Result<()> {
//!     let out = Folder::of("quarry");
//!     out.make("stone.jpg", || {
//!         let noise = Noise2::new(1, 8);
//!         Canvas::relief(512, 512, 0.02, |uv| (rgb(0x9a9184), noise.fbm(uv, 5)))
//!     })?;
//!     out.make("rock.obj", || {
//!         let noise = Noise3::new(2, 1.5);
//!         let rock = Mesh::icosphere(3).displaced(|at| 0.3 * noise.fbm(at, 4));
//!         Model::new().with(Material::new("stone").textured("stone.jpg"), rock).occluded(0.8)
//!     })?;
//!     out.make("ping.wav", || Instrument::Bell.note(pitch("E5"), 0.3).reverb(1.0, 0.2).mastered(-16.0))
//! }
//! ```
//!
//! X is right, Y is up and forward is -Z. Faces are anticlockwise. Colours are in linear light, and
//! [`rgb`](picture::rgb) makes one from sRGB hex. A `uv` runs from (0, 0) at the top left to (1, 1).
//! The same code writes the same bytes each time.

mod curve;
mod folder;
pub mod model;
mod noise;
pub mod picture;
mod random;
pub mod sound;

pub use curve::{smoothstep, spline};
pub use folder::{Asset, Folder};
pub use noise::{Cell, Noise2, Noise3};
pub use random::Rng;

/// Every tool, and the vector types, in one import.
pub mod prelude {
    pub use std::f32::consts::{PI, TAU};

    pub use glam::{
        Affine3A, FloatExt, Quat, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4, Vec4Swizzles, vec2,
        vec3, vec4,
    };

    pub use crate::{
        Cell, Folder, Noise2, Noise3, Rng, model::*, picture::*, smoothstep, sound::*, spline,
    };
}
