//! The way to the other players. A front end calls it from wherever it reads the socket, which
//! keeps it answering however busy the game is.
//!
//! Guests write straight to each other. Until a ping shows that this works, they also write by way
//! of the host, so only the host has to be reachable.

use std::mem;
use std::net::SocketAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};
use std::time::Duration;

use cabinet_protocol::{Clock, poll_for};

use crate::packet::{Body, Greeting, Packet, Start};
use crate::roster::Seat;

pub(crate) const HOST: Seat = 0;
const PING_INTERVAL: Duration = Duration::from_millis(200);
/// A direct route that no ping has come back by for this long is no longer trusted.
const DIRECT_ROUTE_LASTS: Duration = Duration::from_millis(1200);
/// A player is dropped whose computer has been silent for this long.
pub(crate) const SILENCE_LIMIT: Duration = Duration::from_secs(4);
/// Past this many packets that the game has not taken, more are dropped.
const MAX_WAITING: usize = 4096;

pub(crate) enum Arrival {
    Greeting(SocketAddr, Greeting),
    Packet(Seat, Body),
}

/// How another player is reached.
#[derive(Clone, Copy, Default)]
pub(crate) struct Route {
    address: Option<SocketAddr>,
    direct_until: Duration,
    pub received_at: Duration,
    pub ping: Option<Duration>,
}

#[derive(Default)]
struct State {
    /// These three are set when the match starts.
    key: u64,
    seat: Seat,
    routes: Vec<Option<Route>>,
    next_ping: Duration,
    /// When this computer last woke from a silence that the others do not wait for.
    woke_at: Option<Duration>,
    /// When the host's computer last said that nothing listens at its port.
    refused_at: Option<Duration>,
    arrivals: Vec<Arrival>,
    waiting: Option<Waker>,
}

impl State {
    fn route(&self, seat: Seat) -> Option<Route> {
        *self.routes.get(seat as usize)?
    }
}

/// Sends a datagram. One that cannot be sent is one more that is lost.
type SendTo = dyn Fn(SocketAddr, &[u8]) + Send + Sync;

pub struct Link {
    pub(crate) clock: &'static dyn Clock,
    send_to: Box<SendTo>,
    state: Mutex<State>,
}

impl Link {
    pub fn new(clock: &'static dyn Clock, send_to: Box<SendTo>) -> Self {
        Self { clock, send_to, state: Mutex::default() }
    }

    /// Deals with what it can, and keeps the rest for the game.
    pub fn on_datagram(&self, source: SocketAddr, bytes: &[u8]) {
        let state = &mut *self.state();
        let arrival = match Greeting::from_bytes(bytes) {
            Some(greeting) => Some(Arrival::Greeting(source, greeting)),
            None => self.on_packet(state, bytes),
        };
        if let Some(arrival) = arrival.filter(|_| state.arrivals.len() < MAX_WAITING) {
            state.arrivals.push(arrival);
            state.waiting.take().into_iter().for_each(Waker::wake);
        }
    }

    /// Sends the pings that are due. Call it many times a second.
    pub fn ping(&self) {
        let (state, now) = (&mut *self.state(), self.clock.now());
        if now >= state.next_ping {
            if !state.routes.is_empty() && now > state.next_ping + SILENCE_LIMIT {
                state.woke_at = Some(now);
            }
            state.next_ping = now + PING_INTERVAL;
            for seat in 0..state.routes.len() as Seat {
                self.send_both_ways(state, seat, Body::Ping(now.as_micros() as u64));
            }
        }
    }

    /// Whether the host has been silent for long enough that a front end should knock at its port.
    pub fn misses_host(&self) -> bool {
        self.route(HOST).is_some_and(|host| self.clock.since(host.received_at) > SILENCE_LIMIT / 4)
    }

    /// The host's computer has refused that knock. So the way there is open, and the host has gone.
    pub fn on_refusal(&self) {
        self.state().refused_at = Some(self.clock.now());
    }

    pub(crate) fn was_just_refused(&self) -> bool {
        self.state().refused_at.is_some_and(|time| self.clock.since(time) < SILENCE_LIMIT)
    }

    /// Whether this computer has just been asleep or stopped, for so long that it was dropped.
    pub(crate) fn was_just_asleep(&self) -> bool {
        let (state, now) = (self.state(), self.clock.now());
        now > state.next_ping + SILENCE_LIMIT
            || state.woke_at.is_some_and(|time| now < time + 2 * SILENCE_LIMIT)
    }

    pub(crate) fn begin(&self, start: &Start) {
        let (state, received_at) = (&mut *self.state(), self.clock.now());
        let route = |(seat, &address): (Seat, &Option<SocketAddr>)| {
            (seat != start.seat).then_some(Route { address, received_at, ..Route::default() })
        };
        state.routes = (0..).zip(&start.addresses).map(route).collect();
        state.next_ping = received_at;
        state.key = start.key;
        state.seat = start.seat;
    }

    /// Ends once something has come, or after this long.
    pub(crate) async fn arrival(&self, patience: Duration) {
        let has_come = poll_for(self.clock, patience, |task| {
            let mut state = self.state();
            state.waiting = Some(task.waker().clone());
            if state.arrivals.is_empty() { Poll::Pending } else { Poll::Ready(()) }
        });
        has_come.await;
    }

    pub(crate) fn take_arrivals(&self) -> Vec<Arrival> {
        mem::take(&mut self.state().arrivals)
    }

    pub(crate) fn greet(&self, address: SocketAddr, greeting: &Greeting) {
        (self.send_to)(address, &greeting.to_bytes());
    }

    pub(crate) fn send(&self, to: Seat, body: Body) {
        self.send_both_ways(&self.state(), to, body);
    }

    pub(crate) fn route(&self, seat: Seat) -> Option<Route> {
        self.state().route(seat)
    }

    /// Stops answering a player.
    pub(crate) fn forget(&self, seat: Seat) {
        self.state().routes[seat as usize] = None;
    }

    fn on_packet(&self, state: &mut State, bytes: &[u8]) -> Option<Arrival> {
        let Packet { from, to, by_host, body } = Packet::from_bytes(state.key, bytes)?;
        if to != state.seat {
            (self.send_to)(state.route(to).filter(|_| state.seat == HOST)?.address?, bytes);
            return None;
        }
        let (route, now) = (state.routes.get_mut(from as usize)?.as_mut()?, self.clock.now());
        route.received_at = now;
        match body {
            Body::Ping(time) => self.send_one_way(state, from, by_host, Body::Pong(time)),
            Body::Pong(time) => {
                if !by_host {
                    route.direct_until = now + DIRECT_ROUTE_LASTS;
                }
                if by_host != (now < route.direct_until) {
                    route.ping = now.checked_sub(Duration::from_micros(time));
                }
            }
            body => return Some(Arrival::Packet(from, body)),
        }
        None
    }

    /// The way by the host is left out once the direct one is known to work.
    fn send_both_ways(&self, state: &State, to: Seat, body: Body) {
        let Some(route) = state.route(to) else { return };
        if self.clock.now() >= route.direct_until && to != HOST {
            self.send_one_way(state, to, true, body.clone());
        }
        self.send_one_way(state, to, false, body);
    }

    fn send_one_way(&self, state: &State, to: Seat, by_host: bool, body: Body) {
        let route = state.route(if by_host { HOST } else { to });
        if let Some(address) = route.and_then(|route| route.address) {
            let packet = Packet { from: state.seat, to, by_host, body };
            (self.send_to)(address, &packet.to_bytes(state.key));
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
