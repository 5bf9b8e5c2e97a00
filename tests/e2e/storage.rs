//! Saves, and what happens to a player's files when things go wrong.

use std::fs;
use std::process::Command;

use cabinet_native::block_on;
use plugin_api::Key;

use crate::desk::Desk;
use crate::harness::{BINARY, Cabinet, Ran, plugin, probe_build};
use crate::process::Running;
use crate::seat::Seat;

const SAVE: &str = "home/saves/test-plugins.save";

/// Pushes once, and returns the tick at which the pause menu opens.
fn push(desk: &Desk) -> u64 {
    desk.playing("^Probe");
    desk.slowly(&["w", "s"]);
    desk.pause()
}

fn limit_file_size(desk: &Desk) {
    Ran::of(Command::new("prlimit").args([
        "--fsize=200",
        "--core=0",
        "--pid",
        &desk.host.id().to_string(),
    ]))
    .success();
}

#[test]
fn a_run_is_continued_also_after_an_update_and_its_replay_is_whole() {
    let cabinet = Cabinet::new();
    cabinet.write("game.so", probe_build(1));
    cabinet.call(&["play", "game.so", "--continue"]).failure(2, "Probe has no run to continue");
    let mut ticks = Vec::new();
    for flags in [["--set=level=2"], ["--continue"]] {
        let desk = Desk::open(&cabinet, &[&["play", "game.so"], &flags[..]].concat());
        ticks.push(push(&desk));
        assert_eq!(desk.quit(), 0);
    }
    let replayed = cabinet.run("game.so", &["--replay", SAVE]);
    assert!(ticks[1] > ticks[0] && replayed["ticks"].as_u64() >= Some(ticks[1]));
    assert_eq!([&replayed["state"]["presses"], &replayed["state"]["level"]], [2, 2]);

    cabinet.write("game.so", probe_build(2));
    let desk = Desk::open(&cabinet, &["play", "game.so", "--continue"]);
    push(&desk);
    desk.keys(&["Escape", "x"]);
    desk.stopped();
    desk.close();
    assert!(!cabinet.path(SAVE).exists(), "a run that has ended has no save");
    let ended =
        cabinet.call(&["run", "game.so", "--replay=home/replays/test-plugins.replay", "--json"]);
    let ended = ended.failure(1, "first differs from its recording at tick 1").json();
    assert_eq!([&ended["state"]["presses"], &ended["state"]["build"]], [3, 2]);
    assert!(
        fs::read_to_string(cabinet.path("home/results/test-plugins.json"))
            .unwrap()
            .contains("\"assisted\": false")
    );
}

#[test]
fn each_bundled_game_goes_on_from_a_save_exactly_and_can_be_rewound_past_it() {
    for game in ["racer", "undersea", "maze", "shooter"] {
        let mut whole = Seat::new(game, 3, &[]);
        let early = whole.autopilot(130).snapshot();
        let mut resumed = whole.autopilot(200).resumed();
        let [whole, later] =
            [&mut whole, &mut resumed].map(|seat| seat.hold(&[Key::W], 50).snapshot());
        assert!(whole == later && !resumed.session.is_assisted(), "{game}");
        block_on(resumed.session.seek(130));
        assert!(
            resumed.snapshot() == early && resumed.wait(1).resumed().session.is_assisted(),
            "{game}"
        );
    }
}

/// Past a limit on the size of files, the system kills a process in the middle of its write.
#[test]
fn a_host_that_is_killed_in_the_middle_of_writing_loses_nothing_that_was_stored() {
    let cabinet = Cabinet::new();
    let play = |flags: &[&str]| {
        let mut command = cabinet.command(&[&["play", &plugin("probe")], flags].concat());
        // Nothing else may reach the limit first: PulseAudio makes a large file each time that the host
        // looks for a sound device, and Mesa writes a cache.
        command.env("ALSA_CONFIG_PATH", "/dev/null").env("MESA_SHADER_CACHE_DISABLE", "true");
        Desk::of(&mut command)
    };
    let desk = play(&[]);
    push(&desk);
    desk.keys(&["F11"]);
    desk.close();

    for (file, keys) in [(SAVE, &["Up", "Return"][..]), ("home/settings.toml", &["F11"])] {
        let (before, mut desk) = (fs::read(cabinet.path(file)).unwrap(), play(&["--continue"]));
        push(&desk);
        limit_file_size(&desk);
        desk.keys(keys);
        assert_eq!(desk.host.status(), -1);
        assert_eq!(fs::read(cabinet.path(&format!("{file}.part"))).unwrap().len(), 200);
        assert_eq!(fs::read(cabinet.path(file)).unwrap(), before);
    }
    let desk = play(&["--continue"]);
    push(&desk);
    desk.close();
    assert_eq!(cabinet.run(&plugin("probe"), &["--replay", SAVE])["state"]["presses"], 2);
    assert!(!cabinet.path(&format!("{SAVE}.part")).exists());
}

