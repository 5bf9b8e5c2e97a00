//! A window that only draws, as fast as it can.

use cabinet_driver::Failure;
use cabinet_render::{Quality, Renderer, hud};
use cabinet_scene::{Scene, hud_scale};
use cabinet_window::{Extras, Surface, event_loop, window_failed};
use glam::UVec2;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use crate::cli::Picture;

/// Where the frames go.
pub trait Canvas {
    fn renderer(&self) -> &Renderer;
    fn size(&self) -> UVec2;
    /// Draws each player's scene and its HUD, and waits for the GPU.
    fn show(&mut self, scenes: &[Scene], quality: Quality) -> Result<(), Failure>;
}

type Frame<'a, T> = &'a mut dyn FnMut(&mut dyn Canvas) -> Result<Option<T>, Failure>;

struct App<'a, T> {
    picture: Picture,
    frame: Frame<'a, T>,
    surface: Option<Surface>,
    result: Option<Result<T, Failure>>,
}

/// Opens a small window for a moment, and returns the renderer's name.
pub fn try_window(mut picture: Picture) -> Result<String, Failure> {
    picture.size = Some(UVec2::splat(64));
    flat_out(picture, &mut |canvas| Ok(Some(canvas.renderer().describe())))
}

/// Calls `frame` until it has a result.
pub fn flat_out<T>(picture: Picture, frame: Frame<'_, T>) -> Result<T, Failure> {
    let event_loop = event_loop("`--headless`")?;
    event_loop.set_control_flow(ControlFlow::Poll);
    let mut app = App { picture, frame, surface: None, result: None };
    event_loop.run_app(&mut app).map_err(window_failed)?;
    app.result.unwrap_or_else(|| {
        Err(Failure::Usage("the window was closed before the last frame".into()))
    })
}

impl Canvas for Surface {
    fn renderer(&self) -> &Renderer {
        &self.screen.renderer
    }

    fn size(&self) -> UVec2 {
        Surface::size(self)
    }

    fn show(&mut self, scenes: &[Scene], quality: Quality) -> Result<(), Failure> {
        self.quality = Some(quality);
        let layout = self.lay_out(hud_scale(self.size().as_vec2()), |ui| {
            hud::paint(ui.painter(), ui.max_rect(), scenes);
        });
        self.paint(
            scenes,
            layout,
            Extras { is_moving: true, is_played: true, ..Extras::default() },
        )?;
        self.screen.renderer.finish();
        Ok(())
    }
}

impl<T> ApplicationHandler for App<'_, T> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.surface.is_none() {
            match Surface::open(event_loop, &self.picture.window_options(), None) {
                Ok(surface) => self.surface.insert(surface).screen.set_vsync(false),
                Err(failure) => self.result = Some(Err(failure)),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(surface) = self.surface.as_mut().filter(|it| it.is_window(id)) else { return };
        surface.offer(&event);
        if matches!(event, WindowEvent::CloseRequested | WindowEvent::Destroyed) {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(surface) = self.surface.as_mut().filter(|_| self.result.is_none()) {
            self.result = (self.frame)(surface).transpose();
        }
        if self.result.is_some() {
            event_loop.exit();
        }
    }

    /// The GL context must go while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.surface = None;
    }
}
