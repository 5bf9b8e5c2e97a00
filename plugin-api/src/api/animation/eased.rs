use glam::{Quat, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::now::Now;
use super::timer::Timer;
use crate::Color;

/// How a change starts and ends.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    Linear,
    /// It starts slowly.
    In,
    /// It ends slowly.
    Out,
    /// It starts and ends slowly.
    #[default]
    InOut,
    /// It goes a little too far, and comes back.
    Overshoot,
    /// It falls, and bounces twice.
    Bounce,
}

impl Ease {
    /// How far a change has come when this share of its time has passed, both from 0 to 1.
    pub fn at(self, progress: f32) -> f32 {
        let done = progress.clamp(0.0, 1.0);
        let left = 1.0 - done;
        let arc = |from: f32, to: f32| 1.0 - 4.0 * (done - from) * (to - done);
        match self {
            Self::Linear => done,
            Self::In => done * done,
            Self::Out => 1.0 - left * left,
            Self::InOut => done * done * (3.0 - 2.0 * done),
            Self::Overshoot => 1.0 - left * left * (1.0 - 2.7 * done),
            Self::Bounce if done < 0.5 => 4.0 * done * done,
            Self::Bounce if done < 0.85 => arc(0.5, 0.85),
            Self::Bounce => arc(0.85, 1.0),
        }
    }
}

/// What can be [`Eased`]: a number, a vector, a rotation or a colour.
pub trait Mix: Copy + PartialEq {
    /// A blend that is `from` at 0 and `to` at 1.
    fn between(from: Self, to: Self, share: f32) -> Self;
}

macro_rules! mixes {
    ($($type:ty: $blend:expr;)*) => {$(
        impl Mix for $type {
            fn between(from: Self, to: Self, share: f32) -> Self {
                $blend(from, to, share)
            }
        }
    )*};
}

mixes! {
    f32: glam::FloatExt::lerp;
    Vec2: Vec2::lerp;
    Vec3: Vec3::lerp;
    Quat: Quat::slerp;
    Color: Color::mix;
}

/// A value that glides to wherever it is sent.
///
/// ```
/// # use plugin_api::{animation::*, prelude::*};
/// # fn update(gate: &mut Eased<Vec3>, ctx: &mut Context, frame: &mut Frame) {
/// gate.to(ctx, Vec3::Y * 3.0, 0.8, Ease::InOut); // in `update`
/// frame.cube(gate.get(frame), 2.0); // in `draw`
/// # }
/// ```
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
pub struct Eased<T> {
    from: T,
    to: T,
    timer: Timer,
    ease: Ease,
}

impl<T: Mix> Eased<T> {
    /// One that rests at a value.
    pub fn new(value: T) -> Self {
        Self { from: value, to: value, timer: Timer::default(), ease: Ease::default() }
    }

    /// Sends it from where it is to a target, over so many seconds. If that is its target
    /// already, it goes on as it was.
    pub fn to(&mut self, now: &impl Now, target: T, seconds: f32, ease: Ease) {
        if target != self.to {
            *self = Self { from: self.get(now), to: target, timer: self.timer, ease };
            self.timer.start(now, seconds);
        }
    }

    /// Its value at this moment.
    pub fn get(&self, now: &impl Now) -> T {
        match self.is_moving(now) {
            true => T::between(self.from, self.to, self.ease.at(self.timer.progress(now))),
            false => self.to,
        }
    }

    /// Whether it has yet to reach its target.
    pub fn is_moving(&self, now: &impl Now) -> bool {
        self.timer.is_running(now)
    }
}
