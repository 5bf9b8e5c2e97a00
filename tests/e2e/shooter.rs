//! The shooter's rules, checked on the real game.

use glam::{Vec2, Vec3, Vec3Swizzles};
use plugin_api::{Gaze, Key, Outcome};
use serde_json::{Value, json};

use crate::seat::{Seat, difference};

const TILE: f32 = 2.0;
const POSITION: &str = "heroes.0.position";
const HEALTH: &str = "heroes.0.health";
const HELD: &str = "heroes.0.arms.held";
/// On this seed the first room is 14 by 14 metres, and its north-west corner is (2, 2).
const SEED: u64 = 10;
const STAND: Vec2 = Vec2::new(3.0, 5.0);

/// The hero stands in the first room and faces east. The enemies are these and, so that the floor
/// goes on, one that sleeps far away. None can move unless `floor.pace` is set again.
fn range(enemies: &[(&str, Vec2)], choices: &[&str]) -> Seat {
    let mut seat = Seat::new("shooter", SEED, choices);
    let model = seat.get("enemies.0");
    let far = Vec2::splat((seat.number("floor.plan.side") - 1.5) * TILE);
    let all = enemies.iter().copied().chain([("Chaser", far)]).enumerate();
    let all = all.map(|(id, (kind, position))| {
        let mut enemy = model.clone();
        (enemy["id"], enemy["kind"], enemy["position"]) = (json!(id), json!(kind), json!(position));
        enemy
    });
    seat.set("enemies", all.collect::<Vec<Value>>()).set("pickups", [(); 0]).set("floor.pace", 0.0);
    seat.set(POSITION, STAND).set("heroes.0.gaze", Gaze::new(90.0, 0.0));
    seat
}

fn ahead(metres: f32) -> Vec2 {
    STAND + Vec2::X * metres
}

fn give<'a>(seat: &'a mut Seat, item: &str) -> &'a mut Seat {
    let position = seat.point(POSITION);
    seat.set("pickups", json!([{ "item": item, "position": position }])).wait(15)
}

/// The X of the wall that the hero faces, found with a shot.
fn east_wall() -> f32 {
    range(&[], &[]).tap(Key::Space).vector("traces.marks.0.position").x
}

#[test]
fn keys_walk_and_strafe_at_half_speed_and_the_mouse_and_arrows_turn() {
    for (key, velocity) in [
        (Key::W, Vec2::X),
        (Key::ArrowUp, Vec2::X),
        (Key::S, Vec2::NEG_X),
        (Key::ArrowDown, Vec2::NEG_X),
        (Key::A, Vec2::NEG_Y / 2.0),
        (Key::D, Vec2::Y / 2.0),
    ] {
        let mut seat = range(&[], &[]);
        let reached = seat.set(POSITION, ahead(4.0)).hold(&[key], 30).point("heroes.0.velocity");
        assert!(reached.abs_diff_eq(velocity * 6.0, 0.01), "{key:?} {reached}");
    }
    let mut seat = range(&[], &[]);
    assert_eq!(seat.look(20.0, -30.0).get("heroes.0.gaze"), json!(Gaze::new(110.0, -30.0)));
    assert!(
        (110.1..111.0).contains(&seat.tap(Key::ArrowRight).number("heroes.0.gaze.yaw_degrees"))
    );
    assert!(seat.hold(&[Key::ArrowLeft], 30).number("heroes.0.gaze.yaw_degrees") < 40.0);
}

#[test]
fn walls_are_a_tile_and_a_half_high_and_stop_the_hero_who_slides_along_them() {
    let mut seat = range(&[], &[]);
    let ceiling = seat.look(0.0, 80.0).tap(Key::Space).vector("traces.marks.0.position").y;
    assert!((ceiling - 1.5 * TILE).abs() < 1e-3);
    seat.look(-60.0, 0.0).hold(&[Key::W], 60);
    for _ in 0..60 {
        let velocity = seat.hold(&[Key::W], 1).point("heroes.0.velocity");
        assert!(velocity.abs_diff_eq(Vec2::X * 3.0, 0.01), "{velocity}");
    }
    assert!((seat.point(POSITION).y - 2.45).abs() < 1e-3);
}

