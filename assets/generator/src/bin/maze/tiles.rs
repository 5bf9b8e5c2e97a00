//! The palace's surfaces, with the lanterns' light painted in. Each is the same from left to right
//! as from right to left, so that it runs on unbroken into a mirror.

use cabinet_art::prelude::*;

use crate::measures::{CELL, LANTERN_HEIGHT, PILLAR_RADIUS, WALL_HEIGHT, headroom};
use crate::models::PILLAR_HEIGHT;

const IVORY: u32 = 0xf2e6cc;
const BRASS: u32 = 0xe8b04a;
const INDIGO: u32 = 0x1b2a6b;
const TEAL: u32 = 0x12858f;
const CLAY: u32 = 0xb8483a;
/// The height on a wall that the arch's picture starts at.
pub const ARCH_BOTTOM: f32 = 2.1;

/// A colour, and a height for the relief.
pub type Surface = (Vec3, f32);

/// The distance to two squares, one turned on the other, whose points reach `radius`.
pub fn star(at: Vec2, radius: f32) -> f32 {
    let square = at.abs().max_element().min(at.abs().element_sum() / 2f32.sqrt());
    square - radius / 2f32.sqrt()
}

/// A raised strip along the outline of a shape, laid over a surface.
pub fn inlay(under: Surface, distance: f32, width: f32, color: u32) -> Surface {
    let cover = flat::fill(distance.abs() - width / 2.0, width / 4.0);
    (under.0.lerp(rgb(color), cover), under.1.lerp(0.5, cover))
}

/// Glazed stars and crosses, one star to each unit.
fn zellige(at: Vec2, [stars, crosses]: [u32; 2]) -> Surface {
    let within = at - at.round();
    let outline = star(within, 0.5);
    let (piece, color) =
        if outline < 0.0 { (at.round(), stars) } else { (at.floor() + 40.0, crosses) };
    let firing = Rng::new(piece.dot(vec2(1.0, 97.0)).to_bits().into()).range(0.7, 1.25);
    let heart = flat::fill(star(within, 0.17), 0.02);
    inlay(((rgb(color) * firing).lerp(rgb(BRASS), heart), 0.0), outline, 0.06, IVORY)
}

/// Stars within stars in a ring, reaching 1 from its middle.
fn rosette(at: Vec2, under: Surface, [light, dark]: [u32; 2]) -> Surface {
    let turned = Vec2::from_angle(PI / 8.0).rotate(at);
    let layers = [
        (flat::circle(at, 1.0), dark, BRASS),
        (star(turned, 0.95), light, IVORY),
        (star(at, 0.95), dark, IVORY),
        (star(turned, 0.7), IVORY, BRASS),
        (star(at, 0.52), light, BRASS),
        (star(turned, 0.37), CLAY, IVORY),
        (star(at, 0.18), BRASS, IVORY),
    ];
    layers.into_iter().fold(under, |under, (distance, fill, rim)| {
        inlay(if distance < 0.0 { (rgb(fill), 0.0) } else { under }, distance, 0.028, rim)
    })
}

/// The light on an upright surface, `at` metres from the middle of its foot.
fn lamplight(at: Vec2) -> Vec3 {
    let to_lantern = vec2(at.x.abs() - CELL / 2.0, at.y - LANTERN_HEIGHT).length();
    let lantern = 1.9 / (1.0 + (to_lantern / 0.62).powi(2));
    let dusk = rgb(0x8a82c0) * (0.45 + 0.55 * smoothstep(-0.2, 1.6, at.y));
    dusk + rgb(0xffb868) * lantern
}

/// A picture of an upright surface from `bottom` to the top of the wall.
pub fn upright(
    width: i32,
    bottom: f32,
    surface: impl Fn(Vec2) -> Surface + Sync,
    light: impl Fn(Vec2) -> Vec3 + Sync,
) -> Canvas {
    let place = |uv: Vec2| vec2((uv.x - 0.5) * CELL, WALL_HEIGHT.lerp(bottom, uv.y));
    let height = width as f32 * (WALL_HEIGHT - bottom) / CELL;
    Canvas::relief(width, height as i32, 0.003, |uv| surface(place(uv)))
        .map(|uv, color| color.xyz() * light(place(uv)))
}

