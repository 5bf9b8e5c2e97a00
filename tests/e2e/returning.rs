//! What the launcher remembers and offers, in the real window, by keys and by pad.

use std::fs;
use std::thread::sleep;

use cabinet_ui::Nav::{Back, Confirm, Down, Left, Other, Remove, Right, Up};
use serde_json::json;

use crate::desk::{A_MOMENT, Desk};
use crate::hand::{
    GO, Hand, LATEST, LOSE, PAUSE, WIN, by_keys_and_by_pad, read_json, read_recording, with_quest,
};
use crate::harness::Cabinet;
use crate::pads::{HAT_Y, Pad, RIGHT_TRIGGER, RIGHT_X};

const SAVE: &str = "home/saves/test-plugins.save";
const RESULTS: &str = "home/results/test-plugins.json";

fn latest_state(cabinet: &Cabinet) -> serde_json::Value {
    cabinet.run("test-plugins", &["--replay", LATEST])["state"].clone()
}

/// Waits until the quest has counted more ticks of GO.
fn goes_on(desk: &Desk) {
    let gone = |frame: &serde_json::Value| {
        frame["words"]
            .as_object()
            .unwrap()
            .keys()
            .find_map(|it| it.strip_prefix("Gone ")?.parse::<u32>().ok())
    };
    let before = gone(&desk.host.until(|frame| gone(frame).is_some()));
    desk.host.until(|frame| gone(frame) > before.map(|it| it + 20));
}

#[test]
fn what_is_held_stays_the_games_and_a_continued_game_counts_down() {
    by_keys_and_by_pad(
        |_| {},
        |_, hand| {
            let desk = hand.desk;
            hand.step(Confirm);
            hand.playing();
            hand.set(GO, true);
            hand.tap(PAUSE);
            desk.covered_by("pause");
            hand.tap(PAUSE);
            goes_on(desk);
            hand.set(GO, false);

            let saved = hand.leave(false)["saved"].clone();
            hand.step(Confirm);
            let counting = desk.host.until(|frame| frame["words"]["Get ready"].is_array());
            sleep(A_MOMENT);
            let later = desk.host.until(|_| true);
            assert_eq!(counting["game"]["tick"], saved);
            assert!(later["game"]["tick"] == saved || later["game"]["is_counting"] == false);
            hand.playing();

            // The key that was pressed last is the one that repeats.
            hand.tap(LOSE);
            hand.pad.as_ref().map_or_else(|| hand.set(GO, true), |pad| pad.tilt(HAT_Y, -1));
            desk.stopped();
            sleep(A_MOMENT);
            let first = hand.focus();
            for _ in 0..5 {
                sleep(A_MOMENT / 7);
                assert_eq!(hand.focus(), first);
            }
        },
    );
}

#[test]
fn a_win_brings_a_medal_an_achievement_a_name_and_the_next_stage() {
    by_keys_and_by_pad(
        |_| {},
        |cabinet, hand| {
            let desk = hand.desk;
            ["Campaign", "Classic", "Daily challenge", "★ 0 of 2 achievements"]
                .into_iter()
                .for_each(|it| _ = desk.words(it));
            hand.go(Up, "1.  The gate: New");
            hand.step(Right);
            hand.is_on("1.  The gate");
            hand.step(Confirm);
            hand.playing();
            hand.tap(WIN);
            ["★ Victor: Win a run", "★ Silver medal", "Add your name"]
                .into_iter()
                .for_each(|it| _ = desk.words(it));
            desk.stopped();
            hand.step(Other);
            desk.words("It goes on your results from now on.");
            hand.type_in("Qw");
            desk.words("Played by Qw");
            hand.leave(true);

            hand.go(Up, "2.  The ford: New");
            hand.step(Left);
            hand.is_on("1.  The gate: Silver");
            hand.step(Down);
            hand.go(Down, "Play");
            hand.go(Right, "1. Qw");
            hand.pick(Up, "1 of 2 achievements. Played", "Wanderer");
            hand.is_on("Victor. Win a run. Earned");
            let stats = read_json(cabinet, "home/stats/test-plugins.json");
            assert_eq!(stats["ticks"], read_json(cabinet, RESULTS)["results"][0]["ticks"]);
            assert_eq!(
                json!([stats["stages"], stats["achievements"]]),
                json!([{"1": 2}, ["Victor"]])
            );
            assert_eq!(
                cabinet.run("test-plugins", &["--replay", LATEST])["awards"],
                json!(["Victor", "Bronze", "Silver"])
            );
        },
    );
}

