//! Rollback netplay for any game, over a socket that a front end holds.
//!
//! Players meet in a [`Lobby`], which checks that they agree on its [`Terms`], and play a
//! [`Match`]. ggrs trades their inputs and says which ticks to run again. Who is still playing, and
//! whether their states agree, is settled beside it. `docs/netplay.md` gives the reasons.

mod game;
mod link;
mod lobby;
mod lobby_host;
mod packet;
mod rollback;
mod roster;
mod terms;

pub use game::{CutOff, Desync, Match, Peer};
pub use link::Link;
pub use lobby::{Endpoint, Lobby, LobbyStatus, Refused};
pub use packet::MAX_DATAGRAM_BYTES;
pub use terms::{Terms, Wishes};

pub const DEFAULT_PORT: u16 = 7417;
