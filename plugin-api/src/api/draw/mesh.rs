use std::collections::HashMap;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::Color;
use crate::math::sin_cos;
use crate::wire::Resource;

/// A corner of a [`Mesh`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is, relative to the object's place.
    pub position: Vec3,
    /// The direction out of the surface.
    pub normal: Vec3,
    /// Multiplied by the object's colour.
    pub color: Color,
    /// Its point of the texture: (0, 0) is the top left and (1, 1) the bottom right.
    pub uv: Vec2,
}

/// Triangles that the game makes itself, for [`Frame::mesh`](crate::Frame::mesh).
///
/// A face is seen from the side on which its corners run anticlockwise.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three indices into `vertices` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Land: a square about the origin, with sides of this length and so many cells along each.
    /// `height` takes X and Z. Give the same mesh to `draw` and to `physics`.
    pub fn height_field(side: f32, cells: u32, height: impl Fn(f32, f32) -> f32) -> Self {
        let mut mesh = Self::default();
        mesh.sheet(cells, cells, |u, v| {
            let (x, z) = ((u - 0.5) * side, (0.5 - v) * side);
            (Vec3::new(x, height(x, z), z), Vec3::Y, Color::WHITE)
        });
        mesh.smooth();
        mesh
    }

    /// A smooth round solid, made by turning an outline about Y. Each point of that is a radius and
    /// a height, from the bottom up.
    pub fn lathe(outline: &[(f32, f32)]) -> Self {
        const SIDES: u32 = 20;
        let (mut mesh, last) = (Self::default(), outline.len().saturating_sub(1));
        if last > 0 {
            mesh.sheet(SIDES, last as u32, |u, v| {
                let ((radius, height), (x, z)) =
                    (outline[(v * last as f32).round() as usize], sin_cos(TAU * u.fract()));
                (Vec3::new(radius * x, height, radius * z), Vec3::Y, Color::WHITE)
            });
            mesh.smooth();
        }
        mesh
    }

    /// Adds a corner and returns its index.
    pub fn vertex(&mut self, position: Vec3, normal: Vec3, color: Color) -> u32 {
        self.vertices.push(Vertex { position, normal, color, uv: Vec2::ZERO });
        self.vertices.len() as u32 - 1
    }

    /// Adds a flat, convex face with sharp edges. Its first edge is the bottom of the texture.
    pub fn face(&mut self, corners: &[Vec3], color: Color) {
        let [a, b, c, ..] = *corners else { return };
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        let first = self.vertices.len() as u32;
        let right = (b - a).normalize_or_zero();
        let flat = |corner: &Vec3| Vec2::new(corner.dot(right), corner.dot(right.cross(normal)));
        let min = corners.iter().map(flat).fold(Vec2::MAX, Vec2::min);
        let size = corners.iter().map(flat).fold(Vec2::MIN, Vec2::max) - min;
        for corner in corners {
            let uv = (flat(corner) - min) / size.max(Vec2::splat(f32::EPSILON));
            self.vertices.push(Vertex { position: *corner, normal, color, uv });
        }
        let fan = (2..corners.len() as u32).map(|last| [first, first + last - 1, first + last]);
        self.triangles.extend(fan);
    }

    /// Adds a smooth sheet of `columns` by `rows` squares. `point(u, v)` gives the position, normal
    /// and colour for `u` and `v` from 0 to 1. From the front, `u` runs right and `v` runs up.
    pub fn sheet(
        &mut self,
        columns: u32,
        rows: u32,
        mut point: impl FnMut(f32, f32) -> (Vec3, Vec3, Color),
    ) {
        self.add_sheet(columns, rows, &mut point);
    }

    /// It is not generic, so that it runs optimised even for a game that is not.
    fn add_sheet(
        &mut self,
        columns: u32,
        rows: u32,
        point: &mut dyn FnMut(f32, f32) -> (Vec3, Vec3, Color),
    ) {
        let (columns, rows) = (columns.max(1), rows.max(1));
        for row in 0..=rows {
            for column in 0..=columns {
                let (u, v) = (column as f32 / columns as f32, row as f32 / rows as f32);
                let (position, normal, color) = point(u, v);
                let here = self.vertices.len() as u32;
                self.vertices.push(Vertex { position, normal, color, uv: Vec2::new(u, 1.0 - v) });
                if row > 0 && column > 0 {
                    let below = here - columns - 1;
                    self.triangles.extend([[below - 1, below, here], [below - 1, here, here - 1]]);
                }
            }
        }
    }

    /// Works every normal out from the triangles that meet at its position.
    pub fn smooth(&mut self) {
        // Adding 0 makes one key of 0 and -0.
        let key = |position: Vec3| (position + 0.0).to_array().map(f32::to_bits);
        // For each vertex, the first that has its position.
        let mut known: HashMap<[u32; 3], usize> = HashMap::with_capacity(self.vertices.len());
        let first = |(index, it): (usize, &Vertex)| *known.entry(key(it.position)).or_insert(index);
        let firsts = Vec::from_iter(self.vertices.iter().enumerate().map(first));
        let mut sums = vec![Vec3::ZERO; firsts.len()];
        for triangle in &self.triangles {
            let corners = triangle.map(|index| self.vertices.get(index as usize));
            if let [Some(a), Some(b), Some(c)] = corners.map(|corner| corner.map(|v| v.position)) {
                let normal = (b - a).cross(c - a);
                triangle.iter().for_each(|index| sums[firsts[*index as usize]] += normal);
            }
        }
        for (vertex, first) in self.vertices.iter_mut().zip(firsts) {
            vertex.normal = sums[first].normalize_or(Vec3::Y);
        }
    }

    #[doc(hidden)]
    pub fn pack(&self) -> Resource {
        let floats = |Vertex { position: p, normal: n, color: c, uv }: &Vertex| {
            [p.x, p.y, p.z, n.x, n.y, n.z, c.r, c.g, c.b, c.a, uv.x, uv.y]
        };
        let vertices: Vec<[f32; 12]> = self.vertices.iter().map(floats).collect();
        Resource::Mesh {
            vertices: bytemuck::cast_slice(&vertices).into(),
            triangles: bytemuck::cast_slice(&self.triangles).into(),
        }
    }
}

#[test]
fn a_face_shows_its_texture_upright_and_smoothing_averages_across_an_edge() {
    let mut mesh = Mesh::default();
    mesh.face(&[Vec3::ZERO, Vec3::X * 2.0, Vec3::new(2.0, 3.0, 0.0), Vec3::Y * 3.0], Color::WHITE);
    let uvs: Vec<Vec2> = mesh.vertices.iter().map(|vertex| vertex.uv).collect();
    assert_eq!(uvs, [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO]);

    let mut roof = Mesh::default();
    roof.face(&[Vec3::ZERO, Vec3::X, Vec3::Y], Color::WHITE);
    roof.face(&[Vec3::ZERO, Vec3::Y, Vec3::Z], Color::WHITE);
    roof.smooth();
    assert!(roof.vertices[0].normal.abs_diff_eq(Vec3::new(1.0, 0.0, 1.0).normalize(), 1e-6));
}
