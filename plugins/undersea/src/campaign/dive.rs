//! What a dive's file says. `dive_file` reads it, and docs/undersea.md lists its lines.

use std::ops::RangeInclusive;
use std::rc::Rc;

use plugin_api::prelude::*;

use super::{finds, hazards};
use crate::hud::Icon;
use crate::sea::Sea;
use crate::shark::Species;

pub struct Dive {
    /// Its `key` changes with the file's text.
    pub sea: Rc<Sea>,
    pub goal: Goal,
    /// How many of what the goal counts are needed.
    pub needed: u32,
    pub limit_seconds: u32,
    pub par: Par,
    /// For the opening card: a sentence or two, and pictures with a name and a note each.
    pub story: String,
    pub exhibits: Vec<(Icon, String, String)>,
    pub hints: Vec<(Cue, String)>,
    pub start: Vec3,
    /// Nothing harms the starfish until the clock has run for so long.
    pub calm_ticks: u32,
    /// The last heart cannot be lost until the clock has run for so long.
    pub practice_ticks: u32,
    /// So many catches make a giant.
    pub meal: Option<u32>,
    /// So long without a catch costs a heart.
    pub hunger_ticks: Option<u32>,
    pub temper: Temper,
    pub dens: Vec<Den>,
    pub octopuses: usize,
    /// The place of each jellyfish of every swarm.
    pub berths: Vec<Vec3>,
    pub finds: Vec<(finds::Kind, Vec3)>,
    pub hazards: Vec<(hazards::Kind, Vec3)>,
    /// A place on the bed, and a radius.
    pub thickets: Vec<(Vec3, f32)>,
    /// Where the little ones are brought.
    pub home: Vec3,
    /// Places from which the autopilot can see round a wall.
    pub doors: Vec<Vec3>,
}

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum Goal {
    Catch,
    Combos,
    Rescue,
    Pearls,
    Devour,
    Lanterns,
    Rings,
    Mines,
    Survive,
    Kraken,
}

/// One of the two feats that raise the medal. The other is to lose no heart.
#[derive(Clone, Copy)]
pub enum Par {
    Seconds(u32),
    Score(u32),
}

/// When a hint is shown.
#[derive(Clone, PartialEq)]
pub enum Cue {
    /// While the goal's count is in this range.
    Progress(RangeInclusive<u32>),
    Stalked,
    /// While a shark or the kraken is about to strike.
    Signalled,
    Giant,
    /// While the headlight is off.
    Dark,
    /// While a little one follows.
    Leading,
}

/// How fierce the sharks are.
pub struct Temper {
    /// They notice the starfish from this far.
    pub sight: f32,
    /// Units a second, while they stalk.
    pub speed: f32,
    pub signal_ticks: u32,
}

/// Where a shark patrols.
pub struct Den {
    pub species: Species,
    pub place: Vec3,
    /// It stays away until the goal's count is this high.
    pub after: u32,
}

impl Dive {
    pub fn load(assets: &Assets, number: i32) -> Rc<Self> {
        assets.parsed(&format!("dives/{number}.dive"), super::dive_file::parse)
    }

    /// Whether a place is in a thicket, where no shark can see.
    pub fn hides(&self, place: Vec3) -> bool {
        self.thickets.iter().any(|(middle, radius)| middle.xz().distance(place.xz()) < *radius)
    }
}
