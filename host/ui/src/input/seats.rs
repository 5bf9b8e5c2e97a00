//! Which player each device works.
//!
//! The keyboard and the mouse are the first player's. A lone player has every pad too. On a split
//! screen, a pad takes a free seat when it is first used, and keeps it until it is unplugged.

use cabinet_session::{Button, Devices};
use glam::Vec2;

pub type PadId = usize;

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
}

impl Default for Seats {
    fn default() -> Self {
        Self { devices: vec![Devices::default()], pads: vec![None], has_keys: true }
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
        if let Some(devices) = self.of(pad, true) {
            devices.press(button);
        }
    }

    pub fn release(&mut self, button: Button, pad: Option<PadId>) {
        if let Some(devices) = self.of(pad, false) {
            devices.release(button);
        }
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
