//! Contacts, casts and the limits of prediction.
//!
//! A tree gives what it finds in no fixed order. So every result is sorted, and every tie is broken
//! by the colliders' order.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use plugin_api::TICKS_PER_SECOND;
use plugin_api::abi::{Collider, Contact, Detour, physics};

use crate::form::Forms;
use crate::index::{Index, PREFETCHED_PAIRS};
use crate::pair::{self, SKIN, Touch};
use crate::shaped::Shaped;
use crate::sliding::{self, Id, Surroundings};
use crate::surface;
use crate::tree::{Beam, Region, Tree};

/// A solid that moves less than this in a tick cannot be seen to sink into anything.
const SLOW_HEADING: f32 = 0.05;

/// The colliders of one state.
#[derive(Default)]
pub struct World {
    pub forms: Forms,
    listed: Index,
    /// That of `forms`, when `listed` was last replaced.
    forms_version: u64,
    /// Whether `listed`'s tree is out of date. It is refreshed on first use.
    stale: bool,
    stored: HashMap<u64, Index>,
    groups: Vec<u64>,
    /// A tree of the groups that are not empty, by their places in `groups`.
    group_tree: Tree,
}

impl World {
    pub fn store(&mut self, key: u64, colliders: &[Collider]) {
        let fixed = |c: &Collider| Collider {
            flags: c.flags | Collider::FIXED,
            motion: [0.0; 3],
            heading: [0.0; 3],
            ..*c
        };
        let mut index = Index::default();
        index.replace(colliders.iter().map(fixed), &mut self.forms);
        index.refresh();
        self.stored.insert(key, index);
        self.groups.clear();
    }

    pub fn set(&mut self, colliders: &[Collider], groups: &[u64]) {
        let [new, old]: [&[u8]; 2] = [colliders, &self.listed.colliders].map(bytemuck::cast_slice);
        if new != old || self.forms_version != self.forms.version {
            self.listed.replace(colliders.iter().copied(), &mut self.forms);
            self.forms_version = self.forms.version;
            self.stale = true;
        }
        if self.groups != groups {
            groups.clone_into(&mut self.groups);
            let kept: HashSet<&u64> = groups.iter().collect();
            self.stored.retain(|key, _| kept.contains(key));
            let bounds = |key: &u64| self.stored.get(key)?.bounds();
            let filled = (0..).zip(groups).filter(|(_, key)| bounds(key).is_some());
            let bounds: Vec<Aabb> =
                groups.iter().map(|key| bounds(key).unwrap_or_else(Aabb::new_invalid)).collect();
            self.group_tree.rebuild(filled.map(|(place, _)| place).collect(), &bounds);
        }
    }

    pub fn count(&self) -> usize {
        self.stored.values().chain([&self.listed]).map(|group| group.colliders.len()).sum()
    }

    /// Every colliding pair, in order. A swept collider stops at the first solid thing.
    pub fn contacts(&mut self) -> Vec<Contact> {
        self.ordered_touches().iter().map(|(a, b, touch)| self.contact(*a, *b, touch)).collect()
    }

