//! Textures, a sky and sprites.

use cabinet_art::prelude::*;

pub fn bricks() -> Canvas {
    const COUNT: Vec2 = vec2(4.0, 8.0);
    let (grit, stains) = (Noise2::new(1, 24), Noise2::new(2, 4));
    Canvas::relief(512, 512, 0.012, |uv| {
        let at = uv * COUNT + Vec2::X * 0.5 * (uv.y * COUNT.y).floor();
        let mut brick = Rng::new(at.floor().rem_euclid(COUNT).dot(vec2(1.0, COUNT.x)) as u64);
        let rough = grit.fbm(uv, 4);
        let edge = flat::rectangle((at.fract() - 0.5) * vec2(2.0, 1.0), vec2(0.95, 0.45), 0.08)
            + 0.03 * rough;
        let clay = ramp(&[(0.0, 0x8a4434), (0.6, 0xb4603f), (1.0, 0xc88658)], brick.unit());
        let color =
            rgb(0xb0a696).lerp(clay, flat::fill(edge, 0.03)) * (1.0 + 0.5 * stains.fbm(uv, 5));
        (color, smoothstep(0.02, -0.08, edge) + 0.22 * rough)
    })
}

pub fn cobbles() -> Canvas {
    let (stones, grit, moss) = (Noise2::new(3, 7), Noise2::new(4, 16), Noise2::new(5, 3));
    Canvas::relief(512, 512, 0.016, |uv| {
        let (stone, rough) = (stones.cells(uv + 0.006 * grit.gradient(uv)), grit.fbm(uv, 5));
        let inland = stone.f2 - stone.f1;
        let joint = rgb(0x50483c).lerp(rgb(0x56702e), smoothstep(-0.1, 0.2, moss.fbm(uv, 3)));
        let face = ramp(&[(0.0, 0x82868c), (0.5, 0x9c988e), (1.0, 0xb4a690)], stone.id)
            * (1.0 + 0.3 * rough);
        (
            joint.lerp(face, smoothstep(0.04, 0.1, inland)),
            smoothstep(0.02, 0.3, inland) - 0.4 * stone.f1 + 0.14 * rough,
        )
    })
}

pub fn wooden_crate() -> Canvas {
    const FRAME: f32 = 0.36;
    let grain = Noise2::stretched(6, 2, 28);
    Canvas::relief(256, 256, 0.02, |uv| {
        let at = uv - 0.5;
        let brace = (at.x + at.y).abs() - 0.09;
        let (along, height) = if at.abs().max_element() > FRAME {
            (if at.y.abs() > FRAME { uv } else { uv.yx() }, 1.5)
        } else if brace < 0.0 {
            (vec2(at.x - at.y, at.x + at.y) * 0.7, 1.0)
        } else {
            (
                uv.yx() + (uv.x * 6.0).floor() * 0.37,
                -smoothstep(0.44, 0.5, ((uv.x * 6.0).fract() - 0.5).abs()),
            )
        };
        let wood = ramp(&[(-0.5, 0x8c5c30), (0.5, 0xd4a466)], grain.fbm(along, 4) + 0.1 * height);
        let nail = flat::fill(flat::circle(at.abs() - 0.43, 0.018), 0.01);
        (wood.lerp(rgb(0x585c64), nail), height + 0.4 * nail + 0.1 * grain.fbm(along, 4))
    })
}

pub fn planet() -> Canvas {
    const LAND: [(f32, u32); 6] = [
        (-0.3, 0x0c2a66),
        (0.03, 0x1f78b4),
        (0.05, 0xd8c890),
        (0.09, 0x4c9440),
        (0.22, 0x38602c),
        (0.4, 0x9c8c78),
    ];
    let (land, weather) = (Noise3::new(7, 1.6), Noise3::new(8, 2.5));
    Canvas::panorama(768, 2, |way| {
        let height = land.fbm(way, 6);
        let cloud = smoothstep(0.08, 0.4, weather.fbm(way * vec3(1.0, 2.2, 1.0) + height * 0.5, 5));
        ramp(&LAND, height)
            .lerp(Vec3::splat(0.9), cloud.max(smoothstep(0.88, 0.9, way.y.abs() + 0.2 * height)))
    })
}

