//! Walls, floors and the ceiling. They are pale and nearly grey, for the torches to colour.

use cabinet_art::prelude::*;

use crate::signs;

/// The metres that a wall's picture covers. A floor's is as wide, and square.
const WALL: Vec2 = vec2(4.0, 3.0);
const MORTAR: u32 = 0x4a453f;

/// A colour, and a height for the relief.
type Surface = (Vec3, f32);

/// A piece of stone: how far inside its edge a place is, in metres, and a number of its own.
struct Block {
    depth: f32,
    luck: f32,
}

/// Rows of blocks, `counts` of them in an area of `metres`, with every other row shifted.
fn courses(uv: Vec2, counts: Vec2, metres: Vec2, shift: f32) -> Block {
    let row = (uv.y * counts.y).floor();
    let at = uv * counts + Vec2::X * shift * row;
    let id = at.x.floor().rem_euclid(counts.x) + 100.0 * row;
    let size = metres / counts;
    let depth = -flat::rectangle((at.fract_gl() - 0.5) * size, size / 2.0, 0.04);
    Block { depth, luck: Rng::new(id as u64).unit() }
}

/// A block with chipped edges, pits and cracks, in one of a range of colours.
fn weathered(
    uv: Vec2,
    Block { depth, luck }: Block,
    joint: f32,
    [dark, pale]: [u32; 2],
) -> Surface {
    let (chips, grain) = (Noise2::new(1, 24).fbm(uv, 3), Noise2::new(2, 14).fbm(uv + luck, 6));
    let crack = smoothstep(0.955, 0.99, Noise2::new(3, 4).ridged(uv + luck + 0.01 * chips, 1))
        * f32::from(luck > 0.7);
    let inside = depth - joint + 0.025 * chips;
    let face = rgb(dark).lerp(rgb(pale), luck) * (1.0 + 0.6 * grain) * (1.0 - 0.55 * crack);
    let color = rgb(MORTAR).lerp(face, smoothstep(-0.004, 0.008, inside));
    (color, smoothstep(0.0, 0.04, inside) * (0.8 + 0.2 * luck) + 0.45 * grain - 0.25 * crack)
}

/// Gives a surface a plinth, damp and moss.
fn wall(surface: impl Fn(Vec2) -> Surface + Sync) -> Canvas {
    const PLINTH_TOP: f32 = 7.0 / 8.0;
    Canvas::relief(1024, 768, 0.008, |uv| {
        let (color, height) = if uv.y > PLINTH_TOP {
            let block = courses(uv, vec2(3.0, 8.0), WALL, 0.3);
            let (color, height) = weathered(uv, block, 0.012, [0x8a8680, 0xa09a90]);
            (color, height + 0.6)
        } else {
            surface(uv)
        };
        let damp =
            smoothstep(0.0, 0.6, Noise2::stretched(4, 14, 2).fbm(uv, 4)) * (1.0 - 0.6 * uv.y);
        let moss = Noise2::new(5, 7).fbm(uv, 6) + 1.1 * (uv.y - 0.92) - 0.15 * height;
        (
            color.lerp(rgb(0x5c7040), 0.75 * smoothstep(-0.05, 0.12, moss)) * (1.0 - 0.5 * damp),
            height,
        )
    })
}

fn ashlar_at(uv: Vec2) -> Surface {
    weathered(uv, courses(uv, vec2(5.0, 8.0), WALL, 0.43), 0.012, [0x98928a, 0xc8c0b0])
}

pub fn ashlar() -> Canvas {
    wall(ashlar_at)
}

pub fn brick() -> Canvas {
    wall(|uv| match uv.y {
        0.125..0.25 => ashlar_at(uv),
        _ => weathered(uv, courses(uv, vec2(10.0, 16.0), WALL, 0.5), 0.01, [0x8c6c60, 0xc8a48c]),
    })
}

pub fn rubble() -> Canvas {
    wall(|uv| {
        let cell = Noise2::stretched(6, 8, 9).cells(uv);
        weathered(
            uv,
            Block { depth: 0.2 * (cell.f2 - cell.f1), luck: cell.id },
            0.012,
            [0x8c8c88, 0xc4bcac],
        )
    })
}

