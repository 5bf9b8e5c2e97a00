//! What two colliders have to do with each other. Nothing here knows of the others.

use std::cell::Cell;

use glam::Vec3;
use parry3d::bounding_volume::{Aabb, BoundingVolume};
use parry3d::query::{DefaultQueryDispatcher, QueryDispatcher, Ray, RayCast, ShapeCastOptions};
use parry3d::shape::{Shape, Triangle};
use plugin_api::abi::{Collider, Contact};

use crate::rotation;
use crate::shaped::{FARTHEST, Shaped};

/// The gap that a game's `escape` leaves.
pub const SKIN: f32 = 0.001;
/// A corner of a mesh has a floor and two walls.
const MAX_MESH_TOUCHES: usize = 3;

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

impl Touch {
    pub fn contact(&self, a: [u32; 2], b: [u32; 2]) -> Contact {
        let (normal, point) = (self.normal.into(), self.point.into());
        Contact { a, b, normal, point, depth: self.depth, ..Contact::default() }
    }
}

/// Whether the two would report a contact if they touched.
pub fn interact(a: &Collider, b: &Collider) -> bool {
    a.ignores & b.layer == 0 && b.ignores & a.layer == 0 && a.flags & b.flags & Collider::FIXED == 0
}

/// The same, but for two solids, whose contacts a step of physics finds.
pub fn collide(a: &Collider, b: &Collider) -> bool {
    interact(a, b) && a.flags & b.flags & Collider::SOLID == 0
}

/// A capsule is its axis and a radius around it. Any other shape is itself.
fn with_core<T>(collider: Shaped<'_>, call: impl FnOnce(&dyn Shape, f32) -> T) -> T {
    collider.with_shape(|shape| match shape.as_capsule() {
        Some(capsule) => call(&capsule.segment, capsule.radius),
        None => call(shape, 0.0),
    })
}

