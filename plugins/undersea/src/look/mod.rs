//! Everything that is drawn in the water. The models and shaders are in `assets/undersea`.

mod bed;
mod bubbles;
mod creatures;
mod kraken;
mod shadows;
mod things;
mod water;

use plugin_api::prelude::*;

use crate::Undersea;
use crate::sea::Sea;

pub fn draw(frame: &mut Frame, game: &Undersea, sea: &Sea) {
    water::draw(frame, game, sea);
    bed::draw(frame, sea, game.level.current, game.switches.caustics);
    shadows::draw(frame, game, sea);
    creatures::draw(frame, game, sea);
    bubbles::draw(frame, game, sea);
    if let Some((campaign, dive)) = game.dive(frame.assets()) {
        things::draw(frame, game, campaign, &dive);
        if let Some(kraken) = &campaign.kraken {
            kraken::draw(frame, kraken, campaign);
        }
    }
}

/// Whether the quality is low.
fn is_plain(frame: &Frame) -> bool {
    frame.detail() < 1.0
}
