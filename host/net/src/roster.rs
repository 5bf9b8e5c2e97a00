//! Who is still playing, and whether their games agree. It sends nothing and reads no clock.
//!
//! When a player goes, the others may have had different amounts of their input. So the rest stop,
//! each says how far its own game is final, and all go on from the earliest of those ticks, which
//! all have alike. The members only ever get fewer, so their set names each such round.

use serde::{Deserialize, Serialize};

const MAX_HASHES_PER_HEARTBEAT: u64 = 200;

/// A player's place in the game, from 0. The host has the first.
pub type Seat = u32;

/// A set of seats.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Members(pub u8);

impl Members {
    pub fn has(self, seat: Seat) -> bool {
        self.0 >> seat & 1 == 1
    }

    pub fn seats(self) -> impl Iterator<Item = Seat> {
        (0..cabinet_protocol::MAX_PLAYERS).filter(move |seat| self.has(*seat))
    }
}

/// All that one player has to tell another. Each is whole, so that any may be lost or late.
#[derive(Serialize, Deserialize, Clone, Debug, Default)]
pub struct Heartbeat {
    members: Members,
    /// How far the sender's game was final, when it found that these are the members.
    vote: u64,
    /// Absent until it has every member's vote.
    check: Option<Check>,
    desync: Option<u64>,
    pub leaving: bool,
}

impl Heartbeat {
    /// Whether its sender has dropped this player.
    pub fn excludes(&self, seat: Seat) -> bool {
        !self.members.has(seat)
    }
}

#[derive(Serialize, Deserialize, Clone, Debug, Default)]
struct Check {
    /// The tick up to which the sender has compared the reader's hashes with its own.
    compared: u64,
    /// The hashes of the sender's final states that follow this tick, or 0 where there is none.
    after: u64,
    hashes: Vec<u32>,
}

#[derive(Clone, Copy, Default)]
struct Other {
    vote: Option<u64>,
    /// Up to these ticks, we have compared their hashes and they have compared ours.
    compared: u64,
    acknowledged: u64,
}

pub struct Roster {
    seat: Seat,
    pub members: Members,
    others: Vec<Other>,
    vote: u64,
    is_agreed: bool,
    /// The tick up to which this player's game is final, while the members stay the same.
    pub settled: u64,
    pub desync: Option<u64>,
}

impl Roster {
    pub fn new(seat: Seat, players: u32) -> Self {
        let members = Members((1 << players) - 1);
        let others = vec![Other::default(); players as usize];
        Self { seat, members, others, vote: 0, is_agreed: true, settled: 0, desync: None }
    }

    pub fn others(&self) -> impl Iterator<Item = Seat> + use<> {
        Members(self.members.0 & !(1 << self.seat)).seats()
    }

    /// Whether ticks may run.
    pub fn is_agreed(&self) -> bool {
        self.is_agreed
    }

    pub fn remove(&mut self, seat: Seat) {
        self.keep_only(Members(!(1 << seat)));
    }

    /// `hash` gives this player's own, after a tick.
    pub fn on_heartbeat(
        &mut self,
        from: Seat,
        heartbeat: &Heartbeat,
        hash: impl Fn(u64) -> Option<u32>,
    ) {
        if !self.members.has(from) {
            return;
        }
        self.desync = self.desync.or(heartbeat.desync);
        if heartbeat.members.has(self.seat) {
            self.keep_only(heartbeat.members);
        }
        if heartbeat.members == self.members {
            self.others[from as usize].vote = Some(heartbeat.vote);
            if let Some(check) = heartbeat.check.as_ref().filter(|_| self.is_agreed) {
                self.compare(from, check, hash);
            }
        }
        if heartbeat.leaving || heartbeat.excludes(self.seat) {
            self.remove(from);
        }
    }

    /// Returns the tick to go on from, once, when the last vote has come.
    pub fn agree(&mut self) -> Option<u64> {
        let votes = self.others().map(|seat| self.others[seat as usize].vote);
        let tick = votes.fold(Some(self.vote), Option::min).filter(|_| !self.is_agreed)?;
        self.is_agreed = true;
        self.settled = tick;
        for other in &mut self.others {
            other.compared = other.compared.min(tick);
            other.acknowledged = other.acknowledged.min(tick);
        }
        Some(tick)
    }

