//! The two sums in collision whose last bit depends on their order.
//!
//! Recordings from release 1.0 hold the results of the order in which glam's SSE2 code adds up.
//! That order is written out here, so that every processor follows it.

use glam::{Quat, Vec4};
use parry3d::math::Pose;

pub fn normalized(rotation: [f32; 4]) -> Quat {
    let [xx, yy, zz, ww] = rotation.map(|part| part * part);
    Quat::from_vec4(Vec4::from(rotation) / ((xx + zz) + (yy + ww)).sqrt())
}

/// Where `b` is, as seen from `a`.
pub fn relative(a: &Pose, b: &Pose) -> Pose {
    let back = a.rotation.inverse();
    Pose::from_parts(back * (b.translation - a.translation), product(back, b.rotation))
}

fn product(a: Quat, b: Quat) -> Quat {
    Quat::from_xyzw(
        (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
        (a.w * b.y - a.x * b.z) + (a.y * b.w + a.z * b.x),
        (a.w * b.z + a.x * b.y) + (a.z * b.w - a.y * b.x),
        (a.w * b.w - a.x * b.x) + (-a.y * b.y - a.z * b.z),
    )
}
