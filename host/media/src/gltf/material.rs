//! glTF materials as surfaces.

use glam::{Affine2, Vec3};
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked::{self, Valid};
use gltf::json::{self, Index};
use serde_json::Value;

use super::document::Document;
use super::extensions::{number, numbers};
use super::images::Images;
use crate::color::{to_srgb, unit};
use crate::fault::Fault;
use crate::reader::Reader;
use crate::{Alpha, Map, Physical, Slot, Surface, Wrap};

const BRIGHTEST_EMISSION: f32 = 1000.0;

pub(super) struct Material {
    pub surface: Surface,
    /// Which of a mesh's sets of texture points a vertex has, and what is done to them. The first
    /// map decides, so that a game's own shader and texture get the points that it has.
    pub first_uv: Option<(u32, Affine2)>,
    pub second_uv: Option<u32>,
}

impl Material {
    pub fn read(
        reader: &mut Reader,
        document: &Document,
        images: &mut Images,
        index: Option<Index<json::Material>>,
    ) -> Result<Self, Fault> {
        index.map(|index| document.get(index)).transpose()?;
        let source = index.map_or(&Value::Null, |it| &document.json["materials"][it.value()]);
        let (metal, extensions) = (&source["pbrMetallicRoughness"], &source["extensions"]);
        let older = extensions.get("KHR_materials_pbrSpecularGlossiness");
        let infos = [
            older.map_or(&metal["baseColorTexture"], |it| &it["diffuseTexture"]),
            &source["emissiveTexture"],
            &source["normalTexture"],
            older.map_or(&metal["metallicRoughnessTexture"], |_| &Value::Null),
            &source["occlusionTexture"],
            &extensions["KHR_materials_transmission"]["transmissionTexture"],
        ];
        let mut material = Self { surface: surface(source), first_uv: None, second_uv: None };
        for (slot, info) in Slot::ALL.into_iter().zip(infos) {
            let map = map(reader, document, images, info)?;
            material.surface.material[slot] = map.and_then(|map| material.place(reader, map, info));
        }
        let specular = &extensions["KHR_materials_specular"];
        let older_map = older.map_or(&Value::Null, |it| &it["specularGlossinessTexture"]);
        if [&specular["specularTexture"], &specular["specularColorTexture"], older_map]
            .iter()
            .any(|info| info.is_object())
        {
            reader.lacks("its specular maps", "only metallic-roughness maps are read");
        }

        let surface = &mut material.surface;
        if !source["emissiveTexture"].is_null() && surface.material[Slot::Emission].is_none() {
            surface.material.emission = Vec3::ZERO;
        }
        surface.gloss = 1.0 - (1.0 - surface.gloss) * surface.material.mean_roughness();
        // The factors that scale a map are usually left at an extreme.
        let lost_map = infos[Slot::Roughness as usize].is_object()
            && surface.material[Slot::Roughness].is_none();
        if lost_map || older_map.is_object() {
            (surface.gloss, surface.material.physical) = (0.4, Some(Physical::default()));
        }
        Ok(material)
    }

