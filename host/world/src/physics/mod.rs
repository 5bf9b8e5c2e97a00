//! One step of a game's solids.
//!
//! The game's own values are the truth. What is remembered between steps, such as contacts and
//! sleep, only makes the next step steadier and faster. Without it, the step starts from the list.

mod car;
mod footing;
mod impacts;
mod joints;
mod listed;
mod mass;
mod roster;
mod scene;
mod seams;
mod solver;
mod touches;
mod walker;

use std::collections::{HashMap, VecDeque};
use std::mem;
use std::sync::Arc;

use glam::Vec3;
use plugin_api::abi::Collider;
use plugin_api::abi::physics::{Joint, Message, Motion, Refusal, Rigid, Touch};
use rapier3d::prelude::ColliderSet;
use serde::{Deserialize, Serialize};

use crate::form::{Form, Forms};
use crate::index::Index;
use joints::Joints;
pub use listed::Listed;
pub(crate) use listed::is_figure;
use mass::Load;
pub use mass::strike;
use roster::Roster;
use scene::Scene;
use seams::Seams;
use solver::{Solver, Workspace};
use touches::{Meeting, Touching};

/// Saved memory of another format is dropped. Raise it with any change to what `Memory` holds.
const MEMORY_FORMAT: u8 = 1;

#[derive(Serialize, Deserialize, Clone, Default)]
struct Memory {
    solver: Solver,
    roster: Roster,
    joints: Joints,
    touching: Touching,
    gravity: [f32; 3],
}

#[derive(Clone, Default)]
enum Remembered {
    #[default]
    Nothing,
    /// It is read at the next step, which brings the forms that it needs.
    Saved(Arc<[u8]>),
    Live(Box<Memory>),
}

#[derive(Default)]
pub struct Physics {
    remembered: Remembered,
    /// By the tick, for rolling back.
    checkpoints: VecDeque<(u64, Remembered)>,
    has_stepped: bool,
    workspace: Workspace,
    index: Index,
    seams: Seams,
    /// The two ends of each joint of the last step, in the world.
    pub(crate) joint_ends: Vec<[Vec3; 2]>,
}

/// The answer to `Verb::Step`.
pub struct Stepped {
    motions: Vec<Motion>,
    listed: Listed,
    touches: Vec<Touch>,
}

impl Stepped {
    pub fn to_bytes(&self) -> Vec<u8> {
        let Listed { strides, drives, refusals, .. } = &self.listed;
        let (refusals, causes): (Vec<Refusal>, Vec<&str>) =
            refusals.iter().map(|(it, cause)| (*it, &**cause)).unzip();
        let answer = Message::default().with(&self.motions).with(strides).with(drives);
        answer.with(&self.touches).with(&refusals).with(causes.join("\n").as_bytes()).0
    }
}

/// # Memory
impl Physics {
    /// What it remembers. It is empty if that is nothing.
    pub fn save(&self) -> Vec<u8> {
        match &self.remembered {
            Remembered::Nothing => Vec::new(),
            Remembered::Saved(bytes) => bytes.to_vec(),
            Remembered::Live(memory) => {
                let colliders = memory.solver.without_forms(memory.roster.borrowed());
                postcard::to_extend(&(memory, colliders), vec![MEMORY_FORMAT]).unwrap_or_default()
            }
        }
    }

    /// rapier trusts every index in these bytes. So they must be what `save` gave on this computer,
    /// and never come from a game or from someone else's file.
    pub fn restore(&mut self, bytes: &[u8]) {
        let is_ours = bytes.first() == Some(&MEMORY_FORMAT);
        self.replace(if is_ours { Remembered::Saved(bytes.into()) } else { Remembered::Nothing });
    }

    /// Keeps a copy for `roll_back`, which costs far less than saving. Those before `oldest` go.
    pub fn keep_checkpoint(&mut self, tick: u64, oldest: u64) {
        self.checkpoints.retain(|(kept, _)| (oldest..tick).contains(kept));
        self.checkpoints.push_back((tick, self.remembered.clone()));
    }

    pub fn roll_back(&mut self, tick: u64) {
        let found = self.checkpoints.iter().find(|(kept, _)| *kept == tick);
        self.replace(found.map(|(_, remembered)| remembered.clone()).unwrap_or_default());
    }

    /// A tick with no step has listed nothing, so all is forgotten.
    pub fn end_tick(&mut self) {
        if !mem::take(&mut self.has_stepped) {
            self.replace(Remembered::Nothing);
        }
    }

    fn replace(&mut self, remembered: Remembered) {
        if matches!(mem::replace(&mut self.remembered, remembered), Remembered::Live(_)) {
            self.workspace = Workspace::default();
            self.joint_ends.clear();
        }
    }

    fn recall(&mut self) -> Option<Box<Memory>> {
        let bytes = match mem::take(&mut self.remembered) {
            Remembered::Nothing => return None,
            Remembered::Live(memory) => return Some(memory),
            Remembered::Saved(bytes) => bytes,
        };
        let (mut memory, colliders): (Box<Memory>, ColliderSet) =
            postcard::from_bytes(&bytes[1..]).ok()?;
        let forms =
            (0..self.index.colliders.len() as u32).filter_map(|solid| self.index.form(solid));
        let forms: HashMap<u64, Arc<Form>> = forms.map(|form| (form.id, form.clone())).collect();
        memory.solver.put_back(colliders, memory.roster.borrowed(), &forms);
        Some(memory)
    }
}

