//! A match in progress.

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use cabinet_session::{InputSource, NoAutopilot, Session};
use glam::Vec2;
use plugin_api::abi::Input;
use plugin_api::wire::MenuEvent;

use crate::link::{Arrival, HOST, Link, SILENCE_LIMIT};
use crate::lobby_host::LobbyHost;
use crate::packet::{Body, Start};
use crate::rollback::Rollback;
use crate::roster::{Roster, Seat};

const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(50);
/// A player is dropped whose game has been silent for this long, which allows for loading files.
const BUSY_LIMIT: Duration = Duration::from_secs(30);
/// A player is shown as awaited after this much silence.
const AWAITED_AFTER: Duration = Duration::from_millis(500);
/// Nothing answers a farewell, so it is sent several times.
const FAREWELLS: usize = 4;
/// A game that is this many ticks ahead of another's leaves out one tick in every so many.
const TOO_FAR_AHEAD: i32 = 2;
const TICKS_PER_SKIP: u32 = 10;

/// The first tick after which two players' states differed.
#[derive(thiserror::Error, Clone, Copy, Debug, PartialEq)]
#[error(
    "desync: the players' games first differ at tick {tick}\n  the game is not deterministic; `cabinet test` looks for the cause"
)]
pub struct Desync {
    pub tick: u64,
}

/// The tick from which a player went on alone, having lost the others.
#[derive(thiserror::Error, Clone, Copy, Debug, PartialEq)]
#[error("this computer was cut off from the other players at tick {tick}, and played on alone")]
pub struct CutOff {
    pub tick: u64,
}

/// Another player who is still in the match.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peer {
    pub seat: Seat,
    /// There and back.
    pub ping: Option<Duration>,
    pub is_awaited: bool,
}

pub struct Match {
    link: Arc<Link>,
    host: Option<LobbyHost>,
    seat: Seat,
    roster: Roster,
    rollback: Rollback,
    /// When each seat's last heartbeat came, and when this player's last went.
    heartbeat_at: Vec<Duration>,
    /// Live input that no tick has taken yet.
    waiting: Option<Input>,
    /// Its events for a menu, where there are more than it can hold.
    menu_events: VecDeque<MenuEvent>,
    ticks_ahead: u32,
    /// The tick at which this player stops, unless the game ends before.
    pub limit: u64,
    /// Those who went before the end, each with the first tick that they missed.
    pub departures: Vec<(Seat, u64)>,
    pub cut_off: Option<CutOff>,
    /// How many times ticks were run again.
    pub rollbacks: u64,
    worst_ping: Option<Duration>,
    has_left: bool,
}

