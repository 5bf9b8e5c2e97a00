//! A glTF primitive as a shape.

use glam::{Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::document::{Document, valid};
use super::material::Material;
use crate::color::to_srgb;
use crate::fault::{Fault, malformed};
use crate::rig::{Influences, Shape};
use crate::{Alpha, Vertex, normals};

/// Sets of four joints that are read for each vertex. The heaviest four joints are kept.
const JOINT_SETS: u32 = 4;

fn attribute(primitive: &Primitive, meaning: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(meaning)).copied()
}

/// How many vertices and triangles it claims. Points and lines have none.
pub(super) fn size(document: &Document, primitive: &Primitive) -> Result<[u64; 2], Fault> {
    let Some(positions) = attribute(primitive, Semantic::Positions) else { return Ok([0; 2]) };
    let (vertices, _) = document.size(positions)?;
    let (corners, _) = document.size(primitive.indices.unwrap_or(positions))?;
    Ok(match valid(&primitive.mode, "a primitive mode")? {
        Mode::Triangles => [vertices, corners / 3],
        Mode::TriangleStrip | Mode::TriangleFan => [vertices, corners.saturating_sub(2)],
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => [0; 2],
    })
}

pub(super) fn read(
    document: &Document,
    primitive: &Primitive,
    material: &Material,
) -> Result<Shape, Fault> {
    let count = size(document, primitive)?[0] as usize;
    let attributes = Attributes { document, primitive, count };
    let mut shape = Shape {
        vertices: attributes.vertices(material)?,
        triangles: attributes.triangles()?,
        influences: attributes.influences()?,
        targets: Vec::new(),
    };
    for target in primitive.targets.iter().flatten() {
        let offsets =
            |index| Ok::<_, Fault>(attributes.list(index)?.into_iter().map(Vec3::from).collect());
        shape.targets.push([offsets(target.positions)?, offsets(target.normals)?]);
    }
    let copied = normals::fill(&mut shape.vertices, &mut shape.triangles);
    document.admit((copied.len() * shape.targets.len() * 6) as u64)?;
    copy(&mut shape.influences, &copied);
    shape.targets.as_flattened_mut().iter_mut().for_each(|offsets| copy(offsets, &copied));
    Ok(shape)
}

/// Keeps a list in step with vertices that were copied.
fn copy<T: Copy>(list: &mut Vec<T>, sources: &[usize]) {
    if !list.is_empty() {
        sources.iter().for_each(|attributes| list.push(list[*attributes]));
    }
}

struct Attributes<'a> {
    document: &'a Document<'a>,
    primitive: &'a Primitive,
    count: usize,
}

impl Attributes<'_> {
    /// An item for each vertex, or none at all.
    fn list<const N: usize>(&self, index: Option<Index<Accessor>>) -> Result<Vec<[f32; N]>, Fault> {
        let Some(index) = index else { return Ok(Vec::new()) };
        let ((items, _), count) = (self.document.size(index)?, self.count);
        if items != count as u64 {
            return Err(malformed!(
                "accessor {index} has {items} items, but its mesh has {count} vertices"
            ));
        }
        self.document.items(index)
    }

    fn attribute<const N: usize>(&self, meaning: Semantic) -> Result<Vec<[f32; N]>, Fault> {
        self.list(attribute(self.primitive, meaning))
    }

    fn vertices(&self, material: &Material) -> Result<Vec<Vertex>, Fault> {
        let white =
            |at: [f32; 3]| Vertex { position: at.into(), color: [1.0; 4], ..Vertex::default() };
        let mut vertices: Vec<_> =
            self.attribute(Semantic::Positions)?.into_iter().map(white).collect();
        for (vertex, normal) in vertices.iter_mut().zip(self.attribute::<3>(Semantic::Normals)?) {
            vertex.normal = Vec3::from(normal).normalize_or_zero();
        }
        let uvs = self.attribute::<2>(Semantic::TexCoords(material.uv_set))?;
        for (vertex, uv) in vertices.iter_mut().zip(uvs) {
            let uv = material.uv_transform.transform_point2(uv.into());
            vertex.uv = if uv.is_finite() { uv } else { Vec2::ZERO };
        }
        let colors = match attribute(self.primitive, Semantic::Colors(0)) {
            Some(index) if self.document.size(index)?.1 == 3 => {
                self.list(Some(index))?.into_iter().map(|[r, g, b]| [r, g, b, 1.0]).collect()
            }
            index => self.list(index)?,
        };
        let is_opaque = material.surface.alpha == Alpha::Opaque;
        for (vertex, [red, green, blue, opacity]) in vertices.iter_mut().zip(colors) {
            vertex.color = to_srgb([red, green, blue, if is_opaque { 1.0 } else { opacity }]);
        }
        Ok(vertices)
    }

    fn triangles(&self) -> Result<Vec<[u32; 3]>, Fault> {
        let count = self.count as u32;
        let corners = match self.primitive.indices {
            Some(index) if self.document.size(index)?.1 == 1 => self.document.integers(index)?,
            Some(index) => return Err(malformed!("accessor {index} is not a list of indices")),
            None => (0..count).collect(),
        };
        if let Some(index) = corners.iter().find(|index| **index >= count) {
            return Err(malformed!("a mesh uses vertex {index}, but has {count}, counted from 0"));
        }
        let runs = corners.windows(3);
        Ok(match self.primitive.mode {
            Valid(Mode::TriangleStrip) => runs
                .enumerate()
                .map(|(at, run)| [run[0], run[1 + at % 2], run[2 - at % 2]])
                .collect(),
            Valid(Mode::TriangleFan) => runs.map(|run| [corners[0], run[1], run[2]]).collect(),
            _ => corners.as_chunks().0.to_vec(),
        })
    }

    fn influences(&self) -> Result<Vec<Influences>, Fault> {
        let mut all: Vec<Influences> = Vec::new();
        for set in 0..JOINT_SETS {
            let joints = self.attribute::<4>(Semantic::Joints(set))?;
            let weights = self.attribute::<4>(Semantic::Weights(set))?;
            all.resize(all.len().max(joints.len().min(weights.len())), Influences::default());
            for ((kept, joints), weights) in all.iter_mut().zip(joints).zip(weights) {
                for (joint, weight) in joints.into_iter().zip(weights) {
                    if weight > kept[3].1 && weight.is_finite() {
                        kept[3] = (joint as u16, weight);
                        kept.sort_by(|a, b| b.1.total_cmp(&a.1));
                    }
                }
            }
        }
        for kept in &mut all {
            match kept.iter().map(|(_, weight)| weight).sum::<f32>() {
                0.0 => kept[0].1 = 1.0,
                sum => kept.iter_mut().for_each(|(_, weight)| *weight /= sum),
            }
        }
        Ok(all)
    }
}
