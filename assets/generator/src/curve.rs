//! Smooth ways from one value to the next.

use std::ops::{Add, Mul};

/// 0 at `from`, 1 at `to`, and an S between. `from` may be the greater.
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A Catmull-Rom curve through evenly spaced numbers or vectors, as `t` runs from 0 to 1.
pub fn spline<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(points: &[T], t: f32) -> T {
    let last = points.len() - 1;
    let along = t.clamp(0.0, 1.0) * last as f32;
    let (span, t) = (along as usize, along.fract());
    let point = |offset: isize| points[span.saturating_add_signed(offset).min(last)];
    point(-1) * (t * (t * (1.0 - 0.5 * t) - 0.5))
        + point(0) * (t * t * (1.5 * t - 2.5) + 1.0)
        + point(1) * (t * (t * (2.0 - 1.5 * t) + 0.5))
        + point(2) * (t * t * 0.5 * (t - 1.0))
}
