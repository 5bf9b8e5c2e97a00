//! What is chosen before a race.

use plugin_api::prelude::*;

use crate::campaign::STAGE_NAMES;
use crate::circuit::Track;
use crate::handling::Craft;

pub const MODE: GameOption = GameOption::choice("mode", &["classic", "campaign"], 0);
pub const CAMPAIGN: i32 = 1;

pub const TRACK: GameOption = GameOption::choice("track", Track::NAMES, 0).only_in("classic");
pub const LAPS: GameOption = GameOption::number("laps", 1..=9, 3).only_in("classic");
pub const RIVALS: GameOption = GameOption::number("rivals", 0..=3, 3).only_in("classic");
pub const SKILL: GameOption =
    GameOption::choice("skill", &["easy", "normal", "hard"], 1).only_in("classic");
pub const HARD: i32 = 2;

pub const LEVEL: GameOption = GameOption::stages(STAGE_NAMES).only_in("campaign");
/// Any but the first takes the place of the hangar's choice, unlocked or not.
pub const SHIP: GameOption = GameOption::choice("ship", Craft::NAMES, 0).hidden();
pub const PILOT: GameOption = GameOption::choice("pilot", &["good", "clumsy"], 0).hidden();
pub const CLUMSY: i32 = 1;

pub const ALL: &[GameOption] = &[TRACK, RIVALS, SKILL, LAPS, MODE, LEVEL, SHIP, PILOT];