/// With that signal ignored, the write fails instead, as it does on a full disk.
#[test]
fn a_full_disk_or_a_home_that_cannot_be_written_gives_a_notice_and_play_goes_on() {
    for is_full in [true, false] {
        let cabinet = Cabinet::new();
        if !is_full {
            cabinet.write("home", "a file, so that not even root can make a folder here");
        }
        let mut command = Command::new("sh");
        command.args(["-c", "trap '' XFSZ; exec \"$@\"", "sh", BINARY, "play", &plugin("probe")]);
        let desk = Desk::of(command.env("CABINET_HOME", cabinet.path("home")));
        desk.playing("^Probe");
        limit_file_size(&desk);
        desk.keys(&["F11"]);
        assert!(desk.host.wait_for("cannot save").contains("settings.toml"));
        desk.keys(&["x"]);
        desk.host.wait_for("cannot save");
        desk.stopped();
        desk.pause();
        assert_eq!(desk.quit(), 0);
    }
}

#[test]
fn a_damaged_save_is_set_aside_and_a_newer_one_is_left_alone() {
    let cabinet = Cabinet::new();
    let resume = || cabinet.call(&["play", &plugin("probe"), "--continue"]);
    cabinet.write(SAVE, "Cabinet replay\n\x01cut sh");
    resume().failure(2, "test-plugins.save is damaged, and has been set aside");
    assert!(fs::read(cabinet.path(&format!("{SAVE}.damaged-1"))).unwrap().ends_with(b"cut sh"));

    cabinet.write(SAVE, "Cabinet replay\n\x02");
    resume().failure(2, "from a newer version of Cabinet");
    let desk = Desk::open(&cabinet, &["play", &plugin("probe")]);
    push(&desk);
    desk.close();
    assert_eq!(fs::read(cabinet.path(SAVE)).unwrap(), b"Cabinet replay\n\x02");
}

#[test]
fn a_version_that_cannot_draw_a_save_leaves_it_alone_and_one_that_can_names_what_it_resets() {
    let cabinet = Cabinet::new();
    let desk = Desk::open(&cabinet, &["play", &plugin("first_draft")]);
    desk.playing("^Draft");
    desk.close();
    let saved = fs::read(cabinet.path(SAVE)).unwrap();

    let resume = || cabinet.command(&["play", &plugin("second_draft"), "--continue"]);
    let mut desk = Desk::of(resume().env("BROKEN", "1"));
    desk.host.wait_for("this draft cannot draw");
    desk.host.signal("TERM");
    assert_eq!(desk.host.status(), 1);
    assert!(fs::read(cabinet.path(SAVE)).unwrap() == saved);
    drop(desk);
    Desk::of(&mut resume()).host.wait_for("Removed: coins");
}

#[test]
fn two_cabinets_on_one_game_both_keep_their_save_and_their_latest_replay() {
    let (cabinet, probe) = (Cabinet::new(), plugin("probe"));
    let desk = Desk::open(&cabinet, &["play", &probe, "--seed=1"]);
    push(&desk);
    let mut second = cabinet.command(&["play", &probe, "--seed=2", "--size=160x90"]);
    let mut second = Running::start(desk.display.connect(&mut second));
    second.played();
    second.signal("TERM");
    assert_eq!(second.status(), 0);
    let said = desk.close();

    let other = |kind: &str| {
        let files = fs::read_dir(cabinet.path(&format!("home/{kind}/test-plugins"))).unwrap();
        let mut names = files.map(|file| file.unwrap().path().display().to_string());
        names.find(|name| name.contains("other-")).unwrap()
    };
    let seed = |file: &str| cabinet.run(&probe, &["--replay", file])["seed"].clone();
    assert_eq!([SAVE, &other("saves")].map(seed), [1, 2]);
    assert_eq!(["home/replays/test-plugins.replay", &other("replays")].map(seed), [1, 2]);
    assert!(said.contains("--replay FILE"), "{said}");

    let desk = Desk::open(&cabinet, &["play", &probe, &format!("--continue={}", other("saves"))]);
    push(&desk);
    desk.close();
    assert_eq!([SAVE, &other("saves")].map(seed), [2, 1]);
}

#[test]
fn a_slip_in_the_settings_costs_only_its_own_line() {
    let cabinet = Cabinet::new();
    let typed = b"# caf\xe9\nfull_screen = False\nquality = low\nvolume = 80%\nvolume = 70\n";
    cabinet.write("home/settings.toml", typed);
    let ran = cabinet.call(&["doctor"]);
    assert!(
        ran.stderr.contains("line 5 is left out") && !ran.stderr.contains("damaged"),
        "{ran:?}"
    );
    assert_eq!(fs::read(cabinet.path("home/settings.toml")).unwrap(), typed);
}
