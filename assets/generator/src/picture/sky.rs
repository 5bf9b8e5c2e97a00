//! Pictures of all directions at once.

use std::f32::consts::{PI, TAU};

use glam::{Vec3, vec3};

use super::{Canvas, Paint, ramp};
use crate::{Noise3, Rng};

impl Canvas {
    /// A 2:1 panorama of `color(direction)`. Its centre is forward (-Z), and +X is to the right of that.
    pub fn panorama<P: Paint>(width: i32, samples: i32, color: impl Fn(Vec3) -> P + Sync) -> Self {
        Self::paint(width, width / 2, samples, |uv| {
            let (east, north) = ((uv.x - 0.5) * TAU, (0.5 - uv.y) * PI);
            color(vec3(east.sin() * north.cos(), north.sin(), -east.cos() * north.cos()))
        })
    }
}

/// Starlight to add to a sky: many faint stars and a few bright ones. They are about `spacing` radians
/// apart (try 0.02) and `radius` radians wide (try 0.001, a third of a pixel of a panorama 2048 wide).
pub fn stars(seed: u64, direction: Vec3, spacing: f32, radius: f32) -> Vec3 {
    const TINTS: [(f32, u32); 3] = [(0.0, 0xffc999), (0.5, 0xffffff), (1.0, 0xa8c4ff)];
    let cell = Noise3::new(seed, 0.5 / spacing).cells(direction);
    let away = cell.f1 * 2.0 * spacing / radius;
    let brightness = 0.3 + 9.0 * cell.id.powi(8);
    ramp(&TINTS, Rng::new(cell.id.to_bits().into()).unit()) * brightness * (-away * away).exp()
}
