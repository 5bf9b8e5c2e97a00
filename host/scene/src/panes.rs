//! How a picture is shared among players.

use glam::Vec2;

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
