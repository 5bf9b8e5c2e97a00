use glam::UVec2;
use glow::HasContext;
use image::RgbImage;

use super::Gl;
use crate::Error;

/// Something to draw into, with colour, depth and stencil.
pub struct Target {
    gl: Gl,
    /// Absent for the window.
    framebuffer: Option<glow::Framebuffer>,
    renderbuffers: Vec<glow::Renderbuffer>,
    size: UVec2,
}

impl Target {
    pub(crate) fn window(gl: &Gl, size: UVec2) -> Self {
        Self { gl: gl.clone(), framebuffer: None, renderbuffers: Vec::new(), size }
    }

    pub(crate) fn offscreen(gl: &Gl, size: UVec2, samples: i32) -> Result<Self, Error> {
        let (raw, mut target) = (&gl.raw, Self::window(gl, size));
        // SAFETY: the context is current, and each object is bound before it is used.
        let complete = unsafe {
            target.framebuffer = Some(raw.create_framebuffer().map_err(Error::Driver)?);
            target.bind();
            let samples = samples.min(raw.get_parameter_i32(glow::MAX_SAMPLES));
            for (format, slot) in [
                (glow::RGBA8, glow::COLOR_ATTACHMENT0),
                (glow::DEPTH24_STENCIL8, glow::DEPTH_STENCIL_ATTACHMENT),
            ] {
                let buffer = raw.create_renderbuffer().map_err(Error::Driver)?;
                target.renderbuffers.push(buffer);
                raw.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                raw.renderbuffer_storage_multisample(
                    glow::RENDERBUFFER,
                    samples,
                    format,
                    size.x as i32,
                    size.y as i32,
                );
                raw.framebuffer_renderbuffer(
                    glow::FRAMEBUFFER,
                    slot,
                    glow::RENDERBUFFER,
                    Some(buffer),
                );
            }
            raw.check_framebuffer_status(glow::FRAMEBUFFER) == glow::FRAMEBUFFER_COMPLETE
        };
        if complete {
            Ok(target)
        } else {
            Err(Error::Driver(format!("it cannot draw a picture of {}x{}", size.x, size.y)))
        }
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn bind(&self) {
        // SAFETY: the context is current, and the framebuffer lives.
        unsafe { self.gl.raw.bind_framebuffer(glow::FRAMEBUFFER, self.framebuffer) }
    }

    /// Clears a rectangle, measured from the top left, and sets everything up to draw in 3D there.
    pub(crate) fn begin(&self, corner: UVec2, size: UVec2) {
        self.bind();
        let (gl, raw) = (&self.gl, &self.gl.raw);
        let (x, y) = (corner.x as i32, self.size.y as i32 - (corner.y + size.y) as i32);
        for feature in [glow::SCISSOR_TEST, glow::DEPTH_TEST, glow::CULL_FACE] {
            gl.switch(feature, true);
        }
        // SAFETY: the context is current.
        unsafe {
            raw.viewport(x, y, size.x as i32, size.y as i32);
            raw.scissor(x, y, size.x as i32, size.y as i32);
            raw.depth_func(glow::LEQUAL);
            raw.depth_mask(true);
            raw.clear_color(0.0, 0.0, 0.0, 1.0);
            raw.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        }
    }

    /// Copies the colours to a target of the same size.
    pub(crate) fn copy_to(&self, other: &Target) {
        other.bind();
        self.gl.switch(glow::SCISSOR_TEST, false);
        let [width, height] = self.size.as_ivec2().into();
        // SAFETY: the context is current, and both framebuffers live.
        unsafe {
            self.gl.raw.bind_framebuffer(glow::READ_FRAMEBUFFER, self.framebuffer);
            self.gl.raw.blit_framebuffer(
                0,
                0,
                width,
                height,
                0,
                0,
                width,
                height,
                glow::COLOR_BUFFER_BIT,
                glow::NEAREST,
            );
        }
    }

    pub fn read(&self) -> RgbImage {
        self.bind();
        let mut image = RgbImage::new(self.size.x, self.size.y);
        let [width, height] = self.size.as_ivec2().into();
        // SAFETY: the context is current, and with an alignment of 1 the image is exactly large enough.
        unsafe {
            self.gl.raw.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
            let pixels = glow::PixelPackData::Slice(Some(&mut image));
            self.gl.raw.read_pixels(0, 0, width, height, glow::RGB, glow::UNSIGNED_BYTE, pixels);
        }
        image::imageops::flip_vertical_in_place(&mut image);
        image
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing else owns these objects.
        unsafe {
            self.framebuffer
                .into_iter()
                .for_each(|framebuffer| self.gl.raw.delete_framebuffer(framebuffer));
            self.renderbuffers.iter().for_each(|buffer| self.gl.raw.delete_renderbuffer(*buffer));
        }
    }
}
