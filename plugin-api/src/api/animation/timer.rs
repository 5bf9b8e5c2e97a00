use serde::{Deserialize, Serialize};

use super::now::{Now, to_ticks};
use crate::TICKS_PER_SECOND;

/// Counts down. The default one is not running.
///
/// ```
/// # use plugin_api::{animation::*, prelude::*};
/// # fn update(reload: &mut Timer, ctx: &mut Context) {
/// if ctx.held(Key::Space) && !reload.is_running(ctx) {
///     reload.start(ctx, 0.5);
/// }
/// # }
/// ```
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
pub struct Timer {
    /// The tick at which it rings, and how many it runs for.
    end: u64,
    ticks: u32,
}

impl Timer {
    /// Starts it afresh, for so many seconds and at least one tick.
    pub fn start(&mut self, now: &impl Now, seconds: f32) {
        self.ticks = (to_ticks(seconds).round() as u32).max(1);
        self.end = now.ticks() as u64 + u64::from(self.ticks);
    }

    /// Stops it without ringing.
    pub fn stop(&mut self) {
        *self = Self::default();
    }

    /// Keeps it still for this tick, as during a game's own pause.
    pub fn hold(&mut self, now: &impl Now) {
        self.end += u64::from(self.is_running(now));
    }

    /// Whether it has been started, and has yet to ring.
    pub fn is_running(&self, now: &impl Now) -> bool {
        now.ticks() < self.end as f64
    }

    /// Whether it runs out in this tick.
    pub fn rings(&self, now: &impl Now) -> bool {
        self.ticks > 0 && now.ticks() as u64 == self.end
    }

    /// The seconds that are left.
    pub fn left(&self, now: &impl Now) -> f32 {
        (self.end as f64 - now.ticks()).max(0.0) as f32 / TICKS_PER_SECOND as f32
    }

    /// How far it has come, from 0 to 1. It is 1 when it is not running.
    pub fn progress(&self, now: &impl Now) -> f32 {
        (1.0 - (self.end as f64 - now.ticks()) / f64::from(self.ticks.max(1))).clamp(0.0, 1.0)
            as f32
    }
}
