//! Signed distances to solids, for [`Clay`](super::Clay). Subtract from `at` to move one, turn `at`
//! to turn it, and use `at.with_x(at.x.abs())` for a pair.

use glam::{FloatExt, Vec3, Vec3Swizzles, vec2};

use super::flat;

/// A ball at the origin.
pub fn sphere(at: Vec3, radius: f32) -> f32 {
    at.length() - radius
}

/// A stretched ball. The distance is exact only near the surface.
pub fn ellipsoid(at: Vec3, radii: Vec3) -> f32 {
    let (reach, slope) = ((at / radii).length(), (at / (radii * radii)).length());
    if slope > 0.0 { reach * (reach - 1.0) / slope } else { -radii.min_element() }
}

/// A limb, horn or tail: a rod with round ends whose radius changes along it.
pub fn limb(at: Vec3, from: Vec3, to: Vec3, from_radius: f32, to_radius: f32) -> f32 {
    let along = ((at - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE))
        .clamp(0.0, 1.0);
    at.distance(from.lerp(to, along)) - from_radius.lerp(to_radius, along)
}

/// A box that reaches `half` each way from the origin, with edges of `radius`.
pub fn cuboid(at: Vec3, half: Vec3, radius: f32) -> f32 {
    let past = at.abs() - half + radius;
    past.max(Vec3::ZERO).length() + past.max_element().min(0.0) - radius
}

/// A cylinder along Y, with rims of `rounding`.
pub fn cylinder(at: Vec3, radius: f32, half_height: f32, rounding: f32) -> f32 {
    flat::rectangle(vec2(at.xz().length(), at.y), vec2(radius, half_height), rounding)
}

/// A ring round Y.
pub fn torus(at: Vec3, radius: f32, tube_radius: f32) -> f32 {
    vec2(at.xz().length() - radius, at.y).length() - tube_radius
}
