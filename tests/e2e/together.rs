//! Several players: the games' rules for them, a split screen, and network games in the window.

use std::fs;

use cabinet_session::Recording;
use plugin_api::Outcome;
use plugin_api::abi::Input;
use serde_json::{Value, json};

use crate::desk::Desk;
use crate::harness::{Cabinet, probe_build};
use crate::pads::{NORTH, Pad};
use crate::process::Running;
use crate::seat::Seat;

fn outcomes(seat: &Seat) -> Vec<Outcome> {
    seat.session.status().players.iter().map(|player| player.outcome).collect()
}

/// From the launcher, to the probe's dialog for playing together.
fn together(cabinet: &Cabinet, desk: &Desk) {
    cabinet.write("home/games/probe.so", probe_build(1));
    desk.select("test-plugins", 5);
    desk.keys(&["Up", "Right", "Return"]);
}

#[test]
fn rivals_fill_the_grid_and_a_player_who_never_finishes_holds_nobody_for_long() {
    let cabinet = Cabinet::new();
    cabinet.write("two.play", "players 2\n180 player 2 hold thrust\n200 player 2 tap camera\n240 expect state.ships.len == 4");
    let state = &cabinet.run("racer", &["--input=two.play"])["state"];
    assert_eq!(
        (&state["views"], &state["ships"][0]["body"]["velocity"]),
        (&json!(["chase", "side"]), &json!([0.0, 0.0, 0.0]))
    );

    let mut seat = Seat::new("racer", 0, &["laps=1", "rivals=0"]).for_players(2);
    seat.all(&[], 200).set("ships.0.race.lap_ticks", [900]).all(&[], 1795);
    assert_eq!(outcomes(&seat), [Outcome::Won, Outcome::Playing]);
    assert_eq!(outcomes(seat.all(&[], 10)), [Outcome::Won, Outcome::Lost]);
}

#[test]
fn a_fallen_hero_is_helped_up_and_one_who_has_left_is_not_waited_for() {
    let mut seat = Seat::new("shooter", 1, &[]).for_players(2);
    seat.set("floor.pace", 0.0).set("heroes.1.health", 0.0).set("heroes.1.position", [7.0, 7.0]);
    seat.set("heroes.0.position", [3.0, 3.0]);
    assert_eq!(seat.all(&[], 100).number("heroes.1.health"), 0.0);
    assert_eq!(
        seat.set("heroes.1.position", [3.0, 4.0]).all(&[], 100).number("heroes.1.health"),
        40.0
    );
    assert_eq!(
        outcomes(seat.all(&[Input::default(), Input::gone()], 1)),
        [Outcome::Playing, Outcome::Lost]
    );
    seat.set("heroes.0.health", 0.0).all(&[Input::default(), Input::gone()], 1);
    assert_eq!(outcomes(&seat), [Outcome::Lost; 2]);
}

#[test]
fn a_weapon_lies_until_each_hero_has_it() {
    let mut seat = Seat::new("shooter", 1, &[]).for_players(2);
    seat.set("heroes.0.position", [3.0, 3.0]).set("heroes.1.position", [7.0, 7.0]);
    seat.set("pickups", json!([{"item": "Shotgun", "position": [3.0, 3.0]}])).all(&[], 9);
    assert_eq!((seat.count("pickups"), seat.get("heroes.0.arms.ammo.1")), (1, json!(8)));
    seat.set("heroes.1.position", [3.0, 3.5]).all(&[], 1);
    assert_eq!((seat.count("pickups"), seat.get("heroes.1.arms.held")), (0, json!("Shotgun")));
}

#[test]
fn each_pane_of_a_split_screen_is_its_own_players_view() {
    let cabinet = Cabinet::new();
    let picture = |name: &str, script: &str| {
        cabinet.play(
            "shooter",
            &format!("players 2\n{script}"),
            &["--ticks=2", "--size=320x180", "--quality=low", "--screenshot", name],
        );
        cabinet.picture(name)
    };
    let (plain, turned) =
        (picture("plain.png", ""), picture("turned.png", "0 player 2 look 150 0"));
    let changed = |rows: std::ops::Range<u32>| {
        plain
            .enumerate_pixels()
            .filter(|(x, y, pixel)| rows.contains(y) && turned.get_pixel(*x, *y) != *pixel)
            .count()
    };
    // The first player sees the second turn round, and the second sees another wall.
    assert!(
        (1..changed(90..180) / 4).contains(&changed(0..90)),
        "{} {}",
        changed(0..90),
        changed(90..180)
    );
}

