//! The boxes of `swarm` in rapier alone. It prints the median milliseconds of a step.
//!
//!     bare_rapier BOXES TICKS

#[allow(dead_code, reason = "it has the swarm's other scenes too")]
#[path = "../../../plugins/swarm/src/layout.rs"]
mod layout;

use std::time::Instant;

use glam::{Vec3, vec3};
use rapier3d::prelude::*;

/// As `cabinet bench` leaves out.
const WARM_UP_TICKS: usize = 10;

fn main() {
    let mut numbers = std::env::args().skip(1).map(|it| it.parse::<u32>().expect("a number"));
    let (boxes, ticks) = (numbers.next().unwrap_or(500), numbers.next().unwrap_or(200));
    let (mut world, half) = (PhysicsWorld::new(), layout::GROUND / 2.0);
    let ground = ColliderBuilder::cuboid(half.x, half.y, half.z).friction(0.6);
    world.insert_collider(ground.translation(Vec3::Y * -half.y), None);
    for (position, spin) in layout::boxes(boxes) {
        let body =
            RigidBodyBuilder::dynamic().translation(position).angvel(spin).angular_damping(0.2);
        world.insert(body, ColliderBuilder::cuboid(0.5, 0.5, 0.5).mass(1.0).friction(0.6));
    }
    let step = |_| {
        let began = Instant::now();
        world.step();
        began.elapsed()
    };
    let mut times =
        Vec::from_iter((0..WARM_UP_TICKS + ticks as usize).map(step)).split_off(WARM_UP_TICKS);
    times.sort();
    println!("{:.3}", times[times.len() / 2].as_secs_f64() * 1000.0);
}
