//! A game that has been exported loses nothing.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::desk::Desk;
use crate::exported::{
    GAMES, LATE_STAGE, bundled, escapee, example, variant_of_escapee, warmed, with_module_rust,
};
use crate::harness::{Cabinet, Ran, checkout};
use crate::process::Running;
use crate::project::Project;

#[test]
fn each_game_wins_by_autopilot_in_the_state_that_it_reaches_natively() {
    let cabinet = warmed();
    for game in GAMES {
        let (package, flags) =
            (bundled(game), ["--autopilot", "--ticks=20000", "--record=run.replay"]);
        let (native, exported) = (cabinet.run(game, &flags), cabinet.run(&package, &flags));
        assert_eq!(
            [&exported["outcome"], &exported["warnings"]],
            [&json!("won"), &json!([])],
            "{game}"
        );
        assert_eq!(exported, native, "{game}");
        assert_eq!(cabinet.run(&package, &["--replay=run.replay"]), exported, "{game}");

        let flags = [&LATE_STAGE[..], &["--autopilot", "--ticks=900"]].concat();
        let native = cabinet.run(game, &flags);
        assert!(native["warnings"] == json!([]) && native["fault"].is_null(), "{game}");
        assert_eq!(cabinet.run(&package, &flags), native, "{game}");
    }
}

#[test]
fn it_prints_reads_its_own_files_and_is_compiled_only_once() {
    let (cabinet, game) = (Cabinet::new(), escapee().file);
    let [first, second] = [(); 2]
        .map(|()| cabinet.call(&["run", &game, "--ticks=9", "--seed=4", "--json"]).success());
    assert!(first.stderr.contains("getting Escapee ready") && !second.stderr.contains("ready"));
    assert_eq!(second.stderr, "it starts with seed 4 \\u001b[2J\nand says so twice\n");
    assert_eq!(second.json()["state"]["note"], "its own file");

    // A cleaner of caches may take any file, and a full disk may cut one short.
    for file in walkdir::WalkDir::new(cabinet.path("home/cache")).into_iter().flatten() {
        let _ = fs::write(file.path(), "");
    }
    assert_eq!(cabinet.run(&game, &["--ticks=9", "--seed=4"]), first.json());
}

#[test]
fn a_class_of_packages_is_marked_with_no_rust() {
    let cabinet = warmed();
    fs::copy(escapee().file, cabinet.path("Ana Müller.cabinet")).unwrap();
    cabinet.write("late.cabinet", &fs::read(escapee().file).unwrap()[..5000]);
    let mut test = cabinet.command(&[
        "test",
        "Ana Müller.cabinet",
        "late.cabinet",
        &example("bricks"),
        "--ticks=200",
        "--json",
    ]);
    let rows = Ran::of(test.env("PATH", "").env_remove("CARGO")).failure(1, "").json();
    let passed: Vec<&Value> = rows.as_array().unwrap().iter().map(|row| &row["passed"]).collect();
    assert_eq!(passed, [true, false, true], "{rows:#}");
    assert!(rows[1]["checks"].to_string().contains("not a whole Cabinet package"));
    assert!(rows[2]["screenshot"].is_string());
}

#[test]
fn two_players_of_one_package_end_in_one_state() {
    let (cabinet, game) = (warmed(), bundled("racer"));
    let race = ["run", &game, "--set=laps=1", "--autopilot", "--ticks=600", "--json"];
    let mut host = Running::start(cabinet.command(&race).arg("--host=127.0.0.1:0"));
    let address = host.wait_for("listening on ").replace("listening on ", "");
    let guest = Ran::of(cabinet.command(&race).args(["--join", &address])).success().json();
    let report: Value = serde_json::from_str(&host.line()).unwrap();
    assert_eq!((host.status(), &report["state_hash"]), (0, &guest["state_hash"]));
    assert_eq!(guest["ticks"], 600);
}

fn push(desk: &Desk, title: &str) {
    desk.playing(title);
    desk.slowly(&["w", "s"]);
}

#[test]
fn a_run_is_rewound_saved_and_continued_on_the_next_export() {
    let grown = [
        ("    presses: u32,", "    presses: u32, lives: u8,"),
        ("presses: 0,", "presses: 0, lives: 3,"),
    ];
    let (cabinet, first, second) =
        (Cabinet::new(), escapee().file, variant_of_escapee("grown", &grown).file);
    let desk = Desk::open(&cabinet, &["play", &first]);
    push(&desk, "^Escapee");
    desk.close();

    let desk = Desk::open(&cabinet, &["play", &second, "--continue"]);
    desk.host.until(|frame| frame["game"]["is_preparing"] == true);
    push(&desk, "^Escapee");
    desk.keys(&["x"]);
    let end = desk.stopped();
    let ended =
        cabinet.call(&["run", &second, "--replay=home/replays/escapee.replay", "--json"]).json();
    assert_eq!([&ended["state"]["presses"], &ended["state"]["lives"]], [2, 3]);
    assert!(cabinet.path("home/results/escapee.json").exists());
    desk.hold("BackSpace", |game| game["tick"].as_u64() < Some(end));
    desk.close();
}

#[test]
fn a_package_with_a_bundled_id_keeps_its_saves_apart() {
    let (cabinet, game) = (warmed(), bundled("racer"));
    let desk = Desk::open(&cabinet, &["play", &game]);
    desk.playing("^Space Racer");
    desk.close();
    assert!(
        cabinet.path("home/exported/saves/racer.save").exists()
            && !cabinet.path("home/saves").exists()
    );
    cabinet.call(&["install", &game]).failure(2, "part of Cabinet");
}

