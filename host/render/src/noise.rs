//! The texture behind `noise` in GLSL.

use glam::{UVec2, Vec2};

pub const SIDE: u32 = 256;
const CELLS: [u32; 4] = [8, 16, 32, 64];

pub fn pixels() -> Vec<[u8; 4]> {
    let mut pixels = vec![[0; 4]; (SIDE * SIDE) as usize];
    for (channel, cells) in CELLS.into_iter().enumerate() {
        let slopes: Vec<Vec2> = grid(cells).map(|corner| slope(corner, cells)).collect();
        for (pixel, at) in pixels.iter_mut().zip(grid(SIDE)) {
            pixel[channel] = (smooth(at, cells, &slopes) * 255.0 + 0.5) as u8;
        }
    }
    pixels
}

fn grid(side: u32) -> impl Iterator<Item = UVec2> {
    (0..side).flat_map(move |y| (0..side).map(move |x| UVec2::new(x, y)))
}

fn slope(corner: UVec2, cells: u32) -> Vec2 {
    let bits = xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&[corner.x, corner.y, cells]));
    Vec2::from_angle(f32::from(bits as u16))
}

/// Slopes at the corners of each cell, blended. They hide the grid better than heights do.
fn smooth(pixel: UVec2, cells: u32, slopes: &[Vec2]) -> f32 {
    let point = (pixel.as_vec2() + 0.5) * cells as f32 / SIDE as f32;
    let cell = point.as_uvec2();
    let within = point - cell.as_vec2();
    let from_corner = |x: u32, y: u32| {
        let corner = (cell + UVec2::new(x, y)) % cells;
        slopes[(corner.y * cells + corner.x) as usize].dot(within - UVec2::new(x, y).as_vec2())
    };
    let ease = within * within * (3.0 - 2.0 * within);
    let row = |y| from_corner(0, y) + (from_corner(1, y) - from_corner(0, y)) * ease.x;
    (0.5 + 0.8 * (row(0) + (row(1) - row(0)) * ease.y)).clamp(0.0, 1.0)
}
