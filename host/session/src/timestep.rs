use std::time::Duration;

use plugin_api::TICKS_PER_SECOND;

const NANOS_PER_SECOND: u128 = 1_000_000_000;

/// Turns time into ticks. It reads no clock itself, so tests can drive it by hand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timestep {
    /// In billionths of a tick, so that no rounding adds up.
    owed: u128,
}

impl Timestep {
    /// After a stall, no more than a quarter of a second is caught up.
    pub const MAX_CATCH_UP: u32 = TICKS_PER_SECOND / 4;

    pub fn pass(&mut self, time: Duration) {
        let most = u128::from(Self::MAX_CATCH_UP + 1) * NANOS_PER_SECOND - 1;
        self.owed = (self.owed + time.as_nanos() * u128::from(TICKS_PER_SECOND)).min(most);
    }

    /// The ticks that are due now.
    pub fn take_ticks(&mut self) -> u32 {
        let ticks = self.owed / NANOS_PER_SECOND;
        self.owed %= NANOS_PER_SECOND;
        ticks as u32
    }

    /// How far the next tick has come, from 0 to 1.
    pub fn lead(&self) -> f32 {
        (self.owed % NANOS_PER_SECOND) as f32 / NANOS_PER_SECOND as f32
    }
}

#[test]
fn a_long_stall_is_not_caught_up() {
    let mut timestep = Timestep::default();
    timestep.pass(Duration::from_secs(3600));
    assert_eq!([timestep.take_ticks(), timestep.take_ticks()], [Timestep::MAX_CATCH_UP, 0]);
}

#[test]
fn the_lead_is_the_part_of_a_tick_that_is_left_over() {
    let mut timestep = Timestep::default();
    timestep.pass(Duration::from_millis(25));
    assert_eq!((timestep.take_ticks(), timestep.lead()), (1, 0.5));
}
