//! The surfaces of the three later wings. Like the court's, each is its own mirror image.

use cabinet_art::prelude::*;

use crate::measures::{CELL, LANTERN_HEIGHT, WALL_HEIGHT};
use crate::models::PILLAR_HEIGHT;
use crate::tiles::{ARCH_BOTTOM, Surface, along_the_arch, inlay, recess, star, upright};

const GOLD: u32 = 0xe8b04a;
const MARBLE: u32 = 0xf4ecdc;
const LAPIS: u32 = 0x16246c;
const SILVER: u32 = 0xdcecf8;
const SLATE: u32 = 0x34485e;

#[derive(Clone, Copy, PartialEq)]
pub enum Wing {
    /// Lawns, hedges and white marble, in the morning.
    Garden,
    /// Lapis and gold, at night.
    Observatory,
    /// Slate and frost.
    Winter,
}

impl Wing {
    pub const ALL: [(Self, &str); 3] =
        [(Self::Garden, "garden"), (Self::Observatory, "observatory"), (Self::Winter, "winter")];

    /// The light on an upright surface, `at` metres from the middle of its foot.
    fn light(self, at: Vec2) -> Vec3 {
        let to_lantern = vec2(at.x.abs() - CELL / 2.0, at.y - LANTERN_HEIGHT).length();
        let lantern = 1.0 / (1.0 + (to_lantern / 0.65).powi(2));
        match self {
            Self::Garden => rgb(0xfff6e0) * (0.8 + 0.1 * at.y),
            Self::Observatory => rgb(0xb0bce8) * 0.9 + rgb(0xffc878) * 1.6 * lantern,
            Self::Winter => rgb(0xa8b8d0) * 0.8 + rgb(0x90d8ff) * 1.1 * lantern,
        }
    }

    /// The colours of a tower's stone, of its dome and of its windows.
    pub fn tower_colors(self) -> [u32; 3] {
        match self {
            Self::Garden => [MARBLE, 0x30b0a0, 0x204050],
            Self::Observatory => [0x3c50a0, GOLD, 0xffd080],
            Self::Winter => [0x60788f, SILVER, 0x90d8ff],
        }
    }

    pub fn floor(self) -> Canvas {
        Canvas::relief(640, 640, 0.002, |uv| {
            let at = ((uv - 0.5) * CELL).abs();
            match self {
                Self::Garden => lawn(at),
                Self::Observatory => astrolabe(at),
                Self::Winter => snowy_flags(at),
            }
        })
    }

    pub fn wall(self) -> Canvas {
        let surface = |at: Vec2| {
            let at = at.with_x(at.x.abs());
            match self {
                Self::Garden => hedge(at),
                Self::Observatory => star_chart(at),
                Self::Winter => frosted_stone(at),
            }
        };
        upright(576, 0.0, surface, |at| self.light(at) * recess(at))
    }

    pub fn arch(self) -> Canvas {
        const BAND: f32 = 0.16;
        let surface = along_the_arch(|at, out, along| {
            let beat = (along / 0.26).fract() - 0.5;
            let on_band = vec2(beat * 0.26, out - BAND / 2.0 - 0.01);
            let (band, field, rim) = match self {
                Self::Garden => (
                    rgb(MARBLE) * (0.75 + 0.25 * smoothstep(0.5, 0.44, beat.abs())),
                    roses(at),
                    0xd8ccb4,
                ),
                Self::Observatory => {
                    let moon = flat::circle(on_band, 0.05).max(-flat::circle(
                        on_band - Vec2::X * (0.02 + 0.018 * (along / 0.26).floor()),
                        0.05,
                    ));
                    (rgb(0x0c1238).lerp(rgb(0xffe8a8), flat::fill(moon, 0.008)), night(at), GOLD)
                }
                Self::Winter => {
                    let icicle = out / BAND > 2.2 * ((along / 0.08).fract() - 0.5).abs();
                    let snow = smoothstep(-0.02, 0.02, at.y - 2.93 + 0.04 * (7.0 * at.x).cos());
                    (
                        rgb(if icicle { SILVER } else { 0x486888 }),
                        (blocks(at).0.lerp(Vec3::ONE, snow), snow),
                        SILVER,
                    )
                }
            };
            let surface = if out < BAND { (band, 0.4) } else { field };
            let rims = [(out, 0.05), (out - BAND, 0.022), (at.y - WALL_HEIGHT, 0.1)];
            rims.into_iter()
                .fold(surface, |under, (distance, width)| inlay(under, distance, width, rim))
        });
        upright(640, ARCH_BOTTOM, surface, |at| self.light(at))
    }

