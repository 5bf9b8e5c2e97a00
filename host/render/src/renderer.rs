use cabinet_scene::{Scene, ShaderSource, panes};
use glam::{Mat4, UVec2, Vec2, Vec3};
use plugin_api::wire::Viewport;

use crate::correction::{Correction, Corrector};
use crate::gl::{Format, Gl};
use crate::passes::{self, DrawStats, Job, Tools};
use crate::programs::{Patience, Programs};
use crate::uploads::{Purpose, Uploads};
use crate::{Detail, Error, Governor, Quality, Target, View};

pub struct Renderer {
    pub(crate) gl: Gl,
    tools: Tools,
    has_hdr: bool,
    corrector: Corrector,
    /// The run and the quality that were last rehearsed, and the detail that was last ready.
    rehearsed: Option<(u64, Quality)>,
    ready: Detail,
    painter: egui_glow::Painter,
}

impl Renderer {
    pub(crate) fn new(gl: Gl) -> Result<Self, Error> {
        log::debug!("drawing with {} on {}", gl.name(), gl.renderer_name());
        let tools = Tools {
            gl: gl.clone(),
            uploads: Uploads::new(&gl),
            programs: Programs::new(&gl),
            stats: DrawStats::default(),
            is_single: false,
        };
        let painter = gl.painter().map_err(|error| Error::Driver(error.to_string()))?;
        Ok(Self {
            has_hdr: gl.has_float_targets(),
            gl,
            tools,
            painter,
            corrector: Corrector::default(),
            rehearsed: None,
            ready: Quality::Low.into(),
        })
    }

    /// What the driver calls itself.
    pub fn name(&self) -> String {
        self.gl.renderer_name()
    }

    /// Which OpenGL it draws with, such as `OpenGL ES 3.0`.
    pub fn graphics(&self) -> String {
        self.gl.name()
    }

    /// Both of those.
    pub fn describe(&self) -> String {
        format!("{}, with {}", self.name(), self.graphics())
    }

    /// A warning for each line of a game's shader that OpenGL ES would refuse.
    pub fn refused_by_es(&self, source: &ShaderSource) -> impl Iterator<Item = String> + use<> {
        self.tools.programs.refused_by_es(source).into_iter()
    }

    /// A new one, which starts from what this driver is likely to manage.
    pub fn governor(&self) -> Governor {
        Governor::new(self.gl.is_software())
    }

    /// Readies an egui context for HUDs. Returns the `max_texture_side` to give it with its input.
    pub fn prepare(&self, context: &egui::Context) -> usize {
        crate::hud::prepare(context, self.painter.max_texture_side())
    }

    /// On the last picture.
    pub fn stats(&self) -> DrawStats {
        self.tools.stats
    }

