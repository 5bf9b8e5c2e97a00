//! A mesh round a signed-distance figure, by surface nets.

use std::collections::HashMap;

use glam::{IVec3, Vec2, Vec3, ivec3};

use super::{Mesh, Vertex};
use crate::picture::Clay;

impl Mesh {
    /// The skin of a figure that lies between `low` and `high`, in squares about `cell` wide, with the
    /// clay's colours at its vertices. It suits creatures. Parts thinner than a cell get holes.
    pub fn sculpt(low: Vec3, high: Vec3, cell: f32, figure: impl Fn(Vec3) -> Clay) -> Self {
        let size = ((high - low) / cell).ceil().as_ivec3() + 3;
        let place = |point: Vec3| low + (point - 1.0) * cell;
        let points = || {
            (0..size.element_product())
                .map(|n| ivec3(n % size.x, n / size.x % size.y, n / size.x / size.y))
        };
        let distances: Vec<f32> =
            points().map(|point| figure(place(point.as_vec3())).distance).collect();
        let inside =
            |point: IVec3| distances[point.dot(ivec3(1, size.x, size.x * size.y)) as usize] < 0.0;

        let vertex_in = |cube: IVec3| {
            let middle = place(cube.as_vec3() + 0.5);
            let settle = |at: Vec3, _| {
                at - Clay::normal(&figure, at, cell / 4.0) * figure(at).distance.clamp(-cell, cell)
            };
            let position = (0..3).fold(middle, settle);
            let normal = Clay::normal(&figure, position, cell / 2.0);
            Vertex { position, normal, uv: Vec2::ZERO, color: figure(position).color }
        };

        // Each lattice edge that crosses the surface gives a square, joining the four cubes round it.
        let (mut mesh, mut known) = (Self::default(), HashMap::new());
        for point in points().filter(|point| point.cmplt(size - 1).all()) {
            for axis in 0..3 {
                let [along, right, up] = [0, 1, 2].map(|step| IVec3::AXES[(axis + step) % 3]);
                if inside(point) == inside(point + along) {
                    continue;
                }
                let [a, b, c, d] =
                    [point - right - up, point - up, point, point - right].map(|cube| {
                        *known.entry(cube).or_insert_with(|| {
                            mesh.vertices.push(vertex_in(cube));
                            mesh.vertices.len() - 1
                        })
                    });
                mesh.triangles.extend(if inside(point) {
                    [[a, b, c], [a, c, d]]
                } else {
                    [[a, c, b], [a, d, c]]
                });
            }
        }
        mesh
    }
}
