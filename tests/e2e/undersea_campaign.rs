//! Undersea's campaign: each rule in a small dive of its own, and then the ten real ones.

use std::fs;

use glam::{Vec3, vec3};
use plugin_api::wire::{Award, Figure, View};
use plugin_api::{Key, Outcome};

use crate::harness::{Cabinet, checkout};
use crate::seat::Seat;

const POSITION: &str = "starfish.body.position";
const HEARTS: &str = "campaign.hearts.left";
const PROGRESS: &str = "campaign.progress";
const MOOD: &str = "sharks.0.mood";
/// The starfish starts in the middle of a flat sea, facing -Z. Its goal is far off.
const BARE_SEA: &str = "sea temple 1 160 160\nstart 0 20 0\ngoal survive 600\n";

fn real_dive(number: u32, seed: u64) -> Seat {
    Seat::new("undersea", seed, &["mode=campaign", &format!("level={number}")])
}

/// A copy of the game's assets, in which the first dive has these lines.
fn assets_with(lines: &str) -> Cabinet {
    let folder = Cabinet::new();
    folder.write("assets/dives/1.dive", format!("{BARE_SEA}{lines}"));
    for file in fs::read_dir(checkout("assets/undersea")).unwrap().map(Result::unwrap) {
        if file.path().is_file() {
            fs::copy(file.path(), folder.path("assets").join(file.file_name())).unwrap();
        }
    }
    folder
}

/// That dive, with its card put away and its calm over. The folder must outlive the seat.
fn dive(lines: &str) -> (Seat, Cabinet) {
    let folder = assets_with(lines);
    let mut seat = Seat::with_assets("undersea", folder.path("assets"), 0, &["mode=campaign"]);
    seat.tap(Key::Enter).set("round.ticks", 15 * 60 + 1).set("wanderers", [(); 0]);
    (seat, folder)
}

#[track_caller]
fn wait_for(seat: &mut Seat, place: &str, value: impl Into<serde_json::Value>) {
    let (value, start) = (value.into(), seat.session.tick());
    while seat.get(place) != value {
        assert!(seat.outcome() == Outcome::Playing, "it ended before {place} was {value}");
        assert!(seat.wait(4).session.tick() < start + 1200, "{place} never became {value}");
    }
}

fn medal(seat: &Seat) -> Option<u8> {
    let medal = |award: &Award| if let Award::Medal(medal) = award { Some(*medal) } else { None };
    seat.session.awards().iter().find_map(medal)
}

#[test]
fn a_shark_notices_signals_and_lunges_and_three_bites_end_the_dive() {
    let (mut seat, _folder) = dive("temper 60 12 1\nshark 0 20 -24");
    for (mood, sound) in [("Stalk", "notice.ogg"), ("Signal", "signal.ogg"), ("Lunge", "lunge.ogg")]
    {
        assert_eq!(seat.heard(sound), 0);
        wait_for(&mut seat, MOOD, mood);
        assert!(seat.heard(sound) == 1 && seat.get(HEARTS) == 3, "{mood}");
    }
    for hearts in [2, 1, 0] {
        wait_for(&mut seat, HEARTS, hearts);
    }
    assert_eq!(seat.wait(60).outcome(), Outcome::Playing, "being caught is shown first");
    assert_eq!(seat.wait(80).outcome(), Outcome::Lost);
    assert!(seat.words().contains("Caught by a shark") && medal(&seat).is_none());
}

#[test]
fn a_lunge_bites_a_starfish_that_carries_on_and_misses_one_that_changes_course() {
    for (keys, hearts, dodges) in
        [(&[Key::W][..], 2, 0), (&[Key::W, Key::Q], 3, 1), (&[Key::W, Key::A], 3, 1)]
    {
        let (mut seat, _folder) = dive("start 0 14 70\ntemper 60 12 1.1\nshark 0 14 20");
        while seat.get(MOOD) != "Signal" {
            assert!(seat.hold(&[Key::W], 2).session.tick() < 600);
        }
        // No dive has a shorter signal, and a third of a second goes by before the player reacts.
        seat.hold(&[Key::W], 18).hold(keys, 100);
        assert_eq!(
            (seat.get(HEARTS), seat.get("campaign.dodges")),
            (hearts.into(), dodges.into()),
            "{keys:?}"
        );
    }
}

#[test]
fn a_hammerhead_that_misses_lunges_again() {
    let (mut seat, _folder) = dive("hammerhead 0 20 -20");
    wait_for(&mut seat, MOOD, "Signal");
    seat.hold(&[Key::Q], 40).wait(71);
    assert!(seat.get(MOOD) == "Signal" && seat.heard("signal.ogg") == 2);
}

#[test]
fn nothing_harms_in_the_first_15_seconds_and_practice_spares_the_last_heart() {
    let (mut seat, _folder) = dive("practice 60\nshark 0 20 -8\nurchin 0 20 -6");
    let start = seat.vector(POSITION);
    seat.set("round.ticks", 12 * 60).hold(&[Key::W], 170);
    assert!(seat.get(HEARTS) == 3 && seat.heard("notice.ogg") == 0);
    seat.set(HEARTS, 1).wait(20).set(POSITION, start - Vec3::Z * 5.0).wait(2);
    assert!(seat.heard("hurt.ogg") == 1 && seat.get(HEARTS) == 1);
}

