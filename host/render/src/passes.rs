//! Draws one view: opaque objects, the sky behind them, then what is see-through, and halos.

use std::ops::Range;
use std::rc::Rc;

use cabinet_scene::{Batch, Scene};
use glam::{Mat3, Mat4, Vec3, Vec4};
use plugin_api::Color;
use plugin_api::abi::Instance;
use plugin_api::wire::{Finish, Stage};

use crate::gl::{Blend, Gl, GpuMesh, Instances, Program};
use crate::uploads::{self, Uploads};
use crate::{Error, Target, View, shapes};

const STAR_COUNT: u16 = 2400;

macro_rules! program {
    ($gl:expr, $name:literal, $defines:literal) => {
        Program::new(
            $gl,
            concat!($defines, "\n", include_str!("shaders/stage.glsl")),
            include_str!(concat!("shaders/", $name, ".vert.glsl")),
            include_str!(concat!("shaders/", $name, ".frag.glsl")),
        )
    };
}

pub struct Passes {
    gl: Gl,
    lit: Program,
    unlit: Program,
    halo: Program,
    sky: Program,
    stars: Program,
    quad: GpuMesh,
    uploads: Uploads,
    /// Draw calls for objects in the last view.
    pub draw_calls: usize,
}

impl Passes {
    pub fn new(gl: &Gl) -> Result<Self, Error> {
        Ok(Self {
            gl: gl.clone(),
            lit: program!(gl, "object", "#define LIT")?,
            unlit: program!(gl, "object", "")?,
            halo: program!(gl, "object", "#define HALO")?,
            sky: program!(gl, "sky", "")?,
            stars: program!(gl, "stars", "")?,
            quad: GpuMesh::new(gl, &shapes::quad())?,
            uploads: Uploads::new(gl),
            draw_calls: 0,
        })
    }

    pub fn draw(&mut self, scene: &Scene, view: &View, target: &Target) -> Result<(), Error> {
        self.uploads.sweep();
        self.draw_calls = 0;
        let mut groups =
            vec![(&scene.objects, Rc::new(uploads::upload(&self.gl, &scene.objects)?))];
        for group in &scene.cached {
            groups.push((group, self.uploads.cached(group)?));
        }
        let mut batches: Vec<(&Batch, &Instances, Range<usize>)> = Vec::new();
        for (group, instances) in &groups {
            let mut end = 0;
            for batch in &group.batches {
                end += batch.instances.len();
                batches.push((batch, instances, end - batch.instances.len()..end));
            }
        }
        let (halos, solids): (Vec<_>, Vec<_>) =
            batches.into_iter().partition(|(batch, ..)| batch.finish == Finish::Halo);

        target.begin(view.corner, view.size);
        self.set_uniforms(&scene.stage, view);
        self.gl.set_blend(Blend::Opaque);
        for (batch, instances, range) in solids.iter().filter(|(batch, ..)| !batch.translucent) {
            self.draw_batch(batch, instances, range.clone(), view)?;
        }
        self.draw_sky(&scene.stage);
        self.draw_translucent(
            solids.iter().map(|(batch, ..)| *batch).filter(|batch| batch.translucent),
            view,
        )?;
        for (batch, instances, range) in halos {
            self.draw_batch(batch, instances, range, view)?;
        }
        self.gl.set_clipping(false);
        Ok(())
    }

    fn draw_batch(
        &mut self,
        batch: &Batch,
        instances: &Instances,
        range: Range<usize>,
        view: &View,
    ) -> Result<(), Error> {
        let mesh = self.uploads.mesh(&batch.geometry)?;
        match batch.finish {
            Finish::Lit => self.lit.bind(),
            Finish::Unlit => self.unlit.bind(),
            Finish::Halo => self.halo.bind(),
        }
        self.gl.set_clipping(view.clip_plane.is_some());
        self.gl.set_winding(batch.mirrored != view.is_mirrored());
        mesh.draw(instances, range);
        self.draw_calls += 1;
        Ok(())
    }

    /// After the opaque objects, so that no hidden pixel of it is shaded.
    fn draw_sky(&self, stage: &Stage) {
        self.gl.set_clipping(false);
        self.gl.set_winding(false);
        self.sky.bind();
        self.quad.repeat(1);
        self.gl.set_blend(Blend::Over);
        if stage.sky.stars > 0.0 {
            self.stars.bind();
            self.quad.repeat(STAR_COUNT);
        }
    }

    /// Far to near. Neighbours in that order share a call if they share a batch.
    fn draw_translucent<'a>(
        &mut self,
        batches: impl Iterator<Item = &'a Batch>,
        view: &View,
    ) -> Result<(), Error> {
        let eye = view.position();
        let with_distance = |batch: &'a Batch| {
            batch.instances.iter().map(move |i| (eye.distance_squared(i.position.into()), batch, i))
        };
        let mut sorted: Vec<(f32, &Batch, &Instance)> = batches.flat_map(with_distance).collect();
        sorted.sort_by(|a, b| b.0.total_cmp(&a.0));
        let instances = Instances::new(
            &self.gl,
            &sorted.iter().map(|(.., instance)| **instance).collect::<Vec<_>>(),
        )?;
        let mut start = 0;
        for run in sorted.chunk_by(|a, b| std::ptr::eq(a.1, b.1)) {
            self.draw_batch(run[0].1, &instances, start..start + run.len(), view)?;
            start += run.len();
        }
        Ok(())
    }

    /// The names are those in `stage.glsl`.
    fn set_uniforms(&self, stage: &Stage, view: &View) {
        let shown = |color: Color| Vec4::from(color.to_array()).max(Vec4::ZERO);
        let linear = |color: Color| shown(color).powf(2.2);
        let sky_to_clip = view.projection * Mat4::from_mat3(Mat3::from_mat4(view.world_to_eye));
        let fog_density = if stage.fog_distance > 0.0 { 2.0 / stage.fog_distance } else { 0.0 };
        let matrices = [
            ("world_to_clip", view.world_to_clip()),
            ("sky_to_clip", sky_to_clip),
            ("clip_to_sky", sky_to_clip.inverse()),
        ];
        let vectors = [
            ("eye", view.position().extend(1.0)),
            ("clip_plane", view.clip_plane.unwrap_or(Vec4::W)),
            ("to_sun", (-stage.sun_direction).normalize_or(Vec3::Y).extend(0.0)),
            ("sunlight", linear(stage.sun_color)),
            ("ambient", linear(stage.ambient)),
            ("fog", shown(stage.fog_color).with_w(fog_density)),
            ("sky_top", shown(stage.sky.top)),
            ("sky_horizon", shown(stage.sky.horizon)),
            ("sky_bottom", shown(stage.sky.bottom)),
            ("screen", view.size.as_vec2().extend(stage.sky.stars).extend(0.0)),
        ];
        for program in [&self.lit, &self.unlit, &self.halo, &self.sky, &self.stars] {
            program.set(&matrices, &vectors);
        }
    }
}
