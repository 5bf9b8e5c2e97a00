//! One picture from OpenGL, OpenGL ES and ANGLE.

use std::fs;
use std::process::Command;

use serde_json::json;

use crate::desk::Display;
use crate::harness::{Cabinet, Ran, checkout, plugin};

/// The mean difference from OpenGL's picture, out of 255, on each of the other back ends.
fn differences(game: &[&str], quality: &str, others: &[&dyn Fn(&mut Command)]) -> Vec<f64> {
    let cabinet = Cabinet::new();
    let draw = |graphics: &str, prepare: &dyn Fn(&mut Command)| {
        let flags = ["run", "--json", "--size=480x270", "--screenshot=a.png", graphics];
        let mut command = cabinet.command(&flags);
        prepare(command.args(["--quality", quality]).args(game));
        assert_eq!(Ran::of(&mut command).success().json()["warnings"], json!([]), "{game:?}");
        cabinet.picture("a.png")
    };
    let usual = draw("--graphics=gl", &|_| ());
    let difference = |prepare: &&dyn Fn(&mut Command)| {
        let other = draw("--graphics=gles", prepare);
        let sum: f64 = usual.iter().zip(other.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum();
        sum / usual.len() as f64
    };
    others.iter().map(difference).collect()
}

#[test]
fn the_maze_is_the_same_on_es() {
    let found =
        differences(&["maze", "--autopilot", "--seed=3", "--ticks=260"], "medium", &[&|_| ()]);
    assert!(found[0] < 1.0, "{found:?}");
}

#[test]
fn a_window_takes_es_when_it_is_asked_to_or_has_no_opengl() {
    let (cabinet, display) = (Cabinet::new(), Display::new("640x360"));
    for (flag, version, expected) in
        [("auto", "4.5", false), ("gles", "4.5", true), ("auto", "2.1", true)]
    {
        let mut bench =
            cabinet.command(&["bench", "starter", "--frames=3", "--size=64x64", "--json"]);
        display
            .connect(&mut bench)
            .args(["--graphics", flag])
            .env("MESA_GL_VERSION_OVERRIDE", version);
        let graphics = Ran::of(&mut bench).success().json()["graphics"].to_string();
        assert_eq!(graphics.contains("OpenGL ES"), expected, "{flag} with {version}: {graphics}");
    }
}

#[test]
fn test_names_a_line_that_es_would_refuse_and_the_game_still_passes() {
    let cabinet = Cabinet::new();
    cabinet.write(
        "assets/wobble.glsl",
        "vec3 effect(vec2 uv) {\n    return scene_color(uv) * 2;\n}\n",
    );
    fs::copy(plugin("viewer"), cabinet.path("game.so")).unwrap();
    cabinet.write("assets/view.txt", "eye 0 0 5\nsubject 0 0 0\ncopies 0\neffect wobble.glsl\n");
    let rows =
        cabinet.call(&["test", "game.so", "--json", "--ticks=9", "--size=64x64"]).success().json();
    let warnings = rows[0]["warnings"].to_string();
    assert!(warnings.contains("a browser") && warnings.contains("line 2"), "{warnings}");
}

#[test]
#[ignore = "scripts/test-graphics runs it"]
fn the_gallery_and_the_games_match_on_es_and_angle() {
    let search = std::env::var("CABINET_TEST_ANGLE").unwrap();
    let angle = |command: &mut Command| {
        command.env("LD_LIBRARY_PATH", &search).env("ANGLE_DEFAULT_PLATFORM", "swiftshader");
    };
    let cabinet = Cabinet::new();
    let mut doctor = cabinet.command(&["doctor", "--graphics=gles"]);
    angle(&mut doctor);
    assert!(Ran::of(&mut doctor).stdout.contains("ANGLE"));

    let assets = format!("--assets={}", checkout("assets/examples").display());
    let examples = fs::read_dir(checkout("examples")).unwrap().filter_map(|file| {
        let name = file.unwrap().file_name().to_str()?.strip_suffix(".rs")?.to_owned();
        Some((plugin(&name), &*assets, name))
    });
    let games =
        ["racer", "undersea", "maze", "shooter"].map(|it| (it.into(), "--autopilot", it.into()));
    let mut worst = 0.0_f64;
    for (game, flag, name) in examples.chain(games) {
        for quality in ["low", "high"] {
            let found = differences(&[&game, flag, "--ticks=240"], quality, &[&|_| (), &angle]);
            println!("{name} at {quality}: ES {:.2}, ANGLE {:.2}", found[0], found[1]);
            worst = worst.max(found[0]).max(found[1]);
        }
    }
    assert!(worst < 3.0, "a picture differs by {worst} out of 255");
}
