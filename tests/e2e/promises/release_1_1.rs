//! What was made with Cabinet 1.1 still works.

use std::fs;

use cabinet_stored::{Profile, keepsakes};
use cabinet_ui::{Dial, Nav, Storage};
use serde_json::{Value, json};

use super::{assert_kept, continued, frozen, unzip};
use crate::desk::Desk;
use crate::exported::GAMES;
use crate::hand::{Hand, read_json};
use crate::harness::{Cabinet, Ran};
use crate::project::Project;
use crate::seat::Seat;

const AUTOPILOT: [&str; 2] = ["--autopilot", "--ticks=2000"];

/// A player's folder as 1.1 left it, with one of the two packages installed.
fn old_home(package: &str) -> Cabinet {
    let cabinet = Cabinet::new();
    unzip("1.1/home.zip", &cabinet.path("home"));
    cabinet.call(&["install", &frozen(package), "--yes"]).success();
    cabinet
}

fn profile(cabinet: &Cabinet) -> Profile {
    Profile::in_folders(cabinet.path("home"), cabinet.path("home"))
}

fn ending(run: &Value) -> Value {
    json!([run["outcome"], run["ticks"], run["awards"], run["warnings"]])
}

#[test]
fn the_old_source_and_both_old_packages_win_as_they_did() {
    let won = json!(["won", 253, ["Through", "Silver"], []]);
    for package in ["1.1/yard.cabinet", "1.1/yard-linux-x86_64.cabinet"] {
        let flags = [&AUTOPILOT[..], &["--screenshot=shot.png", "--quality=low"]].concat();
        assert_eq!(ending(&old_home(package).run("yard", &flags)), won, "{package}");
    }

    let project = Project::new("yard");
    unzip("1.1/project.zip", &project.folder);
    unzip("1.1/yard.cabinet", &project.folder);
    let run = Ran::of(project.command(&["run", ".", "--json"]).args(AUTOPILOT)).success().json();
    assert_eq!(ending(&run), won);
    Ran::of(&mut project.cargo(&["check", "--examples"])).success();
}

#[test]
fn the_old_export_plays_the_old_replay_and_saves_exactly() {
    let cabinet = old_home("1.1/yard.cabinet");
    let records = profile(&cabinet).records("yard");
    let result = &records.results[0];
    let replay = format!("--replay=home/replays/yard/{}.replay", result.replay.as_ref().unwrap());
    let run = cabinet.run("yard", &[&replay]);
    assert_eq!(json!([run["ticks"], run["state"]["name"]]), json!([result.ticks, "Zoe"]));
    assert!(run["outcome"] == "won" && run["state"]["power"].as_f64() > Some(0.81));

    let saved = cabinet.run("yard", &["--replay=home/saves/yard.save"]);
    assert_eq!(saved["ticks"], records.saves[0].ticks);
    assert_eq!(json!([saved["state"]["name"], saved["state"]["earlier_wins"]]), json!(["Kim", 1]));
}

