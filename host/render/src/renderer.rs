use cabinet_scene::Scene;

use crate::gl::Gl;
use crate::passes::Passes;
use crate::{Error, Target, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quality {
    /// No anti-aliasing.
    Low,
    /// Two samples a pixel.
    Medium,
    /// Four samples a pixel.
    High,
}

pub struct Renderer {
    pub(crate) gl: Gl,
    passes: Passes,
    painter: egui_glow::Painter,
    /// A multisampled target, and a plain one of the same format to resolve it into.
    smoothing: Option<(Quality, [Target; 2])>,
}

impl Renderer {
    pub(crate) fn new(gl: Gl) -> Result<Self, Error> {
        log::debug!("drawing with {}", gl.renderer_name());
        let passes = Passes::new(&gl)?;
        let painter = gl.painter().map_err(|error| Error::Driver(error.to_string()))?;
        Ok(Self { gl, passes, painter, smoothing: None })
    }

    /// The best quality that this machine is likely to draw smoothly.
    pub fn suitable_quality(&self) -> Quality {
        let name = self.gl.renderer_name().to_lowercase();
        let in_software = ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"]
            .iter()
            .any(|word| name.contains(word));
        if in_software { Quality::Low } else { Quality::High }
    }

    pub fn max_texture_side(&self) -> usize {
        self.painter.max_texture_side()
    }

    /// How many calls drew the last view's objects.
    pub fn draw_calls(&self) -> usize {
        self.passes.draw_calls
    }

    /// Draws one view of a scene into its rectangle of a target.
    pub fn draw(&mut self, scene: &Scene, view: &View, target: &Target) -> Result<(), Error> {
        self.passes.draw(scene, view, target)
    }

    /// Fills a target with a scene as its own camera sees it, without the HUD.
    pub fn picture(
        &mut self,
        scene: &Scene,
        target: &Target,
        quality: Quality,
    ) -> Result<(), Error> {
        let view = View::new(&scene.stage.eye, target.size());
        let kept = self
            .smoothing
            .take()
            .filter(|(made_for, [fine, _])| *made_for == quality && fine.size() == view.size);
        let samples = match quality {
            Quality::Low => return self.draw(scene, &view, target),
            Quality::Medium => 2,
            Quality::High => 4,
        };
        let [fine, resolved] = match kept {
            Some((_, targets)) => targets,
            None => [
                Target::offscreen(&self.gl, view.size, samples)?,
                Target::offscreen(&self.gl, view.size, 0)?,
            ],
        };
        self.draw(scene, &view, &fine)?;
        fine.copy_to(&resolved);
        resolved.copy_to(target);
        self.smoothing = Some((quality, [fine, resolved]));
        Ok(())
    }

    /// Paints the HUD, menus or anything else that egui has laid out, over what is there.
    pub fn interface(
        &mut self,
        context: &egui::Context,
        output: egui::FullOutput,
        target: &Target,
    ) {
        let egui::FullOutput { shapes, pixels_per_point, mut textures_delta, .. } = output;
        target.bind();
        let primitives = context.tessellate(shapes, pixels_per_point);
        self.painter.paint_and_update_textures(
            target.size().into(),
            pixels_per_point,
            &primitives,
            &mut textures_delta,
        );
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}
