//! Textures, and the HUD's icons.

use cabinet_art::prelude::*;

pub fn sand() -> Canvas {
    let (bends, patches, grains) = (Noise2::new(1, 4), Noise2::new(2, 5), Noise2::new(3, 220));
    let shells = Noise2::new(4, 36);
    Canvas::relief(768, 768, 0.007, |uv| {
        let ripple = (TAU * (13.0 * uv.y + 4.0 * uv.x + 1.5 * bends.fbm(uv, 2))).sin();
        let cell = shells.cells(uv);
        let shell = smoothstep(0.16, 0.08, cell.f1) * f32::from(cell.id > 0.88);
        let color = ramp(
            &[(-0.6, 0xcfb98c), (0.6, 0xecdcb2)],
            patches.fbm(uv, 4) + 0.45 * grains.value(uv),
        );
        let pebble = if cell.id > 0.94 { 0xfff6e8 } else { 0x8a7f70 };
        (
            color.lerp(rgb(pebble), shell),
            0.3 * ripple * (0.8 + 0.5 * patches.gradient(uv)) + 0.3 * shell,
        )
    })
}

pub fn rock() -> Canvas {
    let (grain, cracks, crust) = (Noise2::new(5, 6), Noise2::stretched(6, 4, 7), Noise2::new(7, 7));
    Canvas::relief(384, 384, 0.035, |uv| {
        let (height, seams) = (grain.fbm(uv, 6), cracks.ridged(uv, 3));
        let stone = ramp(&[(-0.5, 0x77736e), (0.5, 0xb0a89a)], height);
        let growth = crust.fbm(uv, 5);
        let color = stone
            .lerp(rgb(0xb87890), smoothstep(0.2, 0.32, growth))
            .lerp(rgb(0x86985a), smoothstep(-0.14, -0.3, growth));
        (color, height - 0.4 * seams)
    })
}

pub fn brain() -> Canvas {
    let folds = Noise2::new(8, 7);
    Canvas::relief(256, 256, 0.012, |uv| {
        let ridge = (8.0 * folds.gradient(uv)).sin().abs();
        (Vec3::splat(0.35 + 0.65 * ridge), ridge)
    })
}

/// A sea fan: ribs that spread from its foot, with a net between them.
pub fn fan() -> Canvas {
    let (net, wobble) = (Noise2::new(9, 20), Noise2::new(10, 5));
    Canvas::paint(256, 256, 2, |uv| {
        let from_foot = vec2(uv.x - 0.5, 1.0 - uv.y);
        let (out, angle) =
            (from_foot.length(), from_foot.x.atan2(from_foot.y) + 0.1 * wobble.gradient(uv));
        let rib =
            ((angle * 3.5 + 0.5).rem_euclid(1.0) - 0.5).abs() / 3.5 * out < 0.014 - 0.01 * out;
        let outline = flat::circle(from_foot - vec2(0.0, 0.53), 0.42) + 0.07 * wobble.fbm(uv, 3);
        let cell = net.cells(uv);
        let woven = outline < 0.0 && (rib || cell.f2 - cell.f1 < 0.3);
        let stalk = from_foot.x.abs() < 0.02 && out < 0.3;
        Vec3::splat(if rib { 0.4 } else { 0.45 + 0.55 * out }).extend(f32::from(woven || stalk))
    })
}

/// Light that falls through a rippled surface: rays are bent by its slope, and counted where they land.
pub fn caustics() -> Canvas {
    const SIDE: usize = 256;
    const RAYS_PER_PIXEL: usize = 4;
    const BEND: f32 = 0.0125;
    let mut rng = Rng::new(12);
    // Whole numbers of waves across the square make it tile.
    let waves: Vec<(Vec2, f32)> = (0..14)
        .map(|index| {
            ((Vec2::from_angle(2.4 * index as f32) * rng.range(3.0, 7.0)).round(), rng.unit())
        })
        .collect();
    let mut light = vec![0.0; SIDE * SIDE];
    let rays = SIDE * RAYS_PER_PIXEL;
    for ray in 0..rays * rays {
        let from = vec2((ray % rays) as f32, (ray / rays) as f32) / rays as f32;
        let slope: Vec2 = (waves.iter())
            .map(|(wave, phase)| {
                *wave * 5.0 / wave.length_squared() * (TAU * (wave.dot(from) + phase)).cos()
            })
            .sum();
        let lands = ((from + slope * BEND).fract_gl() * SIDE as f32).as_usizevec2() % SIDE;
        light[lands.y * SIDE + lands.x] += 1.0 / RAYS_PER_PIXEL.pow(2) as f32;
    }
    let counted = Canvas::paint(SIDE as i32, SIDE as i32, 1, |uv| {
        let at = (uv * SIDE as f32).as_usizevec2();
        light[at.y * SIDE + at.x]
    });
    counted.blurred(0.8).map(|_, light| ((light.x - 0.4) / 4.0).clamp(0.0, 1.0).powf(2.2))
}

pub fn sparkle() -> Canvas {
    Canvas::sprite(64, |at| {
        let star = flat::fill(flat::star(at, 4, 0.2, 0.95), 0.08);
        Vec3::ONE.extend(star.max(0.7 * flat::glow(at.length(), 0.9)))
    })
}

