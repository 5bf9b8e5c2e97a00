use std::num::NonZeroU32;
use std::rc::Rc;

use glam::UVec2;
use glutin::config::{Config, ConfigTemplateBuilder};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{Surface, SwapInterval, WindowSurface};
use glutin_winit::{ApiPreference, DisplayBuilder, GlWindow};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::{Window, WindowAttributes};

use super::opening::no_gl;
use super::{ContextState, Graphics};
use crate::{Error, Renderer, Target};

/// A window and its renderer.
pub struct Screen {
    pub renderer: Renderer,
    canvas: Rc<Canvas>,
    size: UVec2,
}

/// Fields drop in order, and each needs those after it.
struct Canvas {
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    window: Window,
}

impl Screen {
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        graphics: Graphics,
    ) -> Result<Self, Error> {
        // A window's pixel format is set for good, so each try has its own.
        graphics.open(|graphics| Self::open_with(event_loop, attributes.clone(), graphics))
    }

    fn open_with(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        graphics: Graphics,
    ) -> Result<Self, Error> {
        let template = ConfigTemplateBuilder::new().with_alpha_size(0);
        let template = template.with_depth_size(24).with_stencil_size(8);
        // Anti-aliasing is done off screen, so that quality can change while the window is open.
        let plainest = |configs: Box<dyn Iterator<Item = Config> + '_>| {
            let is_clear = |config: &Config| config.supports_transparency() == Some(true);
            let plainest = configs.min_by_key(|it| {
                (!it.hardware_accelerated(), it.num_samples(), is_clear(it), it.alpha_size())
            });
            plainest.expect("glutin reports an error rather than offer no configuration")
        };
        let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
        let builder = builder.with_preference(match graphics {
            Graphics::Gles => ApiPreference::PreferEgl,
            _ => ApiPreference::FallbackEgl,
        });
        let (window, config) = builder.build(event_loop, template, plainest).map_err(no_gl)?;
        let window = window.ok_or_else(|| no_gl("no window was made"))?;
        let handle = window.window_handle().map_err(no_gl)?.as_raw();
        let surface = window.build_surface_attributes(Default::default()).map_err(no_gl)?;
        let display = config.display();
        // SAFETY: the window outlives the surface and the context, and the renderer owns all three.
        let screen = unsafe {
            let context = display
                .create_context(&config, &graphics.attributes().build(Some(handle)))
                .map_err(no_gl)?;
            let surface = display.create_window_surface(&config, &surface).map_err(no_gl)?;
            let context = context.make_current(&surface).map_err(no_gl)?;
            let canvas = Rc::new(Canvas { context, surface, window });
            Self {
                renderer: super::opening::renderer(&display, canvas.clone())?,
                canvas,
                size: UVec2::ZERO,
            }
        };
        Ok(screen)
    }

    pub fn window(&self) -> &Window {
        &self.canvas.window
    }

    pub fn check_context(&mut self) -> Result<ContextState, Error> {
        Ok(ContextState::Kept)
    }

    pub fn set_vsync(&self, on: bool) {
        let interval =
            if on { SwapInterval::Wait(NonZeroU32::MIN) } else { SwapInterval::DontWait };
        if let Err(error) = self.canvas.surface.set_swap_interval(&self.canvas.context, interval) {
            log::debug!("vsync cannot be set: {error}");
        }
    }

    /// Where to draw this frame. A window with no area counts as one pixel.
    pub fn target(&mut self, size: UVec2) -> Target {
        let size = size.max(UVec2::ONE);
        let [width, height] =
            size.to_array().map(|side| NonZeroU32::new(side).unwrap_or(NonZeroU32::MIN));
        if std::mem::replace(&mut self.size, size) != size {
            self.canvas.surface.resize(&self.canvas.context, width, height);
        }
        Target::window(&self.renderer.gl, size)
    }

    pub fn present(&self) -> Result<(), Error> {
        let Canvas { surface, context, window } = &*self.canvas;
        window.pre_present_notify();
        surface.swap_buffers(context).map_err(|error| Error::Driver(error.to_string()))
    }
}
