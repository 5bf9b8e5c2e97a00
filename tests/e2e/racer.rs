//! The racer's rules, checked on the real game through ordinary input.

use std::f32::consts::TAU;
use std::fs;

use glam::{Vec2, Vec3, vec3};
use plugin_api::{Key, Outcome, Rng};

use crate::harness::{Cabinet, checkout, plugin};
use crate::process::Running;
use crate::seat::{Seat, difference};

const COUNTDOWN: u32 = 180;
const POSITION: &str = "ships.0.body.position";
const VELOCITY: &str = "ships.0.body.velocity";

/// Alone on the oval, at the start, with the assist off.
fn alone(seed: u64) -> Seat {
    let mut seat = Seat::new("racer", seed, &["rivals=0"]);
    seat.tap(Key::F).wait(COUNTDOWN - 1);
    seat
}

/// The distance from the line that joins the centres of the oval's bends. The lane is from 10 to 30.
fn radius(position: Vec3) -> f32 {
    position.distance(Vec3::Z * position.z.clamp(-90.0, 90.0))
}

fn oval() -> String {
    fs::read_to_string(checkout("assets/racer/tracks/oval.track")).unwrap()
}

#[test]
fn nobody_moves_until_the_countdown_ends() {
    let mut seat = Seat::new("racer", 0, &[]);
    let grid = seat.get("ships");
    assert!(seat.words().contains("Hold ↑ to thrust\n"), "{}", seat.words());
    assert_eq!(seat.hold(&[Key::ArrowUp], COUNTDOWN).get("ships"), grid);
    assert_eq!([seat.heard("count.ogg"), seat.heard("go.ogg")], [3, 1]);
    assert!(seat.hold(&[Key::ArrowUp], 10).words().contains("4th\n"));
    assert!((0..4).all(|ship| seat.vector(&format!("ships.{ship}.body.velocity")).z < -3.0));
}

#[test]
fn there_is_no_drag_and_no_top_speed_and_the_view_and_engine_follow_the_speed() {
    let mut seat = alone(0);
    let still = seat.hold(&[Key::W], 90).wait(60).scene();
    let fast = seat.hold(&[Key::ArrowUp], 3600).scene();
    let velocity = seat.vector(VELOCITY);
    assert!((velocity.length() - 1200.0).abs() < 0.5, "{velocity}");
    assert_eq!(seat.wait(600).vector(VELOCITY), velocity);
    assert!(fast.stage.eye.fov_degrees > still.stage.eye.fov_degrees + 25.0);
    let [idle, roaring] = [still, fast]
        .map(|scene| scene.loops.into_iter().find(|it| it.file == "engine.ogg").unwrap());
    assert!(roaring.pitch > 2.0 * idle.pitch && roaring.volume > 2.0 * idle.volume);
}

#[test]
fn the_chase_camera_is_8_behind_and_2_above_and_follows_the_pitch() {
    let mut seat = alone(0);
    let pitch = seat
        .hold(&[Key::PageUp], 30)
        .wait(90)
        .number("ships.0.helm.nose.pitch_degrees")
        .to_radians();
    let expected = glam::Quat::from_rotation_x(pitch) * vec3(0.0, 2.0, 8.0);
    assert!(
        pitch > 0.5
            && (seat.scene().stage.eye.position - seat.vector(POSITION))
                .abs_diff_eq(expected, 1e-3)
    );
}

#[test]
fn a_hit_leaves_a_third_of_the_speed_with_sparks_a_jolt_and_a_sound() {
    let mut seat = alone(0);
    let before =
        seat.hold(&[Key::ArrowRight], 45).wait(60).hold(&[Key::ArrowUp], 40).vector(VELOCITY);
    while seat.get("ships.0.hits") == 0 {
        assert!(seat.wait(1).session.tick() < 600);
    }
    assert!((seat.vector(VELOCITY).length() - before.length() / 3.0).abs() < 1e-4);
    assert!(
        seat.count("sparks") == 1
            && seat.number("ships.0.helm.jolt") > 0.3
            && seat.heard("hit.ogg") == 1
    );
    seat.picture();
}

