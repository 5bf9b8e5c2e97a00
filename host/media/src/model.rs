use std::sync::Arc;

use glam::Vec3;

use crate::cache::Block;
use crate::clip::Clip;
use crate::fault::{Fault, malformed};
use crate::reader::Reader;
use crate::rig::Rig;
use crate::{Bounds, Image, Part, folder, gltf, obj};

/// What an OBJ, glTF or GLB file holds.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// In the rest pose. A surface has one part, or two if only some of it is animated.
    pub parts: Vec<Part>,
    /// What it is drawn without, such as a texture that is missing.
    pub warnings: Vec<String>,
    /// Has a batch for each part. Kept only if there are clips.
    rig: Rig,
    clips: Vec<Clip>,
}

impl Model {
    pub(crate) fn load(reader: &mut Reader) -> Result<Self, Fault> {
        let bytes = reader.content(reader.name)?;
        let ending = folder::ending(reader.name);
        let model = if bytes.starts_with(b"glTF") || ["gltf", "glb"].contains(&&*ending) {
            let (parts, rig, clips) = gltf::load(reader, &bytes)?;
            let rig = if clips.is_empty() { Rig::default() } else { rig };
            Self { parts, rig, clips, ..Self::default() }
        } else if ending == "obj" {
            Self { parts: obj::load(reader, &bytes)?, ..Self::default() }
        } else {
            return Err(malformed!(
                "it is not an OBJ, glTF or GLB model; export it as one of those"
            ));
        };
        if model.triangles().next().is_none() {
            return Err(malformed!("it has no faces to draw"));
        }
        Ok(Self { warnings: reader.warnings.clone(), ..model })
    }

    /// Of the rest pose.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(&self.parts)
    }

    /// Of the rest pose, anticlockwise from the front.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.parts.iter().flat_map(|Part { mesh, .. }| {
            let corner = |index: u32| mesh.vertices()[index as usize].position;
            mesh.triangles().iter().map(move |corners| corners.map(corner))
        })
    }

    /// The sum of its triangles' areas.
    pub fn area(&self) -> f64 {
        let corners = self.triangles().map(|corners| corners.map(|at| at.as_dvec3()));
        corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
    }

    /// Each image that it is drawn with, once.
    pub fn textures(&self) -> Vec<&Arc<Image>> {
        let surfaces = self.parts.iter().map(|part| &part.surface);
        let mut all: Vec<_> =
            surfaces.flat_map(|it| it.texture.iter().chain(&it.emission_texture)).collect();
        all.sort_by_key(|image| Arc::as_ptr(image));
        all.dedup_by_key(|image| Arc::as_ptr(image));
        all
    }

    /// The name of each clip, and its length in seconds.
    pub fn animations(&self) -> impl Iterator<Item = (&str, f32)> {
        self.clips.iter().map(|clip| (clip.name.as_str(), clip.seconds))
    }

    /// The parts, in their usual order, at a moment of a clip. Those that the clip does not move
    /// keep their mesh. A clip that is not looping holds its first and last pose. Nothing if no
    /// clip has that name, in any letter case.
    pub fn posed(&self, clip: &str, seconds: f32, looping: bool) -> Option<Vec<Part>> {
        let exact = self.clips.iter().find(|it| it.name == clip);
        let clip =
            exact.or_else(|| self.clips.iter().find(|it| it.name.eq_ignore_ascii_case(clip)))?;
        let mut nodes = self.rig.nodes.clone();
        clip.apply(seconds, looping, &mut nodes);
        let pose = self.rig.pose(nodes);
        let posed = self.parts.iter().zip(&self.rig.batches).map(|(part, batch)| {
            let moves = batch.iter().any(|piece| pose.moves(piece));
            let mesh = if moves {
                pose.bake(batch).posed_from(&part.mesh).into()
            } else {
                part.mesh.clone()
            };
            Part { mesh, surface: part.surface.clone() }
        });
        Some(posed.collect())
    }

    pub(crate) fn blocks(&self) -> Vec<Block> {
        let meshes = self.parts.iter().map(|part| &part.mesh);
        meshes
            .flat_map(|mesh| mesh.versions().map(Block::of).chain([Block::of(mesh.vertices())]))
            .chain(self.textures().into_iter().map(|image| Block::of(image.pixels())))
            .chain(self.rig.blocks())
            .chain(self.clips.iter().flat_map(Clip::blocks))
            .collect()
    }
}
