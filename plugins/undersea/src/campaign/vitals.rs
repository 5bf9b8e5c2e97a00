//! What a dive keeps count of for the starfish: its hearts, its growth and its combo.

use plugin_api::animation::Timer;
use plugin_api::prelude::*;

use crate::starfish::GIANT_SIZE;

pub const HEARTS: u32 = 3;
pub const GIANT_TICKS: u32 = 11 * TICKS_PER_SECOND;
/// The goal `combos` counts one for every so many catches in a row.
pub const FULL_COMBO: u32 = 12;
/// After a blow, nothing harms the starfish for so long.
const MERCY_SECONDS: f32 = 3.0;
/// The next catch must come within this, to add to a combo.
const COMBO_SECONDS: f32 = 2.5;
/// Every so many catches of a combo raise what each is worth, up to so many times its points.
const CATCHES_PER_STEP: u32 = 4;
const GREATEST_MULTIPLIER: u32 = 5;
/// The starfish's size with a full belly, just before it turns giant.
const FED_SIZE: f32 = 1.5;

#[derive(Serialize, Deserialize)]
pub struct Hearts {
    pub left: u32,
    pub mercy: Timer,
}

impl Hearts {
    pub fn new() -> Self {
        Self { left: HEARTS, mercy: Timer::default() }
    }

    pub fn spare(&mut self, ctx: &Context) {
        self.mercy.start(ctx, MERCY_SECONDS);
    }
}

#[derive(Serialize, Deserialize, Default)]
pub struct Growth {
    /// Catches towards the next time as a giant.
    pub belly: u32,
    /// How much longer it is a giant.
    pub giant_ticks: u32,
    /// Sharks eaten since it turned giant.
    pub sharks: u32,
}

impl Growth {
    pub fn is_giant(&self) -> bool {
        self.giant_ticks > 0
    }

    pub fn swell(&mut self) {
        *self = Self { giant_ticks: GIANT_TICKS, ..Self::default() };
    }

    /// From 0 to 1: how near it is to turning giant, or how much of that is left.
    pub fn share(&self, meal: u32) -> f32 {
        if self.is_giant() {
            self.giant_ticks as f32 / GIANT_TICKS as f32
        } else {
            self.belly as f32 / meal as f32
        }
    }

    pub fn size(&self, meal: Option<u32>) -> f32 {
        match meal {
            _ if self.is_giant() => GIANT_SIZE,
            Some(meal) => 1.0.lerp(FED_SIZE, self.share(meal)),
            None => 1.0,
        }
    }
}

#[derive(Serialize, Deserialize, Default)]
pub struct Combo {
    pub count: u32,
    pub best: u32,
    pub timer: Timer,
}

impl Combo {
    pub fn add(&mut self, ctx: &Context) {
        self.count += 1;
        self.best = self.best.max(self.count);
        self.timer.start(ctx, COMBO_SECONDS);
    }

    pub fn multiplier(&self) -> u32 {
        (1 + self.count / CATCHES_PER_STEP).min(GREATEST_MULTIPLIER)
    }
}
