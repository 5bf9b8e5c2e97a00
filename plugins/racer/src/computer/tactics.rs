//! A computer pilot on a campaign's course: when it drifts, boosts and takes the shortcut.

use plugin_api::math::{asin, sin};
use plugin_api::prelude::*;

use super::line::Outlook;
use super::{AIM_DISTANCE, TURN_SECONDS};
use crate::boost::{CELLS, RACING_SPEED};
use crate::circuit::Circuit;
use crate::course::Course;
use crate::handling::CLASSIC;
use crate::helm::Orders;
use crate::ship::Ship;
use crate::stunts;

/// It aims further ahead by so many seconds of flight.
const AIM_SECONDS: f32 = 0.26;
/// Below this speed the ship goes where its nose points.
const CRAWL: f32 = 14.0;
/// With no gate for this long it is stuck, and asks to be put back.
const PATIENCE_TICKS: u32 = 25 * TICKS_PER_SECOND;

#[derive(Clone, Copy, PartialEq)]
pub enum Habit {
    /// It flies the quickest line that is safe.
    Steady,
    /// It sits in the slipstream of the ship ahead, and saves its boost for the last lap.
    Shadow,
    /// It shaves hazards for boost, spends that at once, and takes the shortcut.
    Daredevil,
    /// It moves over to block the ship behind, and boosts when that comes close.
    Blocker,
}

#[derive(Clone, Copy)]
pub struct Tactics {
    pub habit: Habit,
    /// How far ahead it sees hazards.
    pub sight_seconds: f32,
    /// How far to the right of its line it aims by mistake.
    pub aim_error: f32,
    pub drifts: bool,
    pub takes_shortcut: bool,
}

impl Tactics {
    pub const ACE: Self = Self {
        habit: Habit::Steady,
        sight_seconds: 1.3,
        aim_error: 0.0,
        drifts: true,
        takes_shortcut: true,
    };

    /// `index` is the ship's.
    pub fn of_rival(index: usize) -> Self {
        let habit = [Habit::Steady, Habit::Shadow, Habit::Daredevil, Habit::Blocker][index];
        Self { habit, takes_shortcut: habit == Habit::Daredevil, ..Self::ACE }
    }
}

pub fn steer(
    ships: &[Ship],
    index: usize,
    circuit: &Circuit,
    course: &Course,
    tactics: Tactics,
    seconds: f32,
) -> Orders {
    let ship @ Ship { body, helm, race, .. } = &ships[index];
    let (speed, by_shortcut) =
        (body.velocity.xz().length(), goes_by_shortcut(ship, course, tactics));
    let outlook = Outlook { ships, index, circuit, course, tactics, by_shortcut, seconds };
    let reach = AIM_DISTANCE + AIM_SECONDS * speed;
    let road = circuit.road(race.along, reach, by_shortcut);
    let leeway = course.wind(race.along + reach / 2.0) * reach / speed.max(CRAWL);
    let across = outlook.best_across() + tactics.aim_error;
    let to_aim = road.position + road.right() * across - leeway - body.position;

    let skips_bends = by_shortcut
        && course.shortcut.as_ref().is_some_and(|it| (it.from - 70.0..it.to).contains(&race.along));
    let is_bending = !skips_bends && circuit.lane.is_bend(race.along + reach / 2.0);
    let drift = tactics.drifts && is_bending && speed > RACING_SPEED;
    let handling = stunts::handling(ship, course, drift);

    // The arc that leads to its aim needs a push to the side, and that push needs so much slip.
    let mut turn_rate = helm.resting_nose().turn_needed(to_aim).x / TURN_SECONDS;
    if body.velocity.dot(body.forward()) > CRAWL {
        let off_course = Gaze::along(body.velocity).turn_needed(to_aim).x.clamp(-90.0, 90.0);
        let arc_rate = 2.0 * speed * sin(off_course.to_radians()) / to_aim.length();
        let slip = asin((arc_rate * handling.settling_seconds).clamp(-0.6, 0.6)).to_degrees();
        let room = (1.0 - slip.abs() / handling.most_slip_degrees).max(0.3);
        turn_rate =
            (arc_rate.to_degrees() + (slip - helm.slip_degrees(body)) / TURN_SECONDS) / room;
    }

    let limit_in = |seconds: f32| match skips_bends {
        true => f32::INFINITY,
        false => speed_limit(ship, circuit, race.along + seconds * speed),
    };
    let is_clear = [0.4, 0.9].into_iter().all(|seconds| limit_in(seconds) > 1.2 * speed);
    Orders {
        thrust: 1.0,
        brake: speed > limit_in(0.15),
        turn: Vec2::X * (turn_rate / handling.turn_rates.x).clamp(-1.0, 1.0),
        reset: race.gate_ticks > PATIENCE_TICKS,
        drift,
        boost: is_clear && speed > RACING_SPEED && wants_boost(ships, index, course, tactics.habit),
    }
}

/// The highest speed at which this ship can still take every bend after an `along`. On a course, it must drift.
pub fn speed_limit(ship: &Ship, circuit: &Circuit, along: f32) -> f32 {
    /// The racing line keeps to the middle, but a ship may use the lane's whole width.
    const WIDE_LINE: f32 = 1.12;
    let Some(course) = &circuit.course else { return circuit.line.speed_limit(along) };
    let grip = stunts::handling(ship, course, true).grip;
    WIDE_LINE * circuit.line.speed_limit(along) * (grip / CLASSIC.grip).sqrt()
}

/// Once the two ways have parted, it keeps to the one that it is on.
fn goes_by_shortcut(ship: &Ship, course: &Course, tactics: Tactics) -> bool {
    const PARTING: f32 = 60.0;
    let has_parted = course
        .shortcut
        .as_ref()
        .is_some_and(|it| (it.from + PARTING..it.to).contains(&ship.race.along));
    if has_parted { ship.race.is_on_shortcut } else { tactics.takes_shortcut }
}

fn wants_boost(ships: &[Ship], index: usize, course: &Course, habit: Habit) -> bool {
    const CLOSE: f32 = 16.0;
    let Ship { body, boost, race, .. } = &ships[index];
    let is_close_behind = |other: &Ship| {
        let offset = body.position - other.body.position;
        offset.length() < CLOSE && offset.dot(body.forward()) > 0.0
    };
    let is_time = match habit {
        Habit::Steady | Habit::Daredevil => true,
        Habit::Shadow => race.lap_ticks.len() + 1 >= course.plan.laps,
        Habit::Blocker => ships.iter().any(is_close_behind),
    };
    !boost.is_burning() && boost.charge >= 1.0 && (is_time || boost.charge >= CELLS)
}
