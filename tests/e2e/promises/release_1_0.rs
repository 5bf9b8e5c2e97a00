//! What was made with Cabinet 1.0 still works.

use std::fs;
use std::thread::sleep;

use cabinet_ui::Nav;
use plugin_api::wire::{self, Drawing, Request, Response, Setup, Ticked, View};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{continued, frozen, unzip};
use crate::bare::Bare;
use crate::desk::{A_MOMENT, Desk};
use crate::exported::GAMES;
use crate::hand::Hand;
use crate::harness::{Cabinet, Ran};
use crate::pads::Pad;
use crate::process::eventually;
use crate::project::Project;

/// A player's folder as 1.0 left it, with the package installed.
fn old_home() -> Cabinet {
    let cabinet = Cabinet::new();
    unzip("1.0/home.zip", &cabinet.path("home"));
    cabinet.call(&["install", &frozen("1.0/bricks.cabinet"), "--yes"]).success();
    cabinet
}

#[test]
fn the_old_source_wins_alike_with_the_old_api_and_with_todays() {
    let project = Project::new("bricks");
    unzip("1.0/project.zip", &project.folder);
    let play = || {
        let flags = ["run", ".", "--autopilot", "--set=rows=1", "--ticks=9000", "--json"];
        let run = Ran::of(project.command(&flags).arg("--screenshot=shot.png")).success().json();
        assert_eq!([&run["outcome"], &run["warnings"]], [&json!("won"), &json!([])]);
        [run["score"].clone(), run["ticks"].clone()]
    };
    let today = play();
    Ran::of(&mut project.cargo(&["check", "--examples"])).success();

    let manifest = project.read("Cargo.toml");
    assert!(manifest.contains("path = \"plugin-api\""));
    project.write("Cargo.toml", &manifest.replace("path = \"plugin-api\"", "path = \"api-1.0\""));
    fs::remove_dir_all(project.folder.join("plugin-api")).unwrap();
    assert_eq!(play(), today);
}

#[test]
fn the_old_package_plays_the_old_replay_and_save_exactly() {
    let cabinet = old_home();
    let results = fs::read(cabinet.path("home/results/bricks.json")).unwrap();
    let result = &serde_json::from_slice::<Value>(&results).unwrap()["results"][0];
    let replay =
        format!("--replay=home/replays/bricks/{}.replay", result["replay"].as_str().unwrap());
    let run = cabinet.run("bricks", &[&replay]);
    assert_eq!([&run["score"], &run["ticks"]], [&result["score"], &result["ticks"]]);
    let saved = cabinet.run("bricks", &["--replay=home/saves/bricks.save"]);
    assert_eq!([&saved["outcome"], &saved["state"]["best"]], [&json!("playing"), &run["score"]]);
}

#[test]
fn the_old_settings_results_keepsakes_and_save_are_used_and_added_to() {
    let cabinet = old_home();
    let read = |file: &str| fs::read_to_string(cabinet.path("home").join(file)).unwrap();
    let results = || serde_json::from_str::<Value>(&read("results/bricks.json")).unwrap();
    let (settings, first) = (read("settings.toml"), results()["results"][0].clone());
    let saved = cabinet.run("bricks", &["--replay=home/saves/bricks.save"]);

    // Only the old settings make K serve.
    let desk = Desk::open(&cabinet, &["play", "bricks", "--continue"]);
    desk.window("^Bricks");
    desk.xdotool(&["mousemove", "5", "180"]).success();
    eventually("a second result", || {
        desk.slowly(&["k"]);
        results()["results"].get(1).cloned()
    });
    let log = desk.close();
    assert!(!log.contains("settings.toml") && !log.contains("damaged"), "{log}");
    assert!(results()["results"].as_array().unwrap().contains(&first));
    assert_eq!(read("settings.toml"), settings);
    let ended = cabinet.run("bricks", &["--replay=home/replays/bricks.replay"]);
    assert!(ended["ticks"].as_u64() > saved["ticks"].as_u64());

    let desk = Desk::open(&cabinet, &["play", "bricks"]);
    desk.window("^Bricks");
    sleep(A_MOMENT);
    // A run that has not begun is not saved.
    while desk.pause() == 0 {
        desk.slowly(&["Escape"]);
    }
    desk.close();
    let next = cabinet.run("bricks", &["--replay=home/saves/bricks.save", "--ticks=1"]);
    assert!(next["state"]["best"].as_i64() >= first["score"].as_i64() && first["score"] != 0);
}

