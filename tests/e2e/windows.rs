//! The package for Windows, under Wine. `scripts/test-windows` builds it, and runs these.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use serde_json::Value;

use crate::desk::{Desk, Display};
use crate::exported::{GAMES, LATE_STAGE, bundled, escapee, example, warmed};
use crate::harness::{Cabinet, Ran, checkout, mark_build};
use crate::process::{Running, eventually};

fn tested(file: &str) -> String {
    PathBuf::from(env::var_os("CABINET_TEST_WINDOWS").unwrap()).join(file).display().to_string()
}

/// A home, and a display for Wine's desktop. Wine ends with it.
struct Wine {
    cabinet: Cabinet,
    display_name: String,
    display: Option<Display>,
}

impl Wine {
    fn new() -> Self {
        let display = Display::new("800x600");
        let wine = Self {
            cabinet: Cabinet::new(),
            display_name: display.name.clone(),
            display: Some(display),
        };
        // Wine's own programs would otherwise keep the pipes of the command that started them.
        Command::new("wineserver").arg("--persistent").status().unwrap();
        wine.program("cmd", &["/c", "exit"]).status().unwrap();
        wine
    }

    fn program(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new("wine");
        command.arg(program).args(args).current_dir(self.cabinet.path(""));
        command.env("CABINET_HOME", "home").env("DISPLAY", &self.display_name);
        command
    }

    /// As a terminal starts it.
    fn command(&self, args: &[&str]) -> Command {
        self.program(&tested("cabinet.com"), args)
    }

    fn call(&self, args: &[&str]) -> Ran {
        Ran::of(&mut self.command(args))
    }

    fn meddle(&self, args: &[&str]) -> Command {
        self.program(&tested("meddle.exe"), args)
    }

    fn open(&mut self, args: &[&str]) -> Desk {
        Desk::on(self.display.take().unwrap(), self.command(args).arg("--size=640x360"))
    }

    /// Logs off, which must end it well.
    fn close(&mut self, mut desk: Desk) {
        Ran::of(&mut self.meddle(&["log-off"])).success();
        assert_eq!(desk.host.status(), 0);
        self.display = Some(desk.display);
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        for flag in ["--kill", "--wait"] {
            let _ = Command::new("wineserver").arg(flag).status();
        }
    }
}

fn probe_build(number: u32) -> Vec<u8> {
    mark_build(fs::read(tested("probe.dll")).unwrap(), number)
}

