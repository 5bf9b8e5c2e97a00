//! A tree of nodes with shapes on it, and the meshes that it makes in a pose.

use std::sync::Arc;

use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};

use crate::cache::Block;
use crate::{Mesh, Vertex};

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// Comes earlier in the list.
    pub parent: Option<usize>,
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    /// Stands in for the three above until a clip sets one, since it may hold a shear.
    pub matrix: Option<Affine3A>,
    /// How much of each morph target its shapes take.
    pub weights: Vec<f32>,
    /// Whether a clip has set it.
    pub moved: bool,
}

/// The node of each joint, and what takes the mesh into that joint's space.
pub(crate) type Skin = Vec<(usize, Affine3A)>;

/// The joints that move a vertex, heaviest first, and their weights, whose sum is 1.
pub(crate) type Influences = [(u16, f32); 4];

/// Triangles whose indices are in range. Every other list is empty or has an item for each vertex.
#[derive(Debug, Default)]
pub(crate) struct Shape {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    pub influences: Vec<Influences>,
    /// What each morph target adds to the positions, and to the normals.
    pub targets: Vec<[Vec<Vec3>; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub shape: Arc<Shape>,
    pub node: usize,
    /// If it has one, the shape has influences and the skin has all their joints.
    pub skin: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rig {
    pub nodes: Vec<Node>,
    pub skins: Vec<Skin>,
    /// The pieces that make each part.
    pub batches: Vec<Vec<Piece>>,
}

/// Where a node or a skin is, and whether a clip has had a hand in that.
struct Placed<T> {
    at: T,
    moved: bool,
}

pub(crate) struct Pose {
    nodes: Vec<Node>,
    places: Vec<Placed<Affine3A>>,
    skins: Vec<Placed<Vec<Affine3A>>>,
}

impl Rig {
    /// `nodes` are the rig's own, perhaps changed by a clip.
    pub fn pose(&self, nodes: Vec<Node>) -> Pose {
        let mut places: Vec<Placed<Affine3A>> = Vec::with_capacity(nodes.len());
        for node in &nodes {
            let local = node.matrix.filter(|_| !node.moved).unwrap_or_else(|| {
                let Node { scale, rotation, translation, .. } = *node;
                Affine3A::from_scale_rotation_translation(scale, rotation, translation)
            });
            places.push(match node.parent.map(|parent| &places[parent]) {
                Some(parent) => Placed { at: parent.at * local, moved: parent.moved || node.moved },
                None => Placed { at: local, moved: node.moved },
            });
        }
        let skins = self.skins.iter().map(|joints| Placed {
            at: joints.iter().map(|(node, unbind)| places[*node].at * *unbind).collect(),
            moved: joints.iter().any(|(node, _)| places[*node].moved),
        });
        Pose { skins: skins.collect(), nodes, places }
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        let shapes = self.batches.iter().flatten().flat_map(|Piece { shape, .. }| {
            let targets = shape.targets.as_flattened().iter().map(|offsets| Block::of(offsets));
            let lists = [Block::of(&shape.vertices), Block::of(&shape.triangles)];
            targets.chain(lists).chain([Block::of(&shape.influences)])
        });
        shapes.chain([Block::of(&self.nodes)])
    }
}

impl Pose {
    pub fn moves(&self, piece: &Piece) -> bool {
        self.places[piece.node].moved || piece.skin.is_some_and(|skin| self.skins[skin].moved)
    }

    pub fn bake(&self, batch: &[Piece]) -> Mesh {
        let shapes = || batch.iter().map(|piece| &piece.shape);
        let mut vertices = Vec::with_capacity(shapes().map(|it| it.vertices.len()).sum());
        let mut triangles = Vec::with_capacity(shapes().map(|it| it.triangles.len()).sum());
        for piece in batch {
            let first = vertices.len();
            vertices.extend_from_slice(&piece.shape.vertices);
            morph(&piece.shape, &self.nodes[piece.node].weights, &mut vertices[first..]);
            let mirrored = self.place(piece, &mut vertices[first..]);
            triangles.extend(piece.shape.triangles.iter().map(|&[a, b, c]| {
                let first = first as u32;
                let (b, c) = if mirrored { (c, b) } else { (b, c) };
                [a + first, b + first, c + first]
            }));
        }
        Mesh::new(vertices, triangles)
    }

    /// Moves a piece's vertices into the model's space. True if that mirrors most of them.
    fn place(&self, piece: &Piece, vertices: &mut [Vertex]) -> bool {
        let Some(skin) = piece.skin else {
            let carry = Carry::new(self.places[piece.node].at);
            vertices.iter_mut().for_each(|vertex| carry.apply(vertex));
            return carry.mirrors;
        };
        let (joints, mut mirrored) = (&self.skins[skin].at, 0);
        for (vertex, influences) in vertices.iter_mut().zip(&piece.shape.influences) {
            let mut blend = Affine3A::ZERO;
            for &(joint, weight) in influences.iter().take_while(|(_, weight)| *weight > 0.0) {
                blend.matrix3 += joints[usize::from(joint)].matrix3 * weight;
                blend.translation += joints[usize::from(joint)].translation * weight;
            }
            let carry = Carry::new(blend);
            carry.apply(vertex);
            mirrored += usize::from(carry.mirrors);
        }
        2 * mirrored > vertices.len()
    }
}

fn morph(shape: &Shape, weights: &[f32], vertices: &mut [Vertex]) {
    for ([positions, normals], &weight) in shape.targets.iter().zip(weights) {
        if weight != 0.0 {
            vertices.iter_mut().zip(positions).for_each(|(it, by)| it.position += *by * weight);
            vertices.iter_mut().zip(normals).for_each(|(it, by)| it.normal += *by * weight);
        }
    }
}

/// A transform, ready for vertices.
struct Carry {
    points: Affine3A,
    normals: Mat3A,
    mirrors: bool,
}

impl Carry {
    fn new(points: Affine3A) -> Self {
        // The cofactors are the inverse transpose but for a factor, and exist for a flat scale too.
        let Mat3A { x_axis: x, y_axis: y, z_axis: z } = points.matrix3;
        let cofactors = Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y));
        let mirrors = x.dot(cofactors.x_axis) < 0.0;
        Self { points, normals: if mirrors { -cofactors } else { cofactors }, mirrors }
    }

    fn apply(&self, vertex: &mut Vertex) {
        vertex.position = self.points.transform_point3(vertex.position);
        vertex.normal = (self.normals * Vec3A::from(vertex.normal)).normalize_or(Vec3A::Y).into();
    }
}
