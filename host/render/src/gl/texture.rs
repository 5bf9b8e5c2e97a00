use cabinet_media::{Alpha, Image};
use glam::UVec2;
use glow::HasContext;

use super::Gl;
use crate::Error;

/// A unit that no shader reads, so that making a texture disturbs nothing.
const WORKING_UNIT: u32 = 15;
pub(super) const COLOR: [u32; 3] = [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE];
const ANISOTROPY: f32 = 8.0;

pub struct Texture {
    gl: Gl,
    pub(super) id: glow::Texture,
    kind: u32,
}

impl Texture {
    /// With mipmaps. Its colours are premultiplied, so that what is clear does not bleed into
    /// what is not.
    pub fn image(gl: &Gl, image: &Image) -> Result<Self, Error> {
        let premultiply = |[r, g, b, a]: &[u8; 4]| {
            let [r, g, b] =
                [r, g, b].map(|part| ((u16::from(*part) * u16::from(*a) + 127) / 255) as u8);
            [r, g, b, *a]
        };
        let size = UVec2::new(image.width(), image.height());
        match image.alpha() {
            Alpha::Opaque => Self::data(gl, size, image.pixels()),
            _ => Self::data(gl, size, &image.pixels().iter().map(premultiply).collect::<Vec<_>>()),
        }
    }

    pub fn data(gl: &Gl, size: UVec2, pixels: &[[u8; 4]]) -> Result<Self, Error> {
        let texture = Self::new(gl, glow::TEXTURE_2D)?;
        texture.fill(glow::TEXTURE_2D, size, pixels);
        // SAFETY: the context is current, and the texture is bound.
        unsafe { gl.raw.generate_mipmap(glow::TEXTURE_2D) };
        Ok(texture)
    }

    pub fn cube(gl: &Gl, faces: &[Image; 6]) -> Result<Self, Error> {
        let texture = Self::new(gl, glow::TEXTURE_CUBE_MAP)?;
        for (side, face) in (glow::TEXTURE_CUBE_MAP_POSITIVE_X..).zip(faces) {
            texture.fill(side, UVec2::new(face.width(), face.height()), face.pixels());
        }
        Ok(texture)
    }

    /// `formats` are the internal one, the outer one and the outer type.
    pub(super) fn empty(gl: &Gl, size: UVec2, formats: [u32; 3]) -> Result<Self, Error> {
        let texture = Self::new(gl, glow::TEXTURE_2D)?;
        texture.allocate(glow::TEXTURE_2D, size, formats, None);
        Ok(texture)
    }

    fn new(gl: &Gl, kind: u32) -> Result<Self, Error> {
        // SAFETY: the context is current.
        unsafe {
            let id = gl.raw.create_texture().map_err(Error::Driver)?;
            gl.raw.active_texture(glow::TEXTURE0 + WORKING_UNIT);
            gl.raw.bind_texture(kind, Some(id));
            Ok(Self { gl: gl.clone(), id, kind })
        }
    }

    fn fill(&self, side: u32, size: UVec2, pixels: &[[u8; 4]]) {
        assert_eq!(pixels.len(), size.element_product() as usize);
        self.allocate(side, size, COLOR, Some(pixels.as_flattened()));
    }

    /// Any pixels must be four bytes each, and fill it.
    fn allocate(&self, side: u32, size: UVec2, formats: [u32; 3], pixels: Option<&[u8]>) {
        let ([width, height], [inner, outer, kind]) = (size.as_ivec2().into(), formats);
        let pixels = glow::PixelUnpackData::Slice(pixels);
        // SAFETY: the context is current, the texture is bound, and `fill` has checked any pixels.
        unsafe {
            self.gl.raw.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            self.gl.raw.tex_image_2d(side, 0, inner as i32, width, height, 0, outer, kind, pixels);
        }
    }

    pub fn bind(&self, unit: u32, sampler: &Sampler) {
        // SAFETY: the context is current, and both objects live.
        unsafe {
            self.gl.raw.active_texture(glow::TEXTURE0 + unit);
            self.gl.raw.bind_texture(self.kind, Some(self.id));
            self.gl.raw.bind_sampler(unit, Some(sampler.id));
        }
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing else owns the texture.
        unsafe { self.gl.raw.delete_texture(self.id) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Filter {
    /// These three read no mipmaps.
    Nearest,
    Linear,
    Shadow,
    Pixelated,
    Bilinear,
    Trilinear,
    Anisotropic,
}

/// A way of reading textures.
pub struct Sampler {
    gl: Gl,
    id: glow::Sampler,
}

impl Sampler {
    pub fn new(gl: &Gl, filter: Filter, clamped: bool) -> Result<Self, Error> {
        let (shrunk, enlarged) = match filter {
            Filter::Nearest => (glow::NEAREST, glow::NEAREST),
            Filter::Linear | Filter::Shadow => (glow::LINEAR, glow::LINEAR),
            Filter::Pixelated => (glow::NEAREST_MIPMAP_NEAREST, glow::NEAREST),
            Filter::Bilinear => (glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR),
            Filter::Trilinear | Filter::Anisotropic => (glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR),
        };
        let edge = if clamped { glow::CLAMP_TO_EDGE } else { glow::REPEAT };
        let compare =
            if filter == Filter::Shadow { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE };
        let extensions = gl.raw.supported_extensions();
        // Mesa 22's llvmpipe can take minutes over one picture with it.
        let can_slant = !gl.is_software()
            && extensions.iter().any(|name| name.ends_with("_texture_filter_anisotropic"));
        // SAFETY: the context is current.
        unsafe {
            let id = gl.raw.create_sampler().map_err(Error::Driver)?;
            for (name, value) in [
                (glow::TEXTURE_MIN_FILTER, shrunk),
                (glow::TEXTURE_MAG_FILTER, enlarged),
                (glow::TEXTURE_WRAP_S, edge),
                (glow::TEXTURE_WRAP_T, edge),
                (glow::TEXTURE_COMPARE_MODE, compare),
            ] {
                gl.raw.sampler_parameter_i32(id, name, value as i32);
            }
            if filter == Filter::Anisotropic && can_slant {
                gl.raw.sampler_parameter_f32(id, glow::TEXTURE_MAX_ANISOTROPY, ANISOTROPY);
            }
            Ok(Self { gl: gl.clone(), id })
        }
    }
}

impl Drop for Sampler {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing else owns the sampler.
        unsafe { self.gl.raw.delete_sampler(self.id) }
    }
}
