//! In classic, jellyfish appear high up, and sink with the current until the bed swallows them.
//! In a dive they keep their places in a swarm.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use crate::round::seconds;
use crate::sea::Sea;
use crate::starfish::Starfish;

pub const MODEL: &str = "jellyfish.obj";
pub const INTERVAL_TICKS: u32 = 3 * TICKS_PER_SECOND;

const BIRTH_HEIGHT: f32 = 30.0;
/// Units a second.
const SINK_SPEED: f32 = 1.5;
/// How far the top of the bell is above the body's position.
const BELL_HEIGHT: f32 = 1.3;
/// One of a swarm is sucked in from this far beyond the starfish's arms, at so many units a second.
const SUCTION_REACH: f32 = 4.0;
const SUCTION_SPEED: f32 = 11.0;

#[derive(Serialize, Deserialize)]
pub struct Jellyfish {
    pub body: Body,
    /// The round's tick when it appeared.
    pub born: u32,
    /// Which of the dive's places for a jellyfish it keeps to.
    pub berth: Option<usize>,
}

/// A jellyfish's `born` and `berth`, which no two share.
pub type Id = (u32, Option<usize>);

impl Jellyfish {
    pub fn new(sea: &Sea, rng: &mut Rng, born: u32) -> Self {
        Self { body: Body::at(sea.anywhere(rng, BIRTH_HEIGHT)), born, berth: None }
    }

    pub fn id(&self) -> Id {
        (self.born, self.berth)
    }

    /// It bobs at its place, unless the starfish is near.
    pub fn hover(&mut self, place: Vec3, starfish: &Starfish, now: u32, dt: f32) {
        let to_starfish = starfish.body.position - self.body.position;
        self.body.velocity = if to_starfish.length() < starfish.radius() + SUCTION_REACH {
            to_starfish.normalize_or_zero() * SUCTION_SPEED
        } else {
            let bob = 0.7 * sin(1.3 * seconds(now) + 0.3 * (place.x + place.z));
            place + Vec3::Y * bob - self.body.position
        };
        self.body.step(dt);
    }

    pub fn sink(&mut self, current: Vec3, sea: &Sea, dt: f32) {
        // The edge holds it back, so that it never drifts out of the starfish's reach.
        let carried = sea.within_edge(self.body.position + current) - self.body.position;
        self.body.velocity = carried.with_y(-SINK_SPEED);
        self.body.step(dt);
    }

    pub fn is_buried(&self, sea: &Sea) -> bool {
        self.body.position.y + BELL_HEIGHT < sea.bed(self.body.position)
    }
}
