use glam::{Vec2, Vec3, Vec4};

use super::{Color, Frame, Texture};
use crate::wire::{Exact, Shading};

/// A value for a shader's `uniform`. A colour arrives as it was given, in sRGB.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be given to a shader",
    label = "expected an `f32`, `i32`, `bool`, `Vec2`, `Vec3`, `Vec4` or `Color`"
)]
pub trait Param {
    #[doc(hidden)]
    fn numbers(&self) -> Vec4;
}

macro_rules! params {
    ($($type:ty: $convert:expr,)*) => {$(
        impl Param for $type {
            fn numbers(&self) -> Vec4 {
                $convert(*self)
            }
        }
    )*};
}

params! {
    f32: Vec4::splat,
    i32: |number| Vec4::splat(number as f32),
    bool: |on| Vec4::splat(f32::from(on)),
    Vec2: |vector| Vec4::from((vector, Vec2::ZERO)),
    Vec3: |vector| Vec4::from((vector, 0.0)),
    Vec4: Vec4::from,
    Color: |color| Vec4::from(Color::to_array(color)),
}

impl Shading {
    pub(super) fn set(&mut self, name: &str, value: &dyn Param) {
        self.params.push((name.into(), value.numbers().to_array().map(Exact)));
    }
}

/// A full-screen pass that is being added.
pub struct Effect<'a> {
    frame: &'a Frame,
    index: usize,
}

impl Effect<'_> {
    /// Sets one of its `uniform`s.
    pub fn param(self, name: &str, value: impl Param) -> Self {
        self.frame.this_frame().effects[self.index].set(name, &value);
        self
    }

    /// Sets one of its `uniform sampler2D`s.
    pub fn sampler<'t>(self, name: &str, texture: impl Into<Texture<'t>>) -> Self {
        let sampler = (name.into(), texture.into().key(self.frame));
        self.frame.this_frame().effects[self.index].samplers.push(sampler);
        self
    }
}

impl Frame {
    /// Passes the finished picture, without the HUD, through a GLSL file of your own that has
    /// `vec3 effect(vec2 uv)`.
    #[track_caller]
    pub fn effect(&self, file: &str) -> Effect<'_> {
        let effects = &mut self.this_frame().effects;
        effects.push(Shading { file: file.into(), ..Shading::default() });
        Effect { frame: self, index: effects.len() - 1 }
    }
}
