//! One of the town's glTF files, each of which has one mesh and one texture.

use bytemuck::{Pod, Zeroable};
use gltf::animation::util::ReadOutputs;
use serde::Serialize;

use super::{ASSETS, coarse};
use crate::{Mat4, Quat, Vec2, Vec3};

/// It is laid out as in Cabinet, whose code makes the coarser versions.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// In linear light.
    pub color: [f32; 4],
    pub uv: Vec2,
}

#[derive(Serialize)]
pub struct Version {
    pub indices: Vec<u16>,
    /// How far it is from the whole mesh, in the mesh's units.
    pub error: f32,
}

pub struct Model {
    pub vertices: Vec<Vertex>,
    /// The first is the whole mesh.
    pub versions: Vec<Version>,
    pub texture: String,
    pub bounds: [Vec3; 2],
    pub skin: Option<Skin>,
}

pub struct Skin {
    /// For each vertex, four bones and how much each pulls it.
    pub pulls: Vec<([u16; 4], [f32; 4])>,
    /// A parent comes before its children.
    bones: Vec<Bone>,
}

/// Its keys are evenly spread over the clip.
struct Bone {
    parent: Option<usize>,
    unbind: Mat4,
    offsets: Vec<Vec3>,
    turns: Vec<Quat>,
}

impl Model {
    pub fn load(name: &str) -> Self {
        let file = gltf::Gltf::open(format!("{ASSETS}/{name}"))
            .unwrap_or_else(|error| panic!("cannot read {ASSETS}/{name} from here: {error}"));
        let part = file.meshes().flat_map(|mesh| mesh.primitives()).next().expect("it has a mesh");
        let reader = part.reader(|_| file.blob.as_deref());
        let places = reader.read_positions().unwrap().zip(reader.read_normals().unwrap());
        let colors = reader.read_colors(0).unwrap().into_rgba_f32();
        let looks = colors.zip(reader.read_tex_coords(0).unwrap().into_f32());
        let vertices =
            Vec::from_iter(places.zip(looks).map(|((position, normal), (color, uv))| Vertex {
                position: position.into(),
                normal: normal.into(),
                color,
                uv: uv.into(),
            }));
        let skin = reader.read_joints(0).zip(reader.read_weights(0)).map(|(joints, weights)| {
            Skin { pulls: joints.into_u16().zip(weights.into_f32()).collect(), bones: bones(&file) }
        });
        let indices = Vec::from_iter(reader.read_indices().unwrap().into_u32());
        let version = |indices: &[u32], error| Version {
            indices: indices.iter().map(|index| *index as u16).collect(),
            error,
        };
        let mut versions = vec![version(&indices, 0.0)];
        versions.extend(coarse::versions(&vertices, indices.as_chunks().0).iter().map(|it| {
            let error = if skin.is_some() { it.error_when_bent } else { it.error };
            version(it.triangles.as_flattened(), error)
        }));
        let Some(gltf::image::Source::Uri { uri, .. }) = file.images().next().map(|it| it.source())
        else {
            panic!("{name} names no texture")
        };
        let bounds = [part.bounding_box().min, part.bounding_box().max].map(Vec3::from);
        Self { vertices, versions, texture: format!("{ASSETS}/{uri}"), bounds, skin }
    }
}

/// The files' bones are their first nodes, in order.
fn bones(file: &gltf::Gltf) -> Vec<Bone> {
    let skin = file.skins().next().expect("it has a skin");
    let unbinds = skin.reader(|_| file.blob.as_deref()).read_inverse_bind_matrices().unwrap();
    let mut bones = Vec::from_iter(skin.joints().zip(unbinds).map(|(node, unbind)| {
        let (offset, turn, _) = node.transform().decomposed();
        Bone {
            parent: skin.joints().position(|it| it.children().any(|it| it.index() == node.index())),
            unbind: Mat4::from_cols_array_2d(&unbind),
            offsets: vec![offset.into()],
            turns: vec![Quat::from_array(turn)],
        }
    }));
    for channel in file.animations().next().expect("it has a clip").channels() {
        let bone = &mut bones[channel.target().node().index()];
        match channel.reader(|_| file.blob.as_deref()).read_outputs() {
            Some(ReadOutputs::Translations(keys)) => bone.offsets = keys.map(Vec3::from).collect(),
            Some(ReadOutputs::Rotations(keys)) => {
                bone.turns = keys.into_f32().map(Quat::from_array).collect()
            }
            _ => {}
        }
    }
    bones
}

impl Skin {
    /// Each bone's matrix to the world, at a share of the clip's length.
    pub fn pose(&self, phase: f32, to_world: Mat4, matrices: &mut Vec<Mat4>) {
        matrices.clear();
        for bone in &self.bones {
            let local = Mat4::from_rotation_translation(
                between_keys(&bone.turns, phase, Quat::lerp),
                between_keys(&bone.offsets, phase, Vec3::lerp),
            );
            matrices.push(bone.parent.map_or(to_world, |parent| matrices[parent]) * local);
        }
        for (matrix, bone) in matrices.iter_mut().zip(&self.bones) {
            *matrix *= bone.unbind;
        }
    }
}

fn between_keys<T: Copy>(keys: &[T], phase: f32, mix: fn(T, T, f32) -> T) -> T {
    let last = keys.len() - 1;
    let at = phase * last as f32;
    mix(keys[at as usize], keys[(at as usize + 1).min(last)], at.fract())
}
