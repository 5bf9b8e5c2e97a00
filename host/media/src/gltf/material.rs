//! glTF materials as surfaces.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};

use super::document::{Document, Uri};
use crate::color::{to_srgb, unit};
use crate::fault::{Fault, malformed};
use crate::raster::Turn;
use crate::reader::Reader;
use crate::{Alpha, Image, Surface};

/// The opacity at which a cut-out surface turns into a hole.
const CUTOUT_OPACITY: f32 = 0.5;
/// Stands for the reflections that let clear glass be seen.
const CLEAR_GLASS_OPACITY: f32 = 0.25;
const BRIGHTEST_EMISSION: f32 = 1000.0;

pub(super) struct Material {
    pub surface: Surface,
    /// Which of a mesh's texture coordinates it uses, and what it does to them.
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

/// Decodes each image when a material first needs it.
#[derive(Default)]
pub(super) struct Images(HashMap<usize, Option<Arc<Image>>>);

impl Material {
    pub fn read(
        reader: &mut Reader,
        document: &Document,
        images: &mut Images,
        index: Option<Index<json::Material>>,
    ) -> Result<Self, Fault> {
        let plain = json::Material::default();
        let material = index.map_or(Ok(&plain), |index| document.get(index))?;
        let extensions = material.extensions.clone().unwrap_or_default();
        let metal = &material.pbr_metallic_roughness;
        let (color, base, gloss, has_gloss_map) = match &extensions.pbr_specular_glossiness {
            Some(it) => (
                it.diffuse_factor.0,
                &it.diffuse_texture,
                it.glossiness_factor.0,
                it.specular_glossiness_texture.is_some(),
            ),
            None => (
                metal.base_color_factor.0,
                &metal.base_color_texture,
                1.0 - metal.roughness_factor.0,
                metal.metallic_roughness_texture.is_some(),
            ),
        };
        let glow = &material.emissive_texture;
        let mut image = |info: &Option<Info>| match info {
            Some(info) => {
                Ok::<_, Fault>(images.get(reader, document, document.get(info.index)?.source))
            }
            None => Ok(None),
        };
        let (texture, emission_texture) = (image(base)?, image(glow)?);
        let strength = extensions.emissive_strength.map_or(1.0, |it| it.emissive_strength.0);
        let is_dark = glow.is_some() && emission_texture.is_none();
        let strength = if is_dark { 0.0 } else { strength.clamp(0.0, BRIGHTEST_EMISSION) };
        let transmission = extensions.transmission.map_or(0.0, |it| unit(it.transmission_factor.0));
        let mut color = to_srgb(color);
        let alpha;
        (alpha, color[3]) = opacity(material, color[3], transmission);

        // A vertex has one pair of texture coordinates, so the main texture decides them.
        let main = base.as_ref().or(glow.as_ref());
        let sampler =
            main.and_then(|info| document.root.get(document.root.get(info.index)?.sampler?));
        let transform = main.and_then(|info| info.extensions.as_ref()?.texture_transform.as_ref());
        let surface = Surface {
            color,
            texture,
            alpha,
            // The map is not read, and the factor that scales it is usually left at an extreme.
            gloss: if has_gloss_map { 0.4 } else { unit(gloss) },
            emission: Vec3::from(material.emissive_factor.0).map(unit) * strength,
            emission_texture,
            unlit: extensions.unlit.is_some(),
            two_sided: material.double_sided,
            clamped: sampler
                .is_some_and(|it| [it.wrap_s, it.wrap_t] == [Valid(WrappingMode::ClampToEdge); 2]),
            pixelated: sampler.is_some_and(|it| it.mag_filter == Some(Valid(MagFilter::Nearest))),
        };
        Ok(Self {
            surface,
            uv_set: transform
                .and_then(|it| it.tex_coord)
                .or(main.map(|it| it.tex_coord))
                .unwrap_or(0),
            uv_transform: transform.map_or(Affine2::IDENTITY, |it| {
                let (scale, offset) = (it.scale.0.into(), it.offset.0.into());
                Affine2::from_scale_angle_translation(scale, -it.rotation.0, offset)
            }),
        })
    }
}

fn opacity(material: &json::Material, factor: f32, transmission: f32) -> (Alpha, f32) {
    let clearness = 1.0 - transmission * (1.0 - CLEAR_GLASS_OPACITY);
    let cutoff = material.alpha_cutoff.map_or(CUTOUT_OPACITY, |cutoff| cutoff.0);
    match material.alpha_mode {
        Valid(AlphaMode::Blend) => (Alpha::Blend, factor * clearness),
        // Scaling the opacity moves the material's own threshold onto the renderer's.
        Valid(AlphaMode::Mask) if cutoff > 0.0 => {
            (Alpha::Cutout, factor * CUTOUT_OPACITY / cutoff.max(1.0 / 255.0))
        }
        _ if transmission > 0.0 => (Alpha::Blend, clearness),
        _ => (Alpha::Opaque, 1.0),
    }
}

impl Images {
    fn get(
        &mut self,
        reader: &mut Reader,
        document: &Document,
        index: Index<json::Image>,
    ) -> Option<Arc<Image>> {
        let image = self.0.entry(index.value()).or_insert_with(|| {
            let image = decode(reader, document, index);
            image.map_err(|fault| reader.lacks("one of its textures", fault)).ok().flatten()
        });
        image.clone()
    }
}

/// Nothing, if the reader has given a warning of its own.
fn decode(
    reader: &mut Reader,
    document: &Document,
    index: Index<json::Image>,
) -> Result<Option<Arc<Image>>, Fault> {
    let image = document.get(index)?;
    let bytes = match (image.buffer_view, image.uri.as_deref().map(Uri::parse).transpose()?) {
        (Some(view), _) => document.view(view)?,
        (None, Some(Uri::Data(bytes))) => &{ bytes },
        (None, Some(Uri::File(file))) => return Ok(reader.texture(reader.name, &file)),
        (None, None) => return Err(malformed!("image {index} has no data")),
    };
    Ok(Some(Arc::new(reader.decode(bytes, "", Turn::AsStored)?)))
}
