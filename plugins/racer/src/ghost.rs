//! The player's best lap: the way that it went, and its time at each gate.

use plugin_api::prelude::*;

use crate::race::Passage;

const TICKS_PER_POINT: u32 = 10;
/// A lap of over three minutes is recorded no further.
const MAX_POINTS: usize = (180 * TICKS_PER_SECOND / TICKS_PER_POINT) as usize;

#[derive(Serialize, Deserialize, Default)]
pub struct Lap {
    points: Vec<Vec3>,
    /// The lap's ticks at each gate.
    splits: Vec<u32>,
}

#[derive(Serialize, Deserialize, Default)]
pub struct Ghost {
    best: Option<Lap>,
    present: Lap,
    /// How many ticks later than on the best lap the last gate was taken.
    pub behind: Option<i32>,
}

impl Ghost {
    pub fn of(best: Option<Lap>) -> Self {
        Self { best, ..Self::default() }
    }

    pub fn record(&mut self, lap_ticks: u32, position: Vec3) {
        let points = &mut self.present.points;
        if lap_ticks.is_multiple_of(TICKS_PER_POINT) && points.len() < MAX_POINTS {
            points.push(position);
        }
    }

    /// Returns the lap, if this gate ends one that is the best so far.
    pub fn pass(&mut self, passage: Passage, position: Vec3) -> Option<&Lap> {
        let best = self.best.as_ref().and_then(|best| best.splits.get(passage.gate));
        self.behind = best.map(|best| passage.ticks as i32 - *best as i32);
        self.present.splits.push(passage.ticks);
        if passage.ends_lap {
            self.present.points.push(position);
            let lap = std::mem::take(&mut self.present);
            if self.behind.is_none_or(|behind| behind < 0) {
                return Some(self.best.insert(lap));
            }
        }
        None
    }

    /// Where the best lap was after so many ticks, unless it had ended.
    pub fn at(&self, lap_ticks: u32) -> Option<Body> {
        let position = self.position(lap_ticks)?;
        let velocity = (self.position(lap_ticks + 1)? - position) * TICKS_PER_SECOND as f32;
        Some(Body::at(position).moving(velocity).facing(velocity))
    }

    /// On a Catmull-Rom curve through the points.
    fn position(&self, lap_ticks: u32) -> Option<Vec3> {
        let (points, index) = (&self.best.as_ref()?.points, (lap_ticks / TICKS_PER_POINT) as usize);
        let [b, c] = [*points.get(index)?, *points.get(index + 1)?];
        let a = index.checked_sub(1).map_or(2.0 * b - c, |before| points[before]);
        let d = points.get(index + 2).copied().unwrap_or(2.0 * c - b);
        let t = (lap_ticks % TICKS_PER_POINT) as f32 / TICKS_PER_POINT as f32;
        Some(
            b + 0.5
                * t
                * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a))),
        )
    }
}

#[test]
fn the_ghost_flies_the_best_lap_and_splits_are_against_that() {
    let mut ghost = Ghost::default();
    let place = |ticks: u32, height: f32| {
        vec3(plugin_api::math::sin(ticks as f32 / 50.0) * 20.0, height, ticks as f32)
    };
    let mut splits = Vec::new();
    for (length, height) in [(300, 1.0), (280, 2.0), (290, 3.0)] {
        (0..length).for_each(|ticks| ghost.record(ticks, place(ticks, height)));
        for (gate, ticks) in [length / 2, length].into_iter().enumerate() {
            ghost.pass(Passage { gate, ticks, ends_lap: gate == 1 }, place(ticks, height));
            splits.push(ghost.behind);
        }
    }
    assert_eq!(splits, [None, None, Some(-10), Some(-20), Some(5), Some(10)]);
    assert!(
        (0..279).all(|ticks| ghost.at(ticks).unwrap().position.distance(place(ticks, 2.0)) < 0.1)
    );
    assert!(ghost.at(280).is_none());
}
