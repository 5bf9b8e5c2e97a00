//! Signed distances to flat shapes: below zero is inside. `min` joins two, `a.max(-b)` cuts one from
//! another, `abs` outlines one, and subtracting rounds and fattens it.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::smoothstep;

/// A disc at the origin.
pub fn circle(at: Vec2, radius: f32) -> f32 {
    at.length() - radius
}

/// A rectangle that reaches `half` each way from the origin, with corners of `radius`.
pub fn rectangle(at: Vec2, half: Vec2, radius: f32) -> f32 {
    let past = at.abs() - half + radius;
    past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - radius
}

/// A stroke with round ends.
pub fn line(at: Vec2, from: Vec2, to: Vec2, radius: f32) -> f32 {
    let along = ((at - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE))
        .clamp(0.0, 1.0);
    at.distance(from.lerp(to, along)) - radius
}

/// Any polygon, concave ones too.
pub fn polygon(at: Vec2, corners: &[Vec2]) -> f32 {
    let (mut distance, mut sign) = (f32::MAX, 1.0);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        distance = distance.min(line(at, from, to, 0.0));
        if (from.y > at.y) != (to.y > at.y)
            && ((to - from).perp_dot(at - from) > 0.0) == (to.y > from.y)
        {
            sign = -sign;
        }
    }
    distance * sign
}

/// A star with one of its points straight up.
pub fn star(at: Vec2, points: u32, inner: f32, outer: f32) -> f32 {
    let wedge = TAU / points as f32;
    let angle = ((at.x.atan2(at.y) + wedge / 2.0).rem_euclid(wedge) - wedge / 2.0).abs();
    let folded = Vec2::from_angle(angle) * at.length();
    let (tip, notch) = (vec2(outer, 0.0), Vec2::from_angle(wedge / 2.0) * inner);
    line(folded, tip, notch, 0.0).copysign((folded - tip).perp_dot(notch - tip))
}

/// Joins two distances, flat or solid, with a fillet of about `radius`.
pub fn blend(a: f32, b: f32, radius: f32) -> f32 {
    let overlap = (1.0 - (a - b).abs() / radius).max(0.0);
    a.min(b) - overlap * overlap * radius / 4.0
}

/// 1 inside a shape and 0 outside, with an edge that is `softness` wide.
pub fn fill(distance: f32, softness: f32) -> f32 {
    smoothstep(softness / 2.0, -softness / 2.0, distance)
}

/// 1 inside a shape, falling away like a halo to 0 at `reach` outside.
pub fn glow(distance: f32, reach: f32) -> f32 {
    (1.0 - distance / reach).clamp(0.0, 1.0).powi(3)
}