#[test]
#[ignore = "needs Wine"]
fn the_program_is_a_windowed_one_with_an_icon_and_needs_no_runtime() {
    let headers =
        Ran::of(Command::new("x86_64-w64-mingw32-objdump").args(["-p", &tested("cabinet.exe")]))
            .stdout;
    assert!(headers.contains("(Windows GUI)") && headers.contains("ID: 0x00000e"), "no icon group");
    for runtime in ["vcruntime", "msvcp", "libgcc", "libwinpthread"] {
        assert!(!headers.to_lowercase().contains(&format!("dll name: {runtime}")), "{runtime}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn with_no_angle_beside_it_es_says_where_to_put_that() {
    let picture = ["run", "starter", "--ticks=1", "--screenshot=a.png", "--graphics=gles"];
    Wine::new().call(&picture).failure(2, "libEGL.dll and libGLESv2.dll beside cabinet.exe");
}

#[test]
#[ignore = "needs Wine"]
fn a_terminal_gets_the_error_and_the_status_and_a_double_click_a_message_box() {
    let mut wine = Wine::new();
    wine.call(&["run", "größe", "--ticks=1"]).failure(2, "cannot find \"größe\"");
    let unseen = format!("{} play absent", tested("cabinet.exe"));
    let desk = Desk {
        host: Running::start(&mut wine.meddle(&["open", &unseen])),
        display: wine.display.take().unwrap(),
    };
    desk.xdotool(&["windowfocus", "--sync", &desk.window("^Cabinet$")]).success();
    let Desk { mut host, display } = desk;
    eventually("the box to close", || {
        Ran::of(display.connect(Command::new("xdotool").args(["key", "Return"])));
        (!crate::process::is_alive(host.id())).then_some(())
    });
    assert_eq!(host.status(), 2);
}

#[test]
#[ignore = "needs Wine"]
fn a_linux_replay_of_each_game_plays_exactly_and_is_drawn_alike() {
    let wine = Wine::new();
    let picture = ["--size=320x180", "--quality=low"];
    let modes = [&["--ticks=4000"][..], &[LATE_STAGE[0], LATE_STAGE[1], "--ticks=1200"]];
    for (game, mode) in GAMES.into_iter().flat_map(|game| modes.map(|mode| (game, mode))) {
        let flags = ["--autopilot", "--seed=3", "--record=run.replay", "--screenshot=linux.png"];
        let linux = wine.cabinet.run(game, &[&flags[..], mode, &picture].concat());
        let replay = ["run", game, "--replay=run.replay", "--json", "--screenshot=windows.png"];
        let windows = wine.call(&[&replay[..], &picture].concat()).success().json();
        for field in ["state_hash", "ticks", "warnings"] {
            assert_eq!(linux[field], windows[field], "{game}");
        }
        let [linux, windows] = ["linux.png", "windows.png"].map(|it| wine.cabinet.picture(it));
        assert!(crate::seat::difference(&linux, &windows, 20) < 0.5, "{game}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_linux_and_a_windows_player_finish_a_race_in_one_state() {
    let wine = Wine::new();
    let race = ["run", "racer", "--set=laps=1", "--autopilot", "--ticks=6000", "--json"];
    let mut host = Running::start(wine.cabinet.command(&race).arg("--host=127.0.0.1:0"));
    let address = host.wait_for("listening on ").replace("listening on ", "");
    let guest = Ran::of(wine.command(&race).args(["--join", &address])).success().json();
    let report: Value = serde_json::from_str(&host.line()).unwrap();
    assert_eq!((host.status(), &report["state_hash"]), (0, &guest["state_hash"]));
    assert!(guest["outcome"] != "playing" && guest["network"]["left"] == serde_json::json!([]));
}

#[test]
#[ignore = "needs Wine"]
fn each_kind_of_fault_is_named_and_all_but_an_abort_and_an_exit_with_their_line() {
    let wine = Wine::new();
    for (plugin, option, kind, words, source) in [
        ("faulty", "fault=panic", "panic", "a planned panic", "a planned panic"),
        ("faulty", "fault=segfault", "crash", "segmentation fault", "write_volatile"),
        ("faulty", "fault=overflow", "crash", "stack overflow", "recurse"),
        ("faulty", "fault=loop", "hang", "within 2 seconds", "while black_box"),
        ("faulty", "fault=abort", "crash", "aborted", ""),
        ("faulty", "fault=exit", "exit", "exit(3)", ""),
        ("greedy", "wants=stdin", "hang", "standard input", "read_line"),
        ("greedy", "wants=memory", "crash", "memory ran out", ""),
        ("greedy", "wants=allocation", "crash", "memory ran out", ""),
    ] {
        let library = tested(&format!("{plugin}.dll"));
        let report = wine
            .call(&["run", &library, "--ticks=300", "--json", "--set", option])
            .failure(1, words)
            .json();
        let fault = &report["fault"];
        assert!(fault["kind"] == kind && fault["source"].to_string().contains(source), "{fault}");
        assert!(report["ticks"].as_u64() >= Some(30), "{option}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_library_is_swapped_while_it_runs() {
    let wine = Wine::new();
    wine.cabinet.write("game.dll", probe_build(1));
    let dev = Running::start(&mut wine.command(&["dev", "game.dll", "--headless", "--json"]));
    dev.event("started");
    for build in 2..5 {
        dev.played();
        wine.cabinet.write("game.dll", probe_build(build));
        assert_eq!(dev.event("swapped")["state"]["build"], build - 1);
    }
}

#[test]
#[ignore = "needs Wine"]
fn test_and_inspect_draw_with_no_window() {
    let wine = Wine::new();
    let rows = wine.call(&[
        "test",
        "starter",
        "maze",
        "--ticks=100",
        "--size=160x90",
        "--screenshots=shots",
        "--json",
    ]);
    assert_eq!(rows.success().json()[1]["screenshot"], "shots\\02-maze.png");
    let cover = checkout("assets/racer/cover.png").display().to_string();
    wine.call(&["inspect", &cover, "--screenshot=shots/cover.png", "--size=160x90"]).success();
    for file in ["01-starter", "02-maze", "cover"] {
        let picture = wine.cabinet.picture(&format!("shots/{file}.png"));
        assert!(picture.pixels().collect::<std::collections::HashSet<_>>().len() > 200, "{file}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_game_is_packed_installed_and_run_by_long_and_odd_paths_on_another_drive() {
    let wine = Wine::new();
    let deep = format!("Zoë's games/{}", "a folder with a long name/".repeat(11));
    wine.cabinet.write(&format!("{deep}probe.dll"), probe_build(1));
    let home = format!("C:\\{}\\{}", std::process::id(), deep.replace('/', "\\"));
    let call = |args: &[&str]| Ran::of(wine.command(args).env("CABINET_HOME", &home)).success();
    let package = format!("{deep}prøbe.cabinet");
    call(&["pack", &format!("{deep}probe.dll"), "-o", &package]);
    call(&["install", &package, "--yes"]);
    assert_eq!(call(&["run", "test-plugins", "--ticks=5", "--json"]).json()["state"]["build"], 1);
    call(&["remove", "test-plugins"]);
}

#[test]
#[ignore = "needs Wine"]
fn a_file_that_another_program_holds_for_a_moment_is_waited_for() {
    let wine = Wine::new();
    wine.cabinet.write("game.dll", probe_build(1));
    wine.cabinet.write("run.replay", "");
    for file in ["game.dll", "run.replay"] {
        let scanner = Running::start(&mut wine.meddle(&["hold", file]));
        assert_eq!(scanner.line(), "held");
        wine.call(&["run", "game.dll", "--ticks=5", "--record=run.replay"]).success();
    }
}

#[test]
#[ignore = "needs Wine"]
fn the_launcher_plays_each_game_and_a_log_off_saves_it_to_be_continued() {
    let mut wine = Wine::new();
    let saved_at = |wine: &Wine, game: &str| {
        wine.cabinet.run(game, &[&format!("--replay=home/saves/{game}.save")])["ticks"]
            .as_u64()
            .unwrap()
    };
    for game in GAMES {
        let desk = wine.open(&[]);
        desk.select(game, 4);
        desk.keys(&["Return"]);
        desk.playing(" - Cabinet$");
        desk.hold_for_ticks("w", 20);
        wine.close(desk);
        assert!(saved_at(&wine, game) >= 20, "{game}");
    }
    let before = saved_at(&wine, "maze");
    let desk = wine.open(&["play", "maze", "--continue"]);
    desk.playing(" - Cabinet$");
    desk.host.played();
    wine.close(desk);
    assert!(saved_at(&wine, "maze") > before);
}

#[test]
#[ignore = "needs Wine"]
fn each_exported_game_and_example_replays_exactly() {
    let (wine, linux) = (Wine::new(), warmed());
    let sources = fs::read_dir(checkout("examples")).unwrap().map(|file| file.unwrap().path());
    let examples =
        sources.filter(|file| file.extension().is_some_and(|it| it == "rs")).map(|file| {
            let has_autopilot = fs::read_to_string(&file).unwrap().contains("fn autopilot");
            (example(file.file_stem().unwrap().to_str().unwrap()), has_autopilot)
        });
    let games = GAMES.map(|game| (bundled(game), true)).into_iter();
    let replay = format!("--record={}", wine.cabinet.path("run.replay").display());
    for (package, has_autopilot) in games.chain(examples).chain([(escapee().file, false)]) {
        let flags: &[&str] =
            if has_autopilot { &["--autopilot", "--ticks=20000"] } else { &["--ticks=300"] };
        let recorded = linux.run(&package, &[flags, &[&replay]].concat());
        assert!(recorded["outcome"] == "won" || !has_autopilot, "{package}");
        let replayed =
            wine.call(&["run", &package, "--replay=run.replay", "--json"]).success().json();
        assert_eq!(replayed, recorded, "{package}");
        assert_eq!(replayed["warnings"], serde_json::json!([]), "{package}");
    }
}

#[test]
#[ignore = "needs Wine"]
fn a_sandboxed_game_is_played_with_linux_and_its_faults_have_their_lines() {
    let (wine, game) = (Wine::new(), escapee().file);
    let flags = ["run", &game, "--ticks=300", "--json"];
    let mut host = Running::start(wine.cabinet.command(&flags).arg("--host=127.0.0.1:0"));
    let address = host.wait_for("listening on ").replace("listening on ", "");
    let guest = Ran::of(wine.command(&flags).args(["--join", &address])).success().json();
    let report: Value = serde_json::from_str(&host.line()).unwrap();
    assert_eq!((host.status(), &report["state_hash"]), (0, &guest["state_hash"]));

    for (way, words) in [
        ("write", "not supported"),
        ("exit", "called `exit`"),
        ("overflow", "stack overflow"),
        ("loop", "within 2 seconds"),
        ("memory", "memory ran out"),
    ] {
        let ran = Ran::of(wine.command(&flags).arg(format!("--set=way={way}"))).failure(1, words);
        assert!(ran.stderr.contains("at src/lib.rs:"), "{ran:?}");
    }
    assert!(!wine.cabinet.path("escaped.txt").exists());
}

#[test]
#[ignore = "needs Wine"]
fn a_standalone_folder_made_on_linux_starts_its_game() {
    let mut wine = Wine::new();
    let host = format!("--host-binary={}", tested("cabinet.exe"));
    wine.cabinet.call(&["export", &escapee().file, "--standalone", &host, "--out=Spiel"]).success();
    // Only Wine lacks this.
    fs::copy(tested("bcryptprimitives.dll"), wine.cabinet.path("Spiel/bcryptprimitives.dll"))
        .unwrap();
    let display = wine.display.take().unwrap();
    let desk = Desk::on(display, &mut wine.program("Spiel/Escapee.exe", &["--size=640x360"]));
    desk.playing("^Escapee$");
    wine.close(desk);
    assert!(wine.cabinet.path("home/standalone/escapee/saves/escapee.save").exists());
}
