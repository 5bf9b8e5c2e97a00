//! The campaign's rules, checked on the real game through ordinary input.

use std::fs;

use glam::{Vec2, Vec3, Vec3Swizzles};
use plugin_api::{Gaze, Key, Outcome, Rng};
use serde_json::{Value, json};

use crate::harness::{Cabinet, checkout};
use crate::seat::{Seat, difference};

const CELL: f32 = 3.6;
const POSITION: &str = "walker.position";
const MOVES: &str = "campaign.moves";
const PARS: [u32; 20] = [1, 2, 3, 3, 5, 3, 4, 4, 6, 9, 3, 4, 6, 6, 11, 4, 6, 6, 10, 13];

fn room(level: usize) -> Seat {
    Seat::new("maze", 0, &["mode=campaign", &format!("level={level}")])
}

fn middle(column: i32, row: i32) -> Vec2 {
    (Vec2::new(column as f32, row as f32) + 0.5) * CELL
}

fn stand(seat: &mut Seat, place: Vec2, heading: Vec2) -> &mut Seat {
    seat.set(POSITION, place).set("walker.gaze", Gaze::along(heading.extend(0.0).xzy()))
}

/// Stands just short of a cell's middle, facing it, and presses E.
fn work(seat: &mut Seat, cell: (i32, i32), heading: Vec2) -> &mut Seat {
    stand(seat, middle(cell.0, cell.1) - heading * 1.15, heading).wait(1).tap(Key::E)
}

/// Whether a second's walk from the middle of a cell ends in the next.
fn can_walk(seat: &mut Seat, cell: (i32, i32), heading: Vec2) -> bool {
    let start = middle(cell.0, cell.1);
    stand(seat, start, heading).hold(&[Key::W], 50).point(POSITION).distance(start) > CELL / 2.0
}

fn played(level: usize, flags: &[&str]) -> Value {
    let level = format!("--set=level={level}");
    let all = [&["--set=mode=campaign", &level, "--autopilot", "--ticks=30000"], flags].concat();
    Cabinet::new().run("maze", &all)
}

#[test]
fn the_good_pilot_leaves_every_room_at_par_with_gold() {
    for (level, par) in (1..).zip(PARS) {
        let run = played(level, &[]);
        assert_eq!((&run["outcome"], &run["score"]), (&json!("won"), &json!(1000)), "room {level}");
        assert_eq!(run["state"]["campaign"]["moves"], par, "room {level}");
        let awards = run["awards"].as_array().unwrap();
        assert!(awards.contains(&json!("Gold")), "room {level}");
        assert_eq!(awards.contains(&json!("The last door")), level == 20);
    }
}

#[test]
fn the_clumsy_pilot_wins_an_early_room_and_runs_dry_in_the_last() {
    assert_eq!(played(2, &["--set=pilot=clumsy"])["outcome"], "won");
    assert_eq!(played(20, &["--set=pilot=clumsy"])["outcome"], "lost");
}

#[test]
fn every_room_is_drawn_on_foot_and_from_above_with_no_file_missing() {
    for level in 1..=20 {
        let mut seat = room(level);
        assert!(seat.wait(1).words().contains(&format!("Par {}", PARS[level - 1])));
        assert!(seat.tap(Key::Y).words().contains("Glass"));
    }
}

#[test]
fn the_first_room_names_its_keys_and_cannot_be_lost_by_trying_them() {
    let mut seat = room(1);
    assert!(["W\nWalk", "MIRROR", "RECEIVER"].iter().all(|it| seat.words().contains(it)));
    assert!(!can_walk(&mut seat, (1, 0), Vec2::NEG_Y), "the door is shut");
    stand(&mut seat, middle(2, 1) - Vec2::X * 2.0, Vec2::X);
    assert!(seat.wait(1).words().contains("E\nTurn the mirror"));
    for key in [Key::E, Key::H, Key::C, Key::Q, Key::L].repeat(21) {
        seat.tap(key).wait(1);
    }
    assert_eq!((seat.number(MOVES), seat.outcome()), (21.0, Outcome::Playing));
    assert!(seat.heard("lit.ogg") == 11 && seat.heard("solved.ogg") == 11);
    assert!(can_walk(&mut seat, (1, 0), Vec2::NEG_Y) && seat.outcome() == Outcome::Won);
}