/// Jellyfish, barracuda, octopus and shark, in a row.
pub fn icons() -> Canvas {
    let drawings: [fn(Vec2) -> Vec4; 4] = [jellyfish, barracuda, octopus, shark];
    Canvas::sheet(4, &drawings.map(|drawing| Canvas::sprite(192, drawing)))
}

/// Shapes, each a distance and a colour, laid one over another.
fn layers(shapes: &[(f32, Vec3)]) -> Vec4 {
    shapes.iter().fold(CLEAR, |under, (distance, color)| {
        over(color.extend(flat::fill(*distance, 0.015)), under)
    })
}

fn ellipse(at: Vec2, radii: Vec2) -> f32 {
    ((at / radii).length() - 1.0) * radii.min_element()
}

fn triangle(at: Vec2, corners: [(f32, f32); 3]) -> f32 {
    flat::polygon(at, &corners.map(Vec2::from)) - 0.015
}

fn jellyfish(at: Vec2) -> Vec4 {
    let wavy = vec2((at.x + 0.06 * (9.0 * at.y).sin()).abs(), at.y);
    let strand = |x: f32, end: f32, radius| flat::line(wavy, vec2(x, 0.1), vec2(x, end), radius);
    let bell = ellipse(at - vec2(0.0, 0.18), vec2(0.68, 0.62))
        .max(0.1 - at.y - 0.06 * (11.0 * at.x).cos().abs());
    layers(&[
        (strand(0.44, -0.55, 0.035), rgb(0xa8d8ff)),
        (strand(0.15, -0.78, 0.07), rgb(0xff9ade)),
        (bell, ramp(&[(0.05, 0x58b4ff), (0.5, 0xa99cff), (0.8, 0xffb0ee)], at.y)),
        (ellipse(at - vec2(-0.27, 0.54), vec2(0.13, 0.08)), Vec3::ONE),
    ])
}

fn barracuda(at: Vec2) -> Vec4 {
    let at = Vec2::from_angle(0.5).rotate(at);
    let halved = vec2(at.x, at.y.abs());
    let fins = triangle(halved, [(0.6, 0.0), (0.98, 0.27), (0.82, 0.0)])
        .min(triangle(halved, [(0.2, 0.1), (0.42, 0.27), (0.42, 0.05)]));
    let barred = (26.0 * (at.x + 0.4 * halved.y)).sin() > 0.3 && at.x > -0.45 && at.y > -0.04;
    layers(&[
        (fins, rgb(0xf0cc40)),
        (
            ellipse(at + vec2(0.12, 0.0), vec2(0.88, 0.17)),
            rgb(if barred { 0x3d7884 } else { 0xe0f4f4 }),
        ),
        (flat::circle(at - vec2(-0.66, 0.035), 0.04), rgb(0x102030)),
        (flat::line(at, vec2(-0.96, -0.02), vec2(-0.7, -0.06), 0.012), rgb(0x102030)),
    ])
}

fn octopus(at: Vec2) -> Vec4 {
    let at = vec2(at.x.abs(), at.y);
    let arm = |path: [(f32, f32); 4]| {
        let point = |step: usize| spline(&path.map(Vec2::from), step as f32 / 10.0);
        let piece = |step| flat::line(at, point(step), point(step + 1), 0.13 - 0.009 * step as f32);
        (0..10).map(piece).fold(f32::MAX, f32::min)
    };
    let arms = arm([(0.2, 0.0), (0.52, -0.28), (0.84, -0.2), (0.78, 0.06)]).min(arm([
        (0.1, 0.0),
        (0.2, -0.5),
        (0.44, -0.76),
        (0.62, -0.58),
    ]));
    let eye = at - vec2(0.2, 0.14);
    layers(&[
        (
            flat::blend(arms, ellipse(at - vec2(0.0, 0.34), vec2(0.5, 0.52)), 0.1),
            ramp(&[(-0.7, 0xe070d8), (0.6, 0xa848dc)], at.y),
        ),
        (flat::circle(eye, 0.14).max(eye.y - 0.06 - 0.45 * eye.x), rgb(0xffe9a0)),
        (ellipse(eye + vec2(0.0, 0.03), vec2(0.08, 0.045)), rgb(0x10081a)),
    ])
}

fn shark(at: Vec2) -> Vec4 {
    let halved = vec2(at.x.abs(), at.y);
    let fins = triangle(at, [(-0.2, 0.4), (0.0, 0.92), (0.2, 0.4)])
        .min(triangle(halved, [(0.45, 0.0), (0.94, -0.56), (0.35, -0.36)]));
    let head = ellipse(at + vec2(0.0, 0.06), vec2(0.6, 0.62));
    let mouth = ellipse(at + vec2(0.0, 0.3), vec2(0.38, 0.2));
    let tooth = 0.13 * (2.0 * (at.x * 7.0).rem_euclid(1.0) - 1.0).abs();
    let eye = halved - vec2(0.33, 0.2);
    layers(&[
        (fins, rgb(0x70869a)),
        (head, rgb(0x8ea4b6)),
        (head.max(at.y - 0.06 + 0.6 * at.x * at.x), rgb(0xe8eeee)),
        (mouth, rgb(0x5a0e1c)),
        ((mouth + 0.02).max(-mouth - tooth), Vec3::ONE),
        (flat::circle(eye, 0.09).max(eye.y - 0.03 - 0.5 * eye.x), rgb(0x0a1018)),
    ])
}
