//! The meshes that models start from. All are smooth unless they say otherwise.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use super::{Mesh, Vertex};

/// `count` points round a cross-section at `centre` that lies across Z, for [`Mesh::loft`].
/// A `squareness` of 1 gives a diamond, 2 an ellipse and 6 nearly a rectangle.
pub fn oval(count: usize, centre: Vec3, radii: Vec2, squareness: f32) -> Vec<Vec3> {
    let point = |index| {
        let way = Vec2::from_angle(TAU * (index as f32 / count as f32 - 0.25));
        centre + (way.abs().powf(2.0 / squareness).copysign(way) * radii).extend(0.0)
    };
    (0..count).map(point).collect()
}

impl Mesh {
    fn grid(across: usize, down: usize, place: impl Fn(usize, usize, Vec2) -> Vec3) -> Self {
        let mut mesh = Self::default();
        for (row, column) in
            (0..=down).flat_map(|row| (0..=across).map(move |column| (row, column)))
        {
            let (here, uv) = (
                mesh.vertices.len(),
                vec2(column as f32 / across as f32, row as f32 / down as f32),
            );
            mesh.vertices.push(Vertex::new(place(column, row, uv), uv));
            if row < down && column < across {
                let below = here + across + 1;
                mesh.triangles.extend([[here, below, below + 1], [here, below + 1, here + 1]]);
            }
        }
        mesh
    }

    /// Any surface `place(uv)`, in `across` by `down` squares. Its front is the side from which u runs
    /// right and v runs down, so `vec3(u, height, v)` faces up.
    pub fn sheet(across: usize, down: usize, place: impl Fn(Vec2) -> Vec3) -> Self {
        Self::grid(across, down, |_, _, uv| place(uv)).smooth()
    }

    /// A profile of (radius, height) points, listed from the bottom up the outside, spun round Y.
    pub fn lathe(sides: usize, profile: &[Vec2]) -> Self {
        let last = profile.len() - 1;
        let place = |side: usize, row: usize, _| {
            let (point, angle) = (profile[last - row], TAU * (side % sides) as f32 / sides as f32);
            vec3(angle.sin() * point.x, point.y, angle.cos() * point.x)
        };
        Self::grid(sides, last, place).smooth()
    }

    /// A skin over rings that each have the same number of points, with flat ends. It faces outward
    /// whichever way the rings run. u goes round and v along.
    pub fn loft(rings: &[Vec<Vec3>]) -> Self {
        let (sides, last) = (rings[0].len(), rings.len() - 1);
        let cap = |ring: &[Vec3], v: f32| {
            let middle = ring.iter().sum::<Vec3>() / sides as f32;
            let fan =
                Self::grid(
                    sides,
                    1,
                    |side, row, _| if row as f32 == v { middle } else { ring[side % sides] },
                );
            fan.edited(|vertex| vertex.uv.y = v).smooth()
        };
        let skin = Self::grid(sides, last, |side, row, _| rings[row][side % sides]).smooth();
        let closed = skin.with(cap(&rings[0], 0.0)).with(cap(&rings[last], 1.0));
        if closed.volume() < 0.0 { closed.flipped() } else { closed }
    }

    /// A pipe, tentacle or branch. `path(t)` gives its middle and radius as `t` runs from 0 to 1.
    /// A path that ends where it began makes a ring with no seam.
    pub fn tube(sides: usize, steps: usize, path: impl Fn(f32) -> (Vec3, f32)) -> Self {
        let is_ring = path(0.0).0.distance(path(1.0).0)
            < 0.01 * path(0.0).0.distance(path(1.0 / steps as f32).0);
        let point = |step: usize, offset: f32| {
            let t = (step as f32 + offset) / steps as f32;
            path(if is_ring { t.rem_euclid(1.0) } else { t.clamp(0.0, 1.0) })
        };
        // Each section turns as little as it can from the one before, so the tube never twists.
        let mut frame = Quat::IDENTITY;
        let follow = |step| {
            let ahead = (point(step, 1.0).0 - point(step, -1.0).0).normalize_or(Vec3::Z);
            frame = (Quat::from_rotation_arc(frame * Vec3::Z, ahead) * frame).normalize();
            frame
        };
        let frames: Vec<_> = (0..=steps).map(follow).collect();
        let mismatch = if is_ring {
            (frames[steps].inverse() * frames[0] * Vec3::X).truncate().to_angle()
        } else {
            0.0
        };
        let section = |step: usize| {
            let turn = frames[step] * Quat::from_rotation_z(mismatch * step as f32 / steps as f32);
            let (middle, radius) = point(step, 0.0);
            oval(sides, Vec3::ZERO, Vec2::splat(radius), 2.0)
                .into_iter()
                .map(|out| middle + turn * out)
                .collect()
        };
        let sections: Vec<Vec<_>> = (0..=steps).map(section).collect();
        if is_ring {
            Self::grid(sides, steps, |side, step, _| sections[step % steps][side % sides])
                .smooth()
                .flipped()
        } else {
            Self::loft(&sections)
        }
    }

