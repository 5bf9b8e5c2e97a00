use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use plugin_api::wire::Eye;

const NEAR: f32 = 0.1;

/// One look at a scene. A mirror or a split screen is another view of the same scene.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// May include a reflection.
    pub world_to_eye: Mat4,
    pub projection: Mat4,
    /// Only points `p` with `plane · (p, 1) >= 0` are drawn.
    pub clip_plane: Option<Vec4>,
    /// The rectangle of the target to fill, in pixels from its top left.
    pub corner: UVec2,
    pub size: UVec2,
}

impl View {
    /// Fills a target of this size.
    pub fn new(eye: &Eye, size: UVec2) -> Self {
        let aspect = size.x.max(1) as f32 / size.y.max(1) as f32;
        Self {
            world_to_eye: Mat4::from_rotation_translation(eye.rotation, eye.position).inverse(),
            projection: glam::camera::rh::proj::opengl::perspective(
                eye.fov_degrees.to_radians(),
                aspect,
                NEAR,
                eye.far,
            ),
            clip_plane: None,
            corner: UVec2::ZERO,
            size,
        }
    }

    pub fn position(&self) -> Vec3 {
        self.world_to_eye.inverse().w_axis.truncate()
    }

    pub fn world_to_clip(&self) -> Mat4 {
        self.projection * self.world_to_eye
    }

    /// The direction of the ray through a point of the view, in pixels from its top left.
    pub fn ray_through(&self, pixel: Vec2) -> Vec3 {
        let clip = (pixel / self.size.as_vec2() * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let in_eye = self.projection.inverse().project_point3(clip.extend(-1.0));
        self.world_to_eye.inverse().transform_vector3(in_eye).normalize()
    }

    pub(crate) fn is_mirrored(&self) -> bool {
        self.world_to_eye.determinant() < 0.0
    }
}
