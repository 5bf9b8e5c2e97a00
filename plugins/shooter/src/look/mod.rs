//! Everything that is drawn in the world.

mod creatures;
mod effects;
mod friends;
mod hand;
mod lighting;
mod masonry;

use std::f32::consts::TAU;

use plugin_api::math::cos;
use plugin_api::prelude::*;

use crate::Crypt;
use crate::dungeon::Dungeon;
use crate::hero::{self, Hero};
use crate::weapons::Weapon;
use creatures::blood;
pub use friends::COLORS;
pub use lighting::theme;

const FOV_DEGREES: f32 = 68.0;
const GLOOM: Color = Color::hex(0x07060c);
const FOG_METRES: f32 = 55.0;
/// How far the head dips at each step, in metres.
const BOB: f32 = 0.03;

/// The dungeon, and which of its rooms may show.
struct Sight<'a> {
    dungeon: &'a Dungeon,
    rooms: Vec<bool>,
}

impl Sight<'_> {
    fn shows(&self, point: Vec2) -> bool {
        self.dungeon.rooms_at(point).iter().any(|room| self.rooms[*room])
    }
}

pub fn draw(frame: &mut Frame, game: &Crypt, dungeon: &Dungeon) {
    frame.camera(camera(frame, game.viewed(frame)));
    frame.sky(Sky::plain(GLOOM));
    frame.fog(GLOOM, FOG_METRES);
    // The torches' light is in each object's colour, so it stops at walls and costs nothing. Above
    // quality low, real lights take over part of it, and bring out the stone.
    frame.sun(Vec3::NEG_Y, Color::BLACK);
    frame.shadows(false);
    let ambient = if is_plain(frame) { 1.6 } else { 1.05 };
    frame.ambient(Color::rgb(ambient, ambient, ambient));

    let eye = frame.eye().position.xz();
    let quarters =
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| dungeon.in_sight(eye, way));
    let rooms = (0..dungeon.rooms.len()).map(|room| quarters.iter().any(|shown| shown[room]));
    let sight = Sight { dungeon, rooms: rooms.collect() };

    masonry::draw(frame, &sight);
    creatures::draw(frame, game, &sight);
    effects::draw(frame, game, &sight);
    for friend in game.friends(frame).filter(|friend| sight.shows(friend.position)) {
        friends::draw(frame, friend, dungeon);
    }
    if game.viewed(frame).is_standing() {
        hand::draw(frame, game, dungeon);
    }
}

fn is_plain(frame: &Frame) -> bool {
    frame.detail() < 1.0
}

fn camera(frame: &Frame, hero: &Hero) -> Camera {
    let mut eye = hero.eye();
    eye.position.y -= BOB * cos(TAU * hero.strides) * hero.velocity.length() / hero::SPEED;
    let kick = hero.moments.shot.map_or(0.0, |(weapon, time)| {
        frame.freshness(time, 0.18) * if weapon == Weapon::Pistol { 0.08 } else { 0.3 }
    });
    let hurt =
        hero.moments.hurts.front().map_or(0.0, |(_, time)| 0.6 * frame.freshness(*time, 0.3));
    let camera = Camera::first_person(eye, hero.gaze).far(2.0 * FOG_METRES);
    camera.fov_degrees(FOV_DEGREES + 5.0 * kick).shake(kick + hurt)
}