#[test]
fn a_bubble_stuns_a_shark_that_is_behind_and_its_hint_names_the_players_own_key() {
    let (mut seat, _folder) = dive("shark 0 20 20\nhint stalked Press {fire} now");
    wait_for(&mut seat, MOOD, "Stalk");
    let labels = vec!["Z".to_string(); 13];
    let hud = seat.scene_with(View { labels, ..View::default() }).hud;
    assert!(
        hud.iter().any(|item| matches!(&item.figure, Figure::Text(it) if it == "Press [Z] now"))
    );
    assert!(seat.tap(Key::F).wait(45).number("sharks.0.stun_ticks") > 0.0);
    assert_eq!(seat.get(MOOD), "Retreat");
}

#[test]
fn catches_in_a_row_multiply_and_a_pause_ends_the_combo() {
    let (mut seat, _folder) = dive("goal combos 2\nswarm line 12  0 20 -8  0 20 -52");
    seat.hold(&[Key::W], 300);
    assert_eq!(seat.get("campaign.combo.count"), 12);
    // Three at 10, four at 20, four at 30, one at 40, and 100 for the full combo.
    assert_eq!((seat.score(), seat.get(PROGRESS)), (370, 1.into()));
    assert!(seat.words().contains("Combo 12 ×4"));
    assert_eq!(seat.wait(150).get("campaign.combo.count"), 0);
}

#[test]
fn a_meal_makes_a_giant_for_a_while_and_a_giant_eats_sharks() {
    let (mut seat, _folder) =
        dive("goal devour 2\nmeal 4\nswarm line 4  0 20 -8  0 20 -23\nshark 70 20 70");
    let fed = seat.hold(&[Key::W], 85).number("starfish.size");
    assert!(fed > 1.05 && seat.heard("grow.ogg") == 0, "{fed}");
    assert!(seat.hold(&[Key::W], 80).number("starfish.size") > 2.5);
    let ahead = seat.vector(POSITION) - Vec3::Z * 12.0;
    seat.set("sharks.0.body.position", ahead).hold(&[Key::W], 90);
    assert!(seat.get(PROGRESS) == 1 && seat.get(MOOD) == "Away" && seat.get(HEARTS) == 3);
    assert!(seat.wait(600).number("starfish.size") < 1.2 && seat.heard("shrink.ogg") == 1);
}

#[test]
fn a_shark_loses_a_starfish_that_swims_into_a_thicket() {
    let (mut seat, _folder) = dive("thicket 0 -12 9\ntemper 60 12 1\nshark 0 20 40");
    wait_for(&mut seat, MOOD, "Stalk");
    assert!(seat.hold(&[Key::W], 55).wait(300).words().contains("Hidden"));
    assert!(seat.get(MOOD) == "Patrol" && seat.heard("notice.ogg") == 1);
}

#[test]
fn a_little_one_follows_home_and_an_unhurt_win_within_par_is_gold() {
    for (par, hearts, expected) in [(60, 3, 3), (60, 2, 2), (10, 2, 1)] {
        let (mut seat, _folder) =
            dive(&format!("goal rescue 1\npar time {par}\nbaby 0 20 -8\nhome 0 -34"));
        assert_eq!(
            seat.set(HEARTS, hearts).hold(&[Key::W], 80).get("campaign.finds.0.stage"),
            "Following"
        );
        assert_eq!(
            (seat.hold(&[Key::W], 240).outcome(), medal(&seat)),
            (Outcome::Won, Some(expected))
        );
        assert!(seat.next_run().words().contains("Your best is 0:18"));
    }
}

#[test]
fn a_clam_gives_its_pearl_only_while_it_is_open() {
    let (mut seat, _folder) = dive("goal pearls 2\nclam 0 20 -8\nclam 60 2 60");
    let clam = seat.vector("campaign.finds.0.position");
    assert!(seat.words().contains("Burning!"));
    assert_eq!(seat.wait(190).set(POSITION, clam).wait(90).get(PROGRESS), 0);
    assert!(seat.wait(60).get(PROGRESS) == 1 && seat.words().contains("Cold"));
}

#[test]
fn the_headlight_lights_a_lantern_and_is_seen_by_sharks_from_further_off() {
    let (mut seat, _folder) =
        dive("goal lanterns 2\nlantern 0 20 -12\nlantern 0 20 12\ntemper 20 4 1\nshark 70 20 70");
    assert_eq!(seat.wait(150).get(PROGRESS), 0);
    assert_eq!(
        seat.set("sharks.0.body.position", vec3(30.0, 20.0, 0.0)).wait(2).get(MOOD),
        "Patrol"
    );
    assert_eq!(seat.tap(Key::Digit3).wait(2).get(MOOD), "Stalk");
    assert_eq!(seat.wait(150).get(PROGRESS), 1, "only the one that is ahead");
}

