use glam::Quat;

use super::finishing::bones;
use super::{Color, Object};
use crate::Body;
use crate::api::skeletons::HALF_TURN;
use crate::wire::{Change, ClipLayer, Exact, Stance};

/// # A glTF model's clips and nodes
///
/// `cabinet inspect` lists their names. What is done to a node is done to all below it.
impl Object<'_> {
    /// Turns it half round. A glTF model faces +Z, and a [`Body`] faces -Z.
    pub fn forwards(self) -> Self {
        let (is_forwards, centring) =
            self.read_extras(|extras| (extras.is_forwards, extras.centring)).unwrap_or_default();
        if is_forwards {
            return self;
        }
        let turned = self.offset(-centring).rotate(HALF_TURN).offset(centring);
        turned.with_extras(|extras| extras.is_forwards = true)
    }

    /// Poses it as one of its clips is after so many seconds. The clip loops. To mix clips, use a
    /// [`Pose`](crate::animation::Pose).
    pub fn animate(self, clip: &str, seconds: f32) -> Self {
        self.playing(Stance::of_clip(clip, seconds, true).layers)
    }

    /// Like [`animate`](Self::animate), but it stays at the clip's end.
    pub fn animate_once(self, clip: &str, seconds: f32) -> Self {
        self.playing(Stance::of_clip(clip, seconds, false).layers)
    }

    /// Leaves a node out.
    pub fn hide(self, node: &str) -> Self {
        self.change(node, Change::Show(false))
    }

    /// Draws a node after all, such as one of several below a hidden one.
    pub fn show(self, node: &str) -> Self {
        self.change(node, Change::Show(true))
    }

    /// Multiplies a node's colours by this one. Its opacity is ignored.
    pub fn tint(self, node: &str, color: Color) -> Self {
        self.change(node, Change::Tint(color.to_array().map(Exact)))
    }

    /// Turns a node or a bone further than its clip does, about the model's own axes.
    pub fn turn(self, node: &str, rotation: Quat) -> Self {
        self.change(node, Change::Turn(rotation.to_array().map(Exact)))
    }

    /// Sets how much of a morph, which Blender calls a shape key, it takes, from 0 to 1.
    pub fn morph(self, morph: &str, weight: f32) -> Self {
        self.change(morph, Change::Morph(Exact(weight)))
    }

    /// Draws another model on a bone, at the same scale.
    pub fn attach(self, bone: &str, model: &str) -> Self {
        self.with_extras(|extras| extras.attached.push((bone.into(), model.into())))
    }

    /// Where a bone is drawn in this frame, as a place for any other object, a light or a trail.
    /// Call it last.
    pub fn bone(&self, bone: &str) -> Body {
        let stance = self.read_extras(|extras| extras.stance.clone()).unwrap_or_default();
        bones(self.frame, self.model, self.index, &stance, &[bone])[0].0
    }

    pub(crate) fn playing(self, layers: Vec<ClipLayer>) -> Self {
        if self.read_extras(|extras| extras.stance.layers.is_empty()) == Some(false) {
            let file = self.model.unwrap_or_default();
            self.frame.assets().warn(&format!(
                "\"{file}\" is given a second `animate` or `pose`, which replaces the first; \
                 to mix clips, play them all on one `Pose`"
            ));
        }
        self.with_extras(|extras| extras.stance.layers = layers)
    }

    fn change(self, name: &str, change: Change) -> Self {
        self.with_extras(|extras| extras.stance.changes.push((name.into(), change)))
    }
}
