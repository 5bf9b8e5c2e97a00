//! The parts of a model, and the numbers with which a shader poses them.

use std::sync::Arc;

use glam::{Affine3A, Vec3, Vec3A, Vec4};

use crate::{Binding, Bounds, Mesh, Surface};

/// The triangles of a model that share a surface, in the model's own space.
#[derive(Clone, Debug)]
pub struct Part {
    /// At rest.
    pub mesh: Arc<Mesh>,
    pub surface: Surface,
    /// Present if some clip moves it, or if it has copies.
    pub rigged: Option<Rigged>,
    /// If it is drawn many times over: three rows for each, which are a pose of one joint.
    pub copies: Option<Arc<Vec<Vec4>>>,
}

impl Part {
    /// What takes its mesh to each place where it is drawn.
    pub fn places(&self) -> &[[Vec4; 3]] {
        self.copies.as_ref().map_or(&[[Vec4::X, Vec4::Y, Vec4::Z]], |rows| rows.as_chunks().0)
    }

    /// At rest.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        match self.rigged.as_ref().filter(|_| self.copies.is_some()) {
            _ if self.mesh.triangles().is_empty() => None,
            Some(rigged) => self.places().iter().map(|it| rigged.bounds(it)).reduce(Bounds::union),
            None => Some(self.mesh.bounds()),
        }
    }

    /// At rest, and anticlockwise from the front.
    pub(crate) fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.places().iter().flat_map(move |rows| {
            let [x, y, z] = rows.map(Vec4::truncate);
            let is_mirrored = x.dot(y.cross(z)) < 0.0;
            let corner = move |index: u32| match self.mesh.vertices()[index as usize].position {
                at if self.copies.is_none() => at,
                at => rows.map(|row| row.dot(at.extend(1.0))).into(),
            };
            let triangles = self.mesh.triangles().iter();
            triangles
                .map(move |&[a, b, c]| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(corner))
        })
    }
}

/// A part as a shader poses it: first by its morph targets, and then by its joints.
#[derive(Clone, Debug)]
pub struct Rigged {
    pub mesh: Arc<Mesh>,
    /// The centre and half the size of a box around the vertices of each joint that has any.
    boxes: Arc<[(u16, Vec3A, Vec3A)]>,
    /// The row of each morph target, and the furthest that it moves a vertex along each axis.
    reaches: Arc<[(u32, Vec3A)]>,
}

/// A model at one moment.
#[derive(Clone, Debug, Default)]
pub struct Pose {
    /// The three rows of each joint's matrix, and then for each node that has a shape, a row for its
    /// tint and one for each morph target's weight.
    pub rows: Vec<Vec4>,
}

impl Pose {
    pub(crate) fn push_joint(&mut self, joint: &Affine3A) {
        let (rows, place) = (joint.matrix3.transpose(), joint.translation);
        self.rows.extend_from_slice(&[
            rows.x_axis.extend(place.x),
            rows.y_axis.extend(place.y),
            rows.z_axis.extend(place.z),
        ]);
    }
}

impl Rigged {
    pub(crate) fn new(mesh: Mesh) -> Self {
        let mut boxes: Vec<Option<Bounds>> = Vec::new();
        for corner in mesh.triangles().as_flattened() {
            let at = mesh.vertices()[*corner as usize].position;
            let (Binding { joints, weights, .. }, point) =
                (mesh.bindings[*corner as usize], Bounds { min: at, max: at });
            for (joint, _) in joints.into_iter().zip(weights).filter(|(_, weight)| *weight > 0.0) {
                boxes.resize(boxes.len().max(usize::from(joint) + 1), None);
                let bounds = &mut boxes[usize::from(joint)];
                *bounds = Some(bounds.unwrap_or(point).union(point));
            }
        }
        let boxes = (0..=u16::MAX).zip(boxes).filter_map(|(joint, bounds)| {
            let Bounds { min, max } = bounds?;
            Some((joint, min.midpoint(max).into(), ((max - min) / 2.0).into()))
        });
        let mut reaches = std::collections::BTreeMap::<u32, Vec3A>::new();
        for shift in &mesh.shifts {
            let reach = reaches.entry(shift.row).or_default();
            *reach = reach.max(shift.position.abs().into());
        }
        Self { boxes: boxes.collect(), reaches: reaches.into_iter().collect(), mesh: mesh.into() }
    }

    /// A box that holds it in the rows of a pose of its model. A vertex lies between the places that its joints
    /// would each give it, so the joints' own boxes are enough.
    pub fn bounds(&self, pose: &[Vec4]) -> Bounds {
        let morphed = self.reaches.iter().map(|(row, by)| *by * pose[*row as usize].x.abs());
        let slack: Vec3A = morphed.sum();
        let (mut min, mut max) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY);
        for &(joint, centre, half) in self.boxes.iter() {
            let &[x, y, z, ..] = &pose[3 * usize::from(joint)..] else { continue };
            let (centre, half) = (centre.extend(1.0), (half + slack).extend(0.0));
            let centre = Vec3A::new(x.dot(centre), y.dot(centre), z.dot(centre));
            let half = Vec3A::new(x.abs().dot(half), y.abs().dot(half), z.abs().dot(half));
            (min, max) = (min.min(centre - half), max.max(centre + half));
        }
        if self.boxes.is_empty() {
            Bounds::default()
        } else {
            Bounds { min: min.into(), max: max.into() }
        }
    }
}