impl Match {
    pub(crate) fn new(link: Arc<Link>, start: &Start, host: Option<LobbyHost>) -> Self {
        link.begin(start);
        let (seat, players) = (start.seat, start.setup.players);
        let roster = Roster::new(seat, players);
        Self {
            rollback: Rollback::new(&link, seat, roster.members, players, 0),
            heartbeat_at: vec![link.clock.now(); players as usize],
            link,
            host,
            seat,
            roster,
            waiting: None,
            menu_events: VecDeque::new(),
            ticks_ahead: 0,
            limit: u64::MAX,
            departures: Vec::new(),
            cut_off: None,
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
            is_awaited: !self.has_left && self.since_heartbeat(seat) > AWAITED_AFTER,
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
    pub async fn advance(
        &mut self,
        session: &mut Session,
        source: &mut InputSource,
        live: impl Iterator<Item = Input>,
    ) -> Result<(), NoAutopilot> {
        let can_run = self.receive(session).await;
        for input in live {
            self.menu_events.extend(input.event());
            let input = input.with_event(None);
            let both = self.waiting.map_or(input, |waiting| waiting.then(input));
            self.waiting =
                Some(both.with_event(both.event().or_else(|| self.menu_events.pop_front())));
            self.ticks_ahead += u32::from(self.rollback.lead() >= TOO_FAR_AHEAD);
            if self.ticks_ahead == TICKS_PER_SKIP {
                self.ticks_ahead = 0;
            } else if can_run {
                self.tick(session, source).await?;
            }
        }
        self.report(session).await;
        Ok(())
    }

    /// Plays to the end with no clock, as fast as the others allow.
    pub async fn run(
        &mut self,
        session: &mut Session,
        source: &mut InputSource,
    ) -> Result<(), NoAutopilot> {
        let (clock, mut patience) = (self.link.clock, Duration::ZERO);
        while !self.has_left {
            self.link.arrival(patience).await;
            let (can_run, began) = (self.receive(session).await, clock.now());
            // Running on until it must wait lets one rollback serve many ticks.
            let has_time = || clock.since(began) < 4 * HEARTBEAT_INTERVAL;
            while can_run && self.tick(session, source).await? && has_time() {}
            patience = HEARTBEAT_INTERVAL.saturating_sub(clock.since(began));
            self.report(session).await;
        }
        Ok(())
    }

    /// Tells the others, and takes back the ticks that ran on guesses.
    pub async fn leave(&mut self, session: &mut Session) {
        if !mem::replace(&mut self.has_left, true) {
            (0..FAREWELLS).for_each(|_| self.send_heartbeats(session));
            session.predict(self.roster.settled, Vec::new()).await;
        }
    }

    /// Takes in what the others have sent. Returns whether ticks can run.
    async fn receive(&mut self, session: &mut Session) -> bool {
        if self.has_left {
            return false;
        }
        let (clock, members) = (self.link.clock, self.rollback.members.0);
        let (earlier, mut is_excluded) = (self.roster.members, false);
        for arrival in self.link.take_arrivals() {
            match arrival {
                Arrival::Packet(from, Body::Inputs(theirs, message)) if theirs == members => {
                    self.rollback.deliver(from, message)
                }
                Arrival::Packet(from, Body::Heartbeat(heartbeat)) => {
                    self.heartbeat_at[from as usize] = clock.now();
                    is_excluded |= self.roster.members.has(from) && heartbeat.excludes(self.seat);
                    let hash = |tick| session.timeline().hash_after(tick);
                    self.roster.on_heartbeat(from, &heartbeat, hash);
                }
                Arrival::Greeting(source, greeting) if let Some(host) = &mut self.host => {
                    host.answer(&self.link, source, greeting)
                }
                _ => {}
            }
        }
        let is_isolated = self.drop_the_silent();
        let is_cut_off = self.roster.members != earlier
            && (is_excluded || is_isolated || self.link.was_just_asleep());
        if is_cut_off {
            self.roster.others().for_each(|seat| self.roster.remove(seat));
        }
        if let Some(tick) = self.roster.agree().filter(|_| self.roster.desync.is_none()) {
            self.regroup(session, tick, is_cut_off).await;
        }
        self.roster.is_agreed() && self.roster.desync.is_none() && self.rollback.poll()
    }

    /// Returns whether the silence is that of this computer's own connection. One guest who falls
    /// silent has most likely gone, and so has a host whose computer says so.
    fn drop_the_silent(&mut self) -> bool {
        let silence = |seat| {
            self.link.route(seat).map_or(Duration::MAX, |it| self.link.clock.since(it.received_at))
        };
        let is_isolated = self.roster.others().any(|seat| silence(seat) > SILENCE_LIMIT)
            && self.roster.others().all(|seat| silence(seat) > SILENCE_LIMIT / 2)
            && match self.roster.others().next() {
                Some(HOST) => !self.link.was_just_refused(),
                _ => self.roster.others().count() > 1,
            };
        for seat in self.roster.others() {
            if silence(seat) > SILENCE_LIMIT || self.since_heartbeat(seat) > BUSY_LIMIT {
                self.roster.remove(seat);
            }
        }
        is_isolated
    }

    async fn regroup(&mut self, session: &mut Session, tick: u64, is_cut_off: bool) {
        session.predict(tick, Vec::new()).await;
        let (members, players) = (self.roster.members, session.setup().players);
        for seat in self.rollback.members.seats().filter(|seat| !members.has(*seat)) {
            // A player who can still hear learns from this who was dropped.
            if !is_cut_off {
                (0..FAREWELLS).for_each(|_| self.send_heartbeat(session, seat));
            }
            self.link.forget(seat);
            if self.is_at_end(session) {
                continue;
            }
            if is_cut_off {
                self.cut_off = Some(CutOff { tick });
            } else {
                log::info!("player {} has left, at tick {tick}", seat + 1);
                self.departures.push((seat, tick));
            }
        }
        self.rollback = Rollback::new(&self.link, self.seat, members, players, tick);
    }

    /// Returns whether there is more to do at once.
    async fn tick(
        &mut self,
        session: &mut Session,
        source: &mut InputSource,
    ) -> Result<bool, NoAutopilot> {
        let is_at_end = self.is_at_end(session);
        if is_at_end && self.roster.settled == session.tick() || session.fault().is_some() {
            return Ok(false);
        }
        // An end that rests on a guess may yet be undone, and ggrs says so only as it goes on.
        let input = match self.rollback.sent {
            None if !is_at_end => {
                source.input_of(session, self.seat).await?.or(self.waiting).unwrap_or_default()
            }
            _ => Input::default(),
        };
        self.waiting.take_if(|_| self.rollback.sent.is_none());
        let Some(mut ticks) = self.rollback.step(input) else { return Ok(false) };
        let allowed = self.limit.saturating_sub(ticks.from);
        ticks.inputs.truncate(allowed.try_into().unwrap_or(usize::MAX));
        self.rollbacks += u64::from(ticks.from < session.tick());
        if !ticks.inputs.is_empty() {
            session.predict(ticks.from, ticks.inputs).await;
        }
        self.roster.settled = ticks.confirmed.min(session.tick());
        for state in session.confirm(self.roster.settled) {
            if let InputSource::Script(script) = source {
                let is_over = session.status().is_over() && state.tick == session.tick();
                script.check_state(&state, is_over, self.seat as usize);
            }
        }
        Ok(self.rollback.sent.is_none())
    }

    /// Tells the others how things stand, or that this player is done.
    async fn report(&mut self, session: &mut Session) {
        let has_ended = self.is_at_end(session) && self.roster.all_have(session.tick());
        if has_ended || self.roster.desync.is_some() || session.fault().is_some() {
            self.leave(session).await;
        } else if self.since_heartbeat(self.seat) >= HEARTBEAT_INTERVAL {
            self.heartbeat_at[self.seat as usize] = self.link.clock.now();
            self.worst_ping =
                self.peers().iter().filter_map(|peer| peer.ping).max().or(self.worst_ping);
            self.send_heartbeats(session);
        }
    }

    fn send_heartbeats(&self, session: &Session) {
        self.roster.others().for_each(|seat| self.send_heartbeat(session, seat));
    }

    fn send_heartbeat(&self, session: &Session, to: Seat) {
        let mut heartbeat = self.roster.heartbeat(to, |at| session.timeline().hash_after(at));
        heartbeat.leaving = self.has_left;
        self.link.send(to, Body::Heartbeat(heartbeat));
    }

    fn since_heartbeat(&self, seat: Seat) -> Duration {
        self.link.clock.since(self.heartbeat_at[seat as usize])
    }

    fn is_at_end(&self, session: &Session) -> bool {
        session.status().is_over() || session.tick() >= self.limit
    }
}