/// Their overlap, or a gap of at most `gap`, with each shifted from its position.
#[inline]
pub fn overlap(
    (a, a_shift): (Shaped<'_>, Vec3),
    (b, b_shift): (Shaped<'_>, Vec3),
    gap: f32,
) -> Option<Touch> {
    if [a.shape, b.shape] == [Collider::SPHERE; 2] {
        let centre = Vec3::from(b.position) + b_shift;
        let apart = Vec3::from(a.position) + a_shift - centre;
        let depth = a.size[0] + b.size[0] - apart.length();
        return (depth >= -gap).then(|| {
            let normal = apart.normalize_or(Vec3::Y);
            Touch { time: 1.0, normal, point: centre + normal * b.size[0], depth: depth.max(0.0) }
        });
    }
    convex_overlap((a, a_shift), (b, b_shift), gap)
}

fn convex_overlap(
    (a, a_shift): (Shaped<'_>, Vec3),
    (b, b_shift): (Shaped<'_>, Vec3),
    gap: f32,
) -> Option<Touch> {
    let (a_pose, b_pose) = (a.pose(a_shift), b.pose(b_shift));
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
            a.with_shape(|a| b.with_shape(|b| between(a, 0.0, b, 0.0)))
                .map_or(touch, |(whole, _)| whole),
        ),
    }
}

/// A collider that starts at a shift from its position, and makes a motion from there.
#[derive(Clone, Copy)]
pub struct Mover<'a> {
    pub collider: Shaped<'a>,
    pub start: Vec3,
    pub motion: Vec3,
}

impl<'a> Mover<'a> {
    /// Starting from its position.
    pub fn leaving(collider: Shaped<'a>, motion: Vec3) -> Self {
        Self { collider, start: Vec3::ZERO, motion }
    }

    fn arriving(collider: Shaped<'a>) -> Self {
        Self { collider, start: -Vec3::from(collider.motion), motion: collider.motion.into() }
    }
}

/// The first touch during their motions, at time 0 if they overlap from the start.
pub fn sweep(a: Mover<'_>, b: Mover<'_>) -> Option<Touch> {
    if let Some(touch) = overlap((a.collider, a.start), (b.collider, b.start), 0.0) {
        return Some(Touch { time: 0.0, ..touch });
    }
    let (a_pose, b_pose) = (a.collider.pose(a.start), b.collider.pose(b.start));
    let b_from_a = rotation::relative(&a_pose, &b_pose);
    let motion = a_pose.rotation.inverse() * (b.motion - a.motion);
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let hit = a.collider.with_shape(|a_shape| {
        b.collider.with_shape(|b_shape| {
            DefaultQueryDispatcher.cast_shapes(&b_from_a, motion, a_shape, b_shape, options)
        })
    });
    let time = hit.ok()??.time_of_impact;
    // The cast's own normal is rough, so it is found again where the two then are.
    let [a_then, b_then] = [a, b].map(|mover| (mover.collider, mover.start + mover.motion * time));
    overlap(a_then, b_then, FARTHEST).map(|touch| Touch { time, ..touch })
}

/// The contact of two convex colliders in this tick.
pub fn touch(a: Shaped<'_>, b: Shaped<'_>) -> Option<Touch> {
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

/// The contacts of any two in this tick. With a mesh there may be several, each of which counts on
/// the escapes of those before it.
pub fn touches(a: Shaped<'_>, b: Shaped<'_>, mut each: impl FnMut(Touch)) {
    match (a.is_mesh(), b.is_mesh()) {
        (false, false) => touch(a, b).into_iter().for_each(each),
        (false, true) => mesh_touches(a, b, &mut each),
        (true, false) => mesh_touches(b, a, &mut |it| each(Touch { normal: -it.normal, ..it })),
        (true, true) => {}
    }
}

/// The deepest triangle comes first. Once that is left, the edges of its neighbours are too.
fn mesh_touches(body: Shaped<'_>, mesh: Shaped<'_>, each: &mut dyn FnMut(Touch)) {
    let (bounds, mut shift) = (body.bounds(), Vec3::ZERO);
    for round in 0..MAX_MESH_TOUCHES {
        let mut first: Option<Touch> = None;
        mesh.parts(&|other| other.intersects(&bounds), |part| {
            let found = match round {
                0 => touch(body, part),
                _ => overlap((body, shift), (part, Vec3::ZERO), 0.0),
            };
            let rank = |it: &Touch| (it.time, -it.depth);
            first = found.filter(|it| first.is_none_or(|first| rank(it) < rank(&first))).or(first);
        });
        let Some(first) = first else { return };
        each(first);
        if body.has(Collider::SWEPT | Collider::TRIGGER) || body.motion != [0.0; 3] {
            return;
        }
        shift += first.normal * (first.depth + SKIN);
    }
}

/// Half the size of a probe's bounds, as it stands still.
pub fn reach(probe: &Collider) -> Vec3 {
    Shaped::plain(&Collider { motion: [0.0; 3], ..*probe }).bounds().half_extents()
}

/// Whether a probe meets some bounds within this share of its motion.
fn is_in_the_way(probe: Shaped<'_>) -> impl Fn(&Aabb, f32) -> bool + Copy + use<> {
    let (ray, reach) = (Ray::new(probe.position.into(), probe.motion.into()), reach(&probe));
    move |bounds, share| {
        Aabb::new(bounds.mins - reach, bounds.maxs + reach).intersects_local_ray(&ray, share)
    }
}

/// Where a probe that moves along its `motion` meets a convex target, unless it starts inside it.
pub fn cast(probe: Shaped<'_>, target: Shaped<'_>) -> Option<Touch> {
    let (origin, motion) = (Vec3::from(probe.position), Vec3::from(probe.motion));
    let target_pose = target.pose(Vec3::ZERO);
    let triangle =
        target.with_shape(|shape| shape.as_triangle().map(|it| it.transformed(&target_pose)));
    if triangle.is_none() && target.with_shape(|shape| shape.contains_point(&target_pose, origin)) {
        return None;
    }
    if probe.size != [0.0; 3] {
        let touch = sweep(Mover::leaving(probe, motion), Mover::leaving(target, Vec3::ZERO));
        return touch.filter(|touch| touch.time > 0.0 || motion.dot(touch.normal) < 0.0);
    }
    if let Some(triangle) = triangle {
        return pierce(origin, motion, triangle);
    }
    let (direction, length) = motion.normalize_and_length();
    let ray = Ray::new(origin, direction);
    let hit = target
        .with_shape(|shape| shape.cast_ray_and_get_normal(&target_pose, &ray, length, true))?;
    let point = ray.point_at(hit.time_of_impact);
    Some(Touch {
        time: hit.time_of_impact / length,
        normal: hit.normal.normalize_or(-direction),
        point,
        depth: 0.0,
    })
}

/// parry's own test can slip between two triangles, just where a grid's whole numbers put a ray.
fn pierce(origin: Vec3, motion: Vec3, Triangle { a, b, c }: Triangle) -> Option<Touch> {
    const OVERLAP: f32 = 2e-4;
    let normal = (b - a).cross(c - a).try_normalize()?;
    let time = (a - origin).dot(normal) / motion.dot(normal);
    let point = origin + motion * time;
    let is_within = |[from, to]: [Vec3; 2]| {
        (to - from).cross(point - from).dot(normal) >= -OVERLAP * from.distance(to)
    };
    let normal = normal * -motion.dot(normal).signum();
    (time > 0.0 && time <= 1.0 && [[a, b], [b, c], [c, a]].into_iter().all(is_within))
        .then_some(Touch { time, normal, point, depth: 0.0 })
}

/// The first of some targets that a probe meets. `earliest` follows the best so far, so that a
/// search for the targets can narrow as it goes.
pub fn first_hit<'a, K: Ord + Copy>(
    probe: &Collider,
    targets: impl Iterator<Item = (K, Shaped<'a>)>,
    earliest: &Cell<f32>,
) -> Option<(K, Touch)> {
    let probe = Shaped::plain(probe);
    if !probe.is_usable() || probe.motion == [0.0; 3] {
        return None;
    }
    let is_met = |target: &Shaped<'_>| {
        !target.has(Collider::TRIGGER)
            && interact(&probe, target)
            && (!probe.has(Collider::SCENERY) || target.has(Collider::FIXED | Collider::SCENERY))
    };
    let (in_the_way, mut first) = (is_in_the_way(probe), None::<(K, Touch)>);
    for (key, target) in targets.filter(|(_, target)| is_met(target)) {
        target.parts(&|bounds| in_the_way(bounds, earliest.get()), |part| {
            let is_first = |touch: &Touch| {
                first.is_none_or(|(known, it)| {
                    touch.time.total_cmp(&it.time).then(key.cmp(&known)).is_lt()
                })
            };
            if let Some(touch) = cast(probe, part).filter(is_first) {
                earliest.set(touch.time);
                first = Some((key, touch));
            }
        });
    }
    first
}