    /// It goes once round the pillar.
    pub fn pillar(self) -> Canvas {
        Canvas::paint(96, 384, 3, |uv| {
            let height = PILLAR_HEIGHT * (1.0 - uv.y);
            let flute = 0.65 + 0.35 * smoothstep(0.5, 0.2, ((uv.x * 8.0).fract() - 0.5).abs());
            let spiral = ((uv.x + 1.3 * height).fract() - 0.5).abs();
            let is_trim = !(0.3..WALL_HEIGHT - 0.05).contains(&height);
            let color = match self {
                Self::Garden if spiral < 0.16 + 0.06 * (40.0 * height).sin() && !is_trim => {
                    roses(vec2(uv.x, height)).0
                }
                Self::Garden => rgb(MARBLE) * flute * 0.9,
                Self::Observatory if is_trim || spiral < 0.05 => rgb(GOLD) * 0.6,
                Self::Observatory => rgb(LAPIS) * flute * 1.4,
                Self::Winter if is_trim => rgb(SILVER),
                Self::Winter => rgb(0x88b4d4) * flute * (0.8 + 0.6 * spiral),
            };
            color * self.light(vec2(CELL / 2.0 - 0.45, height))
        })
    }
}

/// Small leaves, with a rose here and there.
fn roses(at: Vec2) -> Surface {
    let leaf = Noise2::new(5, 44).cells(at / CELL);
    let green = ramp(&[(0.0, 0x14401c), (0.6, 0x38802c), (1.0, 0x78b040)], leaf.id);
    let bloom = Noise2::new(6, 13).cells(at / CELL);
    if bloom.id > 0.55 && bloom.f1 < 0.2 {
        return (ramp(&[(0.0, 0xffe8a0), (0.06, 0xe84880), (0.2, 0xffc0d0)], bloom.f1), 1.0);
    }
    (green * (1.15 - 0.7 * leaf.f1), 0.8 - leaf.f1)
}

fn hedge(at: Vec2) -> Surface {
    const PLINTH: f32 = 0.6;
    if at.y < PLINTH {
        let panel = flat::rectangle(vec2(at.x % 0.9 - 0.45, at.y - 0.3), vec2(0.36, 0.17), 0.06);
        let stone = (rgb(MARBLE) * if panel < 0.0 { 0.78 } else { 0.95 }, f32::from(panel > 0.0));
        return inlay(stone, at.y - PLINTH, 0.12, MARBLE);
    }
    let diagonal = vec2(at.x + at.y, at.x - at.y) / 0.85;
    let lath = (diagonal - diagonal.round()).abs().min_element();
    inlay(roses(at), lath, 0.055, MARBLE)
}

/// Paths of flagstones cross at a round stone, with a quarter of a lawn in each corner.
fn lawn(at: Vec2) -> Surface {
    let paving = flat::blend(at.min_element() - 0.42, flat::circle(at, 0.95), 0.2);
    let surface = if paving > 0.0 {
        let blades = Noise2::new(7, 6).fbm(at / CELL, 6);
        let daisy = flat::fill(Noise2::new(8, 16).cells(at / CELL).f1 - 0.06, 0.03);
        (
            ramp(&[(0.0, 0x28601c), (1.0, 0x68a030)], 0.5 + 0.9 * blades)
                .lerp(rgb(0xfff8d8), daisy),
            0.0,
        )
    } else if at.length() < 0.8 {
        let petal = flat::star(at, 8, 0.4, 0.72);
        inlay((rgb(if petal < 0.0 { 0x50988c } else { 0xc8b898 }), 0.5), petal, 0.03, MARBLE)
    } else {
        let flag = Noise2::new(9, 11).cells(at / CELL);
        let joint = smoothstep(0.02, 0.1, flag.f2 - flag.f1);
        (rgb(0x506038).lerp(rgb(0xc0ac8c) * (0.75 + 0.3 * flag.id), joint), 0.5 * joint)
    };
    inlay(inlay(surface, paving, 0.06, 0xe0d4bc), at.length() - 0.8, 0.04, 0xe0d4bc)
}

/// Lapis, flecked with gold stars.
fn night(at: Vec2) -> Surface {
    let cloud = Noise2::new(10, 6).fbm(at / CELL, 4);
    let fleck = Noise2::new(11, 20).cells(at / CELL);
    let shine = flat::fill(fleck.f1 - 0.1 * fleck.id, 0.03);
    ((rgb(LAPIS) * (1.2 + 1.2 * cloud)).lerp(rgb(0xffe8a8), shine), shine)
}

/// A ring of degrees, whose inner edge is at `radius`.
fn dial(under: Surface, at: Vec2, radius: f32) -> Surface {
    let (out, turn) = (at.length() - radius, at.to_angle() / TAU);
    let is_tick = (0.0..0.12).contains(&out) && ((turn * 48.0).rem_euclid(1.0) - 0.5).abs() > 0.4;
    let under = if is_tick { (rgb(GOLD), 0.5) } else { under };
    inlay(inlay(under, out, 0.02, GOLD), out - 0.12, 0.03, GOLD)
}

