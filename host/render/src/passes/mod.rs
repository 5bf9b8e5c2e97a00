//! Draws a view: what is solid, the sky, each mirror's own view, glass, and what is see-through.

mod glass;
mod job;
mod lamps;
mod lights;
mod list;
mod material;
mod mirrors;
mod objects;
mod occlusion;
mod post;
mod role;
mod setting;
mod shadows;
mod sky;
mod stage;
mod variant;

use cabinet_scene::Scene;

use crate::gl::{Bias, Depth, Faces, State, Stencil};
use crate::programs::Switches;
use crate::view::Rect;
use crate::visibility::{self, Pass, VisibleObject};
use crate::{Error, Quality, Target, View};
pub use job::{DrawStats, Job, Tools};
use lights::Lights;
use list::List;
use role::Role;
use setting::{Layer, Setting};

impl<'a> Job<'a> {
    /// Does what all of a scene's views share.
    pub fn begin(
        tools: &'a mut Tools,
        scene: &'a Scene,
        view: &View,
        quality: Quality,
    ) -> Result<Self, Error> {
        let mut job = Self {
            // At `low`, each step of a shader counts.
            is_general: quality > Quality::Low && !tools.is_single,
            tools,
            scene,
            quality,
            switches: Switches::those([(Switches::HDR, quality > Quality::Low)]),
            air: Default::default(),
            cascades: Default::default(),
            lamp_grid: Default::default(),
        };
        job.prepare_sky()?;
        job.cast_shadows(view)?;
        job.prepare_lamps(view)?;
        Ok(job)
    }

    /// Fills the view's rectangle. With glass in view, the target must be an offscreen one.
    pub fn draw(&mut self, view: &View, target: &Target) -> Result<(), Error> {
        let passes = visibility::plan(self.scene, view, &self.quality.budget());
        let rect = view.viewport(target.size()).and(target.whole());
        target.clear(rect, self.air.gradient[1].into());
        self.pass(&passes, 0, target, rect)
    }

    fn pass(
        &mut self,
        passes: &[Pass<'a>],
        index: usize,
        target: &Target,
        within: Rect,
    ) -> Result<(), Error> {
        let pass = &passes[index];
        let is_occluded = self.quality.budget().occlusion
            && pass.view.is_direct
            && self.occlude(&pass.objects, &pass.view)?;
        let mut setting =
            Setting { is_occluded, ..self.setting(&pass.view, target, pass.bounces)? };
        setting.scissor = setting.viewport.part(pass.range).and(within);
        setting.lights =
            Lights::new(&self.scene.lights, &pass.view, self.quality.budget().lights_per_object);
        if passes.len() > 1 {
            setting.state.stencil = Stencil::Within(pass.bounces);
        }
        setting.enter();

        let mut layers: [Vec<VisibleObject>; 5] = Default::default();
        for object in &pass.objects {
            layers[Layer::of(object.batch) as usize].push(*object);
        }
        let [solid, mut clear, glass, mut blended, added] = layers;
        let solid = List::near_first(&mut self.tools.uploads.instances, &solid, &setting)?;
        self.objects(&solid, Role::Surface, &setting, setting.state)?;
        let portals = self.mirror_faces(pass, &setting)?;
        // The first pass was cleared to a plain sky's colour, which is not its light.
        self.sky(&setting, index == 0 && self.quality == Quality::Low)?;
        for (faces, inner) in portals {
            self.through_mirror(&faces, pass.bounces, &setting, |job| {
                job.pass(passes, inner, target, setting.scissor)
            })?;
        }
        if pass.bounces <= self.quality.budget().refraction_depth {
            if self.quality > Quality::Low {
                self.transmit(&std::mem::take(&mut clear), &setting)?;
            }
            self.refract(&glass, &setting)?;
        }
        blended.extend(clear.into_iter().chain(glass));
        let state = State { depth: Depth::Test, ..setting.state };
        let blended = List::far_first(&mut self.tools.uploads.instances, &blended, &setting)?;
        self.objects(&blended, Role::Surface, &setting, state)?;
        let added = List::near_first(&mut self.tools.uploads.instances, &added, &setting)?;
        self.objects(&added, Role::Surface, &setting, State { bias: Bias::Nearer, ..state })
    }

    fn setting<'t>(
        &mut self,
        view: &View,
        target: &'t Target,
        bounces: u8,
    ) -> Result<Setting<'t>, Error> {
        let viewport = view.viewport(target.size());
        let state = State {
            depth: Depth::TestAndWrite,
            faces: Faces { clockwise: view.is_mirrored(), both: false },
            ..State::FLAT
        };
        let stage = self.stage(view, viewport, bounces)?;
        Ok(Setting {
            target,
            view: *view,
            eye: view.position().into(),
            leeway_pixels: self.quality.budget().leeway_pixels,
            viewport,
            scissor: viewport,
            state,
            stage,
            lights: Lights::default(),
            has_all_lamps: self.switches.contains(Switches::ALL_LAMPS),
            is_occluded: false,
        })
    }
}

/// Whether a picture of the scene reads back what it has drawn, even at quality `low`.
pub fn refracts(scene: &Scene) -> bool {
    scene.batches().any(|batch| Layer::of(batch) == Layer::Glass)
}
