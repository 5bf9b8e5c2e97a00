//! What two colliders have to do with each other. Nothing here knows of the others.

use glam::{Quat, Vec3};
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::math::Pose;
use parry3d::query::{DefaultQueryDispatcher, QueryDispatcher, Ray, ShapeCastOptions};
use parry3d::shape::{Ball, Capsule, Cuboid, Shape};
use plugin_api::abi::Collider;

use crate::rotation;

/// Bounds are this much too large, so that rounding cannot hide a contact from the tree.
const MARGIN: f32 = 0.01;
/// Beyond this, squares and volumes overflow.
const FARTHEST: f32 = 1e9;

/// Where and when `a` touches `b`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    /// The fraction of the motion that came before it.
    pub time: f32,
    /// From `b` towards `a`.
    pub normal: Vec3,
    pub point: Vec3,
    pub depth: f32,
}

pub fn has(collider: &Collider, flag: u16) -> bool {
    collider.flags & flag != 0
}

/// A collider with a NaN in it, or one too far away to compute with, touches nothing.
pub fn is_usable(collider: &Collider) -> bool {
    let Collider { position, size, motion, heading, .. } = *collider;
    // A NaN in any part makes the sum one.
    let sum: Vec3 =
        [position, size, motion, heading].map(|part| Vec3::from(part).abs()).iter().sum();
    let in_range = sum.cmplt(Vec3::splat(FARTHEST)).all();
    in_range && Quat::from_array(collider.rotation).length_squared().is_normal()
}

/// Whether the two would report a contact if they touched.
pub fn interact(a: &Collider, b: &Collider) -> bool {
    a.ignores & b.layer == 0 && b.ignores & a.layer == 0 && a.flags & b.flags & Collider::FIXED == 0
}

fn with_shape<T>(collider: &Collider, call: impl FnOnce(&dyn Shape) -> T) -> T {
    let [x, y, _] = collider.size;
    match collider.shape {
        Collider::CUBOID => call(&Cuboid::new(collider.size.into())),
        Collider::CAPSULE if y > 0.0 => call(&Capsule::new_y(y, x)),
        _ => call(&Ball::new(x)),
    }
}

fn pose(collider: &Collider, shift: Vec3) -> Pose {
    let rotation = rotation::normalized(collider.rotation);
    Pose::from_parts(Vec3::from(collider.position) + shift, rotation)
}

/// Covers where it has been in this tick, and where it is heading in the next.
pub fn bounds(collider: &Collider) -> Aabb {
    let here = match collider.shape {
        Collider::SPHERE => {
            Aabb::from_half_extents(collider.position.into(), Vec3::splat(collider.size[0]))
        }
        _ => with_shape(collider, |shape| shape.compute_aabb(&pose(collider, Vec3::ZERO))),
    };
    let here = here.loosened(MARGIN);
    let (back, ahead) = (-Vec3::from(collider.motion), Vec3::from(collider.heading));
    let (least, most) = (back.min(ahead).min(Vec3::ZERO), back.max(ahead).max(Vec3::ZERO));
    Aabb::new(here.mins + least, here.maxs + most)
}

/// A capsule is its axis and a radius around it. Any other shape is itself.
fn with_core<T>(collider: &Collider, call: impl FnOnce(&dyn Shape, f32) -> T) -> T {
    with_shape(collider, |shape| match shape.as_capsule() {
        Some(capsule) => call(&capsule.segment, capsule.radius),
        None => call(shape, 0.0),
    })
}

/// Their overlap, or a gap of at most `gap`, with each shifted from its position.
pub fn overlap(
    (a, a_shift): (&Collider, Vec3),
    (b, b_shift): (&Collider, Vec3),
    gap: f32,
) -> Option<Touch> {
    if [a.shape, b.shape] == [Collider::SPHERE; 2] {
        let centre = Vec3::from(b.position) + b_shift;
        let apart = Vec3::from(a.position) + a_shift - centre;
        let (depth, normal) = (a.size[0] + b.size[0] - apart.length(), apart.normalize_or(Vec3::Y));
        let point = centre + normal * b.size[0];
        return (depth >= -gap).then_some(Touch {
            time: 1.0,
            normal,
            point,
            depth: depth.max(0.0),
        });
    }
    let (a_pose, b_pose) = (pose(a, a_shift), pose(b, b_shift));
    let b_from_a = rotation::relative(&a_pose, &b_pose);
    let between = |a: &dyn Shape, a_radius: f32, b: &dyn Shape, b_radius: f32| {
        let radii = a_radius + b_radius;
        let mut contact = DefaultQueryDispatcher.contact(&b_from_a, a, b, gap + radii).ok()??;
        contact.transform_by_mut(&a_pose, &b_pose);
        let normal = contact.normal2.normalize_or(Vec3::Y);
        let touch = Touch {
            time: 1.0,
            normal,
            point: contact.point2 + normal * b_radius,
            depth: (radii - contact.dist).max(0.0),
        };
        Some((touch, radii > 0.0 && contact.dist <= 0.0))
    };
    // The search for a round shape's normal is only approximate, which would make a capsule creep
    // along a level floor. That for its axis is exact, unless the axis itself is inside.
    match with_core(a, |a, a_radius| with_core(b, |b, b_radius| between(a, a_radius, b, b_radius)))?
    {
        (touch, false) => Some(touch),
        (touch, true) => Some(
            with_shape(a, |a| with_shape(b, |b| between(a, 0.0, b, 0.0)))
                .map_or(touch, |(whole, _)| whole),
        ),
    }
}

