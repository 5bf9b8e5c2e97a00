//! The racer's campaign, checked on the real game through ordinary input.

use std::fs;

use glam::Vec3;
use plugin_api::abi::Input;
use plugin_api::wire::Award;
use plugin_api::{Key, Outcome, Rng};
use serde_json::json;

use crate::harness::{Cabinet, checkout, plugin};
use crate::process::Running;
use crate::seat::Seat;

const COUNTDOWN: u32 = 180;
const POSITION: &str = "ships.0.body.position";
const VELOCITY: &str = "ships.0.body.velocity";
const CHARGE: &str = "ships.0.boost.charge";
/// It starts at the origin, heading for -Z. Its first bend, to the left, is from 740 to 834.
const SQUARE: &str =
    "corner 0 0 -800 60\ncorner -300 0 -800 60\ncorner -300 0 800 60\ncorner 0 0 800 60\n";

fn stage(level: u32, seed: u64) -> Seat {
    Seat::new("racer", seed, &["mode=campaign", &format!("level={level}")])
}

/// The first race on a track of the test's own, after the countdown. The rivals are far behind.
fn on_track(cabinet: &Cabinet, lines: &str, choices: &[&str]) -> Seat {
    cabinet.write("tracks/tumble.track", format!("{SQUARE}pace 0.3\n{lines}"));
    let choices = [&["mode=campaign", "level=2"], choices].concat();
    let mut seat = Seat::with_assets("racer", cabinet.path(""), 0, &choices);
    for rival in 1..4 {
        seat.set(
            &format!("ships.{rival}.body.position"),
            Vec3::new(0.0, 0.0, 200.0 + 9.0 * rival as f32),
        );
    }
    seat.set(POSITION, Vec3::Z).wait(COUNTDOWN);
    seat
}

fn thrust_to(seat: &mut Seat, along: f32) -> &mut Seat {
    while seat.number("ships.0.race.along") < along {
        assert!(seat.hold(&[Key::ArrowUp], 5).session.tick() < 3000);
    }
    seat
}

fn speed(seat: &mut Seat) -> f32 {
    seat.vector(VELOCITY).length()
}

#[test]
fn the_autopilot_wins_each_stage_with_a_medal_and_each_cup_unlocks_a_ship() {
    let mut kept = Default::default();
    for level in 1..=10 {
        let mut seat = stage(level, 1).with_keepsakes(kept);
        assert_eq!(seat.get("campaign.in_hangar"), json!([level > 4]), "{level}");
        seat.autopilot(420).picture();
        assert_eq!(seat.autopilot(7000).outcome(), Outcome::Won, "{level}");
        assert!(seat.session.awards().iter().any(|it| matches!(it, Award::Medal(_))), "{level}");
        assert_eq!(seat.heard("reset.ogg"), 0, "{level}");
        let prize = [(4, "wasp"), (7, "bison"), (10, "lance")].into_iter().find(|it| it.0 == level);
        assert_eq!(seat.get("campaign.prize"), json!(prize.map(|it| it.1)), "{level}");
        assert_eq!(seat.words().contains("is waiting in the hangar"), prize.is_some());
        for rival in (1..4).filter(|_| level > 1) {
            let tally = seat.get(&format!("ships.{rival}.boost.tally"));
            assert!(
                tally["boosts"].as_u64() > Some(3) && tally["slipstream_ticks"].as_u64() > Some(0),
                "{level}: {tally}"
            );
        }
        kept = seat.session.take_keepsakes();
    }
}

#[test]
fn the_hangar_offers_every_ship_and_lets_only_an_unlocked_one_race() {
    let cabinet = Cabinet::new();
    let mut won = on_track(&cabinet, "laps 1", &[]);
    won.set("campaign.record.prizes", ["wasp"]).set("ships.0.race.lap_ticks", [900]).wait(1);
    let mut seat = won.next_run();
    assert_eq!(seat.wait(400).get("countdown"), COUNTDOWN);
    assert_eq!(
        seat.set("ships.0.craft", "bison").wait(1).autopilot(30).get("countdown"),
        COUNTDOWN
    );
    seat.set("ships.0.craft", "wasp").wait(1).autopilot(30);
    assert!(seat.number("countdown") < 160.0);
    seat.wait(COUNTDOWN).set("ships.0.race.lap_ticks", [900]).wait(1);
    assert_eq!(seat.next_run().get("ships.0.craft"), "wasp");
}

