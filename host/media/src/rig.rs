//! A tree of nodes with shapes on it. It makes their meshes at rest, and the poses that move them.

use std::collections::HashMap;
use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3, Vec3A, Vec4};
use plugin_api::abi::skeleton::{Node, places};

use crate::{Binding, Detail, Mesh, Part, Pose, Rigged, Shift, Surface, Vertex};

/// Follows the first joint alone.
const WHOLE: Binding = Binding { joints: [0; 4], weights: [1.0, 0.0, 0.0, 0.0], tint: 0 };

/// A node, and what takes a mesh into that node's space.
pub(crate) type Joint = (usize, Affine3A);

/// Triangles whose indices are in range. Every other list is empty or has an item for each vertex.
#[derive(Debug, Default)]
pub(crate) struct Shape {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
    pub details: Vec<Detail>,
    pub bindings: Vec<Binding>,
    /// What each morph target adds to the positions, and to the normals.
    pub targets: Vec<[Vec<Vec3>; 2]>,
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub shape: Arc<Shape>,
    pub node: usize,
    /// Where it is within its node, if it is one of many copies.
    pub offset: Affine3A,
    /// If it has one, the shape has bindings and the skin has all their joints.
    pub skin: Option<usize>,
}

/// Which nodes the rows of a pose stand for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rig {
    /// Those of the skins that move, and one for each node that moves a shape with no skin.
    joints: Vec<Joint>,
    /// The nodes of the shapes that move. Each has a row for its tint, and one for each morph target.
    shaped: Vec<usize>,
}

impl Rig {
    /// `nodes` are the model's own, as posed. A node that has no tint is white.
    pub fn pose(&self, nodes: &[Node], tints: &[Vec4]) -> Pose {
        let (places, mut pose) = (places(nodes), Pose::default());
        pose.rows.reserve(3 * self.joints.len() + self.shaped.len());
        self.joints.iter().for_each(|(node, unbind)| pose.push_joint(&(places[*node] * *unbind)));
        for node in &self.shaped {
            pose.rows.push(tints.get(*node).copied().unwrap_or(Vec4::ONE));
            pose.rows.extend(nodes[*node].weights.iter().map(|weight| Vec4::splat(*weight)));
        }
        pose
    }

    pub fn joints(&self) -> usize {
        self.joints.len()
    }
}

/// Makes a model's meshes, and the rig that goes with them.
pub(crate) struct Builder<'a> {
    pub rig: Rig,
    skins: &'a [Vec<Joint>],
    /// These two are at rest.
    nodes: &'a [Node],
    pub places: Vec<Affine3A>,
    /// The first joint of each skin, or the only one of each node, that is in the rig.
    first_joints: HashMap<(Option<usize>, usize), usize>,
    /// How many rows come between the joints' and each node's own.
    first_rows: HashMap<usize, usize>,
}

