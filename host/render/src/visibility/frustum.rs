use cabinet_scene::Aabb;
use glam::{Mat4, Vec2, Vec3A, Vec4, Vec4Swizzles};
use wide::f32x8;

use crate::View;

/// The planes around what a view can see, each with its positive side inwards. They are tested
/// together, each in a lane of its own.
pub struct Frustum {
    normals: [f32x8; 3],
    offsets: f32x8,
}

impl Frustum {
    /// For a range of the view's clip space.
    pub fn new(view: &View, [min, max]: [Vec2; 2]) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| view.world_to_clip().row(row));
        let (left, right, bottom, top) =
            (x - min.x * w, max.x * w - x, y - min.y * w, max.y * w - y);
        // All of space is on the positive side of W.
        let planes =
            [left, right, bottom, top, w + z, w - z, view.clip_plane.unwrap_or(Vec4::W), Vec4::W];
        let lanes = |part: usize| f32x8::from(planes.map(|plane| plane[part]));
        Self { normals: [0, 1, 2].map(lanes), offsets: lanes(3) }
    }

    #[inline]
    pub fn touches(&self, bounds: &Aabb) -> bool {
        self.is_inside(bounds.centre, bounds.half)
    }

    /// Whether all of a box is within it.
    pub fn holds(&self, bounds: &Aabb) -> bool {
        self.is_inside(bounds.centre, -bounds.half)
    }

    #[inline]
    fn is_inside(&self, centre: Vec3A, leeway: Vec3A) -> bool {
        let [x, y, z] = self.normals;
        let height = x * centre.x + y * centre.y + z * centre.z;
        let reach = x.abs() * leeway.x + y.abs() * leeway.y + z.abs() * leeway.z;
        (height + reach + self.offsets).simd_ge(f32x8::ZERO).all()
    }

    /// The range of clip space that a box covers, which is empty if it is behind the eye.
    pub fn cover(world_to_clip: &Mat4, bounds: &Aabb) -> [Vec2; 2] {
        let centre = *world_to_clip * bounds.centre.extend(1.0);
        let [x, y, z] = [0, 1, 2].map(|axis| world_to_clip.col(axis) * bounds.half[axis]);
        let (low, high) = (centre - z, centre + z);
        let corners = [
            low - y - x,
            low - y + x,
            low + y - x,
            low + y + x,
            high - y - x,
            high - y + x,
            high + y - x,
            high + y + x,
        ];
        let ahead = corners.map(|corner| corner.z + corner.w);
        let mut range = [Vec2::MAX, Vec2::MIN];
        let mut take = |point: Vec4| {
            let on_screen = point.xy() / point.w;
            range = [range[0].min(on_screen), range[1].max(on_screen)];
        };
        for (index, corner) in corners.into_iter().enumerate() {
            if ahead[index] >= 0.0 {
                take(corner);
                continue;
            }
            // Where its edges come through the near plane.
            for other in
                [index ^ 1, index ^ 2, index ^ 4].into_iter().filter(|other| ahead[*other] >= 0.0)
            {
                take(corner.lerp(corners[other], ahead[index] / (ahead[index] - ahead[other])));
            }
        }
        range
    }
}
