//! What both modes show over the picture: the clock, the sight, and the key to the view from above.

mod advice;
pub mod classic;
pub mod room;
mod widgets;

use plugin_api::prelude::*;

use crate::grid::CELLS;
use crate::look::chart;
use crate::maze::{Maze, Wall};
use crate::{MirrorMaze, bird, controls};
use widgets::{BRASS, IVORY, MINT, NIGHT, label, plaque, prompt};

/// Where the key that is wanted now is named.
const ACTION: Spot = Anchor::Bottom.by(0.0, -122.0);

/// The opacity of something that fades out just before this time.
fn until(frame: &Frame, time: f32) -> f32 {
    (2.0 * (time - frame.time())).clamp(0.0, 1.0)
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

fn sight(frame: &Frame) {
    frame.dot(Anchor::Center, 3.5).color(NIGHT.alpha(0.4));
    frame.dot(Anchor::Center, 2.0).color(IVORY.alpha(0.9));
}

fn from_above(frame: &Frame, game: &MirrorMaze, maze: &Maze) {
    // In a room, a word beside the marker would hide a piece.
    if game.campaign.is_none() {
        label(frame, lifted(game.walker.position, 2.0), "YOU", Color::hex(0xff8f8f));
    }
    label(frame, lifted(CELLS.center(maze.terrace), 0.0), "EXIT", MINT);

    let legend = [(Wall::Opaque, "Stone"), (Wall::Mirror, "Mirror"), (Wall::Glass, "Glass")];
    for (row, (wall, name)) in (-1..).zip(legend) {
        let spot = Anchor::Left.by(88.0, 36.0 * row as f32);
        plaque(frame, spot, vec2(144.0, 30.0), 1.0);
        frame.text(spot.by(4.0, 0.0), name).size(16.0).color(IVORY).align(Anchor::Left);
        let Some((color, strokes)) = chart::strokes(wall) else { continue };
        for (middle, size) in strokes {
            let [middle, size] = [middle, size].map(|share| share * vec2(48.0, 9.0));
            let stroke = frame.panel(spot.by(middle.x - 30.0, middle.y), size.x, size.y);
            stroke.rounded(0.0).color(color).align(Anchor::Center);
        }
    }
    if bird::most_zoom(maze.plan) > 1.0 {
        for (row, key, words) in
            [(-1.0, controls::FORWARD, "Nearer"), (1.0, controls::BACK, "Further")]
        {
            prompt(frame, Anchor::Right.by(-96.0, 32.0 * row), key, words, 1.0);
        }
    }
}
