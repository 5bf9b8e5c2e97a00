//! Makes one surface of boxes that touch.
//!
//! The way out of a box may be through a face that its neighbour hides, and a body that took it
//! would catch on the seam. So the box is first grown into its neighbours, as far as they fill the
//! room behind that face.

use glam::{Vec2, Vec3};
use parry3d::bounding_volume::Aabb;
use parry3d::query::Ray;
use plugin_api::abi::Collider;

use crate::pair::{self, Touch};
use crate::shaped::Shaped;

/// Boxes with a gap of less than this between them touch.
pub const SEAM: f32 = 0.002;
/// Three faces can meet at a corner.
const ROUNDS: usize = 3;

/// Whether `other` may be one surface with a box, as `body` meets it.
pub fn continues(block: Shaped<'_>, other: Shaped<'_>, body: Shaped<'_>) -> bool {
    let is_apart = || {
        let overlap = pair::overlap((block, Vec3::ZERO), (other, Vec3::ZERO), 0.0);
        overlap.is_none_or(|touch| touch.depth < SEAM)
    };
    let shares_an_axis = || {
        let turn = block.pose(Vec3::ZERO).rotation.inverse() * other.pose(Vec3::ZERO).rotation;
        Vec3::AXES.iter().any(|axis| (turn * *axis).abs().max_element() > 1.0 - 1e-6)
    };
    other.shape == Collider::CUBOID
        && !other.has(Collider::TRIGGER)
        && other.heading == block.heading
        && pair::interact(&body, &other)
        && shares_an_axis()
        // Two that have run into each other are two things.
        && (!pair::collide(&block, &other) || is_apart())
}

/// `touch` is that of `body` with `block` alone. Nothing comes back if it met only a hidden face.
pub fn smoothed(
    mut touch: Touch,
    body: Shaped<'_>,
    block: Shaped<'_>,
    neighbours: &[Shaped<'_>],
) -> Option<Touch> {
    let (mut grown, time) = (*block, touch.time);
    for _ in 0..ROUNDS {
        let before = grown;
        let normal = block.pose(Vec3::ZERO).rotation.inverse() * touch.normal;
        let back = (Vec3::from(body.motion) - Vec3::from(block.motion)) * (touch.time - 1.0);
        for axis in (0..3).filter(|axis| normal[*axis].abs() > 1e-3) {
            let (pose, outwards) = (Shaped::plain(&grown).pose(Vec3::ZERO), normal[axis].signum());
            let seen = body.with_shape(|it| it.compute_aabb(&pose.inv_mul(&body.pose(back))));
            if let Some(reach) = filled_behind(&grown, (axis, outwards), seen, neighbours) {
                let shift = pose.rotation * Vec3::AXES[axis] * (outwards * reach / 2.0);
                grown.position = (pose.translation + shift).into();
                grown.size[axis] += reach / 2.0;
            }
        }
        if grown == before {
            break;
        }
        touch = pair::touch(body, Shaped::plain(&grown))?;
    }
    // A neighbour that the body met first must stay first.
    Some(Touch { time: touch.time.max(time), ..touch })
}

/// How far the neighbours fill the room behind the part of a face that is within `seen`.
fn filled_behind(
    block: &Collider,
    (axis, outwards): (usize, f32),
    seen: Aabb,
    neighbours: &[Shaped<'_>],
) -> Option<f32> {
    let (pose, half) = (Shaped::plain(block).pose(Vec3::ZERO), Vec3::from(block.size));
    let inner = (half - SEAM).max(Vec3::ZERO);
    let [least, most] = [seen.mins, seen.maxs].map(|corner| corner.clamp(-inner, inner));
    let direction = pose.rotation * Vec3::AXES[axis] * outwards;
    let depth_at = |share: Vec2| {
        let mut point = Vec3::ZERO;
        point[axis] = (half[axis] + SEAM) * outwards;
        for (other, share) in [((axis + 1) % 3, share.x), ((axis + 2) % 3, share.y)] {
            point[other] = least[other] + (most[other] - least[other]) * share;
        }
        let ray = Ray::new(pose * point, direction);
        let depth = |other: &Shaped<'_>| {
            let pose = other.pose(Vec3::ZERO);
            other.with_shape(|shape| {
                let is_inside = shape.contains_point(&pose, ray.origin);
                is_inside.then(|| shape.cast_ray(&pose, &ray, f32::MAX, false))?
            })
        };
        neighbours.iter().filter_map(depth).reduce(f32::max)
    };
    let shares = [Vec2::splat(0.5), Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
    shares.into_iter().try_fold(f32::MAX, |least, share| Some(least.min(depth_at(share)? + SEAM)))
}