/// Two rows of niches, each with its skull.
pub fn tombs() -> Canvas {
    let skull = Studio::default().render(128, 128, signs::skull);
    let niche = |uv: Vec2| {
        let cell = vec2(uv.x * 4.0, (uv.y - 0.125) / 0.3125);
        let at = (cell.fract_gl() - 0.5) * vec2(1.0, -0.9375);
        let opening = flat::circle(at - Vec2::Y * 0.02, 0.28).min(flat::rectangle(
            at + Vec2::Y * 0.14,
            vec2(0.28, 0.16),
            0.0,
        ));
        (at, if (0.0..2.0).contains(&cell.y) { opening } else { 1.0 }, cell.floor())
    };
    let stone = wall(|uv| match niche(uv).1 {
        ..0.0 => (rgb(0x504a48) * (0.25 - 2.0 * niche(uv).0.y).clamp(0.1, 0.6), -1.0),
        ..0.09 => {
            let (at, opening, _) = niche(uv);
            let wedge = ((at.to_angle() * 10.0 / TAU).rem_euclid(1.0) - 0.5).abs() * 0.2;
            let depth = opening.min(0.09 - opening).min(wedge) + 0.012;
            let (color, height) =
                weathered(uv, Block { depth, luck: 0.6 }, 0.006, [0xb0a898, 0xd0c8b8]);
            (color, height + 0.5)
        }
        _ => ashlar_at(uv),
    });
    stone.map(|uv, color| {
        let (at, opening, cell) = niche(uv);
        let mut rng = Rng::new(cell.dot(vec2(1.0, 9.0)) as u64);
        let within = Vec2::from_angle(0.3 * rng.signed())
            .rotate(at - vec2(0.05 * rng.signed(), -0.13))
            / vec2(0.42, -0.42);
        let is_there = opening < 0.0 && within.abs().max_element() < 0.5 && rng.unit() < 0.8;
        if is_there {
            over(skull.sample(within + 0.5) * vec4(0.6, 0.6, 0.6, 1.0), color)
        } else {
            color
        }
    })
}

fn ground(surface: impl Fn(Vec2) -> Surface + Sync) -> Canvas {
    Canvas::relief(1024, 1024, 0.005, |uv| {
        let (color, height) = surface(uv);
        (color * (1.0 + 0.6 * Noise2::new(7, 3).fbm(uv, 5)), height)
    })
}

pub fn flags() -> Canvas {
    ground(|uv| {
        let cell = Noise2::new(8, 6).cells(uv);
        weathered(
            uv,
            Block { depth: 0.3 * (cell.f2 - cell.f1), luck: cell.id },
            0.015,
            [0x7c7874, 0xa8a094],
        )
    })
}

pub fn tiles() -> Canvas {
    ground(|uv| {
        let block = courses(uv, Vec2::splat(4.0), Vec2::splat(WALL.x), 0.0);
        let diamond = (uv * 4.0 - (uv * 4.0).round()).abs().element_sum() * 0.707 - 0.16;
        if diamond < 0.0 {
            return weathered(
                uv,
                Block { depth: -diamond, luck: 0.4 },
                0.008,
                [0x584848, 0x685450],
            );
        }
        weathered(
            uv,
            Block { depth: block.depth.min(diamond), ..block },
            0.008,
            [0x84807c, 0xb0a89c],
        )
    })
}

pub fn ceiling() -> Canvas {
    Canvas::relief(512, 512, 0.008, |uv| {
        weathered(
            uv,
            courses(uv, vec2(6.0, 10.0), Vec2::splat(WALL.x), 0.5),
            0.014,
            [0x9c948c, 0xc0b8ac],
        )
    })
}

pub fn beam() -> Canvas {
    Canvas::relief(256, 256, 0.008, |uv| {
        let grain = Noise2::new(9, 10).fbm(uv, 5);
        (rgb(0x8c6c50) * (1.0 + 0.8 * grain), grain)
    })
}

pub fn rock() -> Canvas {
    Canvas::relief(256, 256, 0.025, |uv| {
        let grain = Noise2::new(10, 5).fbm(uv, 6);
        (rgb(0xb8b0a4) * (1.0 + 0.6 * grain), grain)
    })
}
