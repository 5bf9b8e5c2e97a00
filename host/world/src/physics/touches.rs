//! Which solids touch after a step, and which have begun or ceased to.

use std::collections::HashMap;

use glam::Vec3;
use plugin_api::abi::physics::{Motion, Touch};
use plugin_api::abi::{Collider, Contact};
use rapier3d::prelude::ContactPair;
use serde::{Deserialize, Serialize};

use super::listed::Listed;
use super::roster::{Entry, Roster};
use super::solver::Solver;
use crate::index::Index;
use crate::pair;

/// rapier has a contact from four times as far. One that has begun lasts until that ends.
const TOUCHING_GAP: f32 = 0.005;
/// With no memory of the tick before, two that close faster than this have only now met.
const MEETING_SPEED: f32 = 0.5;

/// A solid for as long as the game keeps it: its body's id, and which of the body's solids it is.
type SolidId = [u32; 2];

/// Two solids, by their places in the list.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub solids: [u32; 2],
    /// From the second towards the first.
    pub normal: Vec3,
    pub point: Vec3,
    /// It is negative for a gap.
    pub depth: f32,
    pub impulse: f32,
}

impl Meeting {
    /// One that was not rapier's, so nothing was pushed.
    pub fn of(solids: [u32; 2], normal: Vec3, point: Vec3, depth: f32) -> Self {
        Self { solids, normal, point, depth, impulse: 0.0 }
    }

    fn reversed(self) -> Self {
        Self { solids: [self.solids[1], self.solids[0]], normal: -self.normal, ..self }
    }
}

/// Those of rapier, of which a mesh may have one for each patch. `index` has the solids as they
/// were before the step.
pub fn solver_meetings(
    solver: &Solver,
    roster: &Roster,
    listed: &Listed,
    index: &Index,
) -> Vec<Meeting> {
    fn set(table: &mut Vec<u32>, (slot, _): (u32, u32), solid: u32) {
        table.resize(table.len().max(slot as usize + 1), 0);
        table[slot as usize] = solid;
    }
    // By rapier's handles: the first solid of each body, and the solid of each collider. Looking
    // either up for each pair would miss the cache.
    let (mut firsts, mut solids) = (Vec::new(), Vec::new());
    for (body, entry) in roster.entries.iter().enumerate() {
        entry.iter().for_each(|it| {
            set(&mut firsts, it.handle.into_raw_parts(), listed.range(body).start as u32)
        });
    }
    for (handle, collider) in solver.colliders.iter() {
        let first = collider.parent().map_or(0, |body| firsts[body.into_raw_parts().0 as usize]);
        set(&mut solids, handle.into_raw_parts(), first + collider.user_data as u32);
    }
    let meeting = |pair: &ContactPair| {
        let (mut impulse, mut deepest) = (0.0, None::<(f32, Vec3, Vec3)>);
        for manifold in
            pair.solver_manifolds().iter().filter(|it| !it.data.solver_contacts.is_empty())
        {
            for point in &manifold.points {
                impulse += point.data.impulse;
                if deepest.is_none_or(|(gap, ..)| point.dist < gap) {
                    deepest = Some((point.dist, point.local_p1, manifold.data.normal));
                }
            }
        }
        let (gap, point, normal) = deepest?;
        let solids =
            [pair.collider1, pair.collider2].map(|it| solids[it.into_raw_parts().0 as usize]);
        let point = index.get(solids[0]).pose(Vec3::ZERO) * point;
        Some(Meeting { solids, normal: -normal, point, depth: -gap, impulse })
    };
    solver.narrow_phase.contact_pairs().filter_map(meeting).collect()
}

/// Whatever overlaps a trigger, or has passed through it within its `motion`.
pub fn trigger_meetings(index: &Index, listed: &Listed, out: &mut Vec<Meeting>) {
    for (trigger, shaped) in index.usable().filter(|(_, it)| it.has(Collider::TRIGGER)) {
        for solid in index.search(index.bounds_of(trigger)) {
            let other = index.get(solid);
            let is_own = listed.solids[solid as usize].body == listed.solids[trigger as usize].body;
            let is_twice = other.has(Collider::TRIGGER) && solid < trigger;
            if !is_own && !is_twice && pair::interact(&shaped, &other) {
                pair::touches(shaped, other, |it| {
                    out.push(Meeting::of([trigger, solid], it.normal, it.point, it.depth));
                });
            }
        }
    }
}

