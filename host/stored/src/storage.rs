//! A profile as the screens see it.

use cabinet_driver::PlannedInput;
use cabinet_session::{Bindings, Recording};
use cabinet_ui::{Dial, Player, Records, RunResult, Save, Settings, Storage};

use crate::{Profile, file, player, results, runs, settings, stats};

impl Storage for Profile {
    fn records(&self, game: &str) -> Records {
        let summary = |(_, save): (_, Recording)| Save {
            identity: save.identity(),
            ticks: save.end,
            score: save.score,
            setup: save.setup,
            label: save.label,
        };
        let saves = runs::saves(self, game).map(summary).collect();
        Records { results: results::load(self, game), saves, stats: stats::load(self, game) }
    }

    fn remove_save(&self, game: &str, save: &Save) {
        runs::remove_save(self, game, save.identity);
    }

    fn player(&self) -> Player {
        player::load(self)
    }

    fn save_name(&self, name: &str) {
        player::set_name(self, name);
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

    fn save_toggles(&self, game: &str, controls: &[String]) {
        settings::save_toggles(self, game, controls);
    }

    fn take_warnings(&self) -> Vec<String> {
        Profile::take_warnings(self)
    }
}
