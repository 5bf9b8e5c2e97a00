//! The examples that are whole games.

use serde_json::{Value, json};

use crate::exported;
use crate::harness::{Cabinet, Ran, checkout, plugin};
use crate::project::Project;

fn play(game: &str, script: &str, flags: &[&str]) -> Value {
    let assets = format!("--assets={}", checkout("assets/examples").display());
    let run = Cabinet::new().play(&plugin(game), script, &[&[&*assets], flags].concat());
    assert_eq!(run["warnings"], json!([]));
    run
}

#[test]
fn each_passes_the_standard_checks() {
    for game in ["bricks", "platformer", "board", "physics", "menus", "characters"] {
        Cabinet::new().call(&["test", &plugin(game), "--ticks=400"]).success();
    }
}

#[test]
fn the_paddle_follows_the_pointer_and_bricks_can_be_won_and_lost() {
    let aside = "0 point 0 0 30 0 9 0 0 -1\n2 expect state.paddle.position.x > 6.5\n";
    let serves: String = (1..40).map(|n| format!("{} tap serve\n", 60 * n)).collect();
    assert_eq!(play("bricks", &(aside.to_owned() + &serves), &["--ticks=2400"])["outcome"], "lost");
    assert_eq!(play("bricks", "autopilot", &["--ticks=20000"])["outcome"], "won");
}

#[test]
fn the_platformer_is_won_with_every_gem_and_a_fall_returns_to_the_last_one() {
    let run = play("platformer", "autopilot", &["--ticks=6000"]);
    assert_eq!(
        [&run["outcome"], &run["score"], &run["state"]["name"]],
        [&json!("won"), &json!(15), &json!("Robin")]
    );
    let fall = "0 type \"Maria\"\n0 click \"Play\"\n40 hold key:S\n145 release key:S\n\
        150 expect state.hero.body.position.y < -1\n300 expect state.hero.body.position.z > 7.9\n\
        300 expect state.hero.body.position.y > -0.1\n300 expect state.name == \"Maria\"\n";
    play("platformer", fall, &[]);
}

#[test]
fn the_platformers_guard_finds_a_hero_who_stands_still_and_wins() {
    let script = "0 click Play\n30 hold key:W\n100 menu confirm\n100 menu confirm\n100 menu confirm\n100 menu confirm\n\
        160 release key:W\n170 expect state.hero.body.position.y < 1\n1200 expect outcome == lost\n";
    play("platformer", script, &[]);
}

#[test]
fn a_piece_moves_by_two_clicks_only_where_the_rules_allow_and_two_players_finish_a_game() {
    let click =
        |tick: u32, x: f32, z: f32| format!("{tick} point 0 0 {x} 9 {z} 0 -1 0\n{tick} tap pick\n");
    let script = [
        click(0, 2.5, 4.5),
        click(5, 2.5, 2.5),
        click(10, 2.5, 4.5),
        "15 expect state.turn == 0\n".into(),
        click(20, 3.5, 3.5),
        "25 expect state.turn == 1\n90 expect state.turn == 0\n".into(),
    ];
    play("board", &script.concat(), &[]);
    let run = play("board", "players 2\nautopilot", &["--ticks=6000"]);
    assert!(run["outcome"] != "playing" && run["ticks"].as_u64() > Some(200), "{run}");
}

#[test]
fn the_stack_is_knocked_down_by_one_player_and_by_two() {
    for script in ["autopilot", "players 2\nautopilot"] {
        let run = play("physics", script, &["--ticks=2400"]);
        assert!(run["outcome"] == "won" && run["sounds"]["thud.ogg"].as_u64() > Some(5), "{run}");
    }
}

#[test]
fn each_template_is_a_project_that_passes_its_checks_with_no_file_missing() {
    for template in ["physics", "Bricks", "board", "platformer"] {
        let project = Project::with(&format!("my {template}"), &["--template", template]);
        assert!(project.read("src/lib.rs").contains("Info::new(\"My "));
        let ran = Ran::of(&mut project.command(&["test", ".", "--ticks=200"])).success();
        assert!(!(ran.stdout + &ran.stderr).contains("cannot load"));
    }
}

#[test]
fn exported_physics_passes_the_checks_and_ends_as_the_native_build_does() {
    let (cabinet, package) = (Cabinet::new(), exported::example("physics"));
    cabinet.call(&["test", &package, "--ticks=200"]).success();
    let flags = ["--players=2", "--autopilot", "--ticks=2400"];
    let [ours, theirs] = [plugin("physics"), package].map(|game| cabinet.run(&game, &flags));
    assert_eq!([&ours["outcome"], &ours["state_hash"]], [&json!("won"), &theirs["state_hash"]]);
}

#[test]
fn the_exported_platformer_ends_as_the_native_build_does() {
    let ours = play("platformer", "autopilot", &["--ticks=6000"]);
    let theirs =
        Cabinet::new().run(&exported::example("platformer"), &["--autopilot", "--ticks=6000"]);
    assert_eq!([&ours["outcome"], &ours["state_hash"]], [&json!("won"), &theirs["state_hash"]]);
}
