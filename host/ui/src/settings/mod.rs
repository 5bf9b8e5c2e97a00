//! What a player has chosen, for the host and for each game.

mod dials;

use std::collections::BTreeMap;
use std::time::Duration;

use cabinet_protocol::same_name;
use cabinet_render::{ColorBlindness, Quality};
use cabinet_session::Bindings;

pub use dials::{Dial, Scale};

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    values: [i32; Dial::ALL.len()],
    /// By the game's id in lower case. The host's own have none.
    pub bindings: BTreeMap<Option<String>, Bindings>,
    /// By the same id, the controls that a press holds until the next.
    pub toggles: BTreeMap<String, Vec<String>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            values: Dial::ALL.map(|dial| dial.about().default),
            bindings: BTreeMap::new(),
            toggles: BTreeMap::new(),
        }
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

    /// The least time between frames. Nothing if the display sets it.
    pub fn frame_cap(&self) -> Option<Duration> {
        let rate = Dial::FrameCap.about().scale.label(self.get(Dial::FrameCap));
        let interval =
            rate.parse().map_or(Duration::ZERO, |rate: u32| Duration::from_secs(1) / rate);
        self.is_on(Dial::FrameCap).then_some(interval)
    }

    pub fn color_blindness(&self) -> Option<ColorBlindness> {
        let index = usize::try_from(self.get(Dial::ColorBlindness) - 1).ok()?;
        [ColorBlindness::Red, ColorBlindness::Green, ColorBlindness::Blue].get(index).copied()
    }

    pub fn toggles(&self, game: &str) -> &[String] {
        self.toggles.get(&game.to_lowercase()).map_or(&[], Vec::as_slice)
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
