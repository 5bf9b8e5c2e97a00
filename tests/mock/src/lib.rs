//! Stand-ins for a runner, a game and the clock, so that the host can be tested with no process.

mod clock;
mod game;
mod runner;

pub use clock::{HandClock, finish};
pub use game::{BREAKS_AT_100, CANNOT_DRAW, Counter, GrownCounter, PUSH, WIN, holding};
pub use runner::{MockProgram, Trouble};

use proptest::test_runner::{Config, RngSeed};

/// So that a property test tries the same cases each time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
