//! One ship's progress: gates, laps and times.

use std::cmp::Ordering;

use plugin_api::prelude::*;

use crate::circuit::{Circuit, GATE_RADIUS, Gate};

/// Each lap earns this many points, divided by the seconds of the average lap.
const BONUS_POINT_SECONDS: f32 = 30_000.0;
/// A ship that is this far beyond its next gate has missed it.
const MISSED_BY: f32 = 4.0;
const OFF_TRACK_DISTANCE: f32 = 2.5 * GATE_RADIUS;

#[derive(Serialize, Deserialize)]
pub struct Race {
    /// The number of the next gate in this lap. The last is the finish line.
    pub gate: usize,
    /// The length of each finished lap.
    pub lap_ticks: Vec<u32>,
    /// The length of the present lap so far.
    pub ticks: u32,
    /// Since the last gate, or since it was put back there.
    pub gate_ticks: u32,
    /// How far into the lap it is, as far as its gates allow.
    pub along: f32,
    pub is_on_shortcut: bool,
    /// Where it was at the last call of `follow`.
    last_seen: Vec3,
}

/// A gate that has just been taken.
#[derive(Clone, Copy)]
pub struct Passage {
    pub gate: usize,
    /// Since the lap began.
    pub ticks: u32,
    pub ends_lap: bool,
}

impl Race {
    pub fn new(start: Vec3) -> Self {
        Self {
            gate: 0,
            lap_ticks: Vec::new(),
            ticks: 0,
            gate_ticks: 0,
            along: 0.0,
            is_on_shortcut: false,
            last_seen: start,
        }
    }

    /// Follows the ship towards `position`, and stops at a gate if it takes one. A fast ship may
    /// take several in a tick, so call this until it gives nothing.
    pub fn follow(&mut self, position: Vec3, circuit: &Circuit, laps: usize) -> Option<Passage> {
        let Some(point) = self.next_gate(circuit).crossing(self.last_seen, position) else {
            self.last_seen = position;
            let along = circuit.along(position, self.gate);
            let cut = circuit.along_shortcut(position, along);
            self.along = cut.unwrap_or(along);
            self.is_on_shortcut = cut.is_some();
            return None;
        };
        let ends_lap = self.gate + 1 >= circuit.gates.len();
        let passage = Passage { gate: self.gate, ticks: self.ticks, ends_lap };
        (self.last_seen, self.gate_ticks) = (point, 0);
        self.gate = if ends_lap { 0 } else { self.gate + 1 };
        if ends_lap && !self.is_finished(laps) {
            self.lap_ticks.push(std::mem::take(&mut self.ticks));
        }
        Some(passage)
    }

    /// Returns the place at the last gate that the ship starts again from.
    pub fn go_back(&mut self, circuit: &Circuit) -> Body {
        let place = circuit.restart(self.gate);
        (self.last_seen, self.gate_ticks) = (place.position, 0);
        place
    }

    /// The middle of the road beside the ship.
    pub fn road(&self, circuit: &Circuit) -> Body {
        circuit.road(self.along, 0.0, self.is_on_shortcut)
    }

    /// How far it still has to fly.
    pub fn distance_left(&self, circuit: &Circuit, laps: usize) -> f32 {
        laps.saturating_sub(self.lap_ticks.len()) as f32 * circuit.lane.length - self.along
    }

    pub fn is_off_track(&self, position: Vec3, circuit: &Circuit) -> bool {
        position.distance(self.road(circuit).position) > OFF_TRACK_DISTANCE
    }

