//! The light of a sky, blurred for each roughness that may reflect it.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3A};
use image::Rgb32FImage;

use crate::Image;
use crate::color::to_linear;

const SIDE: u32 = 256;
const LEVELS: u32 = 6;
/// The first levels are for roughnesses that blur less than their own texels do.
const SHARP_LEVELS: u32 = 2;
/// The most that a half-precision texture holds.
const BRIGHTEST: f32 = 65_000.0;
/// A patch of sky is taken whole if its width is under this share of the lobe's, plus its distance.
const FINENESS: f32 = 0.5;

/// Linear light, in the layout of a cubemap. Level `n` is half as wide as the last, and is what a
/// roughness of (`n` / 5)² reflects. So the last is also the light that falls on a matte surface.
#[derive(Clone, Debug)]
pub struct SkyLight {
    pub levels: Vec<Level>,
    pub mean: Vec3,
}

#[derive(Clone, Debug)]
pub struct Level {
    pub side: u32,
    /// Face after face.
    pub texels: Vec<Vec3>,
}

/// A square of the sky, taken as one lamp.
#[derive(Clone, Copy, Default)]
struct Patch {
    /// Towards the centre of its light, so that a sun stays in its place.
    direction: Vec3A,
    /// Its light times its solid angle.
    power: Vec3A,
    solid_angle: f32,
}

impl SkyLight {
    pub(crate) fn of_panorama(panorama: &Rgb32FImage) -> Self {
        let size = Vec2::new(panorama.width() as f32, panorama.height() as f32);
        // Every pixel must count, or a small sun would be missed.
        Self::new((panorama.width() / (2 * SIDE)).max(2), |face, at| {
            let way = direction(face, at);
            let place = Vec2::new(0.5 + way.x.atan2(way.z) / TAU, way.y.acos() / PI) * size;
            let pixel = place.min(size - 1.0).as_uvec2();
            Vec3::from(panorama[(pixel.x, pixel.y)].0).clamp(Vec3::ZERO, Vec3::splat(BRIGHTEST))
        })
    }

    pub(crate) fn of_faces(faces: &[Image; 6]) -> Self {
        let (side, linear) = (faces[0].width(), Vec::from_iter((0..=255u8).map(f32::from)));
        let linear: Vec<f32> = linear.into_iter().map(|part| to_linear(part / 255.0)).collect();
        Self::new((side / SIDE).clamp(1, 2), |face, at| {
            let pixel = (at * side as f32).as_uvec2();
            let [r, g, b, _] = faces[face].pixels()[(pixel.y * side + pixel.x) as usize];
            [r, g, b].map(|part| linear[usize::from(part)]).into()
        })
    }

    /// `light` is asked for so many points across and down each texel of each face.
    fn new(samples: u32, light: impl Fn(usize, Vec2) -> Vec3) -> Self {
        let sharpest = grid(SIDE).map(|(face, corner)| {
            let points = grid(samples).take((samples * samples) as usize);
            let points = points.map(|(_, at)| (corner + (at + 0.5) / samples as f32) / SIDE as f32);
            let light = points.map(|at| light(face, at)).sum::<Vec3>() / (samples * samples) as f32;
            let direction = Vec3A::from(direction(face, (corner + 0.5) / SIDE as f32));
            let solid_angle = direction.abs().max_element().powi(3) * (2.0 / SIDE as f32).powi(2);
            Patch { direction, power: Vec3A::from(light) * solid_angle, solid_angle }
        });
        let mut pyramid = vec![sharpest.collect::<Vec<_>>()];
        for side in (0..SIDE.ilog2()).rev().map(|bits| 1 << bits) {
            let finer = &pyramid[pyramid.len() - 1];
            let merged = |at| Patch::merged(quarters(at, side).map(|quarter| finer[quarter]));
            pyramid.push((0..6 * side * side).map(merged).collect());
        }
        let level = |number: u32| {
            let side = SIDE >> number;
            let roughness = (number as f32 / (LEVELS - 1) as f32).powi(2);
            let texels =
                grid(side).zip(&pyramid[number as usize]).map(|((face, corner), patch)| {
                    let way = direction(face, (corner + 0.5) / side as f32).into();
                    let is_sharp = number < SHARP_LEVELS;
                    (if is_sharp { *patch } else { gather(&pyramid, way, roughness) }).light()
                });
            Level { side, texels: texels.collect() }
        };
        let mean = Patch::merged(pyramid[pyramid.len() - 1].iter().copied()).light();
        Self { levels: (0..LEVELS).map(level).collect(), mean }
    }
}

impl Patch {
    fn merged(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut sum = Self::default();
        for part in parts {
            sum.direction += part.direction * (part.power.element_sum() + 1e-6 * part.solid_angle);
            sum.power += part.power;
            sum.solid_angle += part.solid_angle;
        }
        Self { direction: sum.direction.normalize_or(Vec3A::Y), ..sum }
    }

    fn light(&self) -> Vec3 {
        (self.power / self.solid_angle).into()
    }
}

/// Sums the sky under a GGX lobe, in larger patches further from its middle.
fn gather(pyramid: &[Vec<Patch>], way: Vec3A, roughness: f32) -> Patch {
    let (alpha, top) = (roughness * roughness, pyramid.len() - 1);
    let lobe = (1.3 * alpha).min(0.3);
    let mut waiting = Vec::with_capacity(4 * pyramid.len());
    waiting.extend((0..6).map(|face| (top, face)));
    let mut sum = Patch::default();
    while let Some((depth, at)) = waiting.pop() {
        let (patch, side) = (&pyramid[depth][at], 1 << (top - depth));
        let (facing, width) = (patch.direction.dot(way), 2.0 / side as f32);
        let distance = (2.0 - 2.0 * facing).max(0.0).sqrt();
        if depth > 0 && facing > -width && width > FINENESS * (lobe + distance * (1.0 - alpha)) {
            waiting.extend(quarters(at, side).map(|quarter| (depth - 1, quarter)));
        } else if facing > 0.0 {
            let spread = 0.5 * (1.0 + facing) * (alpha * alpha - 1.0) + 1.0;
            let weight = facing / (spread * spread).max(1e-14);
            sum.power += patch.power * weight;
            sum.solid_angle += patch.solid_angle * weight;
        }
    }
    sum
}

/// Where the quarters of a patch are, in the level that is twice as wide.
fn quarters(at: usize, side: usize) -> [usize; 4] {
    let first = 4 * side * (at / side) + 2 * (at % side);
    [first, first + 1, first + 2 * side, first + 2 * side + 1]
}

/// The face and the corner of each texel.
fn grid(side: u32) -> impl Iterator<Item = (usize, Vec2)> {
    let corner = move |at: u32| Vec2::new((at % side) as f32, (at / side % side) as f32);
    (0..6 * side * side).map(move |at| ((at / (side * side)) as usize, corner(at)))
}

/// Through a point of a face, from (0, 0) to (1, 1).
fn direction(face: usize, at: Vec2) -> Vec3 {
    let Vec2 { x: s, y: t } = 2.0 * at - 1.0;
    let ways = [[1., -t, -s], [-1., -t, s], [s, 1., t], [s, -1., -t], [s, -t, 1.], [-s, -t, -1.]];
    Vec3::from(ways[face]).normalize()
}
