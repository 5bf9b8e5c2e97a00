//! What a game has listed for a step, and which of that is sound.

use std::ops::{Range, RangeInclusive};

use glam::{Quat, Vec3};
use plugin_api::abi::Collider;
use plugin_api::abi::physics::{
    Drive, Figure, Joint, Lists, MAX_SOLIDS, Motion, Refusal, Rigid, Solid, Step, Stride,
};

use crate::form::Forms;

/// Further out, an `f32` cannot tell centimetres apart.
const FARTHEST: f32 = 1e6;
const STRONGEST: f32 = 1e10;
const SIZES: RangeInclusive<f32> = 5e-4..=1e5;
const MASSES: RangeInclusive<f32> = 1e-3..=1e6;
const MAX_REFUSALS: usize = 16;

pub struct Listed {
    pub(super) step: Step,
    pub(super) bodies: Vec<Rigid>,
    pub(super) solids: Vec<Solid>,
    pub(super) joints: Vec<Joint>,
    pub(super) strides: Vec<Stride>,
    pub(super) drives: Vec<Drive>,
    /// Where each body's solids begin, and then where the last one's end.
    firsts: Vec<u32>,
    /// For each body, whether it takes part.
    pub(super) are_sound: Vec<bool>,
    /// Each with words to follow its name.
    pub(super) refusals: Vec<(Refusal, String)>,
}

impl Listed {
    /// Nothing if the lists do not fit together, as the API's own always do.
    pub fn read(mut lists: Lists<'_>) -> Option<Self> {
        let step = *lists.list::<Step>().first()?;
        let (bodies, solids) = (lists.list::<Rigid>(), lists.list::<Solid>());
        let (joints, strides) = (lists.list::<Joint>(), lists.list::<Stride>());
        let drives = lists.list::<Drive>();
        let mut firsts = Vec::with_capacity(bodies.len() + 1);
        for (index, solid) in (0..).zip(&solids) {
            match firsts.len().checked_sub(solid.body as usize)? {
                0 => firsts.push(index),
                1 => {}
                _ => return None,
            }
        }
        let is_of = |body: u32, kind| bodies.get(body as usize).is_some_and(|it| it.kind == kind);
        let fits = firsts.len() == bodies.len()
            && solids.len().max(joints.len()) <= MAX_SOLIDS
            && bodies.iter().all(|body| body.kind <= Rigid::WALKER)
            && strides.len().max(drives.len()) <= solids.len()
            && strides.iter().all(|stride| (stride.body as usize) < bodies.len())
            && drives.iter().all(|drive| (drive.body as usize) < bodies.len());
        // A second shape on a walker's or a car's body may have changed its kind.
        let strides = strides.into_iter().filter(|it| is_of(it.body, Rigid::WALKER)).collect();
        let drives = drives.into_iter().filter(|it| is_of(it.body, Rigid::LOOSE)).collect();
        firsts.push(solids.len() as u32);
        let (are_sound, refusals) = (vec![true; bodies.len()], Vec::new());
        fits.then_some(Self {
            step,
            bodies,
            solids,
            joints,
            strides,
            drives,
            firsts,
            are_sound,
            refusals,
        })
    }

    pub fn count(&self) -> usize {
        self.solids.len()
    }

    /// The indices of a body's solids.
    pub(super) fn range(&self, body: usize) -> Range<usize> {
        self.firsts[body] as usize..self.firsts[body + 1] as usize
    }

    pub(super) fn solids_of(&self, body: usize) -> &[Solid] {
        &self.solids[self.range(body)]
    }

