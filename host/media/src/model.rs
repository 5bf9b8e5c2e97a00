use std::sync::{Arc, OnceLock};

use glam::Vec3;
use plugin_api::abi::skeleton::{Clip, Files, Poser, Skeleton};
use plugin_api::wire::{Node, Stance};

use crate::cache::Block;
use crate::fault::{Fault, malformed};
use crate::reader::Reader;
use crate::rig::Rig;
use crate::{Bounds, Image, Light, Part, Pose, clip, folder, gltf, obj};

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
    pub skeleton: Arc<Skeleton>,
    /// In the skeleton's order.
    pub clips: Vec<Arc<Clip>>,
    bones: Vec<usize>,
    rig: Rig,
}

impl Model {
    /// If it is `jointed`, a pose can move, hide or tint any node, and not only those that its clips move.
    pub(crate) fn load(reader: &mut Reader, jointed: bool) -> Result<Self, Fault> {
        let bytes = reader.content(reader.name)?;
        let ending = folder::ending(reader.name);
        let model = if bytes.starts_with(b"glTF") || ["gltf", "glb"].contains(&&*ending) {
            let gltf::Contents { parts, lights, nodes, rig, skeleton, bones, clips } =
                gltf::load(reader, &bytes, jointed)?;
            let (skeleton, clips) = (skeleton.into(), clips.into_iter().map(Arc::new).collect());
            Self { parts, lights, nodes, rig, skeleton, bones, clips, ..Self::default() }
        } else if ending == "obj" {
            Self { parts: obj::load(reader, &bytes)?, ..Self::default() }
        } else {
            return Err(malformed!(
                "it is not an OBJ, glTF or GLB model; open or import it in Blender, and choose \
                 File > Export > glTF 2.0"
            ));
        };
        if model.triangles().next().is_none() && model.lights.is_empty() && model.clips.is_empty() {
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

    /// The names of the nodes that bend a skin, parents first.
    pub fn bones(&self) -> impl Iterator<Item = &str> {
        self.bones.iter().map(|node| self.skeleton.names[*node].as_str())
    }

    /// Whether a pose reaches all of it.
    pub fn is_jointed(&self) -> bool {
        self.skeleton.nodes.is_empty()
            || self.parts.iter().all(|it| it.rigged.is_some() && it.copies.is_none())
    }

    /// `file` is its own name among the `files`, which have the clips.
    pub fn pose(&self, file: &str, stance: &Stance, files: &dyn Files) -> Pose {
        let poser = Poser::new(file, &self.skeleton, files);
        self.rig.pose(&poser.nodes(stance), &poser.tints(stance))
    }

    pub(crate) fn blocks(&self) -> Vec<Block> {
        let rigged = self.parts.iter().filter_map(|part| Some(&part.rigged.as_ref()?.mesh));
        let mut blocks = vec![Block::of(&self.skeleton.nodes), Block::of(&self.nodes)];
        for mesh in self.parts.iter().map(|part| &part.mesh).chain(rigged) {
            blocks.extend(mesh.versions().map(Block::of));
            blocks.extend([Block::of(mesh.vertices()), Block::of(mesh.details())]);
            blocks.extend([Block::of(mesh.bindings()), Block::of(mesh.shifts())]);
        }
        blocks.extend(self.parts.iter().flat_map(|part| &part.copies).map(|it| Block::of(it)));
        blocks.extend(self.textures().into_iter().map(|image| Block::of(image.pixels())));
        blocks.extend(self.clips.iter().flat_map(|it| clip::blocks(it)));
        blocks
    }
}
