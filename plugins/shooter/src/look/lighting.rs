//! Each room's colours and torches, and the light that they give.

use plugin_api::glam::IVec2;
use plugin_api::prelude::*;

use crate::dungeon::{Dungeon, Room};
use crate::tiles::{self, Ground, TILE, lifted};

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

/// The light at a point. With no normal, it is that on something round.
pub fn light(dungeon: &Dungeon, point: Vec3, normal: Vec3) -> Vec3 {
    let from = |room: usize| {
        let theme = theme(dungeon, room);
        let torches = bays(&dungeon.rooms[room]).filter(|bay| bay.has_torch).map(|bay| {
            let way = lifted(bay.foot + bay.normal * LIGHT_STAND_OFF, TORCH_HEIGHT) - point;
            let facing = 0.65 + 0.35 * way.normalize_or_zero().dot(normal);
            facing / (1.0 + way.length_squared() / QUARTER_LIGHT_METRES.powi(2)).powi(2)
        });
        let [shade, flame] = [theme.shade, theme.flame].map(|it| Vec3::from_slice(&it.to_array()));
        shade + flame.lerp(Vec3::ONE, PALLOR) * 0.75 * torches.sum::<f32>()
    };
    match dungeon.map.get(tiles::tile_at(point.xz())) {
        Some(Ground::Doorway(number)) => {
            let doorway = &dungeon.doorways[number];
            let beyond = (point.xz() - tiles::centre(doorway.tile)).dot(doorway.through.as_vec2());
            from(doorway.rooms[0]).lerp(from(doorway.rooms[1]), 0.5 + beyond / TILE)
        }
        _ => from(dungeon.rooms_at(point.xz())[0]),
    }
}

pub fn tint(light: Vec3) -> Color {
    let Vec3 { x, y, z } = light.min(Vec3::ONE);
    Color::rgb(x, y, z)
}

/// The tint of something that must stay easy to see and keep its own colours in any room.
pub fn clear_tint(dungeon: &Dungeon, point: Vec3) -> Color {
    tint(0.42 + 0.4 * light(dungeon, point, Vec3::ZERO))
}