#[test]
fn the_old_package_is_added_by_keys_and_by_pad_and_its_save_and_result_are_in_the_launcher() {
    for by_pad in [false, true] {
        let cabinet = Cabinet::new();
        unzip("1.0/home.zip", &cabinet.path("home"));
        cabinet.write(
            "user/Downloads/bricks.cabinet",
            fs::read(frozen("1.0/bricks.cabinet")).unwrap(),
        );
        let desk = Pad::screen_of(&cabinet, cabinet.command(&[]).env("HOME", cabinet.path("user")));
        let hand = Hand { desk: &desk, pad: by_pad.then(|| Pad::plug(&cabinet, &desk, 0)) };
        desk.has_cards(4);
        hand.step(Nav::Back);
        hand.pick(Nav::Left, "Add a game", "bricks.cabinet");
        hand.pick(Nav::Down, "bricks.cabinet", "Install");
        hand.pick(Nav::Right, "Install", "Close");
        hand.step(Nav::Confirm);
        let card = desk.host.until(|it| it["launcher"]["selected"] == "bricks")["launcher"].clone();
        assert_eq!(
            card["saved"],
            cabinet.run("bricks", &["--replay=home/saves/bricks.save"])["ticks"]
        );
        assert_eq!(card["results"], 1);
    }
}

#[test]
fn an_old_save_of_each_bundled_game_keeps_every_value_and_plays_on_as_classic() {
    let cabinet = Cabinet::new();
    unzip("1.0-games/saves.zip", &cabinet.path(""));
    for game in GAMES {
        let mut seat = continued(game, &cabinet);
        assert_eq!(seat.autopilot(12_000).outcome(), plugin_api::Outcome::Won, "{game}");
    }
}

#[test]
fn the_launcher_offers_to_continue_an_old_save_of_a_game_that_has_gained_a_campaign() {
    let cabinet = Cabinet::new();
    unzip("1.0-games/saves.zip", &cabinet.path("old"));
    cabinet.write("home/saves/racer.save", fs::read(cabinet.path("old/racer.save")).unwrap());
    let desk = Desk::open(&cabinet, &[]);
    desk.select("racer", 4);
    desk.host.until(|frame| frame["launcher"]["saved"] == 700);
    desk.keys(&["Return"]);
    desk.playing("^Space Racer");
    assert!(desk.pause() >= 700);
}

/// The test stands in for a later host, whose messages have more in them.
#[test]
fn the_abi_can_gain_fields_and_requests_and_the_old_plugin_plays_on() {
    #[derive(Serialize, Deserialize)]
    struct Grown<T> {
        #[serde(flatten)]
        old: T,
        #[serde(default)]
        rumble: f32,
    }
    #[derive(Serialize)]
    enum LaterRequest {
        Start(Grown<Setup>),
        Summarise,
    }
    let cabinet = old_home();
    let mut game = Bare::open(cabinet.path("home/games/bricks/bricks.so"));
    let mut error = |request| wire::decode::<Response>(&game.call(&request)).unwrap().error;
    let setup = Setup { players: 1, options: [("rows".into(), 2)].into(), ..Setup::default() };
    assert_eq!(error(LaterRequest::Start(Grown { old: setup, rumble: 1.0 })), None);
    assert!(error(LaterRequest::Summarise).unwrap().contains("too old"));

    let ticked: Grown<Ticked> = wire::decode(&game.tick().unwrap()).unwrap();
    assert_eq!((ticked.old.status.tick, ticked.rumble), (1, 0.0));
    let view = View { labels: vec!["Q".into()], ..View::default() };
    let (drawing, _) = game.draw(&Grown { old: view, rumble: 1.0 });
    let hud = wire::decode::<Drawing>(&drawing).unwrap().hud;
    assert!(hud.iter().any(|item| item.figure == wire::Figure::Text("Q serves".into())));
    game.call(&Request::Close);
}
