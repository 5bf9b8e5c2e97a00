//! Keyframes.

use glam::{Quat, Vec3};

use crate::cache::Block;
use crate::rig::Node;

/// Keys that differ by less than this part of their size differ only by an exporter's rounding.
const ROUNDING: f32 = 2e-6;
/// Between two rotations with this dot product, a straight blend is within 0.01° of the arc.
const NEARLY_ALIGNED: f32 = 0.99;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Property {
    Translation,
    Rotation,
    Scale,
    MorphWeights,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Curve {
    Step,
    Linear,
    /// Each key is three values: the slope into it, itself and the slope out of it.
    Cubic,
}

/// How one property of one node changes.
#[derive(Clone, Debug)]
pub(crate) struct Channel {
    pub node: usize,
    pub property: Property,
    pub curve: Curve,
    /// Seconds: at least one, finite, and never falling.
    pub times: Vec<f32>,
    /// As many numbers for each key as the property and the curve need.
    pub values: Vec<f32>,
    /// How many that is.
    pub stride: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub name: String,
    pub seconds: f32,
    pub channels: Vec<Channel>,
}

impl Clip {
    pub fn apply(&self, seconds: f32, looping: bool, nodes: &mut [Node]) {
        let time = if looping { seconds.rem_euclid(self.seconds) } else { seconds };
        let time = if time.is_nan() { 0.0 } else { time };
        for channel in &self.channels {
            channel.apply(time, &mut nodes[channel.node]);
        }
    }

    /// Whether it may turn a node inside out.
    pub fn mirrors(&self, nodes: &[Node]) -> bool {
        self.channels.iter().filter(|it| it.property == Property::Scale).any(|channel| {
            let (rest, keys) = (nodes[channel.node].scale, channel.values.as_chunks::<3>().0);
            let step = if channel.curve == Curve::Cubic { 3 } else { 1 };
            let mut values = keys.iter().skip(step / 2).step_by(step);
            values.any(|key| Vec3::from(*key).element_product() * rest.element_product() < 0.0)
        })
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        self.channels.iter().flat_map(|it| [Block::of(&it.times), Block::of(&it.values)])
    }
}

impl Channel {
    /// Exporters write a key for every frame, even of what keeps still. One of those is enough.
    pub fn tidied(mut self) -> Self {
        if self.curve == Curve::Cubic {
            return self;
        }
        if self.property == Property::Rotation {
            self.values.chunks_mut(4).for_each(|key| rotation(key).write_to_slice(key));
        }
        if self.values.chunks(self.stride).all(|key| is_same(key, &self.values[..self.stride])) {
            self.times = self.times.split_off(self.times.len() - 1);
            self.values = self.values[..self.stride].to_vec();
            self.curve = Curve::Step;
        }
        self
    }

    /// Whether it only holds a node as that is at rest.
    pub fn is_idle(&self, node: &Node) -> bool {
        let rest: &[f32] = match self.property {
            Property::Translation => node.translation.as_ref(),
            Property::Rotation => node.rotation.as_ref(),
            Property::Scale => node.scale.as_ref(),
            Property::MorphWeights => &node.weights,
        };
        node.matrix.is_none() && self.values.len() == rest.len() && is_same(&self.values, rest)
    }

    fn apply(&self, time: f32, node: &mut Node) {
        let after = self.times.partition_point(|key| *key <= time);
        let (from, to) = (after.saturating_sub(1), after.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let glides = span > 0.0 && self.curve != Curve::Step;
        let t = if glides { (time - self.times[from]) / span } else { 0.0 };
        let (stride, is_cubic) = (self.stride, self.curve == Curve::Cubic);
        let (from, to) = (&self.values[from * stride..], &self.values[to * stride..]);
        let number = |at: usize| {
            if !is_cubic {
                return from[at] + (to[at] - from[at]) * t;
            }
            let (value, slope_out, rest) = (at + stride / 3, at + stride / 3 * 2, 1.0 - t);
            let eased = t * t * (3.0 - 2.0 * t);
            let bend = span * t * rest * (rest * from[slope_out] - t * to[at]);
            from[value] + (to[value] - from[value]) * eased + bend
        };
        node.moved = true;
        match self.property {
            Property::Translation => node.translation = Vec3::new(number(0), number(1), number(2)),
            Property::Scale => node.scale = Vec3::new(number(0), number(1), number(2)),
            Property::Rotation if is_cubic => node.rotation = rotation(&[0, 1, 2, 3].map(number)),
            Property::Rotation => {
                let (from, to) = (Quat::from_slice(from), Quat::from_slice(to));
                node.rotation = match from.dot(to).abs() {
                    _ if !glides => from,
                    NEARLY_ALIGNED.. => from.lerp(to, t),
                    _ => from.slerp(to, t).normalize(),
                };
            }
            Property::MorphWeights => {
                node.weights.iter_mut().enumerate().for_each(|(at, weight)| *weight = number(at));
            }
        }
    }
}

fn is_same(key: &[f32], other: &[f32]) -> bool {
    let size = key.iter().fold(0.0, |size, number| number.abs().max(size));
    key.iter().zip(other).all(|(a, b)| (a - b).abs() <= ROUNDING * size)
}

/// Four numbers of any length as a rotation. Zeros are none.
pub(crate) fn rotation(numbers: &[f32]) -> Quat {
    Quat::from_vec4(glam::Vec4::from_slice(numbers).normalize_or(glam::Vec4::W))
}
