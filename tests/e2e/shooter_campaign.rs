//! The shooter's descent, checked on the real game. Most rules are tried on a floor of a few lines.

use glam::Vec3;
use plugin_api::abi::Input;
use plugin_api::{Key, Outcome, Rng};
use serde_json::json;

use crate::harness::{Cabinet, plugin};
use crate::seat::Seat;

const CAMPAIGN: &str = "mode=campaign";
const FEET: &str = "heroes.0.delver.walker.body.position";
const HEALTH: &str = "heroes.0.health";
const DASH: Key = Key::ShiftLeft;
/// A hall 40 metres long and 14 wide. The hero starts at (5, 9), and faces along it.
const HALL: &str = "room 1 1 20 7 0 8\nstart 2 4 east\nexit 20 1\n";
/// The same, but one tile wide.
const PASSAGE: &str = "room 1 4 20 1 0 8\nstart 2 4 east\nexit 20 4\n";

/// A game whose first two floors are both made of these lines. It lasts as long as its folder.
fn floor(lines: &str) -> (Seat, impl Sized + use<>) {
    let cabinet = Cabinet::new();
    for number in 1..=2 {
        cabinet.write(&format!("art/floors/{number}.floor"), lines);
    }
    (Seat::with_assets("shooter", cabinet.path("art"), 1, &[CAMPAIGN]), cabinet)
}

fn descent(level: u32, seed: u64) -> Seat {
    Seat::new("shooter", seed, &[CAMPAIGN, &format!("level={level}")])
}

/// Waits until something holds, which it must within ten seconds.
#[track_caller]
fn until(seat: &mut Seat, holds: impl Fn(&mut Seat) -> bool) {
    assert!((0..200).any(|_| holds(seat.wait(3))));
}

#[test]
fn the_good_pilot_makes_the_whole_descent_in_one_run_and_finds_the_guns_along_it() {
    let mut seat = descent(1, 1);
    let guns =
        |seat: &mut Seat| seat.get("heroes.0.arms.found").to_string().matches("true").count();
    assert_eq!(guns(seat.autopilot(15 * 60)), 0);
    let mut arrivals = Vec::new();
    for _ in 0..120 {
        let number = seat.autopilot(600).number("floor.number") as usize;
        if number > arrivals.len() {
            seat.scene();
            arrivals.push((seat.count("heroes.0.perks"), guns(&mut seat), seat.score()));
        }
        if seat.outcome() != Outcome::Playing {
            break;
        }
    }
    assert_eq!((seat.outcome(), seat.heard("won.ogg")), (Outcome::Won, 9));
    assert!(arrivals.iter().map(|it| it.0).eq(0..9), "{arrivals:?}");
    assert!(arrivals.is_sorted_by(|a, b| a.1 <= b.1 && a.2 < b.2), "{arrivals:?}");
    assert_eq!([1, 3, 5, 7].map(|floor| arrivals[floor].1), [1, 2, 3, 4]);
    assert!(seat.heard("roar.ogg") >= 3);
}

#[test]
fn standing_still_one_key_and_random_keys_all_lose_but_not_in_the_first_minute() {
    for keys in [&[][..], &[Key::Space], &[Key::W]] {
        let mut seat = descent(1, 2);
        assert_eq!(seat.hold(keys, 3590).outcome(), Outcome::Playing, "{keys:?}");
        assert_eq!(seat.hold(keys, 9000).outcome(), Outcome::Lost, "{keys:?}");
    }
    let (mut seat, mut rng) = (descent(2, 2), Rng::new(2));
    let keys =
        [Key::W, Key::W, Key::A, Key::S, Key::D, Key::ArrowLeft, Key::ArrowRight, Key::Space, DASH];
    for _ in 0..600 {
        seat.hold(&[*rng.pick(&keys), *rng.pick(&keys)], 25);
    }
    assert_eq!((seat.outcome(), seat.heard("won.ogg")), (Outcome::Lost, 0));
}