    /// The same, with what the API has gained since release 1.0.
    pub fn touches(&mut self) -> Vec<physics::Touch> {
        // For each collider, the flat surfaces that it has met.
        let mut met: HashMap<Id, Vec<(Vec3, f32)>> = HashMap::new();
        let touches = self.ordered_touches();
        let mut whole = |(a, b, touch): &(Id, Id, Touch)| {
            let (mut flags, mut onward) = (physics::Touch::BEGAN, [[0.0; 3]; 2]);
            let sides = [(*a, *b, touch.normal), (*b, *a, -touch.normal)];
            for (side, (me, other, normal)) in sides.into_iter().enumerate() {
                let (body, block) = (self.get(me), self.get(other));
                if body.has(Collider::FIXED | Collider::TRIGGER) || block.has(Collider::TRIGGER) {
                    continue;
                }
                if body.motion != [0.0; 3] {
                    onward[side] = sliding::onward(self, me, &Touch { normal, ..*touch }).into();
                } else if block.shape == Collider::CUBOID || block.is_mesh() {
                    let planes = met.entry(me).or_default();
                    let is_same = |(known, depth): &(Vec3, f32)| {
                        known.dot(normal) > 0.9999 && (depth - touch.depth).abs() < 2.0 * SKIN
                    };
                    match planes.iter().any(is_same) {
                        true => flags |= physics::Touch::REPEATS[side],
                        false if planes.len() < 8 => planes.push((normal, touch.depth)),
                        false => {}
                    }
                }
            }
            let closing = Vec3::from(self.get(*b).heading) - Vec3::from(self.get(*a).heading);
            let speed = closing.dot(touch.normal).max(0.0) * TICKS_PER_SECOND as f32;
            physics::Touch {
                contact: self.contact(*a, *b, touch),
                impulse: 0.0,
                speed,
                onward,
                flags,
            }
        };
        let mut all = Vec::with_capacity(touches.len());
        for batch in touches.chunks(PREFETCHED_PAIRS) {
            let ids = batch.iter().flat_map(|(a, b, _)| [a, b]);
            self.listed.prefetch(ids.filter(|[group, _]| *group == 0).map(|[_, index]| *index));
            all.extend(batch.iter().map(&mut whole));
        }
        all
    }

    /// The first solid collider along the probe's motion. `a_back` is the way from it to the start.
    pub fn cast(&mut self, probe: &Collider) -> Option<Contact> {
        self.refresh();
        let (earliest, reach) = (Cell::new(1.0), pair::reach(probe));
        let beam = Beam::new(probe.position.into(), probe.motion.into(), reach, &earliest);
        let near = self.search(beam);
        let (id, touch) = pair::first_hit(probe, near.map(|id| (id, self.get(id))), &earliest)?;
        let a_back = (-Vec3::from(probe.motion) * touch.time).into();
        Some(Contact { a_back, ..touch.contact([0, 0], id) })
    }

