//! The opening card, the clock, the tally of what was caught, and the ending.

use plugin_api::prelude::*;

pub const CARD_TICKS: u32 = 10 * TICKS_PER_SECOND;
/// Of a classic round.
pub const ROUND_TICKS: u32 = 90 * TICKS_PER_SECOND;
/// The clock is heard, and turns red, for so many seconds at the end.
pub const HURRY_SECONDS: u32 = 10;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum Prize {
    Jellyfish,
    Barracuda,
    Octopus,
}

impl Prize {
    pub fn points(self) -> i64 {
        match self {
            Self::Jellyfish => 10,
            Self::Barracuda => 5,
            Self::Octopus => -10,
        }
    }
}

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum Ending {
    TargetMet,
    TargetMissed,
    /// By the shark with this index.
    Bitten {
        by: usize,
    },
    /// The last heart was lost to something else.
    Beaten(Harm),
    /// The stream ran out before the goal was met.
    SweptAway,
}

/// What can cost a heart.
#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum Harm {
    Shark(usize),
    Urchin,
    Mine,
    Vent,
    Hunger,
    Kraken,
}

#[derive(Serialize, Deserialize)]
pub struct Round {
    /// How much longer the card stays.
    pub card_ticks: u32,
    /// How long the clock has run.
    pub ticks: u32,
    /// How long the clock may run.
    pub limit_ticks: u32,
    pub jellyfish: u32,
    pub barracudas: u32,
    pub octopuses: u32,
    /// The latest prize, and what `ticks` was then.
    latest: Option<(Prize, u32)>,
    pub ending: Option<Ending>,
    /// How much longer the ending is acted out, before the run is won or lost.
    pub finale_ticks: u32,
}

pub fn seconds(ticks: u32) -> f32 {
    ticks as f32 / TICKS_PER_SECOND as f32
}

pub fn ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).round() as u32
}

impl Round {
    pub fn new() -> Self {
        Self {
            card_ticks: CARD_TICKS,
            ticks: 0,
            limit_ticks: ROUND_TICKS,
            jellyfish: 0,
            barracudas: 0,
            octopuses: 0,
            latest: None,
            ending: None,
            finale_ticks: 0,
        }
    }

    pub fn shows_card(&self) -> bool {
        self.card_ticks > 0
    }

    pub fn read_card(&mut self, dismissed: bool) {
        self.card_ticks = if dismissed { 0 } else { self.card_ticks - 1 };
    }

    pub fn ticks_left(&self) -> u32 {
        self.limit_ticks.saturating_sub(self.ticks)
    }

    pub fn record(&mut self, prize: Prize) {
        self.latest = Some((prize, self.ticks));
        *match prize {
            Prize::Jellyfish => &mut self.jellyfish,
            Prize::Barracuda => &mut self.barracudas,
            Prize::Octopus => &mut self.octopuses,
        } += 1;
    }

    /// The latest prize, if it is less than `span` seconds old, and its age as a share of that.
    pub fn fresh_prize(&self, span: f32) -> Option<(Prize, f32)> {
        let (prize, then) = self.latest?;
        let age = seconds(self.ticks - then) / span;
        (age < 1.0 && self.ending.is_none()).then_some((prize, age))
    }

    /// 1 while the starfish poses for the camera, beside the card or as a winner, and 0 in play.
    pub fn posing(&self) -> f32 {
        const TURN_AWAY_SECONDS: f32 = 0.8;
        if self.ending == Some(Ending::TargetMet) {
            return crate::sea::ease(2.0 - seconds(self.finale_ticks) / TURN_AWAY_SECONDS);
        }
        crate::sea::ease(1.0 - seconds(self.ticks) / TURN_AWAY_SECONDS)
    }
}