#[test]
fn in_classic_the_whole_floor_hears_a_hero_who_keeps_to_one_spot() {
    for seed in 0..11 {
        let mut seat = Seat::new("shooter", seed, &[]);
        assert_eq!(seat.hold(&[Key::Space], 3600).outcome(), Outcome::Lost, "seed {seed}");
    }
    assert!(Seat::new("shooter", 3, &[]).wait(610).words().contains("Move!"));
}

#[test]
fn stairs_are_climbed_and_a_ledge_is_not_and_a_monster_comes_round_by_the_stairs() {
    let terrace = format!("{HALL}ledge 6 1 15 7 2\nstairs 4 1 2 1 east 0 2\n");
    let (mut seat, _folder) = floor(&terrace);
    assert!(seat.hold(&[Key::W], 120).vector(FEET).abs_diff_eq(Vec3::new(11.5, 0.0, 9.0), 0.2));
    let top = seat.set(FEET, [5.0, 0.0, 3.0]).hold(&[Key::W], 120).vector(FEET);
    assert!(top.x > 13.0 && (top.y - 2.0).abs() < 0.1, "{top}");

    let (mut seat, _folder) = floor(&format!("{terrace}monster chaser 6 6"));
    until(&mut seat, |seat| seat.point("enemies.0.position").y < 4.0);
    until(&mut seat, |seat| seat.number(HEALTH) == 89.0);
    until(&mut seat, |seat| seat.number(HEALTH) == 78.0);
    assert_eq!(seat.number("enemies.0.health"), 40.0, "it outlives its own blows");
}

#[test]
fn a_pit_hurts_and_puts_the_hero_back_and_a_dash_crosses_it() {
    let (mut seat, _folder) = floor(&format!("{PASSAGE}gap 4 4 1 1"));
    seat.hold(&[Key::W], 45).wait(40);
    assert_eq!((seat.number(HEALTH), seat.vector(FEET).x), (85.0, 7.0));
    let beyond = seat.tap(DASH).wait(30).vector(FEET);
    assert!(beyond.x > 10.5 && beyond.y > -0.1, "{beyond}");
    assert_eq!(seat.tap(DASH).heard("dash.ogg"), 1, "it has to recharge");
    assert_eq!(seat.wait(50).tap(DASH).heard("dash.ogg"), 2);
}

#[test]
fn a_shock_wave_hurts_unless_it_is_dashed_through() {
    for (dashes, is_hurt) in [(false, true), (true, false)] {
        let (mut seat, _folder) = floor(HALL);
        seat.set(
            "campaign.hazards",
            json!([{"Shock": {"middle": [15.0, 0.0, 9.0], "radius": 8.0}}]),
        );
        assert_eq!(seat.hold(&[DASH][..usize::from(dashes)], 40).number(HEALTH) < 100.0, is_hurt);
    }
}

#[test]
fn a_shield_stops_bullets_except_while_the_knight_swings_but_never_the_lance() {
    let (mut seat, _folder) = floor(&format!("{HALL}monster knight 8 4"));
    assert_eq!(seat.wait(10).hold(&[Key::Space], 60).number("enemies.0.health"), 75.0);
    assert_eq!(seat.heard("clang.ogg"), 4);
    until(&mut seat, |seat| !seat.get("enemies.0.fighter.attack").is_null());
    assert_eq!(seat.tap(Key::Space).number("enemies.0.health"), 55.0);

    let (mut seat, _folder) = floor(&format!("{PASSAGE}kit lance\nmonster knight 7 4  8 4"));
    assert_eq!(seat.wait(10).tap(Key::Space).count("enemies"), 0);
}

#[test]
fn a_summoners_servants_die_with_it_and_score_nothing() {
    let (mut seat, _folder) = floor(&format!("{HALL}kit lance\nmonster summoner 8 4"));
    until(&mut seat, |seat| seat.count("enemies") == 2);
    let way = seat.point("enemies.0.position") - seat.point("heroes.0.position");
    seat.look(way.to_angle().to_degrees(), 0.0).tap(Key::Space).wait(2);
    assert_eq!(
        (seat.count("enemies"), seat.score(), seat.get("campaign.kills")),
        (0, 60, json!(1))
    );
}

