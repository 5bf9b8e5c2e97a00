//! The HUD's icons.

use cabinet_art::prelude::*;

/// All of them, six to a row, in the order of the game's `Icon`.
pub fn sheet() -> Canvas {
    let drawings: [fn(Vec2) -> Vec4; 18] = [
        jellyfish, barracuda, octopus, shark, heart, baby, pearl, lantern, ring, mine, vent,
        kraken, kelp, angler, medal, giant, urchin, sonar,
    ];
    Canvas::sheet(6, &drawings.map(|drawing| Canvas::sprite(160, drawing)))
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

fn heart(at: Vec2) -> Vec4 {
    let halved = vec2(at.x.abs(), at.y);
    let point = triangle(at, [(-0.7, 0.02), (0.7, 0.02), (0.0, -0.78)]);
    let shape = flat::circle(halved - vec2(0.37, 0.3), 0.45).min(point);
    layers(&[
        (shape - 0.08, Vec3::ONE),
        (shape, ramp(&[(-0.7, 0xe02858), (0.7, 0xff6a80)], at.y)),
        (ellipse(at - vec2(-0.42, 0.44), vec2(0.16, 0.1)), rgb(0xffd8e0)),
    ])
}

fn smiling_star(at: Vec2, skin: u32, tips: u32) -> Vec4 {
    let at = at + vec2(0.0, 0.06);
    let eye = vec2(at.x.abs(), at.y) - vec2(0.17, 0.1);
    let body = flat::star(at, 5, 0.38, 0.8) - 0.13;
    layers(&[
        (body, ramp(&[(0.62, skin), (0.72, tips)], at.length())),
        (flat::circle(eye, 0.15), Vec3::ONE),
        (flat::circle(eye, 0.08), rgb(0x181028)),
        (flat::circle(at + vec2(0.0, 0.12), 0.17).max(at.y + 0.14), rgb(0x6a1428)),
    ])
}

fn baby(at: Vec2) -> Vec4 {
    smiling_star(at * 1.1, 0xffd94d, 0xff8fb8)
}

fn giant(at: Vec2) -> Vec4 {
    smiling_star(at, 0xff9038, 0x4fe0c0)
}

fn pearl(at: Vec2) -> Vec4 {
    let hinge = at + vec2(0.0, 0.45);
    let ribs = (11.0 * hinge.x.atan2(hinge.y)).cos();
    let lid = (hinge.length() - 1.15 - 0.04 * ribs).max(0.75 * hinge.x.abs() - hinge.y - 0.05);
    layers(&[
        (lid, rgb(0xb070d8).lerp(rgb(0xe8b0f0), 0.5 + 0.5 * ribs)),
        (ellipse(at + vec2(0.0, 0.5), vec2(0.85, 0.27)), rgb(0x8a50b8)),
        (flat::circle(at + vec2(0.0, 0.14), 0.38), rgb(0x6a3890)),
        (
            flat::circle(at + vec2(0.0, 0.14), 0.33),
            ramp(&[(-0.5, 0xc8d8f0), (0.0, 0xffffff)], at.y),
        ),
    ])
}

fn lantern(at: Vec2) -> Vec4 {
    let bulb = at - vec2(0.0, 0.22);
    let ray = Vec2::from_angle((bulb.to_angle() / TAU * 10.0).round() * TAU / 10.0);
    let leaves = Vec2::from_angle(-0.6).rotate(vec2(at.x.abs() - 0.25, at.y + 0.55));
    layers(&[
        (flat::line(bulb, ray * 0.56, ray * 0.7, 0.035).max(-0.3 - bulb.y), rgb(0xffe9a0)),
        (flat::line(at, Vec2::ZERO, vec2(0.0, -0.88), 0.06), rgb(0x38b8a0)),
        (ellipse(leaves, vec2(0.3, 0.1)), rgb(0x38b8a0)),
        (flat::circle(bulb, 0.42), ramp(&[(0.1, 0xffffe8), (0.42, 0xffc040)], bulb.length())),
    ])
}

fn ring(at: Vec2) -> Vec4 {
    let hoop = ellipse(at, vec2(0.62, 0.76)).abs();
    layers(&[(hoop - 0.14, rgb(0xffb020)), (hoop - 0.05, rgb(0xfff0b0))])
}

fn mine(at: Vec2) -> Vec4 {
    let horn = Vec2::from_angle((at.to_angle() / TAU * 8.0).round() * TAU / 8.0);
    layers(&[
        (flat::line(at, Vec2::ZERO, horn * 0.8, 0.08), rgb(0xff5a48)),
        (flat::circle(at, 0.6), ramp(&[(-0.6, 0x485260), (0.6, 0x98a8b8)], at.y - 0.4 * at.x)),
        (flat::rectangle(at, vec2(0.6, 0.05), 0.02), rgb(0x283038)),
        (flat::circle(at, 0.15), rgb(0xff4030)),
    ])
}

fn urchin(at: Vec2) -> Vec4 {
    let spines = flat::star(at, 16, 0.42, 0.95);
    layers(&[
        (spines, ramp(&[(0.3, 0x8a38b0), (0.8, 0xff4a78)], at.length())),
        (flat::circle(at, 0.4), rgb(0x50206a)),
    ])
}

fn sonar(at: Vec2) -> Vec4 {
    let wave = |radius: f32| (flat::circle(at, radius).abs() - 0.06).max(at.y.abs() - at.x.abs());
    layers(&[(wave(0.52).min(wave(0.82)), rgb(0xffe45c)), (flat::circle(at, 0.25), Vec3::ONE)])
}

fn vent(at: Vec2) -> Vec4 {
    let wavy = vec2(at.x + 0.06 * (9.0 * at.y).sin(), at.y);
    let plume =
        |width: f32| ellipse(wavy - vec2(0.0, 0.25), vec2(width * (1.0 - 0.6 * at.y), 0.66));
    let cone = [(-0.8, -0.85), (0.8, -0.85), (0.3, -0.2), (-0.3, -0.2)].map(Vec2::from);
    layers(&[
        (plume(0.42), rgb(0xff6020)),
        (plume(0.2), rgb(0xffe070)),
        (flat::polygon(at, &cone) - 0.03, ramp(&[(-0.8, 0x686070), (-0.2, 0xa08078)], at.y)),
    ])
}

fn kraken(at: Vec2) -> Vec4 {
    let at = vec2(at.x.abs(), at.y);
    let wavy = vec2(at.x + 0.07 * (8.0 * at.y).sin(), at.y);
    let arms = flat::line(wavy, vec2(0.15, -0.2), vec2(0.22, -0.85), 0.09)
        .min(flat::line(wavy, vec2(0.3, -0.2), vec2(0.68, -0.66), 0.09))
        .min(flat::line(wavy, vec2(0.72, -0.5), vec2(0.82, 0.35), 0.07));
    let head = ellipse(at - vec2(0.0, 0.2), vec2(0.48, 0.62))
        .min(triangle(at, [(0.0, 0.95), (0.5, 0.55), (-0.1, 0.3)]));
    let eye = at - vec2(0.23, 0.0);
    layers(&[
        (flat::blend(arms, head, 0.08), ramp(&[(-0.8, 0xff8a68), (0.8, 0xc02848)], at.y)),
        (flat::circle(eye, 0.18).max(eye.y - 0.06 - 0.55 * eye.x), rgb(0xffe860)),
        (ellipse(eye + vec2(0.0, 0.04), vec2(0.035, 0.1)), rgb(0x10081a)),
    ])
}

fn kelp(at: Vec2) -> Vec4 {
    let frond = |x: f32, height: f32, color: u32| {
        let wavy = vec2(at.x - x + 0.08 * (7.0 * at.y + 9.0 * x).sin(), at.y + 0.9 - height);
        (ellipse(wavy, vec2(0.19, height)), rgb(color))
    };
    layers(&[frond(-0.45, 0.7, 0xc88a28), frond(0.45, 0.75, 0xc88a28), frond(0.0, 0.9, 0xf0b840)])
}

fn angler(at: Vec2) -> Vec4 {
    let mouth = ellipse(at + vec2(0.0, 0.4), vec2(0.52, 0.26));
    let tooth = 0.24 * (2.0 * (at.x * 5.0).rem_euclid(1.0) - 1.0).abs().powi(2);
    layers(&[
        (flat::line(at, vec2(0.0, 0.2), vec2(0.25, 0.7), 0.03), rgb(0x9a88b0)),
        (ellipse(at + vec2(0.0, 0.22), vec2(0.72, 0.62)), rgb(0x7a6890)),
        (mouth, rgb(0x280818)),
        ((mouth + 0.02).max(-mouth - tooth), Vec3::ONE),
        (flat::circle(vec2(at.x.abs() - 0.32, at.y - 0.08), 0.1), rgb(0xc8f8ff)),
        (flat::circle(at - vec2(0.3, 0.74), 0.16), rgb(0x90ffb0)),
    ])
}

/// It is pale, and the game tints it.
fn medal(at: Vec2) -> Vec4 {
    let disc = at + vec2(0.0, 0.25);
    let ribbon = flat::line(vec2(at.x.abs(), at.y), vec2(0.05, 0.2), vec2(0.36, 0.78), 0.16);
    layers(&[
        (ribbon, Vec3::splat(0.4)),
        (flat::circle(disc, 0.66), Vec3::ONE),
        (flat::circle(disc, 0.54), Vec3::splat(0.55)),
        (flat::star(disc, 5, 0.17, 0.38) - 0.05, Vec3::ONE),
    ])
}
