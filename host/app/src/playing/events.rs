//! Tells the terminal what happens to a game: in words, or as one JSON object a line.

use cabinet_driver::{Built, Diagnostic, Event, Failure};
use cabinet_native::SystemClock;
use cabinet_protocol::Clock;
use cabinet_session::{Snapshot, Swap, tree};
use plugin_api::wire::ResetCause;
use serde_json::{Value, json};

use crate::output::{self, milliseconds};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum EventFormat {
    #[default]
    Silent,
    Text,
    /// With the text on standard error as well.
    Json,
}

impl EventFormat {
    pub(super) fn print(self, event: &Event, state: Option<&Snapshot>) {
        let (words, fields) = describe(event, state);
        if self != Self::Silent {
            log::info!("{words}");
        }
        if self == Self::Json {
            let parts = state.and_then(|state| state.parts().ok());
            let status = parts.as_ref().map(|it| it.context.status.clone()).unwrap_or_default();
            let (tick, score) = (status.tick, status.first().score);
            let state = parts.map(|parts| tree::to_json(&parts.game));
            // Every line begins with the same four fields.
            let mut line = json!({"event": null, "tick": tick, "score": score, "state": state});
            for (name, value) in fields.as_object().into_iter().flatten() {
                line[name] = value.clone();
            }
            output::print(line);
        }
    }
}

/// The words for an event, and its own JSON fields.
fn describe(event: &Event, state: Option<&Snapshot>) -> (String, Value) {
    let tick = state.map_or(0, |state| state.tick);
    match event {
        Event::Started { game, seed } => {
            let words = format!("started {game} with seed {seed}");
            (words, json!({"event": "started", "game": game, "seed": seed}))
        }
        Event::BuildFailed(errors) => {
            (Diagnostic::render_all(errors), json!({"event": "build_failed", "errors": errors}))
        }
        Event::Unchanged => {
            let words = "it builds again, and is the code that is already running";
            (words.into(), json!({"event": "unchanged"}))
        }
        Event::Swapped { swap, built, notice } => describe_swap(swap, built, notice, tick),
        Event::Reloaded { swap, files, notice } => {
            let (changed, caveat) = start_changes(swap);
            let words = format!("tick {tick}: {notice}{caveat}");
            (words, json!({"event": "reloaded", "files": files, "start_changed": changed}))
        }
        Event::Refused { heading, failure } if state.is_some() => {
            (format!("error: {heading}{failure}"), failure_fields(failure, false))
        }
        Event::Refused { failure, .. } | Event::Failed(failure) => {
            (format!("error: {failure}"), failure_fields(failure, true))
        }
    }
}

fn describe_swap(swap: &Swap, built: &Built, notice: &str, tick: u64) -> (String, Value) {
    let (build_ms, (changed, caveat)) = (milliseconds(built.build_time), start_changes(swap));
    let [swap_ms, total_ms] =
        [built.written, built.saved].map(|it| milliseconds(SystemClock.since(it)));
    let fields = |causes: &[ResetCause]| {
        let resets = swap.resets.iter().filter(|reset| causes.contains(&reset.cause));
        resets.map(|reset| reset.field.clone()).collect::<Vec<_>>()
    };
    let line = json!({
        "event": "swapped",
        "build_ms": build_ms,
        "swap_ms": swap_ms,
        "total_ms": total_ms,
        "reset": fields(&[ResetCause::New, ResetCause::Unfit, ResetCause::Cut]),
        "rounded": fields(&[ResetCause::Rounded]),
        "removed": fields(&[ResetCause::Removed]),
        "start_changed": changed,
        "warnings": built.warnings,
    });
    (format!("tick {tick}, build {build_ms:.0} ms, swap {swap_ms:.0} ms: {notice}{caveat}"), line)
}

fn failure_fields(failure: &Failure, stopped: bool) -> Value {
    match failure {
        Failure::Fault(fault) => json!({"event": "fault", "fault": fault, "stopped": stopped}),
        _ => json!({"event": "build_failed", "errors": [Diagnostic::plain(failure)]}),
    }
}

/// The fields that `start` now sets differently, and the words that say so.
fn start_changes(swap: &Swap) -> (Vec<String>, String) {
    let changed: Vec<String> = swap.start_changes.iter().map(|it| it.path.to_string()).collect();
    let heading = "\n`start` now sets these differently, but this game has already started: ";
    let words = (!changed.is_empty()).then(|| heading.to_owned() + &changed.join(", "));
    (changed, words.unwrap_or_default())
}
