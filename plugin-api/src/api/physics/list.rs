//! What one call of `physics` has listed, and the step that moves it.
//!
//! Nothing can keep a game's `&mut Body` after that call. So `physics` is called again after the
//! step, and each body is given its new values as it is listed.

use std::collections::HashMap;
use std::panic::Location;

use glam::{Quat, Vec3};

use crate::abi::Collider;
use crate::abi::physics::{
    Drive, Joint, Lists, MAX_SOLIDS, Motion, Refusal, Rigid, Solid, Step, Stride, Touch, Verb,
};
use crate::api::context::TICK_SECONDS;
use crate::{Assets, Body, Layer};

const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);
/// A little, so that a ball on a level floor stops in the end.
const SPIN_DAMPING: f32 = 0.2;

/// What the game called, and where.
#[derive(Clone, Copy)]
pub(super) struct Origin(pub &'static str, pub &'static Location<'static>);

type Bits = [u32; size_of::<Motion>() / 4];

pub(super) fn motion_of(body: &Body) -> Motion {
    Motion {
        position: body.position.into(),
        rotation: body.orientation.into(),
        velocity: body.velocity.into(),
        spin: body.spin.into(),
    }
}

pub(super) fn set_motion(body: &mut Body, motion: &Motion) {
    body.position = motion.position.into();
    body.orientation = Quat::from_array(motion.rotation);
    body.velocity = motion.velocity.into();
    body.spin = motion.spin.into();
}

/// Tells a body from the others during one call. It is never followed.
pub(super) fn address_of(body: &Body) -> usize {
    std::ptr::from_ref(body).addr()
}

fn bits(motion: Motion) -> Bits {
    bytemuck::cast(motion)
}

/// The result of a step.
#[derive(Default)]
pub(crate) struct Stepped {
    before: Vec<Rigid>,
    after: Vec<Motion>,
    /// It is made only if the bodies come in another order.
    by_value: HashMap<Bits, usize>,
    pub(super) strides: Vec<Stride>,
    pub(super) drives: Vec<Drive>,
}

impl Stepped {
    fn find(&mut self, likely: usize, motion: Motion) -> Option<usize> {
        if self.before.get(likely).is_some_and(|it| bits(it.motion) == bits(motion)) {
            return Some(likely);
        }
        if self.by_value.is_empty() {
            let indexed = self.before.iter().enumerate().rev();
            self.by_value = indexed.map(|(index, it)| (bits(it.motion), index)).collect();
        }
        self.by_value.get(&bits(motion)).copied()
    }
}

// `Seat` names it, and that is public.
#[doc(hidden)]
#[derive(Default)]
pub struct List {
    pub(super) gravity: Option<Vec3>,
    pub(super) bodies: Vec<Rigid>,
    pub(super) solids: Vec<Solid>,
    pub(super) strides: Vec<Stride>,
    pub(super) drives: Vec<Drive>,
    /// Each with the addresses of the bodies at its ends, and where it was listed.
    pub(super) joints: Vec<(Joint, [Option<usize>; 2], Origin)>,
    pub(super) stepped: Option<Stepped>,
    /// One for each body. That of a fixed one is 0.
    addresses: Vec<usize>,
    /// One for each solid.
    origins: Vec<Origin>,
}

impl List {
    pub(super) fn after(stepped: Stepped) -> Self {
        let count = stepped.before.len();
        Self {
            bodies: Vec::with_capacity(count),
            solids: Vec::with_capacity(count),
            stepped: Some(stepped),
            ..Self::default()
        }
    }

    pub(super) fn add_fixed(&mut self, body: &Body) {
        let motion = Motion { velocity: [0.0; 3], spin: [0.0; 3], ..motion_of(body) };
        self.bodies.push(Rigid { motion, kind: Rigid::FIXED, ..Rigid::default() });
        self.addresses.push(0);
    }

    /// Returns which body of the step this was, if it has just been given its new values.
    pub(super) fn add_moving(&mut self, body: &mut Body, kind: u32) -> Option<usize> {
        let (address, motion) = (address_of(body), motion_of(body));
        let is_last = self.addresses.last() == Some(&address)
            && self.bodies.last().is_some_and(|last| bits(last.motion) == bits(motion));
        if is_last {
            return None;
        }
        let likely = self.bodies.len();
        let found = self.stepped.as_mut().and_then(|stepped| {
            let index = stepped.find(likely, motion)?;
            set_motion(body, stepped.after.get(index)?);
            Some(index)
        });
        self.bodies.push(Rigid {
            motion: motion_of(body),
            kind,
            damping: [0.0, SPIN_DAMPING],
            acceleration: body.acceleration.into(),
            ..Rigid::default()
        });
        self.addresses.push(address);
        found
    }

    /// Adds a shape to the last body.
    #[track_caller]
    pub(super) fn add_solid(&mut self, name: &'static str, shape: u16, size: Vec3) {
        assert!(self.solids.len() < MAX_SOLIDS, "`physics` can list at most {MAX_SOLIDS} shapes");
        let collider = Collider {
            rotation: Quat::IDENTITY.into(),
            size: size.abs().into(),
            layer: Layer::new(0).0,
            shape,
            ..Collider::default()
        };
        let body = self.last_body();
        self.solids.push(Solid { collider, body, mass: 1.0, friction: 0.6, bounce: 0.0 });
        self.origins.push(Origin(name, Location::caller()));
    }

    pub(super) fn last_body(&self) -> u32 {
        self.bodies.len() as u32 - 1
    }

    pub(super) fn extend_colliders(&self, list: &mut Vec<Collider>) {
        list.extend(self.solids.iter().map(|solid| {
            let body = &self.bodies[solid.body as usize];
            let gained = Vec3::from(body.acceleration) * TICK_SECONDS;
            let heading = (Vec3::from(body.motion.velocity) + gained) * TICK_SECONDS;
            Collider { heading: heading.into(), ..solid.placed(body) }
        }));
    }

    /// Has the host move everything by one tick. Also returns what has touched.
    pub(super) fn step(self, assets: &Assets, goes_on: bool) -> (Stepped, Vec<Touch>) {
        let gravity = self.gravity.unwrap_or(GRAVITY).into();
        let request = Verb::Step.request().with(&[Step { gravity, goes_on: goes_on.into() }]);
        let request = request.with(&self.bodies).with(&self.solids).with(&self.joined());
        let answer = assets.host.request(&request.with(&self.strides).with(&self.drives).0);
        let mut answer = Lists(answer.as_deref().unwrap_or_default());
        let (after, strides, drives) = (answer.list(), answer.list(), answer.list());
        let (touches, refusals) = (answer.list(), answer.list::<Refusal>());
        for (refusal, cause) in refusals.iter().zip(answer.text().lines()) {
            assets.warn(&format!("{} {cause}", self.name(refusal)));
        }
        (Stepped { before: self.bodies, after, strides, drives, ..Stepped::default() }, touches)
    }

    fn joined(&self) -> Vec<Joint> {
        if self.joints.is_empty() {
            return Vec::new();
        }
        let numbers: HashMap<usize, u32> = self.addresses.iter().copied().zip(0..).collect();
        let join = |(joint, addresses, _): &(Joint, [Option<usize>; 2], Origin)| {
            let number = |address| numbers.get(&address).copied().unwrap_or(Joint::UNLISTED);
            Joint { bodies: addresses.map(|it| it.map_or(Joint::WORLD, number)), ..*joint }
        };
        self.joints.iter().map(join).collect()
    }

    /// Such as "the `cube` from src/lib.rs:57".
    fn name(&self, refusal: &Refusal) -> String {
        let origins = match refusal.is_joint {
            0 => self.origins.clone(),
            _ => self.joints.iter().map(|(.., origin)| *origin).collect(),
        };
        let Some(Origin(name, place)) = origins.get(refusal.index as usize).copied() else {
            return "a body".into();
        };
        let count = |origins: &[Origin]| origins.iter().filter(|it| it.1 == place).count();
        let (file, line) = (place.file(), place.line());
        match (count(&origins[..refusal.index as usize]), count(&origins)) {
            (_, 1) => format!("the `{name}` from {file}:{line}"),
            (before, _) => format!("`{name}` number {before} (counted from 0) from {file}:{line}"),
        }
    }
}
