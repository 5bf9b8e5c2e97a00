//! Owning wrappers of GL objects, which make the rest of the renderer safe code.
//!
//! Every call needs a current context. A [`Gl`] stands for that: it can be made only where the
//! context is current, and it cannot leave the thread.

#![allow(unsafe_code)]

mod geometry;
mod program;
mod target;

use std::marker::PhantomData;
use std::sync::Arc;

pub use geometry::{GpuMesh, Instances};
use glow::HasContext;
pub use program::Program;
pub use target::Target;

#[derive(Clone)]
pub struct Gl {
    raw: Arc<glow::Context>,
    stays_on_its_thread: PhantomData<*const ()>,
}

/// How a pass meets what is already drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blend {
    /// Replaces it, and hides what comes later behind it.
    Opaque,
    /// Covers it by the fragment's premultiplied opacity, so opacity 0 adds light.
    Over,
}

impl Gl {
    /// # Safety
    /// The context must be current on this thread for as long as this value or a clone lives.
    pub unsafe fn new(context: glow::Context) -> Self {
        Self { raw: Arc::new(context), stays_on_its_thread: PhantomData }
    }

    pub fn renderer_name(&self) -> String {
        // SAFETY: the context is current.
        unsafe { self.raw.get_parameter_string(glow::RENDERER) }
    }

    pub fn painter(&self) -> Result<egui_glow::Painter, egui_glow::PainterError> {
        egui_glow::Painter::new(self.raw.clone(), "", None, true)
    }

    pub fn set_blend(&self, blend: Blend) {
        self.switch(glow::BLEND, blend == Blend::Over);
        // SAFETY: the context is current.
        unsafe {
            self.raw.depth_mask(blend == Blend::Opaque);
            self.raw.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        }
    }

    /// Which way round a front face's corners run on screen.
    pub fn set_winding(&self, clockwise: bool) {
        // SAFETY: the context is current.
        unsafe { self.raw.front_face(if clockwise { glow::CW } else { glow::CCW }) }
    }

    pub fn set_clipping(&self, on: bool) {
        self.switch(glow::CLIP_DISTANCE0, on);
    }

    fn switch(&self, feature: u32, on: bool) {
        // SAFETY: the context is current.
        unsafe { if on { self.raw.enable(feature) } else { self.raw.disable(feature) } }
    }
}
