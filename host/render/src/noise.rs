//! The texture behind `noise` in GLSL.

use glam::{UVec2, Vec2};

pub const SIDE: u32 = 256;
const CELLS: [u32; 4] = [8, 16, 32, 64];

pub fn pixels() -> Vec<[u8; 4]> {
    let pixel = |at: UVec2| CELLS.map(|cells| (smooth(at, cells) * 255.0).round() as u8);
    (0..SIDE * SIDE).map(|index| pixel(UVec2::new(index % SIDE, index / SIDE))).collect()
}

/// Slopes at the corners of each cell, blended. They hide the grid better than heights do.
fn smooth(pixel: UVec2, cells: u32) -> f32 {
    let point = (pixel.as_vec2() + 0.5) * cells as f32 / SIDE as f32;
    let (cell, within) = (point.as_uvec2(), point.fract());
    let from_corner = |x: u32, y: u32| {
        let corner = (cell + UVec2::new(x, y)) % cells;
        let bits = xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&[corner.x, corner.y, cells]));
        Vec2::from_angle(f32::from(bits as u16)).dot(within - UVec2::new(x, y).as_vec2())
    };
    let ease = within * within * (3.0 - 2.0 * within);
    let row = |y| from_corner(0, y) + (from_corner(1, y) - from_corner(0, y)) * ease.x;
    (0.5 + 0.8 * (row(0) + (row(1) - row(0)) * ease.y)).clamp(0.0, 1.0)
}
