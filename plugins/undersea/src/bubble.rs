//! The bubble that stuns a shark.

use plugin_api::math::cos;
use plugin_api::prelude::*;

use crate::shark::Shark;
use crate::{Undersea, sea};

pub const RADIUS: f32 = 1.1;
/// The starfish cannot aim up or down, so a bubble is aimed for it, at a shark within this
/// distance and so many radians of straight ahead. In a dive, the shark may be on any side.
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

/// What a bubble would be aimed at.
pub fn mark(game: &Undersea) -> Option<Body> {
    let starfish = &game.starfish.body;
    let distance = |body: &Body| body.position.distance(starfish.position);
    if let Some(eye) = game.campaign.as_ref().and_then(|campaign| campaign.weak_spot()) {
        return Some(eye).filter(|eye| distance(eye) < AIM_DISTANCE);
    }
    let is_ahead = |body: &Body| {
        starfish.forward().dot(body.position - starfish.position)
            > distance(body) * cos(AIM_RADIANS)
    };
    // One that is about to bite comes before any other.
    let rank =
        |shark: &Shark| distance(&shark.body) - AIM_DISTANCE * f32::from(shark.is_striking());
    (game.sharks.iter())
        .filter(|shark| {
            shark.is_known() && !shark.is_stunned() && distance(&shark.body) < AIM_DISTANCE
        })
        .filter(|shark| game.campaign.is_some() || is_ahead(&shark.body))
        .min_by(|a, b| rank(a).total_cmp(&rank(b)))
        .map(|shark| shark.body)
}

impl Bubble {
    /// `flow` is the velocity of the stream that it is blown in.
    pub fn fired(starfish: &Body, mark: Option<Body>, flow: Vec3, born: u32) -> Self {
        let aim = mark.map_or(starfish.forward(), |mark| {
            let way = mark.position - starfish.position;
            (way + (mark.velocity - flow) * way.length() / LAUNCH_SPEED).normalize_or_zero()
        });
        let position = starfish.position + aim * RADIUS;
        Self { body: Body::at(position).moving(aim * LAUNCH_SPEED + flow), born }
    }

    pub fn drift(&mut self, current: Vec3, dt: f32) {
        self.body.acceleration = (current + Vec3::Y * RISE_SPEED - self.body.velocity) * FRICTION;
        self.body.step(dt);
    }

    pub fn has_burst(&self, now: u32) -> bool {
        now - self.born >= LIFE_TICKS || self.body.position.y > sea::DEPTH
    }
}
