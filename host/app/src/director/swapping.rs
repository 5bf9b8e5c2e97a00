//! What the director does when new code arrives.

use std::time::Instant;

use plugin_api::wire::{Reset, ResetCause};

use super::{Code, Director};
use crate::failure::Failure;
use crate::project::{Built, Diagnostic, News};

/// How the notice of a swap begins.
pub const SWAPPED: &str = "New code is running.";
/// How many fields a notice names before it counts the rest.
const NAMED_FIELDS: usize = 12;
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
                    self.brief.events.refused(self.session.as_mut(), &failure);
                    Code::Refused(failure)
                }
            },
        };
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
            return Ok(());
        }
        let runner = self.open(built.library.clone())?;
        let Some(session) = &mut self.session else {
            self.library = Some(built.library);
            self.restart();
            return Ok(());
        };
        let swap = session.swap(runner)?;
        self.brief.events.swapped(session, &swap, &built, Instant::now());
        self.library = Some(built.library.clone());
        (self.failure, self.announced_fault, self.problem) = (None, None, None);
        self.notices.push(notice(&swap.resets, &built.warnings));
        self.start_changes = swap.start_changes;
        if let Some(looping) = &self.looping {
            looping.rewind(session);
        }
        Ok(())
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
            notice +=
                &format!("\n{heading}: {}", fields[..fields.len().min(NAMED_FIELDS)].join(", "));
        }
        if fields.len() > NAMED_FIELDS {
            notice += &format!(" and {} more", fields.len() - NAMED_FIELDS);
        }
    }
    warnings
        .iter()
        .take(NAMED_WARNINGS)
        .fold(notice, |notice, warning| format!("{notice}\nWarning: {}", warning.headline()))
}
