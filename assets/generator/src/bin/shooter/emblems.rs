//! The pictures of the menu between floors: one for each perk, and the medals.

use cabinet_art::prelude::*;

use crate::signs::{flat_skull, heart};

type Shape = fn(Vec2) -> f32;

pub const PERKS: &[(&str, Shape)] = &[
    ("vigour", |at| heart(at).max(-cross(at - Vec2::Y * 0.05, 0.28))),
    ("leech", |at| drop(at).max(-cross(at + Vec2::Y * 0.22, 0.22))),
    ("quick-hands", |at| {
        [-0.45, 0.0, 0.45].map(|x| bullet((at - Vec2::X * x) * 1.3)).into_iter().fold(1.0, f32::min)
    }),
    ("heavy-shot", |at| bullet(Vec2::from_angle(0.7).rotate(at) * vec2(0.55, 0.85))),
    ("fleet", |at| chevron(at - Vec2::X * 0.3).min(chevron(at + Vec2::X * 0.25))),
    ("ram", |at| chevron(at + Vec2::X * 0.45).min(flat::star(at - Vec2::X * 0.35, 7, 0.22, 0.48))),
    ("scavenger", |at| {
        let tie = flat::polygon(at, &[vec2(0.0, 0.2), vec2(0.32, 0.7), vec2(-0.32, 0.7)]);
        flat::circle(at + Vec2::Y * 0.2, 0.55).min(tie).max(-bullet((at + Vec2::Y * 0.2) * 1.9))
    }),
    ("thick-hide", |at| shield(at).max(0.04 - (shield(at) + 0.16).abs())),
    ("volatile", |at| flat::star(at, 9, 0.55, 0.88).max(-flat_skull(at * 1.9))),
    ("fireproof", |at| shield(at).max(-drop(at * 1.7))),
    ("dowser", |at| {
        let lids = flat::circle(at.with_y(at.y.abs() + 0.55), 1.0);
        lids.max(0.07 - flat::circle(at, 0.28).abs())
    }),
    ("last-rites", |at| {
        let ring = flat::circle(at - Vec2::Y * 0.42, 0.27).abs() - 0.08;
        ring.min(flat::line(at, vec2(-0.42, 0.05), vec2(0.42, 0.05), 0.09)).min(flat::line(
            at,
            Vec2::ZERO,
            Vec2::Y * -0.68,
            0.1,
        ))
    }),
];

fn cross(at: Vec2, reach: f32) -> f32 {
    flat::rectangle(at, vec2(reach, 0.08), 0.0).min(flat::rectangle(at, vec2(0.08, reach), 0.0))
}

fn drop(at: Vec2) -> f32 {
    let point = flat::polygon(at, &[vec2(0.0, 0.8), vec2(0.44, 0.02), vec2(-0.44, 0.02)]);
    flat::circle(at + Vec2::Y * 0.22, 0.5).min(point)
}

fn bullet(at: Vec2) -> f32 {
    flat::line(at, Vec2::Y * -0.9, Vec2::Y * 0.45, 0.2)
        .max(-0.62 - at.y)
        .max(0.03 - (at.y - 0.15).abs())
}

pub fn chevron(at: Vec2) -> f32 {
    flat::line(at.with_y(at.y.abs()), vec2(0.22, 0.0), vec2(-0.2, 0.5), 0.12)
}

fn shield(at: Vec2) -> f32 {
    flat::circle(vec2(at.x.abs() + 0.5, (at.y - 0.2).min(0.0)), 1.12)
        .max(at.y - 0.68 + 0.25 * at.x.abs())
}

/// A raised shape on a rimmed disc.
fn coin(shape: impl Fn(Vec2) -> f32 + Sync, [ground, raised]: [u32; 2]) -> Canvas {
    Canvas::sprite(96, |at| {
        let figure = |at: Vec2| shape(at / 0.78).min(flat::circle(at, 0.92).abs() - 0.04);
        let shadow = 1.0 - 0.7 * flat::fill(figure(at + vec2(-0.04, 0.06)), 0.03);
        let face = rgb(raised) * (0.75 + 0.25 * (6.0 * at.y).round() / 6.0);
        (rgb(ground) * shadow)
            .lerp(face, flat::fill(figure(at), 0.02))
            .extend(flat::fill(at.length() - 0.96, 0.02))
    })
}

pub fn perk(shape: Shape) -> Canvas {
    coin(shape, [0x3c2028, 0xffc878])
}

/// Bronze has one star, silver two and gold three.
pub fn medal(stars: u8) -> Canvas {
    let colors = [[0x6c3818, 0xe8985c], [0x586070, 0xf0f4ff], [0x9c6810, 0xffe870]];
    let (count, size) = (f32::from(stars), [0.75, 0.48, 0.44][usize::from(stars - 1)]);
    let star = |at: Vec2, number: u8| {
        let place =
            Vec2::from_angle(TAU * f32::from(number) / count + 0.52 * f32::from(stars == 3))
                * 0.46
                * (count - 1.0).min(1.0);
        flat::star(at - place, 5, 0.45 * size, size)
    };
    coin(
        |at| (0..stars).map(|number| star(at, number)).fold(1.0, f32::min),
        colors[usize::from(stars - 1)],
    )
}
