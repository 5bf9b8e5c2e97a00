use std::hash::Hash;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::{Color, Frame, Mesh};
use crate::abi::Instance;
use crate::adapter::hash_key;
use crate::wire::{Finish, Look};
use crate::{Body, Place};

/// A built-in mesh. Each is 1 wide, centred on its place, and upright along Y.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A cube.
    #[default]
    Cube,
    /// A sphere.
    Sphere,
    /// A cylinder, 1 high.
    Cylinder,
    /// A cone, 1 high, with its point up.
    Cone,
    /// A level square, seen from both sides.
    Plane,
    /// A ring that lies flat.
    Torus,
}

/// How a surface looks, for sharing between objects.
///
/// ```
/// # use plugin_api::prelude::*;
/// const BRASS: Material = Material::new(Color::GOLD).gloss(0.8);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    color: Color,
    gloss: f32,
    glow: f32,
    finish: Finish,
}

impl Material {
    /// A slightly glossy paint. An opacity below 1 makes it see-through.
    pub const fn new(color: Color) -> Self {
        Self { color, gloss: 0.25, glow: 0.0, finish: Finish::Lit }
    }

    /// How shiny it is, from 0 (chalk) to 1 (polish).
    pub const fn gloss(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    /// How much light of its own it gives: 1 is its full colour, and more burns towards white.
    pub const fn glow(self, glow: f32) -> Self {
        Self { glow, ..self }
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
}

/// An object that is being drawn. Each call changes it; it joins the frame at the `;`.
pub struct Object<'a> {
    frame: &'a Frame,
    position: Vec3,
    rotation: Quat,
    scale: Vec3,
    shape: Shape,
    mesh: Option<u64>,
    material: Material,
}

impl Object<'_> {
    /// Sets its colour. An opacity below 1 makes it see-through.
    pub fn color(mut self, color: Color) -> Self {
        self.material.color = color;
        self
    }

    /// Sets its whole material.
    pub fn material(mut self, material: Material) -> Self {
        self.material = material;
        self
    }

    /// See [`Material::gloss`].
    pub fn gloss(mut self, gloss: f32) -> Self {
        self.material.gloss = gloss;
        self
    }

    /// See [`Material::glow`].
    pub fn glow(mut self, glow: f32) -> Self {
        self.material.glow = glow;
        self
    }

    /// See [`Material::unlit`].
    pub fn unlit(mut self) -> Self {
        self.material.finish = Finish::Unlit;
        self
    }

    /// See [`Material::halo`].
    pub fn halo(mut self) -> Self {
        self.material.finish = Finish::Halo;
        self
    }

    /// Makes it so many times as large.
    pub fn scale(self, factor: f32) -> Self {
        self.stretch(Vec3::splat(factor))
    }

    /// Scales its own width, height and depth separately.
    pub fn stretch(mut self, factors: Vec3) -> Self {
        self.scale *= factors;
        self
    }

    /// Moves it along its own axes: `frame.cube(&ship, 1.0).offset(Vec3::X)` is on the ship's right.
    pub fn offset(mut self, offset: Vec3) -> Self {
        self.position += self.rotation * offset;
        self
    }

    /// Turns it about its own centre and axes.
    pub fn rotate(mut self, rotation: Quat) -> Self {
        self.rotation *= rotation;
        self
    }
}

impl Drop for Object<'_> {
    fn drop(&mut self) {
        let Material { color, gloss, glow, finish } = self.material;
        let instance = Instance {
            position: self.position.into(),
            rotation: self.rotation.into(),
            scale: self.scale.into(),
            color: color.to_array(),
            glow,
            gloss,
            look: 0,
        };
        self.frame.add(instance, Look { shape: self.shape, mesh: self.mesh, finish });
    }
}

/// # Objects
impl Frame {
    /// A built-in shape, 1 wide.
    pub fn shape(&self, shape: Shape, place: impl Place) -> Object<'_> {
        self.object(shape, None, place.body())
    }

    /// A cube with edges of this length.
    pub fn cube(&self, place: impl Place, size: f32) -> Object<'_> {
        self.shape(Shape::Cube, place).scale(size)
    }

    /// A box of this width, height and depth.
    pub fn cuboid(&self, place: impl Place, size: Vec3) -> Object<'_> {
        self.shape(Shape::Cube, place).stretch(size)
    }

    /// A sphere.
    pub fn sphere(&self, place: impl Place, radius: f32) -> Object<'_> {
        self.shape(Shape::Sphere, place).scale(2.0 * radius)
    }

    /// An upright cylinder.
    pub fn cylinder(&self, place: impl Place, radius: f32, height: f32) -> Object<'_> {
        self.shape(Shape::Cylinder, place).stretch(Vec3::new(2.0 * radius, height, 2.0 * radius))
    }

    /// An upright cone.
    pub fn cone(&self, place: impl Place, radius: f32, height: f32) -> Object<'_> {
        self.shape(Shape::Cone, place).stretch(Vec3::new(2.0 * radius, height, 2.0 * radius))
    }

    /// A level rectangle.
    pub fn plane(&self, place: impl Place, width: f32, depth: f32) -> Object<'_> {
        self.shape(Shape::Plane, place).stretch(Vec3::new(width, 1.0, depth))
    }

    /// A mesh of your own. `make` runs only when `key` is new, so put all that it depends on in it.
    pub fn mesh(
        &self,
        key: impl Hash,
        place: impl Place,
        make: impl FnOnce() -> Mesh,
    ) -> Object<'_> {
        let key = hash_key(key);
        if self.use_mesh(key) {
            self.define_mesh(key, make());
        }
        self.object(Shape::default(), Some(key), place.body())
    }

    fn object(&self, shape: Shape, mesh: Option<u64>, body: Body) -> Object<'_> {
        let Body { position, orientation: rotation, .. } = self.predict(body);
        let material = Material::new(Color::WHITE);
        Object { frame: self, position, rotation, scale: Vec3::ONE, shape, mesh, material }
    }
}
