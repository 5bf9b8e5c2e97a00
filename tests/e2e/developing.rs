//! `cabinet new`, and `cabinet dev` on the project that it makes.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::harness::{Cabinet, Ran};
use crate::process::{Running, eventually};
use crate::project::Project;

const STEP: &str = "self.player.step(ctx.dt());";

fn dev(project: &Project, more: &[&str]) -> Running {
    let dev = Running::start(
        &mut project.command(&[&["dev", ".", "--headless", "--json"], more].concat()),
    );
    dev.event("started");
    dev
}

/// Saves code that reports, by panicking, which version of it is running.
fn announcing(source: &str, version: &str) -> String {
    source.replace(STEP, &format!("assert!(ctx.seed() > 0, \"version {version}\");"))
}

#[track_caller]
fn wait_for_version(dev: &Running, version: &str) {
    loop {
        let event: Value = serde_json::from_str(&dev.line()).unwrap();
        assert_ne!(event["event"], "build_failed", "{event}");
        if event["fault"]["message"] == format!("version {version}") {
            return;
        }
    }
}

#[test]
fn a_new_project_builds_locked_after_a_move_and_passes_clippy_and_its_tests() {
    let mut project = Project::new("Mön \"Jeu\" d'été");
    let moved = project.cabinet.path("else where");
    fs::rename(&project.folder, &moved).unwrap();
    project.folder = moved;
    let lock = project.read("Cargo.lock");
    Ran::of(&mut project.cargo(&["build"])).success();
    assert_eq!(project.read("Cargo.lock"), lock);
    Ran::of(&mut project.cargo(&["clippy", "--locked", "--", "-Dwarnings"])).success();

    let row = &Ran::of(&mut project.command(&["test", ".", "--json"])).success().json()[0];
    assert_eq!(
        (&row["id"], &row["checks"][3]["name"]),
        (&json!("mon-jeu-d-ete"), &json!("first-coin.play"))
    );
    assert!(project.folder.join("assets").is_dir());
}

#[test]
fn new_overwrites_nothing_and_update_keeps_the_old_api() {
    let cabinet = Cabinet::new();
    let read = |file| fs::read_to_string(cabinet.path(file)).unwrap();
    cabinet.write("taken/src/lib.rs", "mine");
    cabinet.call(&["new", "taken"]).failure(2, "already has src/lib.rs");
    assert_eq!(
        (read("taken/src/lib.rs"), cabinet.path("taken/Cargo.toml").exists()),
        ("mine".into(), false)
    );
    cabinet.call(&["new", "--update", "taken"]).failure(2, "no plugin-api folder");

    cabinet.write("cloned/.gitignore", "mine");
    cabinet.call(&["new", "cloned"]).success();
    assert_eq!(read("cloned/.gitignore"), "mine");
    let current = read("cloned/plugin-api/src/lib.rs");
    cabinet.write("cloned/plugin-api/src/lib.rs", "older");
    cabinet.call(&["new", "--update", "cloned"]).success();
    assert_eq!(
        [read("cloned/plugin-api/src/lib.rs"), read("cloned/.plugin-api-old-1/src/lib.rs")],
        [current, "older".into()]
    );
}

