//! Keeps rapier's bodies the same as the game's list.
//!
//! A game has no handles. So a listed body is known by its values: it is where the last step left
//! it, or else it has the shapes of one that has gone missing, and the game has moved it.

use std::collections::{HashMap, VecDeque};

use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use plugin_api::abi::Collider as Record;
use plugin_api::abi::physics::{Motion, Rigid, Solid};
use rapier3d::prelude::*;
use serde::{Deserialize, Serialize};

use super::listed::Listed;
use super::mass::{self, Load, pose_of};
use super::seams::Seams;
use super::solver::{Borrowed, Solver, TICK_SECONDS, shape_of};
use crate::form::Kind;
use crate::index::Index;
use crate::shaped::Shaped;

/// A mesh of more patches than this gives rapier only those that something has come near.
const FEW_PATCHES: u32 = 2;
const PATCH_MARGIN: f32 = 0.5;
/// A loose body that fits in a sphere of this radius is swept against all that moves.
const SMALL_RADIUS: f32 = 0.35;
/// rapier's walker is thinner than the real one, so that the two do not push the same crate.
const WALKER_CORE: f32 = 0.8;

type Bits = [u32; size_of::<Motion>() / 4];

/// One of the game's bodies.
#[derive(Serialize, Deserialize, Clone)]
pub struct Entry {
    pub handle: RigidBodyHandle,
    /// It lasts as long as the game keeps the body.
    pub id: u32,
    /// As the last step left it.
    motion: Bits,
    /// A hash of all that rapier's body was made from.
    setup: u64,
    /// The force and the torque that rapier has for it.
    load: [Vec3; 2],
    /// Each with which of the body's solids it is, in that order and then by patch.
    borrowed: Vec<(u32, Borrowed)>,
}

#[derive(Serialize, Deserialize, Clone, Default)]
pub struct Roster {
    /// One for each listed body, unless that was left out.
    pub entries: Vec<Option<Entry>>,
    next_id: u32,
}

impl Roster {
    pub fn borrowed(&self) -> impl Iterator<Item = Borrowed> {
        self.entries.iter().flatten().flat_map(|entry| &entry.borrowed).map(|(_, it)| *it)
    }

    pub fn follow(&mut self, solver: &mut Solver, listed: &Listed, index: &Index, seams: &Seams) {
        let mut bytes = Vec::new();
        let setups = (0..listed.bodies.len())
            .map(|body| setup(Whose { body, listed, index, seams }, &mut bytes));
        let setups: Vec<u64> = setups.collect();
        let mut before = std::mem::take(&mut self.entries);
        self.entries = recognise(&mut before, listed, &setups);
        before.into_iter().flatten().for_each(|gone| solver.remove(gone.handle));

        for (body, slot) in self.entries.iter_mut().enumerate().filter(|it| listed.are_sound[it.0])
        {
            match slot {
                Some(entry) if entry.setup == setups[body] => {
                    entry.follow(solver, &listed.bodies[body])
                }
                _ => {
                    let known = slot.take().inspect(|changed| solver.remove(changed.handle));
                    let id = known.map_or(self.next_id, |known| known.id);
                    self.next_id = self.next_id.wrapping_add(u32::from(id == self.next_id));
                    *slot = Some(Entry::insert(
                        solver,
                        Whose { body, listed, index, seams },
                        id,
                        setups[body],
                    ));
                }
            }
        }
    }

    /// Gives rapier the patches of large meshes that a loose body could reach in this tick.
    pub fn add_near_patches(
        &mut self,
        solver: &mut Solver,
        listed: &Listed,
        index: &Index,
        seams: &Seams,
    ) {
        let large =
            (0..listed.solids.len() as u32).filter_map(|solid| match &index.form(solid)?.kind {
                Kind::Mesh(mesh) if mesh.patch_count() > FEW_PATCHES => Some((solid, mesh)),
                _ => None,
            });
        let mut reaches: Option<Vec<Aabb>> = None;
        for (solid, mesh) in large {
            let reaches = reaches.get_or_insert_with(|| self.reaches(solver, listed, index));
            let body = listed.solids[solid as usize].body as usize;
            let Some(entry) = &mut self.entries[body] else { continue };
            let inwards = index.get(solid).pose(Vec3::ZERO).inverse();
            for reach in reaches.iter().map(|reach| reach.transform_by(&inwards)) {
                for patch in mesh.patches(|bounds| bounds.intersects(&reach)) {
                    entry.attach(
                        solver,
                        Whose { body, listed, index, seams },
                        solid as usize,
                        patch,
                    );
                }
            }
        }
    }

