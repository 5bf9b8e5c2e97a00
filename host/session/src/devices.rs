use std::collections::{HashMap, HashSet};

use cabinet_protocol::same_name;
use glam::{Vec2, Vec3};
use plugin_api::abi::Input;
use plugin_api::wire::Description;
use plugin_api::{Key, TICKS_PER_SECOND};

use crate::{Bindings, Button, MenuEvents, key_of_control};

/// How many presses of one button can wait for ticks.
const MAX_WAITING_PRESSES: u32 = 4;
/// In a game that does not read the sticks: the tilt that counts as a key, and the degrees a second
/// that the right stick looks.
const KEY_TILT: f32 = 0.4;
const STICK_LOOK: Vec2 = Vec2::new(180.0, 110.0);
/// The keys that each side's stick stands for there: right, up, left and down.
pub const STICK_KEYS: [[Key; 4]; 2] = [
    [Key::D, Key::W, Key::A, Key::S],
    [Key::ArrowRight, Key::ArrowUp, Key::ArrowLeft, Key::ArrowDown],
];

/// What a player can press.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Source {
    Button(Button),
    /// A button on a touch screen. It works the game's control of this number, whatever is bound to it.
    Control(usize),
}

impl<T: Into<Button>> From<T> for Source {
    fn from(button: T) -> Self {
        Self::Button(button.into())
    }
}

/// Gathers the events of a keyboard, a mouse, a pad and a touch screen until a tick takes them.
#[derive(Clone, Debug, Default)]
pub struct Devices {
    pub bindings: Bindings,
    /// The names of the controls that one press holds, and the next lets go.
    pub toggles: Vec<String>,
    /// Whether up is down, in a game with mouse look.
    pub inverted: bool,
    pub menu_events: MenuEvents,
    held: HashSet<Source>,
    /// Presses that no tick has seen. Each gets a tick of its own.
    presses: HashMap<Source, u32>,
    /// The bits of the toggles that are on.
    latched: HashSet<usize>,
    pub sticks: [Vec2; 2],
    look: Vec2,
    wheel: f32,
    pointing: Input,
}

/// The bits that a key works by default: its own, and those of the controls that it is bound to.
pub(crate) fn bits_of(key: Key, game: &Description) -> impl Iterator<Item = usize> {
    bits(key.into(), game, &Bindings::new()).into_iter()
}

fn bits(source: Source, game: &Description, bindings: &Bindings) -> Vec<usize> {
    let button = match source {
        Source::Button(button) => button,
        Source::Control(bit) => return vec![bit],
    };
    let controls = game.controls.iter().take(64).enumerate();
    let bound = controls.filter(|(_, control)| Button::of(control, bindings).contains(&button));
    let mut bound: Vec<usize> = bound.map(|(bit, _)| bit).collect();
    let moved_keys = || bindings.iter().filter_map(|(name, it)| Some((key_of_control(name)?, it)));
    let taken = moved_keys().filter(|(_, buttons)| buttons.contains(&button));
    let taken: Vec<usize> = taken.map(|(key, _)| Input::key_bit(key)).collect();
    match button.key().filter(|_| taken.is_empty()) {
        Some(key) if button.pad().is_none() && moved_keys().all(|(moved, _)| moved != key) => {
            bound.push(Input::key_bit(key))
        }
        Some(key) if button.pad().is_some() && bound.is_empty() => {
            let click = (game.pointer && button.pad() == Some("South")).then_some(Key::MouseLeft);
            bound.extend(click.into_iter().chain([key]).flat_map(|key| bits_of(key, game)));
        }
        _ => bound.extend(taken),
    }
    bound
}

/// The bit of the control that has this name.
fn bit_named(name: &str, game: &Description) -> Option<usize> {
    let declared = game.controls.iter().take(64).position(|it| same_name(&it.name, name));
    declared.or_else(|| key_of_control(name).map(Input::key_bit))
}

impl Devices {
    pub fn press(&mut self, button: impl Into<Source>) {
        let button = button.into();
        if self.held.insert(button) {
            let waiting = self.presses.entry(button).or_default();
            *waiting = (*waiting + 1).min(MAX_WAITING_PRESSES);
        }
    }

    /// For a button that went down earlier, such as while a menu was open.
    pub fn hold(&mut self, button: impl Into<Source>) {
        self.held.insert(button.into());
    }

    /// Switches every toggle off.
    pub fn unlatch(&mut self) {
        self.latched.clear();
    }

    pub fn release(&mut self, button: impl Into<Source>) {
        self.held.remove(&button.into());
    }

    /// Lets go of every button, as when a menu opens or the window loses focus.
    pub fn clear(&mut self) {
        self.held.clear();
        self.presses.clear();
        self.menu_events = MenuEvents::default();
        self.look = Vec2::ZERO;
        self.wheel = 0.0;
    }

    pub fn turn(&mut self, degrees: Vec2) {
        self.look += degrees * self.look_sense();
    }

    pub fn scroll(&mut self, notches: f32) {
        self.wheel += notches;
    }

    /// Side 0 is the left stick.
    pub fn tilt(&mut self, side: usize, tilt: Vec2) {
        self.sticks[side] = tilt;
    }

    pub fn point(&mut self, position: Vec2, origin: Vec3, direction: Vec3) {
        self.pointing.set_pointer(position, origin, direction);
    }

    /// The turn that no tick has used yet, in degrees.
    pub fn pending_look(&self) -> Vec2 {
        self.look
    }