#[test]
fn a_ship_thrown_at_the_walls_at_up_to_500_units_a_second_never_sticks_or_passes_through() {
    let cabinet = Cabinet::new();
    cabinet.write("tracks/oval.track", oval() + "rocks 0");
    let mut rng = Rng::new(1);
    for seed in 0..4 {
        let mut seat = Seat::with_assets("racer", cabinet.path(""), seed, &["rivals=0"]);
        seat.tap(Key::F).wait(COUNTDOWN);
        for throw in 0..40 {
            let level = |angle: f32| vec3(angle.cos(), 0.0, angle.sin());
            let hub = Vec3::Z * rng.range(-120.0..120.0_f32).clamp(-90.0, 90.0);
            let turn = if hub.z.abs() < 90.0 { 0.5 } else { rng.range(0.0..0.5) } * hub.z.signum();
            let from = hub + level(turn * TAU) * rng.range(12.0..28.0);
            let speed = if throw % 2 == 0 { 500.0 } else { rng.range(100.0..500.0) };
            // A race with no gate in it would be stopped.
            let hits = seat.set("ships.0.race.gate_ticks", 0).number("ships.0.hits");
            seat.set(POSITION, from).set(VELOCITY, level(rng.range(0.0..TAU)) * speed).wait(150);
            let after = seat.vector(POSITION);
            // The ship's centre can reach a little way into the notch between two asteroids.
            assert!(
                seat.number("ships.0.hits") > hits && (9.0..31.0).contains(&radius(after)),
                "seed {seed}, throw {throw}: {after}"
            );

            let hub = Vec3::Z * after.z.clamp(-90.0, 90.0);
            let middle = hub + (after - hub).normalize() * 20.0;
            let freed = seat.set(VELOCITY, (middle - after) * 2.0).wait(30).vector(POSITION);
            assert!(
                freed.distance(middle) < 0.01,
                "seed {seed}, throw {throw} is stuck at {after}"
            );
        }
    }
}

#[test]
fn a_ship_that_is_flown_wildly_among_rivals_stays_between_the_walls() {
    for seed in 0..4 {
        let (mut seat, mut rng) = (Seat::new("racer", seed, &["laps=9"]), Rng::new(seed));
        for _ in 0..40 {
            seat.hold(&[Key::ArrowUp], rng.range(60..300))
                .hold(&[Key::ArrowLeft], rng.range(1..180));
            let key = *rng.pick(&[Key::F, Key::K]);
            let position = seat.tap(key).vector(POSITION);
            assert!((9.0..31.0).contains(&radius(position)), "seed {seed}: {position}");
        }
        assert!(seat.number("ships.0.hits") > 40.0);
    }
}

#[test]
fn ships_bump_each_other() {
    let mut seat = Seat::new("racer", 0, &["rivals=1", "skill=easy"]);
    let rival = seat.wait(COUNTDOWN).vector("ships.1.body.position");
    seat.set(POSITION, rival + Vec3::Z * 4.0).set(VELOCITY, Vec3::Z * -30.0).wait(6);
    assert_eq!([seat.get("ships.0.bumps"), seat.get("ships.1.bumps")], [1, 1]);
    assert!(seat.vector("ships.1.body.velocity").z < -20.0 && seat.vector(VELOCITY).z > -10.0);
    assert_eq!(seat.heard("bump.ogg"), 1);
}

