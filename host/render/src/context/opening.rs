//! What the contexts of a desktop have in common.

use std::any::Any;
use std::fmt::Display;
use std::rc::Rc;

use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::display::GlDisplay;

use super::Graphics;
use crate::gl::Gl;
use crate::{Error, Renderer};

impl Graphics {
    /// Tries each kind that it allows. If none opens, the first one's error is the one to mend.
    pub(super) fn open<T>(
        self,
        mut open: impl FnMut(Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        Gl::check_thread_is_free()?;
        match self {
            Self::Auto => open(Self::Gl).or_else(|error| {
                log::debug!("trying OpenGL ES, since {error}");
                open(Self::Gles).map_err(|_| error)
            }),
            Self::Gl => open(self),
            Self::Gles => open(self).map_err(|error| match error {
                Error::NoGl(cause) => Error::NoGles(cause),
                other => other,
            }),
        }
    }

    pub(super) fn attributes(self) -> ContextAttributesBuilder {
        let builder = ContextAttributesBuilder::new();
        match self {
            Self::Gles => builder.with_context_api(ContextApi::Gles(Some(Version::new(3, 0)))),
            _ => builder
                .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
                .with_profile(GlProfile::Core),
        }
    }
}

pub fn no_gl(cause: impl Display) -> Error {
    Error::NoGl(cause.to_string())
}

/// # Safety
/// A context of this display must be current on this thread, and `owner` must keep it alive.
pub unsafe fn renderer(display: &impl GlDisplay, owner: Rc<dyn Any>) -> Result<Renderer, Error> {
    let address = |name: &_| display.get_proc_address(name);
    // SAFETY: the caller's promise is what both of these ask for.
    let gl = unsafe { Gl::new(glow::Context::from_loader_function_cstr(address), owner) };
    // With no driver, Windows gives OpenGL 1.1, whatever was asked for.
    if gl.version() < (3, if gl.is_es() { 0 } else { 3 }) {
        return Err(no_gl(format_args!("the driver has {}", gl.name())));
    }
    Renderer::new(gl)
}