#[test]
fn the_old_settings_name_stats_results_and_labels_are_read_whole() {
    let cabinet = old_home("1.1/yard.cabinet");
    let profile = profile(&cabinet);
    let (settings, player) = (profile.load_settings(), profile.player());
    let dials = [
        (Dial::Volume, "80%"),
        (Dial::Music, "40%"),
        (Dial::Effects, "90%"),
        (Dial::Sensitivity, "150%"),
        (Dial::DeadZone, "20%"),
        (Dial::Shake, "50%"),
        (Dial::Quality, "low"),
        (Dial::FrameCap, "60"),
        (Dial::FieldOfView, "110%"),
        (Dial::TextSize, "110%"),
        (Dial::GameSpeed, "90%"),
        (Dial::ColorBlindness, "green"),
    ];
    for (dial, label) in dials {
        assert_eq!(dial.about().scale.label(settings.get(dial)).to_lowercase(), label, "{dial:?}");
    }
    let switches = [Dial::InvertLook, Dial::Calm, Dial::Captions, Dial::Developer];
    assert!(switches.iter().all(|dial| settings.is_on(*dial)) && !settings.is_on(Dial::Vsync));
    assert_eq!(settings.toggles["yard"], ["forward"]);
    assert_eq!([&*player.name, &*player.last_game], ["Zoe", "yard"]);

    let records = profile.records("yard");
    for (file, read) in
        [("stats", json!(records.stats)), ("results", json!({"results": records.results}))]
    {
        let mut stored = read_json(&cabinet, &format!("home/{file}/yard.json"));
        stored.as_object_mut().unwrap().remove("format");
        assert_kept(&stored, &read, file);
    }
    assert!(records.stats.achievements.contains("Through") && records.results[0].name == "Zoe");
    let days = Vec::from_iter(records.saves.iter().map(|save| save.label.day));
    assert_eq!(days, [None, Some(20_818)]);
    for label in records.saves.iter().map(|save| &save.label) {
        assert!(label.is_slowed && label.time / 86_400 == 20_818);
        assert_eq!(image::load_from_memory(&label.picture).unwrap().width(), 256);
    }
    assert_eq!(profile.take_warnings(), [""; 0]);
}

#[test]
fn the_launcher_goes_on_with_the_old_save_and_its_physics_and_adds_to_the_old_records() {
    let cabinet = Cabinet::new();
    unzip("1.1/home.zip", &cabinet.path("home"));
    // That is how 1.1 installed a package.
    unzip("1.1/yard.cabinet", &cabinet.path("home/games/yard"));
    let before = profile(&cabinet).records("yard");
    let desk = Desk::open(&cabinet, &[]);
    let hand = Hand { desk: &desk, pad: None };
    let card = desk.host.until(|it| it["launcher"]["selected"] == "yard")["launcher"].clone();
    assert_eq!(card["saved"], before.saves[0].ticks);
    hand.step(Nav::Confirm);
    desk.playing("^Yard");
    // The old settings make W a toggle.
    desk.keys(&["w"]);
    desk.stopped();
    hand.leave(true);
    desk.close();

    // It plays from the start with none of what the solver had saved, and must come out the same.
    let ended = cabinet.run("yard", &["--replay=home/replays/yard.replay"]);
    assert!(ended["outcome"] == "won" && ended["state"]["name"] == "Kim");
    let after = profile(&cabinet).records("yard");
    assert!(after.results.len() == 2 && after.results.contains(&before.results[0]));
    assert!(after.stats.ticks > before.stats.ticks);
}

#[test]
fn an_old_save_of_each_campaign_keeps_every_value_and_plays_on() {
    let cabinet = Cabinet::new();
    unzip("1.1/campaigns.zip", &cabinet.path(""));
    for game in GAMES {
        let mut seat = continued(game, &cabinet);
        let (tick, score) = (seat.session.tick(), seat.score());
        seat.autopilot(4500);
        let has_won = seat.outcome() == plugin_api::Outcome::Won;
        assert!(seat.session.tick() > tick && (has_won || seat.score() > score), "{game}");
    }
}

#[test]
fn a_new_run_of_each_campaign_is_given_the_old_keepsakes() {
    let cabinet = Cabinet::new();
    unzip("1.1/campaigns.zip", &cabinet.path("home"));
    for (game, place) in [
        ("racer", "campaign.record"),
        ("racer", "ghost.best"),
        ("undersea", "campaign.record_ticks"),
        ("shooter", "campaign.best_ticks"),
    ] {
        let report = fs::read(cabinet.path(&format!("home/{game}.json"))).unwrap();
        let report: Value = serde_json::from_slice(&report).unwrap();
        let old = place.split('.').fold(&report["state"], |value, name| &value[name]);
        let mut fresh = Seat::new(game, 3, &["mode=campaign", "level=2"]);
        assert_ne!(fresh.get(place), *old);
        let kept = keepsakes::load(&profile(&cabinet), game);
        assert_kept(old, &fresh.with_keepsakes(kept).get(place), place);
    }
}
