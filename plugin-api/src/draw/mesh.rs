use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Color;

/// A corner of a [`Mesh`].
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
#[serde(default)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is, relative to the object's place.
    pub position: Vec3,
    /// The direction out of the surface.
    pub normal: Vec3,
    /// Multiplied by the object's colour. Its opacity counts only if the object's is below 1.
    pub color: Color,
}

/// Triangles that the game makes itself, for [`Frame::mesh`](crate::Frame::mesh).
///
/// A face is seen from the side on which its corners run anticlockwise.
#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
#[non_exhaustive]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three indices into `vertices` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Adds a corner and returns its index.
    pub fn vertex(&mut self, position: Vec3, normal: Vec3, color: Color) -> u32 {
        self.vertices.push(Vertex { position, normal, color });
        self.vertices.len() as u32 - 1
    }

    /// Adds a flat, convex face with sharp edges.
    pub fn face(&mut self, corners: &[Vec3], color: Color) {
        let [a, b, c, ..] = *corners else { return };
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        let first = self.vertices.len() as u32;
        for corner in corners {
            self.vertex(*corner, normal, color);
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
        let (columns, rows) = (columns.max(1), rows.max(1));
        for row in 0..=rows {
            for column in 0..=columns {
                let (position, normal, color) =
                    point(column as f32 / columns as f32, row as f32 / rows as f32);
                let here = self.vertex(position, normal, color);
                if row > 0 && column > 0 {
                    let below = here - columns - 1;
                    self.triangles.extend([[below - 1, below, here], [below - 1, here, here - 1]]);
                }
            }
        }
    }
}
