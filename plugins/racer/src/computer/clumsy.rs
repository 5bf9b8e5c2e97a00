//! An autopilot that flies as a newcomer does: it reacts late, its aim wanders, and it forgets to drift.

use std::collections::VecDeque;

use plugin_api::prelude::*;

use super::tactics::Tactics;
use crate::helm::Orders;

const REACTION_TICKS: usize = 7;
const SIGHT_SECONDS: f32 = 0.8;
/// It changes its mind this often. It then aims up to so far off its line, and drifts with this chance.
const WHIM_TICKS: u64 = 40;
const AIM_ERROR: f32 = 2.5;
const DRIFT_CHANCE: f32 = 0.7;

#[derive(Default)]
struct Mind {
    aim_error: f32,
    drifts: bool,
    /// What it has decided, and its hands have not yet done.
    pending: VecDeque<Orders>,
}

pub fn steer(pilot: &mut Pilot, decide: impl FnOnce(Tactics) -> Orders) -> Orders {
    let whim = pilot
        .tick()
        .is_multiple_of(WHIM_TICKS)
        .then(|| (pilot.rng().range(-AIM_ERROR..AIM_ERROR), pilot.rng().chance(DRIFT_CHANCE)));
    let mind = pilot.memory::<Mind>();
    if let Some((aim_error, drifts)) = whim {
        mind.aim_error = aim_error;
        mind.drifts = drifts;
    }
    let mut orders = decide(Tactics {
        sight_seconds: SIGHT_SECONDS,
        aim_error: mind.aim_error,
        drifts: mind.drifts,
        takes_shortcut: false,
        ..Tactics::ACE
    });
    // It presses a button once, though it wishes to until its hands have.
    orders.boost &= !mind.pending.iter().any(|it| it.boost);
    mind.pending.push_back(orders);
    let is_due = mind.pending.len() > REACTION_TICKS;
    mind.pending.pop_front_if(|_| is_due).unwrap_or_default()
}
