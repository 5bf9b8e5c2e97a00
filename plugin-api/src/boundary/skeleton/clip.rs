//! Keyframes.

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use super::Node;

/// Between two rotations with this dot product, a straight blend is within 0.01° of the arc.
const NEARLY_ALIGNED: f32 = 0.99;

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    MorphWeights,
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum Curve {
    Step,
    Linear,
    /// Each key is three values: the slope into it, itself and the slope out of it.
    Cubic,
}

/// How one property of one node changes.
#[derive(Serialize, Deserialize, Clone, Debug)]
pub struct Channel {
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

#[derive(Serialize, Deserialize, Clone, Debug)]
pub struct Clip {
    pub name: String,
    pub seconds: f32,
    pub channels: Vec<Channel>,
}

impl Clip {
    /// `place` finds each of the clip's own nodes among these.
    pub fn apply(
        &self,
        seconds: f32,
        looping: bool,
        nodes: &mut [Node],
        place: &dyn Fn(usize) -> Option<usize>,
    ) {
        let time = if looping { seconds.rem_euclid(self.seconds) } else { seconds };
        let time = if time.is_nan() { 0.0 } else { time };
        for channel in &self.channels {
            // A file may have changed between the reading of its nodes and of its clip.
            if let Some(node) = place(channel.node).and_then(|node| nodes.get_mut(node)) {
                channel.apply(time, node);
            }
        }
    }
}

impl Channel {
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
        node.matrix = None;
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
                let count = if is_cubic { stride / 3 } else { stride };
                node.weights.iter_mut().zip(0..count).for_each(|(weight, at)| *weight = number(at));
            }
        }
    }
}

/// Four numbers of any length as a rotation. Zeros are none.
pub fn rotation(numbers: &[f32]) -> Quat {
    Quat::from_vec4(glam::Vec4::from_slice(numbers).normalize_or(glam::Vec4::W))
}
