//! A datagram: four magic bytes, a keyed checksum of the rest, and MessagePack.
//!
//! In the lobby the key is 0. In a match it is a random number that the host gave each guest, so
//! that nothing damaged, left over from another match or sent by a stranger is ever parsed.

use std::net::SocketAddr;

use plugin_api::wire::{self, Setup};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::roster::{Heartbeat, Seat};
use crate::{Terms, Wishes};

const MAGIC: &[u8] = b"Cab1";
const LOBBY_KEY: u64 = 0;
/// Twice what the longest run of unconfirmed inputs takes.
pub const MAX_DATAGRAM_BYTES: usize = 16 << 10;

/// It has named fields, so that another version of Cabinet can be told that it is one.
#[derive(Serialize, Deserialize, Clone, Debug)]
pub struct Greeting {
    /// The guest's own random number, which shows that an answer is meant for it.
    pub guest: u64,
    #[serde(rename = "words")]
    pub kind: GreetingKind,
}

#[derive(Serialize, Deserialize, Clone, Debug)]
pub enum GreetingKind {
    Join(Box<(Terms, Wishes)>),
    Withdraw,
    Refused(String),
    Waiting { present: u32, players: u32 },
    Start(Box<Start>),
}

#[derive(Serialize, Deserialize, Clone, Debug)]
pub struct Start {
    pub key: u64,
    pub seat: Seat,
    pub setup: Setup,
    /// For each seat, where it may be reached.
    pub addresses: Vec<Option<SocketAddr>>,
}

#[derive(Serialize, Deserialize, Clone, Debug)]
pub struct Packet {
    pub from: Seat,
    pub to: Seat,
    /// Whether it was sent to the host, to be passed on.
    pub by_host: bool,
    pub body: Body,
}

#[derive(Serialize, Deserialize, Clone, Debug)]
pub enum Body {
    /// Microseconds on the asker's clock. The answer goes back the way that the question came.
    Ping(u64),
    Pong(u64),
    #[serde(rename = "Pulse")]
    Heartbeat(Heartbeat),
    /// For the ggrs session of these members.
    Inputs(u8, ggrs::Message),
}

impl Greeting {
    pub fn to_bytes(&self) -> Vec<u8> {
        sealed(LOBBY_KEY, &wire::encode(self))
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        opened(LOBBY_KEY, bytes)
    }
}

impl Packet {
    pub fn to_bytes(&self, key: u64) -> Vec<u8> {
        sealed(key, &rmp_serde::to_vec(self).unwrap_or_default())
    }

    pub fn from_bytes(key: u64, bytes: &[u8]) -> Option<Self> {
        opened(key, bytes)
    }
}

fn sealed(key: u64, body: &[u8]) -> Vec<u8> {
    [MAGIC, &xxh3_64_with_seed(body, key).to_le_bytes(), body].concat()
}

fn opened<T: DeserializeOwned>(key: u64, bytes: &[u8]) -> Option<T> {
    /// Deeper than any packet is. Fields that are not known are skipped by recursion.
    const MAX_DEPTH: usize = 16;
    let (sum, body) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
    (u64::from_le_bytes(*sum) == xxh3_64_with_seed(body, key)).then_some(())?;
    let mut reader = rmp_serde::Deserializer::from_read_ref(body);
    reader.set_max_depth(MAX_DEPTH);
    T::deserialize(&mut reader).ok()
}

#[cfg(test)]
mod tests {
    use plugin_api::Rng;

    use super::*;

    #[test]
    fn a_packet_opens_only_whole_and_with_its_own_key() {
        let bytes = Packet { from: 1, to: 2, by_host: false, body: Body::Ping(5) }.to_bytes(7);
        assert!(matches!(
            Packet::from_bytes(7, &bytes),
            Some(Packet { to: 2, body: Body::Ping(5), .. })
        ));
        assert!(Packet::from_bytes(8, &bytes).is_none() && Greeting::from_bytes(&bytes).is_none());
        for at in 0..bytes.len() {
            let mut damaged = bytes.clone();
            damaged[at] ^= 4;
            assert!(
                Packet::from_bytes(7, &damaged).or(Packet::from_bytes(7, &bytes[..at])).is_none()
            );
        }
    }

    #[test]
    fn nonsense_with_a_right_checksum_is_read_or_refused() {
        let join = GreetingKind::Join(Default::default());
        let (good, mut rng) = (wire::encode(&Greeting { guest: 1, kind: join }), Rng::new(1));
        let is_read = |_: &u32| {
            let mut body = good.clone();
            body[rng.range(0..good.len())] = rng.range(0..=255);
            Greeting::from_bytes(&sealed(LOBBY_KEY, &body)).is_some()
        };
        assert!((1..3000).contains(&(0..3000).filter(is_read).count()));
        let deep = [&[0x81, 0xa1, b'x'][..], &[0x91; 16_000]].concat();
        assert!(Greeting::from_bytes(&sealed(LOBBY_KEY, &deep)).is_none());
    }
}
