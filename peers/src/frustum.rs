//! The camera's matrix, and what it sees.

use glam::camera::rh::{proj, view};
use glam::{Mat4, Vec3, Vec4};

use crate::{FOV_DEGREES, NEAR, SIZE};

pub struct Frustum {
    pub eye: Vec3,
    pub world_to_clip: Mat4,
    planes: [Vec4; 6],
}

impl Frustum {
    pub fn new(eye: Vec3, target: Vec3, far: f32) -> Self {
        let aspect = SIZE[0] as f32 / SIZE[1] as f32;
        let world_to_clip = proj::opengl::perspective(FOV_DEGREES.to_radians(), aspect, NEAR, far)
            * view::look_at_mat4(eye, target, Vec3::Y);
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| world_to_clip.row(row));
        let planes = [w + x, w - x, w + y, w - y, w + z, w - z];
        Self { eye, world_to_clip, planes: planes.map(|plane| plane / plane.truncate().length()) }
    }

    #[inline]
    pub fn touches_ball(&self, centre: Vec3, radius: f32) -> bool {
        self.planes.iter().all(|plane| plane.dot(centre.extend(1.0)) > -radius)
    }

    /// `half` is half of its size along each of the world's axes.
    #[inline]
    pub fn touches_box(&self, centre: Vec3, half: Vec3) -> bool {
        let reach = |plane: &Vec4| plane.truncate().abs().dot(half);
        self.planes.iter().all(|plane| plane.dot(centre.extend(1.0)) > -reach(plane))
    }
}
