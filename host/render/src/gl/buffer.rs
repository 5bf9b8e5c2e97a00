use std::rc::Rc;

use glow::HasContext;

use super::Gl;
use crate::Error;

pub struct Buffer {
    gl: Gl,
    id: glow::Buffer,
    slot: u32,
}

impl Buffer {
    pub(super) fn new(gl: &Gl, slot: u32) -> Result<Self, Error> {
        gl.buffers.update(|made| made + 1);
        // SAFETY: the context is current.
        let id = unsafe { gl.raw.create_buffer() }.map_err(Error::Driver)?;
        Ok(Self { gl: gl.clone(), id, slot })
    }

    /// Replaces all of it, which never waits for a draw that still reads it. Leaves it bound.
    pub(super) fn fill(&self, bytes: &[u8], usage: u32) {
        self.bind();
        // SAFETY: the context is current, and the bytes are copied before the call returns.
        unsafe { self.gl.raw.buffer_data_u8_slice(self.slot, bytes, usage) }
    }

    /// Sets part of it, which must be within its size. It must be bound.
    pub(super) fn write_at(&self, offset: usize, bytes: &[u8]) {
        // SAFETY: the context is current, and the bytes are copied before the call returns.
        unsafe { self.gl.raw.buffer_sub_data_u8_slice(self.slot, offset as i32, bytes) }
    }

    pub(super) fn bind(&self) {
        // SAFETY: the context is current, and the buffer lives.
        unsafe { self.gl.raw.bind_buffer(self.slot, Some(self.id)) }
    }

    /// Makes it the uniform block of every program.
    pub fn bind_uniforms(&self) {
        // SAFETY: the context is current, and the buffer lives.
        unsafe { self.gl.raw.bind_buffer_base(glow::UNIFORM_BUFFER, 0, Some(self.id)) }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing else owns the buffer.
        unsafe { self.gl.raw.delete_buffer(self.id) }
    }
}

/// Buffers for what lasts one picture. Each is filled once, and used again by the next picture.
pub struct Stream {
    gl: Gl,
    slot: u32,
    buffers: Vec<Rc<Buffer>>,
    used: usize,
}

impl Stream {
    pub fn of_instances(gl: &Gl) -> Self {
        Self { gl: gl.clone(), slot: glow::ARRAY_BUFFER, buffers: Vec::new(), used: 0 }
    }

    pub fn of_uniforms(gl: &Gl) -> Self {
        Self { slot: glow::UNIFORM_BUFFER, ..Self::of_instances(gl) }
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<Rc<Buffer>, Error> {
        self.take().inspect(|buffer| buffer.fill(bytes, glow::STREAM_DRAW))
    }

    /// One with new room for so many bytes, which are yet to be written. Leaves it bound.
    pub(super) fn reserve(&mut self, bytes: usize) -> Result<Rc<Buffer>, Error> {
        let buffer = self.take()?;
        buffer.bind();
        // SAFETY: the context is current.
        unsafe { self.gl.raw.buffer_data_size(self.slot, bytes as i32, glow::STREAM_DRAW) }
        Ok(buffer)
    }

    fn take(&mut self) -> Result<Rc<Buffer>, Error> {
        if self.used == self.buffers.len() {
            self.buffers.push(Buffer::new(&self.gl, self.slot)?.into());
        }
        self.used += 1;
        Ok(self.buffers[self.used - 1].clone())
    }

    /// Begins a picture, unless something still holds a buffer of the last.
    pub fn rewind(&mut self) {
        if self.buffers.iter().all(|buffer| Rc::strong_count(buffer) == 1) {
            self.used = 0;
        }
    }
}
