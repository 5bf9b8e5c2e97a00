//! Owning wrappers of GL objects, which make the rest of the renderer safe code.
//!
//! Every call needs a current context. A [`Gl`] stands for that: it owns the context, no other is
//! made current while it lives, and it cannot leave the thread. Every wrapper holds one.

#![allow(unsafe_code)]

mod context;
mod geometry;
mod program;
mod state;
mod target;
mod texture;

pub use context::Gl;
pub use geometry::{Buffer, GpuMesh, Instances};
pub use program::Program;
pub use state::{Blend, Depth, Faces, State, Stencil};
pub use target::{Format, Target};
pub use texture::{Filter, Sampler, Texture};