#[test]
fn a_touch_kills_the_enemy_and_deals_250_divided_by_the_starting_number() {
    for (choices, damage) in [
        (&[][..], 5.0),
        (&["enemies=80"], 3.125),
        (&["enemies=2000"], 0.125),
        (&["difficulty=easy"], 3.0),
        (&["difficulty=hard"], 7.5),
    ] {
        let mut seat = range(&[("Chaser", ahead(0.98))], choices);
        assert_eq!(seat.wait(1).count("enemies"), 2, "the radii are 0.45 and 0.5");
        assert_eq!(seat.hold(&[Key::W], 3).count("enemies"), 1);
        assert!((seat.number(HEALTH) - (100.0 - damage)).abs() < 1e-4, "{choices:?}");
        assert_eq!(
            (seat.score(), seat.count("traces.deaths.0"), seat.heard("hurt.ogg")),
            (0, 1, 1)
        );
    }
}

#[test]
fn killing_the_last_enemy_wins_and_no_health_loses_even_to_the_last() {
    for (health, key, outcome) in
        [(5.0, Key::Space, Outcome::Won), (5.0, Key::W, Outcome::Lost), (5.5, Key::W, Outcome::Won)]
    {
        let mut seat = range(&[("Chaser", ahead(3.0))], &[]);
        let last = seat.get("enemies.0");
        assert_eq!(
            seat.set("enemies", [last]).set(HEALTH, health).hold(&[key], 60).outcome(),
            outcome
        );
        seat.scene();
    }
}

#[test]
fn a_deeper_floor_is_another_dungeon_with_faster_and_tougher_enemies() {
    let [mut first, mut third] = ["level=1", "level=3"].map(|it| Seat::new("shooter", 4, &[it]));
    assert_eq!((first.count("enemies"), first.number(HEALTH)), (50, 100.0));
    assert_ne!(first.get("enemies.0.position"), third.get("enemies.0.position"));
    for field in ["floor.pace", "enemies.0.health"] {
        assert!(third.number(field) > first.number(field), "{field}");
    }
}

#[test]
fn each_fire_button_shoots_and_the_flash_lights_the_room() {
    for key in [Key::Space, Key::Enter, Key::MouseLeft] {
        let mut seat = range(&[("Chaser", ahead(6.0))], &[]);
        assert_eq!(seat.tap(key).number("enemies.0.health"), 20.0);
        assert_eq!((seat.hold(&[key], 20).count("enemies"), seat.score()), (1, 10));
        assert_eq!((seat.heard("pistol.ogg"), seat.heard("hit.ogg")), (2, 2));
    }
    let mut seat = range(&[], &[]);
    let brightness = |seat: &mut Seat| {
        let plain = plugin_api::wire::View { detail: 0.5, ..Default::default() };
        let wall = image::imageops::crop_imm(&seat.picture_with(plain), 0, 40, 60, 100).to_image();
        difference(&wall, &image::RgbImage::new(60, 100), 100)
    };
    let dark = brightness(&mut seat);
    assert!(brightness(seat.tap(Key::Space)) > 1.15 * dark);
}

#[test]
fn aim_assist_tilts_a_shot_to_a_low_enemy_but_never_turns_it() {
    for (right, up, dies) in
        [(0.0, 0.0, true), (0.0, 15.0, true), (0.0, 40.0, false), (9.0, 0.0, false)]
    {
        let mut seat = range(&[("Flanker", ahead(4.0))], &[]);
        let left =
            seat.set("enemies.0.health", 20.0).look(right, up).tap(Key::Space).count("enemies");
        assert_eq!(left == 1, dies, "{right} {up}");
    }
}

