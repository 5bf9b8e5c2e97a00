//! Everything that is drawn in the water. The models and shaders are in `assets/undersea`.

mod bed;
mod bubbles;
mod creatures;
mod water;

use plugin_api::prelude::*;

use crate::Undersea;
use crate::sea::Sea;

pub fn draw(frame: &mut Frame, game: &Undersea, sea: &Sea) {
    water::draw(frame, game);
    bed::draw(frame, sea, game.level.current, game.switches.caustics);
    creatures::draw(frame, game, sea);
    bubbles::draw(frame, game, sea);
}
