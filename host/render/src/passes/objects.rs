//! Draws runs of objects, each with the shader and the switches that its look asks for.

use cabinet_media::Alpha;
use cabinet_scene::{Batch, shapes};
use plugin_api::wire::{Facing, Seen};

use super::lights::{Lights, room_for};
use super::list::{List, Run};
use super::role::Role;
use super::{Job, Layer, Setting};
use crate::Error;
use crate::gl::{Blend, Faces, Filter, Instances, State};
use crate::programs::{Broken, Patience, Switches as S, Unit, Variant};
use crate::view::Rect;

/// What is held in front is squeezed into the nearest part of the depth buffer.
const IN_FRONT: [f32; 2] = [0.0, 0.01];

impl Job<'_> {
    pub(super) fn objects(
        &mut self,
        list: &List,
        role: Role,
        setting: &Setting,
        state: State,
    ) -> Result<(), Error> {
        for run in &list.runs {
            let variant = self.variant(run.batch, role, setting, room_for(run.needs.lights));
            let state = adapted(state, run.batch, role);
            if state.blend == Blend::Filter && self.tools.gl.is_es() {
                let first = Variant { switches: variant.switches | S::FIRST, ..variant };
                let stencil = state.stencil.unchanging();
                self.tools.gl.set(State { blend: Blend::Multiply, stencil, ..state });
                self.run(run, &list.instances, role, first, &setting.lights)?;
                self.tools.gl.set(State { blend: Blend::Add, ..state });
            } else {
                self.tools.gl.set(state);
            }
            self.run(run, &list.instances, role, variant, &setting.lights)?;
        }
        Ok(())
    }

    fn run(
        &mut self,
        run: &Run,
        instances: &Instances,
        role: Role,
        variant: Variant,
        lights: &Lights,
    ) -> Result<(), Error> {
        let batch = run.batch;
        let shader = batch.shader.as_deref().filter(|shader| match role {
            Role::Outline => false,
            Role::Depth => {
                shader.source.moves_vertices
                    || shader.source.discards
                    || batch.alpha == Alpha::Cutout
            }
            _ => true,
        });
        let programs = &mut self.tools.programs;
        let chosen = match shader.map(|shader| programs.own(variant, &shader.source)) {
            Some(Ok(chosen)) => chosen,
            Some(Err(Broken)) => {
                programs.host(Variant { switches: variant.switches | S::BROKEN, ..variant })?
            }
            // A mirror that is opened must be closed again.
            None if role.is_face() => programs.essential(variant)?,
            None => programs.host(variant)?,
        };
        let Some((program, variant)) = chosen else { return Ok(()) };
        program.bind();
        program.set("cab_lights", &lights.numbers(run.needs.lights, variant.lights));
        if let Role::Refraction(Rect { min, max }) = role {
            let centres = [min.as_vec2() + 0.5, max.as_vec2() - 0.5];
            program.set("cab_copied", centres.map(|it| it.to_array()).as_flattened());
        }
        self.bind_material(&program, batch, variant)?;
        let uploads = &mut self.tools.uploads;
        let mesh = uploads.mesh(&match role.is_face() {
            true => shapes::card(),
            false if variant.switches.contains(S::HALF_CUBE) => shapes::half_cube(),
            false => batch.mesh.clone(),
        })?;
        if let Some(poses) = &batch.poses {
            let poses = uploads.poses(&poses.rows)?;
            uploads.bind(&poses.texture, Unit::Poses, Filter::Nearest)?;
        }
        if let Some(morphs) = &mesh.morphs {
            uploads.bind(&morphs.texture, Unit::Morphs, Filter::Nearest)?;
        }
        let (version, range) = (run.needs.version, run.range.clone());
        self.tools.stats.draw_calls += 1;
        self.tools.stats.triangles += mesh.triangles(version) * range.len();
        let is_rehearsal = self.tools.programs.cache.patience == Patience::Rehearses;
        self.with_uniforms(&program, shader, || {
            if is_rehearsal {
                mesh.draw_first_triangle(instances, range);
            } else if batch.style.wireframe {
                mesh.draw_edges(&batch.mesh, instances, range)?;
            } else {
                mesh.draw(version, instances, range);
            }
            Ok(())
        })?
    }
}

fn adapted(state: State, batch: &Batch, role: Role) -> State {
    if role.is_face() {
        return state;
    }
    let style = batch.style;
    State {
        blend: match (role, Layer::of(batch)) {
            (Role::Transmission, _) if batch.alpha == Alpha::Blend => Blend::Over,
            _ if role != Role::Surface => state.blend,
            (_, Layer::Solid) => Blend::Replace,
            (_, Layer::Glass) => Blend::Filter,
            (_, Layer::Clear | Layer::Blended) => Blend::Over,
            (_, Layer::Added) => Blend::Add,
        },
        depth_range: if style.seen == Seen::InFront { IN_FRONT } else { state.depth_range },
        faces: Faces {
            clockwise: state.faces.clockwise != batch.flipped,
            both: state.faces.both || style.two_sided || style.facing != Facing::Fixed,
        },
        ..state
    }
}
