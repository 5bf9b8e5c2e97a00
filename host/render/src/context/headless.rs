use cabinet_scene::{Scene, hud_scale};
use glam::UVec2;
use image::RgbImage;

use super::{Graphics, offscreen};
use crate::gl::Format;
use crate::{Error, Quality, Renderer, Target, hud, install_fonts};

/// A renderer that needs no display.
pub struct Headless {
    pub renderer: Renderer,
    text: egui::Context,
}

impl Headless {
    /// A thread can have only one at a time, and that lasts until its last target is dropped too.
    pub fn open(graphics: Graphics) -> Result<Self, Error> {
        let (renderer, text) = (graphics.open(offscreen::open)?, egui::Context::default());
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
        self.renderer.single(scenes, target, quality)?;
        self.draw_huds(scenes, target);
        Ok(())
    }

    /// The same for a frame of a game that is being played. See [`Renderer::play`].
    pub fn play(
        &mut self,
        scenes: &[Scene],
        target: &Target,
        quality: Quality,
    ) -> Result<(), Error> {
        self.renderer.play(scenes, target, quality.into(), true)?;
        self.draw_huds(scenes, target);
        Ok(())
    }

    fn draw_huds(&mut self, scenes: &[Scene], target: &Target) {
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
        let output = self.text.run_ui(input, |ui| _ = hud::paint(ui.painter(), screen, scenes));
        self.renderer.interface(&self.text, output, target);
    }

    pub fn target(&self, size: UVec2) -> Result<Target, Error> {
        Target::offscreen(&self.renderer.gl, size, Format::Scene)
    }
}