    /// What has been found wrong with games' shaders since this was last called.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.tools.programs.warnings)
    }

    /// Waits until all that was asked for has been drawn.
    pub fn finish(&self) {
        self.gl.finish();
    }

    /// Draws a frame of a game that is being played, as `split` does. While it is moving, it waits
    /// only for a shader that a picture cannot go without, such as the sky's.
    ///
    /// A run's first frame waits for all that it needs, and has every shader compiled that the run is
    /// likely to need. Another quality has its shaders compiled too, and takes over when they are ready.
    pub fn play(
        &mut self,
        scenes: &[Scene],
        target: &Target,
        detail: Detail,
        is_moving: bool,
    ) -> Result<(), Error> {
        let Some(run) = scenes.first().map(|scene| scene.run) else { return Ok(()) };
        let before = self.rehearsed.replace((run, detail.quality));
        if before != self.rehearsed {
            let rehearsals = Vec::from_iter(scenes.iter().map(Scene::rehearsal));
            self.split_with(Patience::Rehearses, &rehearsals, target, detail)?;
        }
        let waits = !is_moving || before.is_none_or(|(earlier, _)| earlier != run);
        let is_compiling = self.tools.programs.cache.finish_one();
        if waits || !is_compiling || detail.quality == self.ready.quality {
            self.ready = detail;
        }
        let patience = if waits { Patience::Waits } else { Patience::StandsIn };
        self.split_with(patience, scenes, target, self.ready)
    }

    fn split_with(
        &mut self,
        patience: Patience,
        scenes: &[Scene],
        target: &Target,
        detail: Detail,
    ) -> Result<(), Error> {
        self.tools.programs.cache.patience = patience;
        let drawn = self.split(scenes, target, detail);
        self.tools.programs.cache.patience = Patience::Waits;
        drawn
    }

    /// The same as `split`, with shaders that have only what this one picture needs.
    pub fn single(
        &mut self,
        scenes: &[Scene],
        target: &Target,
        quality: Quality,
    ) -> Result<(), Error> {
        self.tools.is_single = true;
        let drawn = self.split(scenes, target, quality);
        self.tools.is_single = false;
        drawn
    }

    /// The same as `picture`, for a scene for each player.
    pub fn split(
        &mut self,
        scenes: &[Scene],
        target: &Target,
        detail: impl Into<Detail>,
    ) -> Result<(), Error> {
        let detail = detail.into();
        if let [scene] = scenes {
            return self.picture(scene, target, detail);
        }
        target.clear(target.whole(), [0.0; 3]);
        for (scene, (corner, size)) in
            scenes.iter().zip(panes(target.size().as_vec2(), scenes.len()))
        {
            let pane =
                self.tools.uploads.target(Purpose::Pane, Format::Scene, size.ceil().as_uvec2())?;
            self.picture(scene, &pane, detail)?;
            pane.place_in(target, corner.as_uvec2());
        }
        Ok(())
    }

    /// Fills a target with a scene as its own camera sees it, without the HUD.
    pub fn picture(
        &mut self,
        scene: &Scene,
        target: &Target,
        detail: impl Into<Detail>,
    ) -> Result<(), Error> {
        let Detail { quality, scale } = detail.into();
        let quality = if self.has_hdr { quality } else { Quality::Low };
        let size = (target.size().as_vec2() * scale).round().as_uvec2().max(UVec2::ONE);
        let samples = quality.budget().samples;
        let is_read_back = passes::refracts(scene) || !scene.effects.is_empty();
        let buffers = self.gl.buffers_made();

        let tools = &mut self.tools;
        tools.uploads.sweep();
        tools.programs.cache.begin_picture();
        tools.stats = DrawStats::default();
        let mut offscreen = |format| tools.uploads.target(Purpose::Scene, format, size);
        let is_indirect = is_read_back || samples > 0 || size != target.size();
        let plain = is_indirect.then(|| offscreen(quality.budget().format)).transpose()?;
        let smooth = (samples > 0).then(|| offscreen(Format::Smooth(samples))).transpose()?;
        let canvas = smooth.as_deref().or(plain.as_deref()).unwrap_or(target);

        let view = View::new(&scene.stage.eye, size);
        let mut job = Job::begin(tools, scene, &view, quality)?;
        job.draw(&view, canvas)?;
        for inset in scene.viewports.iter().filter_map(|viewport| inset(viewport, size, scene)) {
            job.draw(&inset, canvas)?;
        }
        if let Some(plain) = &plain {
            if let Some(smooth) = &smooth {
                smooth.copy_to(plain, plain.whole(), !scene.effects.is_empty());
            }
            job.finish(plain, &view, target)?;
        }
        let Tools { stats, programs, .. } = &mut self.tools;
        stats.new_buffers = self.gl.buffers_made() - buffers;
        (stats.new_programs, stats.awaited_programs) =
            (programs.cache.started, programs.cache.awaited);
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
        self.gl.hand_over();
        let primitives = context.tessellate(shapes, pixels_per_point);
        let (size, painter) = (target.size().into(), &mut self.painter);
        painter.paint_and_update_textures(size, pixels_per_point, &primitives, &mut textures_delta);
    }

    /// Corrects a finished picture for a player's eyes. Call it in each frame.
    pub fn correct(&mut self, target: &Target, correction: Correction) -> Result<(), Error> {
        let format = if self.has_hdr { Format::FineColor } else { Format::Color };
        self.corrector.apply(&mut self.tools, target, correction, format)
    }

    /// A small copy of what has been drawn.
    pub fn thumbnail(&mut self, target: &Target) -> Result<image::RgbImage, Error> {
        const SIDE: f32 = 256.0;
        let size = target.size().as_vec2() * SIDE / target.size().max_element() as f32;
        let mut smaller: Option<Target> = None;
        // A copy blends only four pixels, so it takes steps.
        for factor in [4.0, 2.0, 1.0] {
            let size = (size * factor).as_uvec2().max(UVec2::ONE);
            let next = Target::offscreen(&self.gl, size, Format::Color)?;
            smaller.as_ref().unwrap_or(target).stretch_to(&next);
            smaller = Some(next);
        }
        Ok(smaller.as_ref().unwrap_or(target).read())
    }
}

/// Nothing if the viewport has no area.
fn inset(viewport: &Viewport, picture: UVec2, scene: &Scene) -> Option<View> {
    let (whole, anchor) = (picture.as_vec2(), viewport.spot.anchor.fraction());
    let size = (viewport.size * scene.hud_scale(whole)).round().clamp(Vec2::ZERO, whole);
    let corner = anchor * (whole - size) + viewport.spot.offset * scene.hud_scale(whole);
    let view = View::new(&viewport.eye, size.as_uvec2());
    let flip = Vec3::ONE.with_x(if viewport.flipped { -1.0 } else { 1.0 });
    (size.min_element() > 0.0).then(|| View {
        corner: corner.round().clamp(-whole, whole).as_ivec2(),
        projection: Mat4::from_scale(flip) * view.projection,
        is_direct: false,
        ..view
    })
}

impl Drop for Renderer {
    fn drop(&mut self) {
        self.painter.destroy();
    }
}
