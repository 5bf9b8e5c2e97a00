//! MTL files, and the surfaces that they describe.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};

use super::statements::{self, Statement};
use crate::color::{to_linear, unit};
use crate::fault::{Fault, shortened};
use crate::reader::{self, Reader};
use crate::{Alpha, Image, Physical, Slot, Surface, Wrap, folder};

/// For a material that gives no colour, as in most modelling programs.
const PLAIN_GREY: f32 = 0.8;
const BRIGHTEST_EMISSION: f32 = 1000.0;
const FLIP: Affine2 = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);

#[derive(Clone, Default)]
struct Map {
    file: String,
    transform: Affine2,
    clamped: bool,
    /// How deep its bumps are.
    depth: f32,
}

#[derive(Clone, Default)]
pub(super) struct Material {
    /// The file that it is in.
    library: String,
    diffuse: Option<Vec3>,
    specular: Option<Vec3>,
    emission: Option<Vec3>,
    opacity: Option<f32>,
    transparency: Option<f32>,
    exponent: Option<f32>,
    roughness: Option<f32>,
    diffuse_map: Option<Map>,
    emission_map: Option<Map>,
    opacity_map: Option<Map>,
    normal_map: Option<Map>,
    metal: Option<f32>,
    /// The keywords of the maps that are not read.
    other_maps: Vec<String>,
}

/// The material for each name. What cannot be found is plain, with a warning.
pub(super) fn find(reader: &mut Reader, libraries: &[String], names: &[String]) -> Vec<Material> {
    let (mut known, mut is_whole) = (HashMap::new(), true);
    let model = reader.name;
    let namesake = format!("{}{}.mtl", folder::parent(model), folder::stem(model));
    for written in libraries.iter().flat_map(|line| files_in(line)) {
        // A model and its MTL file are often renamed together.
        let found = reader.locate(model, written);
        let found = found
            .or_else(|fault| reader.look_for(&namesake).or(Err(fault)).map(|_| namesake.clone()));
        if let Err(fault) = found.and_then(|library| read(reader, &library, &mut known)) {
            reader.lacks(&format!("the materials in \"{}\"", shortened(written)), fault);
            is_whole = false;
        }
    }
    let by_small_letters: HashMap<_, _> =
        known.iter().map(|(name, material)| (name.to_lowercase(), material)).collect();
    let material = |name: &String| {
        let found = known.get(name).or_else(|| by_small_letters.get(&name.to_lowercase()).copied());
        // Blender writes these names for faces with no material.
        let is_none = ["", "None", "(null)"].contains(&name.as_str());
        if found.is_none() && is_whole && !libraries.is_empty() && !is_none {
            let what = format!("its material \"{}\"", shortened(name));
            reader.lacks(&what, "no MTL file of the model has that name in it");
        }
        found.cloned().unwrap_or_default()
    };
    names.iter().map(material).collect()
}

/// A line may name several files, or one with spaces in its name.
fn files_in(line: &str) -> Vec<&str> {
    let files: Vec<_> = line.split_whitespace().map(|word| word.trim_matches('"')).collect();
    let are_files = files.iter().all(|file| folder::ending(file) == "mtl");
    let are_few = crate::limits::MATERIAL_FILES.check(files.len()).is_ok();
    if are_files && are_few { files } else { vec![line.trim_matches('"')] }
}

fn read(
    reader: &mut Reader,
    library: &str,
    known: &mut HashMap<String, Material>,
) -> Result<(), Fault> {
    let mut name = String::new();
    statements::each(&reader::text(&reader.bytes(library)?), |statement| {
        if statement.keyword == "newmtl" {
            name = statement.rest.to_owned();
            known.insert(name.clone(), Material { library: library.into(), ..Material::default() });
            crate::limits::MATERIALS.check(known.len())?;
        } else if let Some(Err(fault)) = known.get_mut(&name).map(|it| it.read(&statement)) {
            reader.lacks(&format!("a line of \"{}\"", shortened(library)), fault);
        }
        Ok(())
    })
}

