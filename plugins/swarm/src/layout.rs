//! Where everything is. The programs in `peers` include this file, so that their scenes are the same.

use std::f32::consts::PI;

use super::{Vec3, vec3};
use plugin_api::math::{cbrt, powi, sin};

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
const TOP_SPEED: f32 = 3.0;
const SPHERES_PER_CONTACT: f32 = 10.0;

pub struct Layout {
    pub eye: Vec3,
    pub target: Vec3,
    count: u32,
    side: u32,
}

impl Layout {
    pub fn new(count: u32, inside: bool) -> Self {
        let side = (count as f32).sqrt().ceil().max(1.0) as u32;
        let width = SPACING * side as f32;
        let (eye, target) = match inside {
            true => (vec3(0.0, 6.0, 0.0), vec3(20.0, 0.0, 0.0)),
            false => (vec3(0.0, 0.8, 0.6) * width, vec3(0.0, 0.0, 0.1) * width),
        };
        Self { eye, target, count, side }
    }

    /// The position and the colour of each.
    pub fn cubes(&self, seconds: f32) -> impl Iterator<Item = (Vec3, [f32; 3])> {
        let (side, edge) = (self.side, -SPACING * (self.side - 1) as f32 / 2.0);
        (0..self.count).map(move |index| {
            let (x, z) =
                (edge + SPACING * (index % side) as f32, edge + SPACING * (index / side) as f32);
            let [r, g, b, _] =
                mixed(index).to_le_bytes().map(|byte| 0.25 + f32::from(byte) / 340.0);
            (vec3(x, 0.5 * sin(2.0 * seconds + 0.15 * (x + z)), z), [r, g, b])
        })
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

fn mixed(number: u32) -> u32 {
    let round = |bits: u32| (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    let bits = round(round(round(number.wrapping_add(0x9e37_79b9))));
    bits ^ bits >> 15
}
