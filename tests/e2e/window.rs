//! The real window, on a virtual display, with a virtual keyboard and mouse.

use std::fs;
use std::thread::sleep;

use cabinet_ui::Nav;
use serde_json::json;

use crate::desk::{A_MOMENT, Desk};
use crate::hand::Hand;
use crate::harness::{Cabinet, plugin, probe_build};

#[test]
fn the_launcher_starts_the_racer_which_is_steered_and_left_and_then_the_starter() {
    let cabinet = Cabinet::new();
    cabinet.write("home/settings.toml", "developer = true");
    let desk = Desk::open(&cabinet, &[]);
    desk.select("racer", 5);
    // Each mode offers only its own options, and neither offers the hidden ones.
    let hand = Hand { desk: &desk, pad: None };
    let offers = |option: &str| desk.host.until(|_| true)["words"][option].is_array();
    hand.go(Nav::Up, "1.  Flight school");
    assert!(!offers("Laps") && !offers("Pilot"));
    desk.keys(&["Up", "Right"]);
    hand.go(Nav::Down, "Laps");
    assert!(offers("Laps") && !offers("Level") && !offers("Pilot"));
    desk.keys(&["Left", "Return"]);
    desk.playing("^Space Racer - Cabinet$");
    // Past the countdown.
    desk.hold_for_ticks("Up+Left", 300);
    desk.keys(&["F1"]);
    desk.covered_by("controls");
    desk.keys(&["F1"]);
    desk.pause();
    desk.keys(&["Down", "Down", "Return"]);

    desk.window("^Cabinet$");
    desk.select("starter", 5);
    desk.keys(&["Return"]);
    desk.playing("^Starter - Cabinet$");
    desk.slowly(&["space"]);
    desk.pause();
    assert_eq!(desk.quit(), 0);

    let racer = &cabinet.run("racer", &["--replay=home/replays/racer.replay"])["state"];
    let ship = &racer["ships"][0];
    let yaw = ship["helm"]["nose"]["yaw_degrees"].as_f64().unwrap();
    assert!(yaw < -5.0 && ship["body"]["velocity"] != json!([0.0, 0.0, 0.0]), "{ship}");
    assert_eq!(racer["laps"], 2);
    let starter = &cabinet.run("starter", &["--replay=home/replays/starter.replay"])["state"];
    assert_eq!(
        (&starter["shape"], &starter["gaze"]["pitch_degrees"]),
        (&json!(1), &json!(-22.0)),
        "menus keep their own keys"
    );
}

#[test]
fn the_window_outlives_each_kind_of_fault() {
    let cabinet = Cabinet::new();
    for (fault, words) in
        [("panic", "panicked"), ("segfault", "crashed"), ("exit", "exited"), ("loop", "hung")]
    {
        let desk =
            Desk::open(&cabinet, &["play", &plugin("faulty"), &format!("--set=fault={fault}")]);
        desk.host.wait_for(words);
        assert_eq!([desk.stopped(), desk.pause()], [30; 2]);
        desk.keys(&["Down", "Return"]);
        desk.host.wait_for("started");
        desk.host.wait_for(words);
        desk.stopped();
        desk.pause();
        assert_eq!(desk.quit(), 1);
    }
}

#[test]
fn a_pause_stops_time_and_backspace_rewinds_it() {
    let cabinet = Cabinet::new();
    let desk = Desk::open(&cabinet, &["play", &plugin("probe"), "--record=run.replay"]);
    desk.playing("^Probe");
    desk.slowly(&["w"]);
    let paused = desk.pause();
    sleep(A_MOMENT);
    desk.keys(&["F1"]);
    assert_eq!(desk.covered_by("controls"), paused);
    sleep(A_MOMENT);
    desk.keys(&["Escape"]);
    assert_eq!(desk.covered_by("pause"), paused);
    desk.keys(&["Escape"]);

    desk.hold("BackSpace", |game| game["tick"] == 0);
    desk.input(&["mousemove_relative", "100", "0"]);
    desk.host.played();
    desk.pause();
    assert_eq!(desk.quit(), 0);
    let state = &cabinet.run(&plugin("probe"), &["--replay=run.replay"])["state"];
    assert_eq!(state["presses"], 0, "the press was rewound");
    assert!(
        state["gaze"]["yaw_degrees"].as_f64() > Some(5.0),
        "the mouse looks: {}",
        state["gaze"]
    );
}

#[test]
fn a_game_waits_while_its_window_has_lost_the_focus_and_no_key_sticks() {
    let cabinet = Cabinet::new();
    let desk = Desk::open(&cabinet, &["play", &plugin("probe"), "--record=run.replay"]);
    let window = desk.playing("^Probe");
    let root = desk.xdotool(&["search", "--maxdepth", "0", "--name", ""]).stdout;
    desk.input(&["keydown", "w"]);
    desk.host.played();
    desk.xdotool(&["windowfocus", root.trim()]).success();
    desk.host.until(|frame| frame["has_focus"] == false && frame["game"]["is_idle"] == true);
    let left = desk.host.tick();
    sleep(A_MOMENT);
    assert_eq!(desk.host.tick(), left);
    desk.xdotool(&["windowfocus", "--sync", &window]).success();
    desk.host.played();
    desk.pause();
    desk.xdotool(&["keyup", "w"]).success();
    assert_eq!(desk.quit(), 0);
    let state = &cabinet.run(&plugin("probe"), &["--replay=run.replay"])["state"];
    assert_eq!([&state["presses"], &state["releases"]], [1, 1]);
}

#[test]
fn the_win_screen_offers_the_next_level() {
    let cabinet = Cabinet::new();
    let desk = Desk::open(&cabinet, &["play", &plugin("probe"), "--record=run.replay"]);
    desk.playing("^Probe");
    desk.host.wait_for("started");
    desk.keys(&["x"]);
    desk.stopped();
    desk.keys(&["Return"]);
    desk.restarted();
    desk.pause();
    assert_eq!(desk.quit(), 0);
    assert_eq!(cabinet.run(&plugin("probe"), &["--replay=run.replay"])["state"]["level"], 2);
}

#[test]
fn a_loop_replays_its_input_on_new_code_and_is_saved_as_a_script_that_passes() {
    let cabinet = Cabinet::new();
    cabinet.write("game.so", probe_build(1));
    let desk = Desk::open(&cabinet, &["dev", "game.so", "--record=run.replay"]);
    desk.playing("^Probe");
    desk.keys(&["grave"]);
    let (first_button, second_button, row) = (545, 680, 646);
    desk.click(first_button, row);
    desk.slowly(&["w", "w"]);
    desk.click(second_button, row);
    desk.host.until(|frame| frame["game"]["is_looping"] == true);

    cabinet.write("game.so", probe_build(9003));
    desk.host.wait_for("this game has already started: lives");
    desk.host.played();
    desk.click(second_button - 30, row);
    desk.host.wait_for("Saved the loop");
    desk.keys(&["F9"]);
    desk.click(first_button, row);
    desk.pause();
    assert_eq!(desk.quit(), 0);

    assert!(fs::read_to_string(cabinet.path("loop-1.play")).unwrap().contains("key:W"));
    let looped = cabinet.run("game.so", &["--input=loop-1.play"]);
    assert_eq!((&looped["state"]["presses"], &looped["state"]["build"]), (&json!(2), &json!(9003)));
    let played = cabinet
        .call(&["run", "game.so", "--replay=run.replay", "--json"])
        .failure(1, "the game's code has changed")
        .json();
    assert_eq!(played["state"]["lives"], 9, "F9 applied the change to `start`");
}
