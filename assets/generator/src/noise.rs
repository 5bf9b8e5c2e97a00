//! Lattice noise: on a square that tiles, and in open space.

use glam::{FloatExt, IVec2, IVec3, Vec2, Vec3, ivec2, ivec3};

use crate::random::scramble;

/// The scattered point that is nearest to a place. Distances are in cells.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// The distance to the nearest point.
    pub f1: f32,
    /// The distance to the second nearest. `f2 - f1` is 0 on the borders between cells.
    pub f2: f32,
    /// A number from 0 to 1 that is the same all over one cell.
    pub id: f32,
}

impl Cell {
    fn nearest(points: impl Iterator<Item = (f32, f32)>) -> Self {
        points.fold(Self { f1: f32::MAX, f2: f32::MAX, id: 0.0 }, |best, (distance, id)| {
            if distance < best.f1 {
                Self { f1: distance, f2: best.f1, id }
            } else {
                Self { f2: best.f2.min(distance), ..best }
            }
        })
    }
}

/// Four numbers from 0 to 1 for a lattice point.
fn dice(seed: u64, at: IVec3) -> [f32; 4] {
    const AXIS_BITS: u64 = (1 << 21) - 1;
    let key = at.to_array().into_iter().fold(0, |key, axis| key << 21 | (axis as u64 & AXIS_BITS));
    let bits = scramble(key ^ seed);
    [0, 16, 32, 48].map(|shift| f32::from((bits >> shift) as u16) / 65536.0)
}

/// Has no slope and no curvature at 0 and 1, so that the lattice does not show in lighting.
fn ease(t: f32) -> f32 {
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}

/// The mean of `count` layers, each of half the weight of the one before.
fn layered(count: u32, layer: impl Fn(u32) -> f32) -> f32 {
    let weight = |octave: u32| 0.5f32.powi(octave as i32);
    (0..count).map(|octave| layer(octave) * weight(octave)).sum::<f32>()
        / (0..count).map(weight).sum::<f32>()
}

fn ridge(noise: f32) -> f32 {
    (1.0 - noise.abs()).powi(2)
}

/// Noise that repeats each time `uv` grows by 1, so a texture made of it tiles.
#[derive(Clone, Copy, Debug)]
pub struct Noise2 {
    seed: u64,
    cells: IVec2,
}

impl Noise2 {
    /// About `cells` features across the square.
    pub fn new(seed: u64, cells: i32) -> Self {
        Self::stretched(seed, cells, cells)
    }

    /// Different counts across and down, for grain and streaks.
    pub fn stretched(seed: u64, across: i32, down: i32) -> Self {
        Self { seed: scramble(seed), cells: ivec2(across, down).max(IVec2::ONE) }
    }

    fn octave(self, octave: u32) -> Self {
        Self { seed: scramble(self.seed ^ u64::from(octave)), cells: self.cells << octave }
    }

    /// The dice of a lattice point near `uv`, and the way from that point to `uv`.
    fn corner(self, uv: Vec2, offset: IVec2) -> ([f32; 4], Vec2) {
        let at = uv * self.cells.as_vec2();
        let corner = at.floor().as_ivec2() + offset;
        (dice(self.seed, corner.rem_euclid(self.cells).extend(0)), at - corner.as_vec2())
    }

    fn blend(self, uv: Vec2, value: impl Fn([f32; 4], Vec2) -> f32) -> f32 {
        let t = (uv * self.cells.as_vec2()).fract_gl().map(ease);
        let at = |x, y| {
            let (dice, away) = self.corner(uv, ivec2(x, y));
            value(dice, away)
        };
        at(0, 0).lerp(at(1, 0), t.x).lerp(at(0, 1).lerp(at(1, 1), t.x), t.y)
    }

    /// Soft blotches, from -1 to 1.
    pub fn value(self, uv: Vec2) -> f32 {
        self.blend(uv, |[level, ..], _| level * 2.0 - 1.0)
    }

