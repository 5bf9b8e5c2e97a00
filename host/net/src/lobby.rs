//! Meeting before a match. A guest repeats its greeting until it is answered with a start.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use cabinet_protocol::MAX_PLAYERS;
use plugin_api::wire::{Description, Setup};

use crate::link::{Arrival, HOST};
use crate::lobby_host::{LobbyHost, SILENCE};
use crate::packet::{Greeting, GreetingKind, Start};
use crate::terms::plain;
use crate::{Link, Match, Terms, Wishes};

const GREETING_INTERVAL: Duration = Duration::from_millis(150);

#[derive(thiserror::Error, Clone, Debug, PartialEq)]
#[error("cannot join {0}: {1}")]
pub struct Refused(SocketAddr, String);

/// A player's end of the network, as a front end has opened it.
pub struct Endpoint {
    pub link: Arc<Link>,
    /// The host's address, and what the other players must type to reach it.
    pub address: SocketAddr,
    pub public_addresses: String,
    pub terms: Terms,
    /// A number that no stranger can guess.
    pub secret: u64,
}

/// How a lobby stands.
#[derive(Clone, Debug, PartialEq)]
pub struct LobbyStatus {
    pub is_host: bool,
    /// These two are as in the endpoint.
    pub address: SocketAddr,
    pub public_addresses: String,
    /// How many are there, and how many are needed. A guest knows only while the host answers.
    pub count: Option<(u32, u32)>,
    /// Why the host last turned someone away.
    pub refusal: Option<String>,
}

pub struct Lobby {
    pub status: LobbyStatus,
    link: Arc<Link>,
    /// Absent once the match has started.
    side: Option<Side>,
}

enum Side {
    Host(Box<LobbyHost>),
    Guest(LobbyGuest),
}

struct LobbyGuest {
    greeting: Greeting,
    next_greeting: Duration,
    answered_at: Duration,
}

impl Lobby {
    pub fn host(endpoint: Endpoint, game: Description, setup: Setup) -> Self {
        let (terms, key) = (endpoint.terms.clone(), endpoint.secret);
        let host = LobbyHost { terms, game, setup, key, guests: Vec::new(), refusal: None };
        Self::new(endpoint, Some(host.count()), Side::Host(host.into()))
    }

    pub fn join(endpoint: Endpoint, wishes: Wishes) -> Self {
        let kind = GreetingKind::Join((endpoint.terms.clone(), wishes).into());
        let greeting = Greeting { guest: endpoint.secret, kind };
        let (next_greeting, answered_at) = Default::default();
        Self::new(endpoint, None, Side::Guest(LobbyGuest { greeting, next_greeting, answered_at }))
    }

    fn new(endpoint: Endpoint, count: Option<(u32, u32)>, side: Side) -> Self {
        let Endpoint { link, address, public_addresses, .. } = endpoint;
        let is_host = matches!(side, Side::Host(_));
        let status = LobbyStatus { is_host, address, public_addresses, count, refusal: None };
        Self { status, link, side: Some(side) }
    }

    /// Ends once something has come, or after this long.
    pub async fn arrival(&self, patience: Duration) {
        self.link.arrival(patience).await;
    }

    /// Takes in what has come. Once all are there, returns the match and how it starts.
    pub fn poll(&mut self) -> Result<Option<(Match, Setup)>, Refused> {
        let greetings = self.link.take_arrivals().into_iter().filter_map(|arrival| match arrival {
            Arrival::Greeting(source, greeting) => Some((source, greeting)),
            Arrival::Packet(..) => None,
        });
        let start = match &mut self.side {
            Some(Side::Host(host)) => {
                greetings.for_each(|(source, greeting)| host.answer(&self.link, source, greeting));
                let start = host.open_match(&self.link);
                self.status.count = Some(host.count());
                self.status.refusal = host.refusal.clone();
                start
            }
            Some(Side::Guest(guest)) => guest.call(&self.link, &mut self.status, greetings)?,
            None => None,
        };
        let Some(start) = start else { return Ok(None) };
        let host = if let Some(Side::Host(host)) = self.side.take() { Some(*host) } else { None };
        Ok(Some((Match::new(self.link.clone(), &start, host), start.setup)))
    }
}

impl Drop for Lobby {
    fn drop(&mut self) {
        if let Some(Side::Guest(LobbyGuest { greeting, .. })) = &self.side {
            let farewell = Greeting { guest: greeting.guest, kind: GreetingKind::Withdraw };
            self.link.greet(self.status.address, &farewell);
        }
    }
}

impl LobbyGuest {
    fn call(
        &mut self,
        link: &Link,
        status: &mut LobbyStatus,
        answers: impl Iterator<Item = (SocketAddr, Greeting)>,
    ) -> Result<Option<Start>, Refused> {
        let now = link.clock.now();
        for (_, answer) in answers.filter(|(_, answer)| answer.guest == self.greeting.guest) {
            match answer.kind {
                GreetingKind::Refused(cause) => return Err(Refused(status.address, plain(&cause))),
                GreetingKind::Waiting { present, players } => {
                    self.answered_at = now;
                    status.count = Some((present.min(MAX_PLAYERS), players.min(MAX_PLAYERS)));
                }
                GreetingKind::Start(mut start) if is_sound(&start) => {
                    start.addresses[HOST as usize] = Some(status.address);
                    return Ok(Some(*start));
                }
                _ => {}
            }
        }
        status.count.take_if(|_| now >= self.answered_at + SILENCE);
        if now >= self.next_greeting {
            self.next_greeting = now + GREETING_INTERVAL;
            link.greet(status.address, &self.greeting);
        }
        Ok(None)
    }
}

fn is_sound(Start { seat, setup: Setup { players, .. }, addresses, .. }: &Start) -> bool {
    *players <= MAX_PLAYERS && (1..*players).contains(seat) && addresses.len() == *players as usize
}
