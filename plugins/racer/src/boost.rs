//! Boost, the ways to earn it, and the slipstream.

use plugin_api::prelude::*;

use crate::handling::{Craft, Handling};

/// A ship stores up to this many boosts.
pub const CELLS: f32 = 3.0;
const CELLS_PER_DRIFTING_SECOND: f32 = 0.5;
/// The share by which each of these raises the top speed.
const BOOST_HASTE: f32 = 0.42;
const SLIPSTREAM_HASTE: f32 = 0.16;
/// A slipstream builds up in this long, and dies away in twice that, which is time enough to pass.
const SLIPSTREAM_SECONDS: f32 = 0.7;
/// It reaches this far behind a ship, and this far to either side.
pub const SLIPSTREAM_LENGTH: f32 = 38.0;
const SLIPSTREAM_HALF_WIDTH: f32 = 3.6;
/// A slower ship earns nothing, and leaves no slipstream.
pub const RACING_SPEED: f32 = 25.0;
const HOOP_TICKS: u32 = 70;

/// A deed that is cheered as it happens.
#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
#[serde(rename_all = "snake_case")]
pub enum Feat {
    NearMiss,
    Landing,
    Hoop,
}

/// What a ship has done, for the flight school and the achievements.
#[derive(Serialize, Deserialize, Default)]
pub struct Tally {
    pub drift_ticks: u32,
    pub slipstream_ticks: u32,
    pub near_misses: u32,
    pub boosts: u32,
}

#[derive(Serialize, Deserialize, Default)]
pub struct Boost {
    /// From 0 to `CELLS`.
    pub charge: f32,
    /// How long the present boost still burns.
    pub ticks_left: u32,
    /// From 0 to 1.
    pub slipstream: f32,
    /// Whether a drift is charging it in this tick.
    pub is_charging: bool,
    /// The last feat, and the ticks since.
    pub feat: Option<(Feat, u32)>,
    /// For show: from 0 to 1, as the boost lights and dies.
    pub blaze: f32,
    pub tally: Tally,
}

impl Boost {
    pub fn is_burning(&self) -> bool {
        self.ticks_left > 0
    }

    /// Spends a cell, if there is one. Returns whether there was.
    pub fn fire(&mut self, craft: Craft) -> bool {
        let has_cell = self.charge >= 1.0;
        if has_cell {
            self.charge -= 1.0;
            self.ticks_left += (craft.specs().boost_seconds * TICKS_PER_SECOND as f32) as u32;
            self.tally.boosts += 1;
        }
        has_cell
    }

    /// Returns whether the feat is new: a ship is in a hoop for several ticks.
    pub fn reward(&mut self, feat: Feat) -> bool {
        if feat == Feat::Hoop && matches!(self.feat, Some((Feat::Hoop, ..10))) {
            return false;
        }
        match feat {
            Feat::NearMiss => {
                self.earn(0.35);
                self.tally.near_misses += 1;
            }
            Feat::Landing => self.earn(0.5),
            Feat::Hoop => self.ticks_left = self.ticks_left.max(HOOP_TICKS),
        }
        self.feat = Some((feat, 0));
        true
    }

    pub fn update(&mut self, is_drifting: bool, is_in_slipstream: bool, dt: f32) {
        self.is_charging = is_drifting;
        if is_drifting {
            self.earn(CELLS_PER_DRIFTING_SECOND * dt);
            self.tally.drift_ticks += 1;
        }
        let change = if is_in_slipstream { dt } else { -dt / 2.0 } / SLIPSTREAM_SECONDS;
        self.slipstream = (self.slipstream + change).clamp(0.0, 1.0);
        self.tally.slipstream_ticks += u32::from(is_in_slipstream);
        self.blaze = self.blaze.lerp(f32::from(self.is_burning()), 7.0 * dt);
        self.ticks_left = self.ticks_left.saturating_sub(1);
        self.feat = self.feat.map(|(feat, ticks)| (feat, ticks + 1));
    }

    pub fn apply(&self, handling: Handling) -> Handling {
        let boost = if self.is_burning() { BOOST_HASTE } else { 0.0 };
        handling.hastened(boost + SLIPSTREAM_HASTE * self.slipstream)
    }

    fn earn(&mut self, cells: f32) {
        self.charge = (self.charge + cells).min(CELLS);
    }
}

pub fn is_in_slipstream(ship: &Body, leader: &Body) -> bool {
    let way = (leader.velocity.normalize_or_zero() + ship.velocity.normalize_or_zero()) / 2.0;
    let to_leader = leader.position - ship.position;
    let behind = to_leader.dot(way);
    leader.velocity.length().min(ship.velocity.length()) > RACING_SPEED
        && (2.0..SLIPSTREAM_LENGTH).contains(&behind)
        && (to_leader - way * behind).length() < SLIPSTREAM_HALF_WIDTH
}
