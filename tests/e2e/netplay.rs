//! Real `cabinet run` processes that play each other on loopback.

use serde_json::{Value, json};

use crate::exported::LATE_STAGE;
use crate::harness::{Cabinet, plugin, probe_build};
use crate::process::Running;
use crate::relay::Relay;

const RACE: [&str; 4] = ["racer", "--set=laps=1", "--autopilot", "--ticks=6000"];
const FLOOR: [&str; 5] =
    ["shooter", "--set=enemies=12", "--seed=3", "--autopilot", "--ticks=12000"];

fn start(cabinet: &Cabinet, game: &[&str], more: &[&str]) -> Running {
    Running::start(&mut cabinet.command(&[&["run", "--json"], game, more].concat()))
}

/// Also returns its address.
fn host(cabinet: &Cabinet, game: &[&str], players: usize) -> (Running, String) {
    let host = start(
        cabinet,
        game,
        &["--host=127.0.0.1:0", &format!("--players={players}"), "--record=0.replay"],
    );
    let address = host.wait_for("listening on ").replace("listening on ", "");
    (host, address)
}

/// Each is recorded under its number. `relay` says whether guests are walled off from each other.
fn party(
    cabinet: &Cabinet,
    game: &[&str],
    players: usize,
    relay: Option<bool>,
) -> (Vec<Running>, Option<Relay>) {
    let (host, address) = host(cabinet, game, players);
    let relay = relay.map(|walled| Relay::to(&address, walled));
    let address = relay.as_ref().map_or(&address, |relay| &relay.address);
    let guest =
        |number| start(cabinet, game, &["--join", address, &format!("--record={number}.replay")]);
    ([host].into_iter().chain((1..players).map(guest)).collect(), relay)
}

#[track_caller]
fn report(mut player: Running, status: i32) -> Value {
    let report = serde_json::from_str(&player.line()).unwrap();
    assert_eq!(player.status(), status, "{}", player.last_words());
    report
}

/// Checks that all ended alike, and that a recording plays the same game with the same sounds.
#[track_caller]
fn agreed(cabinet: &Cabinet, game: &str, players: Vec<Running>, recording: &str) -> Vec<Value> {
    let reports: Vec<Value> = players.into_iter().map(|player| report(player, 0)).collect();
    let replayed = cabinet.run(game, &["--replay", recording]);
    for field in ["state_hash", "ticks", "players", "sounds"] {
        reports.iter().for_each(|report| assert_eq!(report[field], replayed[field], "{field}"));
    }
    reports
}

fn outcomes(report: &Value) -> Vec<&str> {
    report["players"].as_array().unwrap().iter().map(|it| it["outcome"].as_str().unwrap()).collect()
}

fn four_finish(game: &[&str], relay: Option<bool>, winners: usize) {
    let cabinet = Cabinet::new();
    let (players, _relay) = party(&cabinet, game, 4, relay);
    let reports = agreed(&cabinet, game[0], players, "2.replay");
    let mut ends = outcomes(&reports[0]);
    ends.sort_unstable();
    assert_eq!(ends, [vec!["lost"; 4 - winners], vec!["won"; winners]].concat());
    let mut seats: Vec<u64> =
        reports.iter().map(|it| it["network"]["player"].as_u64().unwrap()).collect();
    seats.sort_unstable();
    assert_eq!(seats, [0, 1, 2, 3]);
    for network in reports.iter().map(|report| &report["network"]) {
        assert!(
            network["left"] == json!([]) && network["rollbacks"].as_u64() > Some(0),
            "{network}"
        );
        assert!(relay.is_none() || network["ping_ms"].as_f64() >= Some(200.0), "{network}");
    }
}

#[test]
fn four_finish_a_race_and_a_floor_in_the_same_state() {
    four_finish(&RACE, None, 3);
    four_finish(&FLOOR, None, 4);
}

#[test]
fn two_play_a_late_stage_of_each_campaign_that_takes_several_in_the_same_state() {
    for game in ["racer", "shooter"] {
        let cabinet = Cabinet::new();
        let flags = [game, LATE_STAGE[0], LATE_STAGE[1], "--autopilot", "--ticks=700"];
        let (players, _relay) = party(&cabinet, &flags, 2, None);
        let reports = agreed(&cabinet, game, players, "1.replay");
        assert!(reports.iter().any(|it| it["network"]["rollbacks"].as_u64() > Some(0)), "{game}");
    }
}

#[test]
fn four_finish_a_race_through_delay_jitter_loss_and_litter() {
    four_finish(&RACE, Some(false), 3);
}

#[test]
fn four_who_can_reach_only_the_host_finish_a_floor_through_the_same() {
    four_finish(&FLOOR, Some(true), 4);
}

#[test]
fn the_rest_play_on_when_the_host_is_killed_and_a_guest_stops_early() {
    let cabinet = Cabinet::new();
    let (host, address) = host(&cabinet, &RACE, 4);
    let relay = Relay::to(&address, false);
    let join = ["--join", &relay.address];
    let early = start(&cabinet, &["racer", "--autopilot", "--ticks=30"], &join);
    let stayers = ["1.replay", "2.replay"]
        .map(|file| start(&cabinet, &RACE, &[&join[..], &["--record", file]].concat()));

    // The relay's delay keeps the race from ending this soon.
    stayers.iter().chain([&host]).for_each(|player| _ = player.wait_for("has left"));
    host.signal("KILL");
    assert_eq!(report(early, 0)["ticks"], 30);
    for report in agreed(&cabinet, "racer", stayers.into(), "1.replay") {
        let (left, seat) =
            (&report["network"]["left"], report["network"]["player"].as_u64().unwrap() as usize);
        assert_eq!((left.as_array().unwrap().len(), &left[1]["player"]), (2, &json!(0)));
        assert_eq!(
            report["state"]["ships"][seat]["race"]["lap_ticks"].as_array().unwrap().len(),
            1
        );
        assert!(outcomes(&report)[0] == "lost" && !outcomes(&report).contains(&"playing"));
    }
}

