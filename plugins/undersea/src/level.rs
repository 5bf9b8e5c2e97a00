//! What the seed and the two options make of a round.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

pub const NUMBER: GameOption = GameOption::number("level", 1..=9, 1);
pub const DIFFICULTY: GameOption = GameOption::choice("difficulty", &["easy", "normal", "hard"], 1);

const TARGET_RISE_PER_LEVEL: i64 = 15;
/// Units a second, like the next one.
const SHARK_SPEED_RISE_PER_LEVEL: f32 = 0.3;
const CURRENT_SPEED: f32 = 0.7;

#[derive(Serialize, Deserialize)]
pub struct Level {
    pub number: i32,
    /// The run's seed mixed with the number, so that each level has a sea of its own.
    pub seed: u64,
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
