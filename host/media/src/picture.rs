use std::sync::OnceLock;

use glam::{U64Vec4, Vec4};

/// What opacity does to a surface.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Alpha {
    #[default]
    Opaque,
    /// Each point is solid or a hole, as in a leaf or a fence.
    Cutout,
    Blend,
}

/// An image that is see-through in part counts as a cut-out if its soft edges are at most this
/// share of what shows.
const CUTOUT_SOFTNESS: f32 = 0.2;

/// sRGB and opacity, not premultiplied, top row first.
#[derive(Clone, Debug)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<[u8; 4]>,
    alpha: Alpha,
    mean: OnceLock<Vec4>,
}

impl Image {
    pub const MAX_SIDE: u32 = 8192;

    /// Nothing if a side is 0 or over the limit, or the pixels do not fill it exactly.
    pub fn new(width: u32, height: u32, pixels: Vec<[u8; 4]>) -> Option<Self> {
        let fits = [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side));
        let count = |opacity: std::ops::RangeInclusive<u8>| {
            pixels.iter().filter(|pixel| opacity.contains(&pixel[3])).count()
        };
        let (solid, soft) = (count(250..=255), count(6..=249));
        let alpha = if solid == pixels.len() {
            Alpha::Opaque
        } else if soft as f32 <= CUTOUT_SOFTNESS * (solid + soft) as f32 {
            Alpha::Cutout
        } else {
            Alpha::Blend
        };
        (fits && pixels.len() == (width * height) as usize).then_some(Self {
            width,
            height,
            pixels,
            alpha,
            mean: OnceLock::new(),
        })
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    pub fn alpha(&self) -> Alpha {
        self.alpha
    }

    /// Of each channel as it is stored, from 0 to 1.
    pub fn mean(&self) -> Vec4 {
        *self.mean.get_or_init(|| {
            let sum: U64Vec4 = self.pixels.iter().map(|it| U64Vec4::from(it.map(u64::from))).sum();
            sum.as_vec4() / (255.0 * self.pixels.len() as f32)
        })
    }
}
