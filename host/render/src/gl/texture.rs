use cabinet_media::{Image, SkyLight};
use glam::UVec2;
use glow::{HasContext, PixelUnpackData};

use super::{Gl, Sampler};
use crate::Error;

/// A unit that no shader reads, so that making a texture disturbs nothing.
const WORKING_UNIT: u32 = 31;
/// Formats are the internal one, the outer one and the outer type.
pub(super) const COLOR: [u32; 3] = [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE];
const LIGHT: [u32; 3] = [glow::RGB16F, glow::RGB, glow::FLOAT];

pub struct Texture {
    gl: Gl,
    pub(super) id: glow::Texture,
    kind: u32,
}

impl Texture {
    /// Its colours are premultiplied, so that what is clear does not bleed into what is not.
    pub fn with_holes(gl: &Gl, image: &Image) -> Result<Self, Error> {
        let premultiply = |[r, g, b, a]: &[u8; 4]| {
            let [r, g, b] =
                [r, g, b].map(|part| ((u16::from(*part) * u16::from(*a) + 127) / 255) as u8);
            [r, g, b, *a]
        };
        let size = UVec2::new(image.width(), image.height());
        Self::data(gl, size, &image.pixels().iter().map(premultiply).collect::<Vec<_>>())
    }

    /// With mipmaps.
    pub fn data(gl: &Gl, size: UVec2, pixels: &[[u8; 4]]) -> Result<Self, Error> {
        let texture = Self::new(gl, glow::TEXTURE_2D)?;
        texture.fill(glow::TEXTURE_2D, 0, size, COLOR, pixels);
        texture.make_mipmaps();
        Ok(texture)
    }

    pub fn cube(gl: &Gl, faces: &[Image; 6]) -> Result<Self, Error> {
        let texture = Self::new(gl, glow::TEXTURE_CUBE_MAP)?;
        for (side, face) in (glow::TEXTURE_CUBE_MAP_POSITIVE_X..).zip(faces) {
            texture.fill(side, 0, UVec2::new(face.width(), face.height()), COLOR, face.pixels());
        }
        Ok(texture)
    }

    /// A cubemap with a mipmap for each level.
    pub fn sky_light(gl: &Gl, light: &SkyLight) -> Result<Self, Error> {
        let texture = Self::new(gl, glow::TEXTURE_CUBE_MAP)?;
        for (number, level) in (0..).zip(&light.levels) {
            let faces = level.texels.chunks(level.texels.len() / 6);
            for (side, face) in (glow::TEXTURE_CUBE_MAP_POSITIVE_X..).zip(faces) {
                texture.fill(side, number, UVec2::splat(level.side), LIGHT, face);
            }
        }
        let last = light.levels.len() as i32 - 1;
        // SAFETY: the context is current, and the texture is bound.
        unsafe { gl.raw.tex_parameter_i32(texture.kind, glow::TEXTURE_MAX_LEVEL, last) };
        Ok(texture)
    }

    /// It has no pixels yet.
    pub(super) fn new(gl: &Gl, kind: u32) -> Result<Self, Error> {
        // SAFETY: the context is current.
        let id = unsafe { gl.raw.create_texture() }.map_err(Error::Driver)?;
        Ok(Self { gl: gl.clone(), id, kind })
    }

    pub(super) fn allocate(&self, size: UVec2, formats: [u32; 3]) {
        self.define(self.kind, 0, size, formats, None);
    }

    /// `T` is a pixel in the outer format.
    fn fill<T: bytemuck::Pod>(
        &self,
        side: u32,
        level: i32,
        size: UVec2,
        formats: [u32; 3],
        pixels: &[T],
    ) {
        assert_eq!(pixels.len(), size.element_product() as usize);
        self.define(side, level, size, formats, Some(bytemuck::cast_slice(pixels)));
    }

    fn define(&self, side: u32, level: i32, size: UVec2, formats: [u32; 3], pixels: Option<&[u8]>) {
        let ([width, height], [inner, outer, kind]) = (size.as_ivec2().into(), formats);
        let (raw, pixels) = (&self.gl.raw, PixelUnpackData::Slice(pixels));
        self.bind_to(WORKING_UNIT);
        // SAFETY: the context is current, the texture is bound, and `fill` has checked any pixels.
        unsafe {
            raw.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            raw.tex_image_2d(side, level, inner as i32, width, height, 0, outer, kind, pixels);
        }
    }

    /// Writes rows of this width, from one row on. The outer format must be four words.
    pub(super) fn write_words(
        &self,
        row: usize,
        width: usize,
        words: &[[u32; 4]],
        formats: [u32; 3],
    ) {
        let Some(height @ 1..) = words.len().checked_div(width) else { return };
        let ([row, width, height], [_, outer, kind]) =
            ([row, width, height].map(|it| it as i32), formats);
        let pixels = PixelUnpackData::Slice(Some(bytemuck::cast_slice(words)));
        self.bind_to(WORKING_UNIT);
        // SAFETY: the context is current, the texture is bound, and the words fill the rectangle.
        unsafe {
            self.gl.raw.tex_sub_image_2d(self.kind, 0, 0, row, width, height, outer, kind, pixels)
        }
    }

    pub fn make_mipmaps(&self) {
        self.bind_to(WORKING_UNIT);
        // SAFETY: the context is current, and the texture is bound.
        unsafe { self.gl.raw.generate_mipmap(self.kind) }
    }

    pub fn bind(&self, unit: u32, sampler: &Sampler) {
        self.bind_to(unit);
        // SAFETY: the context is current, and the sampler lives.
        unsafe { self.gl.raw.bind_sampler(unit, Some(sampler.id)) }
    }

    fn bind_to(&self, unit: u32) {
        // SAFETY: the context is current, and the texture lives.
        unsafe {
            self.gl.raw.active_texture(glow::TEXTURE0 + unit);
            self.gl.raw.bind_texture(self.kind, Some(self.id));
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing else owns the texture.
        unsafe { self.gl.raw.delete_texture(self.id) }
    }
}
