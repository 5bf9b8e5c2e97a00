//! Gates, points, and how a race ends.

use plugin_api::prelude::*;

use crate::circuit::Circuit;
use crate::ship::Ship;
use crate::{Racer, achievements, is_racing, sound};

/// Once one player has finished, or every rival, those who are left have this long.
pub const CLOSING_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// A player who takes no gate for this long is out.
const STUCK_TICKS: u32 = 90 * TICKS_PER_SECOND;
const POINTS_PER_GATE: i64 = 100;
const POINTS_PER_RIVAL_BEATEN: i64 = 1000;

impl Racer {
    /// The ships' indices, from the leader back.
    pub fn standings(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.ships.len()).collect();
        order.sort_by(|a, b| self.ships[*a].race.compare(&self.ships[*b].race, self.laps));
        order
    }

    /// From 1.
    pub fn place(&self, ship: usize) -> usize {
        1 + self.standings().iter().take_while(|index| **index != ship).count()
    }

    /// How long a player has until they are out.
    pub fn ticks_left(&self, player: usize) -> u32 {
        let until_stuck = STUCK_TICKS.saturating_sub(self.ships[player].race.gate_ticks);
        self.closing.map_or(until_stuck, |closing| closing.min(until_stuck))
    }

    pub fn has_finished(&self, player: usize) -> bool {
        match self.pupil(player) {
            Some(pupil) => pupil.has_passed(),
            None => self.ships[player].race.is_finished(self.laps),
        }
    }

    pub fn count_gates(&mut self, ctx: &mut Context, circuit: &Circuit) {
        let has_ghost = ctx.players() == 1 && self.pupil(0).is_none();
        for (index, Ship { race, body, .. }) in self.ships.iter_mut().enumerate() {
            while let Some(passage) = race.follow(body.position, circuit, self.laps) {
                if is_racing(ctx, index) {
                    ctx.add_score_for(index, POINTS_PER_GATE);
                    sound::gate(ctx, index, passage, circuit.gates.len());
                    let record =
                        has_ghost.then(|| self.ghost.pass(passage, body.position)).flatten();
                    if let Some((name, lap)) = self.track.lasting_name().zip(record) {
                        ctx.keep(name, lap);
                    }
                }
            }
        }
        if has_ghost {
            self.ghost.record(self.ships[0].race.ticks, self.ships[0].body.position);
        }
    }

    pub fn wave_flag(&mut self, ctx: &mut Context, circuit: &Circuit) {
        self.closing = self.closing.map(|ticks| ticks.saturating_sub(1));
        let rivals = &self.ships[ctx.players()..];
        if !rivals.is_empty() && rivals.iter().all(|rival| rival.race.is_finished(self.laps)) {
            self.closing.get_or_insert(CLOSING_TICKS);
        }
        for player in 0..ctx.players() {
            let has_finished = self.has_finished(player);
            if !is_racing(ctx, player) || !has_finished && self.ticks_left(player) > 0 {
                continue;
            }
            let has_won = has_finished && self.finish(ctx, circuit, player);
            ctx.play(if has_won { "won.ogg" } else { "lost.ogg" }).for_player(player);
            ctx.finish(player, if has_won { Outcome::Won } else { Outcome::Lost });
            if has_finished {
                self.closing.get_or_insert(CLOSING_TICKS);
            }
        }
    }

    /// Returns whether the player has won. In a classic race any place but the last does, and so does flying alone.
    fn finish(&mut self, ctx: &mut Context, circuit: &Circuit, player: usize) -> bool {
        let (standings, ship) = (self.standings(), &self.ships[player]);
        let beaten = self.ships.len() - self.place(player);
        if self.pupil(player).is_none() {
            achievements::for_race(ctx, beaten, self.campaign.is_none());
            let points = ship.race.time_bonus() + POINTS_PER_RIVAL_BEATEN * beaten as i64;
            ctx.add_score_for(player, points);
        }
        match self.campaign.as_mut().zip(circuit.course.as_ref()) {
            Some((campaign, course)) => campaign.finish(ctx, course, player, ship, &standings),
            None => beaten > 0 || self.ships.len() == 1,
        }
    }
}
