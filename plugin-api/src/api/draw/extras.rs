//! What only some objects are given: a pose, a shader, or a real material.

use std::mem;

use glam::{Quat, Vec3};

use super::Frame;
use crate::wire::{Look, Resource, Shading, Stance, Substance};
use crate::{Body, Place};

#[derive(Default)]
pub(super) struct Extras {
    /// It counts only if it has a file.
    pub shading: Shading,
    pub substance: Substance,
    pub stance: Stance,
    /// Each bone, and the model on it.
    pub attached: Vec<(String, String)>,
    pub is_forwards: bool,
    /// What `fit` has moved it by, along its own axes.
    pub centring: Vec3,
}

/// Where an object is, and its model if it has one.
pub(super) struct Placed<'a> {
    pub frame: &'a Frame,
    pub model: Option<&'a str>,
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Extras {
    /// Adds what is attached to the frame, and the rest to their object's look.
    pub(super) fn finish(&mut self, object: Placed, look: &mut Look) {
        let (Self { shading, substance, stance, attached, .. }, frame) =
            (mem::take(self), object.frame);
        if !attached.is_empty() {
            let names = Vec::from_iter(attached.iter().map(|(bone, _)| bone.as_str()));
            for ((_, model), (place, scale)) in attached.iter().zip(object.bones(&stance, &names)) {
                let mut held = frame.model(model, place).stretch(scale);
                held.look.style.seen = look.style.seen;
                held.look.style.no_shadow = look.style.no_shadow;
            }
        }
        if stance != Stance::default() {
            look.stance = Some(frame.stance(stance));
        }
        if !shading.file.is_empty() {
            let resource = || Resource::Shading(shading.clone());
            look.shading = Some(frame.resource(("shading", &shading), resource));
        }
        if substance != Substance::default() {
            let resource = || Resource::Substance(substance);
            look.substance = Some(frame.resource(("substance", &substance), resource));
        }
    }
}

impl Placed<'_> {
    /// The place and the scale of each of these bones.
    pub(super) fn bones(&self, stance: &Stance, names: &[&str]) -> Vec<(Body, Vec3)> {
        let body = (self.position, self.rotation).body();
        match self.model {
            Some(model) => self.frame.assets().bones(model, stance, names, &body, self.scale),
            None => vec![(body, self.scale); names.len()],
        }
    }
}
