//! Contacts, casts and the limits of prediction.
//!
//! A tree's shape depends on its history, and a restored game has another history. So every
//! result is sorted, and every tie is broken by the colliders' order.

mod index;
mod pair;
mod rotation;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::collections::{HashMap, HashSet};

use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{Ray, RayCast};
use plugin_api::abi::{Collider, Contact, Detour};

use index::Index;
use pair::{Mover, Touch, has};

/// A gap this small counts as resting against something.
const RESTING_GAP: f32 = 0.005;
/// An overlap this deep shows that the game lets the two pass through each other.
const PASSING_DEPTH: f32 = 0.05;

/// A group (0 for this tick's list) and an index in it.
type Id = [u32; 2];

/// The colliders of one state.
#[derive(Default)]
pub struct World {
    listed: Index,
    /// Whether `listed`'s tree is out of date. It is refreshed on first use.
    stale: bool,
    stored: HashMap<u64, Index>,
    groups: Vec<u64>,
    /// A tree of the groups that are not empty, and the number of the group at each leaf.
    group_tree: (Bvh, Vec<u32>),
}

impl World {
    pub fn store(&mut self, key: u64, colliders: &[Collider]) {
        let fixed = |c: &Collider| Collider {
            flags: c.flags | Collider::FIXED,
            motion: [0.0; 3],
            heading: [0.0; 3],
            ..*c
        };
        self.stored.insert(key, Index::of(&colliders.iter().map(fixed).collect::<Vec<_>>()));
        self.groups.clear();
    }

