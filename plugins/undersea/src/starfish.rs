//! The player: thrust against friction, the turbo, and the breath for a bubble.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

use crate::sea::{self, Sea};

pub const MODEL: &str = "starfish.obj";
pub const TURBO_RECHARGE_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// Units a second, at which friction equals the thrust.
pub const TOP_SPEED: f32 = THRUST / FRICTION;

/// Units a second, each second.
const THRUST: f32 = 21.6;
/// A giant has so much more of it.
const GIANT_THRUST: f32 = 1.35;
/// The share of that thrust which climbing and diving get.
const CLIMB_SHARE: f32 = 0.75;
/// Deceleration for each unit of speed.
const FRICTION: f32 = 1.8;
/// Friction alone would slow it for ever, so a glide ends at this speed.
const REST_SPEED: f32 = 0.05;
const TURBO_SPEED: f32 = 26.0;
/// Radians a second.
const TURN_RATE: f32 = 2.3;
/// How quickly a turn builds up and dies away, per second.
const TURN_RESPONSE: f32 = 9.0;
const BREATH_TICKS: u32 = 2 * TICKS_PER_SECOND;
const START_ABOVE_BED: f32 = 8.0;
/// How near its middle comes to the bed and the surface.
const CLEARANCE: f32 = 1.5;
/// Of the ball that it is taken for in a dive, before it has grown.
const RADIUS: f32 = 1.2;
pub const GIANT_SIZE: f32 = 2.8;

/// What the player or the autopilot asks for. The amounts are from -1 to 1.
#[derive(Clone, Copy, Default)]
pub struct Orders {
    pub ahead: f32,
    /// To the right.
    pub turn: f32,
    pub climb: f32,
    pub turbo: bool,
    pub fire: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Starfish {
    /// It stays upright, and its velocity includes the current.
    pub body: Body,
    /// Its velocity through the water.
    pub glide: Vec3,
    /// Ticks until the turbo is ready.
    pub turbo_wait: u32,
    pub bubble_wait: u32,
    /// What that wait starts from.
    pub breath_ticks: u32,
    /// 1 until it grows.
    pub size: f32,
    /// Radians that swimming has added to the beat of its arms.
    pub stroke: f32,
}

impl Starfish {
    pub fn new(sea: &Sea) -> Self {
        let body = Body::at(sea.on_bed(Vec3::ZERO) + Vec3::Y * START_ABOVE_BED);
        Self {
            body,
            glide: Vec3::ZERO,
            turbo_wait: 0,
            bubble_wait: 0,
            breath_ticks: BREATH_TICKS,
            size: 1.0,
            stroke: 0.0,
        }
    }

    pub fn radius(&self) -> f32 {
        RADIUS * self.size
    }

    /// Throws it away from a place, at so many units a second.
    pub fn knock(&mut self, from: Vec3, speed: f32) {
        self.glide = (self.body.position - from).normalize_or(Vec3::Y) * speed;
    }

    pub fn swim(&mut self, orders: Orders, current: Vec3, sea: &Sea, dt: f32) {
        let body = &mut self.body;
        body.spin.y = body.spin.y.lerp(-orders.turn * TURN_RATE, TURN_RESPONSE * dt);
        let push = body.forward() * orders.ahead + Vec3::Y * orders.climb * CLIMB_SHARE;
        let thrust = if self.size > GIANT_SIZE - 0.5 { THRUST * GIANT_THRUST } else { THRUST };
        self.glide += (push * thrust - self.glide * FRICTION) * dt;
        if push == Vec3::ZERO && self.glide.length() < REST_SPEED {
            self.glide = Vec3::ZERO;
        }
        body.velocity = self.glide + current;
        body.step(dt);

        let inside = sea.submerge(sea.within_edge(body.position), CLEARANCE * self.size);
        let inward = (inside - body.position).normalize_or_zero();
        body.position = inside;
        self.stop_against(inward);
        self.stroke = (self.stroke + 0.7 * self.glide.length() * dt) % TAU;
    }

    /// Turns it as the stream has turned, so that a bend needs no steering.
    pub fn swing(&mut self, from: Vec3, to: Vec3) {
        self.body.orientation *= Quat::from_rotation_y(-from.xz().angle_to(to.xz()));
    }

    pub fn slide<T>(&mut self, hit: &Hit<T>) {
        self.body.position += hit.escape;
        self.stop_against(hit.normal);
    }

    /// Counts the waits down, and says whether the turbo has just become ready.
    pub fn recharge(&mut self) -> bool {
        let ready = self.turbo_wait == 1;
        self.turbo_wait = self.turbo_wait.saturating_sub(1);
        self.bubble_wait = self.bubble_wait.saturating_sub(1);
        ready
    }

    /// Shoots it along its way of travel, or ahead from rest, if the turbo is ready.
    pub fn turbo(&mut self) -> bool {
        let ready = self.turbo_wait == 0;
        if ready {
            self.glide += self.glide.normalize_or(self.body.forward()) * TURBO_SPEED;
            self.turbo_wait = TURBO_RECHARGE_TICKS;
        }
        ready
    }

    /// Spends its breath on a bubble, if it has any.
    pub fn blow(&mut self) -> bool {
        let ready = self.bubble_wait == 0;
        if ready {
            self.bubble_wait = self.breath_ticks;
        }
        ready
    }

    /// From 0 to 1: a swell that follows the start of a turbo.
    pub fn rush(&self) -> f32 {
        let seconds = crate::round::seconds(TURBO_RECHARGE_TICKS - self.turbo_wait);
        sea::ease(seconds / 0.2) * sea::ease(1.3 - seconds)
    }

    /// The body as it is drawn and touched: leaning into its speed, and banking into its turn.
    pub fn pose(&self) -> Body {
        let pace = self.glide.dot(self.body.forward()) / TOP_SPEED;
        let lean = (-0.65 * pace + 0.03 * self.glide.y).clamp(-1.1, 0.6);
        let tilt = Quat::from_rotation_z(0.2 * self.body.spin.y) * Quat::from_rotation_x(lean);
        Body { orientation: self.body.orientation * tilt, ..self.body }
    }

    fn stop_against(&mut self, normal: Vec3) {
        for velocity in [&mut self.glide, &mut self.body.velocity] {
            *velocity -= normal * velocity.dot(normal).min(0.0);
        }
    }
}
