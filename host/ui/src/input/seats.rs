//! Which player each device works.
//!
//! The keyboard and the mouse are the first player's. A lone player has every pad too. On a split
//! screen, a pad takes a free seat when it is first used, and keeps it until it is unplugged. A shared
//! keyboard is the pads of the first two.

use std::collections::HashSet;

use cabinet_session::{Button, Devices, STICK_KEYS};
use glam::Vec2;
use plugin_api::wire::Description;

use super::halves::{self, Part};
use crate::Settings;

pub type PadId = usize;

/// The pads that the keyboard's halves stand for.
const HALVES: [PadId; 2] = [PadId::MAX - 1, PadId::MAX];
/// A stick that is tilted this far is being used.
const MEANT_TILT: f32 = 0.5;

/// Nothing within the dead zone, and rising evenly from its edge to a whole tilt.
pub fn beyond_dead_zone(tilt: Vec2, dead_zone: f32) -> Vec2 {
    tilt.normalize_or_zero() * ((tilt.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}

pub struct Seats {
    pub devices: Vec<Devices>,
    pads: Vec<Option<PadId>>,
    /// Whether the first player has the keyboard in hand, so that pads go to the others first.
    has_keys: bool,
    /// What is down and meant for the game, also while a menu has the buttons.
    down: HashSet<(Button, Option<PadId>)>,
    /// Present while the keyboard is shared: what each key is to which half.
    halves: Option<Vec<(Button, usize, Part)>>,
}

impl Default for Seats {
    fn default() -> Self {
        Self {
            devices: vec![Devices::default()],
            pads: vec![None],
            has_keys: true,
            down: HashSet::new(),
            halves: None,
        }
    }
}

impl Seats {
    /// `by_pad` is whether the game was started with a pad.
    pub fn resize(&mut self, players: usize, by_pad: bool) {
        if players.max(1) != self.devices.len() {
            self.devices.resize(players.max(1), Devices::default());
            self.pads = vec![None; self.devices.len()];
            self.has_keys = !by_pad;
        }
    }

    /// Gives each seat the player's choices for this game.
    pub fn configure(&mut self, game: &Description, settings: &Settings) {
        let bindings = settings.bindings(Some(&game.id));
        for devices in &mut self.devices {
            devices.bindings.clone_from(bindings);
            devices.toggles = settings.toggles(&game.id).into();
            devices.inverted = settings.is_on(crate::Dial::InvertLook);
        }
        if let Some(keys) = self.halves.as_mut().filter(|_| self.pads.len() > 1) {
            let each = |it: halves::HalfControl| {
                let keys = Button::of(&it.control, settings.bindings(None)).into_iter();
                keys.map(move |key| (key, it.half, it.part))
            };
            *keys = halves::controls(game, bindings).into_iter().flat_map(each).collect();
            self.pads[..2].copy_from_slice(&HALVES.map(Some));
        }
    }

    pub fn share_keyboard(&mut self, shares: bool) {
        self.halves = shares.then(Vec::new);
        self.pads.fill(None);
        self.has_keys = true;
    }

    pub fn shares_keyboard(&self) -> bool {
        self.halves.is_some()
    }

    /// The key of this part, if the seat has half of the keyboard.
    pub fn key_for(&self, seat: usize, part: Part) -> Option<Button> {
        let mut keys = self.halves.iter().flatten();
        keys.find(|it| (it.1, it.2) == (seat, part)).map(|(key, ..)| *key)
    }

    /// Whose a button is in a game's menus, and what it is there.
    pub fn in_menus(&mut self, button: Button, pad: Option<PadId>) -> Option<(usize, Button)> {
        match self.half_of(button) {
            Some((half, Part::Button(button))) => Some((half, button)),
            Some((half, Part::Stick(0, way))) => Some((half, STICK_KEYS[1][way].into())),
            Some(_) => None,
            None => Some((self.seat(pad, true)?, button)),
        }
    }

    pub fn first(&mut self) -> &mut Devices {
        &mut self.devices[0]
    }

    /// Whether a player is on a pad, unless they have nothing to play with.
    pub fn has_pad(&self, seat: usize) -> Option<bool> {
        let has_pad = self.pads[seat].is_some();
        (has_pad || seat == 0 && self.has_keys).then_some(has_pad)
    }

    pub fn press(&mut self, button: Button, pad: Option<PadId>) {
        self.has_keys |= pad.is_none();
        self.note(button, pad);
        self.pass_on(button, pad, true, Devices::press);
    }

    /// A menu has the button now, and the game will if it is still down when that closes.
    pub fn note(&mut self, button: Button, pad: Option<PadId>) {
        self.down.insert((button, pad));
    }

    pub fn release(&mut self, button: Button, pad: Option<PadId>) {
        self.down.remove(&(button, pad));
        self.pass_on(button, pad, false, Devices::release);
    }

    /// Gives the game the buttons that are still down.
    pub fn hold_again(&mut self) {
        for (button, pad) in self.down.clone() {
            self.pass_on(button, pad, false, Devices::hold);
        }
    }

    /// For when releases may go unseen.
    pub fn forget(&mut self) {
        let down = std::mem::take(&mut self.down);
        down.into_iter().for_each(|(button, pad)| self.release(button, pad));
    }

    fn pass_on(
        &mut self,
        button: Button,
        pad: Option<PadId>,
        may_sit: bool,
        act: fn(&mut Devices, Button),
    ) {
        match self.half_of(button) {
            Some((half, Part::Button(button))) => act(&mut self.devices[half], button),
            Some((half, Part::Stick(side, _))) => {
                let [right, up, left, down] = [0, 1, 2, 3].map(|way| {
                    let part = Some((half, Part::Stick(side, way)));
                    f32::from(self.down.iter().any(|(key, _)| self.half_of(*key) == part))
                });
                self.devices[half]
                    .tilt(side, Vec2::new(right - left, up - down).normalize_or_zero());
            }
            None => self.of(pad, may_sit).into_iter().for_each(|devices| act(devices, button)),
        }
    }

    fn half_of(&self, button: Button) -> Option<(usize, Part)> {
        let keys = self.halves.iter().flatten().filter(|(_, half, _)| *half < self.devices.len());
        keys.copied().find(|(key, ..)| *key == button).map(|(_, half, part)| (half, part))
    }

    pub fn tilt(&mut self, pad: PadId, side: usize, tilt: Vec2) {
        if let Some(devices) = self.of(Some(pad), tilt.length() > MEANT_TILT) {
            devices.tilt(side, tilt);
        }
    }

    pub fn free(&mut self, pad: PadId) {
        self.pads.iter_mut().for_each(|seated| _ = seated.take_if(|it| *it == pad));
    }

    pub fn clear(&mut self) {
        self.devices.iter_mut().for_each(Devices::clear);
    }

    fn of(&mut self, pad: Option<PadId>, may_sit: bool) -> Option<&mut Devices> {
        self.seat(pad, may_sit).map(|seat| &mut self.devices[seat])
    }

    /// Whose a pad is, or else the keyboard.
    pub fn seat(&mut self, pad: Option<PadId>, may_sit: bool) -> Option<usize> {
        let count = self.devices.len();
        if pad.is_none() || count == 1 {
            return Some(0);
        }
        let mut order = (0..count).map(|seat| (seat + usize::from(self.has_keys)) % count);
        let own = self.pads.iter().position(|seated| *seated == pad);
        let seat = own.or_else(|| order.find(|seat| may_sit && self.pads[*seat].is_none()))?;
        self.pads[seat] = pad;
        Some(seat)
    }
}

#[test]
fn pads_take_the_free_seats_and_keep_them_until_they_are_unplugged() {
    let south = Button::named("pad:South").unwrap();
    for (by_pad, expected) in [(false, [9, 7, 5]), (true, [7, 5, 9])] {
        let mut seats = Seats::default();
        seats.resize(3, by_pad);
        seats.tilt(4, 0, Vec2::X * 0.2);
        [7, 8, 7, 9, 6].into_iter().for_each(|pad| seats.press(south, Some(pad)));
        seats.free(8);
        seats.tilt(5, 1, Vec2::Y);
        assert_eq!(seats.pads, expected.map(Some));
    }
}

#[test]
fn the_dead_zone_is_round_and_leaves_the_whole_range() {
    let lengths =
        [0.19, 0.6, 1.0].map(|tilt| beyond_dead_zone(Vec2::new(0.6, 0.8) * tilt, 0.2).length());
    assert!(glam::Vec3::from(lengths).abs_diff_eq([0.0, 0.5, 1.0].into(), 1e-5));
}
