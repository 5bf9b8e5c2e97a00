//! The sharks, and how they swim. How they hunt is in `classic` and in `campaign::hunting`.

use std::f32::consts::TAU;

use plugin_api::math::{asin, atan2, cos, sin};
use plugin_api::prelude::*;

use crate::sea;

pub const STUN_TICKS: u32 = 5 * TICKS_PER_SECOND / 2;
/// How near its middle comes to the bed and the surface.
pub const CLEARANCE: f32 = 1.8;
/// A shark strikes no sooner than this after it has noticed the starfish, which is seen and heard.
pub const WARNING_TICKS: u32 = TICKS_PER_SECOND;

/// How far its mouth is ahead of its middle.
const SNOUT: f32 = 3.0;
/// The warning begins at the first distance, and is at its height at the second.
const WARNING_DISTANCES: (f32, f32) = (32.0, 6.0);
/// The share of its speed that is left in the tightest turn. At full speed it would circle a
/// starfish that keeps still, and never reach it.
const TURNING_PACE: f32 = 0.45;
const STEEPEST_RADIANS: f32 = 0.6;
/// How quickly its speed, turn and pitch follow its wishes, per second.
const RESPONSE: f32 = 2.5;
/// Sharks that are nearer to each other than this move apart.
const ELBOW_ROOM: f32 = 7.0;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum Species {
    Reef,
    /// It lunges twice running.
    Hammerhead,
    /// It lies in wait behind a light.
    Angler,
}

/// In classic, a shark only patrols and stalks.
#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum Mood {
    Patrol,
    Stalk,
    /// It shows where it is about to lunge.
    Signal,
    Lunge,
    Retreat,
    /// It has yet to arrive, or is gone for a while.
    Away,
}

#[derive(Serialize, Deserialize)]
pub struct Shark {
    pub body: Body,
    pub stun_ticks: u32,
    /// Radians that swimming has added to the beat of its tail.
    pub stroke: f32,
    pub species: Species,
    pub mood: Mood,
    /// How long it has been in that mood.
    pub mood_ticks: u32,
    /// In a dive, where it patrols to or lunges at.
    pub aim: Vec3,
    /// The direction of its lunge.
    pub lane: Vec3,
    /// How often it has lunged since it noticed the starfish.
    pub lunges: u32,
}

/// Moves sharks out of each other's way.
pub fn spread(sharks: &mut [Shark], index: usize, dt: f32) {
    let here = sharks[index].body.position;
    let others = sharks.iter().filter(|other| other.is_here());
    let crowding: Vec3 = (others.map(|other| here - other.body.position))
        .map(|apart| apart.normalize_or_zero() * (ELBOW_ROOM - apart.length()).max(0.0))
        .sum();
    sharks[index].body.position += crowding * 0.5 * dt;
}

impl Shark {
    pub fn new(species: Species, body: Body, stroke: f32) -> Self {
        let (mood, aim, lane) = (Mood::Patrol, body.position, body.forward());
        Self { body, stun_ticks: 0, stroke, species, mood, mood_ticks: 0, aim, lane, lunges: 0 }
    }

    pub fn model(&self) -> &'static str {
        match self.species {
            Species::Reef => "shark.obj",
            Species::Hammerhead => "hammerhead.obj",
            Species::Angler => "angler.obj",
        }
    }

    pub fn mouth(&self) -> Vec3 {
        self.body.position + self.body.forward() * SNOUT
    }

    pub fn begin(&mut self, mood: Mood) {
        self.mood = mood;
        self.mood_ticks = 0;
    }

    pub fn notice(&mut self, ctx: &Context) {
        self.begin(Mood::Stalk);
        self.lunges = 0;
        ctx.play("notice.ogg").caption("A shark has seen you").at(self.body).reach(sea::WIDTH);
    }

    pub fn is_here(&self) -> bool {
        self.mood != Mood::Away
    }

    /// Whether the player is told of it. An anglerfish that lies in wait is a secret.
    pub fn is_known(&self) -> bool {
        self.is_here() && (self.species, self.mood) != (Species::Angler, Mood::Patrol)
    }

    pub fn is_striking(&self) -> bool {
        matches!(self.mood, Mood::Signal | Mood::Lunge)
    }

    /// Whether it is after the starfish.
    pub fn is_hunting(&self) -> bool {
        self.mood == Mood::Stalk || self.is_striking()
    }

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

    /// `turn_rate` is in radians a second. While it is stunned, it drifts to a stop.
    pub fn swim(&mut self, goal: Vec3, top_speed: f32, turn_rate: f32, dt: f32) {
        let (way, bearing) = (goal - self.body.position, sea::bearing(&self.body, goal));
        let (turn, pitch, speed) = if self.is_stunned() {
            self.stun_ticks -= 1;
            (0.0, 0.0, 0.0)
        } else {
            (
                (-2.0 * bearing).clamp(-turn_rate, turn_rate),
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
        self.beat_tail(0.7 * speed * dt);
    }

    pub fn beat_tail(&mut self, radians: f32) {
        self.stroke = (self.stroke + radians) % TAU;
    }
}
