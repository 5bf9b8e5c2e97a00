//! A profile as the screens see it.

use cabinet_driver::PlannedInput;
use cabinet_session::{Bindings, Recording};
use cabinet_ui::{Dial, Records, RunResult, Settings, Storage};

use crate::{Profile, file, results, runs, settings};

impl Storage for Profile {
    fn records(&self, game: &str) -> Records {
        let saved = runs::saved(self, game).map(|save| save.end);
        Records { results: results::load(self, game), saved }
    }

    fn replay(&self, game: &str, result: &RunResult) -> Option<PlannedInput> {
        let path = results::replay(self, game, result)?;
        if !self.disk.exists(&path) {
            self.warn(format!("that run's replay, \"{}\", is gone", path.display()));
        }
        let recording: Recording = file::load(self, &path)?;
        Some(PlannedInput::Replay(path, recording.into()))
    }

    fn load_settings(&self) -> Settings {
        settings::load(self)
    }

    fn save_setting(&self, dial: Dial, value: i32) {
        settings::save(self, dial, value);
    }

    fn save_bindings(&self, game: Option<&str>, changes: &Bindings) {
        settings::save_bindings(self, game, changes);
    }

    fn take_warnings(&self) -> Vec<String> {
        Profile::take_warnings(self)
    }
}
