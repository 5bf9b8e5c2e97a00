use std::sync::Arc;

use glam::Vec3;

use crate::coarse::{self, Coarse};
use crate::{Binding, Detail, Vertex};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }
}

/// Triangles whose indices are in range and whose corners are finite.
#[derive(Clone, Debug, Default)]
pub struct Mesh {
    vertices: Vec<Vertex>,
    triangles: Vec<[u32; 3]>,
    bounds: Bounds,
    coarser: Arc<[Coarse]>,
    pub(crate) details: Vec<Detail>,
    pub(crate) bindings: Vec<Binding>,
    pub(crate) shifts: Vec<Shift>,
}

/// What a morph target adds to one vertex.
#[derive(Clone, Copy, Debug)]
pub struct Shift {
    pub vertex: u32,
    /// The row of a pose whose first number is the target's weight.
    pub row: u32,
    pub position: Vec3,
    pub normal: Vec3,
}

impl Mesh {
    /// Leaves out each triangle that has a bad index or a corner that is not finite.
    pub fn new(vertices: Vec<Vertex>, mut triangles: Vec<[u32; 3]>) -> Self {
        let position = |index: &u32| vertices.get(*index as usize).map(|vertex| vertex.position);
        triangles
            .retain(|corners| corners.iter().all(|i| position(i).is_some_and(Vec3::is_finite)));
        let points = triangles.as_flattened().iter().filter_map(position);
        let bounds = points.map(|point| Bounds { min: point, max: point }).reduce(Bounds::union);
        Self { bounds: bounds.unwrap_or_default(), vertices, triangles, ..Self::default() }
    }

    /// Gives it versions with fewer triangles. That takes time, so it is for a mesh that lasts.
    pub fn with_versions(self) -> Self {
        Self { coarser: coarse::versions(&self.vertices, &self.triangles).into(), ..self }
    }

    /// The same triangles and versions, of vertices that joints and morph targets are yet to place.
    pub(crate) fn unposed(&self, vertices: Vec<Vertex>) -> Self {
        assert_eq!(vertices.len(), self.vertices.len());
        let (triangles, coarser) = (self.triangles.clone(), self.coarser.clone());
        Self { vertices, triangles, coarser, bounds: self.bounds, ..Self::default() }
    }

    /// Drops the versions that join the shapes of two nodes, since one may move or hide without the other.
    pub(crate) fn keep_nodes_apart(&mut self) {
        let is_in_one = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|it| self.bindings[it as usize].tint);
            a == b && b == c
        };
        let kept = self.coarser.iter().take_while(|it| it.triangles.iter().all(is_in_one)).count();
        if kept < self.coarser.len() {
            self.coarser = self.coarser[..kept].into();
        }
    }

    /// One for each vertex, or none.
    pub fn details(&self) -> &[Detail] {
        &self.details
    }

    /// One for each vertex if it is drawn in a pose, and otherwise none.
    pub fn bindings(&self) -> &[Binding] {
        &self.bindings
    }

    /// In the order of their vertices.
    pub fn shifts(&self) -> &[Shift] {
        &self.shifts
    }

    /// The triangles of each version, beginning with the whole mesh.
    pub fn versions(&self) -> impl Iterator<Item = &[[u32; 3]]> {
        [self.triangles()].into_iter().chain(self.coarser.iter().map(|it| &it.triangles[..]))
    }

    /// The number of the coarsest version that is off by less than `leeway`, in the mesh's units.
    pub fn version(&self, leeway: impl FnOnce() -> f32, is_bent: bool) -> usize {
        if self.coarser.is_empty() {
            return 0;
        }
        let (leeway, is_bent) = (leeway(), is_bent || !self.bindings.is_empty());
        let error = |it: &Coarse| if is_bent { it.error_when_bent } else { it.error };
        self.coarser.iter().take_while(|it| error(it) < leeway).count()
    }

    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Anticlockwise from the front.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }
}