#[test]
fn a_bat_flies_over_a_pit_that_stops_a_chaser() {
    for (kind, arrives) in [("bat", true), ("chaser", false)] {
        let (mut seat, _folder) = floor(&format!("{PASSAGE}gap 4 4 2 1\nmonster {kind} 8 4"));
        assert_eq!(seat.wait(300).number(HEALTH) < 100.0, arrives, "{kind}");
    }
}

#[test]
fn a_door_opens_only_for_its_key_and_a_cracked_wall_for_a_shot() {
    let lines = "door sun 5 4\nitem sun-key 1 4\nsecret 8 4\nitem relic 9 4";
    let (mut seat, _folder) = floor(&format!("{PASSAGE}{lines}"));
    assert!(seat.hold(&[Key::W], 90).vector(FEET).x < 11.0);
    let stop = seat.hold(&[Key::S], 100).hold(&[Key::W], 180).vector(FEET).x;
    assert!((15.0..16.0).contains(&stop), "{stop}");
    assert_eq!(seat.tap(Key::Space).hold(&[Key::W], 60).score(), 250);
}

#[test]
fn a_keg_that_is_shot_tumbles_and_explodes_and_sets_off_the_next() {
    let (mut seat, _folder) = floor(&format!("{HALL}keg 12 4  13 5\nmonster caster 14 5"));
    let before = seat.wait(5).vector("campaign.kegs.0.body.position");
    let moved = seat.tap(Key::Space).wait(30).vector("campaign.kegs.0.body.position") - before;
    assert!(moved.x > 0.3 && seat.vector("campaign.kegs.0.body.spin").length() > 0.5, "{moved}");
    assert_eq!(seat.heard("blast.ogg"), 0);
    assert_eq!((seat.wait(60).heard("blast.ogg"), seat.count("enemies")), (2, 0));
}

#[test]
fn an_ambush_shuts_its_gates_with_friends_inside_until_its_last_wave_is_dead() {
    let lines = "ambush 8 4 3 1\ngate 5 4\nmonster chaser 16 4\nwave\nmonster chaser 17 4";
    let (seat, _folder) = floor(&format!("{PASSAGE}{lines}"));
    let mut seat = seat.for_players(2);
    seat.set("heroes.1.delver.walker.body.position", [3.0, 0.0, 9.0]).hold(&[Key::W], 130);
    assert_eq!(seat.get("campaign.doors.0.is_open"), false);
    assert!(seat.point("heroes.1.position").x > 12.0);
    seat.hold(&[Key::Space], 300);
    assert_eq!(
        (seat.get("campaign.kills"), seat.get("campaign.doors.0.is_open")),
        (json!(2), json!(true))
    );
}

#[test]
fn vents_and_cinders_burn_and_webs_slow() {
    for lines in ["vent 2 4", "cinders 1"] {
        let (mut seat, _folder) = floor(&format!("{HALL}{lines}"));
        assert!(seat.wait(200).number(HEALTH) < 90.0, "{lines}");
    }
    let (mut seat, _folder) = floor(&format!("{HALL}web 2 4"));
    assert!((seat.hold(&[Key::W], 15).point("heroes.0.velocity").x - 2.4).abs() < 0.1);
}

#[test]
fn each_friend_picks_a_perk_of_their_own_and_health_guns_and_score_carry_on() {
    let (seat, _folder) = floor(&format!("{HALL}exit 5 4\nitem nailer 3 4\nitem relic 4 4"));
    let mut seat = seat.for_players(2);
    seat.set(HEALTH, 61.0).set("heroes.1.health", 0.0).hold(&[Key::W], 60);
    let (score, offers) = (seat.score(), seat.get("campaign.landing.offers"));
    assert!(score > 250 && offers[0] != offers[1] && offers[1].as_array().unwrap().len() == 3);
    assert_eq!(seat.all(&[Input::default(); 2], 200).number("floor.number"), 1.0);

    while seat.number("floor.number") == 1.0 {
        assert!(seat.autopilot(5).number("campaign.ticks") < 100.0);
    }
    for player in 0..2 {
        let perks = seat.get(&format!("heroes.{player}.perks"));
        assert!(offers[player].as_array().unwrap().contains(&perks[0]) && perks[1].is_null());
    }
    let vigour = 30.0 * f32::from(seat.get("heroes.0.perks.0") == "Vigour");
    assert_eq!((seat.number(HEALTH), seat.number("heroes.1.health")), (61.0 + vigour, 40.0));
    assert_eq!((seat.get("heroes.0.arms.ammo.3"), seat.score()), (json!(45), score));
}

