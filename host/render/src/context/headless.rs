use cabinet_scene::{Scene, hud_scale};
use glam::UVec2;
use image::RgbImage;

use super::no_gl;
use crate::gl::{Format, Gl};
use crate::{Error, Quality, Renderer, Target, hud, install_fonts};

/// A renderer that needs no display.
pub struct Headless {
    pub renderer: Renderer,
    text: egui::Context,
}

impl Headless {
    /// A thread can have only one at a time, and that lasts until its last target is dropped too.
    pub fn open() -> Result<Self, Error> {
        Gl::check_thread_is_free()?;
        let (renderer, text) = (first_device()?, egui::Context::default());
        install_fonts(&text);
        Ok(Self { renderer, text })
    }

    /// A scene for each player, with its HUD.
    pub fn screenshot(
        &mut self,
        scenes: &[Scene],
        size: UVec2,
        quality: Quality,
    ) -> Result<RgbImage, Error> {
        let target = self.target(size)?;
        self.draw(scenes, &target, quality)?;
        Ok(target.read())
    }

    /// Draws each player's scene and its HUD.
    pub fn draw(
        &mut self,
        scenes: &[Scene],
        target: &Target,
        quality: Quality,
    ) -> Result<(), Error> {
        self.renderer.split(scenes, target, quality)?;
        let size = target.size();

        let scale = hud_scale(size.as_vec2());
        let hud_size = egui::vec2(size.x as f32, size.y as f32) / scale;
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, hud_size);
        let mut input = egui::RawInput {
            screen_rect: Some(screen),
            max_texture_side: Some(self.renderer.prepare(&self.text)),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
        let output = self.text.run_ui(input, |ui| hud::paint(ui.painter(), screen, scenes));
        self.renderer.interface(&self.text, output, target);
        Ok(())
    }

    pub fn target(&self, size: UVec2) -> Result<Target, Error> {
        Target::offscreen(&self.renderer.gl, size, Format::Scene)
    }
}

#[cfg(not(target_vendor = "apple"))]
fn first_device() -> Result<Renderer, Error> {
    use glutin::api::egl::device::Device;
    use glutin::api::egl::display::Display;
    use glutin::config::{Api, ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::display::GlDisplay;

    let open = |device: Device| -> Result<Renderer, Error> {
        let template = ConfigTemplateBuilder::new()
            .with_surface_type(ConfigSurfaceTypes::empty())
            .with_api(Api::OPENGL);
        // SAFETY: no native handles are passed in. The renderer owns the context.
        unsafe {
            let display = Display::with_device(&device, None).map_err(no_gl)?;
            let config = display.find_configs(template.build()).map_err(no_gl)?.next();
            let config = config.ok_or_else(|| no_gl("the driver offers no desktop OpenGL"))?;
            let context =
                display.create_context(&config, &super::core_3_3().build(None)).map_err(no_gl)?;
            let context = context.make_current_surfaceless().map_err(no_gl)?;
            super::renderer(&display, std::rc::Rc::new(context))
        }
    };
    let devices = Device::query_devices()
        .map_err(|error| no_gl(format_args!("drawing without a window needs EGL ({error})")))?;
    let mut opened = Err(no_gl("EGL lists no device"));
    for device in devices {
        opened = opened.or_else(|_| open(device));
    }
    opened
}

#[cfg(target_vendor = "apple")]
fn first_device() -> Result<Renderer, Error> {
    Err(no_gl("drawing without a window needs EGL, which macOS lacks"))
}
