//! What is worked out about keyframes as a file is read.

use glam::Vec3;
use plugin_api::abi::skeleton::{Channel, Clip, Curve, Node, Property, rotation};

use crate::cache::Block;

/// Keys that differ by less than this part of their size differ only by an exporter's rounding.
const ROUNDING: f32 = 2e-6;

/// Whether a clip may turn a node inside out.
pub(crate) fn mirrors(clip: &Clip, nodes: &[Node]) -> bool {
    clip.channels.iter().filter(|it| it.property == Property::Scale).any(|channel| {
        let (rest, keys) = (nodes[channel.node].scale, channel.values.as_chunks::<3>().0);
        let step = if channel.curve == Curve::Cubic { 3 } else { 1 };
        let mut values = keys.iter().skip(step / 2).step_by(step);
        values.any(|key| Vec3::from(*key).element_product() * rest.element_product() < 0.0)
    })
}

pub(crate) fn blocks(clip: &Clip) -> impl Iterator<Item = Block> {
    clip.channels.iter().flat_map(|it| [Block::of(&it.times), Block::of(&it.values)])
}

/// Exporters write a key for every frame, even of what keeps still. One of those is enough.
pub(crate) fn tidied(mut channel: Channel) -> Channel {
    let Channel { property, curve, times, values, stride, .. } = &mut channel;
    if *curve == Curve::Cubic {
        return channel;
    }
    if *property == Property::Rotation {
        values.chunks_mut(4).for_each(|key| rotation(key).write_to_slice(key));
    }
    if values.chunks(*stride).all(|key| is_same(key, &values[..*stride])) {
        *times = times.split_off(times.len() - 1);
        *values = values[..*stride].to_vec();
        *curve = Curve::Step;
    }
    channel
}

/// Whether a channel only holds a node as that is at rest.
pub(crate) fn is_idle(channel: &Channel, node: &Node) -> bool {
    let rest: &[f32] = match channel.property {
        Property::Translation => node.translation.as_ref(),
        Property::Rotation => node.rotation.as_ref(),
        Property::Scale => node.scale.as_ref(),
        Property::MorphWeights => &node.weights,
    };
    node.matrix.is_none() && channel.values.len() == rest.len() && is_same(&channel.values, rest)
}

fn is_same(key: &[f32], other: &[f32]) -> bool {
    let size = key.iter().fold(0.0, |size, number| number.abs().max(size));
    key.iter().zip(other).all(|(a, b)| (a - b).abs() <= ROUNDING * size)
}
