//! Everything that is drawn in space. The models and pictures are in `assets/racer`.

mod barriers;
mod craft;
mod hazards;
mod landmarks;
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
pub fn livery(frame: &Frame, game: &Racer, ship: usize) -> (String, Color) {
    let (rival, paint) = LIVERIES[ship];
    let name = match ship {
        _ if ship == frame.viewer() => "You".into(),
        _ if ship < frame.players() => format!("Player {}", ship + 1),
        _ if game.pupil(0).is_some() => "Instructor".into(),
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
    let (viewed, course) = (game.viewed(frame), circuit.course.as_ref());
    let gloom = course.map_or(0.0, |course| landmarks::gloom(course, viewed.race.along));
    space::draw(frame, circuit.theme, gloom);
    if gloom > 0.0 {
        let headlight = frame.predicted(viewed.body);
        frame
            .spotlight(headlight, Color::hex(0xd8e8ff), 130.0, 70.0)
            .softness(0.9)
            .brightness(2.5 * gloom);
    }
    frame.cached(game.track, |frame| {
        lane::draw(frame, game.track, circuit);
        rocks::beacons(frame, &circuit.asteroids);
        if let Some(course) = course {
            barriers::draw(frame, circuit, course);
            landmarks::fixed(frame, circuit, course);
        }
    });
    if let Some(course) = course {
        hazards::draw(frame, course);
        landmarks::moving(frame, course);
    }
    rocks::draw(frame, &circuit.asteroids);
    if frame.detail() >= 1.0 {
        rocks::beacon_lights(frame, &circuit.asteroids);
    }
    rings::draw(frame, circuit, game);
    for (index, (ship, (_, paint))) in game.ships.iter().zip(LIVERIES).enumerate() {
        if index == frame.viewer() || !game.is_in_hangar() {
            craft::draw(frame, ship, paint, index == frame.viewer());
            lane::glow_under(frame, circuit, ship, paint);
        }
    }
    craft::rush(frame, viewed);
    if let Some(ghost) = game.ghost.at(viewed.race.ticks).filter(|_| game.countdown == 0) {
        craft::ghost(frame, ghost, viewed);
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
