use std::collections::{HashMap, HashSet};

use glam::{Vec2, Vec3};
use plugin_api::Key;
use plugin_api::abi::Input;
use plugin_api::wire::Description;

/// How many presses of one key can wait for ticks.
const MAX_WAITING_PRESSES: u32 = 4;

/// Gathers a keyboard's and a mouse's events until a tick takes them.
#[derive(Clone, Debug, Default)]
pub struct Devices {
    held: HashSet<Key>,
    /// Presses that no tick has seen. Each gets a tick of its own.
    presses: HashMap<Key, u32>,
    look: Vec2,
    wheel: f32,
    pointing: Input,
}

/// The bits that a key works: its own, and those of the controls that it is bound to.
pub(crate) fn bits_of(key: Key, game: &Description) -> impl Iterator<Item = usize> {
    let controls = game.controls.iter().take(64).enumerate();
    let bound =
        controls.filter(move |(_, control)| control.keys.iter().any(|name| name == key.name()));
    bound.map(|(bit, _)| bit).chain([Input::key_bit(key)])
}

impl Devices {
    pub fn press(&mut self, key: Key) {
        if self.held.insert(key) {
            let waiting = self.presses.entry(key).or_default();
            *waiting = (*waiting + 1).min(MAX_WAITING_PRESSES);
        }
    }

    pub fn release(&mut self, key: Key) {
        self.held.remove(&key);
    }

    /// Lets go of everything, as when a menu opens or the window loses focus.
    pub fn clear(&mut self) {
        *self = Self { pointing: self.pointing, ..Self::default() };
    }

    pub fn turn(&mut self, degrees: Vec2) {
        self.look += degrees;
    }

    pub fn scroll(&mut self, notches: f32) {
        self.wheel += notches;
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
        self.held.iter().flat_map(|key| bits_of(*key, game)).for_each(|bit| input.hold(bit));
        self.presses.retain(|key, waiting| {
            bits_of(*key, game).for_each(|bit| input.strike(bit));
            *waiting -= 1;
            *waiting > 0
        });
        input.set_look(self.look);
        input.set_wheel(self.wheel);
        // What is too small for the record waits for the next tick.
        self.look -= input.look_degrees();
        self.wheel -= input.wheel_notches();
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_press_between_two_ticks_gets_a_tick_of_its_own() {
        let mut devices = Devices::default();
        for _ in 0..2 {
            devices.press(Key::K);
            devices.release(Key::K);
        }
        let struck = [0; 3].map(|_| devices.take(&Description::default()).struck != [0; 3]);
        assert_eq!(struck, [true, true, false]);
    }

    #[test]
    fn turns_too_small_for_one_tick_add_up() {
        let mut devices = Devices::default();
        let turn = |_| {
            devices.turn(Vec2::X * 0.0004);
            devices.take(&Description::default()).look[0]
        };
        assert_eq!((0..1000).map(turn).sum::<i32>(), 400);
    }
}
