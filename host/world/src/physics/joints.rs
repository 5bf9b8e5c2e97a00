//! Keeps rapier's joints the same as the game's list. One that has changed is made anew.

use std::collections::HashMap;

use glam::Vec3;
use plugin_api::abi::physics::Joint;
use rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

use super::roster::Roster;
use super::solver::Solver;
use crate::rotation;

/// A motor's gain. It is so high that only its strength holds it back.
const MOTOR_GAIN: f32 = 1e6;

#[derive(Serialize, Deserialize, Clone, Default)]
pub struct Joints {
    /// Each with a hash of all that it was made from.
    made: Vec<(u64, ImpulseJointHandle)>,
    /// The body that stands for the world.
    world: Option<RigidBodyHandle>,
}

impl Joints {
    pub fn follow(&mut self, solver: &mut Solver, listed: &[Joint], roster: &Roster) {
        let mut spare: HashMap<u64, Vec<ImpulseJointHandle>> = HashMap::new();
        let before = std::mem::take(&mut self.made);
        before.iter().for_each(|(key, handle)| spare.entry(*key).or_default().push(*handle));
        for joint in listed {
            let [first, second] =
                joint.bodies.map(|body| match roster.entries.get(body as usize) {
                    Some(Some(entry)) => entry.handle,
                    _ => *self
                        .world
                        .get_or_insert_with(|| solver.bodies.insert(RigidBodyBuilder::fixed())),
                });
            let handles = [first, second].map(|it| <[u32; 2]>::from(it.into_raw_parts()));
            let record = Joint { bodies: [0; 2], ..*joint };
            let key = cabinet_protocol::hash(
                &[bytemuck::bytes_of(&record), bytemuck::bytes_of(&handles)].concat(),
            );
            // rapier measures its second body against its first.
            let handle = (spare.get_mut(&key).and_then(Vec::pop))
                .unwrap_or_else(|| solver.joints.insert(second, first, generic(joint), true));
            self.made.push((key, handle));
        }
        for (_, handle) in before.iter().filter(|(key, handle)| spare[key].contains(handle)) {
            solver.joints.remove(*handle, true);
        }
    }
}

fn generic(joint: &Joint) -> GenericJoint {
    use JointAxis::{AngX, AngY, AngZ, LinX};
    let (locked, free): (_, &[JointAxis]) = match joint.kind {
        Joint::HINGE => (JointAxesMask::LOCKED_REVOLUTE_AXES, &[AngX]),
        Joint::SLIDER => (JointAxesMask::LOCKED_PRISMATIC_AXES, &[LinX]),
        Joint::BALL => (JointAxesMask::LOCKED_SPHERICAL_AXES, &[AngX, AngY, AngZ]),
        Joint::WELD => (JointAxesMask::LOCKED_FIXED_AXES, &[]),
        _ => (JointAxesMask::empty(), &[LinX]),
    };
    let along = GenericJoint::complete_ang_frame(Vec3::from(joint.axis).normalize());
    let frame = |end: usize| {
        Pose::from_parts(joint.points[end].into(), rotation::normalized(joint.turns[end]) * along)
    };
    let mut generic = GenericJoint::new(locked);
    generic.set_local_frame1(frame(1)).set_local_frame2(frame(0));
    generic.set_contacts_enabled(locked.is_empty());
    if locked.is_empty() {
        generic.coupled_axes = JointAxesMask::LIN_AXES;
    }
    for &axis in free {
        if joint.is_limited != 0 {
            generic.set_limits(axis, joint.limits);
        }
        if joint.strength > 0.0 {
            generic.set_motor_velocity(axis, joint.speed, MOTOR_GAIN);
            generic.set_motor_max_force(axis, joint.strength);
        } else if joint.stiffness > 0.0 || joint.damping > 0.0 {
            generic.set_motor_position(axis, joint.rest, joint.stiffness, joint.damping);
            generic.set_motor_model(axis, MotorModel::ForceBased);
        }
    }
    generic
}