#[test]
fn each_mismatch_is_named_to_both_sides_and_the_host_waits_on() {
    let cabinet = Cabinet::new();
    for (folder, build, note) in [("a", 1, "x"), ("b", 2, "x"), ("c", 1, "y"), ("d", 1, "x")] {
        cabinet.write(&format!("{folder}/probe.so"), probe_build(build));
        cabinet.write(&format!("{folder}/assets/note.txt"), note);
    }
    cabinet.write("d/assets/.DS_Store", "litter");
    let (host, address) =
        host(&cabinet, &["a/probe.so", "--seed=5", "--set=level=2", "--ticks=90"], 2);
    for (flags, cause) in [
        (&["racer"][..], "the game differs: the host has test-plugins, and the guest racer"),
        (&["b/probe.so"], "the build of the game differs"),
        (&["c/probe.so"], "the content of the assets folder differs"),
        (&["a/probe.so", "--seed=6"], "the seed differs: the host has 5, and the guest 6"),
        (
            &["a/probe.so", "--set=LEVEL=3"],
            "the option level differs: the host has 2, and the guest 3",
        ),
    ] {
        cabinet
            .call(&[&["run", "--ticks=90", "--join", &address], flags].concat())
            .failure(2, cause);
        host.wait_for(cause);
    }
    cabinet.call(&["run", "racer", "--ticks=1", "--host", &address]).failure(2, "cannot listen on");
    // A guest's script plays the guest's own seat, and is checked on final states.
    cabinet.write("win.play", "20 tap win\n20 expect outcome == playing\n21 expect outcome == won\n90 expect state.level == 2");
    let guest = start(&cabinet, &["d/probe.so", "--input=win.play", "--join", &address], &[]);
    let reports = agreed(&cabinet, "a/probe.so", vec![host, guest], "0.replay");
    assert_eq!((&reports[1]["seed"], outcomes(&reports[1])), (&json!(5), vec!["playing", "won"]));
}

#[test]
fn a_desync_is_reported_to_both_with_its_first_tick() {
    let (cabinet, game) = (Cabinet::new(), plugin("impure"));
    let (players, _) = party(&cabinet, &[&game, "--set=habit=hashmap", "--ticks=100000"], 2, None);
    for player in players {
        player.wait_for("first differ at tick 20");
        assert_eq!(report(player, 1)["network"]["desync"], 20);
    }
}

#[test]
fn flags_that_cannot_make_a_game_are_refused() {
    let (cabinet, probe) = (Cabinet::new(), plugin("probe"));
    for (flags, cause) in [
        (&["maze", "--host=127.0.0.1:0"][..], "is for one player"),
        (&[&probe, "--players=3"], "takes at most 2 players"),
        (&[&probe, "--players=1", "--host=127.0.0.1:0"], "at least 2 players"),
        (&[&probe, "--join=127.0.0.1:many"], "cannot use the address"),
    ] {
        cabinet.call(&[&["run", "--ticks=1"], flags].concat()).failure(2, cause);
    }
}

#[test]
fn a_benchmark_times_a_rollback_that_leaves_the_game_as_it_was() {
    let cabinet = Cabinet::new();
    let bench = [
        "bench",
        "shooter",
        "--players=2",
        "--rollback=8",
        "--frames=20",
        "--headless",
        "--size=64x36",
        "--record=bench.replay",
        "--json",
    ];
    assert!(cabinet.call(&bench).success().json()["rollback_ms"].as_f64().unwrap() > 0.0);
    let plain = cabinet.run("shooter", &["--players=2", "--autopilot", "--ticks=30"]);
    assert_eq!(
        cabinet.run("shooter", &["--replay=bench.replay"])["state_hash"],
        plain["state_hash"]
    );
}

/// Two whose game has begun, and takes some seconds.
fn playing_pair(cabinet: &Cabinet, relay: Option<bool>) -> (Running, Running, Option<Relay>) {
    let (mut players, relay) = party(cabinet, &[&plugin("impure"), "--ticks=20000"], 2, relay);
    let (guest, host) = (players.pop().unwrap(), players.pop().unwrap());
    guest.wait_for("you are player");
    (host, guest, relay)
}

#[test]
fn a_guest_that_was_asleep_or_has_lost_its_network_is_told_that_it_was_cut_off() {
    let cabinet = Cabinet::new();
    for relay in [None, Some(false)] {
        let (host, guest, relay) = playing_pair(&cabinet, relay);
        match &relay {
            Some(relay) => relay.fall_silent(),
            None => guest.signal("STOP"),
        }
        host.wait_for("player 2 has left");
        guest.signal("CONT");
        assert_eq!(report(host, 0)["network"]["cut_off"], Value::Null);
        guest.wait_for("was cut off from the other players");
        let network = &report(guest, 1)["network"];
        assert!(network["cut_off"].is_u64() && network["left"] == json!([]), "{network}");
    }
}

#[test]
fn a_guest_whose_host_is_killed_is_not() {
    let cabinet = Cabinet::new();
    let (host, guest, _) = playing_pair(&cabinet, None);
    host.signal("KILL");
    assert_eq!(report(guest, 0)["network"]["left"][0]["player"], 0);
}
