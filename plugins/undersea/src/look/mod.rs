//! Everything that is drawn in the water. The models and shaders are in `assets/undersea`.

mod bed;
mod bubbles;
mod creatures;
mod shadows;
mod water;

use plugin_api::prelude::*;

use crate::Undersea;
use crate::sea::Sea;

pub fn draw(frame: &mut Frame, game: &Undersea, sea: &Sea) {
    water::draw(frame, game);
    bed::draw(frame, sea, game.level.current, game.switches.caustics);
    shadows::draw(frame, game, sea);
    creatures::draw(frame, game, sea);
    bubbles::draw(frame, game, sea);
}

/// Whether the quality is low.
fn is_plain(frame: &Frame) -> bool {
    frame.detail() < 1.0
}
