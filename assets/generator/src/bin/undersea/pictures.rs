//! Textures.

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

/// Rounded stones, close together.
pub fn pebbles() -> Canvas {
    let (stones, grain) = (Noise2::new(11, 13), Noise2::new(12, 9));
    Canvas::relief(320, 320, 0.016, |uv| {
        let cell = stones.cells(uv);
        let dome = smoothstep(0.0, 0.45, cell.f2 - cell.f1).sqrt();
        let stone = ramp(&[(0.0, 0x9a968c), (0.6, 0xc8c2b4), (1.0, 0xece6da)], cell.id);
        (stone * (0.55 + 0.45 * dome) * (1.0 + 0.3 * grain.fbm(uv, 3)), dome)
    })
}

/// Plates of cold lava. The cracks are the only red in it, which is how its shader finds them.
pub fn lava() -> Canvas {
    let (plates, grain, heat) = (Noise2::new(13, 6), Noise2::new(14, 14), Noise2::new(15, 3));
    Canvas::relief(320, 320, 0.02, |uv| {
        let cell = plates.cells(uv + 0.012 * grain.gradient(uv));
        let crust = smoothstep(0.0, 0.11, cell.f2 - cell.f1);
        let hot = (1.0 - crust) * smoothstep(-0.25, 0.3, heat.gradient(uv));
        let stone = ramp(&[(-0.5, 0x2c2c32), (0.5, 0x5a5a62)], grain.fbm(uv, 4));
        (stone.lerp(rgb(0xff5a10), hot), 0.3 * crust + 0.3 * grain.fbm(uv, 3))
    })
}

/// Flagstones, every other one with a ring cut into it.
pub fn paving() -> Canvas {
    let (stains, chips) = (Noise2::new(16, 4), Noise2::new(17, 22));
    Canvas::relief(320, 320, 0.01, |uv| {
        let (square, within) = ((uv * 4.0).floor(), (uv * 4.0).fract() - 0.5);
        let joint = flat::rectangle(within, Vec2::splat(0.47), 0.06) + 0.02 * chips.gradient(uv);
        let is_carved = (square.x + square.y) % 2.0 == 0.0;
        let ring = flat::fill((within.length() - 0.27).abs() - 0.03, 0.02) * f32::from(is_carved);
        let height = flat::fill(joint, 0.04) - 0.6 * ring;
        let stone = rgb(if is_carved { 0xb8c0bc } else { 0xdcdcd0 });
        let moss = smoothstep(0.05, 0.4, stains.fbm(uv, 4));
        (stone.lerp(rgb(0x5f8a78), 0.7 * moss) * (0.5 + 0.5 * height), height)
    })
}

/// Four old boards, which run across.
pub fn planks() -> Canvas {
    let (grain, rot) = (Noise2::stretched(18, 3, 40), Noise2::new(19, 5));
    Canvas::paint(256, 256, 2, |uv| {
        let (board, across) = ((uv.y * 4.0).floor(), (uv.y * 4.0).fract());
        let end = ((uv.x + 0.37 * board).fract() - 0.5).abs();
        let seam = smoothstep(0.0, 0.1, across.min(1.0 - across)) * smoothstep(0.0, 0.008, end);
        let shade = grain.fbm(uv, 3) + 0.2 * (2.4 * board).sin();
        let wood = ramp(&[(-0.6, 0x6a4a30), (0.6, 0xb48c5c)], shade);
        wood.lerp(rgb(0x6a8a58), 0.7 * smoothstep(0.1, 0.4, rot.fbm(uv, 4))) * (0.3 + 0.7 * seam)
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
