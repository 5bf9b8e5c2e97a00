//! What a player's campaign keeps from one race to the next.

use std::collections::BTreeMap;

use plugin_api::prelude::*;

use super::stages::{CUPS, Cup, Stage};
use crate::GRID_PLACES;
use crate::handling::Craft;

/// For each place.
pub const CUP_POINTS: [u32; GRID_PLACES] = [10, 7, 4, 2];

/// Each ship's points. The player's are first.
pub type Points = [u32; GRID_PLACES];

#[derive(Serialize, Deserialize, Default)]
pub struct Record {
    /// The player's best race on each track counts for its cup. Each is under the track's name.
    races: BTreeMap<String, Points>,
    best_ticks: BTreeMap<String, u32>,
    /// The prizes of the cups that have been won, which nothing takes away again.
    prizes: Vec<Craft>,
    /// The ship that was flown last.
    pub craft: Craft,
}

impl Record {
    /// Returns the ship that this race has unlocked, if any.
    pub fn enter(&mut self, stage: Stage, points: Points) -> Option<Craft> {
        let cup = stage.cup()?;
        // Of two races with the same place, the better one leaves the strongest rival with less.
        let mut table = self.table(cup);
        let before = self.race(stage);
        table.iter_mut().zip(before.unwrap_or_default()).for_each(|(total, it)| *total -= it);
        let worth = |race: Points| {
            let rivals = table.iter().zip(race).skip(1).map(|(total, it)| total + it);
            (race[0], std::cmp::Reverse(rivals.max()))
        };
        if before.is_none_or(|before| worth(points) > worth(before)) {
            self.races.insert(stage.track().into(), points);
        }
        let table = self.table(cup);
        let has_won = cup.stages().iter().all(|stage| self.race(*stage).is_some())
            && table.iter().all(|theirs| *theirs <= table[0]);
        (has_won && !self.owns(cup.prize)).then(|| {
            self.prizes.push(cup.prize);
            cup.prize
        })
    }

    /// Returns whether that beats an earlier time.
    pub fn enter_time(&mut self, stage: Stage, ticks: u32) -> bool {
        let best = self.best_ticks.entry(stage.track().into()).or_insert(ticks);
        let is_better = ticks < *best;
        *best = ticks.min(*best);
        is_better
    }

    pub fn race(&self, stage: Stage) -> Option<Points> {
        self.races.get(stage.track()).copied()
    }

    pub fn best_ticks(&self, stage: Stage) -> Option<u32> {
        self.best_ticks.get(stage.track()).copied()
    }

    /// Each ship's points over a cup's tracks.
    pub fn table(&self, cup: &Cup) -> Points {
        let races = cup.stages().map(|stage| self.race(stage).unwrap_or_default());
        std::array::from_fn(|ship| races.iter().map(|race| race[ship]).sum())
    }

    pub fn owns(&self, craft: Craft) -> bool {
        self.prizes.contains(&craft) || CUPS.iter().all(|cup| cup.prize != craft)
    }
}

#[test]
fn a_cup_is_won_on_points_over_all_three_tracks_and_a_worse_race_takes_nothing_away() {
    let (mut record, cup) = (Record::default(), &CUPS[0]);
    let [first, second, third] = cup.stages();
    assert_eq!(record.enter(first, [10, 2, 4, 7]), None);
    assert_eq!(record.enter(second, [4, 2, 7, 10]), None);
    assert_eq!(record.enter(third, [7, 2, 4, 10]), None);
    assert_eq!(record.table(cup), [21, 6, 15, 27]);
    assert_eq!(record.enter(first, [2, 10, 4, 7]), None);
    assert_eq!(record.table(cup), [21, 6, 15, 27]);
    assert!(record.owns(Craft::Kestrel) && !record.owns(Craft::Wasp));

    assert_eq!(record.enter(third, [7, 10, 4, 2]), Some(Craft::Wasp));
    assert_eq!(record.table(cup), [21, 14, 15, 19]);
    assert_eq!(record.enter(second, [10, 2, 7, 4]), None, "a prize is won once");
    assert!(record.owns(Craft::Wasp) && !record.owns(Craft::Bison));
}
