//! Meeting before a match. A guest repeats its greeting until it is answered with a start.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::rc::Rc;
use std::time::{Duration, Instant};

use cabinet_sim::MAX_PLAYERS;
use plugin_api::wire::{Description, Setup};

use crate::address::resolve;
use crate::link::{Arrival, HOST, Link};
use crate::packet::{Greeting, Seat, Start, Words};
use crate::terms::plain;
use crate::{Error, Match, Terms, Wishes};

const GREETING_INTERVAL: Duration = Duration::from_millis(150);
/// A guest or a host that has been silent for this long is taken to have gone.
const SILENCE: Duration = Duration::from_secs(4);

/// How a lobby stands.
#[derive(Clone, Debug, PartialEq)]
pub struct Gathering {
    pub is_host: bool,
    /// The host's.
    pub address: SocketAddr,
    /// How many are there, and how many are needed. A guest knows only while the host answers.
    pub count: Option<(u32, u32)>,
    /// Why the host last turned someone away.
    pub refusal: Option<String>,
}

pub struct Lobby {
    link: Rc<Link>,
    side: Side,
}

enum Side {
    Host(Box<Desk>),
    Guest(Visit),
    Started,
}

struct Guest {
    id: u64,
    address: SocketAddr,
    heard_at: Instant,
}

/// The host's side. It stays open in the match, for guests whose start was lost.
pub(crate) struct Desk {
    terms: Terms,
    game: Description,
    setup: Setup,
    key: u64,
    guests: Vec<Guest>,
    refusal: Option<String>,
}

struct Visit {
    host: SocketAddr,
    greeting: Greeting,
    greeted_at: Option<Instant>,
    answer: Option<(Instant, (u32, u32))>,
}

impl Lobby {
    pub fn host(
        address: &str,
        terms: Terms,
        game: &Description,
        setup: Setup,
    ) -> Result<Self, Error> {
        let link = open(resolve(address)?)?;
        let desk = Desk {
            terms,
            game: game.clone(),
            setup,
            key: crate::random(),
            guests: Vec::new(),
            refusal: None,
        };
        Ok(Self { link, side: Side::Host(Box::new(desk)) })
    }

    pub fn join(address: &str, terms: Terms, wishes: Wishes) -> Result<Self, Error> {
        let host = resolve(address)?;
        let own: IpAddr = match host.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(ip) if ip.is_loopback() => ip.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let greeting =
            Greeting { guest: crate::random(), words: Words::Join((terms, wishes).into()) };
        let visit = Visit { host, greeting, greeted_at: None, answer: None };
        Ok(Self { link: open((own, 0).into())?, side: Side::Guest(visit) })
    }

    pub fn gathering(&self) -> Gathering {
        let hosting =
            Gathering { is_host: true, address: self.link.address, count: None, refusal: None };
        match &self.side {
            Side::Host(desk) => {
                Gathering { count: Some(desk.count()), refusal: desk.refusal.clone(), ..hosting }
            }
            Side::Guest(Visit { host, answer, .. }) => {
                let count =
                    answer.filter(|(time, _)| time.elapsed() < SILENCE).map(|(_, count)| count);
                Gathering { is_host: false, address: *host, count, refusal: None }
            }
            Side::Started => hosting,
        }
    }

    /// Waits up to this long for news. Once all are there, returns the match and how it starts.
    pub fn poll(&mut self, patience: Duration) -> Result<Option<(Match, Setup)>, Error> {
        let mut greetings =
            self.link.receive(patience).into_iter().filter_map(|arrival| match arrival {
                Arrival::Greeting(source, greeting) => Some((source, greeting)),
                Arrival::Letter(..) => None,
            });
        let start = match &mut self.side {
            Side::Host(desk) => {
                greetings.for_each(|(source, greeting)| desk.answer(&self.link, source, greeting));
                desk.open_match(&self.link)
            }
            Side::Guest(visit) => {
                visit.call(&self.link, &mut greetings.by_ref().map(|(_, it)| it))?
            }
            Side::Started => None,
        };
        Ok(start.map(|start| {
            let desk = match std::mem::replace(&mut self.side, Side::Started) {
                Side::Host(desk) => Some(*desk),
                _ => None,
            };
            (Match::new(self.link.clone(), &start, desk), start.setup)
        }))
    }
}