#[test]
fn a_mirror_on_a_rail_slides_the_way_that_the_player_faces() {
    let mut seat = room(3);
    work(&mut seat, (3, 2), Vec2::NEG_X);
    let layout = seat.get("campaign.layout");
    work(&mut seat, (2, 2), Vec2::X);
    assert_eq!(seat.get("campaign.layout"), 0);
    assert_eq!(work(&mut seat, (3, 2), Vec2::NEG_X).get("campaign.layout"), layout);
    work(work(&mut seat, (2, 2), Vec2::NEG_X), (1, 0), Vec2::X);
    assert_eq!(
        [seat.heard("slide.ogg"), seat.heard("turn.ogg"), seat.heard("solved.ogg")],
        [4, 1, 1]
    );
}

#[test]
fn a_door_is_open_only_while_its_receiver_is_lit_and_glass_is_not_reached_through() {
    let mut seat = room(4);
    assert!(!can_walk(&mut seat, (1, 2), Vec2::NEG_Y));
    assert!(can_walk(work(&mut seat, (2, 2), Vec2::X), (1, 2), Vec2::NEG_Y));
    stand(&mut seat, middle(2, 2) - Vec2::Y * 2.5, Vec2::Y).wait(1).tap(Key::E);
    assert_eq!(seat.number(MOVES), 1.0);
    assert!(!can_walk(work(&mut seat, (2, 2), Vec2::X), (1, 2), Vec2::NEG_Y));
    assert_eq!(seat.heard("door.ogg"), 2);
}

#[test]
fn a_hint_follows_the_room_as_it_stands_and_costs_the_gold() {
    let mut seat = room(2);
    assert!(seat.tap(Key::H).words().contains("2 moves are left"));
    work(&mut seat, (4, 1), Vec2::X);
    assert!(!seat.words().contains("golden light"), "a hint lasts for one move");
    assert!(seat.tap(Key::H).words().contains("3 moves are left"));
    assert!(seat.autopilot(3000).words().contains("BRONZE"));

    assert!(room(2).tap(Key::H).autopilot(3000).words().contains("SILVER"));
    assert!(work(&mut room(2), (4, 1), Vec2::X).autopilot(3000).words().contains("SILVER"));
}

#[test]
fn the_lamp_goes_out_for_one_who_stands_still_holds_a_key_or_turns_one_mirror() {
    for keys in [&[][..], &[Key::W]] {
        let mut seat = room(2);
        // All but one drop is spent, so that the test need not wait twenty minutes.
        assert_eq!(seat.set(MOVES, 9).hold(keys, 7100).outcome(), Outcome::Playing);
        assert_eq!(seat.hold(keys, 200).outcome(), Outcome::Lost);
    }
    let mut seat = room(2);
    for _ in 0..10 {
        assert_eq!(seat.outcome(), Outcome::Playing);
        work(&mut seat, (4, 1), Vec2::X);
    }
    assert!(seat.outcome() == Outcome::Lost && seat.words().contains("burnt all its oil"));
}

#[test]
fn the_last_drop_may_open_the_way_out() {
    assert_eq!(room(2).set(MOVES, 8).autopilot(3000).outcome(), Outcome::Won);
}

#[test]
fn random_input_burns_the_oil() {
    let (mut seat, mut rng) = (room(10), Rng::new(1));
    for _ in 0..2000 {
        if seat.outcome() == Outcome::Playing {
            let key = *rng.pick(&[Key::W, Key::W, Key::A, Key::D]);
            seat.look(rng.range(-50.0..50.0), 0.0).hold(&[key, Key::E], 12);
        }
    }
    assert_eq!(seat.outcome(), Outcome::Lost);
}

