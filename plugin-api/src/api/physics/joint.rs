use std::ops::RangeInclusive;
use std::panic::Location;

use glam::{Quat, Vec3};

use super::list::{List, Origin, address_of};
use super::world::World;
use crate::abi::physics::{Joint, MAX_SOLIDS};
use crate::{Body, Node};

/// Where a joint is fastened.
///
/// - `&body` is the middle of a body that `physics` lists with `&mut`.
/// - `(&body, point)` is a point of it, along its own axes.
/// - A `Vec3`, a `(Vec3, Quat)` or a `&Node` is a fixed place in the world.
#[diagnostic::on_unimplemented(
    message = "a joint cannot be fastened to `{Self}`",
    label = "expected a `&Body`, a `(&Body, Vec3)` for a point of it, or a `Vec3` in the world"
)]
pub trait JointEnd {
    /// The body's address, and a place within the body or the world.
    #[doc(hidden)]
    fn end(self) -> End;
}

type End = (Option<usize>, Vec3, Quat);

impl JointEnd for &Body {
    fn end(self) -> End {
        (self, Vec3::ZERO).end()
    }
}

impl JointEnd for (&Body, Vec3) {
    fn end(self) -> End {
        (Some(address_of(self.0)), self.1, Quat::IDENTITY)
    }
}

impl JointEnd for Vec3 {
    fn end(self) -> End {
        (self, Quat::IDENTITY).end()
    }
}

impl JointEnd for (Vec3, Quat) {
    fn end(self) -> End {
        (None, self.0, self.1)
    }
}

impl JointEnd for &Node {
    fn end(self) -> End {
        (self.position, self.orientation).end()
    }
}

/// # Joints
///
/// An axis is the same within both ends, and an angle is 0 when both are turned the same way.
/// Bodies that a spring or a rope joins still collide. Those of other joints do not.
///
/// ```
/// # use plugin_api::{physics::*, prelude::*};
/// # fn physics(door: &mut Body, world: &mut World<()>) {
/// world.cuboid((), &mut *door, vec3(1.0, 2.0, 0.1));
/// world.hinge((&*door, Vec3::NEG_X * 0.5), vec3(3.0, 1.1, 0.0), Vec3::Y).limits(-1.5..=1.5);
/// # }
/// ```
impl<T> World<T> {
    /// Holds two ends together, and lets the first turn about an axis.
    #[track_caller]
    pub fn hinge(&mut self, a: impl JointEnd, b: impl JointEnd, axis: Vec3) -> JointOptions<'_> {
        self.list.join("hinge", Joint::HINGE, [a.end(), b.end()], axis)
    }

    /// Lets the first end slide away from the second along an axis, and not turn.
    #[track_caller]
    pub fn slider(&mut self, a: impl JointEnd, b: impl JointEnd, axis: Vec3) -> JointOptions<'_> {
        self.list.join("slider", Joint::SLIDER, [a.end(), b.end()], axis)
    }

    /// Holds two ends together, and lets them turn every way.
    #[track_caller]
    pub fn ball_joint(&mut self, a: impl JointEnd, b: impl JointEnd) -> JointOptions<'_> {
        self.list.join("ball_joint", Joint::BALL, [a.end(), b.end()], Vec3::X)
    }

    /// Holds two ends together, and lets neither turn.
    #[track_caller]
    pub fn weld(&mut self, a: impl JointEnd, b: impl JointEnd) {
        self.list.join("weld", Joint::WELD, [a.end(), b.end()], Vec3::X);
    }

    /// Pulls or pushes two ends to be `length` apart, with `stiffness` times the difference.
    #[track_caller]
    pub fn spring(
        &mut self,
        a: impl JointEnd,
        b: impl JointEnd,
        length: f32,
        stiffness: f32,
    ) -> JointOptions<'_> {
        self.list
            .join("spring", Joint::SPRING, [a.end(), b.end()], Vec3::X)
            .spring(length, stiffness)
    }

    /// Keeps two ends from being more than `length` apart. Shorten it to wind it in.
    #[track_caller]
    pub fn rope(&mut self, a: impl JointEnd, b: impl JointEnd, length: f32) {
        self.list.join("rope", Joint::ROPE, [a.end(), b.end()], Vec3::X).limits(0.0..=length);
    }
}

impl List {
    #[track_caller]
    fn join(
        &mut self,
        name: &'static str,
        kind: u32,
        ends: [End; 2],
        axis: Vec3,
    ) -> JointOptions<'_> {
        assert!(self.joints.len() < MAX_SOLIDS, "`physics` can list at most {MAX_SOLIDS} joints");
        let joint = Joint {
            kind,
            points: ends.map(|(_, point, _)| point.into()),
            turns: ends.map(|(.., turn)| turn.into()),
            axis: axis.into(),
            ..Joint::default()
        };
        let listed = (joint, ends.map(|(address, ..)| address), Origin(name, Location::caller()));
        JointOptions(&mut self.joints.push_mut(listed).0)
    }
}

/// More about a joint that was just listed. Numbers are radians for what turns, and units for what
/// slides. Those of a ball joint hold for each of its three axes.
pub struct JointOptions<'a>(&'a mut Joint);

impl JointOptions<'_> {
    /// Keeps it within a range.
    pub fn limits(self, range: RangeInclusive<f32>) -> Self {
        self.0.limits = [*range.start(), *range.end()];
        self.0.is_limited = 1;
        self
    }

    /// Drives it at a speed, with at most this force or torque. With a speed of 0 it is a brake.
    /// It takes the place of a spring.
    pub fn motor(self, speed: f32, strength: f32) -> Self {
        *self.0 = Joint { speed, strength, stiffness: 0.0, damping: 0.0, ..*self.0 };
        self
    }

    /// Pulls it towards `rest`, with `stiffness` times the difference. It takes the place of a motor.
    pub fn spring(self, rest: f32, stiffness: f32) -> Self {
        let damping = stiffness.max(0.0).sqrt();
        *self.0 = Joint { rest, stiffness, damping, speed: 0.0, strength: 0.0, ..*self.0 };
        self
    }

    /// Resists its motion, with this times its speed. A spring starts with the root of its stiffness.
    pub fn damping(self, damping: f32) -> Self {
        self.0.damping = damping;
        self
    }
}
