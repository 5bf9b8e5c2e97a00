//! What the descent adds to the crypt: the stone of the caverns and the forge, cover, doors and
//! keys.

use cabinet_art::prelude::*;

use crate::guns::barrel;
use crate::props::{painted, shaded, shiny, stone, stonework, upright};
use crate::signs;

const IRON: u32 = 0x686470;

/// Rock in slanting beds.
pub fn cave_wall() -> Canvas {
    Canvas::relief(512, 512, 0.03, |uv| {
        let (lumps, grain) = (Noise2::new(11, 3).fbm(uv, 3), Noise2::new(12, 16).fbm(uv, 4));
        let slab = Noise2::stretched(13, 3, 9).cells(uv + vec2(0.02 * grain, 0.1 * lumps));
        let edge = smoothstep(0.0, 0.16, slab.f2 - slab.f1);
        let color = rgb(0x8c8880).lerp(rgb(0xc0b8a8), slab.id) * (0.65 + 0.35 * edge + 0.4 * grain);
        (color, 0.3 * edge + 0.3 * slab.id * edge + 0.3 * grain + 0.5 * lumps)
    })
}

/// Grit and pebbles, with moss.
pub fn cave_floor() -> Canvas {
    Canvas::relief(512, 512, 0.012, |uv| {
        let (patches, grit) = (Noise2::new(14, 4).fbm(uv, 5), Noise2::new(15, 40).fbm(uv, 2));
        let cell = Noise2::new(16, 18).cells(uv);
        let pebble = smoothstep(0.0, 0.2, 0.55 * cell.id - 0.1 - cell.f1);
        let earth = rgb(0x948878).lerp(rgb(0x68805c), smoothstep(0.0, 0.25, patches));
        (earth.lerp(rgb(0xb8b4ac), pebble) * (1.0 + 0.35 * grit), pebble + 0.2 * grit + patches)
    })
}

/// Black columns, as lava leaves them.
pub fn basalt() -> Canvas {
    Canvas::relief(512, 512, 0.025, |uv| {
        let grain = Noise2::new(17, 14).fbm(uv, 4);
        let column = (uv.x * 7.0 + 0.06 * grain).rem_euclid(7.0);
        let luck = Rng::new(column as u64).unit();
        let joint = ((uv.y * 2.0 + luck + 0.04 * grain).rem_euclid(1.0) - 0.5).abs();
        let face =
            (2.6 * (0.5 - (column.fract() - 0.5).abs())).min(1.0) * smoothstep(0.0, 0.02, joint);
        let color = rgb(0x6c6870).lerp(rgb(0x98909c), luck) * (0.45 + 0.55 * face + 0.5 * grain);
        (color, 0.7 * face + 0.2 * grain)
    })
}

/// Riveted plates.
pub fn plates() -> Canvas {
    Canvas::relief(512, 512, 0.008, |uv| {
        let (at, luck) = (
            (uv * 4.0).fract_gl() - 0.5,
            Rng::new((uv * 4.0).floor().dot(vec2(1.0, 4.0)) as u64).unit(),
        );
        let (inside, rust) =
            (-flat::rectangle(at, Vec2::splat(0.49), 0.03), Noise2::new(18, 6).fbm(uv, 5));
        let rivet = smoothstep(0.045, 0.02, (at.abs() - 0.39).length());
        let tread = smoothstep(0.4, 0.8, ((at.x + at.y * (luck - 0.5).signum()) * 50.0).sin())
            * smoothstep(0.18, 0.2, inside);
        let color =
            rgb(0x808088).lerp(rgb(0xa8a4a8), luck).lerp(rgb(0x80543c), smoothstep(0.0, 0.4, rust));
        let plate = smoothstep(0.0, 0.025, inside);
        (color * (0.3 + 0.7 * plate + 0.3 * rivet), plate + 0.7 * rivet + 0.25 * tread + 0.2 * rust)
    })
}