    /// The input for one tick.
    pub fn take(&mut self, game: &Description) -> Input {
        let mut input = if game.pointer { self.pointing } else { Input::default() };
        let toggles = Vec::from_iter(self.toggles.iter().filter_map(|name| bit_named(name, game)));
        let mut struck = HashSet::new();
        self.presses.retain(|button, waiting| {
            struck.extend(bits(*button, game, &self.bindings));
            *waiting -= 1;
            *waiting > 0
        });
        self.latched.retain(|bit| toggles.contains(bit));
        for bit in struck {
            if !self.latched.remove(&bit) {
                self.latched.extend(toggles.contains(&bit).then_some(bit));
                input.strike(bit);
            }
        }
        let held = self.held.iter().flat_map(|button| bits(*button, game, &self.bindings));
        let held = held.filter(|bit| !toggles.contains(bit)).chain(self.latched.iter().copied());
        held.for_each(|bit| input.hold(bit));
        self.take_sticks(game, &mut input);
        input.set_look(self.look);
        input.set_wheel(self.wheel);
        // What is too small for the record waits for the next tick.
        self.look -= input.look_degrees();
        self.wheel -= input.wheel_notches();
        input.with_event(self.menu_events.take())
    }

    fn take_sticks(&mut self, game: &Description, input: &mut Input) {
        for (side, tilt) in self.sticks.into_iter().enumerate() {
            let looks = side == 1 && game.mouse_look;
            input.set_stick(side, if looks { tilt * self.look_sense() } else { tilt });
            match (game.sticks, looks) {
                (true, _) => {}
                (_, true) => self.turn(tilt * STICK_LOOK / TICKS_PER_SECOND as f32),
                _ => {
                    let ways = [tilt.x, tilt.y, -tilt.x, -tilt.y].into_iter().zip(STICK_KEYS[side]);
                    let keys = ways.filter(|(tilt, _)| *tilt > KEY_TILT).map(|(_, key)| key);
                    keys.flat_map(|key| bits_of(key, game)).for_each(|bit| input.hold(bit));
                }
            }
        }
    }

    fn look_sense(&self) -> Vec2 {
        Vec2::new(1.0, if self.inverted { -1.0 } else { 1.0 })
    }
}

#[cfg(test)]
mod tests {
    use plugin_api::wire::ControlInfo;

    use super::*;

    fn game() -> Description {
        let control = |name: &str, key: &str, pad: Option<&str>| ControlInfo {
            name: name.into(),
            keys: vec![key.into()],
            pad: pad.map(String::from),
            ..ControlInfo::default()
        };
        let controls = vec![control("go", "W", Some("North")), control("hop", "Space", None)];
        Description { controls, ..Description::default() }
    }

    fn worked(devices: &mut Devices, name: &str) -> [bool; 2] {
        devices.clear();
        devices.press(Button::named(name).unwrap());
        let input = devices.take(&game());
        [0, 1].map(|bit| input.is_held(bit))
    }

    #[test]
    fn a_pad_button_works_its_control_or_else_stands_for_a_key() {
        let all = ["PAD:north", "pad:South", "pad:West"]
            .map(|name| worked(&mut Devices::default(), name));
        assert_eq!(all, [[true, false], [false, true], [false, false]]);
    }

    #[test]
    fn a_binding_takes_the_place_of_the_games_own() {
        let chosen = ["I", "pad:South"].map(|name| Button::named(name).unwrap());
        let mut devices =
            Devices { bindings: [("Go".into(), chosen.into())].into(), ..Devices::default() };
        let all = ["W", "pad:North", "I", "pad:South"].map(|name| worked(&mut devices, name));
        assert_eq!(all, [[false, false], [false, false], [true, false], [true, false]]);
    }

    #[test]
    fn a_key_that_is_read_directly_can_be_moved_to_another_or_to_a_pad() {
        let chosen = ["I", "pad:South"].map(|name| Button::named(name).unwrap());
        let mut devices =
            Devices { bindings: [("KEY:e".into(), chosen.into())].into(), ..Devices::default() };
        let all = ["E", "I", "pad:South", "Space"].map(|name| {
            devices.clear();
            devices.press(Button::named(name).unwrap());
            let input = devices.take(&game());
            [Key::E, Key::I, Key::Space].map(|key| u8::from(input.is_held(Input::key_bit(key))))
        });
        assert_eq!(all, [[0, 0, 0], [1, 0, 0], [1, 0, 0], [0, 0, 1]]);
    }

    #[test]
    fn a_toggle_is_held_from_one_press_to_the_next_also_through_a_menu() {
        let mut devices = Devices { toggles: vec!["Go".into()], ..Devices::default() };
        let all = ["W", "Space", "pad:North", "Space"].map(|name| worked(&mut devices, name)[0]);
        assert_eq!(all, [true, true, false, false]);
    }

    #[test]
    fn sticks_work_keys_and_the_mouse_unless_the_game_reads_them() {
        let mut devices = Devices { inverted: true, sticks: [Vec2::Y; 2], ..Devices::default() };
        let plain = devices.take(&game());
        assert!(plain.is_held(0) && plain.is_held(Input::key_bit(Key::ArrowUp)));
        let looking = devices.take(&Description { mouse_look: true, ..game() });
        assert!(looking.look_degrees().y < -1.0 && !looking.is_held(Input::key_bit(Key::ArrowUp)));
        let own = devices.take(&Description { mouse_look: true, sticks: true, ..game() });
        assert_eq!((own.held, own.stick(0), own.stick(1)), ([0; 3], Vec2::Y, Vec2::NEG_Y));
    }
}
