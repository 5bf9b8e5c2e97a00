use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::Arc;

use glow::HasContext;

use super::{Bias, Blend, Depth, State, Stencil};

thread_local! {
    /// The context that is current on this thread, for as long as anything holds it.
    static CURRENT: RefCell<Option<Weak<dyn Any>>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct Gl {
    pub(super) raw: Arc<glow::Context>,
    /// Absent when something else may have changed it.
    state: Rc<Cell<Option<State>>>,
    /// How many buffers have been made.
    pub(super) buffers: Rc<Cell<usize>>,
    compiles_in_background: bool,
    _owner: Rc<dyn Any>,
}

impl Gl {
    /// Call it before a context is made current, which would displace one that is still in use.
    #[cfg(not(target_family = "wasm"))]
    pub fn check_thread_is_free() -> Result<(), crate::Error> {
        let is_taken =
            CURRENT.with_borrow(|it| it.as_ref().is_some_and(|it| it.strong_count() > 0));
        if is_taken { Err(crate::Error::ContextInUse) } else { Ok(()) }
    }

    /// # Safety
    /// These must be the functions of the current context, and `owner` must keep that alive.
    #[allow(
        clippy::arc_with_non_send_sync,
        reason = "egui's painter takes an `Arc`, also in a page"
    )]
    pub unsafe fn new(functions: glow::Context, owner: Rc<dyn Any>) -> Self {
        CURRENT.set(Some(Rc::downgrade(&owner)));
        let mut gl = Self {
            raw: Arc::new(functions),
            state: Rc::default(),
            buffers: Rc::default(),
            compiles_in_background: false,
            _owner: owner,
        };
        if gl.has("_parallel_shader_compile") {
            gl.compiles_in_background = true;
            // SAFETY: the caller's promise, and the driver has the extension. This leaves the
            // number of threads to it.
            unsafe { gl.raw.max_shader_compiler_threads(u32::MAX) }
        }
        gl
    }

    /// Whether the driver can say that it is still compiling, rather than wait until it is done.
    pub(super) fn compiles_in_background(&self) -> bool {
        self.compiles_in_background
    }

    pub fn renderer_name(&self) -> String {
        // Some browsers give every driver one name, unless they are asked in this way.
        const UNMASKED_RENDERER: u32 = 0x9246;
        let is_masked = self.has("WEBGL_debug_renderer_info");
        let name = if is_masked { UNMASKED_RENDERER } else { glow::RENDERER };
        // SAFETY: the context is current.
        unsafe { self.raw.get_parameter_string(name) }
    }

    /// Such as `OpenGL ES 3.0`.
    pub fn name(&self) -> String {
        let (major, minor) = self.version();
        format!("OpenGL {}{major}.{minor}", if self.is_es() { "ES " } else { "" })
    }

    pub fn version(&self) -> (u32, u32) {
        (self.raw.version().major, self.raw.version().minor)
    }

    pub fn is_es(&self) -> bool {
        self.raw.version().is_embedded
    }

    /// Whether its compiler takes the shaders of ES, whichever kind it is itself.
    pub fn compiles_es(&self) -> bool {
        self.is_es() || self.has("_ES3_compatibility")
    }

    /// Whether light of a high range can be drawn.
    pub fn has_float_targets(&self) -> bool {
        !self.is_es() || self.version() >= (3, 2) || self.has("_color_buffer_float")
    }

    pub(super) fn has(&self, extension: &str) -> bool {
        self.raw.supported_extensions().iter().any(|name| name.ends_with(extension))
    }

    pub fn buffers_made(&self) -> usize {
        self.buffers.get()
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

    /// Blending across the edges of a cubemap doubles what it costs in software. ES always does.
    pub fn blend_cube_edges(&self, on: bool) {
        if !self.is_es() {
            self.switch(glow::TEXTURE_CUBE_MAP_SEAMLESS, on);
        }
    }

    /// Waits until all that was asked for has been drawn.
    pub fn finish(&self) {
        // SAFETY: the context is current.
        unsafe { self.raw.finish() }
    }

    pub fn set(&self, state: State) {
        if self.state.replace(Some(state)) == Some(state) {
            return;
        }
        let State { blend, depth, depth_range: [near, far], bias, stencil, faces } = state;
        for (feature, on) in [
            (glow::BLEND, !matches!(blend, Blend::Replace | Blend::Keep)),
            (glow::DEPTH_TEST, depth != Depth::Off),
            (glow::POLYGON_OFFSET_FILL, bias != Bias::None),
            (glow::STENCIL_TEST, stencil != Stencil::Off),
            (glow::CULL_FACE, !faces.both),
        ] {
            self.switch(feature, on);
        }
        let (kept, kept_bloom, new_bloom) = match blend {
            Blend::Over => (glow::ONE_MINUS_SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA, glow::ZERO),
            Blend::Filter => (glow::SRC1_COLOR, glow::SRC1_ALPHA, glow::ZERO),
            Blend::Multiply => (glow::SRC_COLOR, glow::SRC_ALPHA, glow::ZERO),
            _ => (glow::ONE, glow::ONE, glow::ONE),
        };
        let (level, change) = match stencil {
            Stencil::Off => (0, glow::KEEP),
            Stencil::Within(level) => (level, glow::KEEP),
            Stencil::Raise(level) => (level, glow::INCR),
            Stencil::Lower(level) => (level, glow::DECR),
        };
        let (slopes, steps) = if bias == Bias::Nearer { (-0.5, -4.0) } else { (2.0, 4.0) };
        let (raw, colored) = (&self.raw, blend != Blend::Keep);
        let new = if blend == Blend::Multiply { glow::ZERO } else { glow::ONE };
        // SAFETY: the context is current.
        unsafe {
            raw.blend_func_separate(new, kept, new_bloom, kept_bloom);
            raw.color_mask(colored, colored, colored, colored);
            raw.depth_func(if depth == Depth::Overwrite { glow::ALWAYS } else { glow::LEQUAL });
            raw.depth_mask(depth != Depth::Test);
            match self.is_es() {
                true => raw.depth_range_f32(near, far),
                false => raw.depth_range_f64(near.into(), far.into()),
            }
            raw.polygon_offset(slopes, steps);
            raw.stencil_func(glow::EQUAL, level.into(), 0xff);
            raw.stencil_op(glow::KEEP, glow::KEEP, change);
            raw.front_face(if faces.clockwise { glow::CW } else { glow::CCW });
        }
    }

    pub(super) fn switch(&self, feature: u32, on: bool) {
        // SAFETY: the context is current.
        unsafe { if on { self.raw.enable(feature) } else { self.raw.disable(feature) } }
    }
}
