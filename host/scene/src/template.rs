//! Joins what a game says of a look with what its model's file says.

use std::sync::Arc;

use cabinet_media::{Alpha, Light, Model, Part, Physical, Slot, Surface};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};
use plugin_api::abi::Instance;
use plugin_api::wire::{Exact, Facing, Finish, Substance};

use crate::Batch;
use crate::batch::Poses;
use crate::stage::within;

/// For a real material that is given none.
const USUAL_ROUGHNESS: f32 = 0.4;

/// A look, with its files loaded.
pub struct Template {
    /// With the game's own maps, and no objects yet.
    pub batch: Batch,
    pub substance: Substance,
    pub model: Option<Arc<Model>>,
}

impl Template {
    /// Each copy of a part counts.
    pub fn parts(&self) -> usize {
        self.model.as_ref().map_or(1, |model| model.parts.iter().map(|it| it.places().len()).sum())
    }

    /// A batch for each part. The objects are all flipped or all not, and all see-through or all not.
    pub fn batches(
        &self,
        mut instances: Vec<Instance>,
        rows: Option<&Arc<Vec<Vec4>>>,
    ) -> Vec<Batch> {
        let Some(model) = &self.model else {
            return vec![self.finished(Batch { instances, ..self.batch.clone() })];
        };
        let mut parts_left = model.parts.len();
        let batch = |Part { mesh, surface, rigged, copies }: &Part| {
            parts_left -= 1;
            let instances = match copies {
                None if parts_left == 0 => std::mem::take(&mut instances),
                None => instances.clone(),
                Some(rows) => {
                    let copy = |look| instances.iter().map(move |it| Instance { look, ..*it });
                    (0..rows.len() as u32).step_by(3).flat_map(copy).collect()
                }
            };
            let poses = copies
                .as_ref()
                .or(rows)
                .cloned()
                .zip(rigged.clone())
                .map(|(rows, rigged)| Poses { rows, rigged });
            let mesh = poses.as_ref().map_or(mesh, |poses| &poses.rigged.mesh).clone();
            let mut batch = Batch { mesh, poses, instances, ..self.batch.clone() };
            self.adopt(&mut batch, surface);
            self.finished(batch)
        };
        model.parts.iter().map(batch).collect()
    }

    /// Those of its model, if they shine. They light the model alike at any scale.
    pub fn lights<'a>(&'a self, instances: &'a [Instance]) -> impl Iterator<Item = Light> + 'a {
        let shining = self.model.as_ref().zip(self.batch.style.lights);
        let shining = shining.filter(|(model, _)| !model.lights.is_empty());
        shining.into_iter().flat_map(move |(model, Exact(brightness))| {
            instances.iter().flat_map(move |Instance { position, rotation, scale, .. }| {
                let (scale, rotation) = (Vec3::from(*scale), Quat::from_array(*rotation));
                let place =
                    Affine3A::from_scale_rotation_translation(scale, rotation, (*position).into());
                model.lights.iter().map(move |light| {
                    let size = light.position.map_or(1.0, |_| scale.abs().max_element());
                    let color = light.color * brightness * size * size;
                    Light { color, reach: light.reach * size, ..light.moved(&place) }
                })
            })
        })
    }

    /// Takes a model's material. A map that the game has given stays.
    fn adopt(&self, batch: &mut Batch, surface: &Surface) {
        let own = std::mem::replace(&mut batch.material, surface.material.clone());
        if own[Slot::Color].is_some() {
            (batch.material.ignores_alpha, batch.material.cutoff) = (false, own.cutoff);
        } else {
            batch.alpha = surface.alpha;
        }
        if own[Slot::Emission].is_some() {
            batch.material.emission = own.emission;
        }
        for (map, own) in batch.material.maps.iter_mut().zip(own.maps) {
            *map = own.or(map.take());
        }
        batch.style.two_sided |= surface.two_sided && !batch.style.one_sided;
        if surface.unlit && batch.style.finish == Finish::Lit {
            batch.style.finish = Finish::Unlit;
        }
        // A gloss from the game makes it paint.
        if !batch.style.own_gloss && batch.material.transmission() == 0.0 {
            batch.material.physical = None;
        }
        let opacity = if surface.alpha == Alpha::Opaque { 1.0 } else { surface.color[3] };
        for instance in &mut batch.instances {
            instance.color =
                (Vec4::from(instance.color) * Vec4::from(surface.color).with_w(opacity)).into();
            if batch.style.own_gloss {
                instance.gloss = surface.gloss;
            }
        }
    }

    fn make_real(&self, batch: &mut Batch) {
        let Substance { metal, roughness, transmission, roughness_map, .. } = self.substance;
        let [metal, roughness, transmission] =
            [metal, roughness, transmission].map(|it| it.map(|it| within(it.0, 0.0, 1.0, 0.0)));
        if metal.or(roughness).or(transmission).is_none() && roughness_map.is_none() {
            return;
        }
        let usual = batch.material.physical.is_none().then_some(USUAL_ROUGHNESS);
        let physical = batch.material.physical.get_or_insert(Physical::default());
        physical.metal = metal.unwrap_or(physical.metal);
        physical.transmission = transmission.unwrap_or(physical.transmission);
        if let Some(roughness) = roughness.or(roughness_map.map(|_| 1.0)).or(usual) {
            let gloss = 1.0 - roughness * batch.material.mean_roughness();
            batch.instances.iter_mut().for_each(|instance| instance.gloss = gloss);
        }
    }

    fn finished(&self, mut batch: Batch) -> Batch {
        self.make_real(&mut batch);
        let texture = batch.material[Slot::Color].as_ref().map(|map| &map.image);
        if let Some(texture) = texture.filter(|_| batch.style.keeps_aspect) {
            for Instance { scale, crop, .. } in &mut batch.instances {
                let [left, top, right, bottom] = crop.map(f32::from);
                let kept = |cut: f32| (f32::from(u16::MAX) - cut).max(1.0);
                scale[0] *= texture.width() as f32 * kept(left + right)
                    / (texture.height() as f32 * kept(top + bottom));
            }
        }
        batch.cropped = texture.is_some() && batch.instances.iter().any(|it| it.crop != [0; 4]);
        let first = batch.instances.first().copied().unwrap_or_default();
        // A sprite's soft edge matters more than the cost of sorting it.
        let soft = batch.alpha == Alpha::Cutout && batch.style.facing != Facing::Fixed;
        batch.alpha = match batch.style.finish {
            Finish::Mirror | Finish::Glass => Alpha::Opaque,
            Finish::Halo | Finish::Additive => Alpha::Blend,
            _ if batch.style.cutout => Alpha::Cutout,
            _ if soft || first.color[3] < 1.0 => Alpha::Blend,
            _ => batch.alpha,
        };
        batch.material.ignores_alpha &= !batch.style.cutout;
        if batch.style.finish != Finish::Lit || batch.has_whole_program() {
            batch.material.physical = None;
        }
        batch.flipped = Vec3::from(first.scale).element_product() < 0.0;
        let greatest = |most: Vec2, it: &Instance| most.max(Vec2::new(it.gloss, it.glow));
        [batch.gloss, batch.glow] = batch.instances.iter().fold(Vec2::ZERO, greatest).into();
        batch
    }
}