    /// Rolling hills, from -1 to 1.
    pub fn gradient(self, uv: Vec2) -> f32 {
        self.blend(uv, |[x, y, ..], away| (Vec2::new(x, y) - 0.5).dot(away) * 3.2).clamp(-1.0, 1.0)
    }

    /// Clouds: `octaves` ever finer layers of hills. From -1 to 1, and mostly within half of that.
    pub fn fbm(self, uv: Vec2, octaves: u32) -> f32 {
        layered(octaves, |octave| self.octave(octave).gradient(uv + 0.137 * octave as f32))
    }

    /// Sharp crests and veins, from 0 to 1.
    pub fn ridged(self, uv: Vec2, octaves: u32) -> f32 {
        layered(octaves, |octave| ridge(self.octave(octave).gradient(uv + 0.137 * octave as f32)))
    }

    /// Cobbles, scales and cracks.
    pub fn cells(self, uv: Vec2) -> Cell {
        Cell::nearest((0..9).map(|index| {
            let ([x, y, _, id], away) = self.corner(uv, ivec2(index % 3, index / 3) - 1);
            (away.distance(Vec2::new(x, y)), id)
        }))
    }
}

/// Noise in space, for models and skies. Its methods are those of [`Noise2`].
#[derive(Clone, Copy, Debug)]
pub struct Noise3 {
    seed: u64,
    frequency: f32,
}

impl Noise3 {
    /// About `frequency` features in each unit of length.
    pub fn new(seed: u64, frequency: f32) -> Self {
        Self { seed: scramble(seed), frequency }
    }

    fn octave(self, octave: u32) -> Self {
        // Not quite double, so that the lattices do not line up.
        let frequency = self.frequency * 2.03f32.powi(octave as i32);
        Self { seed: scramble(self.seed ^ u64::from(octave)), frequency }
    }

    fn corner(self, at: Vec3, offset: IVec3) -> ([f32; 4], Vec3) {
        let at = at * self.frequency;
        let corner = at.floor().as_ivec3() + offset;
        (dice(self.seed, corner), at - corner.as_vec3())
    }

    fn blend(self, at: Vec3, value: impl Fn([f32; 4], Vec3) -> f32) -> f32 {
        let t = (at * self.frequency).fract_gl().map(ease);
        let corner = |x, y, z| {
            let (dice, away) = self.corner(at, ivec3(x, y, z));
            value(dice, away)
        };
        let edge = |y, z| corner(0, y, z).lerp(corner(1, y, z), t.x);
        edge(0, 0).lerp(edge(1, 0), t.y).lerp(edge(0, 1).lerp(edge(1, 1), t.y), t.z)
    }

    /// Soft blotches, from -1 to 1.
    pub fn value(self, at: Vec3) -> f32 {
        self.blend(at, |[level, ..], _| level * 2.0 - 1.0)
    }

    /// Rolling hills, from -1 to 1.
    pub fn gradient(self, at: Vec3) -> f32 {
        self.blend(at, |[x, y, z, _], away| (Vec3::new(x, y, z) - 0.5).dot(away) * 3.2)
            .clamp(-1.0, 1.0)
    }

    /// Clouds, from -1 to 1, and mostly within half of that.
    pub fn fbm(self, at: Vec3, octaves: u32) -> f32 {
        layered(octaves, |octave| self.octave(octave).gradient(at))
    }

    /// Sharp crests and veins, from 0 to 1.
    pub fn ridged(self, at: Vec3, octaves: u32) -> f32 {
        layered(octaves, |octave| ridge(self.octave(octave).gradient(at)))
    }

    /// Craters, spots and cracks.
    pub fn cells(self, at: Vec3) -> Cell {
        Cell::nearest((0..27).map(|index| {
            let ([x, y, z, id], away) =
                self.corner(at, ivec3(index % 3, index / 3 % 3, index / 9) - 1);
            (away.distance(Vec3::new(x, y, z)), id)
        }))
    }
}
