use glam::{IVec2, UVec2};
use glow::HasContext;
use image::{DynamicImage, RgbImage, RgbaImage};

use super::texture::COLOR;
use super::{Gl, State, Texture};
use crate::Error;
use crate::view::Rect;

const FINE_COLOR: [u32; 3] = [glow::RGBA16F, glow::RGBA, glow::FLOAT];
const DEPTH_AND_STENCIL: [u32; 3] =
    [glow::DEPTH24_STENCIL8, glow::DEPTH_STENCIL, glow::UNSIGNED_INT_24_8];
const DEPTH: [u32; 3] = [glow::DEPTH_COMPONENT24, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    /// Colour, depth and stencil.
    Scene,
    /// The same for linear light of a high range.
    Light,
    /// That with several samples a pixel, which shaders cannot read.
    Smooth(i32),
    Color,
    FineColor,
    Depth,
}

/// Something to draw into.
pub struct Target {
    gl: Gl,
    /// Absent for the window.
    framebuffer: Option<glow::Framebuffer>,
    renderbuffers: Vec<glow::Renderbuffer>,
    pub(crate) color: Option<Texture>,
    pub(crate) depth: Option<Texture>,
    size: UVec2,
}

impl Target {
    pub(crate) fn window(gl: &Gl, size: UVec2) -> Self {
        Self {
            gl: gl.clone(),
            framebuffer: None,
            renderbuffers: Vec::new(),
            color: None,
            depth: None,
            size,
        }
    }

    pub(crate) fn offscreen(gl: &Gl, size: UVec2, format: Format) -> Result<Self, Error> {
        let (raw, mut target) = (&gl.raw, Self::window(gl, size));
        let (color, depth) = match format {
            Format::Scene => (Some(COLOR), Some(DEPTH_AND_STENCIL)),
            Format::Light | Format::Smooth(_) => (Some(FINE_COLOR), Some(DEPTH_AND_STENCIL)),
            Format::Color => (Some(COLOR), None),
            Format::FineColor => (Some(FINE_COLOR), None),
            Format::Depth => (None, Some(DEPTH)),
        };
        let depth_slot =
            if color.is_some() { glow::DEPTH_STENCIL_ATTACHMENT } else { glow::DEPTH_ATTACHMENT };
        // SAFETY: the context is current.
        target.framebuffer = Some(unsafe { raw.create_framebuffer() }.map_err(Error::Driver)?);
        target.bind();
        target.color = target.attach(glow::COLOR_ATTACHMENT0, color, format)?;
        target.depth = target.attach(depth_slot, depth, format)?;
        // SAFETY: the context is current, and the framebuffer is bound.
        let status = unsafe {
            if color.is_none() {
                raw.draw_buffers(&[glow::NONE]);
                raw.read_buffer(glow::NONE);
            }
            raw.check_framebuffer_status(glow::FRAMEBUFFER)
        };
        let refused =
            || Error::Driver(format!("it cannot draw a picture of {}x{}", size.x, size.y));
        (status == glow::FRAMEBUFFER_COMPLETE).then_some(target).ok_or_else(refused)
    }

