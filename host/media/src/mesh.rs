use std::sync::Arc;

use glam::Vec3;

use crate::coarse::{self, Coarse};
use crate::{Alpha, Image, Vertex};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// The box around all the parts' triangles.
    pub fn around(parts: &[Part]) -> Self {
        let meshes = parts.iter().map(|part| &part.mesh).filter(|mesh| !mesh.triangles.is_empty());
        meshes.map(|mesh| mesh.bounds).reduce(Self::union).unwrap_or_default()
    }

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
    is_posed: bool,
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

    /// A pose has the versions of the mesh at rest, unless it has lost or flipped a triangle.
    pub(crate) fn posed_from(self, rest: &Self) -> Self {
        let is_alike = self.triangles == rest.triangles;
        Self {
            coarser: if is_alike { rest.coarser.clone() } else { self.coarser },
            is_posed: true,
            ..self
        }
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
        let (leeway, is_bent) = (leeway(), is_bent || self.is_posed);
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

/// A material, in the terms that the renderer draws with.
#[derive(Clone, Debug)]
pub struct Surface {
    /// sRGB and opacity. The vertices' colours and the texture are multiplied by it.
    pub color: [f32; 4],
    pub texture: Option<Arc<Image>>,
    pub alpha: Alpha,
    /// From 0 (chalk) to 1 (polish).
    pub gloss: f32,
    /// Light of its own, in linear units, multiplied by `emission_texture` if there is one.
    pub emission: Vec3,
    pub emission_texture: Option<Arc<Image>>,
    pub unlit: bool,
    pub two_sided: bool,
    /// Whether the textures' edges stretch on rather than repeat.
    pub clamped: bool,
    /// Whether the textures' pixels stay sharp when enlarged.
    pub pixelated: bool,
}

/// The triangles of a model that share a surface, in the model's own space.
#[derive(Clone, Debug)]
pub struct Part {
    pub mesh: Arc<Mesh>,
    pub surface: Surface,
}
