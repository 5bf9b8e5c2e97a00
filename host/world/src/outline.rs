//! The wires that the developer overlay draws.

use std::f32::consts::TAU;

use cabinet_protocol::{Wire, WireKind};
use glam::{Vec2, Vec3};
use parry3d::bounding_volume::Aabb;
use plugin_api::abi::Collider;

use crate::mesh::Triangle;
use crate::shaped::Shaped;
use crate::{Ground, Physics, World};

/// Only so many of each are drawn, the nearest.
const MAX_COLLIDERS: usize = 120;
const MAX_TRIANGLES: usize = 1200;
const MESH_REACH: f32 = 20.0;
const CIRCLE_SEGMENTS: u32 = 20;
const JOINT_MARK: f32 = 0.15;

/// Colliders, joints and walkable ground, as near as they are to an eye.
pub fn outline<'a>(
    world: &mut World,
    physics: &Physics,
    grounds: impl Iterator<Item = &'a Ground>,
    eye: Vec3,
) -> Vec<Wire> {
    let (mut wires, mut triangles) = (Vec::new(), Vec::new());
    let mut add =
        |kind: WireKind, ends: [Vec3; 2]| wires.push(Wire { ends: ends.map(Vec3::into), kind });
    let distance = |it: &Shaped<'_>| eye.distance(eye.clamp(it.bounds().mins, it.bounds().maxs));
    for collider in nearest(world.usable().collect(), MAX_COLLIDERS, distance) {
        let kind = match collider {
            _ if collider.has(Collider::TRIGGER) => WireKind::Trigger,
            _ if collider.has(Collider::FIXED) => WireKind::Fixed,
            _ => WireKind::Moving,
        };
        if collider.shape >= Collider::FIRST_GEOMETRY {
            let reach = Aabb::from_half_extents(eye, Vec3::splat(MESH_REACH));
            collider.triangles(&reach, |corners| triangles.push((corners, kind)));
        } else {
            let pose = collider.pose(Vec3::ZERO);
            edges(&collider).into_iter().for_each(|ends| add(kind, ends.map(|end| pose * end)));
        }
    }
    let ground =
        grounds.flat_map(Ground::triangles).map(|corners| (*corners, WireKind::Ground)).collect();
    let distance = |([a, b, c], _): &(Triangle, WireKind)| eye.distance((a + b + c) / 3.0);
    for ([a, b, c], kind) in
        [triangles, ground].into_iter().flat_map(|it| nearest(it, MAX_TRIANGLES, distance))
    {
        [[a, b], [b, c], [c, a]].into_iter().for_each(|ends| add(kind, ends));
    }
    for ends in nearest(physics.joint_ends.clone(), MAX_COLLIDERS, |ends| eye.distance(ends[0])) {
        add(WireKind::Joint, ends);
        for (end, arm) in
            ends.into_iter().flat_map(|end| Vec3::AXES.map(|axis| (end, axis * JOINT_MARK)))
        {
            add(WireKind::Joint, [end - arm, end + arm]);
        }
    }
    wires
}

fn nearest<T>(mut all: Vec<T>, most: usize, distance: impl Fn(&T) -> f32) -> Vec<T> {
    if all.len() > most {
        all.select_nth_unstable_by(most, |a, b| distance(a).total_cmp(&distance(b)));
        all.truncate(most);
    }
    all
}

/// Those of a plain shape, in its own space.
fn edges(collider: &Collider) -> Vec<[Vec3; 2]> {
    let size = Vec3::from(collider.size);
    let turns: [fn(Vec3) -> Vec3; 3] =
        [|v| v, |v| Vec3::new(v.z, v.x, v.y), |v| Vec3::new(v.y, v.z, v.x)];
    let circle = |turn: fn(Vec3) -> Vec3| {
        let angle = |step: u32| (step as f32 + 0.5) / CIRCLE_SEGMENTS as f32 * TAU;
        let point = move |step| turn(Vec2::from_angle(angle(step)).extend(0.0) * size.x);
        (0..CIRCLE_SEGMENTS).map(move |step| [point(step), point(step + 1)])
    };
    match collider.shape {
        Collider::CUBOID => {
            let edges = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
                .map(|(x, y)| [Vec3::new(x, y, -1.0), Vec3::new(x, y, 1.0)]);
            let turned =
                |turn: fn(Vec3) -> Vec3| edges.map(|edge| edge.map(|end| turn(end) * size));
            turns.map(turned).concat()
        }
        Collider::CYLINDER => {
            let up = Vec3::Y * size.y;
            circle(turns[2])
                .flat_map(|[a, b]| [[a + up, b + up], [a - up, b - up], [a - up, a + up]])
                .collect()
        }
        shape => {
            // A capsule is a sphere whose halves are pulled apart.
            let stretch = if shape == Collider::CAPSULE { size.y } else { 0.0 };
            let pulled = |ends: [Vec3; 2]| ends.map(|end| end + Vec3::Y * stretch.copysign(end.y));
            turns.into_iter().flat_map(circle).map(pulled).collect()
        }
    }
}
