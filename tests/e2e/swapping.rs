//! `cabinet dev` on a library file that changes under it.

use std::fs::{self, File};
use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::harness::{Cabinet, plugin, probe_build};
use crate::process::Running;

fn dev(cabinet: &Cabinet, more: &[&str]) -> Running {
    cabinet.write("game.so", probe_build(1));
    let dev = Running::start(
        &mut cabinet.command(&[&["dev", "game.so", "--headless", "--json"], more].concat()),
    );
    let started = dev.event("started");
    let fields: Vec<&String> = started.as_object().unwrap().keys().collect();
    assert_eq!(fields, ["event", "tick", "score", "state", "game", "seed"]);
    dev
}

#[test]
fn a_library_written_slowly_cut_short_or_deleted_swaps_once_when_it_is_whole() {
    let cabinet = Cabinet::new();
    let dev = dev(&cabinet, &[]);
    let (path, new) = (cabinet.path("game.so"), probe_build(2));
    fs::remove_file(&path).unwrap();
    dev.assert_no_event(Duration::from_millis(1200));

    fs::write(&path, &new[..new.len() - 100]).unwrap();
    let cut = dev.event("build_failed");
    assert!(cut["errors"][0]["message"].as_str().unwrap().contains("cut short"));
    assert!(
        cut["tick"].as_u64().unwrap() > 0 && cut["state"]["build"] == 1,
        "the old build plays on"
    );

    let mut file = File::create(&path).unwrap();
    for piece in new.chunks(new.len() / 20) {
        sleep(Duration::from_millis(20));
        file.write_all(piece).unwrap();
    }
    drop(file);
    let swapped = dev.event("swapped");
    assert_eq!(swapped["state"]["builds"], swapped["tick"], "every tick so far ran on build 1");
    dev.assert_no_event(Duration::from_millis(1200));
}

#[test]
fn a_fault_stops_at_the_last_good_tick_and_a_fix_goes_on_from_there() {
    let cabinet = Cabinet::new();
    let mut dev = dev(&cabinet, &["--record=run.replay"]);
    dev.played();
    cabinet.write("game.so", probe_build(9002));
    assert_eq!(dev.event("fault")["stopped"], false, "code that cannot draw is never swapped in");

    cabinet.write("game.so", probe_build(9001));
    let (broken, fault) = (dev.event("swapped"), dev.event("fault"));
    assert_eq!(
        (&fault["tick"], &fault["state"], &fault["stopped"]),
        (&broken["tick"], &broken["state"], &true.into())
    );
    dev.assert_no_event(Duration::from_millis(300));

    cabinet.write("game.so", probe_build(1));
    let fixed = dev.event("swapped");
    assert_eq!(
        (&fixed["tick"], &fixed["state"], &fixed["score"]),
        (&fault["tick"], &fault["state"], &fault["score"])
    );
    dev.played();
    dev.signal("INT");
    assert_eq!(dev.status(), 0);
    assert!(
        cabinet.run("game.so", &["--replay=run.replay"])["ticks"].as_u64() > fixed["tick"].as_u64()
    );
}

#[test]
fn two_hundred_swaps_run_new_code_each_time_and_leave_nothing_behind() {
    let cabinet = Cabinet::new();
    let dev = dev(&cabinet, &[]);
    let held_now = || {
        let count =
            |folder: &str| fs::read_dir(format!("/proc/{}/{folder}", dev.id())).unwrap().count();
        let files = walkdir::WalkDir::new(cabinet.path("home")).into_iter().count();
        let libraries = fs::read_to_string(format!("/proc/{}/maps", dev.id()))
            .unwrap()
            .matches("/game-")
            .count();
        [count("fd"), count("task"), files, dev.children().len(), libraries]
    };
    // What an old build held is let go of in the background.
    let held = || (0..10).inspect(|_| dev.played()).map(|_| held_now()).min().unwrap();
    let (mut early, mut last_tick, mut last_sum) = (None, 0, 0);
    for build in 2..=201 {
        cabinet.write("game.so", probe_build(build));
        let swapped = dev.event("swapped");
        let (tick, sum) =
            (swapped["tick"].as_u64().unwrap(), swapped["state"]["builds"].as_u64().unwrap());
        assert_eq!(
            sum - last_sum,
            (tick - last_tick) * u64::from(build - 1),
            "the ticks since the last swap ran on its code"
        );
        (last_tick, last_sum) = (tick, sum);
        // Each build is given time to run, so that each has a stretch of the timeline.
        dev.played();
        if build == 40 {
            early = Some(held());
        }
    }
    assert_eq!(Some(held()), early);
}

#[test]
fn headless_dev_ends_at_the_tick_that_it_is_given() {
    let cabinet = Cabinet::new();
    assert_eq!(dev(&cabinet, &["--ticks=25", "--record=run.replay"]).status(), 0);
    assert_eq!(cabinet.run("game.so", &["--replay=run.replay"])["ticks"], 25);
}

#[test]
fn a_swap_names_what_arrives_in_part_and_offers_another_crates_value_whole() {
    let cabinet = Cabinet::new();
    cabinet.write("game.so", fs::read(plugin("first_draft")).unwrap());
    let dev = Running::start(&mut cabinet.command(&["dev", "game.so", "--headless", "--json"]));
    dev.event("started");
    cabinet.write("game.so", fs::read(plugin("second_draft")).unwrap());
    let swapped = dev.event("swapped");
    assert_eq!(
        swapped["reset"],
        json!(["gold", "fives", "list", "mood", "place", "tuple", "turn"])
    );
    assert_eq!(swapped["start_changed"], json!(["pond"]));
    dev.wait_for("Kept in part, as the new type holds less: fives, list");
}