/// Evening clouds and mountains, mirrored in a lake.
pub fn sunset() -> Canvas {
    const AIR: [(f32, u32); 5] =
        [(0.0, 0xffb070), (0.1, 0xe88c80), (0.25, 0x8c78a8), (0.5, 0x3c5490), (1.0, 0x182858)];
    const RANGES: [(f32, u32); 3] = [(0.17, 0x9a6c8c), (0.11, 0x5c4872), (0.055, 0x2c2c4c)];
    let (sun, clouds, ripples) =
        (vec3(0.45, 0.15, -0.88).normalize(), Noise3::new(9, 1.1), Noise3::new(10, 2.0));
    let above = |way: Vec3| {
        let from_sun = way.distance(sun);
        let halo = rgb(0xffb050) * 0.8 * (-4.0 * from_sun).exp();
        let air = ramp(&AIR, way.y + 0.05 * from_sun)
            + halo
            + rgb(0xfff4d0) * flat::glow(from_sun - 0.025, 0.05);
        let overhead = (way.xz() / (way.y + 0.12)).extend(0.0) * vec3(0.6, 1.0, 1.0);
        let (density, sunward) =
            (clouds.fbm(overhead, 6), clouds.fbm(overhead + sun.xzy() * 0.12, 4));
        let cloud =
            rgb(0x5c4c78).lerp(rgb(0xffb090), smoothstep(-0.08, 0.16, density - sunward)) + halo;
        let sky =
            air.lerp(cloud, 0.9 * smoothstep(0.0, 0.3, density) * smoothstep(0.05, 0.25, way.y));
        (11..).zip(RANGES).fold(sky, |behind, (seed, (height, color))| {
            let ridge =
                height * Noise3::new(seed, 2.2).ridged(way.with_y(0.0).normalize(), 6).powf(1.5);
            if way.y < ridge {
                rgb(color).lerp(rgb(0xd08c84), 0.2 * (1.0 - way.y / ridge)) + halo * 0.2
            } else {
                behind
            }
        })
    };
    Canvas::panorama(3072, 2, |way| {
        if way.y >= 0.0 {
            return above(way);
        }
        let ripple = ripples.fbm((way.xz() / (0.03 - way.y) * vec2(1.5, 4.0)).extend(0.0), 2);
        let mirrored = way.with_y(-way.y * (1.0 + 0.18 * ripple)).normalize();
        rgb(0x10243c).lerp(above(mirrored), 0.25 + 0.55 * (1.0 + way.y).powi(4))
    })
}

/// Four frames of a hop.
pub fn slime() -> Canvas {
    let frame = |stretch: f32| {
        Studio { yaw: 0.35, pitch: 0.12, ..Studio::default() }.render(128, 128, |at| {
            let at = (at + Vec3::Y * 0.95) * vec3(stretch.sqrt(), 1.0 / stretch, stretch.sqrt());
            let (pair, jelly) =
                (at.with_x(at.x.abs()), ramp(&[(0.0, 0x1c9c78), (1.3, 0x98f060)], at.y));
            let tuft = solid::limb(at, vec3(0.0, 1.0, 0.0), vec3(-0.15, 1.5, 0.0), 0.25, 0.05);
            let body =
                flat::blend(solid::ellipsoid(at - Vec3::Y * 0.6, vec3(0.8, 0.58, 0.7)), tuft, 0.3);
            let smile = solid::ellipsoid(
                at - vec3(0.0, 0.46 + at.x * at.x * 2.0, -0.68),
                vec3(0.2, 0.07, 0.15),
            );
            Clay::new(body, jelly)
                .glossy(0.7)
                .carve(Clay::new(smile, rgb(0x40102c)), 0.03)
                .join(Clay::new(solid::sphere(pair - vec3(0.28, 0.78, -0.5), 0.2), Vec3::ONE))
                .join(
                    Clay::new(solid::sphere(pair - vec3(0.27, 0.79, -0.62), 0.115), rgb(0x101828))
                        .glossy(1.0),
                )
        })
    };
    Canvas::sheet(4, &[1.0, 0.85, 1.0, 1.18].map(frame))
}

