use cabinet_session::{Snapshot, Swap};

use crate::{Built, Diagnostic, Failure};

/// What a driver has to say. It gathers until it is taken.
#[derive(Default)]
pub struct Output {
    /// Each with the game's state at that moment, if there was a game.
    pub events: Vec<(Event, Option<Snapshot>)>,
    /// These two are for the screen.
    pub notices: Vec<String>,
    pub warnings: Vec<String>,
}

impl Output {
    /// Says something both on the screen and in the terminal.
    pub(crate) fn announce(&mut self, notice: String) {
        log::info!("{notice}");
        self.notices.push(notice);
    }

    pub(crate) fn warn(&mut self, warning: String) {
        log::warn!("{warning}");
        self.warnings.push(warning);
    }
}

/// What happens to a game. Each `notice` is the one that the screen shows.
pub enum Event {
    Started {
        game: String,
        seed: u64,
    },
    /// The game has stopped, or could not start.
    Failed(Failure),
    BuildFailed(Vec<Diagnostic>),
    /// After a build that failed or was refused, the source is again that of the running code.
    Unchanged,
    Swapped {
        swap: Swap,
        built: Built,
        notice: String,
    },
    Reloaded {
        swap: Swap,
        files: Vec<String>,
        notice: String,
    },
    /// New code or new files were not taken. The heading says which.
    Refused {
        heading: &'static str,
        failure: Failure,
    },
}
