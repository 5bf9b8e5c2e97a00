//! `run`, its flags and its messages.

use serde_json::json;

use crate::harness::{Cabinet, plugin};

#[test]
fn the_starter_moves_turns_its_camera_swaps_its_mesh_and_scores() {
    let script = "0 hold key:W\n40 release key:W\n50 tap key:Space\n60 hold key:ArrowRight\n120 release key:ArrowRight\n120 hold forward";
    let end = Cabinet::new().play("starter", script, &["--ticks", "130"]);
    let state = &end["state"];
    assert_eq!((&end["score"], &state["shape"]), (&json!(1), &json!(1)));
    assert!((state["gaze"]["yaw_degrees"].as_f64().unwrap() - 90.0).abs() < 0.01);
    let position = [0, 2].map(|axis| state["player"]["position"][axis].as_f64().unwrap());
    assert!((position[0] - 1.0).abs() < 0.01 && (position[1] + 4.0).abs() < 0.01, "{position:?}");
}

#[test]
fn the_starter_is_under_eighty_lines() {
    assert!(include_str!("../../plugins/starter/src/lib.rs").lines().count() < 80);
}

#[test]
fn standard_output_is_json_alone_in_a_runner_and_in_process() {
    let cabinet = Cabinet::new();
    let run = |more: &[&str]| {
        cabinet
            .call(&[&["run", &plugin("probe"), "--ticks", "200", "--json"], more].concat())
            .failure(0, "the probe starts")
            .json()
    };
    let report = run(&[]);
    assert_eq!(report, run(&["--in-process"]));
    assert_eq!(
        (&report["ticks"], &report["seed"], &report["outcome"], &report["fault"]),
        (&json!(200), &json!(0), &json!("playing"), &json!(null))
    );
    assert_ne!(report["state_hash"], run(&["--seed", "1"])["state_hash"]);
}

#[test]
fn a_run_stops_when_the_game_ends_and_options_reach_it() {
    let end = Cabinet::new().play(
        &plugin("probe"),
        "set level=3\n7 tap win\n900 expect outcome == won",
        &["--set", "Balls=2"],
    );
    assert_eq!((&end["ticks"], &end["state"]["level"]), (&json!(8), &json!(3)));
    assert_eq!(end["state"]["balls"].as_array().unwrap().len(), 2);
}

#[test]
fn presses_releases_look_and_pointer_reach_the_game() {
    let script = "0 tap push\n1 tap push\n5 hold push\n9 release push\n10 look 15 -200\n11 point 0 0  0 0 0  0 2 0";
    let state = &Cabinet::new().play(&plugin("probe"), script, &[])["state"];
    assert_eq!((&state["presses"], &state["releases"]), (&json!(3), &json!(3)));
    assert_eq!(state["gaze"], json!({"yaw_degrees": 15.0, "pitch_degrees": -89.0}));
    assert_eq!(state["pointed"], json!([0.0, 1.0, 0.0]));
}

#[test]
fn bad_usage_names_the_valid_choices_and_exits_with_2() {
    let cabinet = Cabinet::new();
    cabinet.write("control.play", "0 hold forward\n\n5 tap jump");
    cabinet.write("verb.play", "0 hold forward\r\n5 jump");
    cabinet.write("junk.replay", "junk");
    let faulty = plugin("faulty");
    for (args, words) in [
        (&["racr", "--ticks=1"][..], "the games are: maze, racer, "),
        (&["racer", "--ticks=1", "--set=lap=1"], "its options are: track, rivals, skill, laps"),
        (&["racer", "--ticks=1", "--set=laps=0"], "from 1 to 9"),
        (&["racer", "--ticks=1", "--set=laps"], "KEY=VALUE"),
        (&[&faulty, "--ticks=1", "--set=fault=fire"], "one of: panic, abort"),
        (
            &["starter", "--input=control.play"],
            "line 3: the game has no control \"jump\"; its controls are: forward, back",
        ),
        (&["starter", "--input=verb.play"], "line 2: \"jump\" is not a verb"),
        (&["starter", "--input=absent.play"], "cannot read \"absent.play\""),
        (&["starter", "--replay=junk.replay"], "not a Cabinet recording"),
        (&["starter", "--ticks=1", "--autopilot"], "no autopilot"),
        (&["starter", "--autopilot", "--input=verb.play"], "cannot be used with"),
        (&["starter", "--ticks=1", "--size=0x5"], "from 1 to 8192"),
        (&["starter", "--ticks=1", "--record=absent/run.replay"], "its folder does not exist"),
        (&["starter"], "--ticks"),
    ] {
        assert_eq!(cabinet.call(&[&["run", "--json"], args].concat()).failure(2, words).stdout, "");
    }
}

#[test]
fn with_no_display_a_window_is_refused_in_words() {
    let cabinet = Cabinet::new();
    cabinet.call(&[]).failure(2, "cannot open a window");
    cabinet.call(&["play", "starter"]).failure(2, "use `cabinet run`");
    cabinet.call(&["play", "racer", "--set", "lap=1"]).failure(2, "its options are: track, ");
}

#[test]
fn an_expectation_that_fails_or_is_not_reached_exits_with_1() {
    let cabinet = Cabinet::new();
    cabinet.write("wrong.play", "# nothing moves\n30 expect score >= 1");
    let ran = cabinet.call(&["run", "starter", "--input", "wrong.play", "--json"]);
    let report =
        ran.failure(1, "wrong.play: line 2, tick 30: expected score >= 1, but it is 0").json();
    assert_eq!(report["failures"].as_array().unwrap().len(), 1);
    cabinet
        .call(&["run", "starter", "--input", "wrong.play", "--ticks", "10"])
        .failure(1, "before this `expect` at 30");
}

#[test]
fn a_screenshot_shows_the_game_and_its_hud_with_no_display() {
    let cabinet = Cabinet::new();
    let picture = |more: &[&str]| {
        cabinet.run(
            "starter",
            &[&["--ticks=1", "--screenshot=shot.png", "--size=640x360"], more].concat(),
        );
        image::open(cabinet.path("shot.png")).unwrap().to_rgb8()
    };
    let white_in_corner = |image: &image::RgbImage| {
        image.enumerate_pixels().filter(|(x, y, p)| *x < 120 && *y < 40 && p.0 == [255; 3]).count()
    };
    let with_hud = picture(&[]);
    let [red, green, blue] = with_hud.get_pixel(320, 185).0;
    assert_eq!(with_hud.dimensions(), (640, 360));
    assert!(red < 100 && green > 150 && blue > 150, "the cyan block is in the middle");
    assert!(white_in_corner(&with_hud) > 100);
    assert_eq!(white_in_corner(&picture(&["--no-hud"])), 0);
}
