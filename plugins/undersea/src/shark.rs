//! The sharks. They are slower than the starfish and turn wide, but they never give up.

use std::f32::consts::TAU;

use plugin_api::math::{asin, atan2, cos, sin};
use plugin_api::prelude::*;

use crate::level::Level;
use crate::sea::{self, Sea};

pub const MODEL: &str = "shark.obj";
pub const STUN_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;

const START_DISTANCE: f32 = 45.0;
/// The warning begins at the first distance, and is at its height at the second.
const WARNING_DISTANCES: (f32, f32) = (32.0, 6.0);
/// Radians a second.
const TURN_RATE: f32 = 0.85;
/// The share of its speed that is left in the tightest turn. At full speed it would circle a
/// starfish that keeps still, and never reach it.
const TURNING_PACE: f32 = 0.45;
const STEEPEST_RADIANS: f32 = 0.6;
/// How quickly its speed, turn and pitch follow its wishes, per second.
const RESPONSE: f32 = 2.5;
/// Each shark aims this many seconds further along the starfish's path than the one before it, so
/// that the first chases and the others cut off.
const LEAD_SECONDS: f32 = 0.7;
/// Sharks that are nearer to each other than this move apart.
const ELBOW_ROOM: f32 = 7.0;
const CLEARANCE: f32 = 1.8;

#[derive(Serialize, Deserialize)]
pub struct Shark {
    pub body: Body,
    pub stun_ticks: u32,
    /// Radians that swimming has added to the beat of its tail.
    pub stroke: f32,
}

/// The level's sharks, in a ring round the starfish.
pub fn pack(level: &Level, rng: &mut Rng, starfish: Vec3) -> Vec<Shark> {
    let first = rng.range(0.0..TAU);
    let shark = |index| {
        let way = Quat::from_rotation_y(first + TAU * index as f32 / level.sharks as f32) * Vec3::X;
        let position = (starfish + way * START_DISTANCE).with_y(rng.range(12.0..26.0));
        Shark { body: Body::at(position).facing(-way), stun_ticks: 0, stroke: index as f32 }
    };
    (0..level.sharks).map(shark).collect()
}

pub fn hunt(sharks: &mut [Shark], prey: &Body, speed: f32, sea: &Sea, dt: f32) {
    for index in 0..sharks.len() {
        let here = sharks[index].body.position;
        let crowding: Vec3 = (sharks.iter().map(|other| here - other.body.position))
            .map(|apart| apart.normalize_or_zero() * (ELBOW_ROOM - apart.length()).max(0.0))
            .sum();
        let lead = (LEAD_SECONDS * index as f32).min(here.distance(prey.position) / (4.0 * speed));
        let goal = sea::within_edge(prey.position + prey.velocity * lead);
        let body = &mut sharks[index].swim(goal, speed, dt).body;
        body.position = sea.submerge(body.position + crowding * 0.5 * dt, CLEARANCE);
    }
}

/// From 0, with no shark near, to 1.
pub fn danger(sharks: &[Shark], starfish: Vec3) -> f32 {
    sharks.iter().map(|shark| shark.threat(starfish)).fold(0.0, f32::max)
}

impl Shark {
    pub fn stun(&mut self) {
        self.stun_ticks = STUN_TICKS;
    }

    pub fn is_stunned(&self) -> bool {
        self.stun_ticks > 0
    }

    /// Lifts it over a rock that it has met.
    pub fn rise(&mut self, dt: f32) {
        const SPEED: f32 = 2.0;
        self.body.position.y += SPEED * dt;
    }

    /// From 0 to 1, by how near it is.
    pub fn threat(&self, starfish: Vec3) -> f32 {
        let (far, near) = WARNING_DISTANCES;
        ((far - self.body.position.distance(starfish)) / (far - near)).clamp(0.0, 1.0)
    }

    fn swim(&mut self, goal: Vec3, top_speed: f32, dt: f32) -> &mut Self {
        let (way, bearing) = (goal - self.body.position, sea::bearing(&self.body, goal));
        let (turn, pitch, speed) = if self.is_stunned() {
            self.stun_ticks -= 1;
            (0.0, 0.0, 0.0)
        } else {
            (
                (-2.0 * bearing).clamp(-TURN_RATE, TURN_RATE),
                atan2(way.y, way.xz().length()).clamp(-STEEPEST_RADIANS, STEEPEST_RADIANS),
                top_speed * TURNING_PACE.lerp(1.0, cos(bearing).max(0.0)),
            )
        };
        let (body, follow) = (&mut self.body, RESPONSE * dt);
        let ahead = body.forward();
        let heading = ahead.with_y(0.0).normalize_or(Vec3::NEG_Z);
        let pitch = asin(ahead.y).lerp(pitch, follow);
        *body = body.facing(heading * cos(pitch) + Vec3::Y * sin(pitch));
        body.spin.y = body.spin.y.lerp(turn, follow);
        let speed = body.velocity.length().lerp(speed, follow);
        body.velocity = body.forward() * speed;
        body.step(dt);
        self.stroke = (self.stroke + 0.7 * speed * dt) % TAU;
        self
    }
}