impl<'a> Builder<'a> {
    /// `moving` are the pieces that some clip moves.
    pub fn new<'p>(
        nodes: &'a [Node],
        skins: &'a [Vec<Joint>],
        moving: impl Iterator<Item = &'p Piece>,
    ) -> Self {
        let (places, mut rig) = (places(nodes), Rig::default());
        let (mut first_joints, mut first_rows, mut rows) = (HashMap::new(), HashMap::new(), 0);
        for piece in moving {
            first_joints.entry(piece.mover()).or_insert_with(|| {
                let (first, own) = (rig.joints.len(), [(piece.node, Affine3A::IDENTITY)]);
                rig.joints.extend(piece.skin.map_or(&own[..], |skin| &skins[skin]));
                first
            });
            first_rows.entry(piece.node).or_insert_with(|| {
                let count = 1 + nodes[piece.node].weights.len();
                rig.shaped.push(piece.node);
                rows += count;
                rows - count
            });
        }
        Self { rig, skins, nodes, places, first_joints, first_rows }
    }

    /// The largest of these copies of one shape, and a pose of one joint that takes it to each.
    pub fn repeated(&self, copies: &[Piece], surface: Surface) -> Part {
        let place = |piece: &Piece| self.places[piece.node] * piece.offset;
        let size = |piece: &&Piece| place(piece).matrix3.determinant().abs();
        let largest = copies.iter().max_by(|a, b| size(a).total_cmp(&size(b)));
        let mut part = self.part(largest.map_or(&[], std::slice::from_ref), false, surface);
        let (undo, mut poses) = (largest.map(place).unwrap_or_default().inverse(), Pose::default());
        for joint in copies.iter().map(|copy| place(copy) * undo).filter(Affine3A::is_finite) {
            part.surface.two_sided |= joint.matrix3.determinant() < 0.0;
            poses.push_joint(&joint);
        }
        let mut mesh = part.mesh.unposed(part.mesh.vertices().to_vec());
        (mesh.details, mesh.bindings) =
            (part.mesh.details.clone(), vec![WHOLE; mesh.vertices().len()]);
        Part { rigged: Some(Rigged::new(mesh)), copies: Some(poses.rows.into()), ..part }
    }

    /// One mesh of the pieces at rest, and if they move, the same for a shader to pose.
    pub fn part(&self, pieces: &[Piece], moves: bool, surface: Surface) -> Part {
        let has_details = pieces.iter().any(|piece| !piece.shape.details.is_empty());
        let (mut rest, mut unposed) = (Shape::default(), Shape::default());
        let mut shifts = Vec::new();
        for piece in pieces {
            let first = rest.append(&piece.shape, has_details);
            morph(&piece.shape, &self.nodes[piece.node].weights, &mut rest.vertices[first..]);
            let mirrored = self.place(piece, &mut rest, first);
            rest.triangles.extend(piece.shape.triangles.iter().map(|&[a, b, c]| {
                (if mirrored { [a, c, b] } else { [a, b, c] }).map(|corner| corner + first as u32)
            }));
            if moves {
                unposed.append(&piece.shape, has_details);
                self.bind(piece, &mut unposed, first, mirrored, &mut shifts);
            }
        }
        let mut mesh = Mesh::new(rest.vertices, rest.triangles).with_versions();
        mesh.details = rest.details;
        let rigged = moves.then(|| {
            let mut rigged = mesh.unposed(unposed.vertices);
            (rigged.details, rigged.bindings) = (unposed.details, unposed.bindings);
            rigged.shifts = shifts;
            rigged.keep_nodes_apart();
            Rigged::new(rigged)
        });
        Part { mesh: mesh.into(), surface, rigged, copies: None }
    }

    /// Moves the last piece's vertices into the model's space. True if that mirrors most of them.
    fn place(&self, piece: &Piece, all: &mut Shape, first: usize) -> bool {
        let Some(skin) = piece.skin else {
            let carry = Carry::new(self.places[piece.node] * piece.offset);
            (first..all.vertices.len()).for_each(|vertex| carry.apply(all, vertex));
            return carry.mirrors;
        };
        let mut mirrored = 0;
        for (vertex, Binding { joints, weights, .. }) in (first..).zip(&piece.shape.bindings) {
            let mut blend = Affine3A::ZERO;
            for (joint, weight) in joints.iter().zip(weights).filter(|(_, it)| **it > 0.0) {
                let (node, unbind) = self.skins[skin][usize::from(*joint)];
                let joint = self.places[node] * unbind;
                blend.matrix3 += joint.matrix3 * *weight;
                blend.translation += joint.translation * *weight;
            }
            let carry = Carry::new(blend);
            carry.apply(all, vertex);
            mirrored += usize::from(carry.mirrors);
        }
        2 * mirrored > piece.shape.vertices.len()
    }

    /// Ties the last piece's vertices to the rig. `mirrored` says that its triangles are turned over.
    fn bind(
        &self,
        piece: &Piece,
        all: &mut Shape,
        first: usize,
        mirrored: bool,
        shifts: &mut Vec<Shift>,
    ) {
        let first_joint = self.first_joints[&piece.mover()] as u16;
        let tint = (3 * self.rig.joints.len() + self.first_rows[&piece.node]) as u32;
        let targets = piece.shape.targets.iter().take(self.nodes[piece.node].weights.len());
        let copy = Carry::new(piece.offset);
        // A shader takes normals through the cofactors, which a mirroring joint turns inwards.
        let outwards = if mirrored == copy.mirrors { 1.0 } else { -1.0 };
        for own in 0..piece.shape.vertices.len() {
            let vertex = first + own;
            copy.apply(all, vertex);
            all.vertices[vertex].normal *= outwards;
            if let Some(detail) = all.details.get_mut(vertex) {
                detail.handedness *= outwards;
            }
            let binding = piece.skin.map_or(WHOLE, |_| piece.shape.bindings[own]);
            let joints = binding.joints.map(|it| it + first_joint);
            all.bindings.push(Binding { joints, tint, ..binding });
            for (row, offsets) in (tint + 1..).zip(targets.clone()) {
                let [position, normal] =
                    offsets.each_ref().map(|list| list.get(own).copied().unwrap_or_default());
                if position != Vec3::ZERO || normal != Vec3::ZERO {
                    let [position, normal] =
                        [position, normal * outwards].map(|by| piece.offset.transform_vector3(by));
                    shifts.push(Shift { vertex: vertex as u32, row, position, normal });
                }
            }
        }
    }
}

impl Piece {
    /// Its skin, or else its node.
    fn mover(&self) -> (Option<usize>, usize) {
        (self.skin, if self.skin.is_some() { 0 } else { self.node })
    }
}

impl Shape {
    /// Takes in another's vertices, and returns the number of the first.
    fn append(&mut self, other: &Self, with_details: bool) -> usize {
        let first = self.vertices.len();
        self.vertices.extend_from_slice(&other.vertices);
        if with_details {
            self.details.extend_from_slice(&other.details);
            self.details.resize(self.vertices.len(), Detail::default());
        }
        first
    }

    /// Keeps its other lists in step with vertices that were added as copies of these.
    pub fn follow_copies(&mut self, sources: &[usize]) {
        fn copy<T: Copy>(list: &mut Vec<T>, sources: &[usize]) {
            if !list.is_empty() {
                sources.iter().for_each(|source| list.push(list[*source]));
            }
        }
        copy(&mut self.details, sources);
        copy(&mut self.bindings, sources);
        self.targets.as_flattened_mut().iter_mut().for_each(|offsets| copy(offsets, sources));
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

    fn apply(&self, shape: &mut Shape, index: usize) {
        let vertex = &mut shape.vertices[index];
        vertex.position = self.points.transform_point3(vertex.position);
        vertex.normal = (self.normals * Vec3A::from(vertex.normal)).normalize_or(Vec3A::Y).into();
        if let Some(detail) = shape.details.get_mut(index) {
            detail.tangent = self.points.transform_vector3(detail.tangent).normalize_or_zero();
            detail.handedness *= if self.mirrors { -1.0 } else { 1.0 };
        }
    }
}