#[test]
fn a_gate_counts_only_in_order_and_forwards_and_r_goes_back_to_the_last() {
    let mut seat = alone(0);
    let fly = |seat: &mut Seat, height: f32, from: f32, to: f32| {
        seat.set(POSITION, vec3(20.0, 30.0, from)).wait(1).set(POSITION, vec3(20.0, height, from));
        seat.set(VELOCITY, Vec3::Z * (to - from))
            .wait(60)
            .set(VELOCITY, Vec3::ZERO)
            .wait(1)
            .set(POSITION, vec3(20.0, 30.0, to));
        seat.wait(1).score()
    };
    seat.set(POSITION, vec3(20.0, 30.0, 5.0)).wait(1);
    assert_eq!(fly(&mut seat, 12.0, 5.0, -80.0), 0, "over the ring");
    assert!(seat.words().contains("Gate missed"));
    assert_eq!(fly(&mut seat, 6.0, -80.0, 30.0), 0, "backwards through two");
    assert_eq!(fly(&mut seat, 6.0, 30.0, -80.0), 100, "the finish is out of order");

    let position = seat.set(VELOCITY, Vec3::Y * 90.0).wait(60).tap(Key::R).vector(POSITION);
    assert!(
        position.distance(vec3(20.0, 0.0, -64.0)) < 6.0 && seat.vector(VELOCITY) == Vec3::ZERO,
        "{position}"
    );
    assert_eq!((seat.wait(5).score(), seat.get("ships.0.helm.assist")), (100, false.into()));
}

#[test]
fn the_autopilot_wins_on_every_fixed_track_and_on_20_generated_ones() {
    let fixed = ["oval", "overpass", "corkscrew"].map(|track| (track, 0, 3));
    for (track, seed, laps) in fixed.into_iter().chain((0..20).map(|seed| ("generated", seed, 1))) {
        let mut seat =
            Seat::new("racer", seed, &[&format!("track={track}"), &format!("laps={laps}")]);
        assert_eq!(seat.autopilot(3000 * laps).outcome(), Outcome::Won, "{track} {seed}");
        assert_eq!(
            (seat.count("ships.0.race.lap_ticks"), seat.heard("reset.ogg")),
            (laps as usize, 0)
        );
        assert!(seed > 0 || seat.words().contains("1st place"));
    }
}

#[test]
fn pitch_matters_on_the_tracks_that_climb_and_dive() {
    for track in ["track=overpass", "track=corkscrew"] {
        let mut seat = Seat::new("racer", 0, &[track, "rivals=0"]);
        let pitches = (0..60).map(|_| seat.autopilot(30).number("ships.0.helm.nose.pitch_degrees"));
        let range = pitches
            .fold(Vec2::ZERO, |range, pitch| Vec2::new(range.x.min(pitch), range.y.max(pitch)));
        assert!(range.x < -10.0 && range.y > 10.0, "{track}: {range}");
    }
}

#[test]
fn rivals_finish_faster_at_each_skill_and_coming_last_loses() {
    let slowest = ["skill=easy", "skill=normal", "skill=hard"].map(|skill| {
        let mut seat = Seat::new("racer", 3, &[skill, "laps=1"]);
        seat.set(POSITION, vec3(20.0, 40.0, 0.0)).wait(1800);
        let times =
            [1, 2, 3].map(|rival| seat.number(&format!("ships.{rival}.race.lap_ticks.0")) as u32);
        assert_eq!(seat.tap(Key::R).autopilot(1800).outcome(), Outcome::Lost);
        assert!(seat.words().contains("4th place"));
        times.into_iter().max()
    });
    assert!(slowest[0] > slowest[1] && slowest[1] > slowest[2], "{slowest:?}");
}

#[test]
fn the_second_lap_has_a_ghost_and_splits_and_the_time_earns_a_bonus() {
    let mut seat = Seat::new("racer", 0, &["rivals=0", "laps=2"]);
    assert!(seat.autopilot(600).get("ghost.best").is_null());
    let behind = seat.autopilot(500).number("ghost.behind");
    assert!(behind < -30.0, "a flying lap beats a standing start: {behind}");
    assert!(seat.words().contains(&format!("{:+.2}\n", behind / 60.0)));
    seat.picture();

    assert_eq!(seat.autopilot(1200).outcome(), Outcome::Won);
    let seconds =
        (seat.number("ships.0.race.lap_ticks.0") + seat.number("ships.0.race.lap_ticks.1")) / 120.0;
    let gates = seat.heard("gate.ogg") + seat.heard("lap.ogg");
    assert!((seat.score() as f32 - 100.0 * gates as f32 - 60_000.0 / seconds).abs() <= 1.0);
}

