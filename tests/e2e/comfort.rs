//! The settings that every game gets with no code in it, in the real window, by keys and by pad.

use std::fs;
use std::process::Command;

use cabinet_ui::Nav::{self, Back, Confirm, Down, Left, Other, Right, Up};
use serde_json::Value;

use crate::desk::{Desk, Display};
use crate::hand::{GO, Hand, LATEST, PAUSE, WIN, by_keys_and_by_pad, read_json, with_quest};
use crate::harness::checkout;
use crate::pads::RIGHT_TRIGGER;
use crate::process::{Running, eventually};

/// From a game, changes each of these settings of a tab by so many steps, and plays on.
fn change(hand: &Hand, tab: &str, changes: &[(&str, Nav, usize)]) {
    hand.tap(PAUSE);
    hand.desk.covered_by("pause");
    hand.pick(Down, "Settings", "Done");
    hand.step(Other);
    hand.go(Right, tab);
    for (name, way, steps) in changes {
        hand.go(Down, name);
        (0..*steps).for_each(|_| hand.step(*way));
    }
    hand.step(Back);
    hand.is_on("Settings");
    hand.tap(PAUSE);
    hand.desk.host.played();
}

fn overlap(one: [f64; 4], other: [f64; 4]) -> bool {
    (0..2).all(|axis| one[axis] < other[axis + 2] && other[axis] < one[axis + 2])
}

#[test]
fn the_view_the_text_the_colours_the_captions_and_the_speed_follow_the_settings() {
    by_keys_and_by_pad(
        |_| {},
        |cabinet, hand| {
            let desk = hand.desk;
            let width = |words: &str| desk.words(words)[2] - desk.words(words)[0];
            let post = || (desk.words("Post")[0] + desk.words("Post")[2]) / 2.0 - 0.5;
            hand.step(Confirm);
            hand.playing();
            let (clock, aside, red) = (width("Clock"), post(), desk.picture()[(320, 180)]);
            assert!(desk.host.until(|_| true)["words"]["A door slams"].is_null());

            change(
                hand,
                "Picture",
                &[("Field of view", Right, 4), ("Vsync", Right, 1), ("Frame cap", Right, 1)],
            );
            let changes = [
                ("Text", Right, 2),
                ("Game speed", Left, 5),
                ("Colour", Right, 2),
                ("Captions", Right, 1),
            ];
            change(hand, "Accessibility", &changes);
            assert!((width("Clock") / clock - 1.5).abs() < 0.08);
            assert!(
                (post() / aside - 30_f64.to_radians().tan() / 42_f64.to_radians().tan()).abs()
                    < 0.02
            );
            assert!(desk.picture()[(320, 180)][2] > red[2] + 40, "red gains blue");
            desk.words("A door slams");
            hand.tap(WIN);
            hand.leave(true);
            assert_eq!(
                read_json(cabinet, "home/results/test-plugins.json")["results"][0]["assisted"],
                true
            );
            assert_eq!(read_json(cabinet, "home/stats/test-plugins.json")["stages"]["1"], 2);
            let settings = fs::read_to_string(cabinet.path("home/settings.toml")).unwrap();
            assert!(
                settings.contains("\nvsync = false") && settings.contains("\nframe_cap = \"30\""),
                "{settings}"
            );
        },
    );
}

/// Time is the subject. A busy machine only lowers both numbers.
#[test]
fn a_frame_cap_and_a_slower_speed_hold_the_frames_and_the_ticks_back() {
    let cabinet = with_quest();
    cabinet.write("home/settings.toml", "frame_cap = 30\ngame_speed = 50\nquality = 'low'");
    let desk = Desk::open(&cabinet, &["play", "test-plugins"]);
    desk.playing("^Quest");
    let began = std::time::Instant::now();
    let first = desk.host.tick();
    std::thread::sleep(3 * crate::desk::A_MOMENT);
    let (frames, ticks) = (desk.host.skip_frames(), desk.host.tick() - first);
    let most = 34.0 * began.elapsed().as_secs_f64();
    assert!(
        (frames as f64) < most && (1..most as u64).contains(&ticks),
        "{frames} frames and {ticks} ticks"
    );
}

