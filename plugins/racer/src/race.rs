//! One ship's progress: gates, laps and times.

use plugin_api::prelude::*;

use crate::gates;

/// Each lap earns this many points, divided by the seconds of the average lap.
const BONUS_POINT_SECONDS: f32 = 30_000.0;

#[derive(Serialize, Deserialize)]
pub struct Race {
    /// How many laps win.
    pub laps: usize,
    /// How many gates have been taken, which is also the number of the next.
    pub gates: usize,
    /// The length of each finished lap.
    pub lap_ticks: Vec<u32>,
    /// The length of the present lap so far.
    pub ticks: u32,
    /// Where the ship was at the last call of `follow`.
    last_seen: Vec3,
}

impl Race {
    pub fn new(laps: usize, start: Vec3) -> Self {
        Self { laps, gates: 0, lap_ticks: Vec::new(), ticks: 0, last_seen: start }
    }

    pub fn tick(&mut self) {
        self.ticks += 1;
    }

    /// Follows the ship to `position`, and returns how many gates it took on the way.
    pub fn follow(&mut self, position: Vec3) -> usize {
        let before = self.gates;
        while !self.is_finished()
            && let Some(point) = gates::crossing(&self.next_gate(), self.last_seen, position)
        {
            self.last_seen = point;
            self.gates += 1;
            if self.gates.is_multiple_of(gates::PER_LAP) {
                self.lap_ticks.push(std::mem::take(&mut self.ticks));
            }
        }
        self.last_seen = position;
        self.gates - before
    }

    pub fn next_gate(&self) -> Body {
        gates::place(self.gates)
    }

    pub fn is_finished(&self) -> bool {
        self.lap_ticks.len() >= self.laps
    }

    pub fn best_lap_ticks(&self) -> Option<u32> {
        self.lap_ticks.iter().copied().min()
    }

    pub fn total_ticks(&self) -> u32 {
        self.lap_ticks.iter().sum::<u32>() + self.ticks
    }

    /// The points for finishing in the time so far.
    pub fn time_bonus(&self) -> i64 {
        let laps = self.laps as f32;
        let average_seconds = self.total_ticks() as f32 / TICKS_PER_SECOND as f32 / laps;
        (laps * BONUS_POINT_SECONDS / average_seconds) as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::track;

    /// Flies down the middle of the lane until the race ends, or for 2,000 ticks.
    fn race_at(units_per_tick: f32, laps: usize) -> Race {
        let mut race = Race::new(laps, track::point(0.0, 0.0));
        while !race.is_finished() && race.total_ticks() < 2000 {
            race.tick();
            race.follow(track::point(race.total_ticks() as f32 * units_per_tick, 0.0));
        }
        race
    }

    #[test]
    fn each_lap_is_timed_and_the_last_ends_the_race() {
        let race = race_at(1.0, 3);
        assert_eq!(race.lap_ticks, [486, 486, 485]);
        assert_eq!((race.gates, race.best_lap_ticks()), (30, Some(485)));
    }

    #[test]
    fn flying_the_wrong_way_round_takes_no_gate() {
        assert_eq!(race_at(-1.0, 1).gates, 0);
    }

    #[test]
    fn one_long_step_can_take_several_gates() {
        assert_eq!(Race::new(1, track::point(0.0, 0.0)).follow(track::point(130.0, 0.0)), 2);
    }

    #[test]
    fn a_gate_out_of_order_does_not_count() {
        assert_eq!(Race::new(1, track::point(70.0, 0.0)).follow(track::point(130.0, 0.0)), 0);
    }

    #[test]
    fn a_faster_finish_earns_more() {
        assert!(race_at(1.01, 2).time_bonus() > race_at(1.0, 2).time_bonus());
    }
}