    /// `loads` are those of walkers and cars.
    pub fn push(&mut self, solver: &mut Solver, listed: &Listed, loads: &[Load]) {
        for (body, (entry, own)) in self.entries.iter_mut().zip(&listed.bodies).enumerate() {
            let Some(entry) = entry.as_mut().filter(|_| own.kind == Rigid::LOOSE) else { continue };
            let outer = loads.get(body).copied().unwrap_or_default();
            let force = outer.force + Vec3::from(own.force);
            let mut load =
                [force + Vec3::from(own.central_force), outer.torque + Vec3::from(own.torque)];
            if own.acceleration != [0.0; 3] {
                load[0] += Vec3::from(own.acceleration) * mass::total(listed.solids_of(body));
            }
            if force != Vec3::ZERO {
                let rigid = &solver.bodies[entry.handle];
                let centre = *rigid.rotation() * rigid.mass_properties().local_mprops.local_com;
                load[1] -= centre.cross(force);
            }
            if std::mem::replace(&mut entry.load, load) != load {
                let rigid = &mut solver.bodies[entry.handle];
                rigid.reset_forces(true);
                rigid.reset_torques(true);
                rigid.add_force(load[0], true);
                rigid.add_torque(load[1], true);
            }
        }
    }

    /// Where rapier has moved each body.
    pub fn motions(&self, solver: &Solver, listed: &Listed) -> Vec<Motion> {
        let motion = |(entry, body): (&Option<Entry>, &Rigid)| match entry {
            Some(entry) if [Rigid::LOOSE, Rigid::DRIVEN].contains(&body.kind) => {
                let rigid = &solver.bodies[entry.handle];
                Motion {
                    position: rigid.translation().into(),
                    rotation: rigid.rotation().to_array(),
                    velocity: rigid.linvel().into(),
                    spin: rigid.angvel().into(),
                }
            }
            _ => body.motion,
        };
        self.entries.iter().zip(&listed.bodies).map(motion).collect()
    }

    /// Notes where rapier has left each body.
    pub fn remember(&mut self, motions: &[Motion]) {
        for (entry, motion) in self.entries.iter_mut().zip(motions) {
            entry.iter_mut().for_each(|entry| entry.motion = bytemuck::cast(*motion));
        }
    }

    /// So that they are recognised in the next tick.
    pub fn remember_walkers(&mut self, listed: &Listed, motions: &[Motion]) {
        for body in listed.strides.iter().map(|stride| stride.body as usize) {
            self.entries[body].iter_mut().for_each(|it| it.motion = bytemuck::cast(motions[body]));
        }
    }

    /// Has rapier's body made anew in the next tick. Returns which of the game's it is.
    pub fn spoil(&mut self, handle: RigidBodyHandle) -> Option<usize> {
        let body =
            self.entries.iter().position(|it| it.as_ref().is_some_and(|it| it.handle == handle))?;
        self.entries[body].as_mut()?.setup = 0;
        Some(body)
    }

    /// The room that each awake, loose solid might come into. Any may be knocked on by the fastest.
    fn reaches(&self, solver: &Solver, listed: &Listed, index: &Index) -> Vec<Aabb> {
        let speeds = listed.bodies.iter().zip(&listed.are_sound).filter(|(_, is_sound)| **is_sound);
        let fastest =
            speeds.map(|(it, _)| Vec3::from(it.motion.velocity).length()).fold(0.0, f32::max);
        let margin = PATCH_MARGIN + 2.0 * fastest.min(400.0) * TICK_SECONDS;
        let is_awake = |solid: &Solid| {
            let entry =
                self.entries[solid.body as usize].as_ref().map(|it| &solver.bodies[it.handle]);
            entry.is_some_and(|rigid| rigid.is_dynamic() && !rigid.is_sleeping())
        };
        let awake = (0..).zip(&listed.solids).filter(|(_, solid)| is_awake(solid));
        awake.map(|(solid, _)| index.get(solid).bounds().loosened(margin)).collect()
    }
}

