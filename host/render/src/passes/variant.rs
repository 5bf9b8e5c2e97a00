//! Chooses the shader for a batch, with no feature that it does not use.

use cabinet_media::{Alpha, Slot};
use cabinet_scene::Batch;
use plugin_api::Shape;
use plugin_api::wire::{Facing, Finish, Seen};

use super::role::Role;
use super::{Job, Layer, Setting};
use crate::Quality;
use crate::programs::{Kind, Switches as S, Variant};

/// At quality low, a highlight this faint is not worth its cost.
const FAINT_GLOSS: f32 = 0.3;
/// For each slot.
pub const MAP_SWITCHES: [S; Slot::ALL.len()] = [
    S::TEXTURED,
    S::EMISSION_MAP,
    S::NORMAL_MAP,
    S::ROUGHNESS_MAP,
    S::OCCLUSION_MAP,
    S::TRANSMISSION_MAP,
];

impl Job<'_> {
    pub(super) fn variant(
        &self,
        batch: &Batch,
        role: Role,
        setting: &Setting,
        lights: u32,
    ) -> Variant {
        let (is_low, quality) = (self.quality == Quality::Low, self.quality);
        let kind = match (role, batch.style.finish) {
            (Role::Depth | Role::Outline, _) => Kind::Depth,
            (_, Finish::Lit) if batch.material.physical.is_some() && !is_low => Kind::Physical,
            (_, Finish::Lit) => Kind::Lit,
            (_, Finish::Mirror) => Kind::Mirror,
            (_, Finish::Glass) => Kind::Glass,
            (_, Finish::Unlit | Finish::Halo | Finish::Additive) => Kind::Unlit,
        };
        let mut switches = outline(batch, kind);
        if kind == Kind::Depth {
            return Variant { kind, switches, lights: 0, quality };
        }
        let (style, layer, is_own) = (batch.style, Layer::of(batch), batch.shader.is_some());
        let is_lit = matches!(kind, Kind::Lit | Kind::Physical);
        let is_blended = match role {
            Role::Transmission => batch.alpha == Alpha::Blend,
            _ => matches!(layer, Layer::Blended | Layer::Clear),
        };
        // A game's own shader might give itself a gloss, which must show in every picture or in none.
        let is_glossy =
            batch.gloss > if is_low { FAINT_GLOSS } else { 0.0 } || self.is_general && !is_own;
        let minds_normals = kind != Kind::Unlit || is_own || style.finish == Finish::Halo;
        // Where backs are not drawn, a two-sided shader changes nothing.
        let has_backs = style.two_sided && minds_normals || is_lit && self.is_general;
        switches |= S::those([
            (S::LINEAR, is_lit || is_own || batch.material.linear_colors),
            (
                S::EMISSION,
                is_lit && (self.is_general || batch.material.emission.max_element() > 0.0),
            ),
            (S::GLOSSY, kind == Kind::Lit && is_glossy),
            (S::TWO_SIDED, has_backs && style.facing == Facing::Fixed),
            (S::BLENDED, is_blended),
            (S::ADDED, layer == Layer::Added),
            (S::HALO, style.finish == Finish::Halo),
            (S::SLAB, role.is_face() || kind == Kind::Glass && batch.slab().is_some()),
            (S::FILTERS, role == Role::Tint || layer == Layer::Glass && role == Role::Surface),
            (S::TRANSMITS, role == Role::Transmission),
            (S::THINNED, layer == Layer::Clear && role == Role::Surface),
            (
                S::OCCLUDED,
                is_lit
                    && setting.is_occluded
                    && layer == Layer::Solid
                    && style.seen != Seen::InFront,
            ),
        ]);
        if is_lit {
            // Low has only colour and emission.
            let slots = Slot::ALL.into_iter().zip(MAP_SWITCHES).take(if is_low { 2 } else { 6 });
            let maps = slots.skip(1).filter(|(slot, _)| batch.material[*slot].is_some());
            let maps: S = maps.map(|(_, switch)| switch).collect();
            switches |= maps
                | S::those([(S::DETAILED, !maps.is_empty() && !batch.mesh.details().is_empty())]);
        }
        let shows_sky = is_own || kind == Kind::Mirror;
        let taken = S::those([
            (S::HDR, true),
            (S::FOG | S::HAZE, !style.no_fog),
            (S::SHADOWED, is_lit || shows_sky),
            (S::SKYBOX | S::SUN_DISC | S::CLOUDS, shows_sky),
            (S::ALL_LAMPS | S::LAMP_SHADOWS, is_lit && !setting.chooses_lights(batch)),
            (S::REAL_LAMPS, is_lit || is_own),
            (S::SPOTLIGHTS, (is_lit || is_own) && (lights > 0 || !is_low)),
            (S::SKY_LIT, is_lit),
            (S::SKY_MAP, kind == Kind::Physical || is_lit && self.switches.contains(S::SKY_LIT)),
        ]);
        switches |= self.switches & taken;
        // No more than three faces of a cube ever show.
        let is_plain =
            !is_own && !style.two_sided && !switches.intersects(MAP_SWITCHES.into_iter().collect());
        let is_cube = batch.shape == Some(Shape::Cube) && batch.slab().is_some() && is_plain;
        let is_surface = role == Role::Surface && (is_lit || kind == Kind::Unlit);
        switches.set(S::HALF_CUBE, is_cube && is_surface);
        // On a flat face this changes nothing. Elsewhere it is close, and good enough for `low`.
        let is_even = lights == 0
            && !switches.intersects(S::GLOSSY | S::SHADOWED | S::EMISSION | S::EMISSION_MAP);
        let has_surface = batch.shader.as_ref().is_some_and(|shader| shader.source.paints());
        if is_low && is_lit && is_even && !has_surface {
            switches = (switches - S::LINEAR) | S::LIT_CORNERS;
        }
        Variant { kind, switches, lights, quality }
    }
}

/// What decides where it is, and where it has holes.
fn outline(batch: &Batch, kind: Kind) -> S {
    let (facing, is_cutout) = (batch.style.facing, batch.alpha == Alpha::Cutout);
    let texture = batch.material[Slot::Color].as_ref().filter(|_| kind != Kind::Depth || is_cutout);
    let has_holes = texture.is_some_and(|map| map.image.alpha() != Alpha::Opaque);
    S::those([
        (S::FACES_SCREEN, facing == Facing::Screen),
        (S::FACES_ABOUT_AXIS, matches!(facing, Facing::Axis | Facing::Line)),
        (S::LINE, facing == Facing::Line),
        (S::RIBBON, facing == Facing::Ribbon),
        (S::POSED, batch.poses.is_some()),
        (S::MORPHED, !batch.mesh.shifts().is_empty()),
        (S::CUTOUT, is_cutout),
        (S::TEXTURED, texture.is_some()),
        (S::CROPPED, texture.is_some() && batch.cropped),
        (S::CLEAR_TEXTURE, has_holes && !batch.material.ignores_alpha),
    ])
}