#[test]
fn the_ships_fly_differently() {
    let cabinet = Cabinet::new();
    let [kestrel, wasp, bison, lance] = ["kestrel", "wasp", "bison", "lance"].map(|ship| {
        let mut seat = on_track(&cabinet, "", &[&format!("ship={ship}")]);
        let early = speed(seat.hold(&[Key::ArrowUp], 60));
        let top = speed(seat.hold(&[Key::ArrowUp], 300));
        let boost = seat.set(CHARGE, 1.0).tap(Key::X).number("ships.0.boost.ticks_left");
        [early, top, boost]
    });
    assert!(wasp[0] > 1.4 * kestrel[0] && bison[0] < 0.8 * kestrel[0], "{wasp:?} {bison:?}");
    assert!(
        bison[1] > kestrel[1] + 3.0 && (kestrel[1] - 58.0).abs() < 0.1,
        "{bison:?} {kestrel:?}"
    );
    assert!(lance[2] > 1.5 * kestrel[2]);
}

#[test]
fn the_school_names_each_key_takes_about_half_a_minute_and_is_not_lost_by_trying_keys() {
    let (mut seat, mut said) = (stage(1, 0), String::new());
    while seat.outcome() == Outcome::Playing {
        said += &seat.autopilot(40).words();
    }
    for task in [
        "Hold ↑ to thrust",
        "Steer with ← and →",
        "behind the instructor",
        "steer and hold Z",
        "Press X to boost",
        "past a glowing rock",
    ] {
        assert!(said.contains(task), "{task}");
    }
    assert!((20 * 60..40 * 60).contains(&seat.session.tick()) && seat.outcome() == Outcome::Won);

    let mut seat = stage(1, 0);
    mash(&mut seat, 1, 3600);
    assert_eq!(seat.outcome(), Outcome::Playing);
    assert_eq!(seat.autopilot(4000).outcome(), Outcome::Won);
}

/// Holds keys at random, with the thrust more often than not.
fn mash(seat: &mut Seat, seed: u64, ticks: u64) {
    use Key::*;
    let mut rng = Rng::new(seed);
    while seat.session.tick() < ticks && seat.outcome() == Outcome::Playing {
        let others = [ArrowLeft, ArrowRight, ArrowDown, Space, W, S, Z, X, F, K, R].into_iter();
        let mut keys: Vec<Key> = others.filter(|_| rng.chance(0.15)).collect();
        keys.extend(rng.chance(0.8).then_some(ArrowUp));
        seat.hold(&keys, rng.range(5..50));
    }
}

#[test]
fn standing_still_holding_one_key_and_random_input_lose_the_easiest_race() {
    assert_eq!(stage(2, 0).wait(9000).outcome(), Outcome::Lost);
    assert_eq!(stage(2, 0).hold(&[Key::ArrowUp], 9000).outcome(), Outcome::Lost);
    let mut seat = stage(2, 0);
    mash(&mut seat, 2, 9000);
    assert_eq!(seat.outcome(), Outcome::Lost);
}

#[test]
fn the_assist_follows_the_lanes_pitch_whatever_the_pitch_keys_do() {
    let cabinet = Cabinet::new();
    cabinet.write(
        "tracks/tumble.track",
        SQUARE.replace("0 0 -800", "0 400 -800").replace("-300 0 -800", "-300 400 -800"),
    );
    for key in [Key::W, Key::S] {
        let mut seat =
            Seat::with_assets("racer", cabinet.path(""), 0, &["mode=campaign", "level=2"]);
        let start = seat.vector(POSITION);
        let end = seat.hold(&[Key::ArrowUp, key], COUNTDOWN + 600).vector(POSITION);
        let slope = 400.0 / 1574.0;
        assert!(
            end.z < -400.0 && (end.y - start.y - slope * (start.z - end.z)).abs() < 2.0,
            "{end}"
        );
        let pitch = seat.hold(&[Key::ArrowUp], 30).number("ships.0.helm.nose.pitch_degrees");
        assert!((pitch - slope.atan().to_degrees()).abs() < 0.5, "{pitch}");
    }
}

