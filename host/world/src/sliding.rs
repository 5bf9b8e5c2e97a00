//! How far a moving collider gets, along what it rests on.

use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use plugin_api::abi::Collider;

use crate::pair::{self, Mover, SKIN, Touch};
use crate::shaped::Shaped;

/// A gap this small counts as resting against something.
const RESTING_GAP: f32 = 0.005;
/// An overlap this deep shows that the game lets the two pass through each other.
const PASSING_DEPTH: f32 = 0.05;

/// A group (0 for this tick's list) and an index in it.
pub type Id = [u32; 2];

pub trait Surroundings {
    fn get(&self, id: Id) -> Shaped<'_>;
    /// The colliders whose bounds meet these, in order.
    fn within(&self, bounds: &Aabb) -> Vec<Id>;
}

/// The rest of a swept collider's motion after a touch, along that surface and any that it meets.
pub fn onward(around: &impl Surroundings, id: Id, touch: &Touch) -> Vec3 {
    let body = around.get(id);
    let mut left = Vec3::from(body.motion) * (1.0 - touch.time);
    let start = touch.normal * (touch.depth + SKIN) - left;
    let (mut shift, mut normals) = (start, vec![touch.normal]);
    while normals.len() <= 3 {
        left = match normals[..] {
            [only] => left.reject_from_normalized(only),
            [first, second] if left.reject_from_normalized(second).dot(first) < -1e-6 => {
                left.project_onto_normalized(first.cross(second).normalize_or_zero())
            }
            [_, second] => left.reject_from_normalized(second),
            _ => break,
        };
        let Some((next, is_trigger)) = first_in_way(around, id, shift, left) else {
            return shift + left - start;
        };
        shift += left * next.time;
        if is_trigger {
            // It stops just inside, so that the next tick reports it.
            return shift - next.normal * (2.0 * SKIN) - start;
        }
        shift += next.normal * SKIN;
        left *= 1.0 - next.time;
        normals.push(next.normal);
    }
    shift - start
}

/// What a collider would first run into from a shift, and whether that is a trigger. A trigger
/// counts only if the collider would pass right through it.
fn first_in_way(
    around: &impl Surroundings,
    id: Id,
    start: Vec3,
    motion: Vec3,
) -> Option<(Touch, bool)> {
    let body = around.get(id);
    let bounds = body.with_shape(|shape| {
        shape.compute_swept_aabb(&body.pose(start), &body.pose(start + motion)).loosened(SKIN)
    });
    let near: Vec<Id> = around.within(&bounds);
    let mut first: Option<(Touch, bool)> = None;
    let near = near.into_iter().filter(|other| *other != id).map(|other| around.get(other));
    for other in near.filter(|other| pair::interact(&body, other)) {
        let is_trigger = other.has(Collider::TRIGGER);
        other.parts(&|it| it.intersects(&bounds), |part| {
            let overlaps = |shift| pair::overlap((body, shift), (part, Vec3::ZERO), 0.0).is_some();
            let counts = |touch: &Touch| match is_trigger {
                true => !overlaps(start) && !overlaps(start + motion),
                false => motion.dot(touch.normal) < -1e-3 * motion.length(),
            };
            let touch = pair::sweep(
                Mover { collider: body, start, motion },
                Mover::leaving(part, Vec3::ZERO),
            );
            let touch = touch.filter(|it| first.is_none_or(|(first, _)| it.time < first.time));
            first = touch.filter(counts).map(|touch| (touch, is_trigger)).or(first);
        });
    }
    first
}

/// A body slides along what it rests on, and stops at anything else. A solid heeds only walls.
pub fn free_heading(around: &impl Surroundings, index: u32, body: Shaped<'_>) -> Vec3 {
    let mut heading = Vec3::from(body.heading);
    let bounds = body.bounds();
    let is_near = |other: &Aabb| other.intersects(&bounds);
    let is_heeded = |other: &Shaped<'_>| {
        !other.has(Collider::TRIGGER)
            && pair::interact(&body, other)
            && (!body.has(Collider::SOLID) || other.has(Collider::FIXED | Collider::SCENERY))
    };
    let near =
        around.within(&bounds).into_iter().filter(|id| *id != [0, index]).map(|id| around.get(id));
    let near: Vec<Shaped<'_>> = near.filter(is_heeded).collect();
    let overlap =
        |part: Shaped<'_>| pair::overlap((body, Vec3::ZERO), (part, Vec3::ZERO), RESTING_GAP);
    for other in &near {
        other.parts(&is_near, |part| {
            if let Some(Touch { normal, .. }) = overlap(part).filter(|it| it.depth <= PASSING_DEPTH)
            {
                heading -= normal * (heading - Vec3::from(part.heading)).dot(normal).min(0.0);
            }
        });
    }
    let mut share = 1.0_f32;
    for other in &near {
        other.parts(&is_near, |part| {
            let ahead = Mover::leaving(part, part.heading.into());
            let touch =
                overlap(part).is_none().then(|| pair::sweep(Mover::leaving(body, heading), ahead));
            share = touch.flatten().map_or(share, |touch| share.min(touch.time));
        });
    }
    heading * share
}
