//! One ship in the race, the player's or a rival's. All obey the same rules.

use std::collections::VecDeque;

use plugin_api::prelude::*;

use crate::boost::Boost;
use crate::circuit::Circuit;
use crate::handling::Craft;
use crate::helm::Helm;
use crate::race::Race;

/// The radius of its collider.
pub const RADIUS: f32 = 1.1;
/// A knock with less force than this is a scrape, and makes no sparks.
pub const SCRAPE: f32 = 0.2;

/// The share of its speed that it keeps when it hits an asteroid.
const BOUNCINESS: f32 = 1.0 / 3.0;
/// The share of their closing speed that two ships part with, and the least that they do.
pub const BUMP_BOUNCINESS: f32 = 0.6;
const LEAST_PARTING_SPEED: f32 = 3.0;
/// A knock at this closing speed has a force of 1.
const HARDEST_KNOCK_SPEED: f32 = 30.0;
const WAKE_POINTS: usize = 20;

#[derive(Serialize, Deserialize)]
pub struct Ship {
    pub body: Body,
    pub helm: Helm,
    pub race: Race,
    /// How many asteroids and how many ships it has hit.
    pub hits: u32,
    pub bumps: u32,
    /// Where it was in the last ticks, the latest first.
    pub wake: VecDeque<Vec3>,
    /// The rest matters only in the campaign.
    pub craft: Craft,
    /// The share of its craft's top speed that it lacks. The rivals of the first cups have tame engines.
    pub handicap: f32,
    pub boost: Boost,
    /// Whether it has left a ramp, and not yet come down.
    pub is_aloft: bool,
    /// For how much longer a hit leaves it without grip.
    pub dazed_ticks: u32,
    /// For how much longer it passes through hazards, having been wedged in one.
    pub slipping_ticks: u32,
    /// For how long it has been off the track.
    pub astray_ticks: u32,
    /// For show: the way out of the wall that it touches in this tick.
    pub scraping: Option<Vec3>,
}

impl Ship {
    pub fn on_grid(circuit: &Circuit, slot: usize, ships: usize) -> Self {
        let mut ship = Self::new(circuit.grid(slot, ships));
        ship.race.along = circuit.along(ship.body.position, 0);
        ship
    }

    fn new(body: Body) -> Self {
        Self {
            body,
            helm: Helm::facing(body.forward()),
            race: Race::new(body.position),
            hits: 0,
            bumps: 0,
            wake: VecDeque::new(),
            craft: Craft::default(),
            handicap: 0.0,
            boost: Boost::default(),
            is_aloft: false,
            dazed_ticks: 0,
            slipping_ticks: 0,
            astray_ticks: 0,
            scraping: None,
        }
    }

    /// Call it in each tick, before the ship flies.
    pub fn keep_time(&mut self, laps: usize) {
        if !self.race.is_finished(laps) {
            self.race.ticks += 1;
        }
        self.race.gate_ticks += 1;
        self.wake.truncate(WAKE_POINTS - 1);
        self.wake.push_front(self.body.position);
    }

    /// Back to the last gate. `index` is the ship's.
    pub fn go_back(&mut self, ctx: &Context, index: usize, circuit: &Circuit) {
        let place = self.race.go_back(circuit);
        self.put_down(ctx, index, place);
    }

    /// At rest, in this place.
    pub fn put_down(&mut self, ctx: &Context, index: usize, place: Body) {
        ctx.play("reset.ogg").for_player(index);
        self.body = place;
        self.helm.start_again(place.forward());
        self.wake.clear();
        self.boost.ticks_left = 0;
        self.is_aloft = false;
        self.astray_ticks = 0;
    }

    /// Is shaken by a knock at this closing speed. Returns the force, from 0 to 1.
    pub fn feel(&mut self, closing_speed: f32) -> f32 {
        let force = force(closing_speed);
        if force > SCRAPE {
            self.helm.jolt = self.helm.jolt.max(force.sqrt());
            self.hits += 1;
        }
        force
    }

    /// Bounces off an asteroid. Returns the force, from 0 to 1.
    pub fn crash<T>(&mut self, hit: &Hit<T>) -> f32 {
        let force = force(-self.body.velocity.dot(hit.normal));
        // Rock is rough, so even a glancing blow costs speed.
        self.body.position += hit.escape;
        if self.body.velocity.dot(hit.normal) < 0.0 {
            self.body.velocity = self.body.velocity.reflect(hit.normal) * BOUNCINESS;
        }
        self.helm.jolt = self.helm.jolt.max(force.sqrt());
        self.hits += 1;
        force
    }
}

/// Two ships knock each other apart, and the lighter goes further. `normal` points towards `a`.
pub fn bump(a: &mut Ship, b: &mut Ship, normal: Vec3, bounciness: f32) -> f32 {
    let closing = (b.body.velocity - a.body.velocity).dot(normal);
    let change = (closing + (bounciness * closing).max(LEAST_PARTING_SPEED)).max(0.0);
    let total_mass = a.craft.specs().mass + b.craft.specs().mass;
    for (ship, way) in [(a, normal), (b, -normal)] {
        ship.body.velocity += way * change * (1.0 - ship.craft.specs().mass / total_mass);
        ship.helm.jolt = ship.helm.jolt.max(force(change));
        ship.bumps += 1;
    }
    force(change)
}

fn force(closing_speed: f32) -> f32 {
    (closing_speed / HARDEST_KNOCK_SPEED).clamp(0.0, 1.0)
}

#[test]
fn a_bump_keeps_the_total_momentum_and_parts_the_ships() {
    let mut rng = Rng::new(1);
    for _ in 0..200 {
        let mut ship = || {
            Ship::new(Body { velocity: rng.direction() * rng.range(0.0..80.0), ..Body::default() })
        };
        let (mut a, mut b, normal) = (ship(), ship(), rng.direction());
        let before = a.body.velocity + b.body.velocity;
        bump(&mut a, &mut b, normal, BUMP_BOUNCINESS);
        assert!((a.body.velocity + b.body.velocity).abs_diff_eq(before, 1e-3));
        assert!((a.body.velocity - b.body.velocity).dot(normal) > LEAST_PARTING_SPEED - 1e-3);
    }
}
