//! Turns an object's draft into a look, once the game has done with it.

use glam::{Quat, Vec3};

use super::Frame;
use super::draft::Extras;
use crate::abi::Instance;
use crate::wire::{Resource, Stance, Substance};
use crate::{Body, Place};

/// Gives the object at `index` in the frame's list the look of its draft.
#[inline(never)]
pub(super) fn finish(frame: &Frame, model: Option<&str>, index: usize, draft: usize) {
    let extras = frame.objects.borrow_mut().drafts[draft].extras.take();
    if let Some(extras) = extras {
        add_extras(*extras, frame, model, index, draft);
    }
    frame.objects.borrow_mut().end_draft(index, draft);
}

/// Adds what is attached to the frame, and the rest to their object's look.
#[inline(never)]
fn add_extras(extras: Extras, frame: &Frame, model: Option<&str>, index: usize, draft: usize) {
    let Extras { shading, substance, stance, attached, .. } = extras;
    let mut look = frame.objects.borrow().drafts[draft].look;
    if !attached.is_empty() {
        let names = Vec::from_iter(attached.iter().map(|(bone, _)| bone.as_str()));
        let places = bones(frame, model, index, &stance, &names);
        for ((_, held), (place, scale)) in attached.iter().zip(places) {
            frame.model(held, place).stretch(scale).with_look(|held| {
                held.style.seen = look.style.seen;
                held.style.no_shadow = look.style.no_shadow;
            });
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
    frame.objects.borrow_mut().drafts[draft].look = look;
}

/// The place and the scale of each of these bones, for the object at `index` in the frame's list.
pub(super) fn bones(
    frame: &Frame,
    model: Option<&str>,
    index: usize,
    stance: &Stance,
    names: &[&str],
) -> Vec<(Body, Vec3)> {
    let Instance { position, rotation, scale, .. } = frame.objects.borrow().instances[index];
    let body = (Vec3::from(position), Quat::from_array(rotation)).body();
    match model {
        Some(model) => frame.assets().bones(model, stance, names, &body, scale.into()),
        None => vec![(body, scale.into()); names.len()],
    }
}
