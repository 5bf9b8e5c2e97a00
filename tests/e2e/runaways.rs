//! Games that take too much memory or time, and those that only seem to.

use std::fs;

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::harness::{Cabinet, Ran, plugin};
use crate::process::{Running, eventually};

/// Mesa ends a loop after 65,535 rounds, so this takes minutes for a small picture.
pub const ENDLESS_SHADER: &str = "vec3 effect(vec2 uv) {
    vec3 sum = vec3(uv, 0.5);
    while (sum.x > -2.0) {
        for (int i = 0; i < 8; i++) sum = sin(sum * 3.0 + noise(sum.xy).rgb);
    }
    return sum;
}";

fn run(cabinet: &Cabinet, wants: &str, more: &[&str]) -> Ran {
    let wants = format!("--set=wants={wants}");
    cabinet.call(&[&["run", &plugin("greedy"), "--ticks=300", "--json", &wants], more].concat())
}

#[track_caller]
fn assert_says(value: &Value, words: &str) {
    assert!(value.to_string().contains(words), "{value} lacks {words:?}");
}

#[test]
fn a_state_that_outgrows_its_limit_is_warned_of_and_kept_at_the_last_tick_that_fits() {
    let report = run(&Cabinet::new(), "state", &[]).failure(1, "over the limit of 32 MB").json();
    let fits = (14 << 20) / 100_005;
    assert_eq!([&report["ticks"], &report["fault"]["tick"], &report["state"]["ticks"]], [fits; 3]);
    assert_says(&report["fault"]["message"], "The field that grew is `state.diary`");
    assert_says(&report["warnings"], "`state.diary` is growing");
}

#[test]
fn each_runaway_is_stopped_with_its_own_cause() {
    let cabinet = Cabinet::new();
    for (wants, cause) in [
        ("memory", "memory ran out: a game may use 2 GB"),
        ("allocation", "memory ran out: memory allocation of"),
        ("stdin", "waiting for standard input"),
        ("colliders", "too many of its 10000 colliders overlap"),
    ] {
        let ran = run(&cabinet, wants, &[]).failure(1, cause);
        assert!(!ran.stderr.contains("never ends"), "{}", ran.stderr);
        let kept = ran.json()["ticks"].as_u64().unwrap();
        assert!(
            if wants == "memory" { (40..100).contains(&kept) } else { kept == 30 },
            "{wants}: {kept}"
        );
    }
}

#[test]
fn slow_loading_and_a_busy_machine_are_no_hang() {
    for wants in ["loading", "patience"] {
        assert_eq!(run(&Cabinet::new(), wants, &[]).success().json()["ticks"], 300);
    }
}

#[test]
fn text_whose_size_keeps_changing_does_not_fill_the_host() {
    let cabinet = Cabinet::new();
    let bench = ["bench", &plugin("greedy"), "--set=wants=text", "--headless", "--frames=20"];
    let mut host = Running::start(&mut cabinet.command(&bench));
    let mut peak_kilobytes = 0;
    while let Ok(status) = fs::read_to_string(format!("/proc/{}/status", host.id()))
        && let Some((_, rest)) = status.split_once("VmHWM:")
    {
        peak_kilobytes = rest.split_whitespace().next().unwrap().parse().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert_eq!(host.status(), 0);
    assert!((1..500_000).contains(&peak_kilobytes), "{peak_kilobytes} kB");
}

#[test]
fn what_a_killed_install_leaves_is_cleared_by_the_next_command() {
    let cabinet = Cabinet::new();
    cabinet.write("home/unpacking-a1b2c3/new/assets/half.png", "");
    cabinet.write("home/saves/racer.save", "");
    cabinet.run("starter", &["--ticks=1"]);
    assert!(!cabinet.path("home/unpacking-a1b2c3").exists());
    assert!(cabinet.path("home/saves/racer.save").exists());
}

#[test]
fn an_endless_shader_ends_at_the_time_limit_with_the_result_so_far() {
    let cabinet = Cabinet::new();
    cabinet.write("assets/endless.glsl", ENDLESS_SHADER);
    let flags = ["--assets=assets", "--screenshot=shot.png", "--time-limit=2"];
    let report = run(&cabinet, "shader", &flags).failure(1, "time limit of 2 s").json();
    assert_eq!(report["ticks"], 300);
}

#[test]
fn a_window_that_is_stuck_in_a_shader_saves_its_game_and_can_be_ended() {
    let cabinet = Cabinet::new();
    cabinet.write("assets/endless.glsl", ENDLESS_SHADER);
    let (game, save) = (plugin("greedy"), "home/saves/test-plugins.save");
    let display = crate::desk::Display::new("640x360");
    let mut play = cabinet.command(&["play", &game, "--set=wants=shader", "--assets=assets"]);
    let desk = Desk { host: Running::start(display.connect(&mut play)), display };
    desk.host.wait_for("a frame is taking seconds to draw");
    eventually("the save", || cabinet.path(save).exists().then_some(()));
    desk.close();
    assert!(cabinet.run(&game, &["--replay", save])["ticks"].as_u64() > Some(30));
}

#[test]
fn what_is_wrong_with_a_drawing_or_an_instant_end_reaches_the_json() {
    let cabinet = Cabinet::new();
    for (wants, words) in
        [("camera", "NaN"), ("lights", "over 4,096 lights"), ("nothing", "first tick")]
    {
        let option = format!("--set=wants={wants}");
        let test = ["test", &plugin("greedy"), "--json", "--ticks=20", "--size=16x9", &option];
        let rows = cabinet.call(&test).success().json();
        assert_says(&rows[0]["warnings"], words);
        if wants == "nothing" {
            assert_eq!([&rows[0]["score"], &rows[0]["outcome"]], [&json!(0), &json!("lost")]);
        } else {
            assert_says(&run(&cabinet, wants, &[]).success().json()["warnings"], words);
        }
    }
}