    /// Says where a map's points come from.
    fn place(&mut self, reader: &mut Reader, map: Map, info: &Value) -> Option<Map> {
        let moved = &info["extensions"]["KHR_texture_transform"];
        let set = moved["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0) as u32;
        let transform = Affine2::from_scale_angle_translation(
            numbers(&moved["scale"], 1.0).into(),
            -number(&moved["rotation"], 0.0),
            numbers(&moved["offset"], 0.0).into(),
        );
        let (first_set, first) = *self.first_uv.get_or_insert((set, transform));
        if (set, transform) == (first_set, first) {
            return Some(map);
        }
        if set == first_set && first.matrix2.determinant().is_normal() {
            return Some(Map { transform: transform * first.inverse(), ..map });
        }
        if *self.second_uv.get_or_insert(set) != set {
            reader.lacks("one of its maps", "a material can use two sets of texture coordinates");
            return None;
        }
        Some(Map { second_uv: true, transform, ..map })
    }
}

/// All but its maps.
fn surface(source: &Value) -> Surface {
    let (metal, extensions) = (&source["pbrMetallicRoughness"], &source["extensions"]);
    let specular = &extensions["KHR_materials_specular"];
    let color_of = |value: &Value| Vec3::from(numbers(value, 1.0)).max(Vec3::ZERO);
    let index = number(&extensions["KHR_materials_ior"]["ior"], 1.5).max(0.0);
    let grazing_reflectance = unit(number(&specular["specularFactor"], 1.0));
    let head_on =
        ((index - 1.0) / (index + 1.0)).powi(2) * color_of(&specular["specularColorFactor"]);
    let mut physical = Physical {
        metal: unit(number(&metal["metallicFactor"], 1.0)),
        transmission: unit(number(
            &extensions["KHR_materials_transmission"]["transmissionFactor"],
            0.0,
        )),
        reflectance: head_on.min(Vec3::ONE) * grazing_reflectance,
        grazing_reflectance,
    };
    let (color, gloss) = match extensions.get("KHR_materials_pbrSpecularGlossiness") {
        Some(older) => {
            (physical.metal, physical.reflectance) =
                (0.0, color_of(&older["specularFactor"]).min(Vec3::ONE));
            (&older["diffuseFactor"], number(&older["glossinessFactor"], 1.0))
        }
        None => (&metal["baseColorFactor"], 1.0 - number(&metal["roughnessFactor"], 1.0)),
    };
    let [red, green, blue, opacity] = to_srgb(numbers(color, 1.0));
    let cutoff = number(&source["alphaCutoff"], 0.5);
    let alpha = match source["alphaMode"].as_str() {
        Some("BLEND") => Alpha::Blend,
        Some("MASK") if cutoff > 0.0 => Alpha::Cutout,
        _ => Alpha::Opaque,
    };
    let strength = number(&extensions["KHR_materials_emissive_strength"]["emissiveStrength"], 1.0);
    let emission = Vec3::from(numbers(&source["emissiveFactor"], 0.0).map(unit));
    Surface {
        color: [red, green, blue, if alpha == Alpha::Blend { opacity } else { 1.0 }],
        alpha,
        gloss: unit(gloss),
        unlit: extensions.get("KHR_materials_unlit").is_some(),
        two_sided: source["doubleSided"] == true,
        material: crate::Material {
            ignores_alpha: alpha == Alpha::Opaque,
            cutoff: if alpha == Alpha::Cutout { cutoff / opacity.max(1e-6) } else { 0.5 },
            emission: emission * strength.clamp(0.0, BRIGHTEST_EMISSION),
            normal_scale: number(&source["normalTexture"]["scale"], 1.0),
            occlusion_strength: unit(number(&source["occlusionTexture"]["strength"], 1.0)),
            physical: Some(physical),
            ..crate::Material::default()
        },
    }
}

fn map(
    reader: &mut Reader,
    document: &Document,
    images: &mut Images,
    info: &Value,
) -> Result<Option<Map>, Fault> {
    let Some(index) = info["index"].as_u64() else { return Ok(None) };
    let texture: &json::Texture = document.get(Index::new(index as u32))?;
    let webp = &document.json["textures"][index as usize]["extensions"]["EXT_texture_webp"];
    let source = webp["source"].as_u64().map_or(texture.source, |it| Index::new(it as u32));
    let Some(image) = images.get(reader, document, source) else { return Ok(None) };
    let sampler = texture.sampler.and_then(|index| document.root.get(index));
    let wrap = |mode: Checked<WrappingMode>| match mode {
        Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    };
    Ok(Some(Map {
        wrap: sampler.map_or([Wrap::Repeat; 2], |it| [it.wrap_s, it.wrap_t].map(wrap)),
        pixelated: sampler.is_some_and(|it| it.mag_filter == Some(Valid(MagFilter::Nearest))),
        ..Map::new(image, Wrap::Repeat)
    }))
}