#[test]
fn weapons_are_picked_by_number_and_by_wheel_once_they_are_found() {
    let mut seat = range(&[], &[]);
    assert_eq!(seat.tap(Key::Digit2).wheel(1.0).get(HELD), "Pistol");
    assert_eq!(give(&mut seat, "Shotgun").get(HELD), "Shotgun");
    assert_eq!(give(&mut seat, "Launcher").get(HELD), "Launcher");
    let mut pictures = Vec::new();
    for (key, weapon) in
        [(Key::Digit1, "Pistol"), (Key::Digit2, "Shotgun"), (Key::Digit3, "Launcher")]
    {
        assert_eq!(seat.tap(key).wait(15).get(HELD), weapon);
        pictures.push(image::imageops::crop_imm(&seat.picture(), 180, 110, 60, 60).to_image());
    }
    assert!((0..3).all(|n| difference(&pictures[n], &pictures[(n + 1) % 3], 30) > 8.0));
    for (notches, weapon) in
        [(-1.0, "Pistol"), (-1.0, "Shotgun"), (1.0, "Pistol"), (1.0, "Launcher")]
    {
        assert_eq!(seat.wheel(notches).get(HELD), weapon);
    }
}

#[test]
fn a_shotgun_that_runs_dry_gives_way_to_the_pistol_which_never_does() {
    let mut seat = range(&[], &[]);
    assert_eq!(give(&mut seat, "Shotgun").tap(Key::Space).count("traces.marks"), 10);
    seat.set("enemies.0.awake", true).hold(&[Key::Space], 3000);
    assert_eq!((seat.heard("shotgun.ogg"), seat.get(HELD)), (8, json!("Pistol")));
    assert!(seat.heard("pistol.ogg") > 140);
    assert_eq!(give(&mut seat, "Shells").tap(Key::Digit2).get(HELD), "Shotgun");
}

#[test]
fn a_pickup_that_would_be_wasted_stays() {
    let mut seat = range(&[], &[]);
    assert_eq!(give(&mut seat, "Health").count("pickups"), 1);
    assert_eq!(seat.set(HEALTH, 60.5).wait(1).number(HEALTH), 85.5);
    assert_eq!(give(&mut seat, "Health").number(HEALTH), 100.0);
    (0..4).for_each(|_| _ = give(&mut seat, "Rockets"));
    assert_eq!((seat.get("heroes.0.arms.ammo.2"), seat.count("pickups")), (json!(12), 1));
}

#[test]
fn a_blast_hurts_all_around_it_but_nothing_passes_through_a_wall() {
    let wall = east_wall();
    let (beside, behind) = (Vec2::new(wall - 1.0, 6.5), Vec2::new(wall + TILE + 0.55, STAND.y));
    for weapon in ["Health", "Shotgun", "Launcher"] {
        let mut seat = range(&[("Chaser", behind), ("Chaser", beside)], &[]);
        seat.set("enemies.0.awake", true).set("enemies.1.awake", true);
        give(seat.set(POSITION, Vec2::new(wall - 3.0, STAND.y)), weapon)
            .tap(Key::Space)
            .wait(20)
            .scene();
        assert_eq!(seat.number("enemies.0.health"), 40.0, "{weapon}");
        let is_blast = weapon == "Launcher";
        assert_eq!((seat.count("enemies") == 2, seat.number(HEALTH) < 100.0), (is_blast, is_blast));
        assert_eq!(seat.vector("traces.marks.0.normal") == Vec3::NEG_X, !is_blast);
    }
}

#[test]
fn enemies_wander_until_they_see_or_hear_and_then_come_through_the_doorways() {
    let behind = Vec2::new(east_wall() + TILE + 1.0, STAND.y);
    let mut seat = range(&[("Chaser", behind), ("Chaser", ahead(7.0))], &[]);
    seat.wait(60);
    assert_eq!([0, 1].map(|n| seat.get(&format!("enemies.{n}.awake"))), [false, true]);
    assert!(seat.point("enemies.0.position").distance(behind) > 0.2);

    seat.set(POSITION, Vec2::new(east_wall() - 1.0, STAND.y)).set("enemies.0.position", behind);
    assert_eq!(seat.tap(Key::Space).get("enemies.0.awake"), true);
    assert_eq!(seat.set("floor.pace", 1.0).wait(460).number(HEALTH), 90.0);
}

