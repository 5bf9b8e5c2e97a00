//! Two players on one keyboard. Each half of it stands for a pad, since every game works with pads.

use cabinet_session::{Bindings, Button, STICK_KEYS};
use plugin_api::wire::{ControlInfo, Description};

use crate::theme::capitalised;

/// In the order of `STICK_KEYS`.
const WAYS: [&str; 4] = ["right", "up", "left", "down"];
/// For each stick, its name and its keys on each half.
const STICKS: [(&str, [[&str; 4]; 2]); 2] = [
    ("move", [["D", "W", "A", "S"], ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowDown"]]),
    ("look", [["H", "T", "F", "G"], ["L", "I", "J", "K"]]),
];
const BUTTONS: [(&str, [&str; 2]); 12] = [
    ("South", ["Space", "Enter"]),
    ("RightTrigger", ["E", "Slash"]),
    ("LeftTrigger", ["Q", "Period"]),
    ("East", ["C", "Comma"]),
    ("West", ["X", "M"]),
    ("North", ["Z", "N"]),
    ("LeftBumper", ["R", "U"]),
    ("RightBumper", ["V", "O"]),
    ("Left", ["Digit1", "Digit7"]),
    ("Up", ["Digit2", "Digit8"]),
    ("Right", ["Digit3", "Digit9"]),
    ("Down", ["Digit4", "Digit0"]),
];

/// A part of a pad.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// Its side, and a way as in `STICK_KEYS`.
    Stick(usize, usize),
    Button(Button),
}

/// A part as one player has it. Its keys are bound like the host's own.
pub struct HalfControl {
    pub half: usize,
    pub part: Part,
    pub control: ControlInfo,
}

/// The parts that a game uses. `bindings` are the player's for that game.
pub fn controls(game: &Description, bindings: &Bindings) -> Vec<HalfControl> {
    let mut all = Vec::new();
    for half in 0..2 {
        let mut add = |part: Part, name: &str, help: &str, key: &str| {
            let (player, keys) = (half + 1, vec![key.into()]);
            let name = format!("player{player}-{}", name.to_lowercase());
            let help = format!("Player {player}: {}", capitalised(help));
            all.push(HalfControl {
                half,
                part,
                control: ControlInfo { name, help, keys, ..ControlInfo::default() },
            });
        };
        let stick = |side: usize| {
            [1, 3, 2, 0].map(|way| {
                (Part::Stick(side, way), STICKS[side].0, WAYS[way], STICKS[side].1[half][way])
            })
        };
        for (part, name, way, key) in stick(0) {
            add(part, &format!("{name}-{way}"), &format!("{name} {way}"), key);
        }
        for (name, keys) in BUTTONS {
            let Some(button) = Button::named(&format!("pad:{name}")) else { continue };
            let worked = game.controls.iter().find(|it| works(button, it, game, bindings));
            let plain = button.key().filter(|_| game.controls.is_empty() || name == "South");
            if let Some(help) =
                worked.map(|it| it.name.replace('-', " ")).or(plain.map(|it| it.label()))
            {
                add(Part::Button(button), name, &help, keys[half]);
            }
        }
        for (part, name, way, key) in stick(1) {
            add(part, &format!("{name}-{way}"), &format!("{name} {way}"), key);
        }
    }
    all
}

/// The part that is best named as working a control.
pub fn part_for(control: &ControlInfo, game: &Description, bindings: &Bindings) -> Option<Part> {
    let has = |key: &plugin_api::Key| control.keys.iter().any(|it| it == key.name());
    let on_stick = |side: usize| Some(Part::Stick(side, STICK_KEYS[side].iter().position(has)?));
    let buttons = BUTTONS.iter().filter_map(|(name, _)| Button::named(&format!("pad:{name}")));
    let mut buttons = buttons.filter(|button| works(*button, control, game, bindings));
    let own = buttons.next().map(Part::Button);
    if game.sticks {
        own.or(on_stick(0)).or(on_stick(1))
    } else {
        on_stick(0).or(on_stick(1)).or(own)
    }
}

/// A pad's button works its own control or, with none, that of the key which it stands for.
fn works(button: Button, control: &ControlInfo, game: &Description, bindings: &Bindings) -> bool {
    let is_on = |control: &ControlInfo| Button::of(control, bindings).contains(&button);
    let stands_in =
        || button.key().is_some_and(|key| control.keys.iter().any(|it| it == key.name()));
    is_on(control) || stands_in() && !game.controls.iter().any(is_on)
}