/// A collider that starts at a shift from its position, and makes a motion from there.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub collider: &'a Collider,
    pub start: Vec3,
    pub motion: Vec3,
}

impl<'a> Mover<'a> {
    /// Starting from its position.
    pub fn leaving(collider: &'a Collider, motion: Vec3) -> Self {
        Self { collider, start: Vec3::ZERO, motion }
    }

    fn arriving(collider: &'a Collider) -> Self {
        Self { collider, start: -Vec3::from(collider.motion), motion: collider.motion.into() }
    }
}

/// The first touch during their motions, at time 0 if they overlap from the start.
pub fn sweep(a: Mover<'_>, b: Mover<'_>) -> Option<Touch> {
    if let Some(touch) = overlap((a.collider, a.start), (b.collider, b.start), 0.0) {
        return Some(Touch { time: 0.0, ..touch });
    }
    let (a_pose, b_pose) = (pose(a.collider, a.start), pose(b.collider, b.start));
    let b_from_a = rotation::relative(&a_pose, &b_pose);
    let motion = a_pose.rotation.inverse() * (b.motion - a.motion);
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let hit = with_shape(a.collider, |a_shape| {
        with_shape(b.collider, |b_shape| {
            DefaultQueryDispatcher.cast_shapes(&b_from_a, motion, a_shape, b_shape, options)
        })
    });
    let time = hit.ok()??.time_of_impact;
    // The cast's own normal is rough, so it is found again where the two then are.
    let [a_then, b_then] = [a, b].map(|mover| (mover.collider, mover.start + mover.motion * time));
    overlap(a_then, b_then, FARTHEST).map(|touch| Touch { time, ..touch })
}

/// Their contact in this tick.
pub fn touch(a: &Collider, b: &Collider) -> Option<Touch> {
    let at_the_end = || overlap((a, Vec3::ZERO), (b, Vec3::ZERO), 0.0);
    let (a_mover, b_mover) = (Mover::arriving(a), Mover::arriving(b));
    let closing = a_mover.motion - b_mover.motion;
    if closing == Vec3::ZERO {
        return at_the_end();
    }
    let first = sweep(a_mover, b_mover)?;
    // Two that began the tick overlapping, and are parting, must not be sent back together.
    if first.time == 0.0 && closing.dot(first.normal) >= 0.0 { at_the_end() } else { Some(first) }
}

/// Where a probe that moves along its `motion` meets a target, unless it starts inside it.
pub fn cast(probe: &Collider, target: &Collider) -> Option<Touch> {
    let (origin, motion) = (Vec3::from(probe.position), Vec3::from(probe.motion));
    let target_pose = pose(target, Vec3::ZERO);
    if with_shape(target, |shape| shape.contains_point(&target_pose, origin)) {
        return None;
    }
    if probe.size != [0.0; 3] {
        let touch = sweep(Mover::leaving(probe, motion), Mover::leaving(target, Vec3::ZERO));
        return touch.filter(|touch| touch.time > 0.0 || motion.dot(touch.normal) < 0.0);
    }
    let (direction, length) = motion.normalize_and_length();
    let ray = Ray::new(origin, direction);
    let hit = with_shape(target, |shape| {
        shape.cast_ray_and_get_normal(&target_pose, &ray, length, true)
    })?;
    let point = ray.point_at(hit.time_of_impact);
    Some(Touch {
        time: hit.time_of_impact / length,
        normal: hit.normal.normalize_or(-direction),
        point,
        depth: 0.0,
    })
}