#[test]
fn the_score_survives_an_edit_a_syntax_error_a_crash_and_the_fix() {
    let project = Project::new("survivor");
    project.edit(&[(
        STEP,
        "self.player.step(ctx.dt()); if ctx.score() > 0 { println!(\"scored\"); }",
    )]);
    let dev = dev(&project, &["--input=tests/first-coin.play"]);
    dev.wait_for("scored");

    project.edit(&[
        ("    shape: usize,\n", "    lives: u8,\n    shape: usize,\n"),
        ("shape: 0,", "shape: 0, lives: 3,"),
        ("let up =", "let unused = 1; let up ="),
        ("Gaze::new(0.0, -22.0)", "Gaze::new(0.0, -40.0)"),
    ]);
    let edited = dev.event("swapped");
    assert!(edited["warnings"][0]["message"].as_str().unwrap().contains("unused"));
    let score = edited["score"].as_i64().unwrap();
    assert!(
        score > 0
            && edited["build_ms"].as_f64() > Some(0.0)
            && edited["swap_ms"].as_f64() > Some(0.0)
    );
    assert_eq!((&edited["state"]["lives"], &edited["reset"]), (&json!(3), &json!(["lives"])));
    assert_eq!(
        (&edited["state"]["gaze"]["pitch_degrees"], &edited["start_changed"]),
        (&json!(-22.0), &json!(["gaze.pitch_degrees"]))
    );

    project.edit(&[(STEP, "let oops = ;")]);
    let line =
        project.read("src/lib.rs").lines().position(|line| line.contains("oops")).unwrap() + 1;
    let failed = dev.event("build_failed");
    assert_eq!(
        (&failed["errors"][0]["file"], &failed["errors"][0]["line"]),
        (&json!("src/lib.rs"), &json!(line))
    );
    assert!(failed["tick"].as_u64() > edited["tick"].as_u64(), "the old build plays on");

    project.edit(&[("let oops = ;", "ctx.oops();")]);
    let message = dev.event("build_failed")["errors"][0]["message"].to_string();
    assert!(message.contains("plugin_api::Context"), "{message}");
    project.edit(&[("ctx.oops();", STEP)]);
    dev.event("unchanged");

    project.edit(&[(STEP, "ctx.add_score(-1000); let _ = SHAPES[usize::from(self.lives)];")]);
    dev.event("swapped");
    let fault = dev.event("fault");
    assert!(
        fault["fault"]["location"].as_str().unwrap().starts_with(&format!("src/lib.rs:{line}:"))
    );
    assert_eq!(fault["fault"]["backtrace"].as_array().unwrap().len(), 1, "{fault}");

    project.edit(&[("ctx.add_score(-1000); let _ = SHAPES[usize::from(self.lives)];", STEP)]);
    let fixed = dev.event("swapped");
    assert_eq!((&fixed["tick"], &fixed["state"]), (&fault["tick"], &fault["state"]));
    assert!(fixed["score"].as_i64().unwrap() >= score);
}

#[test]
fn the_last_saved_code_runs_however_it_was_saved() {
    let project = Project::new("restless");
    let source = project.read("src/lib.rs");
    let dev = dev(&project, &[]);
    let save = |version| project.write("src/lib.rs", &announcing(&source, version));
    for version in ["A", "B", "A"] {
        save(version);
        wait_for_version(&dev, version);
    }

    save("C");
    let is_build = |id: &u32| {
        let name = fs::read_to_string(format!("/proc/{id}/comm")).unwrap_or_default();
        name.starts_with("cargo") || name.starts_with("rustc")
    };
    eventually("a build to begin", || dev.children().into_iter().find(is_build));
    save("D");
    wait_for_version(&dev, "D");

    // An editor that saves by renaming, and then an old copy that is moved back into place.
    for (version, date) in
        [("E", SystemTime::now()), ("F", SystemTime::now() - Duration::from_secs(9000))]
    {
        project.write("src/.lib.rs.swp", &announcing(&source, version));
        File::options()
            .append(true)
            .open(project.folder.join("src/.lib.rs.swp"))
            .unwrap()
            .set_modified(date)
            .unwrap();
        fs::rename(project.folder.join("src/.lib.rs.swp"), project.folder.join("src/lib.rs"))
            .unwrap();
        wait_for_version(&dev, version);
    }
    project.write("notes.txt", "no source, so no build");
    dev.assert_no_event(Duration::from_secs(2));
}

