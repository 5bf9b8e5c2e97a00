use std::sync::{Arc, OnceLock};

use glam::Vec3;
use plugin_api::wire::Node;

use crate::cache::Block;
use crate::clip::Clip;
use crate::fault::{Fault, malformed};
use crate::reader::Reader;
use crate::rig::Rig;
use crate::{Bounds, Image, Light, Part, Pose, folder, gltf, obj};

/// What an OBJ, glTF or GLB file holds.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// A surface has one part, and more if only some of it is animated or repeated.
    pub parts: Vec<Part>,
    /// At rest.
    pub lights: Vec<Light>,
    /// What it is drawn without, such as a texture that is missing.
    pub warnings: Vec<String>,
    /// Those that have names, at rest, in the order of their names.
    pub nodes: Vec<Node>,
    /// The hash of its triangles, once a game has made it solid.
    pub(crate) fingerprint: OnceLock<Option<u64>>,
    rig: Rig,
    clips: Vec<Clip>,
}

impl Model {
    pub(crate) fn load(reader: &mut Reader) -> Result<Self, Fault> {
        let bytes = reader.content(reader.name)?;
        let ending = folder::ending(reader.name);
        let model = if bytes.starts_with(b"glTF") || ["gltf", "glb"].contains(&&*ending) {
            let gltf::Contents { parts, lights, nodes, rig, clips } = gltf::load(reader, &bytes)?;
            Self { parts, lights, nodes, rig, clips, ..Self::default() }
        } else if ending == "obj" {
            Self { parts: obj::load(reader, &bytes)?, ..Self::default() }
        } else {
            return Err(malformed!(
                "it is not an OBJ, glTF or GLB model; open or import it in Blender, and choose \
                 File > Export > glTF 2.0"
            ));
        };
        if model.triangles().next().is_none() && model.lights.is_empty() {
            return Err(malformed!("it has no faces to draw"));
        }
        Ok(Self { warnings: reader.warnings.clone(), ..model })
    }

    /// Of the rest pose.
    pub fn bounds(&self) -> Bounds {
        self.parts.iter().filter_map(Part::bounds).reduce(Bounds::union).unwrap_or_default()
    }

    /// Of the rest pose, anticlockwise from the front.
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.parts.iter().flat_map(Part::triangles)
    }

    /// The sum of its triangles' areas.
    pub fn area(&self) -> f64 {
        let corners = self.triangles().map(|corners| corners.map(|at| at.as_dvec3()));
        corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
    }

    /// Each image that it is drawn with, once.
    pub fn textures(&self) -> Vec<&Arc<Image>> {
        let maps = self.parts.iter().flat_map(|part| part.surface.material.maps.iter().flatten());
        let mut all: Vec<_> = maps.map(|map| &map.image).collect();
        all.sort_by_key(|image| Arc::as_ptr(image));
        all.dedup_by_key(|image| Arc::as_ptr(image));
        all
    }

    /// The name of each clip, and its length in seconds.
    pub fn animations(&self) -> impl Iterator<Item = (&str, f32)> {
        self.clips.iter().map(|clip| (clip.name.as_str(), clip.seconds))
    }

    /// Its pose at a moment of a clip. A clip that is not looping holds its first and last pose.
    /// Nothing if no clip has that name, in any letter case.
    pub fn pose(&self, clip: &str, seconds: f32, looping: bool) -> Option<Pose> {
        let exact = self.clips.iter().find(|it| it.name == clip);
        let clip =
            exact.or_else(|| self.clips.iter().find(|it| it.name.eq_ignore_ascii_case(clip)))?;
        let mut nodes = self.rig.nodes.clone();
        clip.apply(seconds, looping, &mut nodes);
        Some(self.rig.pose(&nodes))
    }

    pub(crate) fn blocks(&self) -> Vec<Block> {
        let rigged = self.parts.iter().filter_map(|part| Some(&part.rigged.as_ref()?.mesh));
        let mut blocks = vec![self.rig.block(), Block::of(&self.nodes)];
        for mesh in self.parts.iter().map(|part| &part.mesh).chain(rigged) {
            blocks.extend(mesh.versions().map(Block::of));
            blocks.extend([Block::of(mesh.vertices()), Block::of(mesh.details())]);
            blocks.extend([Block::of(mesh.bindings()), Block::of(mesh.shifts())]);
        }
        blocks.extend(self.parts.iter().flat_map(|part| &part.copies).map(|it| Block::of(it)));
        blocks.extend(self.textures().into_iter().map(|image| Block::of(image.pixels())));
        blocks.extend(self.clips.iter().flat_map(Clip::blocks));
        blocks
    }
}
