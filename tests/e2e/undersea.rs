//! Undersea's rules and switches, checked on the real game through ordinary input.

use glam::{Vec3, Vec3Swizzles, vec3};
use plugin_api::wire::{Figure, View};
use plugin_api::{Key, Outcome};

use crate::seat::Seat;

const POSITION: &str = "starfish.body.position";
const GLIDE: &str = "starfish.glide";
const OPEN_WATER: Vec3 = vec3(0.0, 20.0, 0.0);
/// Sharks keep their distance until the clock has run for so long.
const SAFE_TICKS: u32 = 15 * 60;

/// The card is put away, the water is still, and the starfish is alone in open water, facing -Z.
fn calm() -> Seat {
    let mut seat = Seat::new("undersea", 0, &[]);
    seat.tap(Key::Enter).set("level.current", Vec3::ZERO).set(POSITION, OPEN_WATER);
    seat.set("sharks", [(); 0]).set("wanderers", [(); 0]);
    seat
}

/// The same, but with the first creature of a list kept, so far ahead.
fn facing(list: &str, index: usize, distance: f32) -> Seat {
    let (mut seat, mut fresh) = (calm(), Seat::new("undersea", 0, &[]));
    let place = OPEN_WATER - Vec3::Z * distance;
    seat.set(list, [fresh.get(&format!("{list}.{index}"))])
        .set(&format!("{list}.0.body.position"), place);
    seat
}

#[test]
fn the_card_holds_the_clock_for_ten_seconds_or_until_it_is_dismissed() {
    let mut seat = Seat::new("undersea", 0, &[]);
    let sharks = seat.get("sharks");
    assert!(seat.wait(600).get("round.ticks") == 0 && seat.get("sharks") == sharks);
    assert_eq!(seat.wait(1).get("round.ticks"), 1);
    for key in [Key::Enter, Key::Space, Key::W] {
        assert_eq!(Seat::new("undersea", 0, &[]).wait(5).tap(key).wait(7).get("round.ticks"), 7);
    }
}

#[test]
fn a_round_lasts_90_seconds_and_is_won_only_with_the_target_score() {
    for (target, outcome) in [(0, Outcome::Won), (10, Outcome::Lost)] {
        let mut seat = calm();
        seat.set("level.target", target).set(POSITION, vec3(0.0, 38.0, 0.0));
        assert_eq!(seat.wait(90 * 60 - 1).outcome(), Outcome::Playing);
        assert_eq!((seat.wait(1).outcome(), seat.heard("second.ogg")), (outcome, 10));
        seat.picture();
    }
}

#[test]
fn a_jellyfish_appears_every_3_seconds_at_one_height_sinks_and_vanishes_into_the_bed() {
    let mut seat = calm();
    seat.set(POSITION, vec3(0.0, 38.0, 0.0));
    let mut births = Vec::new();
    for count in 1..=6 {
        births.push(seat.wait(1).vector(&format!("jellyfish.{}.body.position", count - 1)));
        assert_eq!(seat.wait(179).count("jellyfish"), count);
    }
    assert!(
        births.windows(2).all(|pair| pair[0].y == pair[1].y && pair[0].xz() != pair[1].xz()),
        "{births:?}"
    );
    assert!(births.iter().all(|birth| birth.xz().abs().max_element() < 50.0));
    assert!(seat.vector("jellyfish.0.body.position").y < 5.0 || seat.get("jellyfish.0.born") != 0);
    assert!(seat.wait(300).get("jellyfish.0.born") != 0 && seat.score() == 0);
}

#[test]
fn catching_a_jellyfish_scores_10_with_a_chime() {
    let mut seat = calm();
    seat.wait(1).set("jellyfish.0.body.position", OPEN_WATER + vec3(0.0, 1.5, -8.0));
    assert_eq!(seat.hold(&[Key::W], 30).score(), 0);
    assert_eq!(
        (seat.hold(&[Key::W], 50).score(), seat.count("jellyfish"), seat.heard("chime.ogg")),
        (10, 0, 1)
    );
}

#[test]
fn an_octopus_costs_10_and_a_barracuda_gives_5_once_each() {
    for (index, kind, points) in [(0, "Octopus", -10), (3, "Barracuda", 5)] {
        let mut seat = facing("wanderers", index, 6.0);
        assert_eq!(
            seat.set("wanderers.0.goal", OPEN_WATER + Vec3::Z * 30.0).get("wanderers.0.kind"),
            kind
        );
        assert_eq!(seat.hold(&[Key::W], 90).score(), points);
        seat.picture();
    }
}

#[test]
fn collisions_use_the_models_bounding_boxes() {
    let store = cabinet_media::Store::new(crate::harness::checkout("assets/undersea"));
    let [starfish, jellyfish] =
        ["starfish.obj", "jellyfish.obj"].map(|file| store.model(file).unwrap().bounds());
    // Corner to corner, where the models themselves are far apart.
    let touching = OPEN_WATER + starfish.max - jellyfish.min;
    for (gap, score) in [(0.1, 0), (-0.1, 10)] {
        assert_eq!(
            calm().wait(1).set("jellyfish.0.body.position", touching + gap).wait(1).score(),
            score
        );
    }
}

