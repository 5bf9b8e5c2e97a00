//! A rig as binary glTF 2.0.

use std::io;

use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use super::rig::Clip;
use super::{Bone, Material, Mesh, Model, Pose, Rig};
use crate::folder::{Asset, wrong_ending};
use crate::picture::Canvas;

const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";

struct Document<'a> {
    rig: &'a Rig,
    json: Value,
    binary: Vec<u8>,
}

impl Document<'_> {
    /// Adds to one of the top-level lists, which glTF forbids to be empty, and returns the index.
    fn push(&mut self, list: &str, item: Value) -> usize {
        let mut items = self.json[list].as_array_mut().map(std::mem::take).unwrap_or_default();
        items.push(item);
        let index = items.len() - 1;
        self.json[list] = items.into();
        index
    }

    fn accessor(
        &mut self,
        kind: &str,
        component: u32,
        count: usize,
        bytes: impl Iterator<Item = u8>,
    ) -> usize {
        let start = self.binary.len();
        self.binary.extend(bytes);
        let view = self.push(
            "bufferViews",
            json!({"buffer": 0, "byteOffset": start, "byteLength": self.binary.len() - start}),
        );
        self.push(
            "accessors",
            json!({"bufferView": view, "type": kind, "componentType": component, "count": count}),
        )
    }

    fn floats<const N: usize>(&mut self, items: impl Iterator<Item = [f32; N]>) -> usize {
        let items: Vec<_> = items.collect();
        let kind = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        let index = self.accessor(
            &kind,
            FLOAT,
            items.len(),
            items.iter().flatten().flat_map(|value| value.to_le_bytes()),
        );
        for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            let extremes: Vec<_> =
                (0..N).map(|axis| items.iter().map(|item| item[axis]).reduce(pick)).collect();
            self.json["accessors"][index][key] = json!(extremes);
        }
        index
    }

    fn material(&mut self, material: &Material) -> usize {
        let strength = material.glow.max_element().max(1.0);
        let mut json = json!({
            "name": material.name,
            "alphaMode": if material.opacity < 1.0 { "BLEND" } else { "OPAQUE" },
            "emissiveFactor": (material.glow / strength).to_array(),
            "pbrMetallicRoughness": {
                "baseColorFactor": material.color.extend(material.opacity).to_array(),
                "metallicFactor": material.metal.map_or(json!(0), |metal| json!(metal)),
                "roughnessFactor": 1.0 - material.gloss,
            },
        });
        if strength > 1.0 {
            json["extensions"][EMISSIVE_STRENGTH]["emissiveStrength"] = json!(strength);
            self.json["extensionsUsed"] = json!([EMISSIVE_STRENGTH]);
        }
        if let Some(file) = &material.texture {
            let image = self.push("images", json!({"uri": file}));
            json["pbrMetallicRoughness"]["baseColorTexture"]["index"] =
                self.push("textures", json!({"source": image})).into();
        }
        // Parts that share a material are drawn together.
        let known =
            self.json["materials"].as_array().and_then(|all| all.iter().position(|it| *it == json));
        known.unwrap_or_else(|| self.push("materials", json))
    }

    /// A part that is fixed to a bone, or else is skin.
    fn primitive(&mut self, material: &Material, mesh: &Mesh, bone: Option<Bone>) -> Value {
        let origin = self.head(bone);
        let vertices = || mesh.vertices.iter();
        let mut attributes = json!({
            "POSITION": self.floats(vertices().map(|vertex| (vertex.position - origin).to_array())),
            "NORMAL": self.floats(vertices().map(|vertex| vertex.normal.to_array())),
            "COLOR_0": self.floats(vertices().map(|vertex| vertex.color.clamp(Vec3::ZERO, Vec3::ONE).to_array())),
        });
        if material.texture.is_some() {
            attributes["TEXCOORD_0"] =
                self.floats(vertices().map(|vertex| vertex.uv.to_array())).into();
        }
        if bone.is_none() {
            let pulls: Vec<_> =
                vertices().map(|vertex| self.rig.weights(vertex.position)).collect();
            let bones = pulls.iter().flatten().flat_map(|pull| pull.0.to_le_bytes());
            attributes["JOINTS_0"] =
                self.accessor("VEC4", UNSIGNED_SHORT, pulls.len(), bones).into();
            attributes["WEIGHTS_0"] =
                self.floats(pulls.iter().map(|four| four.map(|pull| pull.1))).into();
        }
        let corners =
            mesh.triangles.iter().flatten().flat_map(|&index| (index as u32).to_le_bytes());
        let indices = self.accessor("SCALAR", UNSIGNED_INT, 3 * mesh.triangles.len(), corners);
        json!({"attributes": attributes, "indices": indices, "material": self.material(material)})
    }

    fn mesh(&mut self, model: &Model, bone: Option<Bone>) -> io::Result<usize> {
        model.check()?;
        let primitives: Vec<_> = model
            .parts
            .iter()
            .map(|(material, mesh)| self.primitive(material, mesh, bone))
            .collect();
        Ok(self.push("meshes", json!({"primitives": primitives})))
    }

    fn head(&self, bone: Option<Bone>) -> Vec3 {
        bone.map_or(Vec3::ZERO, |bone| self.rig.joints[bone.0].head)
    }

    fn rest_offset(&self, bone: usize) -> Vec3 {
        self.rig.joints[bone].head - self.head(self.rig.joints[bone].parent)
    }

    /// One node for each bone, with the bone's index, and then one for the skin.
    fn nodes(&mut self) -> io::Result<()> {
        let joints = &self.rig.joints;
        let children = |parent| {
            (0..joints.len()).filter(|&bone| joints[bone].parent == parent).collect::<Vec<_>>()
        };
        for (index, joint) in joints.iter().enumerate() {
            let mut node =
                json!({"name": joint.name, "translation": self.rest_offset(index).to_array()});
            if let below @ [_, ..] = &children(Some(Bone(index)))[..] {
                node["children"] = json!(below);
            }
            if !joint.rigid.parts.is_empty() {
                node["mesh"] = self.mesh(&joint.rigid, Some(Bone(index)))?.into();
            }
            self.push("nodes", node);
        }
        let mut roots = children(None);
        if self.rig.has_armature && roots.len() == 1 {
            roots = vec![self.push("nodes", json!({"name": "armature", "children": roots}))];
        }
        if !self.rig.skin.parts.is_empty() {
            if roots.len() != 1 {
                return Err(io::Error::other("a skin needs exactly one bone that has no parent"));
            }
            let unbind = self.floats(
                joints.iter().map(|joint| Mat4::from_translation(-joint.head).to_cols_array()),
            );
            let skin = self.push(
                "skins",
                json!({"joints": Vec::from_iter(0..joints.len()), "inverseBindMatrices": unbind}),
            );
            let mesh = self.mesh(&self.rig.skin, None)?;
            roots.push(self.push("nodes", json!({"name": "skin", "mesh": mesh, "skin": skin})));
        }
        roots.extend(self.rig.marks.iter().map(|mark| self.push("nodes", mark.clone())));
        self.push("scenes", json!({"nodes": roots}));
        Ok(())
    }

    fn animation(&mut self, clip: &Clip) {
        let times = self.floats(clip.times.iter().map(|&time| [time]));
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (bone, poses) in clip.poses.iter().enumerate() {
            // A clip needs a channel, so the first bone has its three even if it is still.
            if bone > 0 && poses.iter().all(|pose| *pose == Pose::REST) {
                continue;
            }
            let rest = self.rest_offset(bone);
            for (path, values) in [
                (
                    "translation",
                    self.floats(poses.iter().map(|pose| (rest + pose.offset).to_array())),
                ),
                ("rotation", self.floats(poses.iter().map(|pose| pose.turn.to_array()))),
                ("scale", self.floats(poses.iter().map(|pose| pose.scale.to_array()))),
            ] {
                channels.push(
                    json!({"sampler": samplers.len(), "target": {"node": bone, "path": path}}),
                );
                samplers.push(json!({"input": times, "output": values}));
            }
        }
        self.push(
            "animations",
            json!({"name": clip.name, "samplers": samplers, "channels": channels}),
        );
    }

    fn bytes(mut self) -> Vec<u8> {
        const VERSION: usize = 2;
        const HEADERS_BYTES: usize = 28;
        self.push("buffers", json!({"byteLength": self.binary.len()}));
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let total = HEADERS_BYTES + text.len() + self.binary.len();
        let header = [*b"glTF", word(VERSION), word(total), word(text.len()), *b"JSON"];
        [header.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }
}

impl Asset for Rig {
    fn files(&self, name: &str) -> io::Result<Vec<(String, Vec<u8>)>> {
        if !name.ends_with(".glb") {
            return Err(wrong_ending(".glb"));
        }
        let json = json!({"asset": {"version": "2.0", "generator": "cabinet-art"}, "scene": 0});
        let mut document = Document { rig: self, json, binary: Vec::new() };
        document.nodes()?;
        self.clips.iter().for_each(|clip| document.animation(clip));
        Ok(vec![(name.into(), document.bytes())])
    }

    fn summary(&self) -> String {
        format!(
            "{}, {} bones, {} clips",
            self.at_rest().summary(),
            self.joints.len(),
            self.clips.len()
        )
    }

    fn preview(&self) -> Canvas {
        self.at_rest().four_views()
    }
}
