use std::hash::Hash;

use glam::{Vec2, vec2};

use super::{Color, Frame};
use crate::math::powi;
use crate::wire::Resource;

const MAX_PAINTED_SIDE: u32 = 4096;
const BUILT_IN_SIDE: u32 = 64;

/// A picture for a surface: a file, one that you [`paint`](Frame::paint), or a built-in one.
///
/// A file's name will do wherever a texture is asked for.
#[derive(Clone, Copy, Debug)]
pub struct Texture<'a>(Pixels<'a>);

#[derive(Clone, Copy, Debug)]
enum Pixels<'a> {
    File(&'a str),
    Painted(u64),
    /// White, with an opacity for each point from (-1, -1) to (1, 1).
    BuiltIn(&'static str, fn(Vec2) -> f32),
}

impl<'a> Texture<'a> {
    /// A soft white spot.
    pub const DOT: Self = Self(Pixels::BuiltIn("dot", |at| powi(fall(at.length()), 2)));
    /// A ragged white cloud.
    pub const PUFF: Self = Self(Pixels::BuiltIn("puff", puff));
    /// A white ring with a highlight.
    pub const BUBBLE: Self = Self(Pixels::BuiltIn("bubble", bubble));
    /// Bright down its middle and fading to the sides.
    pub const BEAM: Self = Self(Pixels::BuiltIn("beam", |at| {
        0.45 * powi(fall(at.x.abs()), 3) + 0.55 * fall(at.x.abs() * 3.0)
    }));

    /// A PNG, JPEG, WebP, BMP or TGA file in the game's `assets` folder.
    pub const fn file(name: &'a str) -> Self {
        Self(Pixels::File(name))
    }

    pub(super) fn key(self, frame: &Frame) -> u64 {
        match self.0 {
            Pixels::File(name) => frame.name(name),
            Pixels::Painted(key) => key,
            Pixels::BuiltIn(name, opacity) => frame.resource(("built-in", name), || {
                let white = |u: f32, v: f32| Color::WHITE.alpha(opacity(vec2(u, v) * 2.0 - 1.0));
                image(BUILT_IN_SIDE, BUILT_IN_SIDE, &mut { white })
            }),
        }
    }
}

impl<'a> From<&'a str> for Texture<'a> {
    fn from(name: &'a str) -> Self {
        Self::file(name)
    }
}

impl<'a> From<&'a String> for Texture<'a> {
    fn from(name: &'a String) -> Self {
        Self::file(name)
    }
}

impl Frame {
    /// A texture of your own. `color(u, v)` gives each pixel, from (0, 0) at the top left to (1, 1)
    /// at the bottom right. It runs only when `key` is new, so put all that it depends on in that.
    #[track_caller]
    pub fn paint(
        &self,
        key: impl Hash,
        width: u32,
        height: u32,
        mut color: impl FnMut(f32, f32) -> Color,
    ) -> Texture<'static> {
        assert!(
            [width, height].iter().all(|side| (1..=MAX_PAINTED_SIDE).contains(side)),
            "a painted texture is {width} by {height}, but each side must be from 1 to {MAX_PAINTED_SIDE}"
        );
        let key =
            self.resource(("painted", key, width, height), || image(width, height, &mut color));
        Texture(Pixels::Painted(key))
    }
}

fn image(width: u32, height: u32, color: &mut dyn FnMut(f32, f32) -> Color) -> Resource {
    let mut pixels = Vec::with_capacity((4 * width * height) as usize);
    for (y, x) in (0..height).flat_map(|y| (0..width).map(move |x| (y, x))) {
        let color = color((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32);
        pixels.extend(color.to_array().map(|part| (part * 255.0).round() as u8));
    }
    Resource::Image { width, height, pixels }
}

/// The crop that leaves one cell of a sheet. An index past the last cell starts again.
pub(super) fn cell_crop(index: u32, columns: u32, rows: u32) -> [u16; 4] {
    let (columns, rows) = (columns.max(1), rows.max(1));
    let (column, row) = (index % columns, index / columns % rows);
    let share =
        |cells: u32, of: u32| (cells as f32 / of as f32 * f32::from(u16::MAX)).round() as u16;
    [
        share(column, columns),
        share(row, rows),
        share(columns - 1 - column, columns),
        share(rows - 1 - row, rows),
    ]
}

/// From 1 at 0, smoothly, to 0 at 1.
fn fall(distance: f32) -> f32 {
    let near = (1.0 - distance).clamp(0.0, 1.0);
    near * near * (3.0 - 2.0 * near)
}

/// Blobs along a spiral, each smaller than the last.
fn puff(at: Vec2) -> f32 {
    let blob = |n: u8| {
        let out = (f32::from(n) / 14.0).sqrt();
        let centre = Vec2::from_angle(2.4 * f32::from(n)) * 0.62 * out;
        fall(at.distance(centre) / (0.62 - 0.3 * out)) * (0.35 + 0.1 * f32::from(n % 4))
    };
    1.0 - (0..14).map(|n| 1.0 - blob(n)).product::<f32>()
}

fn bubble(at: Vec2) -> f32 {
    let skin =
        (0.1 + 0.8 * powi(at.length() / 0.88, 6)).min(0.9) * fall((at.length() - 0.86) * 10.0);
    skin + fall(at.distance(vec2(-0.32, -0.38)) * 4.0)
}

#[test]
fn cells_are_counted_along_each_row_and_start_again() {
    assert_eq!(cell_crop(0, 1, 1), [0; 4]);
    assert_eq!(cell_crop(4, 3, 2), [21845, 32768, 21845, 0]);
    assert_eq!(cell_crop(7, 3, 2), cell_crop(1, 3, 2));
}
