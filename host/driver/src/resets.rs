//! The words for what a change of code has done to a game's state.

use cabinet_protocol::listed;
use plugin_api::wire::{Reset, ResetCause};

/// How many fields or files a notice names before it counts the rest.
const MAX_NAMED: usize = 12;

pub(crate) fn abridged(names: &[impl AsRef<str>]) -> String {
    let named = listed(names.iter().take(MAX_NAMED));
    match names.len().saturating_sub(MAX_NAMED) {
        0 => named,
        rest => format!("{named} and {rest} more"),
    }
}

/// The heading, and below it a line for each cause.
pub(crate) fn describe(heading: &str, resets: &[Reset]) -> String {
    let mut notice = String::from(heading);
    for (cause, heading) in [
        (ResetCause::New, "New fields"),
        (ResetCause::Unfit, "Reset, as the old value does not fit"),
        (ResetCause::Cut, "Kept in part, as the new type holds less"),
        (ResetCause::Rounded, "Rounded to whole numbers"),
        (ResetCause::Removed, "Removed"),
    ] {
        let resets = resets.iter().filter(|reset| reset.cause == cause);
        let fields: Vec<&str> = resets.map(|reset| reset.field.as_str()).collect();
        if !fields.is_empty() {
            notice += &format!("\n{heading}: {}", abridged(&fields));
        }
    }
    notice
}
