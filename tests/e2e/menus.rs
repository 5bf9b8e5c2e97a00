//! A game's own menus in the real window, and games for several that share a camera.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::desk::{Desk, Display};
use crate::harness::{Cabinet, Ran, checkout, plugin};
use crate::pads::{EAST, HAT_Y, LEFT_X, Pad, SOUTH};
use crate::process::Running;

fn assets() -> String {
    format!("--assets={}", checkout("assets/examples").display())
}

fn open(cabinet: &Cabinet, game: &str) -> Desk {
    let desk = Desk::open(
        cabinet,
        &["play", &plugin(game), &assets(), "--quality=low", "--record=run.replay"],
    );
    desk.host.until(|frame| frame["game"]["is_typing"] == true);
    desk
}

fn replayed(cabinet: &Cabinet, game: &str) -> Value {
    cabinet.run(&plugin(game), &[&assets(), "--replay=run.replay"])["state"].clone()
}

#[test]
fn fast_typing_and_a_paste_arrive_in_order_and_backspace_does_not_rewind() {
    let cabinet = Cabinet::new();
    let desk = open(&cabinet, "menus");
    desk.input(&["type", "--delay=0", "Maria `sw"]);
    desk.place("Maria `sw");
    let before = desk.host.tick();
    desk.input(&["key", "--delay=0", "BackSpace", "BackSpace", "BackSpace"]);
    assert!(desk.host.tick() >= before);

    let mut xclip = Command::new("xclip");
    desk.display.connect(
        xclip.args(["-selection", "clipboard"]).stdin(Stdio::piped()).stderr(Stdio::null()),
    );
    let mut xclip = xclip.spawn().unwrap();
    xclip.stdin.take().unwrap().write_all("Ωmega\r\n2\r\n".as_bytes()).unwrap();
    xclip.wait().unwrap();
    desk.input(&["key", "ctrl+v"]);
    desk.place("Maria Ωmega 2");
    desk.close();
    assert_eq!(replayed(&cabinet, "menus")["name"], "Maria Ωmega 2");
}

#[test]
fn letters_are_those_of_the_users_layout_with_its_dead_keys() {
    let (cabinet, display) = (Cabinet::new(), Display::new("640x360"));
    Ran::of(display.connect(Command::new("setxkbmap").arg("fr"))).success();
    let desk = Desk::on(
        display,
        &mut cabinet.command(&["play", &plugin("menus"), &assets(), "--size=640x360"]),
    );
    desk.host.until(|frame| frame["game"]["is_typing"] == true);
    // On a US keyboard, these are the keys of Q, [ and E.
    desk.input(&["key", "24", "34", "26"]);
    desk.place("aê");
}

#[test]
fn the_mouse_works_each_item() {
    let cabinet = Cabinet::new();
    let desk = open(&cabinet, "menus");
    desk.input(&["type", "Io"]);
    desk.click_on("Spin");
    desk.click_on("Day");
    desk.place("Dusk");
    let (x, y) = desk.place("2.0");
    let [x, y] = [x - 40, y].map(|it| it.to_string());
    desk.input(&["mousemove", &x, &y, "mousedown", "1", "mousemove", "600", "20", "mouseup", "1"]);
    desk.click_on("Red");
    desk.input(&["click", "--repeat=6", "--delay=1", "5"]);
    desk.click_on("Pink");
    desk.click_on("Launch");
    desk.place("Tower");
    desk.click_on("Land");
    desk.place("Hangar");
    desk.close();
    let state = replayed(&cabinet, "menus");
    let values = ["name", "spins", "sky", "size", "paint"].map(|field| &state[field]);
    assert_eq!(json!(values), json!(["Io", false, 1, 3.0, 7]));
}

