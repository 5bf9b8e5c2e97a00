//! What meshes are made of, and models, which pair the two.

use std::io;

use glam::Vec3;

use super::{Mesh, Vertex};

/// How a part of a model looks. Its colour, texture and vertex colours are multiplied.
#[derive(Clone, Debug)]
pub struct Material {
    pub(super) name: String,
    pub(super) color: Vec3,
    pub(super) glow: Vec3,
    pub(super) gloss: f32,
    pub(super) opacity: f32,
    pub(super) texture: Option<String>,
    pub(super) normal_map: Option<String>,
    /// Absent for paint.
    pub(super) metal: Option<f32>,
}

impl Material {
    /// White and nearly matt. The name is one word, and no other part of the model may have it.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.into(),
            color: Vec3::ONE,
            glow: Vec3::ZERO,
            gloss: 0.2,
            opacity: 1.0,
            texture: None,
            normal_map: None,
            metal: None,
        }
    }

    /// With another colour.
    pub fn colored(self, color: Vec3) -> Self {
        Self { color, ..self }
    }

    /// Giving light of this colour, which may be brighter than 1.
    pub fn glowing(self, glow: Vec3) -> Self {
        Self { glow, ..self }
    }

    /// From 0, chalk, to 1, polished.
    pub fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    /// From 0, unseen, to 1, solid.
    pub fn translucent(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// A real material, from 0, lacquer, to 1, bare metal. Its gloss gives its roughness.
    pub fn metallic(self, metal: f32) -> Self {
        Self { metal: Some(metal), ..self }
    }

    /// Wearing a picture that [`Folder::make_relief`](crate::prelude::Folder::make_relief) has made, with
    /// its normal map. Only an OBJ model takes that.
    pub fn in_relief(self, file: &str) -> Self {
        Self { normal_map: Some(file.replace('.', "-normals.")), ..self.textured(file) }
    }

    /// Wearing a picture, named from the model's own folder.
    pub fn textured(self, file: &str) -> Self {
        Self { texture: Some(file.into()), ..self }
    }
}

/// Meshes with their materials. It is saved as OBJ and MTL.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub(super) parts: Vec<(Material, Mesh)>,
}

impl Model {
    /// A model with no parts.
    pub fn new() -> Self {
        Self::default()
    }

    /// With one more part.
    pub fn with(mut self, material: Material, mesh: Mesh) -> Self {
        self.parts.push((material, mesh));
        self
    }

    /// Every part's mesh changed in the same way: `model.map(|mesh| mesh.scaled(2.0))`.
    pub fn map(self, change: impl Fn(Mesh) -> Mesh) -> Self {
        Self {
            parts: self
                .parts
                .into_iter()
                .map(|(material, mesh)| (material, change(mesh)))
                .collect(),
        }
    }

    /// The lowest and highest corners of the box round it.
    pub fn bounds(&self) -> (Vec3, Vec3) {
        self.vertices().fold((Vec3::MAX, Vec3::MIN), |(low, high), vertex| {
            (low.min(vertex.position), high.max(vertex.position))
        })
    }

    pub(super) fn vertices(&self) -> impl Iterator<Item = &Vertex> {
        self.parts.iter().flat_map(|(_, mesh)| &mesh.vertices)
    }

    pub(super) fn check(&self) -> io::Result<()> {
        let sound = |vertex: &Vertex| {
            (vertex.position + vertex.normal + vertex.color).is_finite() && vertex.uv.is_finite()
        };
        for (index, (material, mesh)) in self.parts.iter().enumerate() {
            let fault = if mesh.faces().next().is_none() {
                "has no triangles"
            } else if !mesh.vertices.iter().all(sound) {
                "has a vertex that is not a number"
            } else if self.parts[..index].iter().any(|(earlier, _)| earlier.name == material.name) {
                "is named twice; merge the meshes with `Mesh::with`"
            } else {
                continue;
            };
            return Err(io::Error::other(format!("the part \"{}\" {fault}", material.name)));
        }
        Ok(())
    }
}