#[test]
fn a_win_after_a_rewind_opens_the_next_stage_and_earns_nothing_else() {
    let cabinet = with_quest();
    let desk = Desk::open(&cabinet, &["play", "test-plugins", "--set=mode=campaign"]);
    let hand = Hand { desk: &desk, pad: None };
    hand.playing();
    desk.pause();
    hand.pick(Down, "Rewind", "Resume");
    hand.tap(PAUSE);
    hand.tap(WIN);
    hand.leave(true);
    let stats = read_json(&cabinet, "home/stats/test-plugins.json");
    assert_eq!(json!([stats["stages"], stats["achievements"]]), json!([{"1": 0}, []]));
}

#[test]
fn a_medal_for_a_later_stage_is_kept_and_the_next_level_comes_after_that_one() {
    let cabinet = with_quest();
    let desk = Desk::open(&cabinet, &[]);
    let hand = Hand { desk: &desk, pad: None };
    hand.go(Up, "Sky");
    desk.words("A storm flashes.");
    hand.pick(Down, "Play", "Clock");
    hand.playing();
    desk.keys(&["j"]);
    desk.words("★ Gold medal");
    hand.tap(WIN);
    desk.stopped();
    hand.is_on("Next level");
    hand.step(Confirm);
    hand.playing();
    hand.tap(LOSE);
    hand.leave(true);
    assert_eq!(
        read_json(&cabinet, "home/stats/test-plugins.json")["stages"],
        json!({"1": 2, "3": 3})
    );
    assert_eq!(latest_state(&cabinet)["level"], 4);
}

#[test]
fn a_new_game_keeps_the_saves_and_continue_plays_the_options_that_are_shown() {
    by_keys_and_by_pad(
        |_| {},
        |cabinet, hand| {
            hand.step(Confirm);
            hand.playing();
            let first = hand.leave(false)["saved"].clone();
            let picture = image::load_from_memory(&read_recording(cabinet, SAVE).label.picture)
                .unwrap()
                .into_rgb8();
            assert!(
                picture[(128, 72)][0] > 200 && picture[(20, 72)][0] < 50,
                "the game's red cube, with no menu"
            );

            hand.go(Up, "Sky");
            hand.step(Right);
            assert!(
                hand.desk.host.until(|it| it["focus"] == "Sky: storm")["launcher"]["saved"]
                    .is_null()
            );
            hand.step(Confirm);
            hand.playing();
            assert_eq!(hand.leave(false)["saves"], 2);
            hand.go(Up, "Sky: storm");
            hand.step(Left);
            assert_eq!(
                hand.desk.host.until(|it| it["focus"] == "Sky: calm")["launcher"]["saved"],
                first
            );
            hand.step(Back);

            hand.open_more("Saves", "Back");
            hand.step(Remove);
            hand.desk.words("Remove this save?");
            hand.pick(Right, "Remove", "Back");
            assert!(hand.focus().contains("Sky calm"));
            hand.step(Confirm);
            hand.playing();
            assert_eq!(hand.leave(false)["saves"], 1);
            assert!(
                read_recording(cabinet, SAVE).end > first.as_u64().unwrap()
                    && latest_state(cabinet)["is_stormy"] == false
            );
        },
    );
}

