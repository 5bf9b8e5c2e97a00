//! Follows the size of a game's state: how often to save it, and when it nears the limit.

use std::time::Duration;

use cabinet_protocol::Fault;
use plugin_api::TICKS_PER_SECOND;
use plugin_api::state::{MAX_BYTES, TOO_LARGE, heaviest_field};

use crate::Snapshot;

/// Saving may take a fiftieth of the time.
const PLAY_PER_SAVE: u32 = 50;
const WARNING_BYTES: usize = MAX_BYTES / 2;

#[derive(Default)]
pub(crate) struct Growth {
    interval: u64,
    is_large: bool,
    /// Set each time that the state becomes large.
    pub warning: Option<String>,
}

impl Growth {
    /// How many ticks may run between two snapshots.
    pub fn interval(&self) -> u64 {
        self.interval.max(TICKS_PER_SECOND.into())
    }

    /// Takes in a new snapshot. However long it took, the next comes before the state has doubled,
    /// or has come half way to the limit.
    pub fn note(&mut self, earlier: &Snapshot, now: &Snapshot, took: Duration) {
        let size = now.state.len();
        let grown = size.saturating_sub(earlier.state.len()) as u64;
        let ticks_to_grow =
            |bytes: usize| (bytes as u64 * (now.tick - earlier.tick)).checked_div(grown);
        let room = MAX_BYTES.saturating_sub(size);
        let affordable = (took * PLAY_PER_SAVE * TICKS_PER_SECOND).as_secs();
        self.interval =
            ticks_to_grow(size.min(room / 2)).map_or(affordable, |it| it.min(affordable));

        if size > WARNING_BYTES && !self.is_large {
            let field = heaviest_field(&now.state, (grown > 0).then_some(&earlier.state));
            let field = field.unwrap_or_else(|| "state".into());
            let cause = match ticks_to_grow(room) {
                Some(ticks) => format!(
                    "`{field}` is growing, and will fill it in about {} s",
                    ticks.div_ceil(TICKS_PER_SECOND.into())
                ),
                None => format!("most of it is in `{field}`"),
            };
            let (size, limit) = (size >> 20, MAX_BYTES >> 20);
            self.warning = Some(format!(
                "the game's state takes {size} MB, and the limit is {limit}: {cause}"
            ));
        }
        // A state that hovers at the mark is warned of once.
        self.is_large = size > if self.is_large { WARNING_BYTES / 2 } else { WARNING_BYTES };
    }
}

/// Adds the field that grew to a fault about the state's size, unless that names it already.
pub(crate) fn name_grown_field(fault: &mut Fault, earlier: &Snapshot, last: &Snapshot) {
    if fault.message.starts_with(TOO_LARGE)
        && last.state.len() > earlier.state.len()
        && let Some(field) = heaviest_field(&last.state, Some(&earlier.state))
        && !fault.message.contains(&format!("`{field}`"))
    {
        fault.message += &format!("\nThe field that grew is `{field}`.");
    }
}
