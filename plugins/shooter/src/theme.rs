//! A room's stone and the colours of its light.

use plugin_api::prelude::*;

/// The fog of a crypt.
pub const GLOOM: Color = Color::hex(0x07060c);
/// So much of a flame's light is white, which leaves the stone some colour of its own.
const PALLOR: f32 = 0.25;

/// What a floor's file calls each texture.
pub const WALLS: [(&str, &str); 6] = [
    ("ashlar", ASHLAR),
    ("brick", BRICK),
    ("rubble", RUBBLE),
    ("tombs", TOMBS),
    ("cave", "wall-cave.jpg"),
    ("basalt", "wall-basalt.jpg"),
];
pub const FLOORS: [(&str, &str); 4] = [
    ("flags", FLAGS),
    ("tiles", TILED),
    ("cave", "floor-cave.jpg"),
    ("plates", "floor-plates.jpg"),
];
const ASHLAR: &str = "wall-ashlar.jpg";
const BRICK: &str = "wall-brick.jpg";
const RUBBLE: &str = "wall-rubble.jpg";
const TOMBS: &str = "wall-tombs.jpg";
const FLAGS: &str = "floor-flags.jpg";
const TILED: &str = "floor-tiles.jpg";

#[derive(Clone, Copy)]
pub struct Theme {
    pub flame: Color,
    /// The light where no flame reaches.
    pub shade: Color,
    pub wall: &'static str,
    pub floor: &'static str,
}

const fn themed(flame: u32, shade: u32, wall: &'static str, floor: &'static str) -> Theme {
    Theme { flame: Color::hex(flame), shade: Color::hex(shade), wall, floor }
}

/// Those of a generated dungeon.
pub const THEMES: [Theme; 7] = [
    themed(0xffa040, 0x343450, ASHLAR, FLAGS),
    themed(0x50b0ff, 0x303450, TOMBS, TILED),
    themed(0x80f060, 0x2c3844, RUBBLE, FLAGS),
    themed(0xff6838, 0x3c3048, BRICK, TILED),
    themed(0xc070ff, 0x303454, ASHLAR, TILED),
    themed(0xffd060, 0x3c3840, TOMBS, FLAGS),
    themed(0x40f0d8, 0x30344c, BRICK, FLAGS),
];

/// The light of a flame of this colour, from close by.
pub fn glow(flame: Color) -> Vec3 {
    channels(flame).lerp(Vec3::ONE, PALLOR) * 0.75
}

pub fn channels(color: Color) -> Vec3 {
    vec3(color.r, color.g, color.b)
}

/// The share of a lamp's light that falls on a surface. `way` leads from there to the lamp.
pub fn lamplight(way: Vec3, normal: Vec3, quarter_light_metres: f32) -> f32 {
    let squared = way.length_squared().max(f32::EPSILON);
    let spread = 1.0 + squared / (quarter_light_metres * quarter_light_metres);
    (0.65 + 0.35 * way.dot(normal) / squared.sqrt()) / (spread * spread)
}
