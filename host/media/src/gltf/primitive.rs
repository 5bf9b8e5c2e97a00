//! A glTF primitive as a shape.

use glam::{Vec2, Vec3};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index};

use super::document::{Document, valid};
use super::material::Material;
use crate::color::to_srgb;
use crate::fault::{Fault, malformed};
use crate::reader::Reader;
use crate::rig::Shape;
use crate::{Alpha, Binding, Detail, Slot, Vertex, normals, tangents};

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
    reader: &mut Reader,
    document: &Document,
    primitive: &Primitive,
    material: &Material,
) -> Result<Shape, Fault> {
    let count = size(document, primitive)?[0] as usize;
    let attributes = Attributes { document, primitive, count };
    let mut shape = Shape {
        vertices: attributes.vertices(material)?,
        triangles: attributes.triangles()?,
        details: attributes.details(material)?,
        bindings: attributes.bindings(reader)?,
        targets: Vec::new(),
    };
    for target in primitive.targets.iter().flatten() {
        let finite =
            |by: [f32; 3]| Some(Vec3::from(by)).filter(|it| it.is_finite()).unwrap_or_default();
        let offsets =
            |index| Ok::<_, Fault>(attributes.list(index)?.into_iter().map(finite).collect());
        shape.targets.push([offsets(target.positions)?, offsets(target.normals)?]);
    }
    let copied = normals::fill(&mut shape.vertices, &mut shape.triangles, normals::FLAT);
    document.admit((copied.len() * shape.targets.len() * 6) as u64)?;
    shape.follow_copies(&copied);
    if let Some(map) = &material.surface.material[Slot::Normal]
        && !attributes.has_tangents()
    {
        let uvs = shape.vertices.iter().zip(&shape.details);
        let uvs =
            uvs.map(|(vertex, detail)| if map.second_uv { detail.second_uv } else { vertex.uv });
        let uvs: Vec<Vec2> = uvs.map(|uv| map.transform.transform_point2(uv)).collect();
        tangents::fill(&mut shape, &uvs);
    }
    Ok(shape)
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
        let (set, transform) = material.first_uv.unwrap_or_default();
        let uvs = self.attribute::<2>(Semantic::TexCoords(set))?;
        for (vertex, uv) in vertices.iter_mut().zip(uvs) {
            let uv = transform.transform_point2(uv.into());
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

    /// The format says that tangents with no normals do not count.
    fn has_tangents(&self) -> bool {
        [Semantic::Tangents, Semantic::Normals].map(|it| attribute(self.primitive, it).is_some())
            == [true; 2]
    }

    fn details(&self, material: &Material) -> Result<Vec<Detail>, Fault> {
        let has_normal_map = material.surface.material[Slot::Normal].is_some();
        if !has_normal_map && material.second_uv.is_none() {
            return Ok(Vec::new());
        }
        let mut details = vec![Detail::default(); self.count];
        if has_normal_map && self.has_tangents() {
            for (detail, [x, y, z, w]) in
                details.iter_mut().zip(self.attribute(Semantic::Tangents)?)
            {
                detail.tangent = Vec3::new(x, y, z).normalize_or_zero();
                detail.handedness = if w < 0.0 { -1.0 } else { 1.0 };
            }
        }
        if let Some(set) = material.second_uv {
            for (detail, uv) in details.iter_mut().zip(self.attribute(Semantic::TexCoords(set))?) {
                detail.second_uv =
                    Some(Vec2::from(uv)).filter(|uv| uv.is_finite()).unwrap_or_default();
            }
        }
        Ok(details)
    }

    fn bindings(&self, reader: &mut Reader) -> Result<Vec<Binding>, Fault> {
        let (mut all, mut heaviest_lost) = (Vec::<[(u16, f32); 4]>::new(), 0.0_f32);
        for set in 0..JOINT_SETS {
            let joints = self.attribute::<4>(Semantic::Joints(set))?;
            let weights = self.attribute::<4>(Semantic::Weights(set))?;
            all.resize(all.len().max(joints.len().min(weights.len())), Default::default());
            for ((kept, joints), weights) in all.iter_mut().zip(joints).zip(weights) {
                for (joint, weight) in joints.into_iter().zip(weights).filter(|it| it.1.is_finite())
                {
                    heaviest_lost = heaviest_lost.max(weight.min(kept[3].1));
                    if weight > kept[3].1 {
                        kept[3] = (joint as u16, weight);
                        kept.sort_by(|a, b| b.1.total_cmp(&a.1));
                    }
                }
            }
        }
        if heaviest_lost > 0.0 {
            reader.lacks("some of its skin's weights", "a vertex follows its four heaviest joints");
        }
        let binding = |kept: [(u16, f32); 4]| Binding {
            tint: 0,
            joints: kept.map(|(joint, _)| joint),
            weights: match kept.iter().map(|(_, weight)| weight).sum::<f32>() {
                sum if sum.is_normal() => kept.map(|(_, weight)| weight / sum),
                _ => [1.0, 0.0, 0.0, 0.0],
            },
        };
        Ok(all.into_iter().map(binding).collect())
    }
}
