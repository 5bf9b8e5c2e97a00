//! A gamepad in the real window. gilrs reads it as an event device, which `mock_pad` makes of a pipe.

use std::fs::{self, File};
use std::io::Write;
use std::process::Command;

use crate::desk::Desk;
use crate::harness::{Cabinet, Ran, plugin, probe_build};

/// Linux's kinds and codes of input events.
const KEY: u16 = 1;
const AXIS: u16 = 3;
pub const NORTH: u16 = 0x133;
pub const SOUTH: u16 = 0x130;
pub const EAST: u16 = 0x131;
pub const WEST: u16 = 0x134;
pub const RIGHT_TRIGGER: u16 = 0x139;
const UNUSED: u16 = 0x13d;
pub const START: u16 = 0x13b;
pub const LEFT_X: u16 = 0;
const LEFT_Y: u16 = 1;
pub const RIGHT_X: u16 = 3;
pub const HAT_X: u16 = 0x10;
pub const HAT_Y: u16 = 0x11;

pub struct Pad<'a>(File, &'a Desk);

impl<'a> Pad<'a> {
    /// A window on the launcher that can have pads.
    pub fn screen(cabinet: &Cabinet) -> Desk {
        Self::screen_of(cabinet, &mut cabinet.command(&[]))
    }

    pub fn screen_of(cabinet: &Cabinet, command: &mut Command) -> Desk {
        fs::create_dir(cabinet.path("input")).unwrap();
        command.env("LD_PRELOAD", plugin("mock_pad")).env("MOCK_INPUT", cabinet.path("input"));
        Desk::of(command.env("GILRS_DISABLE_UDEV", "1"))
    }

    pub fn plug(cabinet: &Cabinet, desk: &'a Desk, number: u32) -> Self {
        let device = cabinet.path(&format!("input/event{number}"));
        Ran::of(Command::new("mkfifo").arg(&device)).success();
        let pad = Self(File::options().read(true).write(true).open(&device).unwrap(), desk);
        desk.host.wait_for("Mock Pad is connected");
        pad
    }

    fn send(&self, kind: u16, code: u16, value: i32) {
        let event = [&[0; 16][..], &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()];
        (&self.0).write_all(&event.concat()).unwrap();
    }

    pub fn set_button(&self, button: u16, is_down: bool) {
        self.1.marked(|| {
            self.send(KEY, button, is_down.into());
            // Letting a button go is a mark of its own.
            [1, 0].into_iter().filter(|_| is_down).for_each(|value| self.send(KEY, UNUSED, value));
        });
    }

    pub fn tilt(&self, code: u16, value: i32) {
        self.send(AXIS, code, value);
        self.tap(UNUSED);
    }

    pub fn flick(&self, code: u16, value: i32) {
        self.send(AXIS, code, value);
        self.send(AXIS, code, 0);
        self.tap(UNUSED);
    }

    /// Waits until a frame has taken it in, and so all that was sent before.
    pub fn tap(&self, button: u16) {
        self.1.marked(|| [1, 0].into_iter().for_each(|value| self.send(KEY, button, value)));
    }
}

#[test]
fn with_no_dead_zone_the_least_tilt_counts() {
    let cabinet = Cabinet::new();
    cabinet.write("home/games/probe.so", probe_build(1));
    cabinet.write("home/settings.toml", "dead_zone = 0");
    let desk = Pad::screen(&cabinet);
    desk.select("test-plugins", 5);
    let pad = Pad::plug(&cabinet, &desk, 0);
    pad.tap(SOUTH);
    desk.playing("^Probe");
    pad.tap(SOUTH);
    pad.send(AXIS, RIGHT_X, 90);
    pad.tap(UNUSED);
    (0..5).for_each(|_| desk.host.played());
    desk.close();
    let run = cabinet.run("test-plugins", &["--replay=home/replays/test-plugins.replay"]);
    assert!(run["state"]["gaze"]["yaw_degrees"].as_f64() > Some(0.0), "{run}");
}

#[test]
fn a_pad_is_plugged_in_works_the_launcher_a_game_and_its_menus_and_is_pulled_out() {
    let cabinet = Cabinet::new();
    cabinet.write("home/games/probe.so", probe_build(1));
    let desk = Pad::screen(&cabinet);
    desk.has_cards(5);
    let pad = Pad::plug(&cabinet, &desk, 0);
    pad.send(AXIS, LEFT_X, 1000);
    desk.host.until(|frame| frame["launcher"]["selected"] == "test-plugins");
    pad.send(AXIS, LEFT_X, 0);
    (0..2).for_each(|_| pad.flick(HAT_Y, -1));
    pad.flick(LEFT_X, 1000);
    pad.tap(SOUTH);
    desk.playing("^Probe");

    pad.tap(START);
    desk.covered_by("pause");
    pad.tap(EAST);
    desk.host.until(|frame| frame["game"]["cover"].is_null());
    // The right stick rests within its dead zone, and the left one is held as the pad goes.
    pad.send(AXIS, RIGHT_X, 140);
    pad.send(AXIS, LEFT_Y, -1000);
    pad.tap(UNUSED);
    desk.host.played();
    fs::remove_file(cabinet.path("input/event0")).unwrap();
    desk.host.wait_for("Mock Pad is unplugged");
    desk.host.played();
    assert!(!desk.close().contains("unplugged"));

    let state =
        &cabinet.run("test-plugins", &["--replay=home/replays/test-plugins.replay"])["state"];
    assert_eq!([&state["level"], &state["presses"], &state["releases"]], [2, 1, 1]);
    assert_eq!(state["gaze"]["yaw_degrees"], 0.0);
}
