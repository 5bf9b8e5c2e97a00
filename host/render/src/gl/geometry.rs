use std::mem::offset_of;
use std::ops::Range;

use glow::HasContext;
use plugin_api::Mesh;
use plugin_api::abi::Instance;

use super::Gl;
use crate::Error;

/// Floats and byte offset of each attribute, in the order of `object.vert.glsl`.
const VERTEX_LAYOUT: [(i32, usize); 3] = [(3, 0), (3, 12), (4, 24)];
const VERTEX_BYTES: i32 = 40;
const INSTANCE_LAYOUT: [(i32, usize); 5] = [
    (3, offset_of!(Instance, position)),
    (4, offset_of!(Instance, rotation)),
    (3, offset_of!(Instance, scale)),
    (4, offset_of!(Instance, color)),
    (2, offset_of!(Instance, glow)),
];

struct Buffer {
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
    indices: i32,
    buffers: Vec<Buffer>,
}

impl GpuMesh {
    pub fn new(gl: &Gl, mesh: &Mesh) -> Result<Self, Error> {
        let indices = mesh.triangles.as_flattened();
        assert!(
            indices.iter().all(|index| (*index as usize) < mesh.vertices.len()),
            "a scene's meshes are checked"
        );
        let floats = |vertex: &plugin_api::Vertex| {
            [vertex.position, vertex.normal]
                .into_iter()
                .flat_map(|v| v.to_array())
                .chain(vertex.color.to_array())
        };
        let vertices: Vec<f32> = mesh.vertices.iter().flat_map(floats).collect();
        // SAFETY: the context is current, and the layout matches the floats above.
        unsafe {
            let array = gl.raw.create_vertex_array().map_err(Error::Driver)?;
            let mut mesh =
                Self { gl: gl.clone(), array, indices: indices.len() as i32, buffers: Vec::new() };
            gl.raw.bind_vertex_array(Some(array));
            mesh.buffers.push(Buffer::new(
                gl,
                glow::ELEMENT_ARRAY_BUFFER,
                bytemuck::cast_slice(indices),
            )?);
            mesh.buffers.push(Buffer::new(
                gl,
                glow::ARRAY_BUFFER,
                bytemuck::cast_slice(&vertices),
            )?);
            for (attribute, (floats, offset)) in (0..).zip(VERTEX_LAYOUT) {
                gl.raw.enable_vertex_attrib_array(attribute);
                gl.raw.vertex_attrib_pointer_f32(
                    attribute,
                    floats,
                    glow::FLOAT,
                    false,
                    VERTEX_BYTES,
                    offset as i32,
                );
            }
            Ok(mesh)
        }
    }

    /// Draws the mesh once for each instance in the range, with one call.
    pub fn draw(&self, instances: &Instances, range: Range<usize>) {
        assert!(range.end <= instances.count);
        let (raw, stride) = (&self.gl.raw, size_of::<Instance>());
        // SAFETY: the context is current. The indices and the range are within their buffers.
        unsafe {
            raw.bind_vertex_array(Some(self.array));
            raw.bind_buffer(glow::ARRAY_BUFFER, Some(instances.buffer.id));
            for (attribute, (floats, offset)) in (VERTEX_LAYOUT.len() as u32..).zip(INSTANCE_LAYOUT)
            {
                let start = range.start * stride + offset;
                raw.enable_vertex_attrib_array(attribute);
                raw.vertex_attrib_divisor(attribute, 1);
                raw.vertex_attrib_pointer_f32(
                    attribute,
                    floats,
                    glow::FLOAT,
                    false,
                    stride as i32,
                    start as i32,
                );
            }
            raw.draw_elements_instanced(
                glow::TRIANGLES,
                self.indices,
                glow::UNSIGNED_INT,
                0,
                range.len() as i32,
            );
        }
    }

    /// Draws the mesh for a shader that needs nothing of an instance but its number.
    pub fn repeat(&self, count: u16) {
        // SAFETY: the context is current, and the indices are within their buffer.
        unsafe {
            self.gl.raw.bind_vertex_array(Some(self.array));
            for attribute in (VERTEX_LAYOUT.len() as u32..).take(INSTANCE_LAYOUT.len()) {
                self.gl.raw.disable_vertex_attrib_array(attribute);
            }
            self.gl.raw.draw_elements_instanced(
                glow::TRIANGLES,
                self.indices,
                glow::UNSIGNED_INT,
                0,
                count.into(),
            );
        }
    }
}

impl Drop for GpuMesh {
    fn drop(&mut self) {
        // SAFETY: the context is current, and nothing else owns the array.
        unsafe { self.gl.raw.delete_vertex_array(self.array) }
    }
}
