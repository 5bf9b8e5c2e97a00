//! Normals for vertices that came without.

use glam::Vec3;

use crate::Vertex;

/// Faces that meet at over 80° keep their edge, so that a box stays a box. This is the cosine.
pub(crate) const SMOOTH: f32 = 0.17;
/// Every edge is kept.
pub(crate) const FLAT: f32 = 0.99999;
/// The hub of a large fan takes this many of its faces, so that the cost stays linear.
const MOST_NEIGHBOURS: usize = 64;

/// Gives each vertex whose normal is zero the mean of the faces around its position. A vertex on
/// a crease is copied for each side: the result tells which vertex each new one came from.
/// The indices must be in range.
pub(crate) fn fill(
    vertices: &mut Vec<Vertex>,
    triangles: &mut [[u32; 3]],
    crease: f32,
) -> Vec<usize> {
    let lacking: Vec<bool> = vertices.iter().map(|vertex| vertex.normal == Vec3::ZERO).collect();
    let mut sources = Vec::new();
    if !lacking.contains(&true) {
        return sources;
    }
    let face = |corners: &[u32; 3]| Face::new(corners.map(|at| vertices[at as usize].position));
    let faces: Vec<Face> = triangles.iter().map(face).collect();
    let indices = triangles.as_flattened_mut();
    // Adding zero makes -0 and 0 the same place.
    let place = |index: u32| (vertices[index as usize].position + 0.0).to_array().map(f32::to_bits);
    let mut corners: Vec<_> =
        indices.iter().zip(0u32..).map(|(&it, at)| (place(it), it, at)).collect();
    corners.sort_unstable();

    let mut made: Vec<(Vec3, u32)> = Vec::new();
    for around in corners.chunk_by(|a, b| a.0 == b.0) {
        let neighbours = around.iter().step_by(around.len().div_ceil(MOST_NEIGHBOURS));
        for uses in around.chunk_by(|a, b| a.1 == b.1) {
            let source = uses[0].1 as usize;
            made.clear();
            for &(.., corner) in uses.iter().filter(|_| lacking[source]) {
                let own = faces[corner as usize / 3].normal;
                let shares = neighbours.clone().filter_map(|&(.., other)| {
                    let Face { normal, angles } = &faces[other as usize / 3];
                    let is_smooth = own == Vec3::ZERO || own.dot(*normal) > crease;
                    is_smooth.then(|| *normal * angles[other as usize % 3])
                });
                let normal = shares.sum::<Vec3>().normalize_or(own.normalize_or(Vec3::Y));
                let same = made.iter().take(MOST_NEIGHBOURS).find(|(other, _)| *other == normal);
                indices[corner as usize] = same.map(|(_, index)| *index).unwrap_or_else(|| {
                    let index = if made.is_empty() { source } else { vertices.len() };
                    if index != source {
                        vertices.push(vertices[source]);
                        sources.push(source);
                    }
                    vertices[index].normal = normal;
                    made.push((normal, index as u32));
                    index as u32
                });
            }
        }
    }
    sources
}

struct Face {
    /// Zero if it has no area.
    normal: Vec3,
    /// Weighting by angle gives the same normal however a polygon was cut into triangles.
    angles: [f32; 3],
}

impl Face {
    fn new([a, b, c]: [Vec3; 3]) -> Self {
        let [ab, bc, ca] = [b - a, c - b, a - c].map(Vec3::normalize_or_zero);
        let angles = [ca.dot(ab), ab.dot(bc), bc.dot(ca)].map(|cos| (-cos).clamp(-1.0, 1.0).acos());
        Self { normal: ab.cross(bc).normalize_or_zero(), angles }
    }
}