    fn attach(
        &mut self,
        slot: u32,
        formats: Option<[u32; 3]>,
        format: Format,
    ) -> Result<Option<Texture>, Error> {
        let Some(formats) = formats else { return Ok(None) };
        let (raw, [width, height]) = (&self.gl.raw, self.size.as_ivec2().into());
        // SAFETY: the context is current, and each object is bound before it is used.
        unsafe {
            let Format::Smooth(samples) = format else {
                let texture = Texture::new(&self.gl, glow::TEXTURE_2D)?;
                texture.allocate(self.size, formats);
                let id = Some(texture.id);
                raw.framebuffer_texture_2d(glow::FRAMEBUFFER, slot, glow::TEXTURE_2D, id, 0);
                return Ok(Some(texture));
            };
            let samples = samples.min(raw.get_parameter_i32(glow::MAX_SAMPLES));
            let buffer = raw.create_renderbuffer().map_err(Error::Driver)?;
            self.renderbuffers.push(buffer);
            raw.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
            let [inner, ..] = formats;
            raw.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, inner, width, height);
            raw.framebuffer_renderbuffer(glow::FRAMEBUFFER, slot, glow::RENDERBUFFER, Some(buffer));
        }
        Ok(None)
    }

    pub fn size(&self) -> UVec2 {
        self.size
    }

    pub(crate) fn whole(&self) -> Rect {
        Rect::sized(self.size)
    }

    pub(crate) fn bind(&self) {
        // SAFETY: the context is current, and the framebuffer lives.
        unsafe { self.gl.raw.bind_framebuffer(glow::FRAMEBUFFER, self.framebuffer) }
    }

    /// Maps clip space to one rectangle, and lets drawing change only another.
    pub(crate) fn aim(&self, viewport: Rect, scissor: Rect) {
        self.bind();
        self.gl.switch(glow::SCISSOR_TEST, true);
        // SAFETY: the context is current.
        unsafe {
            let (corner, size) = (viewport.min, viewport.size());
            self.gl.raw.viewport(corner.x, corner.y, size.x, size.y);
            self.gl.raw.scissor(scissor.min.x, scissor.min.y, scissor.size().x, scissor.size().y);
        }
    }

    /// Aims at a rectangle, and empties it.
    pub(crate) fn clear(&self, rect: Rect, [r, g, b]: [f32; 3]) {
        self.aim(rect, rect);
        // Software renderers clear far more quickly with no scissor.
        self.gl.switch(glow::SCISSOR_TEST, rect != self.whole());
        self.gl.set(State::FLAT);
        // SAFETY: the context is current.
        unsafe {
            self.gl.raw.clear_color(r, g, b, 0.0);
            self.gl
                .raw
                .clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        }
    }

    /// Copies a rectangle to the same place in a target of the same formats.
    pub(crate) fn copy_to(&self, other: &Target, rect: Rect, with_depth: bool) {
        let depth = if with_depth { glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT } else { 0 };
        self.blit(other, [rect; 2], glow::COLOR_BUFFER_BIT | depth, glow::NEAREST);
    }

    pub(crate) fn stretch_to(&self, other: &Target) {
        let filter = if self.size == other.size { glow::NEAREST } else { glow::LINEAR };
        self.blit(other, [self.whole(), other.whole()], glow::COLOR_BUFFER_BIT, filter);
    }

    /// Copies all of it to a place in another target, given from the top left.
    pub(crate) fn place_in(&self, other: &Target, corner: UVec2) {
        let min =
            IVec2::new(corner.x as i32, other.size.y as i32 - (corner.y + self.size.y) as i32);
        let rect = Rect { min, max: min + self.size.as_ivec2() };
        self.blit(other, [self.whole(), rect], glow::COLOR_BUFFER_BIT, glow::NEAREST);
    }

    fn blit(&self, other: &Target, [from, to]: [Rect; 2], parts: u32, filter: u32) {
        other.bind();
        self.gl.switch(glow::SCISSOR_TEST, false);
        self.gl.set(State::FLAT);
        // SAFETY: the context is current, and both framebuffers live.
        unsafe {
            self.gl.raw.bind_framebuffer(glow::READ_FRAMEBUFFER, self.framebuffer);
            self.gl.raw.blit_framebuffer(
                from.min.x, from.min.y, from.max.x, from.max.y, to.min.x, to.min.y, to.max.x,
                to.max.y, parts, filter,
            );
        }
    }

    pub fn read(&self) -> RgbImage {
        self.bind();
        // ES reads nothing but four channels.
        let mut image = RgbaImage::new(self.size.x, self.size.y);
        let [width, height] = self.size.as_ivec2().into();
        // SAFETY: the context is current, and with an alignment of 1 the image is exactly large enough.
        unsafe {
            self.gl.raw.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
            let pixels = glow::PixelPackData::Slice(Some(&mut image));
            self.gl.raw.read_pixels(0, 0, width, height, glow::RGBA, glow::UNSIGNED_BYTE, pixels);
        }
        image::imageops::flip_vertical_in_place(&mut image);
        DynamicImage::from(image).into_rgb8()
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing else owns these objects.
        unsafe {
            self.framebuffer.iter().for_each(|buffer| self.gl.raw.delete_framebuffer(*buffer));
            self.renderbuffers.iter().for_each(|buffer| self.gl.raw.delete_renderbuffer(*buffer));
        }
    }
}