fn star_chart(at: Vec2) -> Surface {
    const DADO: f32 = 0.7;
    const FIGURE: [Vec2; 6] = [
        vec2(0.95, 0.95),
        vec2(1.4, 1.1),
        vec2(1.1, 1.45),
        vec2(1.42, 1.75),
        vec2(1.05, 2.05),
        vec2(0.8, 2.4),
    ];
    if at.y < DADO {
        let panel = star(vec2(at.x % 0.6 - 0.3, at.y - 0.36), 0.24);
        let stone = (rgb(if panel < 0.0 { 0x20709c } else { 0x0c1238 }), 0.0);
        return inlay(inlay(stone, panel, 0.02, GOLD), at.y - DADO, 0.08, GOLD);
    }
    let mut surface = night(at);
    for &[from, to] in FIGURE.array_windows() {
        surface = inlay(surface, flat::line(at, from, to, 0.0), 0.012, GOLD);
    }
    let middle = at - vec2(0.0, 1.7);
    let stars = FIGURE.map(|place| flat::star(at - place, 4, 0.025, 0.085));
    let shapes = stars.into_iter().fold(flat::star(middle, 12, 0.22, 0.44), f32::min);
    let gilt = flat::fill(shapes, 0.008);
    let surface = (surface.0.lerp(rgb(0xffd878), gilt), surface.1.max(gilt));
    dial(inlay(surface, middle.length() - 0.15, 0.02, LAPIS), middle, 0.54)
}

fn astrolabe(at: Vec2) -> Surface {
    let vein = smoothstep(0.85, 1.0, Noise2::new(12, 4).ridged(at / CELL, 4));
    let stone = rgb(if at.length() < 1.25 { 0x1c3078 } else { 0x101838 });
    let mut surface = (stone.lerp(rgb(0x5068b0), 0.3 * vein), 0.0);
    let needle = flat::star(at, 4, 0.16, 1.1).min(flat::star(
        Vec2::from_angle(PI / 4.0).rotate(at),
        4,
        0.14,
        0.62,
    ));
    if needle < 0.0 {
        surface.0 = rgb(0x3878b0);
    }
    let corner = at - CELL / 2.0;
    let lines = [
        needle,
        at.length() - 0.8,
        corner.length() - 0.55,
        star(corner, 0.4),
        corner.max_element(),
    ];
    dial(
        lines.into_iter().fold(surface, |under, line| inlay(under, line, 0.02, 0xb88c3c)),
        at,
        1.25,
    )
}

/// The distance to a flake of six arms that reaches 1 from its middle.
pub fn snowflake(at: Vec2) -> f32 {
    let angle = ((at.to_angle() + PI / 2.0 + PI / 6.0).rem_euclid(PI / 3.0) - PI / 6.0).abs();
    let at = Vec2::from_angle(angle) * at.length();
    let twigs = [(0.0, 1.0, 0.0), (0.3, 0.5, 0.26), (0.55, 0.73, 0.2), (0.78, 0.88, 0.11)];
    let twigs = twigs.map(|(from, to, out)| flat::line(at, vec2(from, 0.0), vec2(to, out), 0.025));
    twigs.into_iter().fold(f32::MAX, f32::min)
}

fn blocks(at: Vec2) -> Surface {
    let row = (at.y / 0.36).floor();
    let place = vec2(at.x / 0.72 + 0.5 * row, at.y / 0.36);
    let joint = smoothstep(
        0.0,
        0.025,
        ((0.5 - (place.fract_gl() - 0.5).abs()) * vec2(0.72, 0.36)).min_element(),
    );
    let shade = Rng::new((place.x.floor() + 31.0 * row).to_bits().into()).range(0.8, 1.3);
    (rgb(0x9cb4c8).lerp(rgb(0x4c6480) * shade, joint), 0.6 * joint)
}

fn frosted_stone(at: Vec2) -> Surface {
    let middle = at - vec2(0.0, 1.7);
    let mut surface = if middle.length() < 0.62 { (rgb(0x1c3450), 0.0) } else { blocks(at) };
    let drift = 0.3 + 0.1 * (2.6 * at.x).cos() + 0.15 * Noise2::new(13, 10).fbm(at / CELL, 3);
    let snow =
        smoothstep(0.05, -0.05, at.y - drift).max(flat::fill(snowflake(middle / 0.55), 0.02));
    surface = (surface.0.lerp(rgb(0xf0f8ff), snow), surface.1.max(snow));
    inlay(surface, middle.length() - 0.62, 0.05, SILVER)
}

/// Dark flags, so that a white beam shows, with snow blown into the corners.
fn snowy_flags(at: Vec2) -> Surface {
    let diagonal = vec2(at.x + at.y, at.x - at.y) / 0.9;
    let joint = smoothstep(0.47, 0.5, (diagonal.fract_gl() - 0.5).abs().max_element());
    let is_pale = diagonal.floor().element_sum().rem_euclid(2.0) < 1.0;
    let flags = (rgb(SLATE) * if is_pale { 1.5 } else { 0.9 }).lerp(rgb(0x8098b0), joint);
    let disc = rgb(0x1c3048).lerp(rgb(0x90b4d0), flat::fill(snowflake(at / 0.85), 0.02));
    let (stone, _) = inlay(
        (if at.length() < 0.95 { disc } else { flags }, 0.0),
        at.length() - 0.95,
        0.04,
        0x90b4d0,
    );
    let depth = at.length() - 1.85 + 0.7 * Noise2::new(14, 7).fbm(at / CELL, 5);
    let snow = smoothstep(-0.1, 0.12, depth);
    (stone.lerp(rgb(0xb4c8dc), snow), 2.0 * smoothstep(-0.1, 0.6, depth))
}
