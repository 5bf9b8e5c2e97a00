//! The flight school, and the three cups of three tracks.

use plugin_api::prelude::*;

use crate::handling::Craft;

pub const STAGE_NAMES: &[&str] = &[
    "Flight school",
    "Belt Cup: Tumble Belt",
    "Belt Cup: The Leap",
    "Belt Cup: Moonshot",
    "Frontier Cup: Splinter Fork",
    "Frontier Cup: The Wreck",
    "Frontier Cup: Comet's Breath",
    "Crown Cup: Turnstile Station",
    "Crown Cup: Mass Driver",
    "Crown Cup: Corona",
];
/// Each stage's file in `tracks`.
const TRACKS: [&str; STAGE_NAMES.len()] = [
    "school", "tumble", "leap", "moonshot", "fork", "wreck", "comet", "station", "driver", "corona",
];
const TRACKS_PER_CUP: usize = 3;

/// From 1, as the option `level` counts.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stage(pub usize);

impl Stage {
    pub fn track(self) -> &'static str {
        TRACKS[self.0 - 1]
    }

    /// The flight school is in none.
    pub fn cup(self) -> Option<&'static Cup> {
        CUPS.iter().find(|cup| cup.stages().contains(&self))
    }
}

pub struct Cup {
    pub name: &'static str,
    pub music: &'static str,
    /// The ship that winning it unlocks.
    pub prize: Craft,
    first: usize,
}

pub const CUPS: [Cup; 3] = [
    Cup { name: "Belt Cup", music: "music.ogg", prize: Craft::Wasp, first: 2 },
    Cup { name: "Frontier Cup", music: "frontier.ogg", prize: Craft::Bison, first: 5 },
    Cup { name: "Crown Cup", music: "crown.ogg", prize: Craft::Lance, first: 8 },
];

impl Cup {
    pub fn stages(&self) -> [Stage; TRACKS_PER_CUP] {
        std::array::from_fn(|track| Stage(self.first + track))
    }
}
