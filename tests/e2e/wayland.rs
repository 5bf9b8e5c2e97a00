//! The window on Wayland. Weston runs in a window of a virtual display, and takes its keys from there.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use crate::desk::{Desk, Display};
use crate::harness::{Cabinet, plugin};
use crate::process::{Running, eventually};

/// Also returns the compositor.
fn open(cabinet: &Cabinet, args: &[&str]) -> (Running, Desk) {
    let (display, folder) = (Display::new("800x600"), cabinet.path(""));
    cabinet.write(
        "weston.ini",
        "[shell]\nnum-workspaces=2\npanel-position=none\nlocking=false\nstartup-animation=none\n",
    );
    let mut weston = Command::new("weston");
    // Not with `--use-pixman`, which can crash as a workspace slides away.
    weston.args(["--backend=x11-backend.so", "--socket=wayland", "--width=800", "--height=600"]);
    weston.arg(format!("--config={}", cabinet.path("weston.ini").display()));
    let weston = Running::start(display.connect(&mut weston).env("XDG_RUNTIME_DIR", &folder));
    eventually("weston", || cabinet.path("wayland").exists().then_some(()));
    let mut command = cabinet.command(args);
    command.arg("--size=640x360").env("XDG_RUNTIME_DIR", &folder).env("WAYLAND_DISPLAY", "wayland");
    let desk = Desk { host: Running::start(command.env("HOME", &folder)), display };
    let search = || desk.xdotool(&["search", "--onlyvisible", "--class", "weston"]).stdout;
    let window = eventually("its window", || search().lines().next().map(String::from));
    desk.xdotool(&["windowfocus", "--sync", &window]).success();
    desk.host.until(|frame| frame["has_focus"] == true);
    (weston, desk)
}

#[test]
fn a_package_is_installed_from_the_downloads_and_played() {
    let cabinet = Cabinet::new();
    cabinet.write("Downloads/notes.txt", "");
    cabinet.call(&["pack", &plugin("probe"), "-o", "Downloads/Probe.Cabinet"]).success();
    let (_weston, desk) = open(&cabinet, &[]);
    desk.has_cards(4);
    desk.keys(&["Escape", "Left", "Left", "Return"]);
    desk.host.until(|frame| frame["dialog"] == "packages");
    desk.keys(&["Return"]);
    desk.host.until(|frame| frame["dialog"] == "install?");
    desk.keys(&["Right", "Return"]);
    desk.has_cards(5);
    desk.host.until(|frame| frame["launcher"]["selected"] == "test-plugins");
    desk.keys(&["Return"]);
    desk.host.until(|frame| frame["dialog"].is_null());
    desk.keys(&["Return"]);
    desk.host.until(|frame| frame["game"]["tick"].as_u64() > Some(0));
    desk.slowly(&["w"]);
    assert_eq!(desk.picture().dimensions(), (640, 360));
    desk.close();
    assert_eq!(
        cabinet.run("test-plugins", &["--replay=home/saves/test-plugins.save"])["state"]["presses"],
        1
    );
}

#[test]
fn a_hidden_window_waits_for_nothing_and_its_network_game_goes_on() {
    let (cabinet, probe) = (Cabinet::new(), plugin("probe"));
    let (_weston, desk) = open(&cabinet, &["play", &probe, "--host=127.0.0.1:0"]);
    let address = desk.host.wait_for("listening on ").replace("listening on ", "");
    desk.xdotool(&["key", "super+Down"]).success();
    // Nothing tells a window that it is hidden. It is just given no more turns to draw.
    sleep(Duration::from_secs(3));
    desk.host.skip_frames();

    let guest = cabinet.run(&probe, &["--join", &address, "--ticks=300"]);
    assert_eq!((&guest["ticks"], &guest["network"]["left"]), (&300.into(), &serde_json::json!([])));
    assert!(desk.host.skip_frames() < 20, "the window was not hidden");
    let said = desk.close();
    assert!(!said.contains("taking seconds to draw"), "{said}");
}
