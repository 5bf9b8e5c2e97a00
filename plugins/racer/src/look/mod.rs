//! Everything that is drawn in space. The models and pictures are in `assets/racer`.

mod craft;
mod lane;
mod rings;
mod rocks;
mod space;

use plugin_api::prelude::*;

use crate::Racer;
use crate::circuit::Circuit;

/// The name that each ship has as a rival, and its paint.
pub const LIVERIES: [(&str, Color); 4] = [
    ("Ember", Color::hex(0xff7a1c)),
    ("Orchid", Color::hex(0xd060ff)),
    ("Citrine", Color::hex(0xffdc30)),
    ("Glacier", Color::hex(0x30e0ff)),
];

/// What the viewer calls a ship, and its paint.
pub fn livery(frame: &Frame, ship: usize) -> (String, Color) {
    let (rival, paint) = LIVERIES[ship];
    let name = match ship {
        _ if ship == frame.viewer() => "You".into(),
        _ if ship < frame.players() => format!("Player {}", ship + 1),
        _ => rival.into(),
    };
    (name, paint)
}

const SPARKS: Particles = Particles::SPARKS
    .count(46)
    .speed(17.0)
    .spread_degrees(85.0)
    .life(0.7)
    .gravity(Vec3::ZERO)
    .drag(2.0);
const FLASH_SECONDS: f32 = 0.25;

pub fn draw(frame: &mut Frame, game: &Racer, circuit: &Circuit) {
    space::draw(frame, circuit.theme);
    frame.cached(game.track, |frame| {
        lane::draw(frame, game.track, &circuit.lane);
        rocks::beacons(frame, &circuit.asteroids);
    });
    rocks::draw(frame, &circuit.asteroids);
    if frame.detail() >= 1.0 {
        rocks::beacon_lights(frame, &circuit.asteroids);
    }
    rings::draw(frame, circuit, game);
    for (ship, (_, paint)) in game.ships.iter().zip(LIVERIES) {
        craft::draw(frame, ship, paint);
        lane::glow_under(frame, &circuit.lane, ship, paint);
    }
    if let Some(ghost) = game.ghost.at(game.viewed(frame).race.ticks) {
        craft::ghost(frame, ghost, &game.viewed(frame).body);
    }
    frame.bursts(SPARKS, &game.sparks);
    for (place, age) in
        game.sparks.ages(frame).filter(|(_, age)| (0.0..FLASH_SECONDS).contains(age))
    {
        let left = 1.0 - age / FLASH_SECONDS;
        frame
            .sprite(Texture::DOT, place, 4.0 * left)
            .color(Color::hex(0xffa040))
            .additive()
            .glow(0.5);
    }
}
