//! Materials, in the terms that the renderer draws with.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use glam::{Affine2, Vec3};

use crate::{Alpha, Image};

/// How a part of a model looks.
#[derive(Clone, Debug)]
pub struct Surface {
    /// sRGB and opacity. The vertices' colours and the colour map are multiplied by it.
    pub color: [f32; 4],
    pub alpha: Alpha,
    /// From 0 (chalk) to 1 (polish): one less its mean roughness.
    pub gloss: f32,
    pub unlit: bool,
    pub two_sided: bool,
    pub material: Material,
}

/// All that objects must share of a surface to be drawn with one call.
#[derive(Clone, Debug)]
pub struct Material {
    pub maps: [Option<Map>; Slot::ALL.len()],
    /// Whether the colour map's opacity means nothing.
    pub ignores_alpha: bool,
    /// Whether the colours of vertices are blended as light, rather than as they are shown.
    pub linear_colors: bool,
    /// A cut-out is solid where its opacity is at least this.
    pub cutoff: f32,
    /// Light of its own, in linear units, multiplied by the emission map.
    pub emission: Vec3,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    /// Absent for paint, which has only a gloss.
    pub physical: Option<Physical>,
}

/// The values of glTF's metallic-roughness model. Each is multiplied by its map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Physical {
    pub metal: f32,
    /// How much of what is behind it shows through.
    pub transmission: f32,
    /// What it reflects head on where it is not metal, and what it reflects edge on.
    pub reflectance: Vec3,
    pub grazing_reflectance: f32,
}

/// What a map is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Color,
    Emission,
    Normal,
    /// Green is roughness, and blue is metal.
    Roughness,
    /// Red, in this and the next.
    Occlusion,
    Transmission,
}

/// An image, and how it lies on a mesh.
#[derive(Clone, Debug)]
pub struct Map {
    pub image: Arc<Image>,
    /// Across and down.
    pub wrap: [Wrap; 2],
    /// Whether its pixels stay sharp when enlarged.
    pub pixelated: bool,
    /// Whether it goes by each vertex's second texture point.
    pub second_uv: bool,
    pub transform: Affine2,
}

/// What lies past the edge of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

impl Slot {
    pub const ALL: [Self; 6] = [
        Self::Color,
        Self::Emission,
        Self::Normal,
        Self::Roughness,
        Self::Occlusion,
        Self::Transmission,
    ];
}

impl Map {
    pub fn new(image: Arc<Image>, wrap: Wrap) -> Self {
        let transform = Affine2::IDENTITY;
        Self { image, wrap: [wrap; 2], pixelated: false, second_uv: false, transform }
    }
}

impl Material {
    /// The mean of the roughness map, or 1 if there is none.
    pub fn mean_roughness(&self) -> f32 {
        self[Slot::Roughness].as_ref().map_or(1.0, |map| map.image.mean().y.max(1.0 / 255.0))
    }

    pub fn transmission(&self) -> f32 {
        self.physical.map_or(0.0, |physical| physical.transmission)
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            maps: Default::default(),
            ignores_alpha: false,
            linear_colors: false,
            cutoff: 0.5,
            emission: Vec3::ZERO,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            physical: None,
        }
    }
}

impl Default for Physical {
    fn default() -> Self {
        let reflectance = Vec3::splat(0.04);
        Self { metal: 0.0, transmission: 0.0, reflectance, grazing_reflectance: 1.0 }
    }
}

impl Index<Slot> for Material {
    type Output = Option<Map>;

    fn index(&self, slot: Slot) -> &Option<Map> {
        &self.maps[slot as usize]
    }
}

impl IndexMut<Slot> for Material {
    fn index_mut(&mut self, slot: Slot) -> &mut Option<Map> {
        &mut self.maps[slot as usize]
    }
}