#[test]
fn a_drift_turns_harder_and_earns_boost_in_a_bend_only_and_boost_is_faster() {
    let cabinet = Cabinet::new();
    let turn = |along: f32, keys: &[Key]| {
        let mut seat = on_track(&cabinet, "", &[]);
        let course = thrust_to(&mut seat, along).hold(keys, 36).vector(VELOCITY);
        (course.angle_between(Vec3::NEG_Z), seat.number(CHARGE))
    };
    let plain = turn(735.0, &[Key::ArrowUp, Key::ArrowLeft]);
    let drift = turn(735.0, &[Key::Z, Key::ArrowLeft]);
    assert!(drift.0 > 1.2 * plain.0 && drift.1 > 0.2 && plain.1 == 0.0, "{drift:?} {plain:?}");
    assert_eq!(turn(300.0, &[Key::Z, Key::ArrowLeft]).1, 0.0);

    let mut seat = on_track(&cabinet, "", &[]);
    assert!(speed(thrust_to(&mut seat, 200.0).set(CHARGE, 0.9).tap(Key::X).wait(60)) < 58.0);
    assert!(speed(seat.set(CHARGE, 1.5).tap(Key::X).wait(60)) > 78.0);
    assert_eq!((seat.number(CHARGE), seat.heard("boost.ogg")), (0.5, 1));
    assert!(speed(seat.hold(&[Key::ArrowUp], 180)) < 59.0);
}

#[test]
fn a_near_miss_earns_boost_and_a_hit_costs_speed_but_never_holds_a_ship() {
    let cabinet = Cabinet::new();
    // The fourth row of a wreck is a pillar in the middle, 3.6 wide, here at 374.
    let pass = |across: f32, start: f32| {
        let mut seat = on_track(&cabinet, "piece wreck 200 374", &[]);
        seat.set("ships.0.race.along", 350.0).set(POSITION, Vec3::new(across, 0.0, -360.0));
        seat.set(VELOCITY, Vec3::NEG_Z * start).set("ships.0.wake", [Vec3::ZERO; 0]);
        seat.set("ships.0.race.gate", 1).hold(&[Key::ArrowUp], 22);
        let result = (seat.number(CHARGE) > 0.0, seat.heard("hit.ogg"), speed(&mut seat) > 50.0);
        assert!(seat.hold(&[Key::ArrowUp], 150).vector(POSITION).z < -400.0, "{across}");
        result
    };
    assert_eq!(pass(6.0, 58.0), (false, 0, true));
    assert_eq!(pass(3.6, 58.0), (true, 0, true));
    assert_eq!(pass(0.0, 58.0), (false, 1, false));
    pass(0.0, 0.0);
}

#[test]
fn a_slipstream_makes_a_ship_faster_than_its_engine_can() {
    let cabinet = Cabinet::new();
    let follow = |aside: f32| {
        let mut seat = on_track(&cabinet, "", &[]);
        let me = thrust_to(&mut seat, 200.0).vector(POSITION);
        for _ in 0..10 {
            let ahead = seat.vector(POSITION).with_x(me.x + aside) + Vec3::NEG_Z * 25.0;
            seat.set("ships.1.body.position", ahead).set("ships.1.astray_ticks", 0);
            seat.set("ships.1.body.velocity", Vec3::NEG_Z * 60.0).hold(&[Key::ArrowUp], 10);
        }
        speed(&mut seat)
    };
    assert!(follow(0.0) > 64.0 && follow(7.0) <= 58.0);
}

#[test]
fn a_jump_is_cleared_at_speed_and_a_slow_ship_falls_and_is_put_down_beyond_it() {
    let cabinet = Cabinet::new();
    let mut seat = on_track(&cabinet, "piece jump 200 250", &[]);
    assert!(thrust_to(&mut seat, 230.0).vector(POSITION).y > 4.0);
    assert!(thrust_to(&mut seat, 300.0).vector(POSITION).y.abs() < 0.5);
    assert_eq!(seat.number(CHARGE), 0.5);

    let mut seat = on_track(&cabinet, "piece jump 200 250", &[]);
    let fallen =
        thrust_to(&mut seat, 190.0).set(VELOCITY, Vec3::NEG_Z * 20.0).wait(240).vector(POSITION);
    assert!(fallen.distance(Vec3::NEG_Z * 256.0) < 0.5 && seat.number(CHARGE) == 0.0, "{fallen}");
}

