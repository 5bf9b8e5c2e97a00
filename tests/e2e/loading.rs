//! Files that are not games, and games side by side.

use std::fs;

use serde_json::Value;

use cabinet_native::{Launch, Library, Scratch};

use crate::harness::{Cabinet, plugin};

fn read(name: &str) -> Vec<u8> {
    fs::read(plugin(name)).unwrap()
}

#[test]
fn each_unfit_file_is_listed_with_one_sentence_and_the_rest_still_work() {
    let cabinet = Cabinet::new();
    let probe = read("probe");
    let mut foreign = probe.clone();
    // Bytes 18 and 19 of an ELF file name its processor, and 21 is 64-bit PowerPC.
    foreign[18..20].copy_from_slice(&[21, 0]);
    let unfit = [
        ("text", b"not a library, just text".to_vec(), "not a library"),
        ("empty", Vec::new(), "not a library"),
        ("cut", probe[..probe.len() / 2].to_vec(), "cut short"),
        ("unfilled", [&probe[..4096], &vec![0; probe.len() - 4096]].concat(), "cut short"),
        ("foreign", foreign, "built for Linux on powerpc64"),
        ("plain", read("not_a_game"), "not a Cabinet game"),
        ("layout", read("other_layout"), "another ABI"),
        ("version", read("other_version"), "plugin-api 2.0.0, and this Cabinet needs 1.0.0"),
        ("newer", read("newer_api"), "needs a newer version of Cabinet"),
        ("crasher", read("crashes_on_load"), "crashed while loading"),
        ("twin", read("starter"), "already taken"),
    ];
    for (name, bytes, _) in &unfit {
        cabinet.write(&format!("home/games/lib{name}.so"), bytes);
    }
    cabinet.write("home/games/zébra folder/libprobe.so", &probe);
    cabinet.write("home/games/notes.txt", "no game, and not taken for one");

    let listed = cabinet.call(&["list", "--json"]).success().json();
    let rows = listed.as_array().unwrap();
    for (name, _, cause) in &unfit {
        let row = rows
            .iter()
            .find(|row| row["path"].as_str().unwrap().ends_with(&format!("/lib{name}.so")))
            .unwrap();
        let problem = row["problem"].as_str().unwrap();
        assert!(
            problem.contains(cause) && !problem.contains('\n') && problem.len() < 200,
            "{name}: {problem}"
        );
    }
    let playable: Vec<&Value> =
        rows.iter().filter(|row| row["problem"].is_null()).map(|row| &row["title"]).collect();
    assert_eq!(
        playable,
        ["Mirror Maze", "Space Racer", "Crypt Crawler", "Starter", "Undersea", "Probe"]
    );
    assert_eq!(rows.len(), unfit.len() + playable.len());

    cabinet.call(&["run", "layout", "--ticks=1"]).failure(2, "another ABI");
    assert_eq!(cabinet.run("Test-Plugins", &["--ticks=1"])["state"]["lives"], 3);
}

#[test]
fn a_crash_on_the_very_first_load_is_one_error() {
    let cabinet = Cabinet::new();
    let ran = cabinet
        .call(&["run", &plugin("crashes_on_load"), "--ticks=1", "--json"])
        .failure(1, "crashed while loading");
    assert_eq!(
        (ran.json()["fault"]["kind"].as_str(), ran.stderr.matches("error:").count()),
        (Some("crash"), 1)
    );

    let dev = crate::process::Running::start(&mut cabinet.command(&[
        "dev",
        &plugin("crashes_on_load"),
        "--headless",
        "--json",
    ]));
    dev.event("fault");
    dev.assert_no_event(std::time::Duration::from_secs(2));
    assert_eq!(dev.children(), [0; 0]);
}

/// Else they would play differently from system to system.
#[test]
fn the_api_and_the_bundled_games_call_none_of_the_systems_rounded_functions() {
    let home = Cabinet::new();
    let scratch = Scratch::new(&home.path(""), "host-").unwrap().into();
    let calls_them = |game: &str| {
        let library = Library::copy(plugin(game).as_ref(), &scratch, "".as_ref()).unwrap();
        Launch::default().program(library.into()).provenance().maths != 0
    };
    for game in ["racer", "undersea", "maze", "shooter", "starter", "probe"] {
        assert!(!calls_them(game), "{game}");
    }
    assert!(calls_them("impure"));
}
