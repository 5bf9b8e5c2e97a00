//! Flat pictures: marks, flashes, the banner and the HUD's icons. Most are white, to be tinted.

use cabinet_art::prelude::*;

use crate::emblems::chevron;

/// A skull that reaches about 0.9 up and down, and faces -Z.
pub fn skull(at: Vec3) -> Clay {
    let pair = at.with_x(at.x.abs());
    let bone = |distance: f32| Clay::new(distance, rgb(0xe8dcc0)).glossy(0.2);
    let dark = |distance: f32| Clay::new(distance, rgb(0x100808)).glossy(0.0);
    let gaps = 0.025 * (at.x * 36.0).cos() * smoothstep(-0.42, -0.55, at.y);
    bone(solid::ellipsoid(at - vec3(0.0, 0.22, 0.0), vec3(0.64, 0.62, 0.66)))
        .blend(
            bone(solid::cuboid(at - vec3(0.0, -0.45, -0.25), vec3(0.33, 0.3, 0.3), 0.12) + gaps),
            0.15,
        )
        .blend(bone(solid::sphere(pair - vec3(0.42, -0.24, -0.3), 0.17)), 0.1)
        .carve(dark(solid::sphere(pair - vec3(0.27, -0.02, -0.58), 0.21)), 0.05)
        .carve(
            dark(solid::limb(at, vec3(0.0, -0.2, -0.6), vec3(0.0, -0.33, -0.57), 0.04, 0.09)),
            0.03,
        )
}

fn white(opacity: f32) -> Vec4 {
    Vec3::ONE.extend(opacity)
}

pub fn flat_skull(at: Vec2) -> f32 {
    let pair = at.with_x(at.x.abs());
    let jaw = flat::rectangle(at - vec2(0.0, -0.4), vec2(0.38, 0.32), 0.1);
    let holes = flat::circle(pair - vec2(0.27, 0.02), 0.18)
        .min(flat::polygon(at, &[vec2(0.0, -0.16), vec2(0.09, -0.36), vec2(-0.09, -0.36)]))
        .min(flat::line(pair, vec2(0.13, -0.55), vec2(0.13, -0.8), 0.03));
    flat::blend(flat::circle(at - Vec2::Y * 0.15, 0.62), jaw, 0.1).max(-holes)
}

pub fn banner() -> Canvas {
    Canvas::paint(192, 384, 3, |uv| {
        let at = vec2(uv.x * 2.0 - 1.0, 2.0 - 4.0 * uv.y);
        let rod = flat::line(at, vec2(-0.92, 1.85), vec2(0.92, 1.85), 0.05);
        let tatter = 0.3 * Noise2::stretched(1, 9, 1).fbm(uv, 3);
        let edge = (at.x.abs() - 0.75).max(at.y - 1.9).max(0.6 * (-1.85 + 0.9 * at.x.abs() - at.y));
        let emblem = flat_skull((at - Vec2::Y * 0.55) / 0.6)
            .min((edge + 0.12).abs() - 0.03)
            .min(flat::star(at + Vec2::Y * 0.6, 4, 0.09, 0.36));
        let cloth = rgb(0x802838).lerp(rgb(0xf0dca8), flat::fill(emblem, 0.03));
        let folds =
            0.8 + 0.25 * (at.x * 9.0 + at.y).sin() * uv.y + 0.3 * Noise2::new(2, 12).fbm(uv, 4);
        let cover = flat::fill(edge + tatter * smoothstep(0.6, 1.0, uv.y), 0.02);
        over((cloth * folds).extend(cover), rgb(0x504840).extend(flat::fill(rod, 0.02)))
    })
}

pub fn sigil() -> Canvas {
    Canvas::sprite(192, |at| {
        let rings = [0.85, 0.72].map(|radius| flat::circle(at, radius).abs());
        let lines = rings[0].min(rings[1]).min(flat::star(at, 6, 0.41, 0.72).abs());
        white(0.6 * flat::glow(lines - 0.008, 0.07) + 0.3 * flat::glow(at.length(), 1.0))
    })
}

pub fn hole() -> Canvas {
    Canvas::sprite(64, |at| {
        let reach = at.length() * (1.0 + 0.5 * Noise2::new(3, 4).fbm(at / 2.0, 3));
        ramp(&[(0.28, 0x000000), (0.45, 0x403c38), (0.6, 0xe0d8d0)], reach)
            .extend(smoothstep(0.9, 0.5, reach))
    })
}

pub fn stain() -> Canvas {
    Canvas::sprite(256, |at| {
        let (lobes, drops) =
            (Noise2::new(4, 7).fbm(at / 2.0, 4), Noise2::new(5, 12).cells(at / 2.0));
        let pool = flat::fill(at.length() - 0.42 + 0.55 * lobes, 0.06);
        let drop = flat::fill(drops.f1 - 0.6 * drops.id * (0.95 - at.length()), 0.06);
        Vec3::splat(0.8 + 0.5 * lobes).extend(pool.max(drop))
    })
}

pub fn flash() -> Canvas {
    Canvas::sprite(256, |at| {
        let tongues = Noise3::new(6, 2.6).fbm(at.normalize_or_zero().extend(0.2 * at.length()), 3);
        let reach =
            at.length() / (0.6 + 0.25 * (5.0 * at.to_angle()).cos() + 0.3 * tongues).min(0.98);
        ramp(&[(0.15, 0xffffff), (0.45, 0xffd870), (0.9, 0xf05810)], reach)
            .extend(smoothstep(1.0, 0.5, reach))
    })
}

