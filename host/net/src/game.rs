//! A match in progress.

use std::rc::Rc;
use std::time::{Duration, Instant};

use cabinet_sim::{NoAutopilot, Session, Source};
use glam::Vec2;
use plugin_api::abi::Input;

use crate::Desync;
use crate::link::{Arrival, Link};
use crate::lobby::Desk;
use crate::packet::{Body, Seat, Start};
use crate::rollback::Rollback;
use crate::roster::{Pulse, Roster};

const PULSE_INTERVAL: Duration = Duration::from_millis(50);
/// A player is dropped whose computer has been silent for the first time, or whose game has for
/// the second, which allows for loading files.
const SILENCE_LIMIT: Duration = Duration::from_secs(4);
const BUSY_LIMIT: Duration = Duration::from_secs(30);
/// A player is shown as awaited after this much silence.
const AWAITED_AFTER: Duration = Duration::from_millis(500);
/// Nothing answers a farewell, so it is sent several times.
const FAREWELLS: usize = 4;
/// A game that is this many ticks ahead of another's leaves out one tick in every so many.
const TOO_FAR_AHEAD: i32 = 2;
const TICKS_PER_SKIP: u32 = 10;

/// Another player who is still in the match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peer {
    pub seat: Seat,
    /// There and back.
    pub ping: Option<Duration>,
    pub is_awaited: bool,
}

pub struct Match {
    link: Rc<Link>,
    desk: Option<Desk>,
    seat: Seat,
    roster: Roster,
    rollback: Rollback,
    /// When each seat's last pulse came, and when this player's last went.
    pulsed_at: Vec<Instant>,
    /// Live input that no tick has taken yet.
    waiting: Option<Input>,
    ticks_ahead: u32,
    /// The tick at which this player stops, unless the game ends before.
    pub limit: u64,
    /// Those who went before the end, each with the first tick that they missed.
    pub departures: Vec<(Seat, u64)>,
    /// How many times ticks were run again.
    pub rollbacks: u64,
    worst_ping: Option<Duration>,
    has_left: bool,
}

impl Match {
    pub(crate) fn new(link: Rc<Link>, start: &Start, desk: Option<Desk>) -> Self {
        link.begin(start);
        let (seat, players) = (start.seat, start.setup.players);
        let roster = Roster::new(seat, players);
        Self {
            rollback: Rollback::new(&link, seat, roster.members, players, 0),
            link,
            desk,
            seat,
            roster,
            pulsed_at: vec![Instant::now(); players as usize],
            waiting: None,
            ticks_ahead: 0,
            limit: u64::MAX,
            departures: Vec::new(),
            rollbacks: 0,
            worst_ping: None,
            has_left: false,
        }
    }

    /// This player's number, from 0.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// The longest that a ping has lately taken, to any who were there to answer.
    pub fn worst_ping(&self) -> Option<Duration> {
        self.worst_ping
    }

    pub fn peers(&self) -> Vec<Peer> {
        let peer = |seat: Seat| Peer {
            seat,
            ping: self.link.route(seat).and_then(|route| route.ping),
            is_awaited: !self.has_left && self.pulsed_at[seat as usize].elapsed() > AWAITED_AFTER,
        };
        self.roster.others().map(peer).collect()
    }

    pub fn desync(&self) -> Option<Desync> {
        self.roster.desync.map(|tick| Desync { tick })
    }

    /// Whether it has reached its end for all players alike, or has stopped for a fault or a desync.
    pub fn is_finished(&self) -> bool {
        self.has_left
    }

    /// The turn that this player has made and no tick has run with, in degrees.
    pub fn pending_look(&self) -> Vec2 {
        self.waiting.iter().chain(&self.rollback.sent).map(Input::look_degrees).sum()
    }

    /// Keeps pace with a clock: runs a tick for each live input, as far as the others allow.
    pub fn advance(
        &mut self,
        session: &mut Session,
        source: &mut Source,
        live: &[Input],
    ) -> Result<(), NoAutopilot> {
        let can_run = self.listen(session, Duration::ZERO);
        for input in live {
            self.waiting = Some(self.waiting.map_or(*input, |waiting| waiting.then(*input)));
            self.ticks_ahead += u32::from(self.rollback.lead() >= TOO_FAR_AHEAD);
            if self.ticks_ahead == TICKS_PER_SKIP {
                self.ticks_ahead = 0;
            } else if can_run {
                self.tick(session, source)?;
            }
        }
        self.tell(session);
        Ok(())
    }

    /// Plays to the end with no clock, as fast as the others allow.
    pub fn run(&mut self, session: &mut Session, source: &mut Source) -> Result<(), NoAutopilot> {
        let mut patience = Duration::ZERO;
        while !self.has_left {
            // Running on until it must wait lets one rollback serve many ticks.
            let (can_run, began) = (self.listen(session, patience), Instant::now());
            while can_run && self.tick(session, source)? && began.elapsed() < 4 * PULSE_INTERVAL {}
            patience = PULSE_INTERVAL.saturating_sub(began.elapsed());
            self.tell(session);
        }
        Ok(())
    }

