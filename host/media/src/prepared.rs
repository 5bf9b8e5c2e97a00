use std::collections::VecDeque;

const MAX_BYTES: usize = 128 << 20;
const MAX_ENTRIES: usize = 4096;

/// What runners have worked out from a run's files, for the runners after them.
#[derive(Default)]
pub(crate) struct Prepared {
    /// The one that was used last is first.
    entries: VecDeque<(u64, Vec<u8>)>,
    bytes: usize,
}

impl Prepared {
    pub fn keep(&mut self, key: u64, bytes: Vec<u8>) {
        self.bytes += bytes.len();
        self.entries.push_front((key, bytes));
        while self.bytes > MAX_BYTES || self.entries.len() > MAX_ENTRIES {
            self.bytes -= self.entries.pop_back().map_or(0, |(_, oldest)| oldest.len());
        }
    }

    pub fn recall(&mut self, key: u64) -> Option<Vec<u8>> {
        let entry =
            self.entries.remove(self.entries.iter().position(|(known, _)| *known == key)?)?;
        let bytes = entry.1.clone();
        self.entries.push_front(entry);
        Some(bytes)
    }
}