    /// Leaves out each body and joint with a number that would harm the others, and notes why.
    pub(super) fn check(&mut self, forms: &mut Forms) {
        if !within(&self.step.gravity, FARTHEST) {
            self.step.gravity = [0.0; 3];
            self.note(0, 0, "feels no gravity, nor does anything else, since that is NaN or huge");
        }
        for body in 0..self.bodies.len() {
            let own = self.bodies[body];
            let of_solid =
                |index: usize| Some((index, solid_fault(&self.solids[index], &own, forms)?));
            let fault = body_fault(&own).map(|fault| (self.range(body).start, fault));
            if let Some((solid, fault)) = fault.or_else(|| self.range(body).find_map(of_solid)) {
                self.refuse(solid, &fault);
            } else if own.kind == Rigid::LOOSE
                && self.solids_of(body).iter().all(|it| it.collider.flags & Collider::TRIGGER != 0)
            {
                // It has nothing to rest on, and would fall for ever.
                self.bodies[body].kind = Rigid::DRIVEN;
            }
        }
        let walkers = self.strides.iter().filter_map(|it| Some((it.body, stride_fault(it)?)));
        let cars = self.drives.iter().filter_map(|it| Some((it.body, drive_fault(it)?)));
        for (body, fault) in Vec::from_iter(walkers.chain(cars)) {
            self.refuse(self.range(body as usize).start, fault);
        }
        self.strides.retain(|it| self.are_sound[it.body as usize]);
        self.drives.retain(|it| self.are_sound[it.body as usize]);

        for (index, joint) in std::mem::take(&mut self.joints).into_iter().enumerate() {
            if let Some(fault) = self.joint_fault(&joint) {
                self.note(1, index, &format!("{fault}, so it is left out"));
            } else if joint.bodies.iter().all(|it| self.are_sound.get(*it as usize) != Some(&false))
            {
                self.joints.push(joint);
            }
        }
    }

    pub(super) fn refuse(&mut self, solid: usize, fault: &str) {
        if std::mem::take(&mut self.are_sound[self.solids[solid].body as usize]) {
            self.note(0, solid, &format!("{fault}, so physics leaves it out"));
        }
    }

    fn note(&mut self, is_joint: u32, index: usize, words: &str) {
        if self.refusals.len() < MAX_REFUSALS {
            self.refusals.push((Refusal { is_joint, index: index as u32 }, words.into()));
        }
    }

    fn joint_fault(&self, joint: &Joint) -> Option<&'static str> {
        let Joint { kind, bodies, points, turns, axis, limits, .. } = *joint;
        let Joint { speed, strength, rest, stiffness, damping, .. } = *joint;
        let kind_of = |body: u32| self.bodies.get(body as usize).map(|it| it.kind);
        Some(if bodies.iter().any(|it| *it != Joint::WORLD && kind_of(*it).is_none()) {
            "is given a `Body` that is not listed with `&mut`, such as a copy"
        } else if !bodies.iter().any(|it| kind_of(*it) == Some(Rigid::LOOSE)) {
            "joins nothing that is loose"
        } else if bodies[0] == bodies[1] {
            "joins a body to itself"
        } else if kind > Joint::ROPE
            || !within(points.as_flattened(), FARTHEST)
            || !turns.iter().all(is_turn)
        {
            "has an end that is NaN or huge"
        } else if !within(&axis, FARTHEST) || Vec3::from(axis).try_normalize().is_none() {
            "has an axis that is zero or NaN"
        } else if !within(&limits, FARTHEST) || limits[0] > limits[1] {
            "has limits or a length that are NaN, huge or the wrong way round"
        } else if !within(&[speed, rest], FARTHEST) || !are_amounts(&[strength, stiffness, damping])
        {
            "has a motor or a spring that is NaN, huge or negative"
        } else {
            return None;
        })
    }
}

/// It is false for a NaN.
pub(super) fn within(numbers: &[f32], most: f32) -> bool {
    numbers.iter().all(|number| number.abs() <= most)
}

fn are_amounts(numbers: &[f32]) -> bool {
    numbers.iter().all(|number| (0.0..=STRONGEST).contains(number))
}

fn is_turn(rotation: &[f32; 4]) -> bool {
    (0.01..100.0).contains(&Quat::from_array(*rotation).length_squared())
}