#[test]
fn a_flanker_is_faster_than_a_chaser_and_leaves_the_line_of_fire() {
    let [chaser, flanker] = ["Chaser", "Flanker"].map(|kind| {
        let mut seat = range(&[(kind, ahead(8.0))], &[]);
        seat.set("floor.pace", 1.0).wait(30);
        (
            (seat.point("enemies.0.position").y - STAND.y).abs(),
            seat.point("enemies.0.velocity").length(),
        )
    });
    assert!(
        chaser.0 < 0.01 && flanker.0 > 1.0 && flanker.1 > 1.5 * chaser.1,
        "{chaser:?} {flanker:?}"
    );
}

#[test]
fn a_caster_keeps_its_distance_and_throws_fireballs_that_can_be_dodged() {
    for (keys, health) in [(&[][..], 95.0), (&[Key::D], 100.0)] {
        let mut seat = range(&[("Caster", ahead(3.0))], &[]);
        seat.set("floor.pace", 1.0).wait(135).scene();
        assert!(seat.point("enemies.0.position").distance(STAND) > 5.5);
        assert!(seat.vector("fireballs.0.velocity").xz().length() < 6.0);
        assert_eq!(seat.hold(keys, 40).wait(75).number(HEALTH), health);
    }
}

#[test]
fn enemies_keep_apart() {
    let mut seat = range(&[("Chaser", ahead(6.0)); 12], &[]);
    seat.wait(90);
    let places: Vec<_> = (0..12).map(|n| seat.point(&format!("enemies.{n}.position"))).collect();
    for (n, place) in places.iter().enumerate() {
        assert!(places[..n].iter().all(|other| other.distance(*place) > 0.95), "{places:?}");
    }
}

#[test]
fn the_hud_counts_maps_the_rooms_seen_and_shows_which_side_a_wound_came_from() {
    let mut seat = range(&[("Chaser", STAND + Vec2::Y * 0.9)], &[]);
    let words = seat.wait(1).words();
    assert!(["1 left", "95"].iter().all(|word| words.lines().any(|line| line == *word)), "{words}");
    let is_arc =
        |item: &plugin_api::wire::HudItem| item.spot.offset.abs_diff_eq(Vec2::X * 150.0, 1.0);
    assert!(seat.scene().hud.iter().any(is_arc), "south is on the right");

    let mut seat = Seat::new("shooter", SEED, &[]);
    let seen = |seat: &mut Seat| seat.get("seen").to_string().matches("true").count();
    let first = seen(&mut seat);
    assert!(first < seat.count("seen") / 2 && seen(seat.autopilot(2000)) > first);
}

#[test]
fn the_autopilot_clears_at_least_16_of_20_floors_and_a_player_who_never_fires_loses() {
    let wins = (0..20).filter(|seed| {
        Seat::new("shooter", *seed, &[]).autopilot(18_000).outcome() == Outcome::Won
    });
    let wins = wins.count();
    assert!(wins >= 16, "{wins}");
    for seed in 0..4 {
        let mut seat = Seat::new("shooter", seed, &[]);
        let keys: &[Key] = if seed % 2 == 0 { &[] } else { &[Key::W, Key::ArrowLeft] };
        assert_eq!(seat.hold(keys, 36_000).outcome(), Outcome::Lost, "seed {seed}");
    }
}

#[test]
fn the_autopilot_turns_at_most_180_degrees_a_second() {
    let mut seat = Seat::new("shooter", 1, &[]);
    let yaws: Vec<f32> =
        (0..400).map(|_| seat.autopilot(1).number("heroes.0.gaze.yaw_degrees")).collect();
    let turns =
        yaws.windows(2).map(|pair| ((pair[1] - pair[0] + 180.0).rem_euclid(360.0) - 180.0).abs());
    assert!((2.0..3.001).contains(&turns.fold(0.0, f32::max)));
}
