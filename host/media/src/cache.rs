//! What a store has loaded, and how much memory that takes.

use std::any::Any;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use crate::limits;
use crate::reader::FileStamps;

/// One name may be read in several ways, such as an image and a cubemap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Bytes,
    Text,
    Image,
    Cubemap,
    Model,
    JointedModel,
    Sound,
    Font,
}

/// Memory that an asset holds. The address tells when two assets share it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    address: usize,
    bytes: usize,
}

impl Block {
    pub fn of<T>(items: &[T]) -> Self {
        Self { address: items.as_ptr().addr(), bytes: size_of_val(items) }
    }
}

#[derive(Debug)]
pub(crate) struct Loaded {
    /// An `Arc` of the kind's type, unless loading failed.
    pub asset: Option<Box<dyn Any + Send + Sync>>,
    pub blocks: Vec<Block>,
    pub stamps: FileStamps,
    pub warnings: Vec<String>,
}

/// Filled outside the cache's lock. A second thread that wants the same asset waits here.
pub(crate) type Slot = Arc<OnceLock<Loaded>>;

#[derive(Debug, Default)]
struct Entry {
    slot: Slot,
    last_use: u64,
    /// Whether it has loaded and its memory is in the total.
    counted: bool,
}

#[derive(Debug)]
pub(crate) struct Cache {
    entries: HashMap<Kind, HashMap<String, Entry>>,
    uses: u64,
    holders: HashMap<usize, usize>,
    bytes: usize,
    pub most_bytes: usize,
}

impl Default for Cache {
    fn default() -> Self {
        let (entries, holders) = Default::default();
        Self { entries, uses: 0, holders, bytes: 0, most_bytes: limits::STORE_BYTES }
    }
}

impl Cache {
    pub fn slot(&mut self, kind: Kind, name: &str) -> Slot {
        self.uses += 1;
        let entries = self.entries.entry(kind).or_default();
        let entry = match entries.get_mut(name) {
            Some(entry) => entry,
            None => entries.entry(name.to_owned()).or_default(),
        };
        entry.last_use = self.uses;
        entry.slot.clone()
    }

    /// Counts an asset that has just loaded, and drops others if it must. True if memory ran short.
    pub fn count(&mut self, kind: Kind, name: &str) -> bool {
        let entry = self.entries.get_mut(&kind).and_then(|entries| entries.get_mut(name));
        let Some(entry) = entry else { return false };
        entry.counted = true;
        for block in entry.slot.get().iter().flat_map(|loaded| &loaded.blocks) {
            let holders = self.holders.entry(block.address).or_default();
            self.bytes += if *holders == 0 { block.bytes } else { 0 };
            *holders += 1;
        }
        let short = self.bytes > self.most_bytes;
        if short || self.names() > limits::STORE_NAMES {
            self.make_room(kind, name);
        }
        short
    }

    /// Everything that has finished loading, least recently used first.
    pub fn finished(&self) -> Vec<(Kind, String, Slot)> {
        let all = self.entries.iter().flat_map(|(kind, all)| all.iter().map(move |it| (*kind, it)));
        let mut all: Vec<_> = all.filter(|(_, (_, entry))| entry.counted).collect();
        all.sort_by_key(|(_, (_, entry))| entry.last_use);
        let owned = |(kind, (name, entry)): (Kind, (&String, &Entry))| {
            (kind, name.clone(), entry.slot.clone())
        };
        all.into_iter().map(owned).collect()
    }

    /// Does nothing if the name has come to have another slot.
    pub fn remove(&mut self, kind: Kind, name: &str, slot: &Slot) {
        let entries = self.entries.entry(kind).or_default();
        if !entries.get(name).is_some_and(|entry| Arc::ptr_eq(&entry.slot, slot)) {
            return;
        }
        entries.remove(name);
        for block in slot.get().iter().flat_map(|loaded| &loaded.blocks) {
            match self.holders.get_mut(&block.address) {
                Some(holders @ 2..) => *holders -= 1,
                _ => {
                    self.holders.remove(&block.address);
                    self.bytes = self.bytes.saturating_sub(block.bytes);
                }
            }
        }
    }

    fn names(&self) -> usize {
        self.entries.values().map(HashMap::len).sum()
    }

    /// Goes some way under the limits, so that the next load need not sort everything again.
    fn make_room(&mut self, newest_kind: Kind, newest_name: &str) {
        let roomy = |most: usize| most - most / 8;
        for (kind, name, slot) in self.finished() {
            if self.bytes <= roomy(self.most_bytes) && self.names() <= roomy(limits::STORE_NAMES) {
                break;
            }
            if (kind, name.as_str()) != (newest_kind, newest_name) {
                self.remove(kind, &name, &slot);
            }
        }
    }
}
