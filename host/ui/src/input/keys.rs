//! What each button is called, and what it does in a menu.

use std::collections::HashMap;

use cabinet_session::Button;
use plugin_api::Key;

/// What a player has in hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    /// With the mouse.
    #[default]
    Keyboard,
    Pad,
    Touch,
}

impl Device {
    /// The label of the button that makes this step.
    pub fn label(self, step: Nav) -> &'static str {
        let [key, pad] = match step {
            Nav::Left | Nav::Right => ["←\t→"; 2],
            Nav::Up | Nav::Down => ["↑\t↓"; 2],
            Nav::Confirm => ["Enter", "A"],
            Nav::Back => ["Esc", "B"],
            Nav::Remove => ["Delete", "X"],
            Nav::Other => ["Tab", "Y"],
        };
        if self == Self::Pad { pad } else { key }
    }
}

/// A step in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Confirm,
    Back,
    Remove,
    /// Whatever else a screen offers, such as a search.
    Other,
}

/// A pad's directions are not here, as they come with their repeats from the window.
pub fn nav(button: Button, repeat: bool) -> Option<Nav> {
    Some(match button.name() {
        "ArrowUp" | "W" => Nav::Up,
        "ArrowDown" | "S" => Nav::Down,
        "ArrowLeft" | "A" => Nav::Left,
        "ArrowRight" | "D" => Nav::Right,
        "Enter" | "NumpadEnter" | "Space" | "pad:South" if !repeat => Nav::Confirm,
        "Escape" | "pad:East" if !repeat => Nav::Back,
        "Delete" | "pad:West" if !repeat => Nav::Remove,
        "Tab" | "pad:North" if !repeat => Nav::Other,
        _ => return None,
    })
}

/// What is printed on the player's own keys, where the system tells.
#[derive(Default)]
pub struct Labels(HashMap<Button, char>);

impl Labels {
    /// Digits keep their names, since layouts that shift them still print them. A
    /// backquote is too small to read.
    pub fn learn(&mut self, button: Button, letter: char) {
        let is_named = ["Digit", "Numpad"].iter().any(|kind| button.name().starts_with(kind));
        if !is_named && !letter.is_control() && !letter.is_whitespace() && letter != '`' {
            self.0.insert(button, letter);
        }
    }

    pub fn of(&self, button: Button) -> String {
        if let Some(letter) = self.0.get(&button) {
            let capital: String = letter.to_uppercase().collect();
            return if capital.chars().count() == 1 { capital } else { letter.to_string() };
        }
        let short = match button.name() {
            "Escape" => "Esc",
            "pad:South" => "A",
            "pad:East" => "B",
            "pad:West" => "X",
            "pad:North" => "Y",
            "pad:Up" => "Pad ↑",
            "pad:Down" => "Pad ↓",
            "pad:Left" => "Pad ←",
            "pad:Right" => "Pad →",
            "pad:LeftBumper" => "LB",
            "pad:RightBumper" => "RB",
            "pad:LeftTrigger" => "LT",
            "pad:RightTrigger" => "RT",
            "pad:LeftStick" => "L3",
            "pad:RightStick" => "R3",
            name if let Some(key) = Key::named(name) => return key.label(),
            name => button.pad().unwrap_or(name),
        };
        short.into()
    }
}