#[test]
fn only_an_edit_to_the_games_known_files_is_built_without_cargo() {
    let project = Project::new("hasty");
    let source = project.read("src/lib.rs");
    let dev = dev(&project, &[]);
    let cargos_library = || fs::read(project.target().join("debug/libhasty.so")).unwrap();
    let save = |source: &str, version| {
        let before = cargos_library();
        project.write("src/lib.rs", &announcing(source, version));
        wait_for_version(&dev, version);
        if cargos_library() == before { "rustc" } else { "cargo" }
    };
    assert_eq!([save(&source, "A"), save(&source, "B")], ["cargo", "rustc"]);

    project.write("note.txt", "C");
    let included = r#"assert!(ctx.seed() > 0, "version {}", include_str!("../note.txt"));"#;
    assert_eq!(save(&source.replace(STEP, included), "C"), "cargo");
    project.write("note.txt", "D");
    wait_for_version(&dev, "D");

    let numbered = r#"assert!(ctx.seed() > 0, "version {}", env!("CARGO_PKG_VERSION"));"#;
    assert_eq!(save(&source.replace(STEP, numbered), "0.1.0"), "cargo");
    project.write("Cargo.toml", &project.read("Cargo.toml").replace("0.1.0", "0.2.0"));
    wait_for_version(&dev, "0.2.0");
}

#[test]
fn two_hosts_on_one_project_both_get_each_edit() {
    let project = Project::new("shared");
    let source = project.read("src/lib.rs");
    let hosts = [dev(&project, &[]), dev(&project, &[])];
    for version in ["A", "B"] {
        project.write("src/lib.rs", &announcing(&source, version));
        hosts.iter().for_each(|host| wait_for_version(host, version));
    }
}

#[test]
fn a_project_that_does_not_build_at_first_starts_once_it_does() {
    let project = Project::new("late");
    let manifest = project.read("Cargo.toml");
    project.write("Cargo.toml", "[package");
    Ran::of(&mut project.command(&["run", ".", "--ticks=1"])).failure(2, "Cargo.toml");
    let dev = Running::start(&mut project.command(&["dev", ".", "--headless", "--json"]));
    assert_eq!(dev.event("build_failed")["state"], Value::Null);
    project.write("Cargo.toml", &manifest.replace("cdylib", "rlib"));
    assert!(dev.event("build_failed")["errors"][0]["message"].as_str().unwrap().contains("cdylib"));
    project.write("Cargo.toml", &manifest);
    dev.event("started");
}

#[test]
fn a_panic_is_named_with_its_line_also_when_panics_abort() {
    let project = Project::new("aborter");
    project.edit(&[(STEP, "assert!(ctx.tick() < 70, \"too late\");")]);
    // Only the game's own crate needs the setting, which spares its dependencies a second build.
    let built = Ran::of(&mut project.cargo(&[
        "rustc",
        "--lib",
        "--message-format=json",
        "--",
        "-Cpanic=abort",
    ]))
    .success();
    let library = built.stdout.split('"').rfind(|word| word.ends_with("libaborter.so")).unwrap();
    let report = Ran::of(&mut project.command(&["run", library, "--ticks=100", "--json"]))
        .failure(1, "too late")
        .json();
    assert_eq!((&report["fault"]["kind"], &report["ticks"]), (&json!("panic"), &json!(70)));
    assert!(report["fault"]["location"].as_str().unwrap().starts_with("src/lib.rs:"));
}

#[test]
fn a_changed_record_layout_is_refused_in_one_sentence() {
    let project = Project::new("tinkerer");
    // Under another version, this copy is built beside the true one and does not replace it.
    project.write(
        "plugin-api/Cargo.toml",
        &project
            .read("plugin-api/Cargo.toml")
            .replace("version = \"1.0.0\"", "version = \"1.0.1\""),
    );
    project.write(
        "plugin-api/src/boundary/records.rs",
        &project
            .read("plugin-api/src/boundary/records.rs")
            .replace("glow: f32,\n        gloss: f32,", "gloss: f32,\n        glow: f32,"),
    );
    let ran = Ran::of(&mut project.command(&["run", ".", "--ticks=1"]))
        .failure(2, "built for another ABI");
    assert!(ran.stderr.lines().last().unwrap().starts_with("error: cannot load"));
}
