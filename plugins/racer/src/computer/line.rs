//! Where across a course's lane a computer pilot flies. It gives each choice a cost, and takes the least.

use super::tactics::{Habit, Tactics};
use crate::boost::{RACING_SPEED, SLIPSTREAM_LENGTH};
use crate::circuit::{Circuit, HALF_WIDTH};
use crate::course::{Course, HazardKind, SHORTCUT_HALF_WIDTH};
use crate::ship::{self, Ship};
use crate::stunts::NEAR_MISS_GAP;

/// It chooses among so many lines on each side of the middle, and keeps this far from the walls.
const LINES: i8 = 8;
const WALL_ROOM: f32 = 2.8;
/// It pulls out to pass a ship that is this near, and so many seconds sooner if it is catching up.
const PASSING_SIGHT: f32 = 8.0;
const PASSING_SECONDS: f32 = 0.7;
/// It leaves this much room between their middles, and does not cut across one that is alongside.
const PASSING_ROOM: f32 = 3.6;
const ALONGSIDE: f32 = 5.0;
const BLOCKING_SIGHT: f32 = 26.0;

/// All that a pilot knows.
pub struct Outlook<'a> {
    pub ships: &'a [Ship],
    pub index: usize,
    pub circuit: &'a Circuit,
    pub course: &'a Course,
    pub tactics: Tactics,
    pub by_shortcut: bool,
    pub seconds: f32,
}

impl Outlook<'_> {
    pub fn best_across(&self) -> f32 {
        let ship = &self.ships[self.index];
        let present = self.across(ship);
        let is_narrow = self.by_shortcut && self.is_in_fork(ship.race.along + 30.0);
        let most = if is_narrow { SHORTCUT_HALF_WIDTH } else { HALF_WIDTH } - WALL_ROOM;
        let inside = if is_narrow { 0.0 } else { self.inside_of_bend(ship) * most };
        let mut lines: Vec<(f32, f32)> = (-LINES..=LINES)
            .map(|line| f32::from(line) / f32::from(LINES) * most)
            .map(|across| (across, 0.2 * (across - inside).abs() + 0.15 * (across - present).abs()))
            .collect();
        self.weigh_hazards(&mut lines, present);
        self.weigh_ships(&mut lines, present);
        lines.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0.0, |(across, _)| across)
    }

    fn across(&self, ship: &Ship) -> f32 {
        let road = self.circuit.road(ship.race.along, 0.0, self.by_shortcut);
        (ship.body.position - road.position).dot(road.right())
    }

    fn is_in_fork(&self, along: f32) -> bool {
        self.course.shortcut.as_ref().is_some_and(|it| (it.from..it.to).contains(&along))
    }

    /// From -1 to 1: the side of the lane that is shortest just ahead.
    fn inside_of_bend(&self, ship: &Ship) -> f32 {
        let along = ship.race.along + 0.4 * ship.body.velocity.length();
        match self.course.moon_at(along) {
            Some(moon) => 0.85 * moon.side,
            None => (self.circuit.lane.bend(along) * 80.0).clamp(-0.6, 0.6),
        }
    }

    /// How far it is from one `along` on to another, by the way that this pilot goes.
    fn distance(&self, from: f32, to: f32) -> f32 {
        match self.course.shortcut.as_ref().filter(|_| self.by_shortcut) {
            Some(shortcut) => shortcut.distance(to) - shortcut.distance(from),
            None => to - from,
        }
    }

    fn weigh_hazards(&self, lines: &mut [(f32, f32)], present: f32) {
        let Ship { race, body, .. } = &self.ships[self.index];
        let speed = body.velocity.length().max(RACING_SPEED);
        let is_daring = self.tactics.habit == Habit::Daredevil;
        let margin = if is_daring { 0.9 } else { 1.4 };
        for hazard in &self.course.hazards {
            let wait = (self.distance(race.along, hazard.along) + hazard.radius) / speed;
            if !(0.0..self.tactics.sight_seconds).contains(&wait)
                || self.is_in_fork(hazard.along) && hazard.is_on_shortcut != self.by_shortcut
            {
                continue;
            }
            // A flare that lights or dies just as the ship comes is taken to burn.
            let spans = [0.0, 0.2, -0.2].map(|slack| hazard.span(self.seconds + wait + slack));
            let Some(span) = spans.into_iter().flatten().next() else { continue };
            let urgency = 1.0 / ((0.25 + wait) * (0.25 + wait));
            for (across, cost) in lines.iter_mut() {
                let gap = span.gap_to(*across) - ship::RADIUS;
                let crosses = (*across - span.middle) * (present - span.middle) < 0.0;
                *cost += urgency
                    * match hazard.kind {
                        HazardKind::Hoop => (*across - span.middle).abs(),
                        _ if gap < margin => 6.0 + 3.0 * (margin - gap),
                        _ if crosses && wait < 0.5 => 0.5 * (*across - present).abs(),
                        _ if is_daring && gap < NEAR_MISS_GAP - 0.3 => -1.5,
                        _ => 0.0,
                    };
            }
        }
    }

    fn weigh_ships(&self, lines: &mut [(f32, f32)], present: f32) {
        let (me, habit) = (&self.ships[self.index], self.tactics.habit);
        for (_, other) in self.ships.iter().enumerate().filter(|(index, _)| *index != self.index) {
            let offset = other.body.position - me.body.position;
            if offset.length() > SLIPSTREAM_LENGTH
                || other.race.is_on_shortcut != me.race.is_on_shortcut
            {
                continue;
            }
            let (ahead, theirs) = (offset.dot(me.body.forward()), self.across(other));
            let closing = (me.body.velocity - other.body.velocity).dot(me.body.forward());
            let sight = PASSING_SIGHT + PASSING_SECONDS * closing.max(0.0);
            for (across, cost) in lines.iter_mut() {
                let apart = (*across - theirs).abs();
                let is_beyond = (*across - theirs) * (present - theirs) < 0.0;
                *cost += match habit {
                    _ if ahead.abs() < ALONGSIDE && is_beyond => 1.5 * (PASSING_ROOM + apart),
                    _ if (-ALONGSIDE..sight).contains(&ahead) => {
                        1.5 * (PASSING_ROOM - apart).max(0.0)
                    }
                    Habit::Shadow if ahead > 0.0 => 0.9 * apart,
                    _ if ahead > 0.0 => 0.25 * apart,
                    Habit::Blocker if ahead > -BLOCKING_SIGHT => 0.8 * apart,
                    _ => 0.0,
                };
            }
        }
    }
}