#[test]
fn holding_forward_is_safe_for_15_seconds_and_a_shark_is_heard_before_it_bites() {
    for seed in 0..6 {
        let mut seat = Seat::new("undersea", seed, &[]);
        assert!(seat.hold(&[Key::W], 16 * 60).get("round.ending").is_null(), "seed {seed}");
    }
    // Even a shark that is put on top of the starfish must first be announced.
    let mut seat = facing("sharks", 0, 1.0);
    assert!(seat.wait(30).get("round.ending").is_null() && seat.heard("notice.ogg") == 0);
    seat.set("round.ticks", SAFE_TICKS).set("sharks.0.body.position", OPEN_WATER);
    assert!(seat.wait(59).get("round.ending").is_null() && seat.heard("notice.ogg") == 1);
    assert!(!seat.wait(3).get("round.ending").is_null());
}

#[test]
fn a_shark_carries_the_starfish_off_before_the_run_is_lost() {
    let mut seat = facing("sharks", 0, 10.0);
    seat.set("round.ticks", SAFE_TICKS);
    while seat.heard("bite.ogg") == 0 {
        assert!(seat.wait(10).session.tick() < 900);
    }
    let bitten_at = seat.vector(POSITION);
    let carried_to = seat.wait(110).vector(POSITION);
    assert!(seat.outcome() == Outcome::Playing && carried_to.distance(bitten_at) > 4.0);
    assert!(carried_to.distance(seat.vector("sharks.0.body.position")) < 4.5);
    assert!(seat.wait(25).outcome() == Outcome::Lost && seat.words().contains("Caught by a shark"));
}

#[test]
fn a_shark_swims_at_the_starfish_with_a_growing_warning_and_its_touch_ends_the_game() {
    let mut seat = facing("sharks", 0, 40.0);
    let mut warnings = Vec::new();
    seat.set("round.ticks", SAFE_TICKS);
    while seat.get("round.ending").is_null() {
        warnings.push(
            seat.scene()
                .loops
                .iter()
                .find(|it| it.file == "warning.ogg")
                .map_or(0.0, |it| it.volume),
        );
        assert!(seat.wait(60).session.tick() < 1500);
    }
    assert!(
        warnings.is_sorted() && warnings[0] == 0.0 && warnings.last() > Some(&0.8),
        "{warnings:?}"
    );
    assert_eq!((seat.wait(140).outcome(), seat.heard("bite.ogg")), (Outcome::Lost, 1));
    seat.picture();
}

#[test]
fn a_bubble_stuns_a_shark_for_a_moment() {
    let mut seat = facing("sharks", 0, 20.0);
    seat.set("round.ticks", SAFE_TICKS + 1);
    assert_eq!(
        seat.tap(Key::F).wait(2).tap(Key::F).count("bubbles"),
        1,
        "it needs its breath back"
    );
    assert!(seat.wait(130).number("sharks.0.stun_ticks") > 0.0 && seat.count("bubbles") == 0);
    assert!(seat.vector("sharks.0.body.velocity").length() < 0.2);
    seat.picture();
    assert!(
        seat.wait(130).get("sharks.0.stun_ticks") == 0
            && seat.vector("sharks.0.body.velocity").length() > 1.5
    );
}

#[test]
fn the_mark_on_a_shark_names_the_key_that_the_player_has_bound() {
    let mut seat = facing("sharks", 0, 20.0);
    let controls = &seat.session.build().description.controls;
    let labels =
        controls.iter().map(|it| if it.name == "fire" { "K" } else { "?" }.into()).collect();
    let hud = seat.wait(60).scene_with(View { labels, ..View::default() }).hud;
    let times = |key: &str| {
        hud.iter().filter(|it| matches!(&it.figure, Figure::Text(text) if text == key)).count()
    };
    assert!(times("F") == 0 && times("K") > 1, "the gauge has it, and so has the shark");
}

#[test]
fn each_key_swims_its_own_way_and_friction_ends_the_glide() {
    for (key, way) in
        [(Key::W, Vec3::NEG_Z), (Key::S, Vec3::Z), (Key::Q, Vec3::Y), (Key::E, Vec3::NEG_Y)]
    {
        let mut seat = calm();
        let released = seat.hold(&[key], 30).vector(POSITION);
        assert!((released - OPEN_WATER).normalize().abs_diff_eq(way, 1e-3), "{key:?}");
        assert!(
            (seat.wait(240).vector(POSITION) - released).dot(way) > 2.0
                && seat.vector(GLIDE) == Vec3::ZERO
        );
    }
    for (key, side) in [(Key::A, -1.0), (Key::D, 1.0)] {
        assert!(
            calm().hold(&[key], 40).wait(40).hold(&[Key::W], 10).vector(GLIDE).normalize().x * side
                > 0.95
        );
    }
}

