//! What can be chosen before a run.

use plugin_api::prelude::*;

pub const FLOOR_NAMES: [&str; 9] = [
    "The Gatehouse",
    "The Ossuary",
    "The Chapel",
    "The Grotto",
    "The Chasm",
    "The Nest",
    "The Causeway",
    "The Ziggurat",
    "The Throne",
];

pub const MODE: GameOption = GameOption::choice("mode", &["classic", "campaign"], 0);
/// The value of `MODE` for the descent.
pub const CAMPAIGN: i32 = 1;
pub const LEVEL: GameOption = GameOption::stages(&FLOOR_NAMES);
pub const DIFFICULTY: GameOption = GameOption::choice("difficulty", &["easy", "normal", "hard"], 1);
pub const ENEMIES: GameOption = GameOption::number("enemies", 1..=2000, 50)
    .only_in("classic")
    .about("A touch deals 250 divided by this, so with 1 or 2, one touch kills.");
pub const PILOT: GameOption = GameOption::choice("pilot", &["good", "clumsy"], 0).hidden();

pub const ALL: &[GameOption] = &[MODE, LEVEL, DIFFICULTY, ENEMIES, PILOT];