impl Material {
    fn read(&mut self, statement: &Statement) -> Result<(), Fault> {
        let number = || statement.numbers(1).map(|([number], _)| Some(number));
        let color = || {
            let (rgb, count) = statement.numbers(1)?;
            Ok::<_, Fault>(Some(if count < 3 { Vec3::splat(rgb[0]) } else { Vec3::from(rgb) }))
        };
        match statement.keyword {
            "kd" => self.diffuse = color()?,
            "ks" => self.specular = color()?,
            "ke" => self.emission = color()?,
            "d" => self.opacity = number()?,
            "tr" => self.transparency = number()?,
            "ns" => self.exponent = number()?,
            "pr" => self.roughness = number()?,
            "map_kd" => self.diffuse_map = Map::parse(statement.rest),
            "map_ke" => self.emission_map = Map::parse(statement.rest),
            "map_d" => self.opacity_map = Map::parse(statement.rest),
            "pm" => self.metal = number()?,
            "norm" | "bump" | "map_bump" => self.normal_map = Map::parse(statement.rest),
            // Exporters write the ambient map as a copy of the colour map.
            "map_ka" => {}
            other if other.starts_with("map_") || ["disp", "decal", "refl"].contains(&other) => {
                self.other_maps.push(shortened(other))
            }
            _ => {}
        }
        Ok(())
    }

    /// From the file's texture coordinates, whose second runs up, to ours.
    pub fn uv_transform(&self) -> Affine2 {
        let map = self.diffuse_map.as_ref().or(self.emission_map.as_ref());
        FLIP * map.map_or(Affine2::IDENTITY, |map| map.transform)
    }

    /// `painted` tells whether its vertices have colours of their own.
    pub fn surface(&self, reader: &mut Reader, painted: bool) -> Surface {
        let [mut texture, emission_texture, mask, mut normals] =
            [&self.diffuse_map, &self.emission_map, &self.opacity_map, &self.normal_map]
                .map(|map| reader.texture(&self.library, &map.as_ref()?.file));
        // The same keyword names heights, which are grey, and normals, which are mostly blue.
        if normals.take_if(|image| image.mean().z < image.mean().x + 0.1).is_some() {
            reader.lacks("its bump map", "only normal maps are read, and not heights");
        }
        for keyword in &self.other_maps {
            reader.lacks(&format!("its {keyword}"), "export it as glTF, whose maps are read");
        }
        if let Some(mask) =
            mask.filter(|it| !texture.as_ref().is_some_and(|own| Arc::ptr_eq(own, it)))
        {
            texture = masked(reader, texture.as_deref(), &mask).map(Arc::new).or(texture);
        }
        // Where a map gives the colour, some exporters write black and mean "not used".
        let unless_mapped = |color: Option<Vec3>, map: &Option<Map>| {
            color.filter(|color| map.is_none() || *color != Vec3::ZERO)
        };
        let plain = Vec3::splat(if texture.is_some() || painted { 1.0 } else { PLAIN_GREY });
        let diffuse = unless_mapped(self.diffuse, &self.diffuse_map).unwrap_or(plain);
        let emission = match (&self.emission_map, &emission_texture) {
            (Some(_), None) => Vec3::ZERO,
            (map, _) => {
                unless_mapped(self.emission, map).unwrap_or(Vec3::splat(map.is_some().into()))
            }
        };
        let strength = emission.max_element().max(1.0);
        // Old exporters write `Tr 1` for solid, and nobody means a surface that cannot be seen.
        let opacity = self.opacity.or(self.transparency.filter(|it| *it < 1.0).map(|it| 1.0 - it));
        let opacity = unit(opacity.unwrap_or(1.0));
        let texture_alpha = texture.as_ref().map_or(Alpha::Opaque, |image| image.alpha());
        let mut material = crate::Material {
            emission: (emission / strength).map(unit).map(to_linear)
                * strength.min(BRIGHTEST_EMISSION),
            normal_scale: self.normal_map.as_ref().map_or(1.0, |map| map.depth),
            physical: self
                .metal
                .map(|metal| Physical { metal: unit(metal), ..Physical::default() }),
            ..crate::Material::default()
        };
        let from_main = self.uv_transform().inverse();
        for (slot, image, map) in [
            (Slot::Color, texture, self.diffuse_map.as_ref().or(self.opacity_map.as_ref())),
            (Slot::Emission, emission_texture, self.emission_map.as_ref()),
            (Slot::Normal, normals, self.normal_map.as_ref()),
        ] {
            material[slot] = image.zip(map).map(|(image, map)| {
                let plain =
                    crate::Map::new(image, if map.clamped { Wrap::Clamp } else { Wrap::Repeat });
                let transform = FLIP * map.transform * from_main;
                let is_main = slot == Slot::Color || !transform.is_finite();
                if is_main { plain } else { crate::Map { transform, ..plain } }
            });
        }
        Surface {
            color: diffuse.extend(opacity).to_array().map(unit),
            alpha: if opacity < 1.0 { Alpha::Blend } else { texture_alpha },
            gloss: self.gloss(),
            unlit: false,
            // The format does not say, and its files are often wound both ways.
            two_sided: true,
            material,
        }
    }

