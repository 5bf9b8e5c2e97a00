//! Jellyfish appear high up, and sink with the current until the bed swallows them.

use plugin_api::prelude::*;

use crate::sea::{self, Sea};

pub const MODEL: &str = "jellyfish.obj";
pub const INTERVAL_TICKS: u32 = 3 * TICKS_PER_SECOND;

const BIRTH_HEIGHT: f32 = 30.0;
/// Units a second.
const SINK_SPEED: f32 = 1.5;
/// How far the top of the bell is above the body's position.
const BELL_HEIGHT: f32 = 1.3;

#[derive(Serialize, Deserialize)]
pub struct Jellyfish {
    pub body: Body,
    /// The round's tick when it appeared.
    pub born: u32,
}

impl Jellyfish {
    pub fn new(rng: &mut Rng, born: u32) -> Self {
        Self { body: Body::at(sea::anywhere(rng, BIRTH_HEIGHT)), born }
    }

    pub fn sink(&mut self, current: Vec3, dt: f32) {
        // The edge holds it back, so that it never drifts out of the starfish's reach.
        let carried = sea::within_edge(self.body.position + current) - self.body.position;
        self.body.velocity = carried.with_y(-SINK_SPEED);
        self.body.step(dt);
    }

    pub fn is_buried(&self, sea: &Sea) -> bool {
        self.body.position.y + BELL_HEIGHT < sea.bed(self.body.position)
    }
}