/// The boards of a bridge or a door.
pub fn planks() -> Canvas {
    Canvas::relief(256, 256, 0.012, |uv| {
        let (board, across) = ((uv.x * 8.0).floor(), (uv.x * 8.0).fract());
        let grain = Noise2::stretched(19 + board as u64, 48, 3).fbm(uv, 3);
        let whole = smoothstep(0.5, 0.42, (across - 0.5).abs());
        let wood = rgb(0x906844).lerp(rgb(0xc09868), Rng::new(board as u64).unit());
        (wood * (0.2 + 0.8 * whole + 0.5 * grain), whole + 0.3 * grain)
    })
}

fn lathe(sides: usize, profile: &[(f32, f32)]) -> Mesh {
    upright(barrel(sides, profile))
}

fn matte(mesh: Mesh) -> Model {
    Model::new().with(Material::new("paint").glossy(0.0), mesh)
}

/// A keg of powder about its middle, 1.1 high.
pub fn keg() -> Model {
    let girth = |y: f32| 0.42 - 0.28 * y * y;
    let staves = [-0.55, -0.3, 0.0, 0.3, 0.55].map(|y| (girth(y), y));
    let wood =
        lathe(12, &[&[(0.0, -0.52)], &staves[..], &[(0.3, 0.52), (0.0, 0.52)]].concat()).flat();
    let band = |y: f32, half: f32| lathe(12, &[y - half, y + half].map(|y| (girth(y) + 0.012, y)));
    let flame =
        [vec2(0.0, -0.14), vec2(0.11, -0.05), vec2(0.07, 0.06), vec2(0.0, 0.17), vec2(-0.1, -0.02)];
    let signs = (0..4).map(|side| {
        Mesh::slab(&flame, 0.02, 0.0).moved(Vec3::Z * 0.425).turned(Vec3::Y, PI / 2.0 * side as f32)
    });
    let sign = Material::new("sign").colored(rgb(0xffd040)).glowing(rgb(0xffb020) * 0.6);
    matte(painted([(0xd03820, wood), (0x38343c, band(0.38, 0.045).with(band(-0.38, 0.045)))]))
        .with(sign, signs.collect())
}

/// Cover, which fills a box 1.7 wide and 1.1 high.
pub fn tomb() -> Model {
    let chest = [(1.7, 0.2, 0.1), (1.5, 0.7, 0.55), (1.7, 0.16, 0.96), (1.4, 0.08, 1.07)]
        .map(|(wide, high, y)| stone(vec3(wide, high, wide), Vec3::Y * y));
    let posts = [-0.72, 0.72].map(|z| stone(vec3(0.2, 0.7, 0.2), vec3(0.72, 0.55, z)).mirrored());
    let cross = [
        stone(vec3(0.16, 0.08, 1.1), Vec3::Y * 1.12),
        stone(vec3(0.7, 0.08, 0.16), vec3(0.0, 1.125, 0.2)),
    ];
    stonework(chest.into_iter().chain(posts).chain(cross))
}

/// A column 1.2 wide and 4 high, to be stretched to a ceiling.
pub fn column() -> Model {
    let ends = [(1.3, 0.2, 0.1), (1.15, 0.12, 0.26), (1.15, 0.12, 3.74), (1.4, 0.2, 3.9)]
        .map(|(wide, high, y)| stone(vec3(wide, high, wide), Vec3::Y * y));
    let drums = (0..4).map(|drum| {
        let foot = 0.3 + 0.85 * drum as f32;
        lathe(10, &[(0.52, foot), (0.56, foot + 0.02), (0.56, foot + 0.83), (0.52, foot + 0.85)])
            .flat()
    });
    stonework(ends.into_iter().chain(drums))
}

fn crag(profile: &[(f32, f32)]) -> Mesh {
    let noise = Noise3::new(20, 1.4);
    let profile = Vec::from_iter(profile.iter().copied().map(Vec2::from));
    Mesh::lathe(8, &profile).warped(|at| at + at.with_y(0.0) * 0.5 * noise.gradient(at)).flat()
}

