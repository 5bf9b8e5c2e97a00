use cabinet_media::Wrap;
use glow::HasContext;

use super::Gl;
use crate::Error;

const ANISOTROPY: f32 = 8.0;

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
    pub(super) id: glow::Sampler,
}

impl Sampler {
    pub fn new(gl: &Gl, filter: Filter, wrap: [Wrap; 2]) -> Result<Self, Error> {
        let (shrunk, enlarged) = match filter {
            Filter::Nearest => (glow::NEAREST, glow::NEAREST),
            Filter::Linear | Filter::Shadow => (glow::LINEAR, glow::LINEAR),
            Filter::Pixelated => (glow::NEAREST_MIPMAP_NEAREST, glow::NEAREST),
            Filter::Bilinear => (glow::LINEAR_MIPMAP_NEAREST, glow::LINEAR),
            Filter::Trilinear | Filter::Anisotropic => (glow::LINEAR_MIPMAP_LINEAR, glow::LINEAR),
        };
        let [across, down] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => glow::REPEAT,
            Wrap::Clamp => glow::CLAMP_TO_EDGE,
            Wrap::Mirror => glow::MIRRORED_REPEAT,
        });
        let compare =
            if filter == Filter::Shadow { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE };
        // Mesa 22's llvmpipe can take minutes over one picture with it.
        let can_slant = !gl.is_software() && gl.has("_texture_filter_anisotropic");
        // SAFETY: the context is current.
        unsafe {
            let id = gl.raw.create_sampler().map_err(Error::Driver)?;
            for (name, value) in [
                (glow::TEXTURE_MIN_FILTER, shrunk),
                (glow::TEXTURE_MAG_FILTER, enlarged),
                (glow::TEXTURE_WRAP_S, across),
                (glow::TEXTURE_WRAP_T, down),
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
