//! Whatever a game does wrong ends in a message and the last good state.

use serde_json::{Value, json};

use crate::harness::{Cabinet, Ran, plugin};
use crate::process::{Running, eventually, is_alive};

const SOURCE: &str = include_str!("../plugins/examples/faulty.rs");

fn run(cabinet: &Cabinet, fault: &str, place: &str, more: &[&str]) -> Ran {
    let (fault, place) = (format!("--set=fault={fault}"), format!("--set=in={place}"));
    cabinet.call(
        &[&["run", &plugin("faulty"), "--ticks=50", "--autopilot", "--json", &fault, &place], more]
            .concat(),
    )
}

fn line_of(code: &str) -> String {
    format!("faulty.rs:{}", SOURCE.lines().position(|line| line.contains(code)).unwrap() + 1)
}

#[track_caller]
fn assert_says(value: &Value, words: &str) {
    assert!(value.as_str().is_some_and(|text| text.contains(words)), "{value} lacks {words:?}");
}

#[test]
fn each_kind_of_fault_is_named_with_its_line_and_the_last_good_tick_is_kept() {
    let cabinet = Cabinet::new();
    for (name, kind, words, code) in [
        ("panic", "panic", "a planned panic", "a planned panic"),
        ("abort", "crash", "aborted", "process::abort"),
        ("segfault", "crash", "segmentation fault", "write_volatile"),
        ("overflow", "crash", "stack overflow", ""),
        ("exit", "exit", "exit(3)", "process::exit"),
        ("loop", "hang", "within 2 seconds", "while black_box"),
    ] {
        let report = run(&cabinet, name, "update", &[]).failure(1, words).json();
        let fault = &report["fault"];
        assert_eq!((&fault["kind"], &fault["tick"]), (&json!(kind), &json!(30)), "{name}");
        assert_eq!(
            [&report["ticks"], &report["score"], &report["state"]["ticks"]],
            [30; 3],
            "{name}"
        );
        assert_says(&fault["message"], words);
        assert_says(&fault["summary"], "in `update`");
        assert_says(
            &fault["location"],
            &if code.is_empty() { "faulty.rs:".into() } else { line_of(code) },
        );
        fault["backtrace"]
            .as_array()
            .unwrap()
            .iter()
            .for_each(|frame| assert_says(&frame["file"], "faulty.rs"));
    }
}

#[test]
fn a_panic_in_any_callback_is_reported_in_a_runner_and_in_process() {
    let cabinet = Cabinet::new();
    for mode in [&[][..], &["--in-process"]] {
        for (place, words, ticks) in [
            ("start", "in `start`", 0),
            ("colliders", "in `colliders`", 30),
            ("collide", "in `collide`", 30),
            ("autopilot", "in `autopilot`", 30),
            ("draw", "in `draw`", 50),
            ("save", "while saving", 30),
            ("drop", "while dropping", 50),
        ] {
            let report = run(&cabinet, "panic", place, mode).failure(1, words).json();
            assert_eq!(report["ticks"], ticks, "{place}");
            assert_says(&report["fault"]["location"], &line_of("a planned panic"));
            assert_says(&report["fault"]["source"], "panic!(\"a planned panic\")");
        }
    }
}

#[test]
fn a_panic_while_restoring_is_reported() {
    let ran = Cabinet::new()
        .call(&["test", &plugin("faulty"), "--set=in=restore", "--ticks=20"])
        .failure(1, "");
    assert!(
        ran.stdout.contains("panicked while restoring its state")
            && ran.stdout.contains(&line_of("a planned panic")),
        "{ran:?}"
    );
}

#[test]
fn the_hang_limit_is_for_each_callback_and_not_for_a_tick() {
    // Both sides of the contact take 1.2 s.
    assert_eq!(run(&Cabinet::new(), "slow", "collide", &[]).success().json()["ticks"], 50);
}

#[test]
fn a_recording_shows_its_fault_again() {
    let cabinet = Cabinet::new();
    let first = run(&cabinet, "segfault", "update", &["--record=crash.replay"])
        .failure(1, "crashed")
        .json();
    let again = cabinet
        .call(&["run", &plugin("faulty"), "--replay=crash.replay", "--json"])
        .failure(1, "crashed")
        .json();
    assert_eq!((&first["fault"], &first["state_hash"]), (&again["fault"], &again["state_hash"]));
}

#[test]
fn mistakes_with_the_api_say_how_to_mend_them() {
    let cabinet = Cabinet::new();
    let run = |habit| cabinet.call(&["run", &plugin("impure"), "--ticks=100", "--set", habit]);
    run("habit=undeclared")
        .failure(1, "add it to `.controls(&[..])`")
        .failure(1, "at tests/plugins/examples/impure.rs:");
    run("habit=huge")
        .failure(1, "state cannot be saved, at tick 19: it is over the limit of 32 MB");
}

#[test]
fn killing_the_host_while_a_game_loops_for_ever_leaves_no_runner_and_no_copy() {
    let cabinet = Cabinet::new();
    let host = Running::start(&mut cabinet.command(&[
        "run",
        &plugin("faulty"),
        "--ticks=50",
        "--set=fault=loop",
    ]));
    host.wait_for("looping for ever");
    let [runner] = host.children()[..] else { panic!("there is not exactly one runner") };
    host.signal("KILL");
    eventually("the runner to end", || (!is_alive(runner)).then_some(()));

    let copies = || {
        walkdir::WalkDir::new(cabinet.path("home"))
            .into_iter()
            .flatten()
            .filter(|file| file.path().extension() == Some("so".as_ref()))
            .count()
    };
    assert_eq!(copies(), 1);
    drop(host);
    cabinet.run("starter", &["--ticks=1"]);
    assert_eq!(copies(), 0);
}

#[test]
fn keeping_too_much_or_asking_for_it_after_start_is_explained_at_the_games_line() {
    for (fault, words, code) in [
        ("hoard", "but at most 65536 can be kept", "ctx.keep("),
        ("reminisce", "`kept` works only in `start`", "ctx.kept::"),
    ] {
        let report = run(&Cabinet::new(), fault, "update", &[]).failure(1, words).json();
        assert_says(&report["fault"]["location"], &line_of(code));
    }
}
