//! `cabinet test` on what a class hands in.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::checking::first_failure;
use crate::harness::{Cabinet, Ran, plugin};
use crate::process::Running;
use crate::project::Project;
use crate::runaways::ENDLESS_SHADER;

const SCORES: &str = "ctx.add_score(1);";
const UPDATES: &str = "fn update(&mut self, ctx: &mut Context) {";
const DRAWS: &str = "fn draw(&self, frame: &mut Frame) {";
const FORMULA: &str = "=SUM(1,2) <b>é";

/// The ways in which a project arrives.
#[derive(Clone, Copy)]
enum Form {
    Folder,
    Below,
    NoApi,
    NoLock,
    Loose,
    Zip,
    ZipFromWindows,
    ZipInFolder,
}
use Form::*;

/// Hands in the starter, with this code after those words. Every package has the same name.
fn hand_in(cabinet: &Cabinet, student: &str, form: Form, (words, code): (&str, &str)) -> String {
    let (given, game) = (format!("class/{student}"), format!("work/{student}/game"));
    cabinet.call(&["new", &game]).success();
    let (game, path) = (cabinet.path(&game), cabinet.path(&given));
    let source = fs::read_to_string(game.join("src/lib.rs")).unwrap();
    assert!(source.contains(words));
    fs::write(game.join("src/lib.rs"), source.replace(words, &format!("{words} {code}"))).unwrap();
    fs::write(game.join("assets/endless.glsl"), ENDLESS_SHADER).unwrap();
    fs::create_dir_all(&path).unwrap();
    match form {
        NoApi => fs::remove_dir_all(game.join("plugin-api")).unwrap(),
        NoLock => fs::remove_file(game.join("Cargo.lock")).unwrap(),
        _ => {}
    }
    match form {
        Folder | NoApi | NoLock => fs::rename(game, path).unwrap(),
        Below => fs::rename(game, path.join("final version")).unwrap(),
        Loose => fs::rename(game.join("src/lib.rs"), path.join("lib.rs")).unwrap(),
        ZipInFolder => zip(&game, &path.join("Project.ZIP"), "/", "\n"),
        Zip | ZipFromWindows => {
            let (separator, line_end) = if let Zip = form { ("/", "\n") } else { ("\\", "\r\n") };
            zip(&game, &path.with_added_extension("zip"), separator, line_end);
            return given + ".zip";
        }
    }
    given
}

fn zip(folder: &Path, to: &Path, separator: &str, line_end: &str) {
    let mut zip = zip::ZipWriter::new(File::create(to).unwrap());
    for (name, bytes) in files(folder.parent().unwrap()) {
        let name = name.to_str().unwrap().replace('/', separator);
        let text = str::from_utf8(&bytes).map(|text| text.replace('\n', line_end).into_bytes());
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_ref().unwrap_or(&bytes)).unwrap();
    }
    zip.start_file("__MACOSX/Cargo.toml", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
}

fn files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let read = |path: &Path| Some((path.strip_prefix(folder).ok()?.into(), fs::read(path).ok()?));
    entries.filter_map(|entry| read(entry.path())).collect()
}

/// Returns each submission, with words that its first failure must have.
fn thirty(cabinet: &Cabinet) -> Vec<(String, Option<&'static str>)> {
    let forms = [Folder, Below, NoApi, NoLock, Loose, Zip, ZipFromWindows, ZipInFolder];
    let mut edits = vec![((SCORES, ""), None); 15];
    for (place, edit) in [
        ((SCORES, SCORES), Some("but it is 2")),
        ((SCORES, "let"), Some("src/lib.rs:")),
        ((SCORES, "panic!(\"<script>alert(1)</script>\");"), Some("<script>alert(1)")),
        ((SCORES, "while std::hint::black_box(true) {}"), Some("a loop that never ends")),
        ((UPDATES, "vec![1_u8; 1 << 25].leak();"), Some("memory ran out")),
        ((SCORES, "std::io::stdin().lines().next();"), Some("waiting for standard input")),
        ((SCORES, "std::process::exit(0);"), Some("exit(0)")),
        ((DRAWS, "frame.effect(\"endless.glsl\");"), Some("the picture was not drawn")),
        ((SCORES, "std::fs::write(\"scores.txt\", \"1\").unwrap();"), None),
        ((SCORES, "std::fs::read(\"assets/coin.ogg\").unwrap();"), None),
        ((DRAWS, "frame.light(Vec3::NAN, Color::WHITE, 1.0);"), None),
    ]
    .into_iter()
    .enumerate()
    {
        edits.insert(2 * place + 1, edit);
    }
    let hand_in_next = |(number, (edit, failure))| {
        (hand_in(cabinet, &format!("student-{number}"), forms[number / 2 % 8], edit), failure)
    };
    let mut class: Vec<_> = edits.into_iter().enumerate().map(hand_in_next).collect();
    fs::copy(cabinet.path("class/student-0/src/lib.rs"), cabinet.path("class/one file.rs"))
        .unwrap();
    cabinet.write("class/cut.zip", "PK");
    cabinet.write("class/nothing/notes.txt", "");
    class.extend([
        ("class/one file.rs".into(), None),
        ("class/cut.zip".into(), Some("not a whole zip")),
        ("class/nothing".into(), Some("has no Cargo.toml")),
        (FORMULA.into(), Some("no such game")),
    ]);
    class
}