#[test]
fn the_sea_is_100_by_100_and_40_deep() {
    let mut seat = calm();
    let corner = seat.hold(&[Key::A], 20).hold(&[Key::W, Key::Q], 900).vector(POSITION);
    assert!(
        corner.xz() == glam::Vec2::splat(-50.0) && (38.0..40.0).contains(&corner.y),
        "{corner}"
    );
    assert!((-2.0..10.0).contains(&seat.hold(&[Key::E], 400).vector(POSITION).y));
}

#[test]
fn the_turbo_goes_along_the_way_of_travel_once_in_5_seconds() {
    let mut seat = calm();
    assert!(
        seat.hold(&[Key::S], 20).tap(Key::Space).vector(GLIDE).z > 25.0,
        "it was swimming backwards"
    );
    assert!(seat.wait(60).words().contains("Turbo\n4.0 s"), "{}", seat.words());
    assert!(seat.wait(238).tap(Key::Space).vector(GLIDE).length() < 1.0);
    assert!(seat.tap(Key::Space).vector(GLIDE).length() > 20.0);
}

#[test]
fn the_current_carries_jellyfish_bubbles_and_the_starfish() {
    let mut seat = calm();
    seat.set("level.current", Vec3::X)
        .tap(Key::F)
        .set("jellyfish.0.body.position", vec3(0.0, 30.0, 20.0))
        .wait(120);
    let drifts = [POSITION, "jellyfish.0.body.position", "bubbles.0.body.position"]
        .map(|place| seat.vector(place).x);
    assert!(drifts.iter().all(|drift| (1.0..2.1).contains(drift)), "{drifts:?}");
}

#[test]
fn f2_and_2_step_through_three_views() {
    let mut seat = calm();
    seat.wait(60);
    for key in [Key::F2, Key::Digit2] {
        let [first_person, above, behind] =
            [(); 3].map(|()| seat.tap(key).wait(1).scene().stage.eye.position - OPEN_WATER);
        assert!(
            first_person == Vec3::ZERO && above.y > 20.0 && behind.z > 5.0,
            "{above} and {behind}"
        );
    }
}

#[test]
fn the_headlight_the_caustics_and_the_shadows_each_have_two_keys_and_change_the_picture() {
    let mut seat = calm();
    seat.set(POSITION, vec3(0.0, 5.0, 0.0)).wait(60);
    for (switch, keys) in [
        ("headlight", [Key::F3, Key::Digit3]),
        ("caustics", [Key::F4, Key::Digit4]),
        ("shadows", [Key::F5, Key::Digit5]),
    ] {
        let switch = format!("switches.{switch}");
        for key in keys {
            let was = seat.get(&switch);
            let pressed = seat.tap(key).picture();
            assert_ne!(seat.get(&switch), was);
            // The same moment, without the press.
            let unpressed = seat.set(&switch, was).picture();
            let changed =
                pressed.pixels().zip(unpressed.pixels()).filter(|(a, b)| a[1].abs_diff(b[1]) > 20);
            assert!(changed.count() > 100, "{switch}");
        }
    }
}

#[test]
fn no_shark_starts_within_reach_and_later_levels_and_difficulties_are_harder() {
    for seed in 0..20 {
        let mut seat = Seat::new("undersea", seed, &[&format!("level={}", 1 + seed % 9)]);
        let starfish = seat.vector(POSITION);
        assert_eq!(seat.count("sharks"), 3);
        assert!(
            (0..3).all(|shark| seat
                .vector(&format!("sharks.{shark}.body.position"))
                .distance(starfish)
                > 40.0)
        );
    }
    let level = |choice: &str| Seat::new("undersea", 0, &[choice]).get("level");
    for [easier, harder] in [
        ["level=1", "level=2"],
        ["level=9", "level=10"],
        ["difficulty=easy", "level=1"],
        ["level=1", "difficulty=hard"],
    ]
    .map(|pair| pair.map(level))
    {
        assert!(
            ["target", "shark_speed"]
                .iter()
                .all(|field| easier[field].as_f64() < harder[field].as_f64())
        );
    }
    assert_ne!(level("level=1")["seed"], level("level=2")["seed"]);
}

#[test]
fn the_autopilot_wins_at_least_16_of_20_seeds_and_a_player_who_does_nothing_loses() {
    let mut wins = 0;
    for seed in 0..20 {
        wins +=
            u32::from(Seat::new("undersea", seed, &[]).autopilot(6100).outcome() == Outcome::Won);
        assert_eq!(
            Seat::new("undersea", seed, &[]).wait(6100).outcome(),
            Outcome::Lost,
            "seed {seed}"
        );
    }
    assert!(wins >= 16, "{wins}");
}
