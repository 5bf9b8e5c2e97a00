use std::mem::offset_of;
use std::ops::Range;

use cabinet_media::{Mesh, Vertex};
use glow::HasContext;
use plugin_api::abi::Instance;

use super::Gl;
use crate::Error;

/// The count, type and byte offset of each attribute, in the order of `corner.glsl`.
type Attribute = (i32, u32, usize);
const VERTEX_LAYOUT: [Attribute; 4] = [
    (3, glow::FLOAT, offset_of!(Vertex, position)),
    (3, glow::FLOAT, offset_of!(Vertex, normal)),
    (4, glow::FLOAT, offset_of!(Vertex, color)),
    (2, glow::FLOAT, offset_of!(Vertex, uv)),
];
const INSTANCE_LAYOUT: [Attribute; 6] = [
    (3, glow::FLOAT, offset_of!(Instance, position)),
    (4, glow::FLOAT, offset_of!(Instance, rotation)),
    (3, glow::FLOAT, offset_of!(Instance, scale)),
    (4, glow::FLOAT, offset_of!(Instance, color)),
    (3, glow::FLOAT, offset_of!(Instance, glow)),
    (4, glow::UNSIGNED_SHORT, offset_of!(Instance, crop)),
];
const FIRST_INSTANCE_ATTRIBUTE: u32 = VERTEX_LAYOUT.len() as u32;

pub struct Buffer {
    gl: Gl,
    id: glow::Buffer,
}

impl Buffer {
    /// Leaves the buffer bound to `slot`.
    fn new(gl: &Gl, slot: u32, bytes: &[u8]) -> Result<Self, Error> {
        // SAFETY: the context is current, and the bytes are copied before the call returns.
        unsafe {
            let id = gl.raw.create_buffer().map_err(Error::Driver)?;
            gl.raw.bind_buffer(slot, Some(id));
            gl.raw.buffer_data_u8_slice(slot, bytes, glow::STATIC_DRAW);
            Ok(Self { gl: gl.clone(), id })
        }
    }

    pub fn uniforms(gl: &Gl, bytes: &[u8]) -> Result<Self, Error> {
        Self::new(gl, glow::UNIFORM_BUFFER, bytes)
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

pub struct Instances {
    buffer: Buffer,
    count: usize,
}

impl Instances {
    pub fn new(gl: &Gl, instances: &[Instance]) -> Result<Self, Error> {
        Ok(Self {
            buffer: Buffer::new(gl, glow::ARRAY_BUFFER, bytemuck::cast_slice(instances))?,
            count: instances.len(),
        })
    }
}

pub struct GpuMesh {
    gl: Gl,
    array: glow::VertexArray,
    /// Where each version's indices are.
    versions: Vec<Range<i32>>,
    buffers: Vec<Buffer>,
}

impl GpuMesh {
    pub fn new(gl: &Gl, mesh: &Mesh) -> Result<Self, Error> {
        let (mut indices, mut versions) = (Vec::<u32>::new(), Vec::new());
        for triangles in mesh.versions() {
            let first = indices.len() as i32;
            indices.extend(triangles.as_flattened());
            versions.push(first..indices.len() as i32);
        }
        // SAFETY: the context is current.
        let array = unsafe { gl.raw.create_vertex_array() }.map_err(Error::Driver)?;
        let mut uploaded = Self { gl: gl.clone(), array, versions, buffers: Vec::new() };
        uploaded.bind();
        uploaded.buffers = vec![
            Buffer::new(gl, glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&indices))?,
            Buffer::new(gl, glow::ARRAY_BUFFER, bytemuck::cast_slice(mesh.vertices()))?,
        ];
        uploaded.point::<Vertex>(0, &VERTEX_LAYOUT, 0);
        Ok(uploaded)
    }

    pub fn triangles(&self, version: usize) -> usize {
        self.versions[version].len() / 3
    }

    /// Draws a version of the mesh once for each instance in the range, with one call.
    pub fn draw(&self, version: usize, instances: &Instances, range: Range<usize>) {
        assert!(range.end <= instances.count);
        self.bind();
        // SAFETY: the context is current, and the buffer lives.
        unsafe { self.gl.raw.bind_buffer(glow::ARRAY_BUFFER, Some(instances.buffer.id)) };
        self.point::<Instance>(FIRST_INSTANCE_ATTRIBUTE, &INSTANCE_LAYOUT, range.start);
        self.submit(version, range.len() as i32);
    }

    /// Draws the mesh for a shader that needs nothing of an instance but its number.
    pub fn repeat(&self, count: u16) {
        self.bind();
        for attribute in (FIRST_INSTANCE_ATTRIBUTE..).take(INSTANCE_LAYOUT.len()) {
            // SAFETY: the context is current.
            unsafe { self.gl.raw.disable_vertex_attrib_array(attribute) }
        }
        self.submit(0, count.into());
    }

    fn bind(&self) {
        // SAFETY: the context is current, and the array lives.
        unsafe { self.gl.raw.bind_vertex_array(Some(self.array)) }
    }

    /// Points attributes at the bound buffer of `T`, from one of its records on.
    fn point<T>(&self, first: u32, layout: &[Attribute], skipped: usize) {
        let (raw, stride) = (&self.gl.raw, size_of::<T>());
        for (attribute, (count, kind, offset)) in (first..).zip(layout) {
            let start = (skipped * stride + offset) as i32;
            // SAFETY: the context is current, and a buffer is bound, so `start` is no pointer.
            unsafe {
                raw.enable_vertex_attrib_array(attribute);
                raw.vertex_attrib_divisor(attribute, first.min(1));
                raw.vertex_attrib_pointer_f32(attribute, *count, *kind, true, stride as i32, start);
            }
        }
    }

    fn submit(&self, version: usize, copies: i32) {
        let indices = &self.versions[version];
        // SAFETY: the context is current. A `Mesh` has no index out of range, and the callers have
        // pointed the instance attributes at enough records, or turned them off.
        unsafe {
            let (count, offset) = (indices.len() as i32, indices.start * size_of::<u32>() as i32);
            let raw = &self.gl.raw;
            raw.draw_elements_instanced(glow::TRIANGLES, count, glow::UNSIGNED_INT, offset, copies);
        }
    }
}

impl Drop for GpuMesh {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing else owns the array.
        unsafe { self.gl.raw.delete_vertex_array(self.array) }
    }
}
