//! Each room's colours and torches, and the light that they give.

use plugin_api::prelude::*;

use crate::dungeon::{Dungeon, Room};
use crate::tiles::{Ground, TILE, TILES};

pub const TORCH_HEIGHT: f32 = 2.05;
/// How far a flame stands from its wall, and how far its light is taken to, which is softer.
pub const FLAME_STAND_OFF: f32 = 0.42;
const LIGHT_STAND_OFF: f32 = 0.9;
/// A torch's light is down to a quarter at this many metres.
const QUARTER_LIGHT_METRES: f32 = 2.5;
/// So much of it is white, which leaves the stone some colour of its own.
const PALLOR: f32 = 0.25;

pub struct Theme {
    pub flame: Color,
    /// The light where no torch reaches.
    shade: Color,
    pub wall: &'static str,
    pub floor: &'static str,
}

const fn themed(flame: u32, shade: u32, wall: &'static str, floor: &'static str) -> Theme {
    Theme { flame: Color::hex(flame), shade: Color::hex(shade), wall, floor }
}

static THEMES: [Theme; 7] = [
    themed(0xffa040, 0x343450, "wall-ashlar.jpg", "floor-flags.jpg"),
    themed(0x50b0ff, 0x303450, "wall-tombs.jpg", "floor-tiles.jpg"),
    themed(0x80f060, 0x2c3844, "wall-rubble.jpg", "floor-flags.jpg"),
    themed(0xff6838, 0x3c3048, "wall-brick.jpg", "floor-tiles.jpg"),
    themed(0xc070ff, 0x303454, "wall-ashlar.jpg", "floor-tiles.jpg"),
    themed(0xffd060, 0x3c3840, "wall-tombs.jpg", "floor-flags.jpg"),
    themed(0x40f0d8, 0x30344c, "wall-brick.jpg", "floor-flags.jpg"),
];

/// Rooms are numbered as they are split, so neighbours seldom look alike.
pub fn theme(dungeon: &Dungeon, room: usize) -> &'static Theme {
    &THEMES[(room + (dungeon.plan.seed % 7) as usize) % THEMES.len()]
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
        let [shade, flame] = [theme.shade, theme.flame].map(|it| Vec3::from_slice(&it.to_array()));
        let torches = bays(&dungeon.rooms[room]).filter(|bay| bay.has_torch);
        let torches =
            torches.map(|bay| lifted(bay.foot + bay.normal * LIGHT_STAND_OFF, TORCH_HEIGHT));
        Self { torches: torches.collect(), shade, flame: flame.lerp(Vec3::ONE, PALLOR) * 0.75 }
    }

    fn at(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let mut sum = 0.0;
        for torch in &self.torches {
            let way = torch - point;
            let squared = way.length_squared().max(f32::EPSILON);
            let spread = 1.0 + squared / (QUARTER_LIGHT_METRES * QUARTER_LIGHT_METRES);
            sum += (0.65 + 0.35 * way.dot(normal) / squared.sqrt()) / (spread * spread);
        }
        self.shade + self.flame * sum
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

/// The tint of something that must stay easy to see and keep its own colours in any room.
pub fn clear_tint(dungeon: &Dungeon, point: Vec3) -> Color {
    tint(0.42 + 0.4 * light(dungeon, point, Vec3::ZERO))
}