/// Takes from `before` the entry of each listed body that has one.
fn recognise(before: &mut [Option<Entry>], listed: &Listed, setups: &[u64]) -> Vec<Option<Entry>> {
    let place = |bits: &Bits| [bits[0], bits[1], bits[2]];
    let listed_place = |body: usize| place(&bytemuck::cast(listed.bodies[body].motion));
    let unmoved = |body: usize| {
        let is_it =
            |it: &mut Entry| it.setup == setups[body] && place(&it.motion) == listed_place(body);
        before.get_mut(body).filter(|_| listed.are_sound[body])?.take_if(is_it)
    };
    let mut entries: Vec<Option<Entry>> = (0..setups.len()).map(unmoved).collect();

    // By both, then by its place alone, and then by its shapes alone.
    for (has_place, has_setup) in [(true, true), (true, false), (false, true)] {
        let key =
            |place: [u32; 3], setup: u64| (has_place.then_some(place), has_setup.then_some(setup));
        let mut missing: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (slot, entry) in
            before.iter().enumerate().filter_map(|(at, it)| Some((at, it.as_ref()?)))
        {
            missing.entry(key(place(&entry.motion), entry.setup)).or_default().push_back(slot);
        }
        if missing.is_empty() {
            break;
        }
        for (body, entry) in entries.iter_mut().enumerate() {
            if entry.is_none()
                && listed.are_sound[body]
                && let Some(slots) = missing.get_mut(&key(listed_place(body), setups[body]))
            {
                *entry = slots.pop_front().and_then(|slot| before[slot].take());
            }
        }
    }
    entries
}

fn setup(Whose { body, listed, index, seams }: Whose<'_>, bytes: &mut Vec<u8>) -> u64 {
    let Rigid { kind, locks, damping, .. } = listed.bodies[body];
    bytes.clear();
    bytes.extend_from_slice(bytemuck::bytes_of(&[
        kind,
        locks,
        damping[0].to_bits(),
        damping[1].to_bits(),
    ]));
    for (at, solid) in listed.range(body).zip(listed.solids_of(body)) {
        // The number of some geometry differs from runner to runner.
        let collider =
            Record { shape: solid.collider.shape.min(Record::FIRST_GEOMETRY), ..solid.collider };
        bytes.extend_from_slice(bytemuck::bytes_of(&Solid { body: 0, collider, ..*solid }));
        bytes.push(u8::from(kind == Rigid::FIXED && seams.has(at)));
        bytes.extend(index.form(at as u32).iter().flat_map(|form| form.id.to_le_bytes()));
    }
    cabinet_protocol::hash(bytes)
}

/// One of the listed bodies.
#[derive(Clone, Copy)]
struct Whose<'a> {
    body: usize,
    listed: &'a Listed,
    /// All the solids, in their places.
    index: &'a Index,
    seams: &'a Seams,
}

