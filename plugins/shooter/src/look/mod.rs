//! Everything that is drawn in the world.

mod architecture;
mod creatures;
mod effects;
mod fittings;
mod friends;
mod hand;
mod lighting;
mod masonry;

use std::f32::consts::{PI, TAU};

use plugin_api::math::{cos, sin};
use plugin_api::prelude::*;

use crate::Crypt;
use crate::hero::Hero;
use crate::level::Region;
use crate::pickup::Item;
use crate::site::Site;
use crate::theme::GLOOM;
use crate::weapons::Weapon;
use creatures::blood;
pub use friends::COLORS;
pub use lighting::theme;

const FOV_DEGREES: f32 = 68.0;
const FOG_METRES: f32 = 55.0;
/// How far the head dips at each step, in metres.
const BOB: f32 = 0.03;

/// The top of the sky and its horizon, once the descent is won.
const MORNING: [Color; 2] = [Color::hex(0x5890d8), Color::hex(0xffd0a0)];
const ASH: Particles =
    Particles::SNOW.count(90).gravity(vec3(0.2, 0.4, 0.0)).color(Color::WHITE).glow(2.0);

/// Where the fighting is, and which of its rooms may show.
struct Sight<'a> {
    site: &'a Site,
    rooms: Vec<bool>,
}

impl<'a> Sight<'a> {
    fn new(frame: &Frame, site: &'a Site) -> Self {
        let eye = frame.eye().position.xz();
        let rooms = match site {
            Site::Dungeon(dungeon) => {
                let quarters = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                    .map(|way| dungeon.in_sight(eye, way));
                (0..dungeon.rooms.len())
                    .map(|room| quarters.iter().any(|shown| shown[room]))
                    .collect()
            }
            Site::Level(level) => level.in_sight(frame.assets(), eye).to_vec(),
        };
        Self { site, rooms }
    }

    /// What is in no room is over the forge's lava, and shows.
    fn shows(&self, point: Vec2) -> bool {
        self.site.rooms_at(point).map(|room| self.rooms[room]).reduce(|a, b| a || b).unwrap_or(true)
    }
}

pub fn key_color(key: Item) -> Color {
    Color::hex(if key == Item::SunKey { 0xffc838 } else { 0xb0d0ff })
}

pub fn draw(frame: &mut Frame, game: &Crypt, site: &Site) {
    frame.camera(camera(frame, game.viewed(frame)));
    air(frame, site, game.dawn());
    // The torches' light is in each object's colour, so it stops at walls and costs nothing. Above
    // quality low, real lights take over part of it, and bring out the stone.
    frame.sun(Vec3::NEG_Y, Color::BLACK);
    frame.shadows(false);
    let ambient = if is_plain(frame) { 1.6 } else { 1.05 } + 0.6 * game.dawn();
    frame.ambient(Color::rgb(ambient, ambient, ambient));

    let sight = Sight::new(frame, site);
    match site {
        Site::Dungeon(dungeon) => masonry::draw(frame, dungeon, &sight),
        Site::Level(level) => architecture::draw(frame, level, &sight),
    }
    if let (Site::Level(level), Some(descent)) = (site, &game.campaign) {
        fittings::draw(frame, game, descent, level, &sight);
    }
    creatures::draw(frame, game, &sight);
    effects::draw(frame, game, &sight);
    for friend in game.friends(frame).filter(|friend| sight.shows(friend.position)) {
        friends::draw(frame, friend, site);
    }
    if game.viewed(frame).is_standing() {
        hand::draw(frame, game, site);
    }
}

/// The sky and the fog.
fn air(frame: &mut Frame, site: &Site, dawn: f32) {
    let (sky, fog, metres) = match site {
        Site::Level(level) if level.region == Region::Forge => {
            frame.particles(ASH, frame.eye().position, frame.time() + 20.0).tint(level.liquid);
            let top = GLOOM.mix(level.air, 0.1).mix(MORNING[0], dawn);
            let haze = level.air.mix(MORNING[1], dawn);
            (Sky::gradient(top, haze, haze).stars(0.4 * (1.0 - dawn)), haze, 3.4 * FOG_METRES)
        }
        Site::Level(level) => (Sky::plain(level.air), level.air, 1.4 * FOG_METRES),
        Site::Dungeon(_) => (Sky::plain(GLOOM), GLOOM, FOG_METRES),
    };
    frame.sky(sky);
    frame.fog(fog, metres);
}

fn is_plain(frame: &Frame) -> bool {
    frame.detail() < 1.0
}

fn camera(frame: &Frame, hero: &Hero) -> Camera {
    let mut eye = hero.eye();
    eye.position.y -= BOB * cos(TAU * hero.strides) * hero.pace();
    let kick = hero.moments.shot.map_or(0.0, |(weapon, time)| {
        frame.freshness(time, 0.18)
            * if matches!(weapon, Weapon::Pistol | Weapon::Nailer) { 0.08 } else { 0.3 }
    });
    let hurt =
        hero.moments.hurts.front().map_or(0.0, |(_, time)| 0.6 * frame.freshness(*time, 0.3));
    let camera = Camera::first_person(eye, hero.gaze).far(4.0 * FOG_METRES);
    let rush = hero.moments.dash.map_or(0.0, |time| sin(PI * frame.freshness(time, 0.35)));
    camera.fov_degrees(FOV_DEGREES + 5.0 * kick + 10.0 * rush).shake(kick + hurt)
}
