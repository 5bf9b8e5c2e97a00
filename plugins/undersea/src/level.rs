//! The options, and what they and the seed make of a round.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

const MODE: GameOption = GameOption::choice("mode", &["classic", "campaign"], 0);
const NUMBER: GameOption = GameOption::stages(&DIVES);
const DIFFICULTY: GameOption = GameOption::choice("difficulty", &["easy", "normal", "hard"], 1)
    .only_in("classic")
    .about("How many sharks there are, how fast they swim, and the score to reach");
pub const PILOT: GameOption = GameOption::choice("pilot", &["good", "clumsy"], 0).hidden();
pub const OPTIONS: &[GameOption] = &[MODE, NUMBER, DIFFICULTY, PILOT];

/// Dive N is laid out in `assets/undersea/dives/N.dive`.
pub const DIVES: [&str; 10] = [
    "The Shallows",
    "Sunset Bloom",
    "The Kelp Forest",
    "The Wreck",
    "Whale Fall",
    "The Night Trench",
    "Red Rapids",
    "Under the Ice",
    "The Furnace",
    "The Kraken",
];

pub fn is_campaign(ctx: &Context) -> bool {
    ctx.option(MODE) == 1
}

const TARGET_RISE_PER_LEVEL: i64 = 15;
/// Units a second, like the next one.
const SHARK_SPEED_RISE_PER_LEVEL: f32 = 0.3;
const CURRENT_SPEED: f32 = 0.7;

#[derive(Serialize, Deserialize)]
pub struct Level {
    pub number: i32,
    /// The run's seed mixed with the number, so that each level has a sea of its own.
    pub seed: u64,
    /// A dive's file takes the place of this and the next three.
    pub target: i64,
    pub sharks: usize,
    /// Units a second. Even at its greatest, it is less than the starfish's.
    pub shark_speed: f32,
    pub octopuses: usize,
    /// The velocity of the water.
    pub current: Vec3,
}

impl Level {
    pub fn chosen(ctx: &Context) -> Self {
        let (first_target, sharks, first_shark_speed) = match ctx.option(DIFFICULTY) {
            0 => (50, 2, 4.0),
            1 => (80, 3, 5.5),
            _ => (110, 4, 6.5),
        };
        let number = ctx.option(NUMBER);
        let passed = number - 1;
        let mut rng = Rng::new(Rng::new(ctx.seed()).bits() ^ number as u64);
        Self {
            number,
            seed: rng.bits(),
            target: first_target + TARGET_RISE_PER_LEVEL * i64::from(passed),
            sharks,
            shark_speed: first_shark_speed + SHARK_SPEED_RISE_PER_LEVEL * passed as f32,
            octopuses: 3 + passed as usize / 2,
            current: Quat::from_rotation_y(rng.range(0.0..TAU)) * Vec3::X * CURRENT_SPEED,
        }
    }
}
