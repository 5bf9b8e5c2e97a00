//! Octopuses and barracudas, which roam from one random place to the next.

use plugin_api::prelude::*;

use crate::round::Prize;
use crate::sea::{self, Sea};

const BARRACUDAS: usize = 2;
/// After a touch, an octopus flees for so long, and a barracuda's place stays empty.
const AWAY_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// None appears nearer to the starfish than this, or flees to anywhere nearer.
const SHY_DISTANCE: f32 = 25.0;
/// It picks a new goal when it is this near the old one.
const ARRIVAL_DISTANCE: f32 = 8.0;
/// How quickly its velocity follows its wish, per second.
const RESPONSE: f32 = 0.9;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum Kind {
    Octopus,
    Barracuda,
}

impl Kind {
    pub fn model(self) -> &'static str {
        match self {
            Self::Octopus => "octopus.obj",
            Self::Barracuda => "barracuda.obj",
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Wanderer {
    pub kind: Kind,
    pub body: Body,
    goal: Vec3,
    away_ticks: u32,
}

pub fn all(octopuses: usize, sea: &Sea, rng: &mut Rng, starfish: Vec3) -> Vec<Wanderer> {
    let kinds = [vec![Kind::Octopus; octopuses], vec![Kind::Barracuda; BARRACUDAS]].concat();
    kinds.into_iter().map(|kind| Wanderer::new(kind, sea, rng, starfish)).collect()
}

impl Wanderer {
    fn new(kind: Kind, sea: &Sea, rng: &mut Rng, starfish: Vec3) -> Self {
        Self {
            kind,
            body: Body::at(far_from(starfish, sea, rng)),
            goal: open_water(sea, rng),
            away_ticks: 0,
        }
    }

    pub fn can_be_touched(&self) -> bool {
        self.away_ticks == 0
    }

    pub fn is_seen(&self) -> bool {
        self.can_be_touched() || self.kind == Kind::Octopus
    }

    pub fn touch(&mut self, sea: &Sea, rng: &mut Rng, starfish: Vec3) -> Prize {
        (self.away_ticks, self.goal) = (AWAY_TICKS, far_from(starfish, sea, rng));
        match self.kind {
            Kind::Octopus => Prize::Octopus,
            Kind::Barracuda => Prize::Barracuda,
        }
    }

    pub fn wander(&mut self, sea: &Sea, rng: &mut Rng, starfish: Vec3, dt: f32) {
        if self.kind == Kind::Barracuda && self.away_ticks == 1 {
            *self = Self::new(self.kind, sea, rng, starfish);
        }
        self.away_ticks = self.away_ticks.saturating_sub(1);
        if self.body.position.distance(self.goal) < ARRIVAL_DISTANCE {
            self.goal = open_water(sea, rng);
        }
        let speed = match self.kind {
            Kind::Octopus if self.can_be_touched() => 2.0,
            Kind::Octopus => 9.0,
            Kind::Barracuda => 6.5,
        };
        let wish = (self.goal - self.body.position).normalize_or_zero() * speed;
        let velocity = self.body.velocity.lerp(wish, RESPONSE * dt);
        // An octopus stays upright, and a fish points where it goes.
        let ahead = if self.kind == Kind::Octopus { velocity.with_y(0.0) } else { velocity };
        self.body = Body { velocity, ..self.body.facing(ahead) };
        self.body.step(dt);
    }
}

/// A place that is above every mound, so that a straight way there is clear.
fn open_water(sea: &Sea, rng: &mut Rng) -> Vec3 {
    let height = sea::HIGHEST_BED + rng.range(3.0..18.0);
    sea.anywhere(rng, height)
}

pub fn far_from(starfish: Vec3, sea: &Sea, rng: &mut Rng) -> Vec3 {
    loop {
        let place = open_water(sea, rng);
        if place.distance(starfish) > SHY_DISTANCE {
            return place;
        }
    }
}
