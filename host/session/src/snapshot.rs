use std::sync::Arc;

use cabinet_protocol::Op;
use plugin_api::state::{self, Parts};
use serde_bytes::ByteBuf;

/// A game's whole state after so many ticks.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    pub tick: u64,
    pub state: Arc<[u8]>,
    /// What physics remembered then. It makes a restore exact, but is no part of the state: it is
    /// never hashed or compared, and a segment starts with none.
    pub(crate) solver: Arc<[u8]>,
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        self.tick == other.tick && self.state == other.state
    }
}

impl Snapshot {
    pub(crate) fn new(tick: u64, state: &[u8], solver: &[u8]) -> Self {
        Self { tick, state: state.into(), solver: solver.into() }
    }

    /// The same, for comparing with and not for going back to.
    pub fn without_solver(self) -> Self {
        Self { solver: Arc::default(), ..self }
    }

    pub fn hash(&self) -> u64 {
        cabinet_protocol::hash(&self.state)
    }

    pub fn parts(&self) -> Result<Parts, state::Error> {
        Parts::read(&self.state)
    }

    pub(crate) fn bytes(&self) -> ByteBuf {
        ByteBuf::from(&*self.state)
    }

    /// The memory that it takes.
    pub(crate) fn size(&self) -> usize {
        self.state.len() + self.solver.len()
    }

    /// What puts a runner of the same build here, with `Op::Restore` or `Op::RollBack`.
    pub(crate) fn ops(&self, load: fn(ByteBuf) -> Op) -> Vec<Op> {
        let solver = (!self.solver.is_empty()).then(|| Op::Solver(ByteBuf::from(&*self.solver)));
        [load(self.bytes())].into_iter().chain(solver).collect()
    }
}
