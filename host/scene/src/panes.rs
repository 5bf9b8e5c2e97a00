//! How a picture is shared among players, and how large their HUDs are.

use glam::Vec2;
use plugin_api::wire::HUD_SIZE;

/// On a split screen, a HUD grows until a unit is so many pixels.
const LEAST_SPLIT_SCALE: f32 = 0.675;
const MOST_ZOOM: f32 = 1.5;

/// The top left corner and the size of each player's part of a picture. Two lie one above the
/// other, which keeps their views wide, and more take a quarter each.
pub fn panes(picture: Vec2, players: usize) -> impl Iterator<Item = (Vec2, Vec2)> {
    let (columns, rows) = (if players > 2 { 2 } else { 1 }, if players > 1 { 2 } else { 1 });
    let size = picture / Vec2::new(columns as f32, rows as f32);
    (0..players)
        .map(move |pane| (size * Vec2::new((pane % columns) as f32, (pane / columns) as f32), size))
}

/// The size that each of them has.
pub fn pane_size(picture: Vec2, players: usize) -> Vec2 {
    panes(picture, players).next().map_or(picture, |(_, size)| size)
}

/// Pixels for each HUD unit, in a picture of this size.
pub fn hud_scale(pixels: Vec2) -> f32 {
    (pixels / HUD_SIZE).min_element()
}

/// How many HUD units each of so many players has on screen. The picture is in pixels, and `zoom` is the
/// player's factor on the HUD's size.
pub fn hud_size(picture: Vec2, players: usize, zoom: f32) -> Vec2 {
    let pixels = pane_size(picture.max(Vec2::ONE), players);
    let legible = if players > 1 { LEAST_SPLIT_SCALE / hud_scale(pixels) } else { 1.0 };
    pixels / (hud_scale(pixels) * zoom.max(legible).clamp(1.0, MOST_ZOOM))
}

#[test]
fn a_small_split_screen_and_larger_text_have_fewer_units_but_never_under_853_by_480() {
    let height = |(lines, players, zoom): (f32, usize, f32)| {
        hud_size(Vec2::new(lines * 16.0 / 9.0, lines), players, zoom).y.round()
    };
    let cases = [
        (540.0, 1, 1.0),
        (1080.0, 4, 1.0),
        (720.0, 2, 1.0),
        (540.0, 4, 1.0),
        (540.0, 4, 1.5),
        (2160.0, 1, 1.25),
    ];
    assert_eq!(cases.map(height), [720.0, 720.0, 533.0, 480.0, 480.0, 576.0]);
}
