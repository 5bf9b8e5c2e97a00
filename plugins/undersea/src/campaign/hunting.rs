//! How a shark hunts in a dive. It patrols, notices the starfish, stalks it, signals, and lunges at
//! where the starfish would be if it carried on. Only a lunge bites.

use plugin_api::prelude::*;

use super::dive::{Den, Dive};
use crate::colliders::WALLS;
use crate::round::{seconds, ticks};
use crate::shark::{self, Mood, Shark, Species};
use crate::{Thing, sea, wanderer};

/// Units a second, like the next two.
const PATROL_SPEED: f32 = 6.0;
const FLEEING_SPEED: f32 = 9.0;
const LUNGE_SPEED: f32 = 36.0;
/// Radians a second.
const TURN_RATE: f32 = 1.7;
/// A shark patrols so far from its den.
const PATROL_RADIUS: f32 = 22.0;
/// It signals once it is this near.
const STRIKING_DISTANCE: f32 = 15.0;
const ANGLER_SIGHT: f32 = 15.0;
/// The headlight is seen from so many times as far.
const GLARE: f32 = 1.7;
/// It loses a starfish that is so many times its sight away, or that it has stalked for so long.
const TENACITY: f32 = 1.5;
const PATIENCE_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// A lunge lasts so long, and reaches its aim after so long.
const LUNGE_SECONDS: f32 = 0.65;
const FLIGHT_SECONDS: f32 = 0.25;
pub const LUNGE_LENGTH: f32 = LUNGE_SPEED * LUNGE_SECONDS;
const RETREAT_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// One that was eaten or blown up is replaced after this.
const AWAY_TICKS: u32 = 7 * TICKS_PER_SECOND;

/// What the sharks know of the starfish.
pub struct Prey {
    pub body: Body,
    /// In a thicket, or in the calm at the start.
    pub is_hidden: bool,
    pub is_giant: bool,
    pub is_lit: bool,
    /// How many sharks are striking at it already.
    pub strikers: usize,
}

pub fn lurking(den: &Den, index: usize) -> Shark {
    let body = Body::at(den.place).facing((-den.place).with_y(0.0).normalize_or(Vec3::Z));
    let mood = if den.after > 0 { Mood::Away } else { Mood::Patrol };
    Shark { mood, mood_ticks: AWAY_TICKS, ..Shark::new(den.species, body, index as f32) }
}

/// Brings in a shark whose time has come, well away from the starfish.
pub fn arrive(shark: &mut Shark, den: &Den, dive: &Dive, starfish: Vec3, rng: &mut Rng) {
    if shark.mood == Mood::Away && shark.mood_ticks >= AWAY_TICKS {
        let is_clear = den.place.distance(starfish) > dive.temper.sight;
        let place = if is_clear { den.place } else { wanderer::far_from(starfish, &dive.sea, rng) };
        *shark = Shark::new(den.species, Body::at(place), shark.stroke);
    }
}

/// Changes a shark's mood, if it is time. Says whether it has just missed with a lunge.
pub fn think(shark: &mut Shark, prey: &Prey, dive: &Dive, ctx: &Context) -> bool {
    let way = prey.body.position - shark.body.position;
    let sight = match shark.species {
        Species::Angler => ANGLER_SIGHT,
        _ if prey.is_lit => GLARE * dive.temper.sight,
        _ => dive.temper.sight,
    };
    let is_put_off = prey.is_hidden || prey.is_giant || shark.is_stunned();
    let can_see = |distance: f32| {
        let ray = Cast::ray(shark.body.position, way.normalize_or(Vec3::Y), way.length());
        way.length() < distance && !is_put_off && ctx.cast::<Thing>(ray.only(WALLS)).is_none()
    };
    shark.mood_ticks += 1;
    let age = shark.mood_ticks;
    match shark.mood {
        Mood::Patrol if can_see(sight) => shark.notice(ctx),
        Mood::Stalk | Mood::Signal if is_put_off => shark.begin(Mood::Retreat),
        Mood::Stalk if way.length() > TENACITY * sight || age > PATIENCE_TICKS => {
            shark.begin(Mood::Retreat)
        }
        Mood::Stalk
            if age >= shark::WARNING_TICKS && prey.strikers < 2 && can_see(STRIKING_DISTANCE) =>
        {
            signal(shark, prey, dive, ctx);
        }
        Mood::Signal if age >= dive.temper.signal_ticks => {
            shark.begin(Mood::Lunge);
            shark.lunges += 1;
            ctx.play("lunge.ogg").at(shark.body).reach(sea::WIDTH);
        }
        Mood::Lunge if shark.is_stunned() => shark.begin(Mood::Retreat),
        Mood::Lunge if age >= ticks(LUNGE_SECONDS) => {
            if (shark.species, shark.lunges) == (Species::Hammerhead, 1)
                && can_see(2.0 * STRIKING_DISTANCE)
            {
                signal(shark, prey, dive, ctx);
            } else {
                shark.begin(Mood::Retreat);
            }
            return true;
        }
        Mood::Retreat if age >= RETREAT_TICKS && !shark.is_stunned() => shark.begin(Mood::Patrol),
        _ => {}
    }
    false
}

