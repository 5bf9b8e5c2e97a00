//! Where the starfish should go next. The HUD points there, and the autopilot swims there.

use plugin_api::prelude::*;

use super::dive::{Dive, Goal};
use super::finds::Stage;
use super::vitals::FULL_COMBO;
use super::{Campaign, hazards};
use crate::Undersea;
use crate::hud::Icon;

/// Little ones are taken home once so many follow.
const FULL_TRAIN: usize = 2;

pub fn nearest(here: Vec3, places: impl Iterator<Item = Vec3>) -> Option<Vec3> {
    places.min_by(|a, b| a.distance_squared(here).total_cmp(&b.distance_squared(here)))
}

impl Undersea {
    pub fn nearest_jellyfish(&self) -> Option<Vec3> {
        nearest(self.starfish.body.position, self.jellyfish.iter().map(|it| it.body.position))
    }
}

impl Campaign {
    /// What to go to, and where it is. A clam that has not been seen is left to the sonar.
    pub fn errand(&self, game: &Undersea, dive: &Dive) -> Option<(Icon, Vec3)> {
        let here = game.starfish.body.position;
        let waiting = self.finds.iter().filter(|find| find.stage == Stage::Waiting);
        // There is no swimming back up a stream.
        let is_ahead = |place: &Vec3| dive.sea.stream == 0.0 || place.z < here.z - 2.0;
        let find = nearest(here, waiting.map(|find| find.position).filter(is_ahead));
        let (picture, place) = match (self.goal, &self.kraken) {
            (Goal::Rescue, _)
                if self.followers() >= FULL_TRAIN || self.followers() > 0 && find.is_none() =>
            {
                (Icon::Heart, Some(dive.home + Vec3::Y * 9.0))
            }
            (Goal::Rescue | Goal::Pearls | Goal::Lanterns | Goal::Rings, _) => {
                (self.goal.icon(), find)
            }
            (Goal::Mines, _) => {
                let mines =
                    self.hazards.iter().filter(|it| it.kind == hazards::Kind::Mine && it.is_live());
                (Icon::Mine, nearest(here, mines.map(|mine| mine.position)))
            }
            (_, Some(kraken)) if self.growth.is_giant() => (Icon::Kraken, Some(kraken.face())),
            (Goal::Devour, _) if self.growth.is_giant() => {
                let sharks = game.sharks.iter().filter(|shark| shark.is_here());
                (Icon::Shark, nearest(here, sharks.map(|shark| shark.body.position)))
            }
            _ => (Icon::Jellyfish, game.nearest_jellyfish()),
        };
        Some((picture, place?))
    }

    pub fn followers(&self) -> usize {
        self.finds.iter().filter(|find| find.stage == Stage::Following).count()
    }
}

impl Goal {
    pub fn icon(self) -> Icon {
        match self {
            Self::Catch | Self::Combos => Icon::Jellyfish,
            Self::Rescue => Icon::Baby,
            Self::Pearls => Icon::Pearl,
            Self::Devour => Icon::Shark,
            Self::Lanterns => Icon::Lantern,
            Self::Rings => Icon::Ring,
            Self::Mines => Icon::Mine,
            Self::Survive => Icon::Vent,
            Self::Kraken => Icon::Kraken,
        }
    }

    /// The goal as an order, and a word or two for what it counts.
    pub fn words(self, count: u32) -> (String, &'static str) {
        match self {
            Self::Catch => (format!("Catch {count} jellyfish"), "jellyfish"),
            Self::Combos => (format!("Make {count} combos of {FULL_COMBO}"), "combos"),
            Self::Rescue => (format!("Bring {count} little ones home"), "home"),
            Self::Pearls => (format!("Find {count} pearls"), "pearls"),
            Self::Devour => (format!("Eat {count} sharks"), "sharks"),
            Self::Lanterns => (format!("Light {count} lanterns"), "lanterns"),
            Self::Rings => (format!("Pass through {count} rings"), "rings"),
            Self::Mines => (format!("Lure {count} sharks into mines"), "sharks"),
            Self::Survive => (format!("Stay alive for {count} seconds"), "seconds"),
            Self::Kraken => (format!("Ram the kraken {count} times"), "blows"),
        }
    }
}
