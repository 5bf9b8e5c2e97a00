//! One picture of sixteen patches, which every model but the ground wears.

use cabinet_art::prelude::*;

const COLUMNS: i32 = 4;
const PATCH_PIXELS: i32 = 128;
/// The share of a patch at each edge that no model shows, so that its neighbours do not bleed in.
const MARGIN: f32 = 0.06;
const TIMBER: u32 = 0x5c3d28;

#[derive(Clone, Copy)]
pub enum Patch {
    Plaster,
    Window,
    Door,
    Stone,
    Tiles,
    Thatch,
    Planks,
    Crate,
    Bark,
    Leaves,
    Rock,
    Stripes,
    Cloth,
    Face,
    Loophole,
    Staves,
}

use Patch::*;

const PATCHES: [Patch; 16] = [
    Plaster, Window, Door, Stone, Tiles, Thatch, Planks, Crate, Bark, Leaves, Rock, Stripes, Cloth,
    Face, Loophole, Staves,
];

pub fn picture() -> Canvas {
    let painted = PATCHES.map(|patch| {
        Canvas::paint(PATCH_PIXELS, PATCH_PIXELS, 2, |uv| {
            patch
                .color(((uv - MARGIN) / (1.0 - 2.0 * MARGIN)).clamp(Vec2::ZERO, Vec2::splat(0.999)))
        })
    });
    Canvas::sheet(COLUMNS, &painted)
}

impl Patch {
    /// The mesh shows this patch where it would have shown a whole texture.
    pub fn on(self, mesh: Mesh) -> Mesh {
        let corner = vec2((self as i32 % COLUMNS) as f32, (self as i32 / COLUMNS) as f32) + MARGIN;
        mesh.edited(|vertex| {
            vertex.uv = (corner + vertex.uv * (1.0 - 2.0 * MARGIN)) / COLUMNS as f32
        })
    }

    fn color(self, uv: Vec2) -> Vec3 {
        let mottle = 1.0 + 0.25 * Noise2::new(self as u64, 5).fbm(uv, 3);
        let streaks = |across| 1.0 + 0.45 * Noise2::stretched(self as u64, across, 2).gradient(uv);
        let within = |middle: Vec2, half: Vec2| (uv - middle).abs().cmplt(half).all();
        let rim = 0.5 - (uv - 0.5).abs().max_element();
        match self {
            Plaster if (uv.x - uv.y).abs() < 0.05 => rgb(TIMBER) * mottle,
            Window if within(vec2(0.5, 0.42), vec2(0.17, 0.17)) => {
                let is_bar = (uv - vec2(0.5, 0.42)).abs().min_element() < 0.018;
                if is_bar { rgb(TIMBER) } else { ramp(&[(0.25, 0xffb23c), (0.6, 0xffeb9c)], uv.y) }
            }
            Window if within(vec2(0.5, 0.42), vec2(0.21, 0.21)) => rgb(TIMBER),
            Window if within(vec2(0.5, 0.42), vec2(0.35, 0.19)) => rgb(0x3d7a80) * streaks(24),
            Door if within(vec2(0.66, 0.62), Vec2::splat(0.025)) => rgb(0xf0c24a),
            Door if within(vec2(0.5, 0.62), vec2(0.23, 0.4)) => rgb(0x9a4a2c) * joint(uv.x * 9.0),
            Door if within(vec2(0.5, 0.62), vec2(0.28, 0.44)) => rgb(TIMBER),
            Plaster | Window | Door if rim < 0.045 => rgb(TIMBER) * mottle,
            Plaster | Window | Door => rgb(0xeee0c4) * mottle,
            Loophole if within(Vec2::splat(0.5), vec2(0.07, 0.18)) => rgb(0xffc65a),
            Loophole if within(Vec2::splat(0.5), vec2(0.12, 0.22)) => rgb(0x57504c),
            Stone | Loophole => rgb(0xb0a89c) * courses(uv, vec2(3.0, 6.0)) * mottle,
            Tiles => {
                rgb(0xd0603c) * courses(uv, vec2(5.0, 7.0)) * (0.6 + 0.5 * (uv.y * 7.0).fract())
            }
            Thatch => rgb(0xd4ac5c) * streaks(28) * (0.6 + 0.45 * (uv.y * 4.0).fract()),
            Crate if rim < 0.12 || (uv.x - uv.y).abs() < 0.08 => rgb(0x8a5e36) * mottle,
            Staves if ((uv.y - 0.5).abs() - 0.27).abs() < 0.045 => rgb(0x4a4a54),
            Staves => rgb(0xa8743f) * joint(uv.x * 12.0) * mottle,
            Planks | Crate => rgb(0xbe8e58) * joint(uv.x * 4.0) * streaks(16),
            Bark => rgb(0x74503a) * streaks(14),
            Leaves => Vec3::splat(0.72 + 0.4 * Noise2::new(9, 11).gradient(uv)) * mottle,
            Rock => rgb(0xa09c9c) * (0.6 + 0.6 * Noise2::new(4, 3).ridged(uv, 3)),
            Stripes if (uv.x * 3.5).fract() < 0.5 => rgb(0xd8443c) * mottle,
            Stripes => rgb(0xf6eedc) * mottle,
            Cloth => Vec3::splat(0.9) * mottle,
            Face => face(uv),
        }
    }
}

/// Dark at each whole number.
fn joint(across: f32) -> f32 {
    0.45 + 0.55 * smoothstep(0.0, 0.1, 0.5 - (across.fract() - 0.5).abs())
}

/// Rows of blocks, each a little lighter or darker than the next.
fn courses(uv: Vec2, counts: Vec2) -> f32 {
    let row = (uv.y * counts.y).floor();
    let across = uv.x * counts.x + 0.5 * row;
    let shade = Rng::new((across % counts.x) as u64 * 16 + row as u64).range(0.75, 1.1);
    shade * joint(across).min(joint(uv.y * counts.y))
}

/// It goes right round a head, with the nose in the middle.
fn face(uv: Vec2) -> Vec3 {
    let aside = (uv.x - 0.5).abs();
    let near = |middle: Vec2, radii: Vec2| ((vec2(aside, uv.y) - middle) / radii).length() < 1.0;
    if uv.y < 0.36 + 0.4 * smoothstep(0.14, 0.26, aside) {
        rgb(0x6a4024)
    } else if near(vec2(0.06, 0.5), vec2(0.02, 0.055)) || near(vec2(0.0, 0.67), vec2(0.04, 0.018)) {
        rgb(0x301c1c)
    } else {
        rgb(0xf2c098)
    }
}