/// The shadow that the arch and the floor leave on the wall between them.
pub fn recess(at: Vec2) -> f32 {
    let under_arch = smoothstep(-0.1, 0.3, headroom(at.x) - at.y);
    (0.45 + 0.55 * under_arch) * (0.6 + 0.4 * smoothstep(0.0, 0.25, at.y))
}

pub fn wall(width: i32, plaster: u32, glazes: [u32; 2]) -> Canvas {
    const DADO: f32 = 1.02;
    const SKIRTING: f32 = 0.12;
    let grain = Noise2::new(1, 12);
    let surface = |at: Vec2| {
        let rough = grain.fbm(at / CELL, 5);
        let surface = if at.y < SKIRTING {
            (rgb(glazes[1]) * 0.5, 0.5)
        } else if at.y < DADO {
            zellige(vec2(at.x, at.y - SKIRTING - 0.15) / 0.3, glazes)
        } else if at.y < DADO + 0.1 {
            let tooth = ((at.x * 10.0).rem_euclid(1.0) - 0.5).abs() * 2.0 < (at.y - DADO) * 10.0;
            (rgb(if tooth { IVORY } else { CLAY }), 0.3)
        } else {
            let lattice = at / 0.36 - (at / 0.36).round();
            let carved = smoothstep(0.07, 0.02, star(lattice, 0.5).abs())
                + smoothstep(0.03, -0.03, star(lattice, 0.2));
            let stucco = rgb(plaster) * (0.86 + 0.12 * carved + 0.22 * rough);
            rosette((at - vec2(0.0, 1.86)) / 0.5, (stucco, 0.6 * carved + 0.3 * rough), glazes)
        };
        let rails = [SKIRTING, DADO, DADO + 0.1];
        rails.into_iter().fold(surface, |under, rail| inlay(under, at.y - rail, 0.02, BRASS))
    };
    upright(width, 0.0, surface, |at| lamplight(at) * recess(at))
}

pub fn door() -> Canvas {
    let grain = Noise2::stretched(2, 60, 3);
    let surface = |at: Vec2| {
        let groove = smoothstep(0.46, 0.5, ((at.x / 0.3).rem_euclid(1.0) - 0.5).abs());
        let wood = rgb(0x8a4a30) * (1.0 + 0.5 * grain.fbm(at / CELL, 4) - 0.6 * groove);
        let stud = flat::fill(star((at / 0.3).fract_gl() - 0.5, 0.13), 0.03);
        let planks = (wood.lerp(rgb(BRASS), stud), stud - groove);
        let knocker = flat::circle(vec2(at.x.abs() - 0.3, at.y - 1.3), 0.13);
        inlay(inlay(planks, at.x, 0.07, BRASS), knocker, 0.04, BRASS)
    };
    upright(640, 0.0, surface, |at| lamplight(at) * recess(at))
}

/// A surface that is given a place, how far that is from the arch's opening, and how far along the
/// opening it is from the keystone.
pub fn along_the_arch(surface: impl Fn(Vec2, f32, f32) -> Surface) -> impl Fn(Vec2) -> Surface {
    let span = CELL / 2.0 - PILLAR_RADIUS;
    let curve: Vec<Vec2> = (0..=32)
        .map(|step| span * (PI / 2.0 * step as f32 / 32.0).sin())
        .map(|x| vec2(x, headroom(x)))
        .collect();
    move |at: Vec2| {
        let at = at.with_x(at.x.abs());
        let (mut out, mut along, mut walked) = (f32::MAX, 0.0, 0.0);
        for &[from, to] in curve.array_windows() {
            let distance = flat::line(at, from, to, 0.0);
            if distance < out {
                (out, along) = (distance, walked + (at - from).dot((to - from).normalize()));
            }
            walked += from.distance(to);
        }
        surface(at, out, along)
    }
}

pub fn arch() -> Canvas {
    const BAND: f32 = 0.15;
    let surface = along_the_arch(|at, out, along| {
        let surface = if out < BAND {
            (rgb(if (along / 0.3 + 0.25).fract() < 0.5 { CLAY } else { IVORY }), 0.4)
        } else {
            zellige((at - Vec2::Y * 0.02) / 0.2, [TEAL, INDIGO])
        };
        let rims = [(out, 0.05), (out - BAND, 0.022), (at.y - WALL_HEIGHT, 0.1)];
        rims.into_iter()
            .fold(surface, |under, (distance, width)| inlay(under, distance, width, BRASS))
    });
    upright(1024, ARCH_BOTTOM, surface, |at| lamplight(at) * 1.15)
}