#[test]
fn a_thirteenth_save_takes_the_place_of_the_shortest_once_the_player_agrees() {
    let fill = |cabinet: &Cabinet| {
        fs::create_dir_all(cabinet.path("home/saves/test-plugins")).unwrap();
        for number in 0..12 {
            let (ticks, file) = (
                format!("--ticks={}", 6 + (number + 5) % 12),
                format!("--record=home/saves/test-plugins/{number}.save"),
            );
            cabinet.run("home/games/quest.so", &[&ticks, &file]);
        }
    };
    by_keys_and_by_pad(fill, |cabinet, hand| {
        hand.step(Up);
        hand.pick(Right, "New game", "Replace a save?");
        hand.pick(Right, "Cancel", "New game");
        hand.pick(Right, "New game", "Replace a save?");
        hand.go(Right, "Replace");
        hand.step(Confirm);
        hand.playing();
        assert_eq!(hand.leave(false)["saves"], 12);
        assert!(!cabinet.path("home/saves/test-plugins/7.save").exists());
    });
}

#[test]
fn the_daily_challenge_has_one_seed_and_its_own_results_and_a_seed_can_be_typed() {
    by_keys_and_by_pad(
        |_| {},
        |cabinet, hand| {
            hand.go(Up, "Campaign");
            hand.go(Right, "Daily challenge");
            hand.step(Confirm);
            hand.playing();
            hand.tap(WIN);
            hand.desk.words("★ Best today");
            assert_eq!(hand.leave(true)["results"], 1);
            let result = &read_json(cabinet, RESULTS)["results"][0];
            let game =
                plugin_api::wire::Description { id: "test-plugins".into(), ..Default::default() };
            assert_eq!(
                result["seed"].as_u64(),
                cabinet_driver::Plan::daily(&game, result["day"].as_u64().unwrap()).seed
            );
            assert!(
                result["time"].as_u64().unwrap() / 86_400 - result["day"].as_u64().unwrap() <= 1
            );
            hand.go(Up, "Daily challenge");
            hand.step(Left);
            assert_eq!(
                hand.desk.host.until(|it| it["focus"] == "Classic")["launcher"]["results"],
                0
            );
            hand.step(Back);

            hand.open_more(
                "Play a seed",
                "The same seed and options give the same game. The pause menu shows a run's seed.",
            );
            hand.type_in("12");
            hand.playing();
            hand.leave(false);
            assert_eq!(read_recording(cabinet, SAVE).setup.seed, 12);
        },
    );
}

#[test]
fn a_replay_says_so_and_is_paused_sped_up_and_moved_through() {
    let record = |cabinet: &Cabinet| {
        fs::create_dir_all(cabinet.path("home/replays/test-plugins")).unwrap();
        cabinet.run(
            "home/games/quest.so",
            &["--ticks=6000", "--record=home/replays/test-plugins/a.replay"],
        );
        let options = json!({"mode": "campaign"});
        let result = json!({"options": options, "won": false, "score": 0, "ticks": 6000, "seed": 0, "assisted": false, "time": 0, "replay": "a"});
        cabinet.write(RESULTS, json!({"format": 1, "results": [result]}).to_string());
    };
    by_keys_and_by_pad(record, |_, hand| {
        let desk = hand.desk;
        let comes_to = |tick: u64| desk.host.until(|frame| frame["game"]["tick"] == tick);
        hand.step(Up);
        hand.pick(Right, "1. ", "REPLAY");
        hand.step(Confirm);
        hand.is_on("Play");
        let paused = desk.host.until(|frame| frame["game"]["is_idle"] == true)["game"]["tick"]
            .as_u64()
            .unwrap();
        [Right, Right].into_iter().for_each(|step| hand.step(step));
        comes_to(paused + 600);
        hand.step(Left);
        comes_to(paused + 300);

        let (_, rail) = desk.place("REPLAY");
        let y = (rail + 9).to_string();
        desk.input(&["mousemove", "200", &y, "mousedown", "1"]);
        desk.input(&["mousemove", "322", &y]);
        desk.host.until(|frame| (2900..3100).contains(&frame["game"]["tick"].as_u64().unwrap()));
        desk.input(&["mouseup", "1"]);
        [Up, Up].into_iter().for_each(|step| hand.step(step));
        desk.words("4×");
        (0..9).for_each(|_| hand.step(Right));
        hand.step(Confirm);
        assert_eq!(desk.stopped(), 6000);
        desk.words("End of the replay");
    });
}

