//! Keyframes.

use glam::{Quat, Vec3};

use crate::cache::Block;
use crate::rig::Node;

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
    pub fn without_repeats(mut self) -> Self {
        let stride = self.values.len() / self.times.len();
        let is_still = self.values.chunks(stride).all(|key| *key == self.values[..stride]);
        if is_still && self.curve != Curve::Cubic {
            self.times = self.times.split_off(self.times.len() - 1);
            self.values = self.values[..stride].to_vec();
            self.curve = Curve::Step;
        }
        self
    }

    fn apply(&self, time: f32, node: &mut Node) {
        let after = self.times.partition_point(|key| *key <= time);
        let (from, to) = (after.saturating_sub(1), after.min(self.times.len() - 1));
        let span = self.times[to] - self.times[from];
        let t = if span > 0.0 { (time - self.times[from]) / span } else { 0.0 };
        let stride = self.values.len() / self.times.len();
        let [from, to] = [from, to].map(|key| &self.values[key * stride..][..stride]);
        let number = |at: usize| match self.curve {
            Curve::Step => from[at],
            Curve::Linear => from[at] + (to[at] - from[at]) * t,
            Curve::Cubic => {
                let (value, slope_out, rest) = (at + stride / 3, at + stride / 3 * 2, 1.0 - t);
                let eased = t * t * (3.0 - 2.0 * t);
                let bend = span * t * rest * (rest * from[slope_out] - t * to[at]);
                from[value] + (to[value] - from[value]) * eased + bend
            }
        };
        node.moved = true;
        match self.property {
            Property::Translation => node.translation = Vec3::from(std::array::from_fn(number)),
            Property::Scale => node.scale = Vec3::from(std::array::from_fn(number)),
            Property::Rotation if self.curve == Curve::Linear => {
                node.rotation = rotation(from).slerp(rotation(to), t).normalize();
            }
            Property::Rotation => node.rotation = rotation(&[0, 1, 2, 3].map(number)),
            Property::MorphWeights => {
                node.weights.iter_mut().enumerate().for_each(|(at, weight)| *weight = number(at));
            }
        }
    }
}

/// Four numbers of any length as a rotation. Zeros are none.
pub(crate) fn rotation(numbers: &[f32]) -> Quat {
    Quat::from_vec4(glam::Vec4::from_slice(numbers).normalize_or(glam::Vec4::W))
}
