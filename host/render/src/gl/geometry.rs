use std::cell::OnceCell;
use std::mem::offset_of;
use std::ops::Range;
use std::rc::Rc;

use cabinet_media::{Binding, Detail, Mesh, Vertex};
use glow::HasContext;
use plugin_api::abi::Instance;

use super::{Buffer, Gl, Stream, Table};
use crate::Error;

/// Its location in `corner.glsl`, how many numbers it has, their type and their byte offset.
type Attribute = (u32, i32, Number, usize);

#[derive(Clone, Copy)]
enum Number {
    /// Whole numbers are scaled to run from 0 to 1.
    Float(u32),
    Whole(u32),
}

/// A list of up to so many instances goes to the driver whole.
const SHORT_LIST: usize = 16_384;
/// A longer one goes about so many at a time, which stay in the processor's cache.
const PART: usize = 4096;
const FLOAT: Number = Number::Float(glow::FLOAT);
const VERTEX_LAYOUT: [Attribute; 4] = [
    (0, 3, FLOAT, offset_of!(Vertex, position)),
    (1, 3, FLOAT, offset_of!(Vertex, normal)),
    (2, 4, FLOAT, offset_of!(Vertex, color)),
    (3, 2, FLOAT, offset_of!(Vertex, uv)),
];
const INSTANCE_LAYOUT: [Attribute; 7] = [
    (4, 3, FLOAT, offset_of!(Instance, position)),
    (5, 4, FLOAT, offset_of!(Instance, rotation)),
    (6, 3, FLOAT, offset_of!(Instance, scale)),
    (7, 4, FLOAT, offset_of!(Instance, color)),
    (8, 3, FLOAT, offset_of!(Instance, glow)),
    (9, 4, Number::Float(glow::UNSIGNED_SHORT), offset_of!(Instance, crop)),
    (10, 1, Number::Whole(glow::UNSIGNED_INT), offset_of!(Instance, look)),
];
const BINDING_LAYOUT: [Attribute; 3] = [
    (11, 4, Number::Whole(glow::UNSIGNED_SHORT), offset_of!(Binding, joints)),
    (12, 4, FLOAT, offset_of!(Binding, weights)),
    (15, 1, Number::Whole(glow::UNSIGNED_INT), offset_of!(Binding, tint)),
];
const DETAIL_LAYOUT: [Attribute; 2] =
    [(13, 4, FLOAT, offset_of!(Detail, tangent)), (14, 2, FLOAT, offset_of!(Detail, second_uv))];

pub struct Instances {
    /// Absent if there are none.
    buffer: Option<Rc<Buffer>>,
    count: usize,
}

impl Instances {
    /// `count` is how many there are in all the pieces.
    pub fn new<'a>(
        stream: &mut InstanceStream,
        count: usize,
        pieces: impl Iterator<Item = &'a [Instance]>,
    ) -> Result<Self, Error> {
        let InstanceStream { buffers, staged } = stream;
        if count == 0 {
            return Ok(Self { buffer: None, count });
        }
        staged.clear();
        if count <= SHORT_LIST {
            pieces.for_each(|piece| staged.extend_from_slice(piece));
            return Ok(Self { buffer: Some(buffers.write(bytemuck::cast_slice(staged))?), count });
        }
        let (buffer, mut sent) = (buffers.reserve(count * size_of::<Instance>())?, 0);
        for piece in pieces {
            if staged.len() >= PART {
                buffer.write_at(sent, bytemuck::cast_slice(staged));
                sent += size_of_val(&staged[..]);
                staged.clear();
            }
            staged.extend_from_slice(piece);
        }
        buffer.write_at(sent, bytemuck::cast_slice(staged));
        Ok(Self { buffer: Some(buffer), count })
    }
}

/// The buffers for a picture's instances.
pub struct InstanceStream {
    pub buffers: Stream,
    /// Where a list, or each part of a long one, is put together.
    staged: Vec<Instance>,
}

impl InstanceStream {
    pub fn new(gl: &Gl) -> Self {
        Self { buffers: Stream::of_instances(gl), staged: Vec::new() }
    }
}

pub struct GpuMesh {
    gl: Gl,
    array: glow::VertexArray,
    /// Where each version's indices are.
    versions: Vec<Range<i32>>,
    indices: Buffer,
    /// Of vertices, bindings and details.
    lists: [Option<Buffer>; 3],
    /// The indices of its wireframe, and how many there are.
    edges: OnceCell<(Buffer, i32)>,
    /// As `cab_morphs` has them.
    pub morphs: Option<Table>,
}

impl GpuMesh {
    /// It has no triangles yet.
    pub fn new(gl: &Gl) -> Result<Self, Error> {
        let indices = Buffer::new(gl, glow::ELEMENT_ARRAY_BUFFER)?;
        // SAFETY: the context is current.
        let array = unsafe { gl.raw.create_vertex_array() }.map_err(Error::Driver)?;
        let (versions, lists, edges) = Default::default();
        Ok(Self { gl: gl.clone(), array, versions, indices, lists, edges, morphs: None })
    }

    pub fn load(mut self, mesh: &Mesh) -> Result<Self, Error> {
        let mut indices = Vec::<u32>::new();
        self.versions.clear();
        for triangles in mesh.versions() {
            let first = indices.len() as i32;
            indices.extend(triangles.as_flattened());
            self.versions.push(first..indices.len() as i32);
        }
        self.bind();
        self.edges.take();
        self.indices.fill(bytemuck::cast_slice(&indices), glow::STATIC_DRAW);
        self.load_list(0, mesh.vertices(), &VERTEX_LAYOUT)?;
        self.load_list(1, mesh.bindings(), &BINDING_LAYOUT)?;
        self.load_list(2, mesh.details(), &DETAIL_LAYOUT)?;
        let morphs = || Table::new(&self.gl).map(|table| table.load(&morph_entries(mesh)));
        self.morphs = (!mesh.shifts().is_empty()).then(morphs).transpose()?;
        Ok(self)
    }

