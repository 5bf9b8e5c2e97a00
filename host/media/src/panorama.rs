//! The six faces of a sky, from a picture whose axes are longitude and latitude.

use std::f32::consts::{PI, TAU};

use crate::Image;

/// In the order of a cubemap. The four sides look up the same places, a quarter turn apart,
/// and the bottom mirrors the top, so the angles are worked out once for all six.
pub(crate) fn faces(panorama: &Image) -> Vec<Image> {
    let side = panorama.width().div_ceil(4);
    let steps = || (0..side).map(|at| (2 * at + 1) as f32 / side as f32 - 1.0);
    let columns: Vec<(f32, f32)> = steps().map(|s| (s, s.atan() / TAU)).collect();
    let mut faces = [(); 6].map(|()| Vec::with_capacity((side * side) as usize));
    for t in steps() {
        for &(s, turn) in &columns {
            let down = 0.5 + (t / (s * s + 1.0).sqrt()).atan() / PI;
            let (top_turn, top_down) = (s.atan2(t) / TAU, (s * s + t * t).sqrt().atan() / PI);
            let places = [
                (turn + 0.25, down),
                (turn - 0.25, down),
                (top_turn, top_down),
                (0.5 - top_turn, 1.0 - top_down),
                (turn, down),
                (turn + 0.5, down),
            ];
            for (face, (turn, down)) in faces.iter_mut().zip(places) {
                face.push(look(panorama, turn, down));
            }
        }
    }
    faces.into_iter().filter_map(|pixels| Image::new(side, side, pixels)).collect()
}

/// The colour so many turns right of the middle and so far down, from the four nearest pixels.
fn look(panorama: &Image, turn: f32, down: f32) -> [u8; 4] {
    let (width, height) = (panorama.width(), panorama.height());
    // In 256ths of a pixel. One more turn keeps `x` positive, and the cast stops `y` at 0.
    let x = (((1.5 + turn) * width as f32 - 0.5) * 256.0) as u32;
    let y = ((down * height as f32 - 0.5) * 256.0) as u32;
    let left = x / 256 % width;
    let right = if left + 1 == width { 0 } else { left + 1 };
    let [above, below] = [y / 256, y / 256 + 1].map(|row| row.min(height - 1) * width);
    let pixel = |at: u32| panorama.pixels()[at as usize];
    let row = |start| blend(pixel(start + left), pixel(start + right), x % 256);
    blend(row(above), row(below), y % 256)
}

fn blend(from: [u8; 4], to: [u8; 4], share: u32) -> [u8; 4] {
    // Two channels at a time, each with a free byte above it.
    let pair = |shift: u32| {
        let [from, to] = [from, to].map(|it| u32::from_le_bytes(it) >> shift & 0x00ff_00ff);
        (from * (256 - share) + to * share + 0x0080_0080) >> 8 & 0x00ff_00ff
    };
    (pair(0) | pair(8) << 8).to_le_bytes()
}