#[test]
fn a_menu_frees_the_mouse_and_its_keys_do_not_reach_the_game() {
    let cabinet = Cabinet::new();
    let desk = open(&cabinet, "platformer");
    desk.host.until(|frame| frame["game"]["wants_mouse"] == false);
    desk.keys(&["Return", "s", "w"]);
    desk.input(&["keydown", "space"]);
    desk.host.until(|frame| frame["game"]["wants_mouse"] == true);
    desk.host.played();
    desk.input(&["keyup", "space"]);
    desk.hold("w", |game| game["wants_mouse"] == false);
    desk.place("Elder");
    desk.close();
    let run = cabinet.run(&plugin("platformer"), &[&assets(), "--replay=run.replay"]);
    assert_eq!(json!([run["state"]["name"], run["sounds"]["jump.ogg"]]), json!(["", null]));
}

#[test]
fn a_pad_types_on_the_screen_and_quits_to_the_launcher_with_the_run_saved() {
    let cabinet = Cabinet::new();
    cabinet.write("home/games/menus.so", fs::read(plugin("menus")).unwrap());
    let desk = Pad::screen(&cabinet);
    desk.select("gallery", 5);
    let pad = Pad::plug(&cabinet, &desk, 0);
    pad.tap(SOUTH);
    desk.host.until(|frame| frame["game"]["is_typing"] == true);
    pad.tap(SOUTH);
    desk.place("Shift");
    (0..6).for_each(|_| pad.flick(LEFT_X, 1000));
    (0..2).for_each(|_| pad.tap(SOUTH));
    desk.place("Uu");
    pad.tap(EAST);
    desk.host.until(|frame| frame["game"]["is_typing"] == false);
    for is_on_field in [true, false] {
        pad.flick(HAT_Y, -1);
        desk.host.until(|frame| frame["game"]["is_typing"] == is_on_field);
    }
    pad.tap(SOUTH);
    desk.host.until(|frame| frame["words"]["New game"].is_array());

    pad.tap(SOUTH);
    desk.place("Uu");
    (0..5).for_each(|_| desk.host.played());
    desk.close();
    assert_eq!(cabinet.run("gallery", &["--replay=home/saves/gallery.save"])["outcome"], "playing");
}

#[test]
fn a_game_for_at_least_two_starts_with_two_in_one_picture_and_refuses_one() {
    let (cabinet, duet) = (Cabinet::new(), plugin("duet"));
    cabinet.call(&["test", &duet, "--ticks=100"]).success();
    cabinet
        .call(&["run", &duet, "--ticks=1", "--players=1"])
        .failure(2, "takes at least 2 players");
    let run = cabinet
        .run(&duet, &["--autopilot", "--ticks=99", "--size=320x180", "--screenshot=shot.png"]);
    assert_eq!(
        json!([run["outcome"], run["state"]["names"]]),
        json!(["won", ["Zoë", "Maria", ""]])
    );
    let picture = cabinet.picture("shot.png");
    assert!(
        [5, 175].iter().all(|y| picture[(160, *y)][0] > 200),
        "all of it is the first player's view"
    );
    assert!([30, 290].iter().all(|x| picture[(*x, 90)][0] < 100), "it has both players' menus");

    cabinet.write("home/games/duet.so", fs::read(&duet).unwrap());
    let desk = Desk::open(&cabinet, &[]);
    desk.select("test-plugins", 5);
    desk.keys(&["Return"]);
    desk.click_on("Share the screen");
    desk.place("Player 2");
}

#[test]
fn what_two_players_type_over_a_network_arrives_whole() {
    let (cabinet, duet) = (Cabinet::new(), plugin("duet"));
    cabinet.write("guest.play", "0 type \"Grace Hopper\"\n0 click Ready");
    let guest_flags = ["run", &duet, "--json", "--ticks=100000", "--input=guest.play", "--join"];
    let desk = Desk::open(&cabinet, &["play", &duet, "--host=127.0.0.1:0", "--record=run.replay"]);
    let address = desk.host.wait_for("listening on ").replace("listening on ", "");
    let guest = Running::start(cabinet.command(&guest_flags).arg(address));
    desk.host.until(|frame| frame["game"]["is_typing"] == true);
    desk.input(&["type", "--delay=0", "Ada Lovelace"]);
    desk.input(&["key", "--delay=0", "Return", "space"]);
    let report: Value = serde_json::from_str(&guest.line()).unwrap();
    assert_eq!(report["state"]["names"], json!(["Ada Lovelace", "Grace Hopper", ""]));
}