    fn load_list<T: bytemuck::Pod>(
        &mut self,
        number: usize,
        list: &[T],
        layout: &[Attribute],
    ) -> Result<(), Error> {
        let kept = self.lists[number].take();
        if list.is_empty() {
            self.turn_off(layout);
            return Ok(());
        }
        let buffer = kept.map_or_else(|| Buffer::new(&self.gl, glow::ARRAY_BUFFER), Ok)?;
        buffer.fill(bytemuck::cast_slice(list), glow::STATIC_DRAW);
        self.point::<T>(layout, 0, 0);
        self.lists[number] = Some(buffer);
        Ok(())
    }

    pub fn triangles(&self, version: usize) -> usize {
        self.versions[version].len() / 3
    }

    /// Draws a version of the mesh once for each instance in the range, with one call.
    pub fn draw(&self, version: usize, instances: &Instances, range: Range<usize>) {
        self.aim(instances, &range);
        self.submit(glow::TRIANGLES, &self.versions[version], range.len());
    }

    /// Draws just enough of it for the driver to get ready for the rest.
    pub fn draw_first_triangle(&self, instances: &Instances, range: Range<usize>) {
        self.aim(instances, &range);
        self.submit(glow::TRIANGLES, &(0..self.versions[0].end.min(3)), 1);
    }

    /// The same as `draw`, for the edges of its triangles. `mesh` is the one that was loaded.
    pub fn draw_edges(
        &self,
        mesh: &Mesh,
        instances: &Instances,
        range: Range<usize>,
    ) -> Result<(), Error> {
        self.aim(instances, &range);
        if self.edges.get().is_none() {
            let ends = Vec::from_iter(mesh.triangles().iter().map(|&[a, b, c]| [a, b, b, c, c, a]));
            let buffer = Buffer::new(&self.gl, glow::ELEMENT_ARRAY_BUFFER)?;
            buffer.fill(bytemuck::cast_slice(&ends), glow::STATIC_DRAW);
            self.edges.get_or_init(|| (buffer, ends.as_flattened().len() as i32));
        }
        if let Some((buffer, count)) = self.edges.get() {
            buffer.bind();
            self.submit(glow::LINES, &(0..*count), range.len());
        }
        self.indices.bind();
        Ok(())
    }

    /// Draws the mesh for a shader that needs nothing of an instance but its number.
    pub fn repeat(&self, count: u16) {
        self.bind();
        self.turn_off(&INSTANCE_LAYOUT);
        self.submit(glow::TRIANGLES, &self.versions[0], count.into());
    }

    fn aim(&self, instances: &Instances, range: &Range<usize>) {
        assert!(range.start < range.end && range.end <= instances.count);
        self.bind();
        instances.buffer.iter().for_each(|buffer| buffer.bind());
        let is_posed = self.lists[1].is_some();
        let (used, unused) =
            INSTANCE_LAYOUT.split_at(INSTANCE_LAYOUT.len() - usize::from(!is_posed));
        self.point::<Instance>(used, 1, range.start);
        self.turn_off(unused);
    }

    fn bind(&self) {
        // SAFETY: the context is current, and the array lives.
        unsafe { self.gl.raw.bind_vertex_array(Some(self.array)) }
    }

    /// Points attributes at the bound buffer of `T`, from one of its records on.
    fn point<T>(&self, layout: &[Attribute], divisor: u32, skipped: usize) {
        let (raw, stride) = (&self.gl.raw, size_of::<T>() as i32);
        for &(at, count, number, offset) in layout {
            let start = (skipped * size_of::<T>() + offset) as i32;
            // SAFETY: the context is current, and a buffer is bound, so `start` is no pointer.
            unsafe {
                raw.enable_vertex_attrib_array(at);
                raw.vertex_attrib_divisor(at, divisor);
                match number {
                    Number::Float(kind) => {
                        raw.vertex_attrib_pointer_f32(at, count, kind, true, stride, start)
                    }
                    Number::Whole(kind) => {
                        raw.vertex_attrib_pointer_i32(at, count, kind, stride, start)
                    }
                }
            }
        }
    }

    fn turn_off(&self, layout: &[Attribute]) {
        for (at, ..) in layout {
            // SAFETY: the context is current.
            unsafe { self.gl.raw.disable_vertex_attrib_array(*at) }
        }
    }

    fn submit(&self, shape: u32, indices: &Range<i32>, copies: usize) {
        let (count, offset) = (indices.len() as i32, indices.start * size_of::<u32>() as i32);
        // SAFETY: the context is current. A `Mesh` has no index out of range, and the callers have
        // pointed the instance attributes at enough records, or turned them off.
        unsafe {
            self.gl.raw.draw_elements_instanced(
                shape,
                count,
                glow::UNSIGNED_INT,
                offset,
                copies as i32,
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

fn morph_entries(mesh: &Mesh) -> Vec<[u32; 4]> {
    let mut entries = vec![[0; 4]; mesh.vertices().len()];
    for own in mesh.shifts().chunk_by(|a, b| a.vertex == b.vertex) {
        let first = entries.len() as u32;
        for shift in own {
            let numbers =
                [shift.position.extend(f32::from_bits(shift.row)), shift.normal.extend(0.0)];
            entries.extend(numbers.map(|vector| vector.to_array().map(f32::to_bits)));
        }
        entries[own[0].vertex as usize] = [first, entries.len() as u32, 0, 0];
    }
    entries
}
