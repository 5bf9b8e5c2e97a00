//! Reads the files that a run takes its input from.

use std::path::Path;

use cabinet_driver::{Failure, Plan, PlannedInput};
use cabinet_native::files::read;
use cabinet_session::{Recording, Script};
use plugin_api::state::{self, Parts};

use crate::cli::Playing;

pub fn plan(flags: &Playing) -> Result<Plan, Failure> {
    let input = match (&flags.input, &flags.replay) {
        (Some(path), _) => script_input(path)?,
        (_, Some(path)) => {
            PlannedInput::Replay(path.clone(), read_recording("replay", path)?.into())
        }
        _ if flags.autopilot => PlannedInput::Autopilot,
        _ => PlannedInput::Live,
    };
    let (seed, players, is_recorded) = (flags.seed, flags.players, flags.record.is_some());
    Ok(Plan { seed, players, choices: flags.set.clone(), input, is_recorded, ..Plan::default() })
}

/// `verb` says what it is read for, in an error.
pub fn read_recording(verb: &str, path: &Path) -> Result<Recording, Failure> {
    let bytes = read(path, Recording::MAX_BYTES).map_err(Failure::file(verb, path))?;
    Recording::from_bytes(&bytes).map_err(Failure::file(verb, path))
}

pub fn read_script(path: &Path) -> Result<Script, Failure> {
    let bytes = read(path, Script::MAX_BYTES).map_err(Failure::file("read", path))?;
    Script::from_bytes(&bytes).map_err(Failure::file("read", path))
}

/// A script, with the saved state that it begins from.
pub fn script_input(path: &Path) -> Result<PlannedInput, Failure> {
    let script = read_script(path)?;
    let state = script.from.as_ref().map(|name| read_state(&path.with_file_name(name)));
    Ok(PlannedInput::Script(path.into(), script, state.transpose()?))
}

fn read_state(path: &Path) -> Result<Vec<u8>, Failure> {
    let state = read(path, state::MAX_BYTES).map_err(Failure::file("read", path))?;
    Parts::read(&state)
        .map_err(|_| Failure::file("read", path)("it is not a whole saved state"))?;
    Ok(state)
}
