//! Getting a GL context, with a window or without.

#![allow(unsafe_code)]

mod headless;
mod offscreen;
mod screen;

use std::any::Any;
use std::fmt::Display;
use std::rc::Rc;

use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glutin::display::GlDisplay;

use crate::gl::Gl;
use crate::{Error, Renderer};
pub use headless::Headless;
pub use screen::Screen;

fn no_gl(cause: impl Display) -> Error {
    Error::NoGl(cause.to_string())
}

fn core_3_3() -> ContextAttributesBuilder {
    ContextAttributesBuilder::new()
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .with_profile(GlProfile::Core)
}

/// # Safety
/// A context of this display must be current on this thread, and `owner` must keep it alive.
unsafe fn renderer(display: &impl GlDisplay, owner: Rc<dyn Any>) -> Result<Renderer, Error> {
    let address = |name: &_| display.get_proc_address(name);
    // SAFETY: the caller's promise is what both of these ask for.
    Renderer::new(unsafe { Gl::new(glow::Context::from_loader_function_cstr(address), owner) })
}
