//! Four rays for wheels: a spring and a tyre at each.
//!
//! rapier's own vehicle is blind in the first step of a world, which comes after every swap and
//! edit, and it takes no notice of ground that moves.

use std::cell::Cell;

use glam::{Quat, Vec3};
use plugin_api::abi::Collider;
use plugin_api::abi::physics::{Drive, Rigid};

use super::mass::{self, Load, pose_of};
use super::scene::Scene;
use super::solver::TICK_SECONDS;
use super::touches::velocity_at;
use crate::pair::{self, Touch};
use crate::shaped::Shaped;

/// How fast the springs swing, in radians a second, and how much of that the dampers take.
const SPRING_RATE: f32 = 11.0;
const DAMPING_RATIO: f32 = 0.45;
/// The share of its skid that a tyre stops in one tick.
const BITE: f32 = 0.4;
/// With no throttle it loses this much speed in a second.
const ROLLING_DRAG: f32 = 1.5;
const REVERSE_SHARE: f32 = 0.5;
/// The share of a tyre's force that rolls the car. With all of it, every sharp turn would upset it.
const ROLL: f32 = 0.25;

/// Adds the wheels' forces for this tick, and notes how they stand.
pub fn roll(scene: &Scene<'_>, drive: &mut Drive, loads: &mut [Load]) {
    let body = drive.body as usize;
    let own = &scene.listed.bodies[body];
    let (pose, radius) = (pose_of(&own.motion), drive.wheel_radius);
    let (up, mass) = (pose.rotation * Vec3::Y, mass::total(scene.listed.solids_of(body)) / 4.0);
    for wheel in 0..4 {
        let mount = Drive::mount(drive.corner.into(), wheel);
        let (top, length) = (pose * mount.with_y(0.0), radius - mount.y);
        let hit =
            ground_under(scene, body, top, -up * length).filter(|(_, it)| it.normal.dot(up) > 0.3);
        let Some((solid, Touch { time, normal, point, .. })) = hit else {
            drive.lifts[wheel] = 0.0;
            continue;
        };
        let (ground, lift) = (scene.body_of(solid), ((1.0 - time) * length).min(radius));
        let bearer = &scene.listed.bodies[ground];
        // Loose ground may be far lighter than the car, and its every tremor would be answered.
        let under = if bearer.kind == Rigid::LOOSE {
            Vec3::ZERO
        } else {
            velocity_at(&bearer.motion, point)
        };
        let velocity = velocity_at(&own.motion, top) - under;
        let sinking = -velocity.dot(normal) * 2.0 * DAMPING_RATIO;
        let support = (mass * SPRING_RATE * (SPRING_RATE * lift + sinking)).max(0.0);

        let steering = Quat::from_rotation_y(if wheel < 2 { drive.steering } else { 0.0 });
        let ahead = normal.cross(pose.rotation * steering * Vec3::X).normalize_or_zero();
        let across = ahead.cross(normal);
        let speed = velocity.dot(ahead);
        // What would hold the wheel still, against its own speed and the slope.
        let holding = -velocity * BITE / TICK_SECONDS - Vec3::from(scene.listed.step.gravity);
        let grip = ahead * along(drive, speed, holding.dot(ahead)) + across * holding.dot(across);
        let grip = (grip * mass).clamp_length_max(drive.grip * support);

        loads[body].add(own, normal * support, point);
        loads[body].add(own, grip, top.lerp(point, ROLL));
        if bearer.kind == Rigid::LOOSE {
            let share = mass::borne_share(mass, mass::total(scene.listed.solids_of(ground)));
            loads[ground].add(bearer, -(normal * support + grip) * share, point);
        }
        drive.lifts[wheel] = lift;
        drive.roll_speeds[wheel] = if drive.brake > 0.0 { 0.0 } else { speed / radius };
    }
}

/// The acceleration that engine, brakes and drag ask of a tyre.
fn along(drive: &Drive, speed: f32, holding: f32) -> f32 {
    let is_opposed = drive.throttle * speed < -0.5;
    if drive.brake > 0.0 || is_opposed {
        return holding;
    }
    if drive.throttle == 0.0 {
        return holding.clamp(-ROLLING_DRAG, ROLLING_DRAG);
    }
    let top_speed = drive.top_speed * if drive.throttle < 0.0 { REVERSE_SHARE } else { 1.0 };
    let share = speed.abs() / top_speed.max(0.01);
    drive.throttle * drive.acceleration * (1.0 - share * share).max(0.0)
}

fn ground_under(scene: &Scene<'_>, body: usize, from: Vec3, motion: Vec3) -> Option<(u32, Touch)> {
    let rotation = Quat::IDENTITY.into();
    let ray =
        Collider { position: from.into(), rotation, motion: motion.into(), ..Collider::default() };
    let end = Collider { position: (from + motion).into(), ..ray };
    let near = scene.obstacles(body, &Shaped::plain(&end).bounds()).into_iter();
    let near = near.filter(|solid| scene.kind_of(*solid) != Rigid::WALKER);
    pair::first_hit(&ray, near.map(|solid| (solid, scene.index.get(solid))), &Cell::new(1.0))
}
