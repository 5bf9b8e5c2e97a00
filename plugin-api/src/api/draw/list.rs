//! The objects of a frame or of a cached group, and the looks that they share.

use std::collections::HashMap;

use crate::abi::Instance;
use crate::wire::Look;

const RECENT_LOOKS: usize = 128;

pub(super) struct ObjectList {
    pub instances: Vec<Instance>,
    pub looks: Vec<Look>,
    numbers: HashMap<Look, u32>,
    /// The number of the last look that had each `slot`. Trying it first spares hashing a whole look.
    recent: [u32; RECENT_LOOKS],
}

impl ObjectList {
    pub(super) fn with_capacity(objects: usize) -> Self {
        Self {
            instances: Vec::with_capacity(objects),
            looks: Vec::new(),
            numbers: HashMap::new(),
            recent: [0; RECENT_LOOKS],
        }
    }

    pub(super) fn number(&mut self, look: &Look) -> u32 {
        let recent = self.recent[slot(look)];
        if self.looks.get(recent as usize) == Some(look) { recent } else { self.find(*look) }
    }

    #[cold]
    fn find(&mut self, look: Look) -> u32 {
        let number = *self.numbers.entry(look).or_insert_with(|| {
            self.looks.push(look);
            self.looks.len() as u32 - 1
        });
        self.recent[slot(&look)] = number;
        number
    }
}

/// Keys are hashes already, so a few of their bits tell most looks apart.
fn slot(look: &Look) -> usize {
    let key = |key: Option<u64>| key.unwrap_or_default() as usize;
    let keys = key(look.mesh) ^ key(look.texture) ^ key(look.shading) ^ key(look.substance);
    (keys ^ look.shape as usize ^ (look.style.finish as usize) << 3) % RECENT_LOOKS
}

#[test]
fn looks_that_take_turns_or_share_a_slot_each_keep_one_number() {
    let look = |mesh| Look { mesh: Some(mesh), ..Look::default() };
    let mut list = ObjectList::with_capacity(0);
    let far = 7 + RECENT_LOOKS as u64;
    let numbers = [7, 8, far, 7, 7, far, 8].map(|mesh| list.number(&look(mesh)));
    assert_eq!(list.looks, [7, 8, far].map(look));
    assert_eq!(numbers, [0, 1, 2, 0, 0, 2, 1]);
}
