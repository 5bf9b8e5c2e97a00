//! The launcher and the menus, in the real window.

use std::fs;

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::hand::read_json;
use crate::harness::{Cabinet, plugin, probe_build};
use crate::process::eventually;

#[test]
fn games_come_and_go_with_no_restart_and_a_bad_one_or_a_hundred_harm_nothing() {
    let cabinet = Cabinet::new();
    let desk = Desk::open(&cabinet, &[]);
    desk.has_cards(4);
    // This build of the probe cannot draw, so its preview crashes.
    cabinet.write("home/games/a.so", probe_build(9002));
    cabinet.write("home/games/b.so", "no library");
    desk.select("test-plugins", 6);
    desk.host.until(|frame| frame["launcher"]["preview_failed"] == true);
    desk.select("b", 6);
    desk.keys(&["Return"]);

    (0..94).for_each(|number| cabinet.write(&format!("home/games/more/{number:02}.so"), ""));
    desk.has_cards(100);
    desk.xdotool(&["mousemove", "300", "200", "click", "--repeat", "110", "--delay", "5", "5"])
        .success();
    desk.host.until(|frame| frame["launcher"]["selected"] == "93");
    eventually("the previews to end", || desk.host.children().is_empty().then_some(()));

    fs::remove_dir_all(cabinet.path("home/games")).unwrap();
    desk.has_cards(4);
    desk.host.until(|frame| frame["launcher"]["selected"] == "undersea");
    assert!(!desk.close().contains("started"));
}

#[test]
fn results_are_kept_by_options_and_marked_if_rewound_and_their_replays_are_watched() {
    let cabinet = Cabinet::new();
    cabinet.write("home/games/probe.so", probe_build(1));
    let desk = Desk::open(&cabinet, &[]);
    desk.select("test-plugins", 5);
    desk.keys(&["Return"]);
    desk.playing("^Probe");
    desk.slowly(&["w", "x"]);
    let first = desk.stopped();
    desk.host.wait_for("started");
    desk.keys(&["Right", "Return"]);
    desk.restarted();
    desk.pause();
    desk.keys(&["Down", "Down", "Down", "Return", "Escape"]);
    desk.slowly(&["x"]);
    desk.stopped();
    desk.keys(&["Right", "Right", "Return"]);
    let card = desk.host.until(|frame| frame["launcher"]["results"] == 2);
    assert_eq!(card["launcher"]["saved"], Value::Null);

    let results = read_json(&cabinet, "home/results/test-plugins.json")["results"].clone();
    assert_eq!([&results[0]["assisted"], &results[1]["assisted"]], [false, true]);
    assert_eq!(
        (&results[0]["ticks"], &results[0]["options"]),
        (&json!(first), &json!({"balls": "12", "level": "1"}))
    );

    desk.keys(&["Up", "Right", "Right", "Right", "Return"]);
    assert_eq!(desk.stopped(), first);
    desk.close();
    assert_eq!(
        read_json(&cabinet, "home/results/test-plugins.json")["results"],
        results,
        "watching is no run"
    );

    // Each run was given the wins before it. A rewound one adds none, and `run` is given none.
    let replay = |place: usize| {
        format!(
            "--replay=home/replays/test-plugins/{}.replay",
            results[place]["replay"].as_str().unwrap()
        )
    };
    assert_eq!(
        [0, 1].map(|place| cabinet.run("test-plugins", &[&replay(place)])["state"]["wins"].clone()),
        [0, 1]
    );
    assert_eq!(read_json(&cabinet, "home/keepsakes/test-plugins.json")["values"]["wins"], "AQ==");
    assert_eq!(cabinet.run("test-plugins", &["--ticks=0"])["state"]["wins"], 0);
}

#[test]
fn the_mouse_alone_changes_a_setting_and_an_option_and_starts_a_game() {
    let cabinet = Cabinet::new();
    let desk = Desk::open(&cabinet, &[]);
    desk.has_cards(4);
    desk.click_on("Settings");
    let (_, row) = desk.place("Volume");
    desk.click_pixel(desk.place("◀").0, row);
    desk.click_on("Done");
    assert!(
        fs::read_to_string(cabinet.path("home/settings.toml"))
            .unwrap()
            .contains("\nvolume = 90  # ")
    );

    desk.click_on("Classic");
    desk.click_pixel(235, desk.place("Width").1);
    desk.click_on("▶  Play");
    desk.playing("^Mirror Maze");
    desk.close();
    assert_eq!(
        cabinet.run("maze", &["--replay=home/replays/maze.replay"])["state"]["plan"]["size"],
        json!([9, 8])
    );
}

#[test]
fn a_games_key_and_the_hosts_are_remapped_and_the_mouse_follows_the_settings() {
    let cabinet = Cabinet::new();
    cabinet.write(
        "home/settings.toml",
        "# Mine.\r\nMouse_Sensitivity = 200\r\ninvert_look = true\r\n",
    );
    let desk = Desk::open(&cabinet, &["play", &plugin("probe"), "--record=run.replay"]);
    desk.playing("^Probe");
    desk.keys(&["F1", "Down", "Return", "p", "Left", "Return", "F12", "Return", "x"]);
    desk.words("\"Win\" had X, and now has W.");
    desk.keys(&["F1"]);
    desk.slowly(&["x", "x"]);
    desk.input(&["mousemove_relative", "--", "-50", "-25"]);
    desk.host.played();
    desk.keys(&["p"]);
    desk.covered_by("pause");
    desk.keys(&["F11"]);
    desk.close();

    let state = &cabinet.run(&plugin("probe"), &["--replay=run.replay"]);
    assert_eq!(
        (&state["state"]["presses"], &state["outcome"]),
        (&json!(2), &json!("playing")),
        "X pushes, and no longer wins"
    );
    assert_eq!(state["state"]["gaze"], json!({"yaw_degrees": -12.0, "pitch_degrees": -6.0}));
    let settings = fs::read_to_string(cabinet.path("home/settings.toml")).unwrap();
    for line in [
        "# Mine.",
        "full_screen = true",
        "pause = [\"pad:Start\", \"P\"]",
        "push = [\"X\"]",
        "win = [\"pad:North\", \"W\"]",
    ] {
        assert!(settings.lines().any(|it| it == line), "{line} in {settings}");
    }
}