    pub fn next_gate<'a>(&self, circuit: &'a Circuit) -> &'a Gate {
        circuit.gate(self.gate)
    }

    pub fn has_missed_gate(&self, circuit: &Circuit) -> bool {
        self.along > self.next_gate(circuit).along + MISSED_BY
    }

    pub fn is_finished(&self, laps: usize) -> bool {
        self.lap_ticks.len() >= laps
    }

    /// Less is further ahead.
    pub fn compare(&self, other: &Self, laps: usize) -> Ordering {
        if self.is_finished(laps) && other.is_finished(laps) {
            return self.total_ticks().cmp(&other.total_ticks());
        }
        let taken = |race: &Self| (race.lap_ticks.len(), race.gate);
        taken(other).cmp(&taken(self)).then(other.along.total_cmp(&self.along))
    }

    pub fn best_lap_ticks(&self) -> Option<u32> {
        self.lap_ticks.iter().copied().min()
    }

    pub fn total_ticks(&self) -> u32 {
        self.lap_ticks.iter().sum::<u32>() + self.ticks
    }

    /// The points for the laps that are finished.
    pub fn time_bonus(&self) -> i64 {
        let laps = self.lap_ticks.len() as f32;
        let average_seconds = self.total_ticks() as f32 / TICKS_PER_SECOND as f32 / laps;
        (laps * BONUS_POINT_SECONDS / average_seconds) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circuit::{HALF_WIDTH, samples};

    /// Flies straight from each point to the next, one a tick.
    fn fly(circuit: &Circuit, points: impl IntoIterator<Item = Vec3>) -> Race {
        let mut race = Race::new(circuit.lane.point(0.5, 0.0));
        for point in points {
            race.ticks += 1;
            while race.follow(point, circuit, 9).is_some() {}
        }
        race
    }

    fn stretch(circuit: &Circuit, from: f32, to: f32, across: f32) -> impl Iterator<Item = Vec3> {
        let steps = ((to - from).abs() / 4.0).ceil() as u32;
        (0..=steps)
            .map(move |step| circuit.lane.point(from.lerp(to, step as f32 / steps as f32), across))
    }

    #[test]
    fn each_lap_is_counted_on_any_line_between_the_walls() {
        for circuit in samples(5) {
            for across in [1.0 - HALF_WIDTH, 0.0, HALF_WIDTH - 1.0] {
                let race =
                    fly(&circuit, stretch(&circuit, 1.0, 2.0 * circuit.lane.length + 1.0, across));
                assert_eq!((race.lap_ticks.len(), race.gate), (2, 0), "{}", circuit.name);
                assert!(race.lap_ticks[0].abs_diff(race.lap_ticks[1]) <= 2);
            }
        }
    }

    #[test]
    fn no_lap_counts_by_flying_backwards_or_to_and_fro_over_the_line() {
        for circuit in samples(20) {
            let backwards = fly(&circuit, stretch(&circuit, 1.0, -3.0 * circuit.lane.length, 0.0));
            let to_and_fro = fly(
                &circuit,
                [-5.0, 5.0].repeat(50).into_iter().map(|along| circuit.lane.point(along, 0.0)),
            );
            assert!(
                [backwards, to_and_fro]
                    .iter()
                    .all(|race| race.lap_ticks.is_empty() && race.gate == 0)
            );
        }
    }

    #[test]
    fn no_lap_counts_by_cutting_across() {
        let (mut rng, mut cuts) = (Rng::new(5), 0);
        for circuit in samples(20) {
            for _ in 0..30 {
                let length = circuit.lane.length;
                let from = rng.range(2.0..length - 60.0);
                let to = rng.range(from + 40.0..length - 2.0);
                let saved =
                    to - from - circuit.lane.point(from, 0.0).distance(circuit.lane.point(to, 0.0));
                if saved > 4.0 * HALF_WIDTH {
                    let points = stretch(&circuit, 1.0, from, 0.0).chain(stretch(
                        &circuit,
                        to,
                        length + 5.0,
                        0.0,
                    ));
                    assert!(
                        fly(&circuit, points).lap_ticks.is_empty(),
                        "{}: {from} to {to}",
                        circuit.name
                    );
                    cuts += 1;
                }
            }
        }
        assert!(cuts > 200, "{cuts}");
    }

    #[test]
    fn going_back_takes_no_gate_and_a_missed_gate_is_noticed() {
        for circuit in samples(5) {
            let second = circuit.gates[1].along;
            let over = stretch(&circuit, second - 9.0, second + 9.0, 0.0)
                .map(|point| point + Vec3::Y * 14.0);
            let mut race = fly(&circuit, stretch(&circuit, 1.0, second - 9.0, 0.0).chain(over));
            assert!(race.gate == 1 && race.has_missed_gate(&circuit), "{}", circuit.name);
            let place = race.go_back(&circuit).position;
            assert!(race.follow(place, &circuit, 9).is_none() && !race.has_missed_gate(&circuit));
            assert!(place.distance(circuit.gates[0].place.position) < HALF_WIDTH / 2.0);
        }
    }
}