#[test]
fn the_view_from_above_shows_only_where_the_player_has_been_and_their_chalk() {
    let floors = |seat: &mut Seat| {
        let scene = seat.wait(1).tap(Key::Y).scene();
        seat.wait(1).tap(Key::Y);
        let parts = scene.cached.iter().flat_map(|group| &group.batches);
        let places =
            parts.flat_map(|batch| &batch.instances).map(|it| Vec3::from(it.position).xz());
        places.filter(|place| place.distance(middle(0, 0)) < CELL).count()
    };
    let mut seat = room(2);
    assert_eq!(floors(&mut seat), 0);
    assert!(floors(stand(&mut seat, middle(0, 1), Vec2::Y)) > 0);

    let plain = seat.wait(1).tap(Key::Y).picture();
    assert_eq!(seat.wait(1).tap(Key::C).count("campaign.chalk.marks"), 0, "not from above");
    assert_eq!(seat.tap(Key::Y).tap(Key::C).count("campaign.chalk.marks"), 1);
    assert!(seat.point("campaign.chalk.marks.0.heading").abs_diff_eq(Vec2::Y, 1e-3));
    let marked = seat.tap(Key::Y).picture();
    assert!(difference(&plain, &marked, 90) > 0.0);
    assert_eq!(seat.wait(1).tap(Key::Y).tap(Key::C).count("campaign.chalk.marks"), 0);
}

#[test]
fn water_stops_the_walker_but_for_its_phantom_bridges() {
    let mut seat = room(17);
    assert!(can_walk(&mut seat, (2, 5), Vec2::NEG_Y) && !can_walk(&mut seat, (3, 5), Vec2::NEG_Y));
}

#[test]
fn the_shade_shows_only_in_a_mirror() {
    let mut seat = room(18);
    let place = middle(2, 5);
    let mut seen = |shade: Vec2, keys: &[Key]| {
        stand(&mut seat, place, Vec2::Y).hold(keys, 1);
        let [near, far] = [shade, Vec2::splat(-500.0)]
            .map(|at| seat.set("campaign.shade.position", at).picture());
        difference(&near, &far, 160)
    };
    assert_eq!(seen(place + Vec2::Y * 1.2, &[]), 0.0, "in plain sight");
    assert_eq!(seen(place - Vec2::Y * 2.0, &[]), 0.0, "behind");
    assert!(seen(place - Vec2::Y * 2.0, &[Key::Q]) > 0.5, "in the hand mirror");
}

#[test]
fn the_shade_follows_and_drinks_oil_unless_it_is_shown_its_face() {
    let approached = || {
        let mut seat = room(18);
        while !seat.wait(30).words().contains("It is near") {
            assert!(seat.session.tick() < 3000);
        }
        seat
    };
    let mut seat = approached();
    let waiting = seat.tap(Key::Y).point("campaign.shade.position");
    assert_eq!(seat.wait(400).point("campaign.shade.position"), waiting, "it waits from above");
    assert_eq!(seat.tap(Key::Y).hold(&[Key::Q], 420).heard("drink.ogg"), 1, "it came from ahead");
    assert!(seat.words().contains("Oil 13"));

    let mut seat = approached();
    assert_eq!(seat.look(180.0, 0.0).hold(&[Key::Q], 420).heard("banish.ogg"), 1);
    assert!(seat.words().contains("Oil 16"));
}

#[test]
fn a_room_goes_on_from_a_save() {
    let mut seat = room(20);
    let mut resumed = seat.autopilot(700).resumed();
    assert!(seat.number(MOVES) > 0.0 && resumed.get("campaign") == seat.get("campaign"));
    assert_eq!((resumed.autopilot(9000).outcome(), resumed.score()), (Outcome::Won, 1000));
}

#[test]
fn a_bad_line_of_a_room_is_named() {
    let cabinet = Cabinet::new();
    let text = fs::read_to_string(checkout("assets/maze/rooms/01.room")).unwrap();
    let number = 1 + text.lines().position(|line| line.contains('>')).unwrap();
    cabinet.write("assets/rooms/01.room", text.replace('>', "lamp"));
    let ran = cabinet.call(&["run", "maze", "--assets=assets", "--set=mode=campaign", "--ticks=1"]);
    let error = format!("rooms/01.room: line {number}: a cell cannot be \"lamp\"");
    assert!(ran.status != 0 && ran.stderr.contains(&error), "{ran:?}");
}
