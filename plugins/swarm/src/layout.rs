//! Where everything is. The programs in `peers` include this file, so that their scenes are the same.

use std::f32::consts::PI;

use super::{Vec3, vec3};
use plugin_api::math::{cbrt, cos, powi, sin};

/// These colours are sRGB.
pub const SKY: [f32; 3] = [0.06, 0.08, 0.16];
pub const SUNLIGHT: f32 = 0.8;
pub const AMBIENT: f32 = 0.45;
pub const SUN_DIRECTION: Vec3 = vec3(0.35, -0.8, -0.5);
pub const RADIUS: f32 = 0.5;
/// The size of what the boxes fall on.
pub const GROUND: Vec3 = vec3(400.0, 2.0, 400.0);
const BOX_LAYERS: u32 = 10;
const SPACING: f32 = 2.0;
const BOB_HEIGHT: f32 = 0.5;
/// In radians a second.
const BOB_RATE: f32 = 2.0;
/// In radians.
const WAVE_PER_UNIT: f32 = 0.15;
const TOP_SPEED: f32 = 3.0;
const SPHERES_PER_CONTACT: f32 = 10.0;

/// A cube's height, its speed upwards and its colour, as `0xrrggbb`. Its place in the list gives
/// its cell, as in a tile map. A tuple is saved without names, so a million fit in a state.
pub type Cube = (f32, f32, u32);

/// A square of cells, and a camera that looks at them.
pub struct Layout {
    pub eye: Vec3,
    pub target: Vec3,
    side: usize,
}

impl Layout {
    pub fn new(count: u32, inside: bool) -> Self {
        let side = (count as f32).sqrt().ceil().max(1.0);
        let width = SPACING * side;
        let (eye, target) = match inside {
            true => (vec3(0.0, 6.0, 0.0), vec3(20.0, 0.0, 0.0)),
            false => (vec3(0.0, 0.8, 0.6) * width, vec3(0.0, 0.0, 0.1) * width),
        };
        Self { eye, target, side: side as usize }
    }

    /// Calls `visit` with the position and the colour of each cube.
    pub fn place(&self, cubes: &[Cube], mut visit: impl FnMut(Vec3, u32)) {
        for (row, cubes) in (0..).zip(cubes.chunks(self.side)) {
            for (column, &(height, _, color)) in (0..).zip(cubes) {
                visit(vec3(self.middle(column), height, self.middle(row)), color);
            }
        }
    }

    /// Of a row or a column.
    fn middle(&self, line: u32) -> f32 {
        SPACING * line as f32 - SPACING * (self.side - 1) as f32 / 2.0
    }
}

/// They start as a wave that runs across the square.
pub fn cubes(count: u32) -> Vec<Cube> {
    let layout = Layout::new(count, false);
    let side = layout.side as u32;
    let cube = |index| {
        let phase = WAVE_PER_UNIT * (layout.middle(index % side) + layout.middle(index / side));
        let [r, g, b, _] = mixed(index).to_le_bytes().map(|byte| byte - byte / 4 + 63);
        let color = u32::from_be_bytes([0, r, g, b]);
        (BOB_HEIGHT * sin(phase), BOB_HEIGHT * BOB_RATE * cos(phase), color)
    };
    (0..count).map(cube).collect()
}

/// Each cube hangs on a spring.
pub fn bob(cubes: &mut [Cube], seconds: f32) {
    for (height, speed, _) in cubes {
        *speed -= BOB_RATE * BOB_RATE * *height * seconds;
        *height += *speed * seconds;
    }
}

/// The position and the velocity of each.
pub fn spheres(count: u32) -> Vec<(Vec3, Vec3)> {
    (0..count)
        .map(|index| (chance(6 * index) * reach(count as usize), chance(6 * index + 3) * TOP_SPEED))
        .collect()
}

/// The position and the spin of each. They fall in layers, and tumble into a heap.
pub fn boxes(count: u32) -> impl Iterator<Item = (Vec3, Vec3)> {
    let side = (count.div_ceil(BOX_LAYERS) as f32).sqrt().ceil() as u32;
    (0..count).map(move |index| {
        let [x, z, y] =
            [index % side, index / side % side, index / side / side].map(|it| it as f32);
        let middle = vec3(x - side as f32 / 2.0, y + 0.6, z - side as f32 / 2.0) * 1.6;
        (middle + chance(6 * index) * 0.25, chance(6 * index + 3) * TOP_SPEED)
    })
}

/// Three numbers from -1 to 1.
fn chance(first: u32) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| mixed(first + axis) as f32 / u32::MAX as f32)) * 2.0 - 1.0
}

/// Spheres pass through each other, and turn back at the sides of their box.
pub fn drift(spheres: &mut [(Vec3, Vec3)], seconds: f32) {
    let reach = Vec3::splat(reach(spheres.len()));
    for (position, velocity) in spheres {
        *velocity =
            Vec3::select(position.abs().cmpgt(reach), velocity.copysign(-*position), *velocity);
        *position += *velocity * seconds;
    }
}

/// Half the side of the box. Each of the N²/2 pairs touches if one lies in a ball round the other.
fn reach(count: usize) -> f32 {
    let ball = 4.0 / 3.0 * PI * powi(2.0 * RADIUS, 3);
    cbrt(count as f32 / 2.0 * ball * SPHERES_PER_CONTACT) / 2.0
}

/// Bits that look like chance, and are the same for the same number.
pub fn mixed(number: u32) -> u32 {
    let round = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    let bits = round(round(round(number.wrapping_add(0x9e37_79b9))));
    bits ^ bits >> 15
}
