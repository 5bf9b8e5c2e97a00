//! `cabinet test`.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Cabinet, Ran, checkout, plugin};

pub fn first_failure(row: &Value) -> (&str, &str) {
    let check =
        row["checks"].as_array().unwrap().iter().find(|check| check["passed"] == false).unwrap();
    (check["name"].as_str().unwrap(), check["message"].as_str().unwrap())
}

#[test]
fn sound_games_pass_and_bundled_ones_play_their_own_scripts() {
    let cabinet = Cabinet::new();
    // The swarm is a benchmark, with nothing to play.
    let folders = fs::read_dir(checkout("plugins")).unwrap().map(Result::unwrap);
    let bundled = folders.filter(|folder| folder.file_name() != "swarm").map(|folder| {
        (
            folder.file_name().into_string().unwrap(),
            fs::read_dir(folder.path().join("tests")).unwrap().count(),
        )
    });
    let games: Vec<_> = bundled.chain([(plugin("probe"), 0), (plugin("impure"), 0)]).collect();
    // The limit is by the clock, and these are unoptimised builds on a machine that may be busy.
    let mut test = cabinet.command(&["test", "--json", "--size=320x180", "--time-limit=900"]);
    let rows = Ran::of(test.args(games.iter().map(|(game, _)| game))).success().json();
    for (number, (_, scripts)) in games.iter().enumerate() {
        let (row, checks) = (&rows[number], 3 + scripts);
        assert_eq!(row["warnings"], json!([]));
        assert_eq!(
            (&row["passed"], row["checks"].as_array().unwrap().len()),
            (&json!(true), checks)
        );
        assert_eq!(
            image::image_dimensions(row["screenshot"].as_str().unwrap()).unwrap(),
            (320, 180)
        );
    }
}

#[test]
fn each_bad_habit_is_found_with_its_first_tick_its_field_and_its_usual_cause() {
    let cabinet = Cabinet::new();
    for (habit, check, finding, cause) in [
        ("hashmap", "two runs agree", "at tick 20 of seed 0, `state.value` is", "HashMap"),
        ("clock", "two runs agree", "at tick 20 of seed 0, `state.value` is", "the wall clock"),
        ("hidden-clock", "two runs agree", "at tick 20 of the autopilot's run", "the wall clock"),
        (
            "cell",
            "two runs agree",
            "at tick 1 of seed 0, `state.draws` is 0, but 1",
            "`draw` changes",
        ),
        (
            "static",
            "save and restore",
            "at tick 20 of seed 0, `state.value` is 18, but 19",
            "a static",
        ),
        (
            "skip",
            "save and restore",
            "at tick 20 of seed 0, `state.value` is 19, but 20",
            "serde(skip)",
        ),
        ("nan", "random input", "at tick 20 of seed 0, `state.aim.0` is NaN", "normalize_or_zero"),
        ("rare-panic", "random input", "two keys at once", "impure.rs:"),
    ] {
        let rows = cabinet
            .call(&[
                "test",
                &plugin("impure"),
                "--json",
                "--size=16x9",
                &format!("--set=habit={habit}"),
            ])
            .failure(1, "")
            .json();
        let (name, message) = first_failure(&rows[0]);
        assert!(
            name == check && message.contains(finding) && message.contains(cause),
            "{habit}: {name}: {message}"
        );
    }
}

#[test]
fn a_slow_game_is_stopped_at_the_time_limit() {
    let args = [
        "test",
        &plugin("faulty"),
        "--json",
        "--set=fault=slow",
        "--set=in=draw",
        "--time-limit=1",
    ];
    let rows = Cabinet::new().call(&args).failure(1, "").json();
    assert!(first_failure(&rows[0]).1.contains("time limit of 1 s"));
}

#[test]
fn an_empty_script_does_not_pass() {
    let cabinet = Cabinet::new();
    cabinet.write("scripts/later.play", "# to be written\n");
    let rows = cabinet
        .call(&["test", "starter", "--scripts=scripts", "--ticks=1", "--json"])
        .failure(1, "")
        .json();
    assert_eq!(first_failure(&rows[0]), ("later.play", "the script is empty, so it tests nothing"));
}

#[test]
fn a_teachers_own_mistakes_are_reported_once() {
    let cabinet = Cabinet::new();
    cabinet.write("empty/notes.txt", "");
    cabinet.write("typo/a.play", "\n5 hodl forward");
    for (folder, words) in
        [("absent", "cannot read"), ("empty", "no *.play scripts"), ("typo", "a.play\": line 2")]
    {
        cabinet.call(&["test", "starter", "racer", "--scripts", folder]).failure(2, words);
    }
    cabinet.call(&["test", "nothing"]).failure(2, "the games are");
}