impl Drop for Lobby {
    fn drop(&mut self) {
        if let Side::Guest(visit) = &self.side {
            self.link.greet(
                visit.host,
                &Greeting { guest: visit.greeting.guest, words: Words::Withdraw },
            );
        }
    }
}

fn open(address: SocketAddr) -> Result<Rc<Link>, Error> {
    Link::open(address)
        .map(Rc::new)
        .map_err(|error| Error::Listen(address.to_string(), error.to_string()))
}

impl Desk {
    pub fn answer(
        &mut self,
        link: &Link,
        source: SocketAddr,
        Greeting { guest: id, words }: Greeting,
    ) {
        let (terms, wishes) = match words {
            Words::Join(join) => *join,
            Words::Withdraw if !self.is_full() => {
                return self.guests.retain(|guest| guest.id != id);
            }
            _ => return,
        };
        let known = self.guests.iter().position(|guest| guest.id == id);
        let mismatch =
            self.terms.mismatch(&terms).or_else(|| wishes.mismatch(&self.game, &self.setup));
        let words = match (known, mismatch) {
            (_, Some(mismatch)) => {
                self.refusal = Some(mismatch.clone());
                Words::Refused(mismatch)
            }
            (Some(index), _) if self.is_full() => {
                Words::Start(self.start(index as Seat + 1).into())
            }
            (None, _) if self.is_full() => Words::Refused("the game has already started".into()),
            (known, _) => {
                let guest = Guest { id, address: source, heard_at: Instant::now() };
                match known {
                    Some(index) => self.guests[index] = guest,
                    None => self.guests.push(guest),
                }
                let (present, players) = self.count();
                Words::Waiting { present, players }
            }
        };
        link.greet(source, &Greeting { guest: id, words });
    }

    /// Returns the host's own start, once every seat is taken.
    fn open_match(&mut self, link: &Link) -> Option<Start> {
        if !self.is_full() {
            self.guests.retain(|guest| guest.heard_at.elapsed() < SILENCE);
            return None;
        }
        for (seat, guest) in (1..).zip(&self.guests) {
            link.greet(
                guest.address,
                &Greeting { guest: guest.id, words: Words::Start(self.start(seat).into()) },
            );
        }
        Some(self.start(HOST))
    }

    fn start(&self, seat: Seat) -> Start {
        let is_here = |address: &SocketAddr| address.ip().to_canonical().is_loopback();
        let reader = seat.checked_sub(1).map(|index| self.guests[index as usize].address);
        let address = |Guest { address, .. }: &Guest| match reader {
            None => Some(*address),
            // To a guest on another computer, that would name its own.
            Some(reader) if is_here(address) && !is_here(&reader) => None,
            Some(_) => Some(SocketAddr::new(address.ip().to_canonical(), address.port())),
        };
        let addresses = [None].into_iter().chain(self.guests.iter().map(address)).collect();
        Start { key: self.key, seat, setup: self.setup.clone(), addresses }
    }

    fn count(&self) -> (u32, u32) {
        (1 + self.guests.len() as u32, self.setup.players)
    }

    fn is_full(&self) -> bool {
        self.count().0 >= self.setup.players
    }
}

impl Visit {
    fn call(
        &mut self,
        link: &Link,
        answers: &mut dyn Iterator<Item = Greeting>,
    ) -> Result<Option<Start>, Error> {
        for answer in answers.filter(|answer| answer.guest == self.greeting.guest) {
            match answer.words {
                Words::Refused(cause) => {
                    return Err(Error::Refused(self.host.to_string(), plain(&cause)));
                }
                Words::Waiting { present, players } => {
                    self.answer =
                        Some((Instant::now(), (present.min(MAX_PLAYERS), players.min(MAX_PLAYERS))))
                }
                Words::Start(mut start) if start.is_sound() => {
                    start.addresses[HOST as usize] = Some(self.host);
                    return Ok(Some(*start));
                }
                _ => {}
            }
        }
        if self.greeted_at.is_none_or(|time| time.elapsed() >= GREETING_INTERVAL) {
            self.greeted_at = Some(Instant::now());
            link.greet(self.host, &self.greeting);
        }
        Ok(None)
    }
}

impl Start {
    fn is_sound(&self) -> bool {
        let players = self.setup.players;
        players <= MAX_PLAYERS
            && (1..players).contains(&self.seat)
            && self.addresses.len() == players as usize
    }
}
