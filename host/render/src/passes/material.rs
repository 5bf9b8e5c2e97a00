//! Hands a batch's maps and values to its program.

use cabinet_media::{Slot, Wrap};
use cabinet_scene::{Batch, Shader};
use plugin_api::Shape;
use plugin_api::wire::Tiling;

use super::Job;
use super::variant::MAP_SWITCHES;
use crate::gl::{Filter, Program};
use crate::programs::{Switches, Unit, Variant};
use crate::{Error, Quality};

impl Job<'_> {
    pub(super) fn bind_material(
        &mut self,
        program: &Program,
        batch: &Batch,
        variant: Variant,
    ) -> Result<(), Error> {
        let (material, physical) = (&batch.material, batch.material.physical.unwrap_or_default());
        let mut placements = [[0.0; 8]; Slot::ALL.len()];
        for (slot, switch) in Slot::ALL.into_iter().zip(MAP_SWITCHES) {
            let Some(map) = material[slot].as_ref().filter(|_| variant.switches.contains(switch))
            else {
                continue;
            };
            let texture = self
                .tools
                .uploads
                .image(&map.image, slot == Slot::Color && !material.ignores_alpha)?;
            let filter = self.filter(map.pixelated || batch.style.pixelated);
            self.tools.uploads.bind_wrapped(&texture, slot as u32, filter, map.wrap)?;
            let [a, b, c, d, x, y] = map.transform.to_cols_array();
            placements[slot as usize] = [a, c, x, map.second_uv.into(), b, d, y, 0.0];
        }
        program.set("cab_tiling", &tiling(batch));
        program.set("cab_emission", &material.emission.extend(0.0).to_array());
        program.set("cab_cutoff", &[material.cutoff; 4]);
        program.set("cab_substance", &[physical.metal, physical.transmission, 0.0, 0.0]);
        program.set(
            "cab_reflectance",
            &physical.reflectance.extend(physical.grazing_reflectance).to_array(),
        );
        if MAP_SWITCHES[1..]
            .iter()
            .chain([&Switches::CROPPED])
            .any(|it| variant.switches.contains(*it))
        {
            let repeats = batch.shape.is_none() || batch.style.tiling != Tiling::Once;
            let unmean = material.mean_roughness().recip();
            let factors =
                [material.normal_scale, material.occlusion_strength, unmean, repeats.into()];
            program.set("cab_map_factors", &factors);
            program.set("cab_placements", placements.as_flattened());
        }
        Ok(())
    }

    /// Sets a game's own uniforms for one draw. The next may leave some of them at their defaults.
    pub(super) fn with_uniforms<T>(
        &mut self,
        program: &Program,
        shader: Option<&Shader>,
        draw: impl FnOnce() -> T,
    ) -> Result<T, Error> {
        let (params, samplers) =
            shader.map_or((&[][..], &[][..]), |it| (&it.params[..], &it.samplers[..]));
        params.iter().for_each(|(name, numbers)| program.set(name, numbers));
        for (unit, (name, image)) in (Unit::FirstOwn as u32..).zip(samplers) {
            let (texture, filter) = (self.tools.uploads.image(image, true)?, self.filter(false));
            self.tools.uploads.bind_wrapped(&texture, unit, filter, [Wrap::Repeat; 2])?;
            program.set_sampler(name, unit);
        }
        let drawn = draw();
        params.iter().for_each(|(name, _)| program.reset(name));
        Ok(drawn)
    }

    fn filter(&self, pixelated: bool) -> Filter {
        match self.quality {
            _ if pixelated => Filter::Pixelated,
            Quality::Low => Filter::Bilinear,
            Quality::Medium => Filter::Trilinear,
            Quality::High => Filter::Anisotropic,
        }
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