#[test]
fn a_shark_that_lunges_past_a_mine_is_blown_up() {
    let (mut seat, _folder) = dive("goal mines 2\nmine 0 20 -7\nshark 0 20 -24");
    wait_for(&mut seat, PROGRESS, 1);
    assert!(seat.get(MOOD) == "Away" && seat.get(HEARTS) == 3 && seat.heard("blast.ogg") == 1);
}

#[test]
fn a_vent_simmers_before_it_scalds_and_hunger_costs_a_heart() {
    let (mut seat, _folder) = dive("vent 1 0 0\nhunger 8");
    seat.set("campaign.hazards.0.ticks", 400).wait(100);
    assert!(seat.heard("simmer.ogg") == 1 && seat.get(HEARTS) == 3);
    assert_eq!(seat.wait(20).get(HEARTS), 2);
    assert_eq!(
        (seat.wait(370).get(HEARTS), seat.get("campaign.harm")),
        (1.into(), "Hunger".into())
    );
}

#[test]
fn the_krakens_arm_falls_where_it_warned_and_only_a_giant_that_dazes_it_can_wound_it() {
    const FIGHT: &str = "goal kraken 2\nmeal 9\nstart 0 11 30\nswarm line 1  60 9 60  60 9 60";
    for (keys, hearts) in [(&[][..], 2), (&[Key::A, Key::W], 3)] {
        let (mut seat, _folder) = dive(FIGHT);
        while seat.heard("rear.ogg") == 0 {
            assert!(seat.wait(5).session.tick() < 600);
        }
        assert_eq!(seat.wait(15).hold(keys, 65).wait(45).get(HEARTS), hearts);
    }
    for (belly, fires, wounds) in [(0, true, 0), (9, false, 0), (9, true, 1)] {
        let (mut seat, _folder) = dive(FIGHT);
        seat.set("campaign.growth.belly", belly)
            .wait(2)
            .hold(if fires { &[Key::F] } else { &[] }, 1);
        assert_eq!(seat.hold(&[Key::W], 170).get(PROGRESS), wounds);
    }
}

#[test]
fn a_dive_whose_file_has_changed_is_laid_out_again() {
    let (mut seat, _folder) = dive("shark 70 20 70\nmine 40 20 0\nswarm line 2  9 9 40  9 9 50");
    let mut crowded = real_dive(9, 0);
    for part in ["campaign", "sharks", "jellyfish"] {
        seat.set(part, crowded.get(part));
    }
    seat.scene();
    let counts = ["sharks", "campaign.hazards", "jellyfish"].map(|list| seat.wait(1).count(list));
    assert_eq!(counts, [1, 1, 2]);
}

#[test]
fn a_bad_line_in_a_dive_is_named() {
    let folder = assets_with("shark 0 9 0\nswarm blob 5");
    let (game, assets) = (crate::harness::plugin("undersea"), folder.path("assets"));
    let args =
        ["run", &game, "--assets", assets.to_str().unwrap(), "--set=mode=campaign", "--ticks=1"];
    folder.call(&args).failure(1, "dives/1.dive: line 5: the shape cannot be \"blob\"");
}

#[test]
fn the_good_pilot_wins_every_dive_and_each_is_drawn_in_its_own_light_to_its_own_music() {
    let mut looks: Vec<(String, [u8; 3])> = Vec::new();
    for number in 1..=10 {
        let mut seat = real_dive(number, 1);
        let music =
            seat.scene().loops.into_iter().find(|it| it.file.starts_with("music")).unwrap().file;
        let water = seat.picture()[(300, 60)].0;
        for (other_music, other_water) in &looks {
            let gap: u32 =
                water.iter().zip(other_water).map(|(a, b)| u32::from(a.abs_diff(*b))).sum();
            assert!(music != *other_music && gap > 20, "dive {number} is like an earlier one");
        }
        looks.push((music, water));
        assert_eq!(seat.autopilot(20_000).outcome(), Outcome::Won, "dive {number}");
        assert!(medal(&seat).is_some());
        seat.scene();
    }
}

#[test]
fn standing_still_holding_one_key_and_random_keys_all_lose() {
    const KEYS: [Key; 8] = [Key::W, Key::S, Key::A, Key::D, Key::Q, Key::E, Key::Space, Key::F];
    assert_eq!(real_dive(10, 1).tap(Key::Enter).wait(9000).outcome(), Outcome::Lost);
    let mut seat = real_dive(7, 1);
    assert_eq!(seat.hold(&[Key::W], 9000).outcome(), Outcome::Lost);
    let (mut seat, mut rng) = (real_dive(9, 1), plugin_api::Rng::new(1));
    while seat.outcome() == Outcome::Playing {
        seat.hold(&[*rng.pick(&KEYS), *rng.pick(&KEYS)], 30);
    }
    assert_eq!(seat.outcome(), Outcome::Lost);
}