#[test]
fn the_launcher_splits_the_screen_between_the_keyboard_and_a_pad() {
    let cabinet = Cabinet::new();
    let desk = Pad::screen(&cabinet);
    together(&cabinet, &desk);
    desk.keys(&["Return"]);
    desk.playing("^Probe");
    let pad = Pad::plug(&cabinet, &desk, 0);
    pad.tap(NORTH);
    desk.slowly(&["w"]);
    desk.close();
    let report = cabinet.run("test-plugins", &["--replay=home/replays/test-plugins.replay"]);
    let outcomes = [0, 1].map(|player| &report["players"][player]["outcome"]);
    assert_eq!(
        (outcomes, &report["state"]["presses"]),
        ([&json!("playing"), &json!("won")], &json!(1))
    );
    assert!(!cabinet.path("home/saves").exists());
}

#[test]
fn the_launcher_hosts_a_game_that_no_menu_stops_and_no_key_rewinds() {
    let cabinet = Cabinet::new();
    let desk = Desk::open(&cabinet, &[]);
    together(&cabinet, &desk);
    desk.keys(&["Down", "Down", "Return", "ctrl+a"]);
    desk.input(&["type", "127.0.0.1:0"]);
    desk.keys(&["Return"]);
    let address = desk.host.wait_for("listening on ").replace("listening on ", "");
    let join = ["run", "test-plugins", "--json", "--ticks=1000000", "--join", &address];
    let guest = Running::start(&mut cabinet.command(&join));
    desk.host.wait_for("you are player 1");
    desk.playing("^Probe");
    desk.hold_for_ticks("BackSpace", 30);
    desk.keys(&["Escape"]);
    let paused =
        desk.host.until(|frame| frame["game"]["cover"] == "pause")["game"]["tick"].as_u64();
    desk.host.until(|frame| frame["game"]["tick"].as_u64() > paused.map(|tick| tick + 30));
    desk.keys(&["Escape", "x"]);
    desk.host.until(|frame| frame["game"]["outcome"] == "won");
    // The win is then settled with the guest.
    let won = desk.host.tick();
    desk.host.until(|frame| frame["game"]["tick"].as_u64() > Some(won + 60));
    desk.close();
    guest.wait_for("player 1 has left");
    let run =
        Recording::from_bytes(&fs::read(cabinet.path("home/replays/test-plugins.replay")).unwrap())
            .unwrap();
    assert_eq!((run.assisted, run.viewer), (false, Some(0)));
    assert_eq!(
        cabinet.run("test-plugins", &["--replay=home/replays/test-plugins.replay"])["outcome"],
        "won"
    );
}

#[test]
fn the_launcher_joins_a_game_and_then_its_next_level() {
    let cabinet = Cabinet::new();
    let desk = Desk::open(&cabinet, &[]);
    together(&cabinet, &desk);
    cabinet.write("win.play", "0 tap win");
    let mut address = "127.0.0.1:0".to_owned();
    for level in [2, 3] {
        let flags = [
            "run",
            "test-plugins",
            "--json",
            "--ticks=1000000",
            "--input=win.play",
            "--host",
            &address,
        ];
        let mut host = Running::start(cabinet.command(&flags).arg(format!("--set=level={level}")));
        address = host.wait_for("listening on ").replace("listening on ", "");
        if level == 2 {
            desk.keys(&["Up", "Return"]);
            desk.input(&["type", &address]);
        }
        desk.keys(&["Return"]);
        desk.host.wait_for("you are player 2");
        desk.host.until(|frame| frame["game"]["is_stopped"] == false);
        desk.playing("^Probe");
        desk.keys(&["x"]);
        let report: Value = serde_json::from_str(&host.line()).unwrap();
        assert_eq!(
            (&report["players"][1]["outcome"], &report["state"]["level"], host.status()),
            (&json!("won"), &json!(level), 0)
        );
        assert_eq!(desk.stopped(), report["ticks"]);
    }
}
