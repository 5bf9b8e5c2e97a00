//! The socket, and a thread that keeps it answering however busy the game is.
//!
//! Guests write straight to each other. Until a ping shows that this works, they also write by way
//! of the host, so only the host has to be reachable.

use std::io;
use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::packet::{self, Body, Greeting, Letter, Seat, Start};

pub const HOST: Seat = 0;
const PING_INTERVAL: Duration = Duration::from_millis(200);
/// A straight way that no ping has come back by for this long is no longer trusted.
const STRAIGHT_WAY_LASTS: Duration = Duration::from_millis(1200);
const NAP: Duration = Duration::from_millis(25);
/// Past this many packets that the game has not taken, more are dropped.
const MAX_WAITING: usize = 4096;

pub enum Arrival {
    Greeting(SocketAddr, Greeting),
    Letter(Seat, Body),
}

/// How another player is reached.
#[derive(Clone, Copy)]
pub struct Route {
    address: Option<SocketAddr>,
    straight_at: Option<Instant>,
    pub heard_at: Instant,
    pub ping: Option<Duration>,
}

impl Route {
    fn is_straight(&self) -> bool {
        self.straight_at.is_some_and(|time| time.elapsed() < STRAIGHT_WAY_LASTS)
    }
}

/// Empty until the match starts.
#[derive(Default)]
struct Table {
    key: u64,
    seat: Seat,
    routes: Vec<Option<Route>>,
}

impl Table {
    fn route(&self, seat: Seat) -> Option<Route> {
        *self.routes.get(seat as usize)?
    }
}

struct Shared {
    socket: UdpSocket,
    table: Mutex<Table>,
    opened: Instant,
    closing: AtomicBool,
}

pub struct Link {
    shared: Arc<Shared>,
    arrivals: Receiver<Arrival>,
    thread: Option<JoinHandle<()>>,
    pub address: SocketAddr,
}

impl Link {
    pub fn open(address: SocketAddr) -> io::Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_read_timeout(Some(NAP))?;
        let (address, (table, closing)) = (socket.local_addr()?, Default::default());
        let shared = Arc::new(Shared { socket, table, opened: Instant::now(), closing });
        let ((sender, arrivals), theirs) = (mpsc::sync_channel(MAX_WAITING), shared.clone());
        let thread =
            thread::Builder::new().name("network".into()).spawn(move || theirs.serve(&sender))?;
        Ok(Self { shared, arrivals, thread: Some(thread), address })
    }

    pub fn begin(&self, start: &Start) {
        let route = |(seat, address): (Seat, &Option<SocketAddr>)| {
            let route = Route {
                address: *address,
                straight_at: None,
                heard_at: Instant::now(),
                ping: None,
            };
            (seat != start.seat).then_some(route)
        };
        let routes = (0..).zip(&start.addresses).map(route).collect();
        *self.shared.table() = Table { key: start.key, seat: start.seat, routes };
    }

    /// All that has come, after waiting up to this long for the first.
    pub fn receive(&self, patience: Duration) -> Vec<Arrival> {
        let first = self.arrivals.recv_timeout(patience);
        first.into_iter().chain(self.arrivals.try_iter().take(MAX_WAITING)).collect()
    }

    pub fn greet(&self, address: SocketAddr, greeting: &Greeting) {
        self.shared.post(Some(address), &greeting.to_bytes());
    }

    pub fn send(&self, to: Seat, body: Body) {
        self.shared.send(&self.shared.table(), to, body);
    }

    pub fn route(&self, seat: Seat) -> Option<Route> {
        self.shared.table().route(seat)
    }

    /// Stops answering a player.
    pub fn forget(&self, seat: Seat) {
        self.shared
            .table()
            .routes
            .get_mut(seat as usize)
            .into_iter()
            .for_each(|route| *route = None);
    }
}

impl Drop for Link {
    /// The port is free again when this returns.
    fn drop(&mut self) {
        self.shared.closing.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

impl Shared {
    fn serve(&self, arrivals: &SyncSender<Arrival>) {
        let (mut buffer, mut next_ping) = (vec![0; packet::MAX_BYTES], Instant::now());
        while !self.closing.load(Ordering::Relaxed) {
            // Besides the time-out, Windows reports here that an earlier packet found no listener.
            if let Ok((length, source)) = self.socket.recv_from(&mut buffer)
                && let Some(arrival) = self.sort(source, &buffer[..length])
            {
                let _ = arrivals.try_send(arrival);
            }
            if Instant::now() >= next_ping {
                next_ping = Instant::now() + PING_INTERVAL;
                let (table, now) = (self.table(), self.opened.elapsed().as_micros() as u64);
                (0..table.routes.len() as Seat)
                    .for_each(|seat| self.send(&table, seat, Body::Ping(now)));
            }
        }
    }

    /// Deals with what it can, and returns what is for the game.
    fn sort(&self, source: SocketAddr, bytes: &[u8]) -> Option<Arrival> {
        if let Some(greeting) = Greeting::from_bytes(bytes) {
            return Some(Arrival::Greeting(source, greeting));
        }
        let table = &mut *self.table();
        let Letter { from, to, by_host, body } = Letter::from_bytes(table.key, bytes)?;
        if to != table.seat {
            self.post(table.route(to).filter(|_| table.seat == HOST)?.address, bytes);
            return None;
        }
        let route = table.routes.get_mut(from as usize)?.as_mut()?;
        route.heard_at = Instant::now();
        match body {
            Body::Ping(time) => self.send_by(table, from, by_host, Body::Pong(time)),
            Body::Pong(time) => {
                route.straight_at = if by_host { route.straight_at } else { Some(Instant::now()) };
                if by_host != route.is_straight() {
                    route.ping = self.opened.elapsed().checked_sub(Duration::from_micros(time));
                }
            }
            body => return Some(Arrival::Letter(from, body)),
        }
        None
    }

    fn send(&self, table: &Table, to: Seat, body: Body) {
        let Some(route) = table.route(to) else { return };
        if !route.is_straight() && to != HOST {
            self.send_by(table, to, true, body.clone());
        }
        self.send_by(table, to, false, body);
    }

    fn send_by(&self, table: &Table, to: Seat, by_host: bool, body: Body) {
        if let Some(route) = table.route(if by_host { HOST } else { to }) {
            self.post(
                route.address,
                &Letter { from: table.seat, to, by_host, body }.to_bytes(table.key),
            );
        }
    }

    /// A packet that cannot be sent is one more that is lost.
    fn post(&self, address: Option<SocketAddr>, bytes: &[u8]) {
        let _ = address.map(|address| self.socket.send_to(bytes, address));
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