#[test]
fn a_track_reloads_in_the_middle_of_a_race_and_a_bad_one_costs_nothing() {
    let cabinet = Cabinet::new();
    cabinet.write("assets/tracks/oval.track", oval());
    let dev = [
        "dev",
        &plugin("racer"),
        "--assets=assets",
        "--autopilot",
        "--headless",
        "--json",
        "--set=laps=9",
    ];
    let dev = Running::start(&mut cabinet.command(&dev));
    dev.event("started");
    dev.assert_no_event(std::time::Duration::from_millis(500));
    cabinet.write("assets/tracks/oval.track", oval() + "corner 1 2\n");
    let refused = dev.event("fault");
    assert!(
        refused["stopped"] == false
            && refused["fault"]["message"].as_str().unwrap().contains("oval.track: line 11"),
        "{refused}"
    );
    cabinet.write("assets/tracks/oval.track", oval().replace("110", "150"));
    assert!(dev.event("reloaded")["tick"].as_u64() > refused["tick"].as_u64());
}

#[test]
fn the_best_lap_of_a_fixed_track_is_the_ghost_of_the_next_race() {
    for (track, is_kept) in [("track=oval", true), ("track=generated", false)] {
        let mut seat = Seat::new("racer", 0, &[track, "laps=1", "rivals=0"]);
        let best = seat.autopilot(6000).get("ghost.best");
        assert!(!best.is_null());
        assert_eq!(seat.next_run().get("ghost.best") == best, is_kept, "{track}");
    }
}

#[test]
fn a_race_ends_for_a_player_who_is_stuck_with_rivals_or_without() {
    let mut seat = Seat::new("racer", 0, &["laps=1"]);
    assert!(seat.wait(1800).words().contains(" s to finish"));
    assert_eq!(seat.wait(1800).outcome(), Outcome::Lost);
    let slowest =
        (1..4).map(|it| seat.number(&format!("ships.{it}.race.lap_ticks.0")) as u64).max();
    assert_eq!(seat.session.tick(), 180 + slowest.unwrap() + 1801);
    assert!(seat.words().contains("Out of time") && seat.words().contains(" m to go"));

    let mut seat = Seat::new("racer", 0, &["rivals=0"]);
    assert!(seat.wait(600).words().contains("to thrust"));
    let words = seat.hold(&[Key::ArrowRight], 45).hold(&[Key::ArrowUp], 3600).words();
    assert!(
        words.contains("Stuck? R takes you back") && words.contains(" s for a gate"),
        "{words}"
    );
    assert_eq!(seat.wait(1800).outcome(), Outcome::Lost);
}

#[test]
fn the_finish_shows_one_time_and_a_rival_at_the_camera_is_not_drawn() {
    let mut seat = Seat::new("racer", 0, &["laps=1", "rivals=1"]);
    let grid = seat.vector(POSITION);
    let far = seat.set("ships.1.body.position", grid + Vec3::Z * 90.0).picture();
    let near = seat.set("ships.1.body.position", grid + vec3(0.0, 1.0, 5.0)).picture();
    let beside = seat.set("ships.1.body.position", grid + vec3(-2.5, 0.0, 0.0)).picture();
    let [near, beside] = [near, beside].map(|it| difference(&far, &it, 90));
    assert!(near < beside / 3.0, "{near} {beside}");

    assert!(!seat.scene().has_own_clock);
    assert!(
        seat.set("ships.1.body.position", grid + Vec3::Z * 9.0)
            .autopilot(3000)
            .scene()
            .has_own_clock
    );
}