    /// The colliders that would run into something solid in the next tick, and how far each can go.
    pub fn detours(&mut self) -> Vec<Detour> {
        self.refresh();
        let is_moving = |it: &Shaped<'_>| match it.has(Collider::SOLID) {
            true => !it.has(Collider::SCENERY) && Vec3::from(it.heading).length() > SLOW_HEADING,
            false => it.heading != [0.0; 3] && !it.is_mesh(),
        };
        let moving =
            self.listed.usable().filter(|(_, it)| is_moving(it) && !it.has(Collider::TRIGGER));
        let detour = |(index, collider): (u32, Shaped<'_>)| {
            let heading = sliding::free_heading(self, index, collider).to_array();
            (heading != collider.heading).then_some(Detour { index, heading })
        };
        moving.filter_map(detour).collect()
    }

    pub(crate) fn usable(&mut self) -> impl Iterator<Item = Shaped<'_>> {
        self.refresh();
        let groups = self.groups.iter().filter_map(|key| self.stored.get(key));
        [&self.listed].into_iter().chain(groups).flat_map(Index::usable).map(|(_, it)| it)
    }

    fn ordered_touches(&mut self) -> Vec<(Id, Id, Touch)> {
        let is_solid = |collider: &Collider| collider.flags & Collider::SOLID != 0;
        if self.group_tree.bounds().is_none() && self.listed.colliders.iter().all(is_solid) {
            return Vec::new();
        }
        self.refresh();
        let (mut touches, mut has_swept) = (Vec::new(), false);
        self.neighbours(|a, b| {
            let (one, other) = (self.get(a), self.get(b));
            has_swept |= one.has(Collider::SWEPT) || other.has(Collider::SWEPT);
            pair::touches(one, other, |touch| {
                touches.extend(self.over_seams(a, b, touch).map(|touch| (a, b, touch)));
            });
        });
        touches.sort_by_cached_key(|(a, b, touch)| rank(*a, *b, touch.time));
        if has_swept {
            self.stop_swept(&mut touches);
        }
        touches
    }

    /// Leaves out what a swept collider would touch after the first solid thing.
    fn stop_swept(&self, touches: &mut Vec<(Id, Id, Touch)>) {
        let mut stopped: HashSet<Id> = HashSet::new();
        touches.retain(|(a, b, _)| {
            let swept = || [*a, *b].into_iter().filter(|id| self.get(*id).has(Collider::SWEPT));
            let reached = swept().all(|id| !stopped.contains(&id));
            if reached && [a, b].iter().all(|id| !self.get(**id).has(Collider::TRIGGER)) {
                stopped.extend(swept());
            }
            reached
        });
    }

    /// Gives the pairs that may collide and whose bounds meet. The first of each is in the list.
    fn neighbours(&self, mut each: impl FnMut(Id, Id)) {
        self.listed.neighbours(|a, b| each([0, a], [0, b]));
        let Some(all_groups) = self.group_tree.bounds() else { return };
        let near_groups = self.listed.search(all_groups);
        for index in near_groups.filter(|index| !self.listed.get(*index).has(Collider::FIXED)) {
            let collider = self.listed.get(index);
            let near = self.search_groups(self.listed.bounds_of(index));
            near.filter(|id| pair::collide(&collider, &self.get(*id)))
                .for_each(|id| each([0, index], id));
        }
    }

    /// The touch with the whole surface, if either of the two is a box that is part of one.
    fn over_seams(&self, a: Id, b: Id, mut touch: Touch) -> Option<Touch> {
        for (me, other, towards_me) in [(a, b, 1.0), (b, a, -1.0)] {
            let (body, block) = (self.get(me), self.get(other));
            let is_passed = body.has(Collider::TRIGGER) || block.has(Collider::TRIGGER);
            if block.shape != Collider::CUBOID
                || body.has(Collider::FIXED)
                || body.is_mesh()
                || is_passed
            {
                continue;
            }
            let (around, own) = (body.bounds(), block.bounds());
            let near = self.search(Aabb::new(around.mins.max(own.mins), around.maxs.min(own.maxs)));
            let neighbours: Vec<Shaped<'_>> = (near.filter(|id| ![a, b].contains(id)))
                .map(|id| self.get(id))
                .filter(|it| surface::continues(block, *it, body))
                .collect();
            if !neighbours.is_empty() {
                let seen = Touch { normal: touch.normal * towards_me, ..touch };
                let smooth = surface::smoothed(seen, body, block, &neighbours)?;
                touch = Touch { normal: smooth.normal * towards_me, ..smooth };
            }
        }
        Some(touch)
    }

    fn contact(&self, a: Id, b: Id, touch: &Touch) -> Contact {
        let back = |id: Id| (Vec3::from(self.get(id).motion) * (touch.time - 1.0)).into();
        Contact { a_back: back(a), b_back: back(b), ..touch.contact(a, b) }
    }

    fn refresh(&mut self) {
        if std::mem::take(&mut self.stale) {
            self.listed.refresh();
        }
    }

    #[inline]
    pub(crate) fn group(&self, group: u32) -> &Index {
        if group == 0 { &self.listed } else { &self.stored[&self.groups[group as usize - 1]] }
    }

    fn search(&self, region: impl Region) -> impl Iterator<Item = Id> {
        self.listed.search(region).map(|index| [0, index]).chain(self.search_groups(region))
    }

    fn search_groups(&self, region: impl Region) -> impl Iterator<Item = Id> {
        let groups = self.group_tree.search(region).map(|place| place + 1);
        groups.flat_map(move |group| {
            self.group(group).search(region).map(move |index| [group, index])
        })
    }
}

/// One number that orders touches by time, as `total_cmp` does, and then by their colliders.
fn rank([_, a]: Id, [group, b]: Id, time: f32) -> u128 {
    let time = if time.is_sign_negative() { !time.to_bits() } else { time.to_bits() | 1 << 31 };
    [time, a, group, b].into_iter().fold(0, |rank, part| rank << 32 | u128::from(part))
}

impl Surroundings for World {
    #[inline]
    fn get(&self, [group, index]: Id) -> Shaped<'_> {
        self.group(group).get(index)
    }

    fn within(&self, bounds: &Aabb) -> Vec<Id> {
        let mut near: Vec<Id> = self.search(*bounds).collect();
        near.sort_unstable();
        near
    }
}
