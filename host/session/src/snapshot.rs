use std::sync::Arc;

use plugin_api::state::{self, Parts};
use serde_bytes::ByteBuf;

/// A game's whole state after so many ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub tick: u64,
    pub state: Arc<[u8]>,
}

impl Snapshot {
    pub fn hash(&self) -> u64 {
        cabinet_protocol::hash(&self.state)
    }

    pub fn parts(&self) -> Result<Parts, state::Error> {
        Parts::read(&self.state)
    }

    pub(crate) fn bytes(&self) -> ByteBuf {
        ByteBuf::from(&*self.state)
    }
}
