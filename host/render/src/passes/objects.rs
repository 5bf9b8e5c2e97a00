//! Draws runs of objects, each with the shader and the switches that its look asks for.

use std::rc::Rc;

use cabinet_media::Alpha;
use cabinet_scene::{Batch, Shader, shapes};
use plugin_api::Shape;
use plugin_api::wire::{Facing, Finish, Seen, Tiling};

use super::list::List;
use super::{Job, Layer, Setting};
use crate::gl::{Blend, Faces, Filter, Program, State};
use crate::programs::{Kind, Switches as S, Unit, Variant};
use crate::view::Rect;
use crate::{Error, Quality};

/// What is held in front is squeezed into the nearest part of the depth buffer.
const IN_FRONT: [f32; 2] = [0.0, 0.01];
/// At quality low, a highlight this faint is not worth its cost.
const FAINT_GLOSS: f32 = 0.3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Surface,
    Shadow,
    /// With the part of the picture that has been copied.
    Refraction(Rect),
    /// The next three draw a mirror's faces: their shape alone, a tint, and a stand-in.
    Outline,
    Tint,
    Haze,
}

impl Role {
    fn is_face(self) -> bool {
        matches!(self, Self::Outline | Self::Tint | Self::Haze)
    }
}

impl Job<'_> {
    pub(super) fn objects(
        &mut self,
        list: &List,
        role: Role,
        setting: &Setting,
        state: State,
    ) -> Result<(), Error> {
        for run in &list.runs {
            let batch = run.batch;
            let (lights, light_numbers) = setting.lights.numbers(run.needs.lights);
            let variant = self.variant(batch, role, lights);
            let shader = batch.shader.as_deref().filter(|shader| match role {
                Role::Outline => false,
                Role::Shadow => {
                    shader.source.moves_vertices
                        || shader.source.discards
                        || batch.alpha == Alpha::Cutout
                }
                _ => true,
            });
            let programs = &mut self.tools.programs;
            let broken = Variant { switches: variant.switches | S::BROKEN, ..variant };
            let program = match shader.map(|shader| programs.own(variant, &shader.source)) {
                Some(Some(program)) => program,
                Some(None) => programs.host(broken)?,
                None => programs.host(variant)?,
            };
            program.bind();
            program.set("cab_lights", &light_numbers);
            program.set("cab_tiling", &tiling(batch));
            program.set("cab_emission", &batch.emission.extend(0.0).to_array());
            if let Role::Refraction(Rect { min, max }) = role {
                let centres = [min.as_vec2() + 0.5, max.as_vec2() - 0.5];
                program.set("cab_copied", centres.map(|it| it.to_array()).as_flattened());
            }
            let filter = self.filter(batch.style.pixelated);
            for (unit, image) in
                [(Unit::Texture, &batch.texture), (Unit::Emission, &batch.emission_texture)]
            {
                if let Some(image) = image {
                    let texture = self.tools.uploads.image(image)?;
                    self.tools.uploads.bind(&texture, unit as u32, filter, batch.clamped)?;
                }
            }
            let mesh = self.tools.uploads.mesh(&match role.is_face() {
                true => shapes::card(),
                false if variant.switches.contains(S::HALF_CUBE) => shapes::half_cube(),
                false => batch.mesh.clone(),
            })?;
            self.tools.gl.set(adapted(state, batch, role));
            let (version, range) = (run.needs.version, run.range.clone());
            self.tools.stats.draw_calls += 1;
            self.tools.stats.triangles += mesh.triangles(version) * range.len();
            self.with_uniforms(&program, shader, || mesh.draw(version, &list.instances, range))?;
        }
        Ok(())
    }

    /// Sets a game's own uniforms for one draw. The next may leave some of them at their defaults.
    pub(super) fn with_uniforms(
        &mut self,
        program: &Rc<Program>,
        shader: Option<&Shader>,
        draw: impl FnOnce(),
    ) -> Result<(), Error> {
        let (params, samplers) =
            shader.map_or((&[][..], &[][..]), |it| (&it.params[..], &it.samplers[..]));
        params.iter().for_each(|(name, numbers)| program.set(name, numbers));
        for (unit, (name, image)) in (Unit::FirstOwn as u32..).zip(samplers) {
            let (texture, filter) = (self.tools.uploads.image(image)?, self.filter(false));
            self.tools.uploads.bind(&texture, unit, filter, false)?;
            program.set_sampler(name, unit);
        }
        draw();
        params.iter().for_each(|(name, _)| program.reset(name));
        Ok(())
    }

    fn filter(&self, pixelated: bool) -> Filter {
        match self.quality {
            _ if pixelated => Filter::Pixelated,
            Quality::Low => Filter::Bilinear,
            Quality::Medium => Filter::Trilinear,
            Quality::High => Filter::Anisotropic,
        }
    }

    fn variant(&self, batch: &Batch, role: Role, lights: u32) -> Variant {
        let (style, layer, is_own) = (batch.style, Layer::of(batch), batch.shader.is_some());
        let kind = match (role, style.finish) {
            (Role::Shadow | Role::Outline, _) => Kind::Depth,
            (_, Finish::Lit) => Kind::Lit,
            (_, Finish::Mirror) => Kind::Mirror,
            (_, Finish::Glass) => Kind::Glass,
            (_, Finish::Unlit | Finish::Halo | Finish::Additive) => Kind::Unlit,
        };
        let texture =
            batch.texture.as_ref().filter(|_| kind != Kind::Depth || batch.alpha == Alpha::Cutout);
        let mut switches = S::those([
            (S::FACES_SCREEN, style.facing == Facing::Screen),
            (S::FACES_ABOUT_AXIS, matches!(style.facing, Facing::Axis | Facing::Line)),
            (S::LINE, style.facing == Facing::Line),
            (S::RIBBON, style.facing == Facing::Ribbon),
            (S::CUTOUT, batch.alpha == Alpha::Cutout),
            (S::TEXTURED, texture.is_some()),
            (S::CLEAR_TEXTURE, texture.is_some_and(|texture| texture.alpha() != Alpha::Opaque)),
        ]);
        if kind == Kind::Depth {
            return Variant { kind, switches, lights: 0, quality: self.quality };
        }
        let is_lit = kind == Kind::Lit;
        let least_gloss = if self.quality == Quality::Low { FAINT_GLOSS } else { 0.0 };
        switches |= S::those([
            (S::LINEAR, is_lit || is_own),
            (S::EMISSION, is_lit && batch.emission.max_element() > 0.0),
            (S::EMISSION_TEXTURE, is_lit && batch.emission_texture.is_some()),
            (S::GLOSSY, is_lit && batch.gloss > least_gloss),
            (S::TWO_SIDED, style.two_sided && style.facing == Facing::Fixed),
            (S::BLENDED, layer == Layer::Blended),
            (S::ADDED, layer == Layer::Added),
            (S::HALO, style.finish == Finish::Halo),
            (S::SLAB, role.is_face() || kind == Kind::Glass && batch.slab().is_some()),
            (S::FILTERS, role == Role::Tint || layer == Layer::Glass && role == Role::Surface),
        ]);
        let shows_sky = is_own || kind == Kind::Mirror;
        let taken = S::those([
            (S::FOG | S::HAZE, !style.no_fog),
            (S::SHADOWED, is_lit || shows_sky),
            (S::SKYBOX | S::SUN_DISC | S::CLOUDS, shows_sky),
        ]);
        switches |= self.switches & taken;
        // No more than three faces of a cube ever show.
        let is_plain =
            !is_own && !style.two_sided && !switches.intersects(S::TEXTURED | S::EMISSION_TEXTURE);
        let is_cube = batch.shape == Some(Shape::Cube) && batch.slab().is_some() && is_plain;
        let is_surface = role == Role::Surface && matches!(kind, Kind::Lit | Kind::Unlit);
        switches.set(S::HALF_CUBE, is_cube && is_surface);
        // On a flat face this changes nothing. Elsewhere it is close, and good enough for `low`.
        let is_even = lights == 0
            && !switches.intersects(S::GLOSSY | S::SHADOWED | S::EMISSION | S::EMISSION_TEXTURE);
        let has_surface = batch.shader.as_ref().is_some_and(|shader| shader.source.paints());
        if is_lit && is_even && !has_surface && (is_cube || self.quality == Quality::Low) {
            switches = (switches - S::LINEAR) | S::LIT_CORNERS;
        }
        Variant { kind, switches, lights, quality: self.quality }
    }
}

