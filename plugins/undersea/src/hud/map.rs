//! The minimap, which turns so that ahead is up, and the depth gauge beside it.

use plugin_api::prelude::*;

use super::{GLASS, GOOD, JELLYFISH, LABEL, OCTOPUS, SHARK, STARFISH, pointer};
use crate::Undersea;
use crate::sea::{DEPTH, EDGE};
use crate::wanderer::Kind;

const SIZE: f32 = 184.0;
/// How many units of the sea the map shows from side to side.
const SPAN: f32 = 130.0;
/// What is less than this far above or below counts as level, and is near enough to touch.
pub const LEVEL_BAND: f32 = 2.5;

pub fn draw(frame: &Frame, game: &Undersea) {
    let me = frame.predicted(game.starfish.body);
    let map = frame.minimap(Anchor::BottomLeft, SIZE, me, SPAN).facing(me.forward());
    let corner = vec3(EDGE, 0.0, EDGE);
    map.area(-corner, corner).color(Color::hex(0x14708c).alpha(0.4));
    map.area(-corner, corner).size(1.5).color(LABEL.alpha(0.6));

    let gauge = Spot::from(Anchor::BottomLeft).by(SIZE + 8.0, 0.0);
    let on_gauge = |body: &Body| {
        gauge.by(10.0, -10.0 - (SIZE - 20.0) * (body.position.y / DEPTH).clamp(0.0, 1.0))
    };
    frame.panel(gauge, 20.0, SIZE).rounded(10.0).color(GLASS);

    // A triangle points up for what is above and down for what is below. What is level is a dot.
    let blip = |body: &Body, radius: f32, color: Color| {
        let rise = body.position.y - me.position.y;
        if rise.abs() < LEVEL_BAND {
            map.dot(body, radius).color(color);
        } else {
            pointer(frame, map.spot(body), Vec2::NEG_Y * rise.signum() * 1.35 * radius, color);
        }
    };
    for wanderer in game.wanderers.iter().filter(|wanderer| wanderer.can_be_touched()) {
        blip(&wanderer.body, 3.0, if wanderer.kind == Kind::Octopus { OCTOPUS } else { GOOD });
    }
    let jellyfish = game.jellyfish.iter().map(|jellyfish| (&jellyfish.body, JELLYFISH));
    for (body, color) in jellyfish.chain(game.sharks.iter().map(|shark| (&shark.body, SHARK))) {
        blip(body, 5.0, color);
        frame.dot(on_gauge(body), 3.5).color(color);
    }
    map.arrow(me, 8.0).color(STARFISH);
    frame.panel(on_gauge(&me), 24.0, 4.0).rounded(2.0).color(STARFISH).align(Anchor::Center);
}
