//! Each room's colours and torches, and the light that they give.

use plugin_api::prelude::*;

use crate::dungeon::{Dungeon, Room};
use crate::site::Site;
use crate::theme::{THEMES, Theme, channels, glow, lamplight};
use crate::tiles::{Ground, TILE, TILES};

pub const TORCH_HEIGHT: f32 = 2.05;
/// How far a flame stands from its wall, and how far its light is taken to, which is softer.
pub const FLAME_STAND_OFF: f32 = 0.42;
const LIGHT_STAND_OFF: f32 = 0.9;
/// A torch's light is down to a quarter at this many metres.
const QUARTER_LIGHT_METRES: f32 = 2.5;

/// Rooms are numbered as they are split, so neighbours seldom look alike.
pub fn theme(dungeon: &Dungeon, room: usize) -> Theme {
    THEMES[(room + (dungeon.plan.seed % 7) as usize) % THEMES.len()]
}

/// A place at the foot of a wall where no doorway can be.
pub struct Bay {
    pub foot: Vec2,
    /// Into the room.
    pub normal: Vec2,
    /// Otherwise it has a banner.
    pub has_torch: bool,
}

impl Bay {
    pub fn place(&self, height: f32, stand_off: f32) -> Body {
        let position = lifted(self.foot + self.normal * stand_off, height);
        Body::at(position).facing(lifted(self.normal, 0.0))
    }
}

/// Torches line a room's long walls, and banners its short ones.
pub fn bays(room: &Room) -> impl Iterator<Item = Bay> {
    let (size, [low, high]) = (room.last - room.first + 1, room.corners());
    let walls = [(0, low, 1.0), (1, low, 1.0), (0, high, -1.0), (1, high, -1.0)];
    walls.into_iter().flat_map(move |(axis, corner, inwards): (usize, Vec2, f32)| {
        let along = IVec2::AXES[axis].as_vec2() * inwards;
        (1..size[axis]).step_by(2).map(move |tile| Bay {
            foot: corner + along * (tile as f32 + 0.5) * TILE,
            normal: Vec2::AXES[1 - axis] * inwards,
            has_torch: axis == size.max_position(),
        })
    })
}

/// A room's light.
struct Lamps {
    torches: Vec<Vec3>,
    shade: Vec3,
    flame: Vec3,
}

impl Lamps {
    fn of(dungeon: &Dungeon, room: usize) -> Self {
        let theme = theme(dungeon, room);
        let torches = bays(&dungeon.rooms[room]).filter(|bay| bay.has_torch);
        let torches =
            torches.map(|bay| lifted(bay.foot + bay.normal * LIGHT_STAND_OFF, TORCH_HEIGHT));
        Self { torches: torches.collect(), shade: channels(theme.shade), flame: glow(theme.flame) }
    }

    fn at(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let share = |torch: &Vec3| lamplight(torch - point, normal, QUARTER_LIGHT_METRES);
        self.shade + self.flame * self.torches.iter().map(share).sum::<f32>()
    }
}

/// The light on a point and its normal, anywhere in the room or doorway that `place` is in.
pub fn light_around(dungeon: &Dungeon, place: Vec2) -> impl Fn(Vec3, Vec3) -> Vec3 {
    let lamps = Lamps::of(dungeon, dungeon.rooms_at(place)[0]);
    let beyond = match dungeon.map.get(TILES.at(place)) {
        Some(Ground::Doorway(number)) => Some(&dungeon.doorways[number]),
        _ => None,
    };
    let beyond = beyond.map(|doorway| (doorway, Lamps::of(dungeon, doorway.rooms[1])));
    move |point, normal| match &beyond {
        Some((doorway, far_lamps)) => {
            let past = (point.xz() - TILES.center(doorway.tile)).dot(doorway.through.as_vec2());
            lamps.at(point, normal).lerp(far_lamps.at(point, normal), 0.5 + past / TILE)
        }
        None => lamps.at(point, normal),
    }
}

/// With no normal, it is the light on something round.
pub fn light(dungeon: &Dungeon, point: Vec3, normal: Vec3) -> Vec3 {
    light_around(dungeon, point.xz())(point, normal)
}

pub fn tint(light: Vec3) -> Color {
    let Vec3 { x, y, z } = light.min(Vec3::ONE);
    Color::rgb(x, y, z)
}

/// The same, in either mode.
pub fn light_at(site: &Site, point: Vec3, normal: Vec3) -> Vec3 {
    match site {
        Site::Dungeon(dungeon) => light(dungeon, point, normal),
        Site::Level(level) => level.light(point, normal),
    }
}

/// The tint of something that must stay easy to see and keep its own colours in any room.
pub fn clear_tint(site: &Site, point: Vec3) -> Color {
    tint(0.55 + 0.3 * light_at(site, point, Vec3::ZERO))
}
