//! A picture in floating point, painted by a function of position.

use std::thread;

use glam::{IVec2, Vec2, Vec3, Vec4, Vec4Swizzles, ivec2, vec2, vec3};

use super::{CLEAR, Paint, over, to_linear};

/// The weighted mean of colours, in which one that is transparent has no say.
pub(super) fn mean(samples: impl Iterator<Item = (Vec4, f32)>) -> Vec4 {
    let (mut sum, mut total) = (CLEAR, 0.0);
    for (color, weight) in samples {
        sum += color.with_w(1.0) * color.w.clamp(0.0, 1.0) * weight;
        total += weight;
    }
    if sum.w > 0.0 { (sum.xyz() / sum.w).extend(sum.w / total) } else { CLEAR }
}

/// Pixels in linear light with straight alpha, in rows from the top. Reading past an edge wraps round.
#[derive(Clone)]
pub struct Canvas {
    pub(crate) size: IVec2,
    pub(crate) pixels: Vec<Vec4>,
    /// The normal map of a relief.
    pub(crate) normals: Option<Box<Canvas>>,
}

impl Canvas {
    /// Works out every pixel, on all cores.
    pub(crate) fn from_pixels(size: IVec2, pixel: &(dyn Fn(IVec2) -> Vec4 + Sync)) -> Self {
        let mut pixels = vec![CLEAR; size.element_product() as usize];
        let share =
            pixels.len().div_ceil(thread::available_parallelism().map_or(1, usize::from)).max(1);
        thread::scope(|scope| {
            for (part, pixels) in pixels.chunks_mut(share).enumerate() {
                scope.spawn(move || {
                    for (index, out) in ((part * share) as i32..).zip(pixels) {
                        *out = pixel(ivec2(index % size.x, index / size.x));
                    }
                });
            }
        });
        Self { size, pixels, normals: None }
    }

    /// Asks `color(uv)` at `samples` by `samples` places in each pixel: 1 for soft things, 3 for hard edges.
    pub fn paint<P: Paint>(
        width: i32,
        height: i32,
        samples: i32,
        color: impl Fn(Vec2) -> P + Sync,
    ) -> Self {
        let size = ivec2(width, height);
        Self::from_pixels(size, &|at| {
            mean((0..samples * samples).map(|index| {
                let within =
                    (ivec2(index % samples, index / samples).as_vec2() + 0.5) / samples as f32;
                (color((at.as_vec2() + within) / size.as_vec2()).rgba(), 1.0)
            }))
        })
    }

    /// A smooth-edged square picture of `color(at)`, where `at` runs from -1 to 1 and Y is up.
    pub fn sprite<P: Paint>(side: i32, color: impl Fn(Vec2) -> P + Sync) -> Self {
        Self::paint(side, side, 3, |uv| color(vec2(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0)))
    }

    /// A tiling texture with its bumps lit from the top left and its hollows darkened. `surface(uv)`
    /// gives a colour and a height. A height of 1 is `depth` times the texture's width: try 0.02.
    pub fn relief(
        width: i32,
        height: i32,
        depth: f32,
        surface: impl Fn(Vec2) -> (Vec3, f32) + Sync,
    ) -> Self {
        const FILL_LIGHT: f32 = 0.3;
        const HOLLOW_WIDTH: f32 = 0.012;
        let light = vec3(-0.4, -0.6, 0.7).normalize();
        let colors = Self::paint(width, height, 2, |uv| surface(uv).0);
        let heights = Self::paint(width, height, 2, |uv| surface(uv).1 * depth);
        let around = heights.blurred(HOLLOW_WIDTH * width as f32);
        let normal = |at: IVec2| {
            let slope =
                |way| (heights.pixel(at + way).x - heights.pixel(at - way).x) * 0.5 * width as f32;
            vec3(-slope(IVec2::X), -slope(IVec2::Y), 1.0).normalize()
        };
        // At half the size, with green up. A canvas is saved in sRGB, which these numbers are not.
        let normals = Self::from_pixels(colors.size / 2, &|at| {
            let sum: Vec3 =
                (0..4).map(|corner| normal(2 * at + ivec2(corner % 2, corner / 2))).sum();
            (0.5 + vec3(0.5, -0.5, 0.5) * sum.normalize()).map(to_linear).extend(1.0)
        });
        let shaded = Self::from_pixels(colors.size, &|at| {
            let lit = FILL_LIGHT + (1.0 - FILL_LIGHT) * normal(at).dot(light).max(0.0) / light.z;
            let sunk = (around.pixel(at).x - heights.pixel(at).x).max(0.0) / HOLLOW_WIDTH;
            (colors.pixel(at).xyz() * lit / (1.0 + 2.0 * sunk)).extend(1.0)
        });
        Self { normals: Some(normals.into()), ..shaded }
    }

    /// Frames of one size in rows of `columns`, from the top left.
    pub fn sheet(columns: i32, frames: &[Canvas]) -> Self {
        let cell = frames.first().map_or(IVec2::ONE, |frame| frame.size);
        let rows = (frames.len() as i32 + columns - 1) / columns;
        Self::from_pixels(cell * ivec2(columns, rows), &|at| {
            frames
                .get((at / cell).dot(ivec2(1, columns)) as usize)
                .map_or(CLEAR, |frame| frame.pixel(at))
        })
    }

    /// The pixel at a column and row.
    pub fn pixel(&self, at: IVec2) -> Vec4 {
        self.pixels[at.rem_euclid(self.size).dot(ivec2(1, self.size.x)) as usize]
    }

    /// The colour at `uv`, blended between pixels.
    pub fn sample(&self, uv: Vec2) -> Vec4 {
        let at = uv * self.size.as_vec2() - 0.5;
        mean([IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].into_iter().map(|offset| {
            let corner = at.floor().as_ivec2() + offset;
            (self.pixel(corner), (1.0 - (at - corner.as_vec2()).abs()).element_product())
        }))
    }

    /// Each pixel changed by `change(uv, color)`.
    pub fn map<P: Paint>(&self, change: impl Fn(Vec2, Vec4) -> P + Sync) -> Self {
        let changed = Self::from_pixels(self.size, &|at| {
            change((at.as_vec2() + 0.5) / self.size.as_vec2(), self.pixel(at)).rgba()
        });
        Self { normals: self.normals.clone(), ..changed }
    }

    /// This laid over another picture, which is stretched to fit. Over its own blur, a sprite has a halo.
    pub fn over(&self, bottom: &Canvas) -> Self {
        self.map(|uv, top| over(top, bottom.sample(uv)))
    }

    /// A Gaussian blur, whose standard deviation is `pixels`.
    pub fn blurred(&self, pixels: f32) -> Self {
        let reach = (pixels * 2.5).ceil() as i32;
        let taps: Vec<_> = (-reach..=reach)
            .map(|step| (step, (-0.5 * (step as f32 / pixels).powi(2)).exp()))
            .collect();
        let pass = |from: &Self, way: IVec2| {
            Self::from_pixels(from.size, &|at| {
                mean(taps.iter().map(|&(step, weight)| (from.pixel(at + way * step), weight)))
            })
        };
        pass(&pass(self, IVec2::X), IVec2::Y)
    }
}
