//! Takes new code and new files into a game that is being played.

use std::sync::Arc;

use cabinet_protocol::Program;
use cabinet_session::Swap;
use plugin_api::wire::Reset;

use crate::lifecycle::{Lifecycle, open};
use crate::resets::{self, abridged};
use crate::{BuildEvent, Built, CodeStatus, Diagnostic, Event, Failure};

/// How the notice of a swap begins.
pub const SWAPPED: &str = "New code is running.";
const NAMED_WARNINGS: usize = 3;

#[derive(Default)]
pub(crate) struct Swapper {
    pub status: CodeStatus,
    /// How many times files have changed.
    pub reloads: u64,
    /// Whether the last build failed or was refused.
    is_behind_source: bool,
}

impl Swapper {
    pub async fn on_build_event(&mut self, runs: &mut Lifecycle, event: BuildEvent) {
        self.status = match event {
            BuildEvent::Began => CodeStatus::Building,
            BuildEvent::Failed(errors) => {
                runs.emit(Event::BuildFailed(errors.clone())).await;
                CodeStatus::Broken(errors)
            }
            BuildEvent::Built(built) => match self.install(runs, built).await {
                Ok(()) => CodeStatus::Current,
                Err(failure) => {
                    let heading = "the new code is not used: ";
                    runs.emit(Event::Refused { heading, failure: failure.clone() }).await;
                    CodeStatus::Refused(failure)
                }
            },
        };
        if !matches!(self.status, CodeStatus::Building) {
            self.is_behind_source = !matches!(self.status, CodeStatus::Current);
        }
    }

    async fn install(&mut self, runs: &mut Lifecycle, built: Built) -> Result<(), Failure> {
        if runs.program.as_ref().is_some_and(|it| it.hash() == built.program.hash()) {
            if self.is_behind_source {
                runs.emit(Event::Unchanged).await;
            }
        } else if let Some(swap) = move_to(runs, built.program.clone()).await? {
            let notice = swap_notice(&swap.resets, &built.warnings);
            note_swap(runs, notice.clone(), Event::Swapped { swap, built, notice }).await;
        }
        Ok(())
    }

    /// A new runner has nothing cached, so all that was made from the files is made again.
    pub async fn reload(&mut self, runs: &mut Lifecycle, files: Vec<String>) {
        self.reloads += 1;
        let Some(program) = &runs.program else { return };
        match move_to(runs, program.with_current_files()).await {
            Ok(None) => {}
            Ok(Some(swap)) => {
                let notice = format!("Reloaded {}", abridged(&files));
                note_swap(runs, notice.clone(), Event::Reloaded { swap, files, notice }).await;
            }
            Err(failure) => {
                let heading = "the game cannot take the changed files: ";
                runs.output.warnings.push(format!("{heading}{failure}"));
                runs.emit(Event::Refused { heading, failure }).await;
            }
        }
    }
}

/// Moves the game into a new runner. If there is no game yet, it starts one instead.
async fn move_to(runs: &mut Lifecycle, program: Arc<dyn Program>) -> Result<Option<Swap>, Failure> {
    let runner = open(program.clone()).await?;
    let Some(run) = runs.stage.run() else {
        runs.program = Some(program);
        runs.restart().await;
        return Ok(None);
    };
    let swap = run.swap(runner).await?;
    runs.program = Some(program);
    Ok(Some(swap))
}

async fn note_swap(runs: &mut Lifecycle, notice: String, event: Event) {
    runs.failure = None;
    runs.output.notices.push(notice);
    runs.emit(event).await;
    if let Some(run) = runs.stage.run() {
        run.restart_loop().await;
    }
}

fn swap_notice(resets: &[Reset], warnings: &[Diagnostic]) -> String {
    let mut notice = resets::describe(SWAPPED, resets);
    for warning in warnings.iter().take(NAMED_WARNINGS) {
        notice += &format!("\nWarning: {}", warning.headline());
    }
    notice
}
