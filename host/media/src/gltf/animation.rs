//! glTF animations as clips.

use gltf::json::animation::{self, Animation, Interpolation};
use gltf::json::validation::Checked;
use plugin_api::abi::skeleton::{Channel, Clip, Curve, Property};

use super::document::{Document, valid};
use super::tree::Tree;
use crate::clip::{is_idle, tidied};
use crate::fault::{Fault, malformed, shortened};
use crate::reader::Reader;

/// A clip with no name is called by its number, from 0. A broken one is left out, with a warning.
pub(super) fn clips(reader: &mut Reader, document: &Document, tree: &Tree) -> Vec<Clip> {
    let clip = |(number, animation): (usize, &Animation)| {
        let name = animation.name.clone().filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| number.to_string());
        let channels = animation.channels.iter().map(|it| channel(document, tree, animation, it));
        let mut channels: Vec<Channel> = channels
            .filter_map(Result::transpose)
            .collect::<Result<_, _>>()
            .map_err(|fault| {
                reader.lacks(&format!("its animation \"{}\"", shortened(&name)), fault)
            })
            .ok()?;
        let seconds = channels.iter().filter_map(|it| it.times.last().copied()).fold(0.0, f32::max);
        channels.retain(|channel| !is_idle(channel, &tree.nodes[channel.node]));
        Some(Clip { name, seconds, channels })
    };
    document.root.animations.iter().enumerate().filter_map(clip).collect()
}

/// Nothing for a channel that changes nothing which is drawn.
fn channel(
    document: &Document,
    tree: &Tree,
    animation: &Animation,
    source: &animation::Channel,
) -> Result<Option<Channel>, Fault> {
    let node = tree.place(document, source.target.node)?;
    let Checked::Valid(path) = source.target.path else { return Ok(None) };
    let (property, width) = match path {
        animation::Property::Translation => (Property::Translation, 3),
        animation::Property::Rotation => (Property::Rotation, 4),
        animation::Property::Scale => (Property::Scale, 3),
        animation::Property::MorphTargetWeights => {
            (Property::MorphWeights, tree.nodes[node].weights.len())
        }
    };
    let sampler = animation.samplers.get(source.sampler.value());
    let sampler = sampler.ok_or_else(|| malformed!("it has no sampler {}", source.sampler))?;
    let (curve, values_per_key) = match valid(&sampler.interpolation, "an interpolation")? {
        Interpolation::Step => (Curve::Step, 1),
        Interpolation::Linear => (Curve::Linear, 1),
        Interpolation::CubicSpline => (Curve::Cubic, 3),
    };
    let (times, values) = (document.floats(sampler.input)?, document.floats(sampler.output)?);
    let (needed, given) = (times.len() * width * values_per_key, values.len());
    if needed == 0 {
        return Ok(None);
    }
    if needed != given {
        let accessor = sampler.output;
        return Err(malformed!(
            "accessor {accessor} has {given} numbers, but its keys need {needed}"
        ));
    }
    if !times.is_sorted() || !times.iter().chain(&values).all(|number| number.is_finite()) {
        return Err(malformed!("its keys are out of order, or are not all numbers"));
    }
    let stride = width * values_per_key;
    Ok(Some(tidied(Channel { node, property, curve, times, values, stride })))
}
