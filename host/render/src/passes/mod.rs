//! Draws a view: what is solid, the sky, each mirror's own view, glass, and what is see-through.

mod glass;
mod lights;
mod list;
mod mirrors;
mod objects;
mod post;
mod shadows;
mod sky;
mod stage;

use cabinet_media::Alpha;
use cabinet_scene::{Batch, Scene};
use glam::{Mat4, Vec3A};
use plugin_api::wire::Finish;

use crate::gl::{Buffer, Depth, Faces, Gl, State, Stencil};
use crate::programs::{Programs, Switches};
use crate::uploads::Uploads;
use crate::view::Rect;
use crate::visibility::{self, Pass, Sighting};
use crate::{Error, Quality, Target, View};
use lights::Lights;
use list::List;
use objects::Role;
pub use post::blooms;

/// What lasts from one picture to the next.
pub struct Tools {
    pub gl: Gl,
    pub uploads: Uploads,
    pub programs: Programs,
    pub spent: Spent,
}

/// What a picture's objects took.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spent {
    pub draw_calls: usize,
    pub triangles: usize,
}

/// One scene being drawn.
pub struct Job<'a> {
    tools: &'a mut Tools,
    scene: &'a Scene,
    quality: Quality,
    /// Those that the whole scene decides.
    switches: Switches,
    gradient: [glam::Vec3; 3],
    world_to_shadow: Mat4,
    /// The width of a shadow's texel in the world.
    shadow_texel: f32,
}

/// Where a pass draws, and with what.
struct Setting<'a> {
    target: &'a Target,
    view: View,
    eye: Vec3A,
    /// How far a mesh may be off for having fewer triangles.
    leeway_pixels: f32,
    viewport: Rect,
    scissor: Rect,
    state: State,
    stage: Buffer,
    lights: Lights,
}

impl Setting<'_> {
    fn enter(&self) {
        self.target.aim(self.viewport, self.scissor);
        self.stage.bind_uniforms();
    }
}

/// When an object is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layer {
    Solid,
    Glass,
    Blended,
    /// Last, and in any order.
    Added,
}

impl Layer {
    fn of(batch: &Batch) -> Self {
        match batch.style.finish {
            Finish::Glass if !batch.has_whole_program() => Self::Glass,
            Finish::Halo | Finish::Additive => Self::Added,
            _ if batch.alpha == Alpha::Blend => Self::Blended,
            _ => Self::Solid,
        }
    }
}

impl<'a> Job<'a> {
    /// Does what all of a scene's views share.
    pub fn begin(
        tools: &'a mut Tools,
        scene: &'a Scene,
        view: &View,
        quality: Quality,
    ) -> Result<Self, Error> {
        let mut job = Self {
            tools,
            scene,
            quality,
            switches: Switches::empty(),
            gradient: Default::default(),
            world_to_shadow: Mat4::IDENTITY,
            shadow_texel: 0.0,
        };
        job.prepare_sky()?;
        job.cast_shadows(view)?;
        Ok(job)
    }

    /// Fills the view's rectangle. With glass in view, the target must be an offscreen one.
    pub fn draw(&mut self, view: &View, target: &Target) -> Result<(), Error> {
        let passes = visibility::plan(self.scene, view, &self.quality.budget());
        let rect = view.viewport(target.size()).and(target.whole());
        target.clear(rect, self.gradient[1].into());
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
        let mut setting = self.setting(&pass.view, target, pass.bounces)?;
        setting.scissor = setting.viewport.part(pass.range).and(within);
        setting.lights =
            Lights::new(&self.scene.lights, &pass.view, self.quality.budget().lights_per_object);
        if passes.len() > 1 {
            setting.state.stencil = Stencil::Within(pass.bounces);
        }
        setting.enter();

        let mut layers: [Vec<Sighting>; 4] = Default::default();
        pass.objects
            .iter()
            .for_each(|object| layers[Layer::of(object.batch) as usize].push(*object));
        let [solid, glass, mut blended, added] = layers;
        self.objects(
            &List::near_first(&self.tools.gl, &solid, &setting)?,
            Role::Surface,
            &setting,
            setting.state,
        )?;
        let portals = self.mirror_faces(pass, &setting)?;
        // The first pass was cleared to a plain sky's colour.
        self.sky(&setting, index == 0)?;
        for (faces, inner) in portals {
            self.through_mirror(&faces, pass.bounces, &setting, |job| {
                job.pass(passes, inner, target, setting.scissor)
            })?;
        }
        if pass.bounces <= self.quality.budget().refraction_depth {
            self.refract(&glass, &setting)?;
        }
        blended.extend(glass);
        let state = State { depth: Depth::Test, ..setting.state };
        self.objects(
            &List::far_first(&self.tools.gl, &blended, &setting)?,
            Role::Surface,
            &setting,
            state,
        )?;
        self.objects(
            &List::near_first(&self.tools.gl, &added, &setting)?,
            Role::Surface,
            &setting,
            state,
        )
    }

    fn setting<'t>(
        &self,
        view: &View,
        target: &'t Target,
        bounces: u8,
    ) -> Result<Setting<'t>, Error> {
        let viewport = view.viewport(target.size());
        let state = State {
            depth: Depth::TestAndWrite,
            faces: Faces { clockwise: view.is_mirrored(), both: false },
            clipped: view.clip_plane.is_some(),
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
        })
    }
}

/// Whether a picture of the scene reads back what it has drawn.
pub fn refracts(scene: &Scene) -> bool {
    scene.batches().any(|batch| Layer::of(batch) == Layer::Glass)
}
