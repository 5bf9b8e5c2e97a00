//! The bubble that stuns a shark.

use plugin_api::math::cos;
use plugin_api::prelude::*;

use crate::sea;
use crate::shark::Shark;

pub const RADIUS: f32 = 1.1;
/// The starfish cannot aim up or down, so a bubble is aimed for it, at a shark within this
/// distance and so many radians of straight ahead.
const AIM_DISTANCE: f32 = 28.0;
const AIM_RADIANS: f32 = 0.6;

const LIFE_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// Units a second, like the next one.
const LAUNCH_SPEED: f32 = 42.0;
const RISE_SPEED: f32 = 1.5;
/// Deceleration for each unit of speed through the water.
const FRICTION: f32 = 1.3;

#[derive(Serialize, Deserialize)]
pub struct Bubble {
    pub body: Body,
    /// The round's tick when it was fired.
    pub born: u32,
}

/// The shark that a bubble would be aimed at.
pub fn mark<'a>(starfish: &Body, sharks: &'a [Shark]) -> Option<&'a Shark> {
    let distance = |shark: &Shark| shark.body.position.distance(starfish.position);
    let is_ahead = |shark: &Shark| {
        starfish.forward().dot(shark.body.position - starfish.position)
            > distance(shark) * cos(AIM_RADIANS)
    };
    (sharks.iter())
        .filter(|shark| !shark.is_stunned() && distance(shark) < AIM_DISTANCE && is_ahead(shark))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

impl Bubble {
    pub fn fired(starfish: &Body, sharks: &[Shark], born: u32) -> Self {
        let aim = mark(starfish, sharks).map_or(starfish.forward(), |shark| {
            let way = shark.body.position - starfish.position;
            (way + shark.body.velocity * way.length() / LAUNCH_SPEED).normalize_or_zero()
        });
        let position = starfish.position + aim * RADIUS;
        Self { body: Body::at(position).moving(aim * LAUNCH_SPEED), born }
    }

    pub fn drift(&mut self, current: Vec3, dt: f32) {
        self.body.acceleration = (current + Vec3::Y * RISE_SPEED - self.body.velocity) * FRICTION;
        self.body.step(dt);
    }

    pub fn has_burst(&self, now: u32) -> bool {
        now - self.born >= LIFE_TICKS || self.body.position.y > sea::DEPTH
    }
}
