//! Rollback netplay for any game, over UDP.
//!
//! Players meet in a [`Lobby`], which checks that they agree on its [`Terms`], and play a
//! [`Match`]. ggrs trades their inputs and says which ticks to run again. Who is still playing, and
//! whether their states agree, is settled beside it. `docs/netplay.md` gives the reasons.

mod address;
mod game;
mod link;
mod lobby;
mod packet;
mod rollback;
mod roster;
mod terms;

pub use address::{DEFAULT_PORT, reachable_at};
pub use game::{Match, Peer};
pub use lobby::{Gathering, Lobby};
pub use terms::{Terms, Wishes};

#[derive(thiserror::Error, Clone, Debug, PartialEq)]
pub enum Error {
    #[error("cannot use the address {0:?}: {1}; write one such as 192.168.1.20:{DEFAULT_PORT}")]
    Address(String, String),
    #[error("cannot listen on {0}: {1}")]
    Listen(String, String),
    #[error("cannot join {0}: {1}")]
    Refused(String, String),
}

/// The first tick after which two players' states differed.
#[derive(thiserror::Error, Clone, Copy, Debug, PartialEq)]
#[error(
    "desync: the players' games first differ at tick {tick}\n  the game is not deterministic; `cabinet test` looks for the cause"
)]
pub struct Desync {
    pub tick: u64,
}

fn random() -> u64 {
    cabinet_sim::hash(uuid::Uuid::new_v4().as_bytes())
}