#[test]
fn flashes_are_dimmed() {
    by_keys_and_by_pad(
        |_| {},
        |_, hand| {
            let brightness = || hand.desk.picture()[(100, 60)][1];
            hand.go(Up, "Sky");
            [Right, Confirm].into_iter().for_each(|step| hand.step(step));
            hand.playing();
            eventually("a flash", || (brightness() > 250).then_some(()));
            change(hand, "Accessibility", &[("Less flashing", Right, 1)]);
            eventually("the dark", || (brightness() < 30).then_some(()));
            let flash = eventually("a flash", || Some(brightness()).filter(|it| *it > 30));
            assert!(flash < 200, "{flash}");
        },
    );
}

#[test]
fn before_a_game_starts_a_control_becomes_a_toggle_and_a_plain_key_is_moved() {
    by_keys_and_by_pad(
        |_| {},
        |cabinet, hand| {
            let (desk, other) = (hand.desk, ("i", RIGHT_TRIGGER));
            hand.open_more("Controls", "THE GAME");
            hand.go(Left, "Go");
            hand.step(Other);
            hand.is_on("Go: W, A, toggle");
            hand.pick(Down, "Change another key", "Press the game's own key");
            desk.keys(&["e"]);
            hand.is_on("The game's E key: Press");
            hand.tap(other);
            [Back, Back, Confirm].into_iter().for_each(|step| hand.step(step));
            hand.playing();
            for button in [other, other, GO] {
                hand.tap(button);
                desk.host.played();
            }
            let end = desk.host.tick() + 40;
            desk.host.until(|frame| frame["game"]["tick"].as_u64() > Some(end));
            hand.leave(false);
            let state = &cabinet.run("test-plugins", &["--replay", LATEST])["state"];
            assert!(state["uses"] == 2 && state["gone"][0].as_u64() >= Some(40), "{state}");
        },
    );
}

#[test]
fn notices_and_the_first_hints_keep_off_the_hud_and_a_split_screen_can_be_read() {
    let cabinet = with_quest();
    let mut command = cabinet.command(&["play", "test-plugins", "--size=960x540"]);
    let desk = Desk::on(Display::new("960x540"), command.env("WINIT_X11_SCALE_FACTOR", "1"));
    let (hint, whole) = (desk.words("Pause"), desk.words("Small"));
    desk.keys(&["F12"]);
    let saved = |frame: &Value| {
        frame["words"].as_object().unwrap().keys().find(|it| it.starts_with("Saved")).cloned()
    };
    let notice = desk.words(&saved(&desk.host.until(|frame| saved(frame).is_some())).unwrap());
    for hud in ["Clock", "Arrow", "Gone 0"].map(|it| desk.words(it)) {
        assert!(!overlap(hud, hint) && !overlap(hud, notice), "{hud:?} {hint:?} {notice:?}");
    }
    desk.close();

    let mut command = cabinet.command(&["play", "test-plugins", "--size=960x540", "--players=2"]);
    let desk = Desk::on(Display::new("960x540"), command.env("WINIT_X11_SCALE_FACTOR", "1"));
    let split = desk.words("Small");
    assert!((split[2] - split[0]) / (whole[2] - whole[0]) > 0.7);
}

/// `reader.py` is a screen reader of a few lines, on a bus of the test's own.
#[test]
fn a_screen_reader_is_told_what_has_the_focus_and_presses_a_button() {
    let (cabinet, display) = (with_quest(), Display::new("640x360"));
    let own = |command: &mut Command| {
        display
            .connect(command)
            .env("XDG_RUNTIME_DIR", cabinet.path(""))
            .env("GSETTINGS_BACKEND", "memory");
        Running::start(command.env_remove("AT_SPI_BUS_ADDRESS"))
    };
    let listen = format!("--address=unix:path={}", cabinet.path("bus").display());
    let bus = own(Command::new("dbus-daemon").args([
        "--session",
        "--nofork",
        "--print-address",
        &listen,
    ]));
    let address = bus.line();
    let reader = own(Command::new("/usr/bin/python3")
        .arg(checkout("tests/e2e/reader.py"))
        .env("DBUS_SESSION_BUS_ADDRESS", &address));
    reader.wait_for("listening");

    let desk = Desk::on(
        display,
        cabinet.command(&["--size=640x360"]).env("DBUS_SESSION_BUS_ADDRESS", &address),
    );
    reader.wait_for("list item: Quest, 5 of 5. Eight stages");
    desk.keys(&["Up"]);
    reader.wait_for("button: Play");
    desk.keys(&["Up"]);
    reader.wait_for("spin button: Sky: calm");
    desk.keys(&["Right"]);
    reader.wait_for("Sky: storm");
    desk.keys(&["Up", "Up", "Up"]);
    reader.wait_for("in the dialog Settings, spin button: Volume: 100%");
}
