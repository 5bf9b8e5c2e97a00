//! Wavefront OBJ.
//!
//! This is not built on `tobj`, whose errors name neither the line nor the value. A pass that
//! finds those, and mends continued lines, comments and concave faces, is already the parser.

mod geometry;
mod mtl;
mod polygon;
mod statements;

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;

use self::geometry::{Corner, Geometry};
use crate::color::unit;
use crate::fault::Fault;
use crate::reader::{self, Reader};
use crate::{Mesh, Part, Vertex, normals};

/// A file with a vertex colour above this counts its colours to 255.
const BRIGHTEST_UNIT_COLOR: f32 = 2.0;

pub(crate) fn load(reader: &mut Reader, bytes: &[u8]) -> Result<Vec<Part>, Fault> {
    let geometry = Geometry::parse(&reader::text(bytes))?;
    let materials = mtl::find(reader, &geometry.libraries, &geometry.materials);
    let (mut vertices, mut triangles, owners) = triangulate(&geometry);
    // Before the split by material, so that a change of material leaves no seam in the shading.
    normals::fill(&mut vertices, &mut triangles, normals::SMOOTH);

    let mut groups = vec![Vec::new(); materials.len()];
    triangles.into_iter().zip(owners).for_each(|(corners, owner)| groups[owner].push(corners));
    let painted = geometry.positions.iter().any(|(_, color)| color.is_finite());
    let mut places = vec![(usize::MAX, 0); vertices.len()];
    let parts =
        groups.into_iter().zip(materials).enumerate().map(|(group, (mut corners, material))| {
            let (mut own, transform) = (Vec::new(), material.uv_transform());
            for index in corners.as_flattened_mut() {
                let (vertex, place) = (vertices[*index as usize], &mut places[*index as usize]);
                if place.0 != group {
                    *place = (group, own.len() as u32);
                    own.push(Vertex { uv: transform.transform_point2(vertex.uv), ..vertex });
                }
                *index = place.1;
            }
            Part {
                mesh: Arc::new(Mesh::new(own, corners).with_versions()),
                surface: material.surface(reader, painted),
                rigged: None,
                copies: None,
            }
        });
    Ok(parts.collect())
}

/// A vertex for each distinct corner, the triangles, and the material of each triangle.
fn triangulate(geometry: &Geometry) -> (Vec<Vertex>, Vec<[u32; 3]>, Vec<usize>) {
    let is_bright = |(_, color): &(Vec3, Vec3)| color.max_element() > BRIGHTEST_UNIT_COLOR;
    let white = if geometry.positions.iter().any(is_bright) { 255.0 } else { 1.0 };
    let vertex = |corner: Corner| {
        let [position, uv, normal] = corner.map(|place| (place as usize).wrapping_sub(1));
        let (position, color) = geometry.positions[position];
        let color = if color.is_finite() { color / white } else { Vec3::ONE };
        Vertex {
            position,
            normal: geometry.normals.get(normal).copied().unwrap_or_default(),
            color: color.extend(1.0).to_array().map(unit),
            uv: geometry.uvs.get(uv).copied().unwrap_or_default(),
        }
    };
    let (mut vertices, mut triangles, mut owners) = (Vec::new(), Vec::new(), Vec::new());
    let mut known = HashMap::with_capacity(geometry.positions.len());
    let (mut indices, mut outline) = (Vec::new(), Vec::new());
    for face in &geometry.faces {
        indices.clear();
        indices.extend(geometry.corners[face.corners.clone()].iter().map(|&corner| {
            *known.entry(corner).or_insert_with(|| {
                vertices.push(vertex(corner));
                vertices.len() as u32 - 1
            })
        }));
        let corners = indices.iter().map(|index| &vertices[*index as usize]);
        outline.clear();
        outline.extend(corners.clone().map(|corner| corner.position));
        // The normals say which side is the front, where the file has them.
        let facing = corners.map(|corner| corner.normal).sum::<Vec3>().as_dvec3();
        let is_backwards = facing.dot(polygon::normal(&outline)) < 0.0;
        for [a, b, c] in polygon::triangles(&outline) {
            triangles.push(if is_backwards { [a, c, b] } else { [a, b, c] }.map(|at| indices[at]));
            owners.push(face.material);
        }
    }
    (vertices, triangles, owners)
}
