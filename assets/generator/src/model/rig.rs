//! Models that move: bones, the parts and skin that follow them, and clips.

use glam::{Quat, Vec3};
use serde_json::{Value, json};

use super::Model;
use crate::picture::solid;

const KEYS_PER_SECOND: f32 = 24.0;

/// One bone of a [`Rig`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bone(pub(super) usize);

/// How a bone has moved from rest, about its own head. Its children move with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// How far it has shifted.
    pub offset: Vec3,
    /// How it has turned. At rest its axes are the model's.
    pub turn: Quat,
    /// How it has grown.
    pub scale: Vec3,
}

impl Pose {
    /// Not moved.
    pub const REST: Self = Self { offset: Vec3::ZERO, turn: Quat::IDENTITY, scale: Vec3::ONE };

    /// Only turned.
    pub fn turned(axis: Vec3, radians: f32) -> Self {
        Self { turn: Quat::from_axis_angle(axis.normalize(), radians), ..Self::REST }
    }
}

pub(super) struct Joint {
    pub name: String,
    pub parent: Option<Bone>,
    pub head: Vec3,
    pub tail: Vec3,
    pub rigid: Model,
}

pub(super) struct Clip {
    pub name: String,
    pub times: Vec<f32>,
    /// For each bone, its pose at each time.
    pub poses: Vec<Vec<Pose>>,
}

/// An animated model, saved as GLB. Every place is given in the model's space, at rest.
#[derive(Default)]
pub struct Rig {
    pub(super) joints: Vec<Joint>,
    pub(super) skin: Model,
    softness: f32,
    pub(super) clips: Vec<Clip>,
    /// Each is a glTF node.
    pub(super) marks: Vec<Value>,
    pub(super) has_armature: bool,
}

impl Rig {
    /// A model that does not move, as one node of this name.
    pub fn still(name: &str, model: Model) -> Self {
        let mut rig = Self::default();
        let bone = rig.bone(name, None, Vec3::ZERO, Vec3::Y);
        rig.attach(bone, model);
        rig
    }

    /// With its bones under a node that is no bone, as Blender saves them. raylib reads no clip without it.
    pub fn in_armature(self) -> Self {
        Self { has_armature: true, ..self }
    }

    /// Adds an empty node that marks a place, turned about Y, with custom properties. Copies are
    /// numbered as Blender does it.
    pub fn mark(&mut self, name: &str, place: Vec3, radians: f32, properties: &[(&str, &str)]) {
        let is_copy =
            |mark: &&Value| mark["name"].as_str().and_then(|it| it.split('.').next()) == Some(name);
        let name = match self.marks.iter().filter(is_copy).count() {
            0 => name.into(),
            earlier => format!("{name}.{earlier:03}"),
        };
        let (extras, turn) =
            (Value::from_iter(properties.iter().copied()), Quat::from_rotation_y(radians));
        self.marks.push(json!({"name": name, "translation": place.to_array(), "rotation": turn.to_array(), "extras": extras}));
    }

    /// Adds a bone that pivots at `head` and reaches to `tail`.
    pub fn bone(&mut self, name: &str, parent: Option<Bone>, head: Vec3, tail: Vec3) -> Bone {
        self.joints.push(Joint { name: name.into(), parent, head, tail, rigid: Model::new() });
        Bone(self.joints.len() - 1)
    }

    /// Fixes a stiff model to a bone.
    pub fn attach(&mut self, bone: Bone, model: Model) {
        self.joints[bone.0].rigid.parts.extend(model.parts);
    }

    /// Sets the model that bends. Each vertex follows its nearest bone, and partly those that are less
    /// than `softness` further.
    pub fn skin(&mut self, model: Model, softness: f32) {
        (self.skin, self.softness) = (model, softness.max(f32::EPSILON));
    }

    /// Adds a clip, after the last bone. `pose(bone, phase)` is asked as `phase` runs from 0 to 1.
    pub fn clip(&mut self, name: &str, seconds: f32, pose: impl Fn(Bone, f32) -> Pose) {
        let spans = (seconds * KEYS_PER_SECOND).ceil().max(1.0);
        let phases = || (0..=spans as usize).map(|key| key as f32 / spans);
        let poses = (0..self.joints.len())
            .map(|bone| phases().map(|phase| pose(Bone(bone), phase)).collect())
            .collect();
        self.clips.push(Clip {
            name: name.into(),
            times: phases().map(|phase| phase * seconds).collect(),
            poses,
        });
    }

    /// The four bones that move a place, with weights that add up to 1.
    pub(super) fn weights(&self, at: Vec3) -> [(u16, f32); 4] {
        let mut near: Vec<_> = (0..)
            .zip(self.joints.iter().map(|joint| solid::limb(at, joint.head, joint.tail, 0.0, 0.0)))
            .collect();
        near.sort_by(|a, b| a.1.total_cmp(&b.1));
        let pulls = [0, 1, 2, 3].map(|rank| match near.get(rank) {
            Some(&(bone, far)) if far - near[0].1 < self.softness => {
                (bone, (1.0 - (far - near[0].1) / self.softness).powi(2))
            }
            _ => (0, 0.0),
        });
        let total: f32 = pulls.iter().map(|pull| pull.1).sum();
        pulls.map(|(bone, pull)| (bone, pull / total))
    }

    /// The skin and every stiff part, as they are at rest.
    pub(super) fn at_rest(&self) -> Model {
        Model {
            parts: self
                .joints
                .iter()
                .flat_map(|joint| &joint.rigid.parts)
                .chain(&self.skin.parts)
                .cloned()
                .collect(),
        }
    }
}
