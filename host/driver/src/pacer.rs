use std::time::Duration;

use cabinet_session::{Devices, Timestep};
use plugin_api::wire::Description;

use crate::Command;

/// How the game's time relates to the clock's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Paused,
    /// These two are at so many times the normal speed.
    Forward(f32),
    Backward(u32),
    /// One tick, whatever time has passed.
    Step,
}

/// Turns the time between frames into commands.
#[derive(Default)]
pub struct Pacer {
    timestep: Timestep,
    /// Absent while paused, so that no time is owed for the pause.
    last_frame: Option<Duration>,
    /// The tick at which play stops, if it is to stop.
    pub end: Option<u64>,
}

impl Pacer {
    /// Call it in each frame, also in one that sends no command.
    pub fn pass(&mut self, now: Duration, pace: Pace) {
        let elapsed = now - self.last_frame.unwrap_or(now);
        self.last_frame = matches!(pace, Pace::Forward(_) | Pace::Backward(_)).then_some(now);
        let speed = if let Pace::Forward(speed) = pace { speed } else { 1.0 };
        self.timestep.pass(elapsed.mul_f64(speed.into()));
    }

    /// What is due for a game at this tick, and how far beyond its last tick to draw it.
    pub fn take_command(
        &mut self,
        pace: Pace,
        (game, tick): (&Description, u64),
        devices: &mut [Devices],
    ) -> (Command, f32) {
        let due = u64::from(self.timestep.take_ticks());
        let (ticks, lead) = match pace {
            Pace::Backward(speed) => return (Command::Rewind(due * u64::from(speed)), 0.0),
            Pace::Forward(_) => (due, self.timestep.lead()),
            Pace::Step => (1, 0.0),
            Pace::Paused => (0, 0.0),
        };
        let ticks = ticks.min(self.end.map_or(ticks, |end| end.saturating_sub(tick)));
        let lead = if self.end.is_some_and(|end| tick + ticks >= end) { 0.0 } else { lead };
        let inputs = (0..ticks).map(|_| devices.iter_mut().map(|it| it.take(game)).collect());
        (Command::Advance(inputs.collect()), lead)
    }
}