    pub fn heartbeat(&self, to: Seat, hash: impl Fn(u64) -> Option<u32>) -> Heartbeat {
        let Other { compared, acknowledged: after, .. } = self.others[to as usize];
        let ticks = after + 1..=self.settled.min(after + MAX_HASHES_PER_HEARTBEAT);
        let hashes = ticks.map(|tick| hash(tick).unwrap_or_default()).collect();
        let check = self.is_agreed.then_some(Check { compared, after, hashes });
        Heartbeat {
            members: self.members,
            vote: self.vote,
            check,
            desync: self.desync,
            leaving: false,
        }
    }

    /// Whether every member's game is final up to a tick, and known to be the same as this one.
    pub fn all_have(&self, tick: u64) -> bool {
        let has = |other: Other| other.compared.min(other.acknowledged) >= tick;
        self.is_agreed
            && self.settled >= tick
            && self.others().all(|seat| has(self.others[seat as usize]))
    }

    fn keep_only(&mut self, kept: Members) {
        if self.members.0 & !kept.0 != 0 {
            self.members.0 &= kept.0;
            self.vote = self.settled;
            self.is_agreed = false;
            self.others.iter_mut().for_each(|other| other.vote = None);
        }
    }

    fn compare(&mut self, from: Seat, check: &Check, hash: impl Fn(u64) -> Option<u32>) {
        let other = &mut self.others[from as usize];
        other.acknowledged = other.acknowledged.max(check.compared.min(self.settled));
        let known = other.compared.checked_sub(check.after);
        let new = known.and_then(|known| check.hashes.get(known as usize..)).unwrap_or_default();
        for (tick, theirs) in (other.compared + 1..=self.settled).zip(new) {
            if *theirs != 0 && hash(tick).is_some_and(|ours| ours != *theirs) {
                self.desync.get_or_insert(tick);
                return;
            }
            other.compared = tick;
        }
    }
}

#[cfg(test)]
mod tests {
    use plugin_api::Rng;

    use super::*;

    /// Passes heartbeats among some seats, late, out of order and a third of them lost.
    fn talk(rosters: &mut [Roster], seats: &[Seat], rng: &mut Rng, hash: fn(Seat, u64) -> u32) {
        let mut on_the_way = Vec::new();
        for _ in 0..600 {
            let (from, to) = (*rng.pick(seats), *rng.pick(seats));
            if from != to && rng.chance(0.67) {
                on_the_way.push((
                    from,
                    to,
                    rosters[from as usize].heartbeat(to, |tick| Some(hash(from, tick))),
                ));
            }
            if on_the_way.len() > 5 {
                let (from, to, heartbeat) = on_the_way.swap_remove(rng.range(0..5));
                rosters[to as usize].on_heartbeat(from, &heartbeat, |tick| Some(hash(to, tick)));
                rosters[to as usize].agree();
            }
        }
    }

    fn four(settled: [u64; 4]) -> Vec<Roster> {
        (0..)
            .zip(settled)
            .map(|(seat, settled)| Roster { settled, ..Roster::new(seat, 4) })
            .collect()
    }

    #[test]
    fn those_who_stay_go_on_from_the_earliest_of_their_final_ticks() {
        for seed in 0..50 {
            let (mut rosters, mut rng) = (four([90, 310, 300, 305]), Rng::new(seed));
            rosters[rng.range(1..4_usize)].remove(0);
            talk(&mut rosters, &[1, 2, 3], &mut rng, |_, tick| tick as u32);
            assert!(
                rosters[1..].iter().all(
                    |it| (it.members, it.settled) == (Members(0b1110), 300) && it.all_have(300)
                )
            );
        }
    }

    #[test]
    fn two_who_go_at_once_leave_the_rest_agreed() {
        for seed in 0..50 {
            let (mut rosters, mut rng) = (four([40, 20, 45, 10]), Rng::new(seed));
            rosters[0].remove(1);
            rosters[2].remove(3);
            talk(&mut rosters, &[0, 2], &mut rng, |_, tick| tick as u32);
            assert!([0, 2].iter().all(
                |seat| rosters[*seat].members == Members(0b101) && rosters[*seat].settled == 40
            ));
        }
    }

    #[test]
    fn all_learn_the_first_tick_at_which_one_game_differs() {
        let mut rosters = four([700; 4]);
        talk(&mut rosters, &[0, 1, 2, 3], &mut Rng::new(1), |seat, tick| {
            tick as u32 + u32::from(seat == 2 && tick >= 457)
        });
        assert!(rosters.iter().all(|roster| roster.desync == Some(457) && !roster.all_have(700)));
    }
}
