use super::{Color, Texture};
use crate::wire::{Exact, Finish, Tiling};

/// How a surface looks, for sharing between objects. An [`Object`](crate::Object) has each of
/// these calls too.
///
/// ```
/// # use plugin_api::prelude::*;
/// const BRASS: Material = Material::new(Color::GOLD).gloss(0.8);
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
}

impl Material {
    /// A slightly glossy paint. An opacity below 1 makes it see-through.
    pub const fn new(color: Color) -> Self {
        let (finish, tiling) = (Finish::Lit, Tiling::Once);
        Self { color, gloss: 0.25, glow: 0.0, finish, texture: None, tiling, shader: None }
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
