//! What the director does when new code arrives.

use std::sync::Arc;
use std::time::Instant;

use cabinet_sim::{Library, Swap};
use plugin_api::wire::{Reset, ResetCause};

use super::{Code, Director};
use crate::failure::Failure;
use crate::project::{Built, Diagnostic, News};

/// How the notice of a swap begins.
pub const SWAPPED: &str = "New code is running.";
/// How many fields or files a notice names before it counts the rest.
const MAX_NAMED: usize = 12;
const NAMED_WARNINGS: usize = 3;

impl Director {
    pub(super) fn hear(&mut self, news: News) {
        self.code = match news {
            News::Building => Code::Building,
            News::Failed(diagnostics) => {
                self.brief.events.build_failed(self.session.as_mut(), &diagnostics);
                Code::Broken(diagnostics)
            }
            News::Built(built) => match self.install(built) {
                Ok(()) => Code::Current,
                Err(failure) => {
                    self.brief.events.refused(
                        self.session.as_mut(),
                        "the new code is not used: ",
                        &failure,
                    );
                    Code::Refused(failure)
                }
            },
        };
        if !matches!(self.code, Code::Building) {
            self.is_behind_source = !matches!(self.code, Code::Current);
        }
    }

    pub(super) fn settle_start_changes(&mut self, apply: bool) {
        let changes = std::mem::take(&mut self.start_changes);
        // A loop would undo a change that was made after its start.
        if let Some((looping, session)) =
            self.looping.as_ref().zip(self.session.as_mut()).filter(|_| apply)
        {
            looping.rewind(session);
        }
        self.change(|session| {
            session.settle(&changes);
            let edits: Vec<_> =
                changes.into_iter().map(|change| (change.path, change.value)).collect();
            if apply { session.edit(&edits) } else { Ok(()) }
        });
    }

    fn install(&mut self, built: Built) -> Result<(), Failure> {
        if self.library.as_ref().is_some_and(|running| running.hash == built.library.hash) {
            if self.is_behind_source {
                self.brief.events.unchanged(self.session.as_mut());
            }
            return Ok(());
        }
        let Some(swap) = self.move_to(built.library.clone())? else { return Ok(()) };
        if let Some(session) = &mut self.session {
            self.brief.events.swapped(session, &swap, &built, Instant::now());
        }
        let notice = notice(&swap.resets, &built.warnings);
        self.go_on(swap, notice);
        Ok(())
    }

    /// Moves the game into a new runner. If there is no game yet, it starts one instead.
    pub(super) fn move_to(&mut self, library: Arc<Library>) -> Result<Option<Swap>, Failure> {
        let runner = self.open(library.clone())?;
        let swap = self.session.as_mut().map(|session| session.swap(runner)).transpose()?;
        self.library = Some(library);
        if swap.is_none() {
            self.restart();
        }
        Ok(swap)
    }

    pub(super) fn go_on(&mut self, swap: Swap, notice: String) {
        (self.failure, self.announced_fault, self.problem) = (None, None, None);
        self.notices.push(notice);
        self.start_changes = swap.start_changes;
        if let Some((looping, session)) = self.looping.as_ref().zip(self.session.as_mut()) {
            looping.rewind(session);
        }
    }
}

pub(super) fn abridged(names: &[impl AsRef<str>]) -> String {
    let named = cabinet_sim::listed(names.iter().take(MAX_NAMED));
    match names.len().saturating_sub(MAX_NAMED) {
        0 => named,
        rest => format!("{named} and {rest} more"),
    }
}

pub(super) fn notice(resets: &[Reset], warnings: &[Diagnostic]) -> String {
    let mut notice = String::from(SWAPPED);
    for (cause, heading) in [
        (ResetCause::New, "New fields"),
        (ResetCause::Unfit, "Reset, as the old value does not fit"),
        (ResetCause::Rounded, "Rounded to whole numbers"),
        (ResetCause::Removed, "Removed"),
    ] {
        let fields: Vec<&str> = resets
            .iter()
            .filter(|reset| reset.cause == cause)
            .map(|reset| reset.field.as_str())
            .collect();
        if !fields.is_empty() {
            notice += &format!("\n{heading}: {}", abridged(&fields));
        }
    }
    warnings
        .iter()
        .take(NAMED_WARNINGS)
        .fold(notice, |notice, warning| format!("{notice}\nWarning: {}", warning.headline()))
}