#[test]
fn it_is_installed_with_no_question_and_a_double_click_shows_it() {
    let (cabinet, game) = (warmed(), escapee().file);
    assert_eq!(cabinet.call(&["install", &game]).success().stderr, "");
    let list = cabinet.call(&["list", "--json"]).success().json();
    let last = list.as_array().unwrap().last().unwrap();
    assert_eq!(
        [&last["id"], &last["sandboxed"], &list[0]["sandboxed"]],
        [&json!("escapee"), &json!(true), &json!(false)]
    );
    cabinet.call(&["remove", "escapee"]).success();

    for _ in ["new", "installed already"] {
        let desk = Desk::open(&cabinet, &[&game]);
        let frame = desk.host.until(|frame| frame["launcher"]["selected"] == "escapee");
        assert_eq!(
            [&frame["dialog"], &frame["launcher"]["is_native"]],
            [&Value::Null, &json!(false)]
        );
        desk.keys(&["Return"]);
        desk.playing("^Escapee");
        desk.close();
    }
}

#[test]
fn a_standalone_folder_starts_straight_into_its_game_and_has_its_own_saves() {
    let cabinet = warmed();
    cabinet.call(&["export", &escapee().file, "--standalone", "--out=For Sam"]).success();
    let licences = fs::read_to_string(cabinet.path("For Sam/LICENCES.txt")).unwrap();
    assert!(
        ["Cabinet is under", "==== wasmtime-", "==== glam-", "Font"]
            .iter()
            .all(|it| licences.contains(it))
    );
    let open = || {
        let mut command = Command::new(cabinet.path("For Sam/Escapee"));
        Desk::of(command.current_dir("/").env("CABINET_HOME", cabinet.path("home")))
    };
    let desk = open();
    push(&desk, "^Escapee$");
    desk.close();

    let desk = open();
    push(&desk, "^Escapee$");
    desk.pause();
    desk.keys(&["Down", "Down", "Return"]);
    let frame = desk.host.until(|frame| frame["launcher"]["saved"].is_u64());
    assert_eq!(frame["launcher"]["cards"], 1);
    desk.close();
    let save = "--replay=home/standalone/escapee/saves/escapee.save";
    assert_eq!(cabinet.run("For Sam/Escapee.cabinet", &[save])["state"]["presses"], 2);
    assert!(!cabinet.path("home/saves").exists());

    let with_text =
        ["export", "For Sam/Escapee.cabinet", "--standalone", "--host-binary=For Sam/LICENCES.txt"];
    cabinet.call(&with_text).failure(2, "it is not a Cabinet");
}

#[test]
fn what_cannot_be_exported_gets_a_sentence_with_the_fix_and_no_file() {
    let project = Project::new("stuck");
    let export = |words: &str, status: i32, change: &dyn Fn(&mut Command)| {
        let mut command = project.command(&["export"]);
        change(with_module_rust(&mut command));
        let ran = Ran::of(&mut command).failure(status, words);
        assert!(!project.folder.join("stuck.cabinet").exists());
        ran.stderr
    };
    project.edit(&[(
        "fn update(&mut self, ctx: &mut Context) {",
        "fn update(&mut self, ctx: &mut Context) { std::time::Instant::now();",
    )]);
    assert!(
        export("nothing is exported, as the game panicked in `update`", 1, &|_| {})
            .contains("use `ctx.time()`")
    );

    let manifest = project.read("Cargo.toml");
    project.write(
        "Cargo.toml",
        &manifest.replace("[dependencies]", "[dependencies]\npipes = { path = \"pipes\" }"),
    );
    project
        .cabinet
        .write("stuck/pipes/Cargo.toml", "[package]\nname = \"pipes\"\nedition = \"2024\"");
    project.cabinet.write("stuck/pipes/src/lib.rs", "pub use std::os::unix::net::UnixStream;");
    export("the crate `pipes` cannot be built for WebAssembly; do without it", 2, &|_| {});

    // To this rustc, the target's library is missing.
    let lacking = project.cabinet.path("lacking");
    fs::write(&lacking, "#!/bin/sh\ncase \"$*\" in *crate-name\\ pipes*) set -- \"$@\" --sysroot=/ ;; esac\nexec \"$@\"\n").unwrap();
    fs::set_permissions(&lacking, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    export("run `rustup target add wasm32-unknown-unknown`", 2, &|command| {
        _ = command.env("RUSTC_WRAPPER", &lacking)
    });

    fs::remove_file(project.folder.join("plugin-api/src/boundary/exports.rs")).unwrap();
    export("run `cabinet new --update .`", 2, &|_| {});
}

#[test]
fn the_starter_is_a_small_package_with_a_cover_and_no_word_of_its_authors_folders() {
    let project = Project::new("tiny");
    Ran::of(with_module_rust(&mut project.command(&["export"]))).success();
    let file = fs::File::open(project.folder.join("tiny.cabinet")).unwrap();
    assert!(file.metadata().unwrap().len() < 300_000);
    let mut zip = zip::ZipArchive::new(file).unwrap();
    assert!(zip.by_name("assets/cover.png").is_ok());
    let mut module = Vec::new();
    std::io::copy(&mut zip.by_name("tiny.wasm").unwrap(), &mut module).unwrap();
    let text = String::from_utf8_lossy(&module);
    for folder in
        [project.folder.clone(), std::env::home_dir().unwrap().join(".cargo"), checkout("")]
    {
        assert!(!text.contains(folder.to_str().unwrap()), "{folder:?}");
    }
}