#[test]
fn a_game_is_found_among_a_hundred_and_removed() {
    let stock = |cabinet: &Cabinet| {
        (0..95).for_each(|it| cabinet.write(&format!("home/games/z/w{it:02}.so"), ""))
    };
    by_keys_and_by_pad(stock, |cabinet, hand| {
        hand.desk.has_cards(100);
        hand.step(Other);
        hand.desk.words("Type a word of a game's title or of its description.");
        hand.type_in("W23");
        hand.desk.has_cards(1);
        hand.is_on("w23, 1 of 1");
        hand.pick(Up, "More", "Remove the game");
        hand.pick(Down, "Remove the game", "Remove w23?");
        hand.pick(Right, "Remove", "w23 is removed");
        hand.desk.has_cards(99);
        assert!(!cabinet.path("home/games/z/w23.so").exists());
    });
}

#[test]
fn it_opens_on_the_game_that_was_last_played_and_shows_the_starter_only_to_a_developer() {
    let cabinet = Cabinet::new();
    let desk = Desk::open(&cabinet, &["play", "racer", "--quality=low"]);
    desk.playing("^Space Racer");
    desk.pause();
    assert!(desk.host.until(|_| true)["words"]["Developer tools"].is_null());
    desk.close();

    let desk = Desk::open(&cabinet, &[]);
    desk.host
        .until(|frame| frame["launcher"]["selected"] == "racer" && frame["launcher"]["cards"] == 4);
    desk.click_on("Settings");
    Hand { desk: &desk, pad: None }.pick(Down, "Developer tools", "On");
    desk.keys(&["Escape"]);
    desk.words("Starter");
}

#[test]
fn two_players_share_the_keyboard() {
    let cabinet = with_quest();
    let desk = Desk::open(&cabinet, &[]);
    let hand = Hand { desk: &desk, pad: None };
    hand.is_on("Quest");
    hand.step(Up);
    hand.pick(Right, "Play together", "Share the keyboard");
    hand.go(Down, "Share the keyboard");
    hand.step(Confirm);
    hand.playing();
    for keys in ["a", "Up", "Return"] {
        desk.hold_for_ticks(keys, 5);
    }
    desk.keys(&["F1"]);
    desk.words("Player 1: Move up");
    desk.close();
    let state = latest_state(&cabinet);
    let way = |player: usize| {
        [0, 1].map(|axis| state["steered"][player][axis].as_f64().unwrap().clamp(-1.0, 1.0))
    };
    assert_eq!([way(0), way(1)], [[-1.0, 0.0], [0.0, 1.0]]);
    assert!(state["gone"][0] == 0 && state["gone"][1].as_u64() >= Some(3), "{state}");
}

#[test]
fn a_pad_moves_the_pointer_and_clicks() {
    let cabinet = with_quest();
    let desk = Pad::screen(&cabinet);
    let hand = Hand { desk: &desk, pad: Some(Pad::plug(&cabinet, &desk, 0)) };
    let pad = hand.pad.as_ref().unwrap();
    hand.is_on("Quest");
    hand.step(Confirm);
    hand.playing();
    pad.tilt(RIGHT_X, 1000);
    let end = desk.host.tick() + 200;
    desk.host.until(|frame| frame["game"]["tick"].as_u64() > Some(end));
    pad.tap(RIGHT_TRIGGER);
    desk.host.played();
    hand.leave(false);
    assert_eq!(latest_state(&cabinet)["clicked"], json!([640.0, 0.0]));
}