#[test]
fn a_gust_carries_a_ship_aside_a_hoop_boosts_it_and_the_moon_slings_it() {
    let cabinet = Cabinet::new();
    let mut seat = on_track(&cabinet, "piece gusts 200 200", &[]);
    assert!(thrust_to(&mut seat, 170.0).vector(POSITION).x.abs() < 0.1);
    assert!(thrust_to(&mut seat, 230.0).vector(POSITION).x > 7.0);

    let fastest = |mut seat: Seat| {
        let speeds = (0..45).map(|_| speed(seat.set(CHARGE, 0.0).autopilot(20)));
        speeds.fold(0.0, f32::max)
    };
    assert!(fastest(on_track(&cabinet, "", &[])) <= 58.1);
    assert!(fastest(on_track(&cabinet, "piece hoops 200 500", &[])) > 78.0);
    assert!(fastest(on_track(&cabinet, "piece moon 742 832", &[])) > 64.0);
}

#[test]
fn the_daredevil_alone_takes_the_shortcut_and_the_shadow_saves_its_boost() {
    let mut seat = stage(5, 0);
    let mut took = [false; 3];
    for _ in 0..16 {
        seat.wait(60);
        for (rival, took) in (1..).zip(&mut took) {
            let race = seat.get(&format!("ships.{rival}.race"));
            *took |= race["is_on_shortcut"] == true
                && (250.0..500.0).contains(&race["along"].as_f64().unwrap());
        }
    }
    assert_eq!(took, [false, true, false]);
    seat.wait(2400);
    assert!(
        seat.number("ships.1.boost.charge") >= 2.0 && seat.number("ships.2.boost.charge") < 2.0
    );
    let [shadow, daredevil, blocker] =
        [1, 2, 3].map(|it| seat.number(&format!("ships.{it}.boost.tally.near_misses")));
    assert!(daredevil > 1.5 * shadow.max(blocker));
}

#[test]
fn four_players_race_and_pass_the_school_together_and_a_save_goes_on_exactly() {
    let mut seat = stage(1, 0).for_players(4);
    seat.autopilot(4000);
    assert!(seat.session.status().players.iter().all(|it| it.outcome == Outcome::Won));

    let mut seat = stage(8, 0).for_players(2);
    seat.autopilot(600).all(&[Input::default(), Input::gone()], 1);
    let mut resumed = seat.resumed();
    let [ahead, resumed] = [&mut seat, &mut resumed]
        .map(|it| it.all(&[Input::default(), Input::gone()], 300).snapshot().hash());
    assert_eq!(ahead, resumed);
    assert!(
        seat.number("ships.1.race.along") > 500.0,
        "the computer flies on for one who has left"
    );
}

#[test]
fn a_stage_reloads_in_the_middle_of_a_race_and_a_bad_line_is_named() {
    let (cabinet, file) = (Cabinet::new(), "assets/tracks/wreck.track");
    let wreck = fs::read_to_string(checkout("assets/racer/tracks/wreck.track")).unwrap();
    cabinet.write(file, &wreck);
    let dev = [
        "dev",
        &plugin("racer"),
        "--assets=assets",
        "--autopilot",
        "--headless",
        "--json",
        "--set=mode=campaign",
        "--set=level=6",
    ];
    let dev = Running::start(&mut cabinet.command(&dev));
    dev.event("started");
    dev.assert_no_event(std::time::Duration::from_millis(500));
    cabinet.write(file, format!("piece jump 1 2\n{wreck}"));
    let refused = dev.event("fault");
    let message = refused["fault"]["message"].as_str().unwrap();
    assert!(refused["stopped"] == false && message.contains("wreck.track: line 1: "), "{refused}");
    cabinet.write(file, wreck.replace("piece", "# piece"));
    assert!(dev.event("reloaded")["tick"].as_u64() > refused["tick"].as_u64());
}
