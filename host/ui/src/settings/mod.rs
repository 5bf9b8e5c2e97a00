//! What a player has chosen, for the host and for each game.

mod dials;

use std::collections::BTreeMap;

use cabinet_protocol::same_name;
use cabinet_render::Quality;
use cabinet_session::Bindings;

pub use dials::{Dial, Scale};

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    values: [i32; Dial::ALL.len()],
    /// By the game's id in lower case. The host's own have none.
    pub bindings: BTreeMap<Option<String>, Bindings>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { values: Dial::ALL.map(|dial| dial.about().default), bindings: BTreeMap::new() }
    }
}

impl Settings {
    pub fn get(&self, dial: Dial) -> i32 {
        self.values[dial as usize]
    }

    pub fn share(&self, dial: Dial) -> f32 {
        self.get(dial) as f32 / 100.0
    }

    pub fn is_on(&self, dial: Dial) -> bool {
        self.get(dial) != 0
    }

    /// Nothing for `auto`.
    pub fn quality(&self) -> Option<Quality> {
        let index = usize::try_from(self.get(Dial::Quality) - 1).ok()?;
        [Quality::Low, Quality::Medium, Quality::High].get(index).copied()
    }

    /// Those of a game, or of the host.
    pub fn bindings(&self, game: Option<&str>) -> &Bindings {
        static NONE: Bindings = Bindings::new();
        self.bindings.get(&game.map(str::to_lowercase)).unwrap_or(&NONE)
    }

    pub fn set(&mut self, dial: Dial, value: i32) {
        self.values[dial as usize] = value;
    }

    /// Changes these controls' buttons. With none, all go back to their defaults.
    pub fn bind(&mut self, game: Option<&str>, changes: Bindings) {
        let bindings = self.bindings.entry(game.map(str::to_lowercase)).or_default();
        let is_changed = |old: &str| changes.keys().any(|new| same_name(old, new));
        bindings.retain(|old, _| !changes.is_empty() && !is_changed(old));
        bindings.extend(changes);
    }
}
