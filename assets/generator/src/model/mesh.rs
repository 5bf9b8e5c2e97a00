//! Triangles, and the ways to change them.

use std::collections::HashMap;

use glam::{Affine3A, IVec3, Quat, Vec2, Vec3, Vec3Swizzles, vec2, vec3};

/// Vertices that are this close count as one place.
const WELD_DISTANCE: f32 = 1e-4;

/// A corner of a mesh.
#[derive(Clone, Copy, Debug)]
pub struct Vertex {
    /// Where it is.
    pub position: Vec3,
    /// The way that the surface faces.
    pub normal: Vec3,
    /// Its place in a texture, from the top left.
    pub uv: Vec2,
    /// Multiplies the material's colour.
    pub color: Vec3,
}

impl Vertex {
    /// A white vertex, which gets its normal from [`Mesh::creased`].
    pub fn new(position: Vec3, uv: Vec2) -> Self {
        Self { position, normal: Vec3::Y, uv, color: Vec3::ONE }
    }

    fn place(&self) -> IVec3 {
        (self.position / WELD_DISTANCE).round().as_ivec3()
    }
}

/// A surface. Meshes are merged with [`with`](Mesh::with), or by `collect`.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    /// The corners.
    pub vertices: Vec<Vertex>,
    /// Three indices each, anticlockwise from outside.
    pub triangles: Vec<[usize; 3]>,
}

impl FromIterator<Mesh> for Mesh {
    fn from_iter<I: IntoIterator<Item = Mesh>>(meshes: I) -> Self {
        meshes.into_iter().fold(Self::default(), Self::with)
    }
}

impl Mesh {
    /// Both meshes as one.
    pub fn with(mut self, other: Mesh) -> Self {
        let first = self.vertices.len();
        self.triangles
            .extend(other.triangles.iter().map(|triangle| triangle.map(|index| first + index)));
        self.vertices.extend(other.vertices);
        self
    }

    /// Each vertex changed in any way.
    pub fn edited(mut self, change: impl FnMut(&mut Vertex)) -> Self {
        self.vertices.iter_mut().for_each(change);
        self
    }

    /// Under any transform. One that mirrors leaves the faces outward.
    pub fn transformed(mut self, transform: Affine3A) -> Self {
        if transform.matrix3.determinant() < 0.0 {
            self.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        let for_normals = transform.matrix3.inverse().transpose();
        self.edited(|vertex| {
            vertex.position = transform.transform_point3(vertex.position);
            vertex.normal = (for_normals * vertex.normal).normalize_or(Vec3::Y);
        })
    }

    /// Moved by `offset`.
    pub fn moved(self, offset: Vec3) -> Self {
        self.transformed(Affine3A::from_translation(offset))
    }

    /// Turned about the origin.
    pub fn turned(self, axis: Vec3, radians: f32) -> Self {
        self.transformed(Affine3A::from_quat(Quat::from_axis_angle(axis.normalize(), radians)))
    }

    /// Stretched along each axis.
    pub fn stretched(self, factors: Vec3) -> Self {
        self.transformed(Affine3A::from_scale(factors))
    }

    /// Made larger or smaller.
    pub fn scaled(self, factor: f32) -> Self {
        self.stretched(Vec3::splat(factor))
    }

    /// This and its mirror image in X: both wings from one.
    pub fn mirrored(self) -> Self {
        self.clone().stretched(vec3(-1.0, 1.0, 1.0)).with(self)
    }

    /// Inside out. A mesh `with` its flipped copy is seen from both sides.
    pub fn flipped(mut self) -> Self {
        self.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        self.edited(|vertex| vertex.normal = -vertex.normal)
    }

    /// Each place sent to another, and smoothed again.
    pub fn warped(self, warp: impl Fn(Vec3) -> Vec3) -> Self {
        self.edited(|vertex| vertex.position = warp(vertex.position)).smooth()
    }

    /// Each place pushed outward by `height(place)`, and smoothed again.
    pub fn displaced(self, height: impl Fn(Vec3) -> f32) -> Self {
        self.smooth()
            .edited(|vertex| vertex.position += vertex.normal * height(vertex.position))
            .smooth()
    }

    /// All of one colour.
    pub fn colored(self, color: Vec3) -> Self {
        self.painted(|_| color)
    }

    /// Each vertex coloured by its place, normal or uv.
    pub fn painted(self, color: impl Fn(&Vertex) -> Vec3) -> Self {
        self.edited(|vertex| vertex.color = color(vertex))
    }

    /// With a tiling texture cast on from the six sides of a box, repeating every `tile` units.
    pub fn box_mapped(self, tile: f32) -> Self {
        self.rebuilt(|mut vertex, face| {
            let at = vertex.position / tile;
            vertex.uv = match face.abs().max_position() {
                0 => vec2(-at.z * face.x.signum(), -at.y),
                1 => at.xz(),
                _ => vec2(at.x * face.z.signum(), -at.y),
            };
            vertex
        })
    }

    /// Shaded as one curved surface.
    pub fn smooth(self) -> Self {
        self.creased(181.0)
    }

    /// Shaded as facets.
    pub fn flat(self) -> Self {
        self.creased(1.0)
    }

    /// Smooth, but for edges that bend by more than `degrees`. 35 suits machines.
    pub fn creased(self, degrees: f32) -> Self {
        let mut faces_at: HashMap<IVec3, Vec<(Vec3, f32)>> = HashMap::new();
        for (corners, face) in self.faces() {
            for (index, corner) in corners.iter().enumerate() {
                let edge = |step: usize| corners[(index + step) % 3].position - corner.position;
                faces_at
                    .entry(corner.place())
                    .or_default()
                    .push((face, edge(1).angle_between(edge(2))));
            }
        }
        self.rebuilt(|vertex, face| {
            let near = faces_at[&vertex.place()]
                .iter()
                .filter(|(other, _)| face.angle_between(*other) < degrees.to_radians());
            Vertex {
                normal: near.map(|&(other, angle)| other * angle).sum::<Vec3>().normalize_or(face),
                ..vertex
            }
        })
    }

    /// The volume inside a closed mesh. It is negative if the mesh is inside out.
    pub fn volume(&self) -> f32 {
        self.faces().map(|([a, b, c], _)| a.position.dot(b.position.cross(c.position)) / 6.0).sum()
    }

    /// The corners and the normal of each triangle that has an area.
    pub(super) fn faces(&self) -> impl Iterator<Item = ([Vertex; 3], Vec3)> {
        self.triangles.iter().filter_map(|triangle| {
            let [a, b, c] = triangle.map(|index| self.vertices[index]);
            let apart = a.place() != b.place() && b.place() != c.place() && c.place() != a.place();
            let normal =
                (b.position - a.position).cross(c.position - a.position).try_normalize()?;
            apart.then_some(([a, b, c], normal))
        })
    }

    /// Changes each corner of each face, given the face's normal, and shares the vertices that then agree.
    fn rebuilt(&self, change: impl Fn(Vertex, Vec3) -> Vertex) -> Self {
        let (mut mesh, mut known) = (Self::default(), HashMap::new());
        for (corners, face) in self.faces() {
            mesh.triangles.push(corners.map(|corner| {
                let vertex = change(corner, face);
                let looks = [vertex.normal, vertex.color, vertex.uv.extend(0.0)]
                    .map(|part| (part * 4096.0).round().as_ivec3());
                *known.entry((vertex.place(), looks)).or_insert_with(|| {
                    mesh.vertices.push(vertex);
                    mesh.vertices.len() - 1
                })
            }));
        }
        mesh
    }
}