#[test]
fn perks_change_what_they_say() {
    let with = |perk: &str, lines: &str| {
        let (mut seat, folder) = floor(&format!("{HALL}{lines}"));
        seat.set("heroes.0.perks", [perk]).set(HEALTH, 50.0).wait(1);
        (seat, folder)
    };
    let shot = |perk, lines, path| with(perk, lines).0.tap(Key::Space).wait(1).number(path);
    assert_eq!(shot("HeavyShot", "monster chaser 6 4", "enemies.0.health"), 15.0);
    assert_eq!(shot("Leech", "monster flanker 6 4", HEALTH), 52.0);
    assert!(
        shot("Volatile", "monster flanker 12 4\nmonster caster 12 5", "enemies.0.health") < 45.0
    );
    assert_eq!(shot("Scavenger", "item health 2 4", HEALTH), 87.0);
    assert_eq!(with("QuickHands", "").0.hold(&[Key::Space], 90).heard("pistol.ogg"), 6);
    assert_eq!(with("Fleet", "").0.tap(DASH).wait(40).tap(DASH).heard("dash.ogg"), 2);
    assert_eq!(with("Ram", "monster chaser 4 4").0.tap(DASH).wait(15).count("enemies"), 0);
    let mut seat = descent(2, 1);
    let marks = seat.scene().hud.len();
    assert_eq!(
        seat.set("heroes.0.perks", ["Dowser"]).scene().hud.len(),
        marks + seat.count("enemies") + 1
    );
    assert_eq!(with("Fireproof", "vent 2 4").0.wait(200).number(HEALTH), 50.0);
    assert!((with("ThickHide", "cinders 1").0.wait(140).number(HEALTH) - 36.8).abs() < 0.01);
    assert_eq!(with("LastRites", "cinders 1").0.set(HEALTH, 1.0).wait(140).number(HEALTH), 40.0);
}

#[test]
fn two_pilots_go_down_together_and_a_save_goes_on_as_the_run_does() {
    let mut seat = descent(1, 3).for_players(2);
    let mut resumed = seat.autopilot(1500).resumed();
    for seat in [&mut seat, &mut resumed] {
        seat.hold(&[Key::W, Key::Space], 60);
    }
    assert_eq!(seat.get("heroes"), resumed.get("heroes"));
    assert_eq!(seat.autopilot(2000).number("floor.number"), 2.0);
    assert_eq!([0, 1].map(|it| seat.get(&format!("heroes.{it}.arms.found.1"))), [true, true]);
}

#[test]
fn the_first_floor_names_its_keys_a_medal_counts_the_feats_and_a_bad_line_is_named() {
    assert!(descent(1, 1).words().contains("W A S D walk"));
    let cabinet = Cabinet::new();
    cabinet.write("walk.play", "0 hold forward");
    let run = |lines: &str| {
        cabinet.write("art/floors/1.floor", format!("{HALL}exit 9 4\n{lines}"));
        ["--assets=art", "--set=mode=campaign", "--input=walk.play", "--ticks=200"]
    };
    for (lines, medal) in [("", "Gold"), ("par 1", "Silver"), ("par 1\nitem relic 1 1", "Bronze")] {
        let awards = &cabinet.run("shooter", &run(lines))["awards"];
        assert_eq!(*awards, json!([format!("{medal} for stage 1")]));
    }
    let (game, flags) = (plugin("shooter"), run("monster troll 3 3"));
    let ran = cabinet.call(&[&["run", &game][..], &flags].concat());
    ran.failure(1, "floors/1.floor: line 5: the monster cannot be \"troll\"");
}
