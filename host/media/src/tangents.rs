//! Tangents for a shape that came without, by the MikkTSpace rules that normal maps are baked with.

use std::collections::HashMap;

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Vec2, Vec3};

use crate::rig::Shape;

/// Past these the rules would hold the game up, and the shader finds the tangents. Their time grows
/// as the square of the second.
const MOST_TRIANGLES: usize = 200_000;
const MOST_TRIANGLES_AT_A_POINT: u32 = 256;

struct Corners<'a> {
    shape: &'a Shape,
    uvs: &'a [Vec2],
    tangents: Vec<[f32; 4]>,
}

/// `uvs` are the normal map's points, and the shape has details. A vertex whose triangles disagree
/// is copied for each tangent.
pub(crate) fn fill(shape: &mut Shape, uvs: &[Vec2]) {
    if !is_ordinary(shape) {
        return;
    }
    let mut corners = Corners { shape, uvs, tangents: vec![[0.0; 4]; 3 * shape.triangles.len()] };
    let _ = bevy_mikktspace::generate_tangents(&mut corners);
    let (tangents, count) = (corners.tangents, shape.vertices.len());
    let (mut made, mut sources, mut owned) = (HashMap::new(), Vec::new(), vec![None; count]);
    for (corner, tangent) in shape.triangles.as_flattened_mut().iter_mut().zip(tangents) {
        let source = *corner as usize;
        if *owned[source].get_or_insert(tangent) != tangent {
            *corner = *made.entry((source, tangent.map(f32::to_bits))).or_insert_with(|| {
                sources.push(source);
                owned.push(Some(tangent));
                owned.len() as u32 - 1
            });
        }
    }
    sources.iter().for_each(|source| shape.vertices.push(shape.vertices[*source]));
    shape.follow_copies(&sources);
    for (detail, tangent) in shape.details.iter_mut().zip(owned) {
        let [x, y, z, handedness] = tangent.unwrap_or_default();
        (detail.tangent, detail.handedness) = (Vec3::new(x, y, z).normalize_or_zero(), handedness);
    }
}

fn is_ordinary(shape: &Shape) -> bool {
    let mut counts = HashMap::new();
    shape.triangles.len() <= MOST_TRIANGLES
        && shape.triangles.as_flattened().iter().all(|corner| {
            let position = shape.vertices[*corner as usize].position + 0.0;
            let count = counts.entry(position.to_array().map(f32::to_bits)).or_insert(0);
            *count += 1;
            *count <= MOST_TRIANGLES_AT_A_POINT && position.length_squared().is_finite()
        })
}

impl Corners<'_> {
    fn index(&self, face: usize, corner: usize) -> usize {
        self.shape.triangles[face][corner] as usize
    }
}

impl Geometry for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.shape.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.shape.vertices[self.index(face, corner)].position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.shape.vertices[self.index(face, corner)].normal.into()
    }

    /// The rules count up from the bottom of an image.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.uvs[self.index(face, corner)];
        [uv.x, 1.0 - uv.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        self.tangents[3 * face + corner] = space.map_or([0.0; 4], |it| it.tangent_encoded());
    }
}