    pub fn set(&mut self, colliders: &[Collider], groups: &[u64]) {
        let [new, old]: [&[u8]; 2] = [colliders, &self.listed.colliders].map(bytemuck::cast_slice);
        if new != old {
            colliders.clone_into(&mut self.listed.colliders);
            self.stale = true;
        }
        if self.groups != groups {
            groups.clone_into(&mut self.groups);
            let kept: HashSet<&u64> = groups.iter().collect();
            self.stored.retain(|key, _| kept.contains(key));
            let bounded = (1..)
                .zip(groups)
                .filter_map(|(group, key)| Some((self.stored.get(key)?.bounds()?, group)));
            let (bounds, numbers): (Vec<Aabb>, Vec<u32>) = bounded.unzip();
            self.group_tree = (Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds), numbers);
        }
    }

    pub fn count(&self) -> usize {
        self.stored.values().chain([&self.listed]).map(|group| group.colliders.len()).sum()
    }

    /// Every colliding pair, in order. A swept collider stops at the first solid thing.
    pub fn contacts(&mut self) -> Vec<Contact> {
        self.refresh();
        let mut pairs: Vec<(Id, Id)> =
            self.listed.neighbours().into_iter().map(|(a, b)| ([0, a], [0, b])).collect();
        let near_groups = self.listed.usable().take_while(|_| !self.groups.is_empty());
        for (index, collider) in near_groups.filter(|(_, c)| !has(c, Collider::FIXED)) {
            let bounds = pair::bounds(collider);
            let near = self.search_groups(|other| other.intersects(&bounds));
            pairs.extend(
                near.filter(|id| pair::interact(collider, self.get(*id)))
                    .map(|id| ([0, index], id)),
            );
        }
        let touch = |(a, b)| Some((a, b, pair::touch(self.get(a), self.get(b))?));
        let mut touches: Vec<(Id, Id, Touch)> = pairs.into_iter().filter_map(touch).collect();
        touches.sort_unstable_by(|x, y| {
            x.2.time.total_cmp(&y.2.time).then((x.0, x.1).cmp(&(y.0, y.1)))
        });

        let mut stopped: HashSet<Id> = HashSet::new();
        touches.retain(|(a, b, _)| {
            let swept = || [*a, *b].into_iter().filter(|id| has(self.get(*id), Collider::SWEPT));
            let reached = swept().all(|id| !stopped.contains(&id));
            if reached
                && !has(self.get(*a), Collider::TRIGGER)
                && !has(self.get(*b), Collider::TRIGGER)
            {
                stopped.extend(swept());
            }
            reached
        });
        let back = |id: Id, touch: &Touch| Vec3::from(self.get(id).motion) * (touch.time - 1.0);
        touches
            .iter()
            .map(|(a, b, touch)| contact(*a, *b, touch, [back(*a, touch), back(*b, touch)]))
            .collect()
    }

    /// The first solid collider along the probe's motion. `a_back` is the way from it to the start.
    pub fn cast(&mut self, probe: &Collider) -> Option<Contact> {
        let motion = Vec3::from(probe.motion);
        if !pair::is_usable(probe) || motion == Vec3::ZERO {
            return None;
        }
        self.refresh();
        let ray = Ray::new(probe.position.into(), motion);
        let reach = pair::bounds(&Collider { motion: [0.0; 3], ..*probe }).half_extents();
        let earliest = Cell::new(1.0);
        let in_the_way = |bounds: &Aabb| {
            Aabb::new(bounds.mins - reach, bounds.maxs + reach)
                .intersects_local_ray(&ray, earliest.get())
        };
        let hits = self.search(in_the_way).filter_map(|id| {
            let target = Some(self.get(id))
                .filter(|c| !has(c, Collider::TRIGGER) && pair::interact(probe, c))?;
            let touch = pair::cast(probe, target)?;
            earliest.set(touch.time.min(earliest.get()));
            Some((id, touch))
        });
        let (id, touch) = hits.min_by(|x, y| x.1.time.total_cmp(&y.1.time).then(x.0.cmp(&y.0)))?;
        Some(contact([0, 0], id, &touch, [-motion * touch.time, Vec3::ZERO]))
    }

    /// The colliders that would run into something solid in the next tick, and how far each can go.
    pub fn detours(&mut self) -> Vec<Detour> {
        self.refresh();
        let moving = self
            .listed
            .usable()
            .filter(|(_, c)| c.heading != [0.0; 3] && !has(c, Collider::TRIGGER));
        let detour = |(index, collider): (u32, &Collider)| {
            let heading = self.free_heading(index, collider).to_array();
            (heading != collider.heading).then_some(Detour { index, heading })
        };
        moving.filter_map(detour).collect()
    }

    pub fn colliders(&mut self) -> Vec<Collider> {
        self.refresh();
        (0..=self.groups.len() as u32)
            .flat_map(|group| self.group(group).usable())
            .map(|(_, c)| *c)
            .collect()
    }

    /// A body slides along what it rests on, and stops at anything else.
    fn free_heading(&self, index: u32, body: &Collider) -> Vec3 {
        let mut heading = Vec3::from(body.heading);
        let bounds = pair::bounds(body);
        let near = self.search(|other| other.intersects(&bounds)).filter(|id| *id != [0, index]);
        let solid = near
            .map(|id| self.get(id))
            .filter(|c| !has(c, Collider::TRIGGER) && pair::interact(body, c));
        let mut ahead = Vec::new();
        for other in solid {
            match pair::overlap((body, Vec3::ZERO), (other, Vec3::ZERO), RESTING_GAP) {
                Some(touch) if touch.depth > PASSING_DEPTH => {}
                Some(Touch { normal, .. }) => {
                    heading -= normal * (heading - Vec3::from(other.heading)).dot(normal).min(0.0)
                }
                None => ahead.push(Mover::leaving(other, other.heading.into())),
            }
        }
        let times =
            ahead.into_iter().filter_map(|other| pair::sweep(Mover::leaving(body, heading), other));
        heading * times.map(|touch| touch.time).fold(1.0, f32::min)
    }

    fn refresh(&mut self) {
        if std::mem::take(&mut self.stale) {
            self.listed.refresh();
        }
    }

    fn group(&self, group: u32) -> &Index {
        if group == 0 { &self.listed } else { &self.stored[&self.groups[group as usize - 1]] }
    }

    fn get(&self, [group, index]: Id) -> &Collider {
        &self.group(group).colliders[index as usize]
    }

    fn search(&self, wanted: impl Fn(&Aabb) -> bool + Copy) -> impl Iterator<Item = Id> {
        self.listed.search(wanted).map(|index| [0, index]).chain(self.search_groups(wanted))
    }

    fn search_groups(&self, wanted: impl Fn(&Aabb) -> bool + Copy) -> impl Iterator<Item = Id> {
        let (tree, numbers) = &self.group_tree;
        let groups =
            tree.leaves(move |node| wanted(&node.aabb())).map(|leaf| numbers[leaf as usize]);
        groups.flat_map(move |group| {
            self.group(group).search(wanted).map(move |index| [group, index])
        })
    }
}

fn contact(a: Id, b: Id, touch: &Touch, [a_back, b_back]: [Vec3; 2]) -> Contact {
    let (normal, point) = (touch.normal.into(), touch.point.into());
    Contact {
        a,
        b,
        normal,
        point,
        depth: touch.depth,
        a_back: a_back.into(),
        b_back: b_back.into(),
    }
}