/// The caverns' cover, as large as a tomb.
pub fn boulder() -> Model {
    stonework([crag(&[(0.85, -0.1), (1.05, 0.35), (0.95, 0.8), (0.55, 1.12), (0.0, 1.2)])])
}

/// The caverns' column, where a stalactite has met a stalagmite.
pub fn dripstone() -> Model {
    let profile = [
        (1.0, -0.1),
        (0.72, 0.4),
        (0.6, 1.0),
        (0.48, 1.7),
        (0.44, 2.3),
        (0.65, 3.0),
        (0.95, 3.6),
        (1.6, 4.4),
    ];
    stonework([crag(&profile)])
}

/// A cluster of stone spikes, 1 high. It hangs from a cave's roof, and lines the crypt's pits.
pub fn spikes() -> Model {
    let mut rng = Rng::new(21);
    stonework((0..5).map(|number| {
        let place = Vec2::from_angle(2.4 * number as f32) * 0.33 * (number as f32).sqrt();
        let spike = Mesh::lathe(5, &[vec2(0.2, -0.3), vec2(0.11, 0.35), vec2(0.0, 1.0)]).flat();
        spike.scaled(rng.range(0.55, 1.1)).moved(vec3(place.x, 0.0, place.y))
    }))
}

/// These light the caverns. They are white, to be tinted.
pub fn mushrooms() -> Model {
    let spots = [(0.0, 0.0, 1.0), (0.42, 0.15, 0.6), (-0.36, 0.2, 0.45), (0.1, -0.38, 0.35)];
    let clump = |part: Mesh| -> Mesh {
        let one = |(x, z, size): (f32, f32, f32)| {
            part.clone().scaled(size).turned(Vec3::Z, -0.5 * x).moved(vec3(x, 0.0, z))
        };
        spots.map(one).into_iter().collect()
    };
    let cap = lathe(9, &[(0.0, 0.9), (0.42, 0.82), (0.36, 1.0), (0.18, 1.12), (0.0, 1.15)])
        .painted(|vertex| Vec3::splat(1.0 - 4.5 * (vertex.position.y - 0.82).clamp(0.0, 0.2)));
    let warts = (0..7).map(|number| {
        let reach = 0.33 - 0.035 * number as f32;
        let place = vec3(reach, 1.2 - 0.58 * reach, 0.0);
        Mesh::icosphere(0).scaled(0.04).moved(place).turned(Vec3::Y, 2.4 * number as f32)
    });
    let stalk = lathe(6, &[(0.1, -0.1), (0.055, 0.4), (0.07, 0.9)])
        .painted(|vertex| Vec3::splat(0.08 + 0.4 * vertex.position.y.max(0.0)));
    matte(clump(cap.with(stalk).with(warts.collect())))
}

/// An iron bowl on a post, whose fire is 1.3 up.
pub fn brazier() -> Model {
    let post = lathe(
        6,
        &[
            (0.3, 0.0),
            (0.26, 0.12),
            (0.09, 0.25),
            (0.07, 0.9),
            (0.34, 1.1),
            (0.42, 1.3),
            (0.0, 1.2),
        ],
    );
    let prongs = (0..6).map(|sixth| {
        lathe(4, &[(0.04, 1.2), (0.0, 1.6)])
            .moved(Vec3::X * 0.39)
            .turned(Vec3::Y, TAU * sixth as f32 / 6.0)
    });
    matte(painted([(IRON, post.with(prongs.collect()).flat())]))
}

/// Bars for a doorway that is 2 wide and 3 high.
pub fn gate() -> Model {
    let bars = (0..7).map(|bar| {
        lathe(4, &[(0.0, 0.0), (0.045, 0.2), (0.045, 3.0)])
            .moved(Vec3::X * 0.3 * (bar as f32 - 3.0))
    });
    let rails = [0.6, 1.5, 2.4].map(|y| Mesh::cuboid(vec3(2.0, 0.1, 0.1), 0.0).moved(Vec3::Y * y));
    matte(painted([(0x9894a0, bars.chain(rails).collect())]))
}

