//! Tells the terminal what happens to a game: in words, or as one JSON object a line.

use std::time::Instant;

use cabinet_sim::{Session, Swap, tree};
use plugin_api::wire::ResetCause;
use serde_json::{Value, json};

use super::swapping::notice;
use crate::failure::Failure;
use crate::output::{self, milliseconds};
use crate::project::{Built, Diagnostic};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Events {
    #[default]
    Silent,
    Words,
    /// Words on standard error as well.
    Json,
}

/// The fields that `start` now sets differently, and the words that say so.
fn start_changes(swap: &Swap) -> (Vec<String>, String) {
    let changed: Vec<String> =
        swap.start_changes.iter().map(|change| change.path.to_string()).collect();
    let heading = "\n`start` now sets these differently, but this game has already started: ";
    let words =
        if changed.is_empty() { String::new() } else { heading.to_owned() + &changed.join(", ") };
    (changed, words)
}

impl Events {
    pub(super) fn started(self, session: &mut Session) {
        let (id, seed) = (session.build().description.id.clone(), session.setup().seed);
        self.tell(
            "started",
            Some(session),
            format!("started {id} with seed {seed}"),
            json!({"game": id, "seed": seed}),
        );
    }

    pub(super) fn build_failed(self, session: Option<&mut Session>, errors: &[Diagnostic]) {
        let words: Vec<&str> = errors.iter().map(|error| error.rendered.trim_end()).collect();
        self.tell("build_failed", session, words.join("\n\n"), json!({"errors": errors}));
    }

    pub(super) fn unchanged(self, session: Option<&mut Session>) {
        let words = "it builds again, and is the code that is already running";
        self.tell("unchanged", session, words.into(), json!({}));
    }

    pub(super) fn swapped(
        self,
        session: &mut Session,
        swap: &Swap,
        built: &Built,
        running: Instant,
    ) {
        let (build_ms, swap_ms) =
            (milliseconds(built.build_time), milliseconds(running - built.written));
        let (changed, caveat) = start_changes(swap);
        let words = format!(
            "tick {}, build {build_ms:.0} ms, swap {swap_ms:.0} ms: {}{caveat}",
            session.tick(),
            notice(&swap.resets, &built.warnings)
        );
        let fields = |causes: &[ResetCause]| {
            let resets = swap.resets.iter().filter(|reset| causes.contains(&reset.cause));
            resets.map(|reset| reset.field.clone()).collect::<Vec<_>>()
        };
        let total_ms = milliseconds(running - built.saved);
        let more = json!({
            "build_ms": build_ms,
            "swap_ms": swap_ms,
            "total_ms": total_ms,
            "reset": fields(&[ResetCause::New, ResetCause::Unfit]),
            "rounded": fields(&[ResetCause::Rounded]),
            "removed": fields(&[ResetCause::Removed]),
            "start_changed": changed,
            "warnings": built.warnings,
        });
        self.tell("swapped", Some(session), words, more);
    }

    pub(super) fn reloaded(
        self,
        session: &mut Session,
        swap: &Swap,
        files: &[String],
        notice: &str,
    ) {
        let (changed, caveat) = start_changes(swap);
        let words = format!("tick {}: {notice}{caveat}", session.tick());
        self.tell(
            "reloaded",
            Some(session),
            words,
            json!({"files": files, "start_changed": changed}),
        );
    }

    /// The game has stopped, or could not start.
    pub(super) fn failed(self, session: Option<&mut Session>, failure: &Failure) {
        self.failure(session, failure, "", true);
    }

    /// New code or new files were not taken, and the old play on.
    pub(super) fn refused(self, session: Option<&mut Session>, heading: &str, failure: &Failure) {
        let playing = session.is_some();
        self.failure(session, failure, if playing { heading } else { "" }, !playing);
    }

    fn failure(
        self,
        session: Option<&mut Session>,
        failure: &Failure,
        heading: &str,
        stopped: bool,
    ) {
        let words = format!("error: {heading}{failure}");
        match failure {
            Failure::Fault(fault) => {
                self.tell("fault", session, words, json!({"fault": fault, "stopped": stopped}))
            }
            _ => self.tell(
                "build_failed",
                session,
                words,
                json!({"errors": [Diagnostic::plain(failure)]}),
            ),
        }
    }

    fn tell(self, event: &str, session: Option<&mut Session>, words: String, more: Value) {
        if self != Self::Silent {
            log::info!("{words}");
        }
        if self == Self::Json {
            let parts = session.and_then(|session| session.snapshot().parts().ok());
            let status =
                parts.as_ref().map(|parts| parts.context.status.clone()).unwrap_or_default();
            let state = parts.map(|parts| tree::to_json(&parts.game));
            let mut line = json!({"event": event, "tick": status.tick, "score": status.first().score, "state": state});
            if let (Value::Object(line), Value::Object(more)) = (&mut line, more) {
                line.extend(more);
            }
            output::print(line);
        }
    }
}