    /// Tells the others, and takes back the ticks that ran on guesses.
    pub fn leave(&mut self, session: &mut Session) {
        if !std::mem::replace(&mut self.has_left, true) {
            (0..FAREWELLS).for_each(|_| self.send_pulses(session, true));
            session.revise(self.roster.settled, &[]);
        }
    }

    /// Returns whether ticks can run.
    fn listen(&mut self, session: &mut Session, patience: Duration) -> bool {
        if self.has_left {
            return false;
        }
        for arrival in self.link.receive(patience) {
            match arrival {
                Arrival::Letter(from, Body::Inputs(members, message))
                    if members == self.rollback.members.0 =>
                {
                    self.rollback.deliver(from, message);
                }
                Arrival::Letter(from, Body::Pulse(pulse)) => {
                    self.pulsed_at[from as usize] = Instant::now();
                    self.roster.hear(from, &pulse, |tick| session.timeline().hash_after(tick));
                }
                Arrival::Letter(..) => {}
                Arrival::Greeting(source, greeting) => {
                    self.desk
                        .as_mut()
                        .into_iter()
                        .for_each(|desk| desk.answer(&self.link, source, greeting.clone()));
                }
            }
        }
        for seat in self.roster.others() {
            let is_silent =
                self.link.route(seat).is_none_or(|route| route.heard_at.elapsed() > SILENCE_LIMIT);
            if is_silent || self.pulsed_at[seat as usize].elapsed() > BUSY_LIMIT {
                self.roster.remove(seat);
            }
        }
        if let Some(tick) = self.roster.agree().filter(|_| self.roster.desync.is_none()) {
            self.regroup(session, tick);
        }
        self.roster.is_agreed() && self.roster.desync.is_none() && self.rollback.poll()
    }

    fn regroup(&mut self, session: &mut Session, tick: u64) {
        session.revise(tick, &[]);
        let (members, players) = (self.roster.members, session.setup().players);
        for seat in self.rollback.members.seats().filter(|seat| !members.has(*seat)) {
            self.link.forget(seat);
            if !self.is_at_end(session) {
                log::info!("player {} has left, at tick {tick}", seat + 1);
                self.departures.push((seat, tick));
            }
        }
        self.rollback = Rollback::new(&self.link, self.seat, members, players, tick);
    }

    /// Returns whether there is more to do at once.
    fn tick(&mut self, session: &mut Session, source: &mut Source) -> Result<bool, NoAutopilot> {
        let is_at_end = self.is_at_end(session);
        if is_at_end && self.roster.settled == session.tick() || session.fault().is_some() {
            return Ok(false);
        }
        // An end that rests on a guess may yet be undone, and ggrs says so only as it goes on.
        let input = match self.rollback.sent {
            None if !is_at_end => {
                source.input_of(session, self.seat)?.or(self.waiting).unwrap_or_default()
            }
            _ => Input::default(),
        };
        self.waiting.take_if(|_| self.rollback.sent.is_none());
        let Some(mut ticks) = self.rollback.step(input) else { return Ok(false) };
        ticks
            .inputs
            .truncate(self.limit.saturating_sub(ticks.from).try_into().unwrap_or(usize::MAX));
        self.rollbacks += u64::from(ticks.from < session.tick());
        if !ticks.inputs.is_empty() {
            session.revise(ticks.from, &ticks.inputs);
        }
        self.roster.settled = ticks.confirmed.min(session.tick());
        for state in session.confirm(self.roster.settled) {
            if let Source::Script(script) = source {
                let is_over = session.status().is_over() && state.tick == session.tick();
                script.check_state(&state, is_over, self.seat as usize);
            }
        }
        Ok(self.rollback.sent.is_none())
    }

    fn tell(&mut self, session: &mut Session) {
        let has_ended = self.is_at_end(session) && self.roster.all_have(session.tick());
        if has_ended || self.roster.desync.is_some() || session.fault().is_some() {
            self.leave(session);
        } else if self.pulsed_at[self.seat as usize].elapsed() >= PULSE_INTERVAL {
            self.pulsed_at[self.seat as usize] = Instant::now();
            self.worst_ping =
                self.peers().iter().filter_map(|peer| peer.ping).max().or(self.worst_ping);
            self.send_pulses(session, false);
        }
    }

    fn send_pulses(&self, session: &Session, leaving: bool) {
        for seat in self.roster.others() {
            let mut pulse: Pulse =
                self.roster.pulse(seat, |tick| session.timeline().hash_after(tick));
            pulse.leaving = leaving;
            self.link.send(seat, Body::Pulse(pulse));
        }
    }

    fn is_at_end(&self, session: &Session) -> bool {
        session.status().is_over() || session.tick() >= self.limit
    }
}
