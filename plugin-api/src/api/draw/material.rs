use super::{Color, Texture};
use crate::wire::{Exact, Finish, Tiling};

/// How a surface looks, for sharing between objects. An [`Object`](crate::Object) has each of
/// these calls too.
///
/// ```
/// # use plugin_api::prelude::*;
/// const BRASS: Material = Material::new(Color::GOLD).metal(1.0).roughness(0.3);
/// const WALL: Material = Material::new(Color::WHITE).texture("bricks.png").tiled(2.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Material {
    pub(super) color: Color,
    pub(super) gloss: f32,
    pub(super) glow: f32,
    pub(super) finish: Finish,
    pub(super) texture: Option<Texture<'static>>,
    pub(super) tiling: Tiling,
    pub(super) shader: Option<&'static str>,
    pub(super) metal: Option<f32>,
    pub(super) roughness: Option<f32>,
    pub(super) transmission: Option<f32>,
    pub(super) normal_map: Option<&'static str>,
    pub(super) roughness_map: Option<&'static str>,
    pub(super) occlusion_map: Option<&'static str>,
    pub(super) emission_map: Option<(&'static str, f32)>,
}

impl Material {
    /// A slightly glossy paint. An opacity below 1 makes it see-through.
    pub const fn new(color: Color) -> Self {
        Self {
            color,
            gloss: 0.25,
            glow: 0.0,
            finish: Finish::Lit,
            texture: None,
            tiling: Tiling::Once,
            shader: None,
            metal: None,
            roughness: None,
            transmission: None,
            normal_map: None,
            roughness_map: None,
            occlusion_map: None,
            emission_map: None,
        }
    }

    /// How shiny it is, from 0 (chalk, and the quickest to draw) to 1 (polish).
    pub const fn gloss(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    /// How much light of its own it gives: 1 is its full colour, and more burns towards white.
    /// Above quality `low`, what glows also blooms.
    pub const fn glow(self, glow: f32) -> Self {
        Self { glow, ..self }
    }

    /// Covers it with an image file, which its colour tints.
    pub const fn texture(self, file: &'static str) -> Self {
        Self { texture: Some(Texture::file(file)), ..self }
    }

    /// Repeats the texture once in this many units, however large the object is.
    pub const fn tiled(self, size: f32) -> Self {
        Self { tiling: Tiling::Every(Exact(size)), ..self }
    }

    /// Repeats the texture so many times across and down.
    pub const fn repeat(self, across: f32, down: f32) -> Self {
        Self { tiling: Tiling::Times([Exact(across), Exact(down)]), ..self }
    }

    /// Moves its vertices or colours its surface with a GLSL file of your own, which has
    /// `void vertex(inout Vertex v)`, `void surface(inout Surface s)`, or both. It still gets
    /// lights, shadows and fog.
    pub const fn shader(self, file: &'static str) -> Self {
        Self { shader: Some(file), ..self }
    }

    /// Shows exactly its colour, whatever the light.
    pub const fn unlit(self) -> Self {
        Self { finish: Finish::Unlit, ..self }
    }

    /// Makes it a soft light that fades at its outline, for flames and auras. It is
    /// brightest where its surface faces the camera, so spheres suit it best.
    pub const fn halo(self) -> Self {
        Self { finish: Finish::Halo, ..self }
    }

    /// Adds its colour to what is behind it, as light does. Black adds nothing.
    pub const fn additive(self) -> Self {
        Self { finish: Finish::Additive, ..self }
    }

    /// Makes each face of a box, plane or quad a real mirror. Its colour tints what it shows, and a
    /// glow brightens that. Other shapes reflect only the sky.
    pub const fn mirror(self) -> Self {
        Self { finish: Finish::Mirror, ..self }
    }

    /// Makes it glass, which refracts what is behind it with index 1.52. Its colour tints that.
    /// A gloss below 1 gives it a ripple.
    pub const fn glass(self) -> Self {
        Self { finish: Finish::Glass, ..self }
    }
}

/// # Real materials
///
/// These are glTF's values and maps. A surface with a metal, a roughness or a transmission reflects
/// its surroundings, and its roughness counts in place of its gloss. Quality `low` shows it as paint.
impl Material {
    /// How much it is metal, from 0 to 1. A metal's colour tints all that it reflects.
    pub const fn metal(self, metal: f32) -> Self {
        Self { metal: Some(metal), ..self }
    }

    /// How blurred its reflections are, from 0 to 1. It starts at 0.4, or at 1 with a roughness map.
    pub const fn roughness(self, roughness: f32) -> Self {
        Self { roughness: Some(roughness), ..self }
    }

    /// How much of what is behind it shows through, from 0 to 1. Its colour tints that, and its
    /// roughness frosts it.
    pub const fn transmission(self, transmission: f32) -> Self {
        Self { transmission: Some(transmission), ..self }
    }

    /// Gives it bumps from an image file of normals, in which green is up.
    pub const fn normal_map(self, file: &'static str) -> Self {
        Self { normal_map: Some(file), ..self }
    }

    /// Multiplies its roughness by an image file's green, and its metal by the blue.
    pub const fn roughness_map(self, file: &'static str) -> Self {
        Self { roughness_map: Some(file), ..self }
    }

    /// Keeps the ambient light out of its cracks, by an image file's red.
    pub const fn occlusion_map(self, file: &'static str) -> Self {
        Self { occlusion_map: Some(file), ..self }
    }

    /// Makes an image file shine from it, so many times as bright.
    pub const fn emission_map(self, file: &'static str, brightness: f32) -> Self {
        Self { emission_map: Some((file, brightness)), ..self }
    }
}
