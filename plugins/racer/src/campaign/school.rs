//! The flight school: one lesson after another, each passed by doing it.

use plugin_api::prelude::*;

use crate::boost::{RACING_SPEED, Tally};
use crate::computer::tactics::{Habit, Tactics};
use crate::ship::Ship;

/// The school closes after this long.
pub const OPEN_TICKS: u32 = 180 * TICKS_PER_SECOND;
/// More than can be flown in that time, since only the lessons end it.
pub const LAPS: usize = 99;
/// A lesson that has been passed stays on screen for this long.
const PRAISE_TICKS: u32 = 75;
const STEERING_TICKS: u32 = 50;
const SLIPSTREAM_TICKS: u32 = 150;
const DRIFT_TICKS: u32 = 75;
/// The instructor keeps this far ahead.
const LEAD: f32 = 22.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Lesson {
    Thrust,
    Steer,
    Slipstream,
    Drift,
    Boost,
    NearMiss,
}

pub const LESSONS: [Lesson; 6] = [
    Lesson::Thrust,
    Lesson::Steer,
    Lesson::Slipstream,
    Lesson::Drift,
    Lesson::Boost,
    Lesson::NearMiss,
];

#[derive(Serialize, Deserialize, Default)]
pub struct Pupil {
    /// An index into `LESSONS`, or their number once all are passed.
    pub lesson: usize,
    /// How much of it is done, from 0 to 1.
    pub progress: f32,
    steering_ticks: u32,
    praise_ticks: u32,
}

impl Pupil {
    pub fn has_passed(&self) -> bool {
        self.lesson >= LESSONS.len()
    }

    fn study(&mut self, ctx: &Context, player: usize, ship: &mut Ship, has_instructor: bool) {
        let Some(lesson) = LESSONS.get(self.lesson) else { return };
        if self.progress >= 1.0 {
            self.praise_ticks += 1;
            if self.praise_ticks >= PRAISE_TICKS {
                *self = Self { lesson: self.lesson + 1, ..Self::default() };
                ship.boost.tally = Tally::default();
            }
            return;
        }
        let (tally, speed) = (&ship.boost.tally, ship.body.velocity.dot(ship.body.forward()));
        self.steering_ticks += u32::from(ship.helm.bank.abs() > 0.2);
        self.progress = match lesson {
            Lesson::Thrust => speed / (1.6 * RACING_SPEED),
            Lesson::Steer => self.steering_ticks as f32 / STEERING_TICKS as f32,
            Lesson::Slipstream if !has_instructor => 1.0,
            Lesson::Slipstream => tally.slipstream_ticks as f32 / SLIPSTREAM_TICKS as f32,
            Lesson::Drift => tally.drift_ticks as f32 / DRIFT_TICKS as f32,
            Lesson::Boost => tally.boosts as f32,
            Lesson::NearMiss => tally.near_misses as f32,
        };
        if *lesson == Lesson::Boost && self.progress < 1.0 {
            ship.boost.charge = ship.boost.charge.max(1.0);
        }
        if self.progress >= 1.0 {
            ctx.play("lesson.ogg").caption("A lesson is passed").for_player(player);
        }
    }

    /// How the autopilot goes about this lesson.
    pub fn tactics(&self, tactics: Tactics) -> Tactics {
        let habit = match LESSONS.get(self.lesson) {
            Some(Lesson::Slipstream) => Habit::Shadow,
            _ => Habit::Daredevil,
        };
        Tactics { habit, ..tactics }
    }
}

/// With four players there is no instructor to follow, so that lesson is waived.
pub fn teach(ctx: &Context, pupils: &mut [Pupil], ships: &mut [Ship], lap_length: f32) {
    let (players, instructors) = ships.split_at_mut(pupils.len());
    for (player, (pupil, ship)) in pupils.iter_mut().zip(players.iter_mut()).enumerate() {
        pupil.study(ctx, player, ship, !instructors.is_empty());
    }
    let slowest = pupils.iter().zip(players).min_by_key(|(pupil, _)| pupil.lesson);
    if let Some(((_, pupil), instructor)) = slowest.zip(instructors.first_mut()) {
        keep_ahead(instructor, pupil, lap_length);
    }
}

/// Throttles the instructor's engine so that it flies just ahead of a pupil.
fn keep_ahead(instructor: &mut Ship, pupil: &Ship, lap_length: f32) {
    let half = lap_length / 2.0;
    let lead = (instructor.race.along - pupil.race.along + half).rem_euclid(lap_length) - half;
    let speed = pupil.body.velocity.length() + LEAD - lead;
    instructor.handicap = (1.0 - speed / instructor.craft.specs().top_speed).clamp(-0.5, 0.99);
}
