use std::cell::Cell;
use std::rc::Rc;

use glam::UVec2;
use wasm_bindgen::prelude::{Closure, JsCast};
use web_sys::{
    Event, HtmlCanvasElement, WebGl2RenderingContext, WebGlContextAttributes, WebGlPowerPreference,
};
use winit::event_loop::ActiveEventLoop;
use winit::platform::web::WindowExtWebSys;
use winit::window::{Window, WindowAttributes};

use super::{ContextState, Graphics};
use crate::gl::Gl;
use crate::{Error, Renderer, Target};

/// A page's canvas and its renderer, on WebGL 2.
pub struct Screen {
    pub renderer: Renderer,
    window: Rc<Window>,
    canvas: HtmlCanvasElement,
    context: WebGl2RenderingContext,
    /// Whether the context has been lost since the renderer was made.
    was_lost: Rc<Cell<bool>>,
}

impl Screen {
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        _: Graphics,
    ) -> Result<Self, Error> {
        let window = Rc::new(event_loop.create_window(attributes).or(Err(Error::NoWebGl))?);
        let (canvas, wanted) =
            (window.canvas().ok_or(Error::NoWebGl)?, WebGlContextAttributes::new());
        wanted.set_alpha(false);
        wanted.set_antialias(false);
        wanted.set_stencil(true);
        wanted.set_power_preference(WebGlPowerPreference::HighPerformance);
        let context = canvas.get_context_with_context_options("webgl2", &wanted).ok().flatten();
        let context = context.ok_or(Error::NoWebGl)?.unchecked_into();

        let was_lost = Rc::new(Cell::new(false));
        let (flag, own_window) = (was_lost.clone(), window.clone());
        let on_change = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            // Without this the browser never gives it back.
            event.prevent_default();
            flag.set(true);
            own_window.request_redraw();
        });
        let on_change = on_change.into_js_value().unchecked_into();
        for event in ["webglcontextlost", "webglcontextrestored"] {
            canvas.add_event_listener_with_callback(event, &on_change).or(Err(Error::NoWebGl))?;
        }
        Ok(Self { renderer: renderer(&context)?, window, canvas, context, was_lost })
    }

    pub fn window(&self) -> &Window {
        &self.window
    }

    pub fn check_context(&mut self) -> Result<ContextState, Error> {
        if self.context.is_context_lost() {
            return Ok(ContextState::Lost);
        }
        if !self.was_lost.take() {
            return Ok(ContextState::Kept);
        }
        self.renderer = renderer(&self.context)?;
        Ok(ContextState::Renewed)
    }

    /// A browser always waits for the screen.
    pub fn set_vsync(&self, _: bool) {}

    /// Where to draw this frame. A canvas with no area counts as one pixel.
    pub fn target(&mut self, size: UVec2) -> Target {
        let size = size.max(UVec2::ONE);
        if [self.canvas.width(), self.canvas.height()] != size.to_array() {
            self.canvas.set_width(size.x);
            self.canvas.set_height(size.y);
        }
        Target::window(&self.renderer.gl, size)
    }

    pub fn present(&self) -> Result<(), Error> {
        Ok(())
    }
}

fn renderer(context: &WebGl2RenderingContext) -> Result<Renderer, Error> {
    let functions = glow::Context::from_webgl2_context(context.clone());
    // SAFETY: a WebGL context is always current, and the browser checks each call.
    Renderer::new(unsafe { Gl::new(functions, Rc::new(())) })
}