/// Eight frames of half a turn.
pub fn coin() -> Canvas {
    let gold = |at: Vec3| {
        let disc =
            solid::cylinder(at.xzy(), 0.8, 0.08, 0.02).min(solid::torus(at.xzy(), 0.8, 0.13));
        let star = flat::star(at.xy(), 5, 0.25, 0.55).max(at.z.abs() - 0.16);
        Clay::new(disc, rgb(0xf0a818))
            .blend(Clay::new(star, rgb(0xffdc60)), 0.05)
            .glossy(0.7)
            .glowing(0.15)
    };
    let frame =
        |index| Studio { yaw: PI * index as f32 / 8.0, ..Studio::default() }.render(64, 64, gold);
    Canvas::sheet(8, &Vec::from_iter((0..8).map(frame)))
}

pub fn heart() -> Canvas {
    Canvas::sprite(64, |at| {
        let half = at.with_x(at.x.abs());
        let point = flat::polygon(
            half,
            &[vec2(0.0, -0.8), vec2(0.74, 0.02), vec2(0.0, 0.45), vec2(-0.74, 0.02)],
        );
        let heart = flat::circle(half - vec2(0.4, 0.33), 0.46).min(point);
        let shine = flat::fill(flat::line(at, vec2(-0.58, 0.36), vec2(-0.42, 0.54), 0.07), 0.05);
        let red = ramp(&[(-0.8, 0xc01848), (0.8, 0xff6870)], at.y).lerp(Vec3::ONE, 0.8 * shine);
        over(
            red.extend(flat::fill(heart, 0.02)),
            rgb(0x500c28).extend(flat::fill(heart - 0.08, 0.02)),
        )
    })
}

pub fn pine() -> Canvas {
    let needles = Noise3::new(14, 14.0);
    Studio { pitch: 0.15, ..Studio::default() }.render(160, 256, |at| {
        let trunk =
            Clay::new(solid::limb(at, Vec3::NEG_Y * 0.92, Vec3::ZERO, 0.07, 0.04), rgb(0x6c4830));
        let ruffle = 0.02 * needles.gradient(at * vec3(1.0, 0.35, 1.0));
        (0..6).map(|tier| tier as f32).fold(trunk, |tree, tier| {
            let (base, radius) = (-0.68 + 0.25 * tier, 0.55 - 0.075 * tier);
            let cone = flat::polygon(
                vec2(at.xz().length(), at.y - base),
                &[vec2(-radius, 0.0), vec2(radius, 0.0), vec2(0.0, 0.4)],
            );
            tree.join(
                Clay::new(
                    cone + ruffle - 0.01,
                    ramp(&[(0.0, 0x58a850), (0.3, 0x1c5c44)], at.y - base),
                )
                .glossy(0.0),
            )
        })
    })
}

/// An island's heights, a byte for each square.
pub fn hills() -> Vec<u8> {
    const SIDE: u16 = 24;
    let ridges = Noise2::new(12, 3);
    let height = |index: u16| {
        let uv = (vec2((index % SIDE).into(), (index / SIDE).into()) + 0.5) / f32::from(SIDE);
        let inland = smoothstep(0.6, 0.05, uv.distance(Vec2::splat(0.5)));
        (255.0 * (inland * (0.72 + 0.9 * ridges.fbm(uv, 3)) + 0.04)) as u8
    };
    (0..SIDE * SIDE).map(height).collect()
}

/// Large blocks of pale sandstone.
pub fn masonry() -> Canvas {
    const COURSES: f32 = 6.0;
    const BLOCKS: f32 = 3.0;
    let grain = Noise2::new(31, 12);
    Canvas::relief(384, 384, 0.012, |uv| {
        let course = (uv.y * COURSES).floor();
        let along = uv.x * BLOCKS + 0.5 * (course % 2.0);
        let within = (vec2(along, uv.y * COURSES).fract() - 0.5) * vec2(COURSES / BLOCKS, 1.0);
        let face = smoothstep(0.0, -0.07, flat::rectangle(within, vec2(0.98, 0.48), 0.1));
        let shade = Rng::new((course * BLOCKS + along.floor() % BLOCKS) as u64).unit();
        let stone = ramp(&[(0.0, 0xd2bd9c), (1.0, 0xefe0c4)], shade + 0.4 * grain.fbm(uv, 4));
        (rgb(0x94826e).lerp(stone, face), face + 0.12 * grain.fbm(uv, 3))
    })
}
