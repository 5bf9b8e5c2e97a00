//! A computer pilot, for the rivals and the autopilot. It points the nose a little way down the
//! racing line, lets the flight assist do the rest, and brakes for what is coming. On a campaign's
//! course, `tactics` flies instead.

pub mod clumsy;
mod line;
pub mod tactics;

use plugin_api::prelude::*;

use crate::circuit::Circuit;
use crate::handling::CLASSIC;
use crate::helm::Orders;
use crate::ship::Ship;

/// It aims this far ahead, and further by so many seconds of flight.
const AIM_DISTANCE: f32 = 6.0;
const AIM_SECONDS: f32 = 0.2;
/// It turns so as to be on its aim after this long.
const TURN_SECONDS: f32 = 0.1;
/// It moves this far off the line to pass a ship that is at most so far ahead.
const PASSING_ROOM: f32 = 2.5;
const PASSING_SIGHT: f32 = 22.0;
/// With no gate for this long it is lost, and asks to be put back.
const PATIENCE_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// Each rival is this much slower than the one that starts in front of it.
const RIVAL_SPREAD: f32 = 0.07;

#[derive(Clone, Copy)]
pub struct Skill {
    /// Its share of the speed that each bend allows.
    nerve: f32,
    /// The ship has no top speed, but its pilot has.
    top_speed: f32,
}

impl Skill {
    pub const ACE: Self = Self { nerve: 1.0, top_speed: f32::INFINITY };

    /// `level` is from 0 to 2, and `index` the ship's.
    pub fn of_rival(level: i32, index: usize) -> Self {
        let (nerve, top_speed) = [(0.62, 28.0), (0.8, 41.0), (0.97, 60.0)][level as usize];
        let share = 1.0 - RIVAL_SPREAD * (3 - index) as f32;
        Self { nerve: nerve * share, top_speed: top_speed * share }
    }
}

pub fn steer(ships: &[Ship], index: usize, circuit: &Circuit, skill: Skill) -> Orders {
    let Ship { body, helm, race, .. } = &ships[index];
    let speed = body.velocity.length();
    let ahead = race.along + AIM_DISTANCE + AIM_SECONDS * speed;
    let across = circuit.line.across(ahead) + swerve(ships, index, circuit);
    let error = helm.resting_nose().turn_needed(circuit.lane.point(ahead, across) - body.position);
    let limit = (skill.nerve * circuit.line.speed_limit(race.along)).min(skill.top_speed);
    Orders {
        thrust: if speed < limit && error.x.abs() < 60.0 { 1.0 } else { 0.0 },
        brake: speed > limit + 1.5,
        turn: (error / CLASSIC.turn_rates / TURN_SECONDS).clamp(Vec2::NEG_ONE, Vec2::ONE),
        reset: race.has_missed_gate(circuit) || race.gate_ticks > PATIENCE_TICKS,
        ..Orders::default()
    }
}

/// How far right of the line to fly, so as to clear the nearest ship in the way.
fn swerve(ships: &[Ship], index: usize, circuit: &Circuit) -> f32 {
    let me = &ships[index];
    let centre = circuit.lane.centre(me.race.along);
    let ahead = |other: &Ship| (other.body.position - me.body.position).dot(centre.forward());
    let in_the_way = ships.iter().enumerate().filter(|(number, other)| {
        let is_near = other.body.position.distance(me.body.position) < PASSING_SIGHT;
        *number != index && is_near && ahead(other) > -PASSING_ROOM
    });
    let Some((_, other)) = in_the_way.min_by(|a, b| ahead(a.1).total_cmp(&ahead(b.1))) else {
        return 0.0;
    };
    PASSING_ROOM.copysign((me.body.position - other.body.position).dot(centre.right()))
}