/// The pairs that touched in the last tick, in order.
#[derive(Serialize, Deserialize, Clone, Default)]
pub struct Touching(Vec<[SolidId; 2]>);

impl Touching {
    /// `is_guessing` says that this holds only the pairs with a trigger, after a swap or an edit.
    pub fn follow(
        &mut self,
        meetings: Vec<Meeting>,
        (listed, roster): (&Listed, &Roster),
        is_guessing: bool,
    ) -> Vec<Touch> {
        let ids = solid_ids(listed, roster);
        let mut order: Vec<([SolidId; 2], u32)> = (meetings.iter().zip(0..))
            .filter_map(|(it, at)| {
                let [a, b] = [ids[it.solids[0] as usize]?, ids[it.solids[1] as usize]?];
                Some(([a.min(b), a.max(b)], at))
            })
            .collect();
        order.sort_unstable();

        let mut before = std::mem::take(&mut self.0).into_iter().peekable();
        let (mut touches, mut ended) = (Vec::with_capacity(order.len()), Vec::new());
        for same in order.chunk_by(|a, b| a.0 == b.0) {
            let key = same[0].0;
            ended.extend(std::iter::from_fn(|| before.next_if(|known| *known < key)));
            let was_touching = before.next_if_eq(&key).is_some();
            let meeting = merged(same.iter().map(|(_, at)| meetings[*at as usize]));
            if was_touching || meeting.impulse > 0.0 || meeting.depth > -TOUCHING_GAP {
                self.0.push(key);
                touches.push(touch(&meeting, listed, was_touching, is_guessing));
            }
        }
        ended.extend(before);
        if !ended.is_empty() {
            let places: HashMap<SolidId, u32> =
                ids.iter().zip(0..).filter_map(|(id, at)| Some(((*id)?, at))).collect();
            touches.extend(ended.iter().filter_map(|[a, b]| {
                let contact = Contact {
                    a: [0, *places.get(a)?],
                    b: [0, *places.get(b)?],
                    ..Contact::default()
                };
                Some(Touch { contact, flags: Touch::ENDED, ..Touch::default() })
            }));
        }
        touches
    }
}

fn solid_ids(listed: &Listed, roster: &Roster) -> Vec<Option<SolidId>> {
    let of_body = |(body, entry): (usize, &Option<Entry>)| {
        let id = entry.as_ref().map(|entry| entry.id);
        (0..listed.range(body).len() as u32).map(move |part| Some([id?, part]))
    };
    roster.entries.iter().enumerate().flat_map(of_body).collect()
}

/// One pair's meetings as one: the hardest, with the impulse of all.
fn merged(meetings: impl Iterator<Item = Meeting>) -> Meeting {
    let merge = |a: Meeting, b: Meeting| {
        let hardest = if (b.impulse, b.depth) > (a.impulse, a.depth) { b } else { a };
        Meeting { impulse: a.impulse + b.impulse, depth: a.depth.max(b.depth), ..hardest }
    };
    let meeting = meetings.reduce(merge).expect("a chunk is never empty");
    if meeting.solids[0] < meeting.solids[1] { meeting } else { meeting.reversed() }
}

fn touch(meeting: &Meeting, listed: &Listed, was_touching: bool, is_guessing: bool) -> Touch {
    let Meeting { solids, normal, point, depth, impulse } = *meeting;
    let solids_own = solids.map(|solid| &listed.solids[solid as usize]);
    let [a, b] =
        solids_own.map(|solid| velocity_at(&listed.bodies[solid.body as usize].motion, point));
    let speed = (b - a).dot(normal).max(0.0);
    let has_trigger = solids_own.iter().any(|it| it.collider.flags & Collider::TRIGGER != 0);
    let began = !was_touching && (!is_guessing || has_trigger || speed > MEETING_SPEED);
    let contact = pair::Touch { time: 1.0, normal, point, depth: depth.max(0.0) };
    // The step has already put them clear, so neither has an escape.
    let flags = Touch::REPEATS[0] | Touch::REPEATS[1] | if began { Touch::BEGAN } else { 0 };
    let contact = contact.contact([0, solids[0]], [0, solids[1]]);
    Touch { contact, impulse, speed, flags, ..Touch::default() }
}

pub fn velocity_at(motion: &Motion, point: Vec3) -> Vec3 {
    Vec3::from(motion.velocity) + Vec3::from(motion.spin).cross(point - Vec3::from(motion.position))
}
