//! The host's side of a lobby. It stays open in the match, for guests whose start was lost.

use std::net::SocketAddr;
use std::time::Duration;

use plugin_api::wire::{Description, Setup};

use crate::link::HOST;
use crate::packet::{Greeting, GreetingKind, Start};
use crate::roster::Seat;
use crate::{Link, Terms};

/// A guest or a host that has been silent for this long is taken to have gone.
pub const SILENCE: Duration = Duration::from_secs(4);

pub struct Guest {
    id: u64,
    address: SocketAddr,
    greeted_at: Duration,
}

pub struct LobbyHost {
    pub terms: Terms,
    pub game: Description,
    pub setup: Setup,
    pub key: u64,
    pub guests: Vec<Guest>,
    /// Why it last turned someone away.
    pub refusal: Option<String>,
}

impl LobbyHost {
    pub fn answer(&mut self, link: &Link, source: SocketAddr, greeting: Greeting) {
        let id = greeting.guest;
        let (terms, wishes) = match greeting.kind {
            GreetingKind::Join(join) => *join,
            GreetingKind::Withdraw if !self.is_full() => {
                return self.guests.retain(|guest| guest.id != id);
            }
            _ => return,
        };
        let known = self.guests.iter().position(|guest| guest.id == id);
        let mismatch = self.terms.mismatch(&terms).or(wishes.mismatch(&self.game, &self.setup));
        let kind = match (known, mismatch) {
            (_, Some(mismatch)) => GreetingKind::Refused(self.refusal.insert(mismatch).clone()),
            (Some(index), _) if self.is_full() => {
                GreetingKind::Start(self.start(index as Seat + 1).into())
            }
            _ if self.is_full() => GreetingKind::Refused("the game has already started".into()),
            _ => {
                let guest = Guest { id, address: source, greeted_at: link.clock.now() };
                match known {
                    Some(index) => self.guests[index] = guest,
                    None => self.guests.push(guest),
                }
                let (present, players) = self.count();
                GreetingKind::Waiting { present, players }
            }
        };
        link.greet(source, &Greeting { guest: id, kind });
    }

    /// Returns the host's own start, once every seat is taken.
    pub fn open_match(&mut self, link: &Link) -> Option<Start> {
        if !self.is_full() {
            self.guests.retain(|guest| link.clock.since(guest.greeted_at) < SILENCE);
            return None;
        }
        for (seat, guest) in (1..).zip(&self.guests) {
            let kind = GreetingKind::Start(self.start(seat).into());
            link.greet(guest.address, &Greeting { guest: guest.id, kind });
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

    /// How many are there, and how many are needed.
    pub fn count(&self) -> (u32, u32) {
        (1 + self.guests.len() as u32, self.setup.players)
    }

    fn is_full(&self) -> bool {
        self.count().0 >= self.setup.players
    }
}