    /// A wing, fin or plate: an outline in XY, `thickness` deep in Z, with edges cut back by `bevel`.
    /// It is faceted. All of the outline must be in sight of its middle.
    pub fn slab(outline: &[Vec2], thickness: f32, bevel: f32) -> Self {
        let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
        let ring = |inset: f32, z: f32| {
            outline.iter().map(|point| point.move_towards(middle, inset).extend(z)).collect()
        };
        let (face, edge) = (thickness / 2.0, (thickness / 2.0 - bevel).max(0.0));
        Self::loft(&[ring(bevel, -face), ring(0.0, -edge), ring(0.0, edge), ring(bevel, face)])
            .flat()
    }

    /// A box of `size` about the origin, whose edges are rounded by `bevel`. Each side shows a whole texture.
    pub fn cuboid(size: Vec3, bevel: f32) -> Self {
        const SIDES: [(Vec3, Vec3); 6] = [
            (Vec3::X, Vec3::NEG_Y),
            (Vec3::NEG_X, Vec3::NEG_Y),
            (Vec3::Z, Vec3::NEG_Y),
            (Vec3::NEG_Z, Vec3::NEG_Y),
            (Vec3::X, Vec3::Z),
            (Vec3::X, Vec3::NEG_Z),
        ];
        let core = (size / 2.0 - bevel).max(Vec3::ZERO);
        let side = |(right, down): (Vec3, Vec3)| {
            let out = down.cross(right);
            Self::grid(3, 3, |_, _, _| Vec3::ZERO).edited(|vertex| {
                let from_middle = vertex.uv - 0.5;
                let (sign, rim) =
                    (from_middle.signum(), from_middle.abs().map(|far| f32::from(far > 0.4)));
                vertex.normal = (out + right * sign.x * rim.x + down * sign.y * rim.y).normalize();
                vertex.position =
                    (out + right * sign.x + down * sign.y) * core + vertex.normal * bevel;
                vertex.uv =
                    vec2((vertex.position / size).dot(right), (vertex.position / size).dot(down))
                        + 0.5;
            })
        };
        SIDES.into_iter().map(side).collect()
    }

    /// A ball of radius 1 that wears a panorama, as a globe does.
    pub fn globe(sides: usize) -> Self {
        let rows = sides / 2;
        Self::lathe(
            sides,
            &(0..=rows)
                .map(|row| Vec2::from_angle(PI * (row as f32 / rows as f32 - 0.5)))
                .collect::<Vec<_>>(),
        )
    }

    /// A ball of radius 1 in 20 × 4^`splits` even triangles. Texture it with [`box_mapped`](Mesh::box_mapped).
    pub fn icosphere(splits: u32) -> Self {
        // Two poles, and a belt of ten corners that zigzags between them.
        let belt = |index: usize| {
            let angle = TAU * (index % 10) as f32 / 10.0;
            vec3(angle.sin(), if index.is_multiple_of(2) { 0.5 } else { -0.5 }, angle.cos())
                .normalize()
        };
        let mut faces: Vec<[Vec3; 3]> = (0..5)
            .flat_map(|fifth| {
                let [a, b, c, d] = [0, 1, 2, 3].map(|step| belt(2 * fifth + step));
                [[Vec3::Y, a, c], [a, b, c], [c, b, d], [b, Vec3::NEG_Y, d]]
            })
            .collect();
        for _ in 0..splits {
            let quarters = |[a, b, c]: [Vec3; 3]| {
                let [ab, bc, ca] = [a + b, b + c, c + a].map(Vec3::normalize);
                [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
            };
            faces = faces.into_iter().flat_map(quarters).collect();
        }
        let triangles =
            (0..faces.len()).map(|face| [0, 1, 2].map(|corner| 3 * face + corner)).collect();
        Self {
            vertices: faces.into_iter().flatten().map(|at| Vertex::new(at, Vec2::ZERO)).collect(),
            triangles,
        }
        .smooth()
    }
}