pub(super) fn body_fault(body: &Rigid) -> Option<String> {
    let Motion { position, rotation, velocity, spin } = body.motion;
    let vectors = [
        ("position", position, FARTHEST),
        ("velocity", velocity, FARTHEST),
        ("spin", spin, FARTHEST),
        ("acceleration", body.acceleration, FARTHEST),
        ("force", body.force, STRONGEST),
        ("force", body.central_force, STRONGEST),
        ("torque", body.torque, STRONGEST),
    ];
    if let Some((name, vector, _)) = vectors.iter().find(|(_, it, most)| !within(it, *most)) {
        let state = if Vec3::from(*vector).is_nan() { "NaN" } else { "huge" };
        return Some(format!("has a {state} {name}"));
    }
    let damping = || (!are_amounts(&body.damping)).then(|| "has a NaN or negative damping".into());
    (!is_turn(&rotation)).then(|| "has an orientation that is NaN or zero".into()).or_else(damping)
}

pub(super) fn solid_fault(solid: &Solid, body: &Rigid, forms: &mut Forms) -> Option<String> {
    let Collider { position, rotation, size: [x, y, z], shape, .. } = solid.collider;
    // A capsule needs no straight part.
    let height = if shape == Collider::CAPSULE && y >= 0.0 { y + x } else { y };
    Some(if ![x, height, z].iter().all(|size| SIZES.contains(size)) {
        "has a size that is zero, NaN or huge".into()
    } else if !MASSES.contains(&solid.mass) {
        format!("has a mass of {:e}, which is not from 0.001 to 1,000,000", solid.mass)
    } else if !(0.0..=100.0).contains(&solid.friction) || !(0.0..=1.0).contains(&solid.bounce) {
        "has a friction that is not from 0 to 100, or a bounce that is not from 0 to 1".into()
    } else if !within(&position, FARTHEST) || !is_turn(&rotation) {
        "has an offset or a rotation that is NaN or huge".into()
    } else if shape > Collider::CYLINDER && forms.of(&solid.placed(body)).is_none() {
        "has no triangles, or a scale that is tiny or huge".into()
    } else {
        return None;
    })
}

pub fn is_figure(figure: &Figure) -> bool {
    (0.01..=100.0).contains(&figure.radius)
        && (figure.radius..=1000.0).contains(&figure.height)
        && (0.0..=figure.height / 2.0).contains(&figure.step)
        && (5.0..=75.0).contains(&figure.slope_degrees)
}

fn stride_fault(stride: &Stride) -> Option<&'static str> {
    let Stride { grip, strength, wish, turn, errand, drift, ground, lag, .. } = *stride;
    Some(if !is_figure(&stride.figure) {
        "has a `Figure` whose radius, height, step or slope is out of range"
    } else if !within(&wish, FARTHEST) || !within(&[turn, errand], FARTHEST) {
        "is told to walk at a velocity that is NaN or huge"
    } else if !are_amounts(&[grip[0], grip[1], strength]) {
        "has a grip or a strength that is NaN or negative"
    } else if !within(&drift, FARTHEST) || !within(&ground, 2.0) || !within(&lag, FARTHEST) {
        "has a field that is NaN or huge"
    } else {
        return None;
    })
}

fn drive_fault(drive: &Drive) -> Option<&'static str> {
    let Drive { corner, wheel_radius, acceleration, top_speed, grip, throttle, brake, .. } = *drive;
    Some(if !SIZES.contains(&wheel_radius) || !within(&corner, FARTHEST) {
        "has wheels whose radius is zero, NaN or huge"
    } else if ![acceleration, top_speed, grip].iter().all(|it| (0.0..=FARTHEST).contains(it)) {
        "has an engine or a grip that is NaN, huge or negative"
    } else if !within(&[throttle, brake, drive.steering], 2.0)
        || !within(&drive.roll_speeds, STRONGEST)
    {
        "is driven with a NaN"
    } else {
        return None;
    })
}
