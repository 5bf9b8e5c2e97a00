//! The plaques, badges and prompts that both modes' HUDs are made of.

use std::f32::consts::PI;

use plugin_api::prelude::*;

pub const NIGHT: Color = Color::hex(0x120d2b);
pub const BRASS: Color = Color::hex(0xf2c265);
pub const IVORY: Color = Color::hex(0xfff4e0);
pub const ALARM: Color = Color::hex(0xff8070);
pub const MINT: Color = Color::hex(0x7dffd4);

const KEY_SPACING: f32 = 104.0;
/// About how wide a letter of a prompt or a banner is.
const LETTER_WIDTH: f32 = 10.0;
/// A banner breaks into lines at this width, which suits the smallest screen.
const BANNER_WIDTH: f32 = 720.0;

/// A row of keys along the bottom, each with its name and whether it is on. `None` is still locked.
pub fn key_bar(frame: &Frame, keys: &[Option<(Control, &str, bool)>]) {
    let count = keys.len() as f32;
    plaque(frame, Anchor::Bottom.by(0.0, -26.0), vec2(count * KEY_SPACING + 36.0, 30.0), 1.0);
    for (number, key) in keys.iter().enumerate() {
        let spot = Anchor::Bottom.by((number as f32 - (count - 1.0) / 2.0) * KEY_SPACING, -26.0);
        if let Some((key, name, is_on)) = *key {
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

/// A sentence or two, on a plaque of their size.
pub fn banner(frame: &Frame, spot: Spot, words: &str, color: Color, opacity: f32) {
    let length = words.chars().count() as f32 * LETTER_WIDTH;
    let lines = (length / BANNER_WIDTH).ceil();
    let width = if lines > 1.0 { (length / lines + 90.0).min(BANNER_WIDTH) } else { length + 20.0 };
    plaque(frame, spot, vec2(width + 44.0, 14.0 + 24.0 * lines), opacity);
    let text = frame.text(spot, words).size(20.0).wrap(width).align(Anchor::Center);
    text.color(color.alpha(opacity));
}

/// A drop of oil, at a share of its full size.
pub fn drop(frame: &Frame, spot: Spot, size: f32, color: Color) {
    let belly = (-1..=7).map(|step| Vec2::from_angle(step as f32 * PI / 6.0) * 5.0 + Vec2::Y * 2.0);
    frame.polygon(spot, belly.chain([vec2(0.0, -8.0)]).map(|point| point * size)).color(color);
}

/// A key, and what it does.
pub fn prompt(frame: &Frame, spot: Spot, key: Control, words: &str, opacity: f32) {
    if opacity > 0.0 {
        let width = words.len() as f32 * LETTER_WIDTH + 90.0;
        plaque(frame, spot, vec2(width, 38.0), opacity);
        let (face, ink) = (IVORY.alpha(opacity), NIGHT.alpha(opacity));
        badge(frame, spot.by(14.0 - width / 2.0, 0.0), key, face, ink);
        frame.text(spot.by(14.0, 0.0), words).size(20.0).color(face).align(Anchor::Center);
    }
}

/// A word beside a place in the world.
pub fn label(frame: &Frame, place: Vec3, word: &str, color: Color) {
    if let Some(spot) = frame.project(place) {
        tag(frame, spot.by(72.0, 0.0), word, color);
    }
}

/// One that follows a place in the world is left out where the edge of the screen would cut it.
pub fn tag(frame: &Frame, spot: Spot, word: &str, color: Color) {
    let size = vec2(32.0 + LETTER_WIDTH * word.len() as f32, 26.0);
    let is_cut = (2.0 * spot.offset.abs() + size).cmpgt(frame.hud_size()).any();
    if spot.anchor == Anchor::Center && is_cut {
        return;
    }
    plaque(frame, spot, size, 1.0);
    frame.text(spot, word).size(16.0).bold().color(color).align(Anchor::Center);
}

/// A dark plate with pointed ends and a brass rim.
pub fn plaque(frame: &Frame, spot: Spot, size: Vec2, opacity: f32) {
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