/// A key, whose bow is a sun or a moon.
pub fn key(is_sun: bool) -> Model {
    let shaft = [(0.05, 0.55, 0.0, -0.12), (0.14, 0.05, 0.08, -0.36), (0.1, 0.05, 0.06, -0.26)]
        .map(|(wide, high, x, y)| Mesh::cuboid(vec3(wide, high, 0.05), 0.0).moved(vec3(x, y, 0.0)));
    let bow = if is_sun {
        let ray =
            |n: u8| Vec2::from_angle(TAU * f32::from(n) / 16.0) * [0.24, 0.14][usize::from(n % 2)];
        Mesh::slab(&Vec::from_iter((0..16).map(ray)), 0.06, 0.015)
    } else {
        Mesh::tube(6, 12, |t| {
            ((Vec2::from_angle(-3.9 + 4.7 * t) * 0.17).extend(0.0), 0.005 + 0.055 * (PI * t).sin())
        })
    };
    let color = if is_sun { 0xffc838 } else { 0xc8e0ff };
    shiny(painted([(color, bow.moved(Vec3::Y * 0.3).with(shaft.into_iter().collect()))]))
}

/// What a secret holds: a golden skull.
pub fn relic() -> Model {
    let skull = Mesh::sculpt(Vec3::splat(-0.9), Vec3::splat(0.9), 0.15, signs::skull);
    shiny(shaded(skull.painted(|vertex| vertex.color * rgb(0xffc838))))
}

/// A window of stained glass with a pointed arch.
pub fn window() -> Canvas {
    Canvas::paint(128, 320, 2, |uv| {
        let at = vec2(uv.x * 2.0 - 1.0, 2.5 - 5.0 * uv.y);
        let edge =
            flat::circle(vec2(at.x.abs() + 1.0, (at.y - 0.8).max(0.0)), 1.95).max(-2.45 - at.y);
        let (pane, rose) = (Noise2::stretched(22, 5, 12).cells(uv), at - Vec2::Y * 1.1);
        let petals = flat::star(rose, 8, 0.35, 0.62);
        let hue = if petals < 0.0 {
            0.12
        } else {
            [0.6, 0.98, 0.56, 0.66, 0.08][(pane.id * 4.99) as usize]
        };
        let mullion = if at.y < 0.4 { at.x.abs() } else { 1.0 };
        let lead = (0.3 * (pane.f2 - pane.f1))
            .min(petals.abs())
            .min(0.5 * mullion)
            .min(0.5 * flat::circle(rose, 0.7).abs());
        let is_glass = lead > 0.025 && edge < -0.12;
        (if is_glass { hsv(hue, 0.75, 1.0) } else { rgb(0x181414) }).extend(flat::fill(edge, 0.01))
    })
}

pub fn web() -> Canvas {
    Canvas::sprite(192, |at| {
        let spoke = ((at.to_angle() * 11.0 / TAU).rem_euclid(1.0) - 0.5).abs();
        let ring = ((at.length() * (7.0 - 2.0 * spoke * spoke)).fract() - 0.5).abs() / 7.0;
        let thread =
            ((0.5 - spoke) * at.length() * 0.6).min(if at.length() < 0.85 { ring } else { 1.0 });
        Vec3::ONE.extend(flat::fill(thread - 0.007, 0.01) * f32::from(at.length() < 0.98))
    })
}

/// The cracks that give a secret wall away.
pub fn cracks() -> Canvas {
    Canvas::sprite(192, |at| {
        let cell =
            Noise2::new(23, 5).cells(at / 2.0 + 0.02 * Noise2::new(24, 12).gradient(at / 2.0));
        Vec3::ONE.extend(flat::fill(cell.f2 - cell.f1 - 0.13 * (0.85 - at.length()), 0.02))
    })
}