#[test]
fn thirty_mixed_submissions_are_each_marked_by_their_own_code_and_left_as_they_were() {
    let project = Project::new("teacher");
    let cabinet = &project.cabinet;
    cabinet.write("marking/coin.PLAY", "0 hold forward\n45 expect score == 1");
    let class = thirty(cabinet);
    let handed_in = files(&cabinet.path("class"));
    // The shared build is kept from one run of the tests to the next.
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("class");
    fs::create_dir_all(home.join(".cargo")).unwrap();
    fs::copy(cabinet.path(".cargo/config.toml"), home.join(".cargo/config.toml")).unwrap();
    let mut test = cabinet.command(&["test", "--scripts=marking", "--screenshots=shots", "--json"]);
    test.args([
        "--csv=marks.csv",
        "--report=marks.html",
        "--ticks=200",
        "--size=480x270",
        "--time-limit=30",
    ]);
    let ran = Ran::of(test.args(class.iter().map(|(given, _)| given)).env("CABINET_HOME", home));
    let ran = ran.failure(1, "[30/30]");

    let rows = ran.json();
    for (row, (given, failure)) in rows.as_array().unwrap().iter().zip(&class) {
        assert_eq!(
            (&row["game"], row["passed"] == true),
            (&json!(given), failure.is_none()),
            "{row:#}"
        );
        match failure {
            Some(words) => assert!(first_failure(row).1.contains(words), "{row:#}"),
            None => assert!(
                row["score"] == 1 && row["outcome"] == "playing" && row["screenshot"].is_string(),
                "{row:#}"
            ),
        }
    }
    assert!(!ran.stdout.contains("src/adapter"), "a backtrace has frames of the API");
    for shared in ["Compiling plugin-api", "Compiling glam"] {
        assert!(ran.stderr.matches(shared).count() <= 1, "{}", ran.stderr);
    }
    assert!(files(&cabinet.path("class")) == handed_in && !cabinet.path("scores.txt").exists());

    let sheet = fs::read_to_string(cabinet.path("marks.csv")).unwrap();
    let mut sheet = csv::Reader::from_reader(sheet.as_bytes());
    let records: Vec<_> = sheet.records().map(Result::unwrap).collect();
    assert_eq!([&records[1][0], &records[1][2], &records[1][5]], ["class/student-1", "false", "2"]);
    assert_eq!((records.len(), &records[29][0]), (30, &*format!("'{FORMULA}")));

    let page = fs::read_to_string(cabinet.path("marks.html")).unwrap();
    let pictures = fs::read_dir(cabinet.path("shots")).unwrap().count();
    assert_eq!(
        (page.matches("<article").count(), page.matches("src=\"data:").count()),
        (30, pictures)
    );
    assert!(
        page.contains("&lt;script&gt;alert") && !page.contains("<script") && !page.contains("<b>")
    );
}

#[test]
fn a_project_runs_its_own_code_where_another_of_its_name_has_built_since() {
    let project = Project::new("first/game");
    let cabinet = &project.cabinet;
    cabinet.call(&["new", "second/game"]).success();
    let source = project.read("src/lib.rs").replace("add_score(1)", "add_score(7)");
    cabinet.write("second/game/src/lib.rs", source);
    let script = project.folder.join("tests/first-coin.play").display().to_string();
    let score = |folder: &str| {
        Ran::of(&mut project.command(&["run", folder, "--input", &script, "--json"])).json()["score"].clone()
    };
    assert_eq!([".", "../../second/game", "."].map(score), [1, 7, 1]);
}

#[test]
fn the_rows_that_are_finished_survive_an_interruption() {
    let cabinet = Cabinet::new();
    let flags = ["--json", "--csv=marks.csv", "--jobs=2", "--size=16x9", "--ticks=216000"];
    let games = ["test", "absent", &plugin("probe"), "gone"];
    let mut test = Running::start(cabinet.command(&games).args(flags));
    test.wait_for("[2/3]");
    test.signal("INT");
    let rows: Value = serde_json::from_str(&test.line()).unwrap();
    assert_eq!(
        [&rows[0]["game"], &rows[1]["game"], &rows[2]],
        [&json!("absent"), &json!("gone"), &Value::Null]
    );
    assert_eq!(test.status(), 1);
    assert!(test.last_words().contains("interrupted, with 2 of 3 games checked"));
    assert!(fs::read_to_string(cabinet.path("marks.csv")).unwrap().contains("\"gone\""));
}
