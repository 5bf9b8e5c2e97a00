//! Which sticks and buttons a game needs on a touch screen, from the controls that it declares.

use cabinet_session::{Button, STICK_KEYS, Source, options};
use plugin_api::Key;
use plugin_api::wire::{ControlInfo, Description, Setup};

use crate::theme::capitalised;

/// In the order of `STICK_KEYS`.
const DIRECTION_PAD: [&str; 4] = ["Right", "Up", "Left", "Down"];
/// A control on one of these is used all the time. The first gets the largest button.
const BUSY_PAD_BUTTONS: [&str; 6] =
    ["RightTrigger", "South", "West", "RightBumper", "LeftBumper", "LeftTrigger"];
/// More buttons than this would hide the game, so the rest are in a drawer.
pub const MOST_BUTTONS: usize = 6;
const LEAST_BUTTONS: usize = 3;

#[derive(Debug, Default)]
pub struct Scheme {
    /// The sides of a pad that each stick tilts.
    pub sticks: Vec<&'static [usize]>,
    /// Those under the right thumb, and those in the drawer, each with its label.
    pub buttons: Vec<(String, Source)>,
    pub drawer: Vec<(String, Source)>,
    /// Whether a drag looks around, and whether a finger is the game's pointer.
    pub looks: bool,
    pub points: bool,
}

impl Scheme {
    pub fn of(game: &Description, setup: &Setup) -> Self {
        let mut controls = Vec::from_iter(game.controls.iter().enumerate());
        controls
            .retain(|(_, it)| options::is_read(game, it, setup) && stand_in(game, it).is_none());
        let rank = |control: &ControlInfo| {
            let is_main_key = has(control, Key::Space) || has(control, Key::MouseLeft);
            let on_pad = BUSY_PAD_BUTTONS.iter().position(|it| control.pad.as_deref() == Some(it));
            on_pad.or(is_main_key.then_some(1)).unwrap_or(usize::MAX)
        };
        controls.sort_by_key(|(_, control)| rank(control));
        let busy = controls.iter().filter(|(_, control)| rank(control) < usize::MAX).count();
        let shown = match controls.len() {
            all @ ..=MOST_BUTTONS => all,
            _ => busy.clamp(LEAST_BUTTONS, MOST_BUTTONS),
        };
        let labelled =
            controls.iter().map(|(bit, control)| (label(control), Source::Control(*bit)));
        let mut buttons = Vec::from_iter(labelled);
        let drawer = buttons.split_off(shown);
        if game.controls.is_empty() && !game.pointer {
            let click = game.mouse_look.then_some(("Click", Key::MouseLeft));
            let keys = click.into_iter().chain([("Space", Key::Space), ("Enter", Key::Enter)]);
            buttons = keys.map(|(label, key)| (label.into(), key.into())).collect();
        }
        Self { sticks: sticks(game), buttons, drawer, looks: game.mouse_look, points: game.pointer }
    }
}

/// What a game is to call each of its controls.
pub fn hints(game: &Description) -> Vec<String> {
    let hint = |control| stand_in(game, control).map_or_else(|| label(control), String::from);
    game.controls.iter().map(hint).collect()
}

/// What works a control that needs no button.
fn stand_in(game: &Description, control: &ControlInfo) -> Option<&'static str> {
    let is_on_stick = |side: usize| {
        let agrees = |way| control.pad.as_ref().is_none_or(|pad| pad == DIRECTION_PAD[way]);
        !has(control, Key::Space) && direction(control, side).is_some_and(agrees)
    };
    match [0, 1].map(is_on_stick) {
        [false, true] if game.mouse_look => Some("Drag"),
        [true, _] | [_, true] => Some("Stick"),
        _ => (game.pointer && has(control, Key::MouseLeft)).then_some("Tap"),
    }
}

fn sticks(game: &Description) -> Vec<&'static [usize]> {
    let is_steered = |control: &&ControlInfo| stand_in(game, control) == Some("Stick");
    let is_unknown = game.controls.is_empty() && !game.pointer;
    if !(game.sticks || is_unknown || game.controls.iter().any(|it| is_steered(&it))) {
        return Vec::new();
    }
    // A stick that stands for a key works every control that has that key.
    let reached = || game.controls.iter().filter(|control| !game.sticks || is_steered(control));
    let on_arrows_alone = || reached().filter(|control| direction(control, 0).is_none());
    let means_two_things = on_arrows_alone()
        .filter_map(|control| direction(control, 1))
        .any(|way| reached().any(|other| direction(other, 0) == Some(way)));
    let needs_arrows = is_unknown || on_arrows_alone().any(|control| is_steered(&control));
    match (game.mouse_look, means_two_things, needs_arrows && !game.sticks) {
        (false, true, _) => vec![&[0], &[1]],
        (false, false, true) => vec![&[0, 1]],
        _ => vec![&[0]],
    }
}

/// The way in which a side's stick stands for one of the control's keys.
fn direction(control: &ControlInfo, side: usize) -> Option<usize> {
    STICK_KEYS[side].iter().position(|key| has(control, *key))
}

fn has(control: &ControlInfo, key: Key) -> bool {
    control.keys.iter().any(|name| Button::named(name) == Some(key.into()))
}

fn label(control: &ControlInfo) -> String {
    capitalised(&control.name.replace(['-', '_'], " "))
}