/// # Stepping
impl Physics {
    pub fn step(&mut self, mut listed: Listed, forms: &mut Forms) -> Stepped {
        self.has_stepped = true;
        listed.check(forms);
        let before: Vec<Motion> = listed.bodies.iter().map(|body| body.motion).collect();
        let has_trigger = listed.solids.iter().any(|it| it.collider.flags & Collider::TRIGGER != 0);
        let has_walker = !listed.strides.is_empty();
        self.place(&listed, &before, forms);
        let remembered = self.recall();
        let is_guessing = remembered.is_none() && listed.step.goes_on != 0;
        if has_walker || !listed.drives.is_empty() || has_trigger && is_guessing {
            self.index.refresh();
        }
        let mut memory = remembered.unwrap_or_default();
        let Memory { solver, roster, joints, touching, gravity } = &mut *memory;
        self.seams.follow(&self.index.colliders);
        roster.follow(solver, &listed, &self.index, &self.seams);
        roster.add_near_patches(solver, &listed, &self.index, &self.seams);
        joints.follow(solver, &listed.joints, roster);
        if mem::replace(gravity, listed.step.gravity) != listed.step.gravity {
            solver.bodies.iter_mut().for_each(|(_, body)| body.wake_up(true));
        }
        if has_trigger && is_guessing {
            let mut meetings = Vec::new();
            touches::trigger_meetings(&self.index, &listed, &mut meetings);
            touching.follow(meetings, (&listed, roster), false);
        }

        let are_joined = joined(&listed);
        let (floors, loads) = self.lean_and_roll(&mut listed, &before, &are_joined);
        roster.push(solver, &listed, &loads);
        let spoiled = solver.step(&mut self.workspace, listed.step.gravity.into(), &self.seams);
        let mut motions = roster.motions(solver, &listed);
        for body in spoiled.into_iter().filter_map(|handle| roster.spoil(handle)) {
            listed.refuse(listed.range(body).start, "has been driven to NaN by huge forces");
        }

        let mut meetings = touches::solver_meetings(solver, roster, &listed, &self.index);
        roster.remember(&motions);
        impacts::keep_out(&meetings, &listed, &self.index, &mut motions);
        if has_walker {
            self.place(&listed, &motions, forms);
            self.index.refresh();
            self.walk(&mut listed, &mut motions, (&are_joined, &floors), &mut meetings);
        }
        roster.remember_walkers(&listed, &motions);
        if has_trigger {
            self.place(&listed, &motions, forms);
            self.index.refresh();
            touches::trigger_meetings(&self.index, &listed, &mut meetings);
        }
        let touches = touching.follow(meetings, (&listed, roster), is_guessing);
        self.joint_ends = listed.joints.iter().map(|joint| ends(joint, &motions)).collect();
        self.remembered = Remembered::Live(memory);
        Stepped { motions, listed, touches }
    }

    /// Puts each solid in `index`, with how far it has come in this tick.
    fn place(&mut self, listed: &Listed, motions: &[Motion], forms: &mut Forms) {
        let placed = listed.solids.iter().map(|solid| {
            let body = solid.body as usize;
            let (own, motion) = (&listed.bodies[body], motions[body]);
            let moved = Vec3::from(motion.position) - Vec3::from(own.motion.position);
            // With a NaN, it is in no tree.
            let moved = if listed.are_sound[body] { moved } else { Vec3::NAN };
            Collider {
                motion: moved.into(),
                heading: [0.0; 3],
                ..solid.placed(&Rigid { motion, ..*own })
            }
        });
        self.index.replace(placed, forms);
    }

    /// Returns what each walker stands on, and the forces of walkers and wheels on each body.
    fn lean_and_roll(
        &self,
        listed: &mut Listed,
        motions: &[Motion],
        are_joined: &[bool],
    ) -> (Vec<Option<u32>>, Vec<Load>) {
        let mut drives = mem::take(&mut listed.drives);
        let has_any = !drives.is_empty() || !listed.strides.is_empty();
        let mut loads = vec![Load::default(); if has_any { motions.len() } else { 0 }];
        let scene = Scene { listed, index: &self.index, motions, are_joined };
        drives.iter_mut().for_each(|drive| car::roll(&scene, drive, &mut loads));
        let floors = listed.strides.iter().map(|it| walker::lean(&scene, it, &mut loads)).collect();
        listed.drives = drives;
        (floors, loads)
    }

    /// Each walker meets those before it where they have got to.
    fn walk(
        &self,
        listed: &mut Listed,
        motions: &mut [Motion],
        (are_joined, floors): (&[bool], &[Option<u32>]),
        meetings: &mut Vec<Meeting>,
    ) {
        let mut strides = listed.strides.clone();
        for (stride, floor) in strides.iter_mut().zip(floors) {
            let scene = Scene { listed, index: &self.index, motions, are_joined };
            let motion = walker::walk(&scene, stride, *floor, meetings);
            motions[stride.body as usize] = motion;
        }
        listed.strides = strides;
    }
}

fn joined(listed: &Listed) -> Vec<bool> {
    let mut are_joined = vec![false; listed.bodies.len()];
    for body in listed.joints.iter().flat_map(|joint| joint.bodies).filter(|it| *it != Joint::WORLD)
    {
        are_joined[body as usize] = true;
    }
    are_joined
}

fn ends(joint: &Joint, motions: &[Motion]) -> [Vec3; 2] {
    [0, 1].map(|end| {
        let pose = motions.get(joint.bodies[end] as usize).map(mass::pose_of).unwrap_or_default();
        pose * Vec3::from(joint.points[end])
    })
}