impl Entry {
    fn insert(solver: &mut Solver, whose: Whose<'_>, id: u32, setup: u64) -> Self {
        let Whose { listed, body, index, .. } = whose;
        let own = &listed.bodies[body];
        let kind = match own.kind {
            Rigid::FIXED => RigidBodyType::Fixed,
            Rigid::LOOSE => RigidBodyType::Dynamic,
            _ => RigidBodyType::KinematicVelocityBased,
        };
        let is_swept = |solid: usize| {
            let shaped = index.get(solid as u32);
            shaped.has(Record::SWEPT) || shaped.bounds().half_extents().max_element() < SMALL_RADIUS
        };
        let rigid = RigidBodyBuilder::new(kind)
            .pose(pose_of(&own.motion))
            .locked_axes(LockedAxes::from_bits_truncate(own.locks as u8))
            .linear_damping(if own.kind == Rigid::LOOSE { own.damping[0] } else { 0.0 })
            .angular_damping(if own.kind == Rigid::LOOSE { own.damping[1] } else { 0.0 })
            .ccd_enabled(own.kind == Rigid::LOOSE && listed.range(body).all(is_swept));
        let (handle, motion) = (solver.bodies.insert(rigid), [u32::MAX; _]);
        let mut entry =
            Self { handle, id, motion, setup, load: [Vec3::ZERO; 2], borrowed: Vec::new() };
        for solid in listed.range(body) {
            let patches = match index.form(solid as u32).map(|form| &form.kind) {
                Some(Kind::Mesh(mesh)) if mesh.patch_count() > FEW_PATCHES => 0,
                Some(Kind::Mesh(mesh)) => mesh.patch_count(),
                _ => 1,
            };
            (0..patches).for_each(|patch| entry.attach(solver, whose, solid, patch));
        }
        entry.follow(solver, own);
        entry
    }

    /// Gives rapier whatever the game has changed.
    fn follow(&mut self, solver: &mut Solver, own: &Rigid) {
        let mut motion = mass::locked(own.motion, own.locks);
        match own.kind {
            Rigid::DRIVEN => {
                let gained = Vec3::from(own.acceleration) * TICK_SECONDS;
                motion.velocity = (Vec3::from(motion.velocity) + gained).into();
            }
            Rigid::LOOSE => {}
            _ => (motion.velocity, motion.spin) = ([0.0; 3], [0.0; 3]),
        }
        // rapier has not seen a walker's own move.
        let (before, is_walker) =
            (bytemuck::cast::<_, Motion>(self.motion), own.kind == Rigid::WALKER);
        if is_walker && solver.bodies[self.handle].translation() != motion.position.into()
            || (before.position, before.rotation) != (motion.position, motion.rotation)
        {
            solver.bodies[self.handle].set_position(pose_of(&motion), true);
        }
        if !is_walker && (before.velocity, before.spin) != (motion.velocity, motion.spin) {
            solver.bodies[self.handle].set_linvel(motion.velocity.into(), true);
            solver.bodies[self.handle].set_angvel(motion.spin.into(), true);
        }
    }

    /// Adds a solid, or one patch of it, unless rapier has that already. rapier gets no trigger.
    fn attach(&mut self, solver: &mut Solver, whose: Whose<'_>, solid: usize, patch: u32) {
        let Whose { listed, body, index, .. } = whose;
        let (own, kind) = (&listed.solids[solid], listed.bodies[body].kind);
        let (record, part) =
            (Shaped::plain(&own.collider), (solid - listed.range(body).start) as u32);
        let found =
            self.borrowed.binary_search_by_key(&(part, patch), |(part, it)| (*part, it.patch));
        let (Err(place), false) = (found, record.has(Record::TRIGGER)) else { return };
        let form = index.form(solid as u32);
        let shape = match (form, kind) {
            (Some(form), _) => shape_of(form, patch),
            (None, Rigid::WALKER) if part == 0 => {
                SharedShape::capsule_y(record.size[1], record.size[0] * WALKER_CORE)
            }
            (None, _) => record.with_shape(|shape| SharedShape(shape.clone_dyn().into())),
        };
        let [layer, heeded] = [record.layer, !record.ignores].map(Group::from_bits_retain);
        let mut hooks = ActiveHooks::empty();
        hooks.set(ActiveHooks::MODIFY_SOLVER_CONTACTS, whose.seams.has(solid));
        let collider = ColliderBuilder::new(shape)
            .position(record.pose(Vec3::ZERO))
            // With no mass, what is driven turns about its own position.
            .mass(if kind == Rigid::LOOSE { own.mass } else { 0.0 })
            .friction(own.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(own.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(InteractionGroups::new(layer, heeded, InteractionTestMode::And))
            .active_hooks(hooks)
            .user_data(part.into());
        let collider =
            solver.colliders.insert_with_parent(collider, self.handle, &mut solver.bodies);
        if let Some(form) = form {
            self.borrowed.insert(place, (part, Borrowed { collider, form: form.id, patch }));
        }
    }
}