pub fn floor() -> Canvas {
    const FIELD: f32 = 1.52;
    let (veins, clouds) = (Noise2::new(3, 5), Noise2::new(4, 9));
    let place = |uv: Vec2| ((uv - 0.5) * CELL).abs();
    let surface = |uv: Vec2| {
        let (at, edge) = (place(uv), place(uv).max_element());
        let diagonal = vec2(at.x + at.y, at.x - at.y) / (FIELD / 2.0);
        let is_pale = diagonal.floor().element_sum().rem_euclid(2.0) < 1.0;
        let joint = smoothstep(0.485, 0.5, (diagonal.fract_gl() - 0.5).abs().max_element());
        let field = (rgb(if is_pale { 0xe0d0b8 } else { 0x343c78 }) * (1.0 - 0.5 * joint), -joint);
        let (color, height) = if edge < FIELD {
            rosette(at / 0.9, field, [TEAL, INDIGO])
        } else {
            zellige((at - CELL / 2.0) / 0.4, [0x8c3434, 0x141a44])
        };
        let vein = smoothstep(0.8, 1.0, veins.ridged(at / CELL + 0.1 * diagonal.x, 4));
        let marble =
            (color * (1.0 + 0.3 * clouds.fbm(at / CELL, 5))).lerp(rgb(0x9890a0), 0.2 * vein);
        let border = if (FIELD..FIELD + 0.08).contains(&edge) { rgb(0x141a44) } else { marble };
        inlay(
            inlay((border, height), edge - FIELD, 0.025, BRASS),
            edge - FIELD - 0.08,
            0.015,
            BRASS,
        )
    };
    Canvas::relief(1024, 1024, 0.0012, surface).map(|uv, color| {
        let to_pillar = place(uv).distance(Vec2::splat(CELL / 2.0));
        let pool = 0.95 / (1.0 + (to_pillar / 1.0).powi(4));
        let light = rgb(0x8480bc) + rgb(0xffb060) * pool;
        color.xyz() * light * (0.3 + 0.7 * smoothstep(0.15, 0.55, to_pillar))
    })
}

/// It goes once round the pillar.
pub fn pillar() -> Canvas {
    Canvas::paint(128, 512, 3, |uv| {
        let height = PILLAR_HEIGHT * (1.0 - uv.y);
        let zigzag = ((uv.x * 8.0).fract() - 0.5).abs();
        let is_brass = (0.24..0.32).contains(&height)
            || (height - LANTERN_HEIGHT).abs() < 0.3
            || height > WALL_HEIGHT - 0.05;
        let color = match height {
            _ if is_brass => rgb(BRASS) * (0.55 + 0.25 * (height * 90.0).sin()),
            ..0.24 => rgb(INDIGO),
            1.0..1.25 if (height * 12.0 + zigzag).fract() < 0.6 => rgb(TEAL),
            _ => {
                rgb(IVORY)
                    * (0.5 + 0.5 * smoothstep(0.5, 0.25, zigzag)
                        - 0.25 * smoothstep(0.2, 0.0, zigzag))
            }
        };
        color * lamplight(vec2(CELL / 2.0 - 0.35, height))
    })
}

/// It goes once round the lantern: eight lit windows in a brass cage.
pub fn lantern([heart, middle, edge]: [u32; 3]) -> Canvas {
    Canvas::paint(256, 64, 3, |uv| {
        let at = vec2((uv.x * 8.0).fract() - 0.5, 1.0 - 2.0 * uv.y);
        let window = flat::rectangle(at, vec2(0.4, 0.88), 0.3);
        let flame = ramp(&[(0.0, heart), (0.5, middle), (1.0, edge)], at.length());
        rgb(0x4a2810).lerp(
            flame,
            flat::fill(window, 0.05) * smoothstep(0.01, 0.04, star(at, 0.42).abs()).max(0.4),
        )
    })
}