fn signal(shark: &mut Shark, prey: &Prey, dive: &Dive, ctx: &Context) {
    let lead = seconds(dive.temper.signal_ticks) + FLIGHT_SECONDS;
    let aim = dive.sea.within_edge(prey.body.position + prey.body.velocity * lead);
    shark.aim = dive.sea.submerge(aim, shark::CLEARANCE);
    shark.lane = (prey.body.position - shark.body.position).normalize_or(shark.body.forward());
    shark.begin(Mood::Signal);
    ctx.play("signal.ogg").caption("A shark is about to lunge").at(shark.body).reach(sea::WIDTH);
}

pub fn act(shark: &mut Shark, den: &Den, prey: &Prey, dive: &Dive, rng: &mut Rng, dt: f32) {
    let (sea, here) = (&dive.sea, shark.body.position);
    let away = (here - prey.body.position).normalize_or(Vec3::X);
    match shark.mood {
        Mood::Away => return,
        Mood::Signal => coil(shark, dive.temper.signal_ticks.saturating_sub(shark.mood_ticks), dt),
        Mood::Lunge => {
            shark.body.velocity = shark.lane * LUNGE_SPEED;
            shark.body.step(dt);
            shark.beat_tail(25.0 * dt);
        }
        Mood::Stalk => {
            // An anglerfish turns on the spot, and lets its prey come to it.
            let speed = if shark.species == Species::Angler { 3.0 } else { dive.temper.speed };
            let keeps_pace = (here.distance(prey.body.position) / STRIKING_DISTANCE).min(1.0);
            shark.swim(prey.body.position, speed * keeps_pace, TURN_RATE, dt);
            shark.body.position += sea.flow(here) * dt;
        }
        _ if shark.species == Species::Angler => {
            shark.swim(den.place, here.distance(den.place).min(PATROL_SPEED), TURN_RATE, dt);
        }
        _ if shark.mood == Mood::Retreat
            || prey.is_giant && here.distance(prey.body.position) < 30.0 =>
        {
            let refuge = sea.within_edge(here + away.with_y(0.0) * 20.0);
            shark.swim(refuge, FLEEING_SPEED, TURN_RATE, dt);
        }
        _ => {
            if here.distance(shark.aim) < 6.0 || shark.mood_ticks % PATIENCE_TICKS == 1 {
                let roam = den.place + rng.direction() * vec3(1.0, 0.25, 1.0) * PATROL_RADIUS;
                shark.aim = sea.submerge(sea.within_edge(roam), 6.0);
            }
            shark.swim(shark.aim, PATROL_SPEED, 0.6 * TURN_RATE, dt);
        }
    }
    let position = shark.body.position;
    let inside = if sea.place.has_cliffs { sea.within_edge(position) } else { position };
    shark.body.position = sea.submerge(inside, shark::CLEARANCE);
}

/// It turns along its lane, and keeps pace with its prey until it is where the lunge must begin.
fn coil(shark: &mut Shark, ticks_left: u32, dt: f32) {
    let (lane, body) = (shark.lane, shark.body);
    let launch = shark.aim - lane * (LUNGE_SPEED * FLIGHT_SECONDS + 3.0);
    let share = if ticks_left <= 1 { 1.0 } else { 0.2 };
    shark.body = Body {
        orientation: body.orientation.slerp(body.facing(lane).orientation, share),
        velocity: (launch - body.position) / seconds(ticks_left.max(1)),
        spin: Vec3::ZERO,
        ..body
    };
    shark.body.step(dt);
    shark.beat_tail(22.0 * dt);
}
