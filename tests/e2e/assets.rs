//! A game's files: read, missing, changed while it plays, and inspected.

use std::fs;

use serde_json::json;

use crate::harness::{Cabinet, checkout, plugin};
use crate::process::Running;

const GREEN_SQUARE: &str =
    "mtllib thing.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nf 1 2 3 4\n";

fn with_files() -> Cabinet {
    let cabinet = Cabinet::new();
    fs::copy(plugin("reader"), cabinet.path("game.so")).unwrap();
    cabinet.write("assets/level.txt", "\u{feff}one\r\ntwo");
    cabinet.write("assets/Thing.OBJ", GREEN_SQUARE);
    cabinet.write("assets/thing.mtl", "newmtl paint\nKd 0 1 0\n");
    fs::copy(checkout("assets/examples/chime.wav"), cabinet.path("assets/tick.wav")).unwrap();
    cabinet
}

const PICTURE: [&str; 3] = ["--ticks=25", "--size=64x64", "--screenshot=shot.png"];

#[test]
fn a_game_reads_draws_and_plays_its_files() {
    let cabinet = with_files();
    let run = cabinet.run("game.so", &PICTURE);
    let state = &run["state"];
    assert_eq!(
        [&state["level"], &state["size"], &state["triangles"]],
        [&json!("one\ntwo"), &json!([2.0, 2.0, 0.0]), &json!(2)]
    );
    assert_eq!([&run["sounds"], &run["warnings"]], [&json!({"tick.wav": 3}), &json!([])]);
    assert_eq!(cabinet.picture("shot.png")[(32, 32)].0, [0, 255, 0]);
}

#[test]
fn a_broken_or_missing_file_is_a_placeholder_and_one_warning() {
    let cabinet = with_files();
    cabinet.write("assets/Thing.OBJ", "v 0 0 0\nf 1 2 90\n");
    fs::remove_file(cabinet.path("assets/tick.wav")).unwrap();
    let run = cabinet.run("game.so", &PICTURE);
    let warnings = run["warnings"].as_array().unwrap();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(warnings[0].as_str().unwrap().contains("\"thing.obj\": line 2"), "{warnings:?}");
    assert!(warnings[1].as_str().unwrap().contains("\"tick.wav\": there is no such file"));
    let [red, green, blue] = cabinet.picture("shot.png")[(30, 30)].0;
    assert!(red > 50 && green < 20 && blue > 50, "it is pink");
}

#[test]
fn no_name_leaves_the_games_folder() {
    let cabinet = with_files();
    cabinet.write("assets/level.txt", "peek");
    cabinet.write("secret.txt", "hidden");
    let run = cabinet.run("game.so", &["--ticks=1"]);
    assert_eq!(run["state"]["secret"], json!(null));
    assert!(run["warnings"][0].as_str().unwrap().contains("../secret.txt"));
}

#[test]
fn under_dev_a_saved_file_is_read_again_and_the_game_goes_on() {
    let cabinet = with_files();
    let dev = Running::start(&mut cabinet.command(&["dev", "game.so", "--headless", "--json"]));
    dev.event("started");
    let save = |file: &str, text: &str| {
        dev.played();
        cabinet.write(file, text);
        dev.event("reloaded")
    };
    let first = save("assets/level.txt", "three");
    assert_eq!(first["files"], json!(["level.txt"]));
    assert_eq!(
        first["state"]["letters"],
        7 * first["tick"].as_u64().unwrap(),
        "the past is as it was"
    );
    let second = save("assets/thing.mtl", "newmtl paint\nKd 1 0 0\n");
    assert_eq!(
        [&second["files"], &second["state"]["level"]],
        [&json!(["thing.obj"]), &json!("three")]
    );
    assert!(second["state"]["letters"].as_u64() > first["state"]["letters"].as_u64());
}

#[test]
fn inspect_reports_models_images_and_sounds() {
    let cabinet = with_files();
    let inspect = |file: &str| cabinet.call(&["inspect", file, "--json"]).success().json();
    let expected = json!({
        "kind": "model", "triangles": 2, "min": [-1.0, -1.0, 0.0], "max": [1.0, 1.0, 0.0], "area": 4.0,
        "animations": [], "textures": 0, "warnings": [],
        "nodes": [], "bones": [], "morphs": [], "clips": [],
    });
    assert_eq!(inspect("assets/Thing.OBJ"), expected);
    assert_eq!(
        inspect(checkout("assets/examples/sprout.glb").to_str().unwrap())["animations"],
        json!(["walk", "wave"])
    );
    assert!(inspect("assets/tick.wav")["seconds"].as_f64().unwrap() > 0.1);

    // A model may name a texture anywhere in its game's folder.
    image::RgbImage::new(3, 2).save(cabinet.path("assets/skin.png")).unwrap();
    cabinet.write(
        "assets/models/a.obj",
        "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n",
    );
    cabinet.write("assets/models/a.mtl", "newmtl a\nmap_Kd ../skin.png\nmap_Ke lost.png\n");
    let model = inspect("assets/models/a.obj");
    assert!(
        model["textures"] == 1 && model["warnings"][0].as_str().unwrap().contains("lost.png"),
        "{model}"
    );
    assert_eq!(
        inspect("assets/skin.png"),
        json!({"kind": "image", "width": 3, "height": 2, "warnings": []})
    );
}

