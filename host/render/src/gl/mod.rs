//! Owning wrappers of GL objects, which make the rest of the renderer safe code.
//!
//! Every call needs a current context. A [`Gl`] stands for that: it can be made only where the
//! context is current, and it cannot leave the thread.

#![allow(unsafe_code)]

mod geometry;
mod program;
mod state;
mod target;
mod texture;

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

pub use geometry::{Buffer, GpuMesh, Instances};
use glow::HasContext;
pub use program::Program;
pub use state::{Blend, Depth, Faces, State, Stencil};
pub use target::{Format, Target};
pub use texture::{Filter, Sampler, Texture};

#[derive(Clone)]
pub struct Gl {
    raw: Arc<glow::Context>,
    /// Absent when something else may have changed it.
    state: Rc<Cell<Option<State>>>,
}

impl Gl {
    /// # Safety
    /// The context must be current on this thread for as long as this value or a clone lives.
    pub unsafe fn new(context: glow::Context) -> Self {
        Self { raw: Arc::new(context), state: Rc::default() }
    }

    pub fn renderer_name(&self) -> String {
        // SAFETY: the context is current.
        unsafe { self.raw.get_parameter_string(glow::RENDERER) }
    }

    pub fn is_software(&self) -> bool {
        let name = self.renderer_name().to_lowercase();
        ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"]
            .iter()
            .any(|word| name.contains(word))
    }

    /// It dithers only where that is cheap.
    pub fn painter(&self) -> Result<egui_glow::Painter, egui_glow::PainterError> {
        egui_glow::Painter::new(self.raw.clone(), "", None, !self.is_software())
    }

    /// Puts back what egui's painter takes for granted, and forgets what it will change.
    pub fn hand_over(&self) {
        self.set(State::FLAT);
        self.state.set(None);
        // SAFETY: the context is current.
        unsafe { self.raw.bind_sampler(0, None) }
    }

    /// Blending across the edges of a cubemap doubles what it costs in software.
    pub fn blend_cube_edges(&self, on: bool) {
        self.switch(glow::TEXTURE_CUBE_MAP_SEAMLESS, on);
    }

    /// Waits until all that was asked for has been drawn.
    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.raw.finish() }
    }

    fn switch(&self, feature: u32, on: bool) {
        // SAFETY: the context is current.
        unsafe { if on { self.raw.enable(feature) } else { self.raw.disable(feature) } }
    }
}
