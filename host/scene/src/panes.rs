//! How a picture is shared among players, and how large their HUDs are.

use glam::Vec2;
use plugin_api::wire::HUD_SIZE;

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

/// How many HUD units each of so many players has on screen.
pub fn hud_size(picture: Vec2, players: usize) -> Vec2 {
    let pixels = pane_size(picture.max(Vec2::ONE), players);
    pixels / hud_scale(pixels)
}
