//! Owning wrappers of GL objects, which make the rest of the renderer safe code.
//!
//! Every call needs a current context. A [`Gl`] stands for that: it owns the context, no other is
//! made current while it lives, and it cannot leave the thread. Every wrapper holds one.

#![allow(unsafe_code)]

mod buffer;
mod context;
mod geometry;
mod program;
mod sampler;
mod state;
mod table;
mod target;
mod texture;

pub use buffer::{Buffer, Stream};
pub use context::Gl;
pub use geometry::{GpuMesh, InstanceStream, Instances};
pub use program::{Compiling, Program};
pub use sampler::{Filter, Sampler};
pub use state::{Bias, Blend, Depth, Faces, State, Stencil};
pub use table::Table;
pub use target::{Format, Target};
pub use texture::Texture;