/// An arc that points up.
pub fn wound() -> Canvas {
    Canvas::sprite(192, |at| {
        let arc = flat::circle(at + Vec2::Y * 1.58, 1.58).abs() - 0.09 * (1.0 - at.x * at.x);
        let point = flat::polygon(at, &[vec2(0.0, 0.3), vec2(0.17, 0.05), vec2(-0.17, 0.05)]);
        white(flat::fill(arc.min(point), 0.03) * smoothstep(0.95, 0.5, at.x.abs()))
    })
}

pub fn vignette() -> Canvas {
    Canvas::sprite(128, |at| white(smoothstep(0.6, 1.4, at.length())))
}

pub fn heart(at: Vec2) -> f32 {
    let point = [vec2(0.0, -0.7), vec2(0.62, -0.01), vec2(0.0, 0.3), vec2(-0.62, -0.01)];
    flat::circle(vec2(at.x.abs() - 0.33, at.y - 0.25), 0.39).min(flat::polygon(at, &point))
}

/// The five weapons, a heart, a skull, the sign for no end, the two keys' signs, a dash and an
/// arrow.
pub fn icons() -> Canvas {
    let bar = |at: Vec2, [left, bottom, right, top]: [f32; 4]| {
        flat::rectangle(
            at - vec2(left + right, bottom + top) / 2.0,
            vec2(right - left, top - bottom) / 2.0,
            0.03,
        )
    };
    let pistol = |at: Vec2| {
        bar(at, [-0.42, 0.14, 0.6, 0.3])
            .min(bar(at, [-0.3, 0.0, 0.08, 0.35]))
            .min(flat::line(at, vec2(-0.38, 0.1), vec2(-0.5, -0.25), 0.11))
            .min(flat::circle(at - vec2(-0.17, -0.02), 0.13).abs() - 0.025)
    };
    let shotgun = |at: Vec2| {
        bar(at, [-0.35, 0.08, 0.95, 0.2])
            .min(bar(at, [0.05, -0.04, 0.6, 0.06]))
            .min(flat::polygon(
                at,
                &[
                    vec2(0.02, 0.2),
                    vec2(-0.4, 0.2),
                    vec2(-0.95, 0.05),
                    vec2(-0.92, -0.27),
                    vec2(-0.4, 0.0),
                    vec2(0.02, -0.02),
                ],
            ))
            .min(flat::circle(at - vec2(-0.25, -0.02), 0.1).abs() - 0.02)
    };
    let launcher = |at: Vec2| {
        bar(at, [-0.8, 0.0, 0.6, 0.28])
            .min(flat::polygon(
                at,
                &[vec2(0.5, 0.25), vec2(0.88, 0.37), vec2(0.88, -0.09), vec2(0.5, 0.03)],
            ))
            .min(bar(at, [-0.88, -0.05, -0.72, 0.33]))
            .min(bar(at, [-0.35, -0.3, -0.2, 0.05]))
            .min(bar(at, [0.0, 0.25, 0.1, 0.42]))
    };
    let nailer = |at: Vec2| {
        bar(at, [-0.7, -0.02, 0.1, 0.3])
            .min(bar(at.with_y((at.y - 0.14).abs()), [0.0, 0.03, 0.85, 0.12]))
            .min(bar(at, [0.6, -0.03, 0.7, 0.31]))
            .min(flat::circle(at - vec2(-0.1, -0.08), 0.22))
            .min(bar(at, [-0.62, -0.32, -0.46, 0.05]))
    };
    let lance = |at: Vec2| {
        let coils = bar(at.with_x((at.x + 0.1).rem_euclid(0.2)), [0.05, -0.04, 0.14, 0.32]);
        bar(at, [-0.85, 0.02, -0.3, 0.27])
            .min(bar(at, [-0.4, 0.09, 0.55, 0.19]))
            .min(coils.max((at.x - 0.1).abs() - 0.4))
            .min(flat::line(
                at.with_y((at.y - 0.14).abs()),
                vec2(0.52, 0.03),
                vec2(0.92, 0.13),
                0.035,
            ))
            .min(bar(at, [-0.68, -0.3, -0.53, 0.05]))
    };
    let sun = |at: Vec2| flat::star(at, 8, 0.5, 0.88).max(0.05 - flat::circle(at, 0.36).abs());
    let moon = |at: Vec2| flat::circle(at, 0.75).max(-flat::circle(at - vec2(0.38, 0.18), 0.62));
    let dash = |at: Vec2| chevron(at - Vec2::X * 0.3).min(chevron(at + Vec2::X * 0.25));
    let down = |at: Vec2| {
        flat::polygon(at, &[vec2(0.0, -0.8), vec2(0.7, 0.0), vec2(-0.7, 0.0)])
            .min(bar(at, [-0.26, -0.1, 0.26, 0.75]))
    };
    let endless = |at: Vec2| flat::circle(vec2(at.x.abs() - 0.33, at.y), 0.33).abs() - 0.09;
    let shapes: [&(dyn Fn(Vec2) -> f32 + Sync); 12] = [
        &pistol,
        &shotgun,
        &launcher,
        &nailer,
        &lance,
        &heart,
        &flat_skull,
        &endless,
        &sun,
        &moon,
        &dash,
        &down,
    ];
    Canvas::sheet(
        4,
        &shapes.map(|shape| Canvas::sprite(128, |at| white(flat::fill(shape(at), 0.01)))),
    )
}
