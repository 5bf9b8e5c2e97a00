//! What a hero can pick after each floor. Each lasts for the rest of the run.

use plugin_api::prelude::*;

use crate::hero::{FULL_HEALTH, Hero};

const VIGOUR_HEALTH: f32 = 30.0;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Perk {
    Vigour,
    QuickHands,
    Scavenger,
    Fleet,
    HeavyShot,
    Fireproof,
    Leech,
    Ram,
    ThickHide,
    Volatile,
    Dowser,
    LastRites,
}

impl Perk {
    /// A run that begins further down is given the first few.
    pub const ALL: [Self; 12] = [
        Self::Vigour,
        Self::QuickHands,
        Self::Scavenger,
        Self::Fleet,
        Self::HeavyShot,
        Self::Fireproof,
        Self::Ram,
        Self::ThickHide,
        Self::Leech,
        Self::Volatile,
        Self::Dowser,
        Self::LastRites,
    ];

    /// Its name, and what it does.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Vigour => ("Vigour", "You have 30 more health."),
            Self::QuickHands => ("Quick hands", "Every gun fires a fifth faster."),
            Self::Scavenger => ("Scavenger", "Potions and ammunition give half as much again."),
            Self::Fleet => ("Fleet", "Your dash is ready twice as soon."),
            Self::HeavyShot => ("Heavy shot", "You deal a quarter more damage."),
            Self::Fireproof => ("Fireproof", "Your own blasts, pits and vents do you no harm."),
            Self::Leech => ("Leech", "Each kill heals 2 health."),
            Self::Ram => ("Ram", "Your dash wounds monsters and throws them back."),
            Self::ThickHide => ("Thick hide", "Blows hurt a quarter less."),
            Self::Volatile => ("Volatile", "What you kill bursts, and wounds monsters near it."),
            Self::Dowser => ("Dowser", "The map shows every monster and every secret."),
            Self::LastRites => ("Last rites", "Once a floor, a killing blow leaves you 40 health."),
        }
    }

    pub fn picture(self) -> String {
        format!("perk-{}.png", self.words().0.to_lowercase().replace(' ', "-"))
    }
}

impl Hero {
    pub fn has(&self, perk: Perk) -> bool {
        self.perks.contains(&perk)
    }

    pub(super) fn learn(&mut self, perk: Perk) {
        self.perks.push(perk);
        if perk == Perk::Vigour && self.health > 0.0 {
            self.health += VIGOUR_HEALTH;
        }
    }

    pub fn full_health(&self) -> f32 {
        FULL_HEALTH + if self.has(Perk::Vigour) { VIGOUR_HEALTH } else { 0.0 }
    }

    /// What a perk multiplies its number by. Without the perk, that is 1.
    pub fn perk_factor(&self, perk: Perk) -> f32 {
        match perk {
            _ if !self.has(perk) => 1.0,
            Perk::QuickHands => 1.2,
            Perk::Scavenger => 1.5,
            Perk::HeavyShot => 1.25,
            Perk::ThickHide => 0.75,
            _ => 1.0,
        }
    }
}
