//! Stands for a crate that a game depends on.

use serde::{Deserialize, Serialize};

/// Its two fields must agree.
#[derive(Serialize, Deserialize)]
pub struct Arena {
    slots: Vec<Option<u32>>,
    next_free: usize,
}

impl Arena {
    pub fn of(count: usize) -> Self {
        Self { slots: (0..8).map(|slot| (slot < count).then_some(1)).collect(), next_free: count }
    }
}
