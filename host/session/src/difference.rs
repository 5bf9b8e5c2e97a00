//! Where a replay parts from its recording, and what has changed since that was made.

use std::fmt;

use cabinet_protocol::{Program, Provenance, listed};
use serde::Serialize;

use crate::Recording;

const MAX_NAMED_FILES: usize = 12;

#[derive(Serialize, Clone, Debug, PartialEq)]
pub struct Difference {
    pub tick: u64,
    /// The first field that differs in the next state that the recording holds.
    pub detail: Option<String>,
    /// Whether the recording was made with this very library.
    pub same_build: bool,
    /// If there is none, the game is not deterministic.
    pub causes: Vec<Cause>,
}

/// Something that is not as it was when a recording was made.
#[derive(Serialize, Clone, Debug, PartialEq)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Cause {
    Files {
        files: Vec<String>,
    },
    System {
        recorded: String,
        present: String,
    },
    Cabinet {
        recorded: String,
        present: String,
    },
    Code,
    /// Release 1.0 noted only the code.
    Unrecorded,
}

impl Difference {
    /// `tick` is the first after which the state differs.
    pub(crate) fn new(tick: u64, recording: &Recording, program: &dyn Program) -> Self {
        let last_alike = tick.saturating_sub(1);
        let same_build = recording.segment_at(last_alike).build_hash == program.hash();
        let mut causes = Vec::from_iter((!same_build).then_some(Cause::Code));
        match recording.provenance_at(last_alike) {
            Some(recorded) => {
                _ = causes.splice(..0, changes(recorded.clone(), program.provenance()))
            }
            None => causes.push(Cause::Unrecorded),
        }
        Self { tick, detail: None, same_build, causes }
    }

    fn explain(&self, cause: &Cause) -> String {
        // Each system, and each release of a bundled game, has a library of its own.
        let is_rebuilt = |it: &Cause| matches!(it, Cause::System { .. } | Cause::Cabinet { .. });
        match cause {
            Cause::Files { files } => format!(
                "the game reads {}, which {} changed since the recording was made",
                listed(files.iter().take(MAX_NAMED_FILES)),
                if files.len() == 1 { "has" } else { "have" }
            ),
            Cause::System { recorded, present } => format!(
                "it was recorded on {recorded}, and this is {present}, where functions such as `sin` may round differently; those of `plugin_api::math` do not"
            ),
            Cause::Cabinet { recorded, present } => {
                format!("it was recorded with Cabinet {recorded}, and this is {present}")
            }
            Cause::Code if self.causes.iter().any(is_rebuilt) => {
                "the game is another build too, whose source may or may not be the same".into()
            }
            Cause::Code => "the game's code has changed since the recording was made".into(),
            Cause::Unrecorded => {
                let other =
                    if self.same_build { ", or the game is not deterministic" } else { " too" };
                format!(
                    "Cabinet 1.0 recorded it, and did not note the game's files or the system: those or Cabinet may have changed{other}"
                )
            }
        }
    }
}

fn changes(recorded: Provenance, present: Provenance) -> Vec<Cause> {
    let files = recorded.changed_files(&present);
    let mut causes = Vec::from_iter((!files.is_empty()).then_some(Cause::Files { files }));
    if recorded.system != present.system {
        causes.push(Cause::System { recorded: recorded.system, present: present.system });
    }
    if recorded.cabinet != present.cabinet {
        causes.push(Cause::Cabinet { recorded: recorded.cabinet, present: present.cabinet });
    }
    causes
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the replay first differs from its recording at tick {}", self.tick)?;
        if let Some(detail) = &self.detail {
            write!(f, "\n  {detail}")?;
        }
        if self.causes.is_empty() {
            f.write_str("\n  the code and its files are the same, so the game is not deterministic; `cabinet test` looks for the cause")?;
        }
        self.causes.iter().try_for_each(|cause| write!(f, "\n  {}", self.explain(cause)))
    }
}
