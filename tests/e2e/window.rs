//! The real window, on a virtual display, with a virtual keyboard and mouse.

use std::fs;
use std::thread::sleep;

use serde_json::json;

use crate::desk::{A_MOMENT, Desk};
use crate::harness::{Cabinet, plugin, probe_build};

#[test]
fn the_launcher_starts_the_racer_which_is_steered_and_left_and_then_the_starter() {
    let cabinet = Cabinet::new();
    let desk = Desk::open(&cabinet, &[]);
    desk.select("racer", 5);
    desk.keys(&["Up", "Up", "Left", "Return"]);
    desk.window("^Space Racer - Cabinet$");
    // Past the countdown.
    desk.hold("Up+Left", 6 * A_MOMENT);
    desk.keys(&["F1"]);
    desk.host.hear("covered by Some(Help");
    desk.keys(&["F1"]);
    desk.pause();
    desk.keys(&["Down", "Down", "Return"]);

    desk.window("^Cabinet$");
    desk.step_to("starter");
    desk.keys(&["Return"]);
    desk.window("^Starter - Cabinet$");
    desk.keys(&["space"]);
    sleep(A_MOMENT);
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
        desk.host.hear(words);
        sleep(A_MOMENT);
        assert_eq!(desk.pause(), 30);
        desk.keys(&["Down", "Return"]);
        desk.host.hear("started");
        desk.host.hear(words);
        desk.pause();
        assert_eq!(desk.quit(), 1);
    }
}

#[test]
fn a_pause_stops_time_and_backspace_rewinds_it() {
    let cabinet = Cabinet::new();
    let desk = Desk::open(&cabinet, &["play", &plugin("probe"), "--record=run.replay"]);
    desk.window("^Probe");
    desk.keys(&["w"]);
    sleep(2 * A_MOMENT);
    desk.pause();
    sleep(A_MOMENT);
    desk.keys(&["F1"]);
    let paused = desk.host.hear("covered by Some(Help");
    sleep(A_MOMENT);
    desk.keys(&["Escape"]);
    assert_eq!(desk.host.hear("covered by").rsplit(' ').next(), paused.rsplit(' ').next());
    desk.keys(&["Escape"]);

    desk.hold("BackSpace", 4 * A_MOMENT);
    desk.xdotool(&["sleep", "0.3", "mousemove_relative", "100", "0"]).success();
    sleep(A_MOMENT);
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
    let window = desk.window("^Probe");
    let root = desk.xdotool(&["search", "--maxdepth", "0", "--name", ""]).stdout;
    // A key that is down as the focus comes does not count, and the first frame is slow.
    let mut awaited = vec!["the focus came", "on screen after"];
    while !awaited.is_empty() {
        let line = desk.host.hear("");
        awaited.retain(|words| !line.contains(words));
    }
    // winit asks which keys are down only after it has reported the focus.
    sleep(A_MOMENT);
    desk.xdotool(&["keydown", "w"]).success();
    sleep(A_MOMENT);
    desk.xdotool(&["windowfocus", root.trim()]).success();
    let left = desk.host.hear("the focus went");
    sleep(2 * A_MOMENT);
    desk.xdotool(&["windowfocus", "--sync", &window]).success();
    let tick = |line: String| line.rsplit(' ').next().unwrap().parse::<u64>().unwrap();
    // One frame may have been under way, and a frame runs at most 15 ticks.
    assert!(tick(desk.host.hear("the focus came")) <= tick(left) + 15);
    sleep(A_MOMENT);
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
    desk.window("^Probe");
    desk.host.hear("started");
    desk.keys(&["x"]);
    sleep(2 * A_MOMENT);
    desk.keys(&["Return"]);
    desk.host.hear("started");
    sleep(A_MOMENT);
    desk.pause();
    assert_eq!(desk.quit(), 0);
    assert_eq!(cabinet.run(&plugin("probe"), &["--replay=run.replay"])["state"]["level"], 2);
}

#[test]
fn a_loop_replays_its_input_on_new_code_and_is_saved_as_a_script_that_passes() {
    let cabinet = Cabinet::new();
    cabinet.write("game.so", probe_build(1));
    let desk = Desk::open(&cabinet, &["dev", "game.so", "--record=run.replay"]);
    desk.window("^Probe");
    desk.keys(&["grave"]);
    sleep(A_MOMENT);
    let (first_button, second_button, row) = (545, 680, 646);
    desk.click(first_button, row);
    desk.keys(&["w", "w"]);
    desk.click(second_button, row);

    cabinet.write("game.so", probe_build(9003));
    desk.host.hear("this game has already started: lives");
    desk.click(second_button - 30, row);
    desk.host.hear("Saved the loop");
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