fn adapted(state: State, batch: &Batch, role: Role) -> State {
    if role.is_face() {
        return state;
    }
    let style = batch.style;
    State {
        blend: match Layer::of(batch) {
            _ if role != Role::Surface => state.blend,
            Layer::Solid => Blend::Replace,
            Layer::Glass => Blend::Filter,
            Layer::Blended => Blend::Over,
            Layer::Added => Blend::Add,
        },
        depth_range: if style.seen == Seen::InFront { IN_FRONT } else { state.depth_range },
        faces: Faces {
            clockwise: state.faces.clockwise != batch.flipped,
            both: state.faces.both
                || style.two_sided
                || style.wireframe
                || style.facing != Facing::Fixed,
        },
        wireframe: style.wireframe,
        ..state
    }
}

/// The last number is 0 to repeat the mesh's own points, 1 to wrap a ball, 2 to wrap a tube and
/// lay its caps flat, and 3 to lay every face flat.
fn tiling(batch: &Batch) -> [f32; 4] {
    match (batch.style.tiling, batch.shape) {
        (Tiling::Once, _) => [1.0, 1.0, 0.0, 0.0],
        (Tiling::Times([across, down]), _) => [across.0, down.0, 0.0, 0.0],
        (Tiling::Every(size), Some(Shape::Sphere | Shape::Torus)) => {
            [0.0, 0.0, size.0.recip(), 1.0]
        }
        (Tiling::Every(size), Some(Shape::Cylinder | Shape::Cone)) => {
            [0.0, 0.0, size.0.recip(), 2.0]
        }
        (Tiling::Every(size), _) => [0.0, 0.0, size.0.recip(), 3.0],
    }
}