#[test]
fn inspect_lists_a_characters_parts_and_draws_a_clip() {
    let (cabinet, hero) = (Cabinet::new(), checkout("assets/examples/hero.glb"));
    let inspect =
        |flags: &[&str]| cabinet.call(&[&["inspect", hero.to_str().unwrap()], flags].concat());
    let model = inspect(&["--json"]).success().json();
    for list in ["nodes", "bones"] {
        assert!(model[list].as_array().unwrap().contains(&json!("hand.r")), "{model}");
    }
    let jump = model["clips"].as_array().unwrap().iter().find(|clip| clip["name"] == "jump");
    assert!((jump.unwrap()["seconds"].as_f64().unwrap() - 0.6).abs() < 1e-6);
    let text = inspect(&[]).success().stdout;
    assert!(text.contains("hand.r  (bone)") && text.contains("jump  (0.60 s)"), "{text}");

    let [run, slash] = ["--clip=run", "--clip=slash"].map(|clip| {
        inspect(&[clip, "--screenshot=shot.png", "--size=240x160"]).success();
        cabinet.picture("shot.png")
    });
    assert!(run != slash);
    inspect(&["--clip=rum", "--screenshot=shot.png"]).failure(2, "the nearest are: run");
}

#[test]
fn inspect_frames_a_model_of_any_size_and_place() {
    let cabinet = with_files();
    for (unit, centre) in [(0.001, 0.0), (1.0, 500.0), (30_000.0, -1e5)] {
        let [low, high] = [centre - unit, centre + unit];
        let corners =
            format!("v {low} {low} 0\nv {high} {low} 0\nv {high} {high} 0\nv {low} {high} 0");
        cabinet
            .write("assets/a.obj", format!("mtllib thing.mtl\nusemtl paint\n{corners}\nf 1 2 3 4"));
        cabinet
            .call(&["inspect", "assets/a.obj", "--screenshot=shot.png", "--size=80x120"])
            .success();
        let picture = cabinet.picture("shot.png");
        let green = picture.enumerate_pixels().filter(|(.., pixel)| pixel[1] / 2 > pixel[2]);
        let columns: Vec<u32> = green.map(|(x, ..)| x).collect();
        let (left, right) = (columns.iter().min().unwrap(), columns.iter().max().unwrap());
        assert!((1..25).contains(left) && (55..79).contains(right), "{left} to {right}");
    }
}

#[test]
fn inspect_refuses_a_bad_file_once_with_its_cause() {
    let cabinet = with_files();
    cabinet.write("bad.obj", "v 0 0 0\nf 1 2 90\n");
    let refused = cabinet.call(&["inspect", "bad.obj", "--json"]).failure(2, "line 2");
    assert_eq!((refused.stdout.as_str(), refused.stderr.matches("line 2").count()), ("", 1));
    cabinet.call(&["inspect", "assets/level.txt"]).failure(2, "obj, gltf");
    cabinet.call(&["inspect", "absent.png"]).failure(2, "absent.png");
    cabinet.call(&["inspect", "assets/tick.wav", "--screenshot=a.png"]).failure(2, "no picture");
}

#[test]
fn every_example_draws_with_no_warning_and_is_in_the_gallery() {
    let (cabinet, page) =
        (Cabinet::new(), fs::read_to_string(checkout("docs/gallery.md")).unwrap());
    let assets = format!("--assets={}", checkout("assets/examples").display());
    let files = fs::read_dir(checkout("examples"))
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap());
    let names: Vec<String> =
        files.filter_map(|file| Some(file.strip_suffix(".rs")?.into())).collect();
    assert_eq!(names.len(), page.matches("../examples/").count());
    for name in names {
        let run = cabinet.run(
            &plugin(&name),
            &[&assets, "--ticks=120", "--size=800x450", "--screenshot=shot.png"],
        );
        assert_eq!(run["warnings"], json!([]), "{name}");
        let picture = format!("pictures/gallery/{name}.jpg");
        assert!(page.contains(&picture), "{name}");
        // Shrinking both hides the differences between drivers, and what JPEG loses.
        let [drawn, shown] =
            [cabinet.path("shot.png"), checkout("docs").join(picture)].map(|path| {
                image::imageops::thumbnail(&image::open(path).unwrap().into_rgb8(), 32, 18)
            });
        let worst = drawn.iter().zip(shown.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(
            worst < 24,
            "{name} differs from its picture by {worst}; scripts/pictures draws it again"
        );
    }
}

#[test]
fn a_replay_that_differs_for_a_changed_file_names_that_file() {
    let (cabinet, reader) = (Cabinet::new(), plugin("reader"));
    cabinet.write("assets/level.txt", "one");
    cabinet.run(&reader, &["--assets=assets", "--ticks=9", "--record=run.replay"]);
    cabinet.write("assets/level.txt", "three");
    let ran = cabinet.call(&["run", &reader, "--assets=assets", "--replay=run.replay", "--json"]);
    let report = ran.failure(1, "the game reads level.txt, which has changed").json();
    assert_eq!(report["difference"]["causes"], json!([{"kind": "files", "files": ["level.txt"]}]));
}
