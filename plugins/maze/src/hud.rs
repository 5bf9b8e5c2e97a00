//! The clock, the switches' keys, and what to do next.

use plugin_api::prelude::*;

use crate::grid::CELLS;
use crate::maze::Maze;
use crate::powers::{Powers, Switch};
use crate::{MirrorMaze, controls};

const NIGHT: Color = Color::hex(0x120d2b);
const BRASS: Color = Color::hex(0xf2c265);
const IVORY: Color = Color::hex(0xfff4e0);
const MINT: Color = Color::hex(0x7dffd4);

/// For each switch: its name, and what it does.
const SWITCHES: [(&str, &str); 5] = [
    ("Bird's eye", "See the maze from above"),
    ("Dark glass", "Glass walls darken"),
    ("Bright mirrors", "Mirror walls brighten"),
    ("Solid mirrors", "Mirrors turn opaque"),
    ("Solid glass", "Glass turns opaque"),
];
const SWITCH_SPACING: f32 = 104.0;
const WELCOME_SECONDS: f32 = 7.0;
const NEWS_SECONDS: f32 = 4.0;

pub fn draw(frame: &Frame, game: &MirrorMaze, maze: &Maze) {
    clock(frame);
    if frame.outcome() != Outcome::Playing {
        return;
    }
    switches(frame, &game.powers);
    if game.powers.is_on(Switch::BirdsEye) {
        label(frame, lifted(game.walker.position, 2.0), "YOU", Color::hex(0xff8f8f));
        label(frame, lifted(CELLS.center(game.plan.terrace()), 0.0), "EXIT", MINT);
        return;
    }

    frame.dot(Anchor::Center, 3.5).color(NIGHT.alpha(0.4));
    frame.dot(Anchor::Center, 2.0).color(IVORY.alpha(0.9));
    if game.powers.in_reach(maze, game.walker.position).is_some() {
        prompt(frame, Anchor::Center.by(0.0, 200.0), controls::TAKE, "Take the power-up", 1.0);
    }
    let fading = |seconds_left: f32| (2.0 * seconds_left).min(1.0);
    let news = Anchor::Top.by(0.0, 112.0);
    match game.prize.zip(game.powers.unlocked().last()) {
        Some(((_, time), switch)) => {
            let (key, (_, effect)) = (controls::of(*switch), SWITCHES[*switch as usize]);
            prompt(frame, news, key, effect, fading(time + NEWS_SECONDS - frame.time()));
        }
        None => {
            let words = "Reach the green beacon. Your laser finds the way";
            prompt(frame, news, controls::LASER, words, fading(WELCOME_SECONDS - frame.time()));
        }
    }
}

fn clock(frame: &Frame) {
    let (spot, tenths) = (Anchor::Top.by(0.0, 44.0), (frame.time() * 10.0) as u32);
    plaque(frame, spot, vec2(176.0, 48.0), 1.0);
    // The two parts meet at a fixed spot, so that the digits do not jiggle.
    let whole = format!("{}:{:02}", tenths / 600, tenths / 10 % 60);
    frame.text(spot.by(22.0, 0.0), whole).size(32.0).bold().color(IVORY).align(Anchor::Right);
    let tenth = format!(".{}", tenths % 10);
    frame.text(spot.by(23.0, 4.0), tenth).size(21.0).bold().color(BRASS).align(Anchor::Left);
}

fn switches(frame: &Frame, powers: &Powers) {
    plaque(frame, Anchor::Bottom.by(0.0, -26.0), vec2(5.0 * SWITCH_SPACING + 36.0, 30.0), 1.0);
    for switch in Switch::ALL {
        let spot = Anchor::Bottom.by((switch as usize as f32 - 2.0) * SWITCH_SPACING, -26.0);
        let (key, (name, _)) = (controls::of(switch), SWITCHES[switch as usize]);
        if powers.unlocked().contains(&switch) {
            let is_on = powers.is_on(switch);
            let (face, ink) = if is_on { (MINT, NIGHT) } else { (NIGHT, IVORY) };
            badge(frame, spot.by(0.0, -34.0), key, face, ink);
            let color = if is_on { MINT } else { IVORY };
            frame.text(spot, name).size(14.0).color(color).align(Anchor::Center);
        } else {
            let diamond = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| corner * 7.0);
            frame.polygon(spot, diamond).size(1.5).color(BRASS.alpha(0.6));
        }
    }
}

/// A key, and what it does.
fn prompt(frame: &Frame, spot: Spot, key: Control, words: &str, opacity: f32) {
    const LETTER_WIDTH: f32 = 10.0;
    if opacity > 0.0 {
        let width = words.len() as f32 * LETTER_WIDTH + 90.0;
        plaque(frame, spot, vec2(width, 38.0), opacity);
        let (face, ink) = (IVORY.alpha(opacity), NIGHT.alpha(opacity));
        badge(frame, spot.by(14.0 - width / 2.0, 0.0), key, face, ink);
        frame.text(spot.by(14.0, 0.0), words).size(20.0).color(face).align(Anchor::Center);
    }
}

/// A word beside a place in the world.
fn label(frame: &Frame, place: Vec3, word: &str, color: Color) {
    if let Some(spot) = frame.project(place) {
        let spot = spot.by(72.0, 0.0);
        plaque(frame, spot, vec2(72.0, 26.0), 1.0);
        frame.text(spot, word).size(16.0).bold().color(color).align(Anchor::Center);
    }
}

/// A dark plate with pointed ends and a brass rim.
fn plaque(frame: &Frame, spot: Spot, size: Vec2, opacity: f32) {
    let (tip, corner) = (vec2(size.x / 2.0, 0.0), vec2(size.x / 2.0 - 0.35 * size.y, size.y / 2.0));
    let half = [corner * vec2(1.0, -1.0), tip, corner];
    let outline = || half.into_iter().chain(half.map(|point| -point));
    frame.polygon(spot, outline()).color(NIGHT.alpha(0.8 * opacity));
    frame.polygon(spot, outline()).size(1.5).color(BRASS.alpha(0.85 * opacity));
}

/// A key's letter on an eight-pointed star.
fn badge(frame: &Frame, spot: Spot, key: Control, face: Color, ink: Color) {
    let key = frame.label(key).replace(' ', "\n");
    let size = match key.chars().count() {
        0..=1 => 22.0,
        2..=3 => 16.0,
        _ => 11.0,
    };
    frame.image("badge.png", spot, 56.0, 56.0).color(BRASS.alpha(face.a)).align(Anchor::Center);
    frame.image("badge.png", spot, 49.0, 49.0).color(face).align(Anchor::Center);
    frame.text(spot, key).size(size).bold().color(ink).align(Anchor::Center);
}