    fn gloss(&self) -> f32 {
        const PLAIN_GLOSS: f32 = 0.3;
        const SHARPEST_EXPONENT: f32 = 1000.0;
        match (self.roughness, self.exponent) {
            (Some(roughness), _) => unit(1.0 - roughness),
            _ if self.specular == Some(Vec3::ZERO) => 0.0,
            (None, Some(exponent)) => unit((exponent / SHARPEST_EXPONENT).sqrt()),
            (None, None) => PLAIN_GLOSS,
        }
    }
}

/// The texture, or white, with the opacity that a second image gives by its own or by its grey.
fn masked(reader: &mut Reader, texture: Option<&Image>, mask: &Image) -> Option<Image> {
    let (width, height) =
        texture.map_or((mask.width(), mask.height()), |it| (it.width(), it.height()));
    reader.admit_image(width, height).map_err(|it| reader.lacks("an opacity map", it)).ok()?;
    let channel = if mask.alpha() == Alpha::Opaque { 1 } else { 3 };
    let pixels = (0..width * height).map(|at| {
        let [red, green, blue, _] = texture.map_or([u8::MAX; 4], |it| it.pixels()[at as usize]);
        let (x, y) = (at % width * mask.width() / width, at / width * mask.height() / height);
        [red, green, blue, mask.pixels()[(y * mask.width() + x) as usize][channel]]
    });
    Image::new(width, height, pixels.collect())
}

impl Map {
    /// Options, then a file name that may have spaces.
    fn parse(mut rest: &str) -> Option<Self> {
        let (mut scale, mut offset, mut depth, mut clamped) = ([1.0; 3], [0.0; 3], [1.0], false);
        while let Some((option, after)) = first_word(rest) {
            let numbers = match option {
                "-s" => &mut scale[..],
                "-o" => &mut offset[..],
                "-bm" => &mut depth[..],
                "-t" | "-mm" | "-boost" | "-texres" => &mut [0.0; 3][..],
                "-clamp" | "-blendu" | "-blendv" | "-cc" | "-imfchan" | "-type" | "-colorspace" => {
                    let (value, after) = first_word(after)?;
                    clamped |= option == "-clamp" && value == "on";
                    rest = after;
                    continue;
                }
                _ => break,
            };
            rest = after;
            for number in numbers {
                let next = first_word(rest).and_then(|(it, after)| Some((it.parse().ok()?, after)));
                let Some(next) = next.filter(|(it, _): &(f32, _)| it.is_finite()) else { break };
                (*number, rest) = next;
            }
        }
        let [scale, offset] = [scale, offset].map(|numbers| Vec2::from_slice(&numbers));
        let transform = Affine2::from_scale_angle_translation(scale, 0.0, offset);
        let file = rest.trim_matches('"').to_owned();
        (!file.is_empty()).then_some(Self { file, transform, clamped, depth: depth[0] })
    }
}

/// The first word and what follows, if anything does.
fn first_word(words: &str) -> Option<(&str, &str)> {
    words.split_once(char::is_whitespace).map(|(word, rest)| (word, rest.trim_start()))
}
