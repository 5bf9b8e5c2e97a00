use glam::camera::rh::proj::opengl;
use glam::{IVec2, Mat4, UVec2, Vec2, Vec3, Vec4};
use plugin_api::wire::Eye;

pub(crate) const NEAR: f32 = 0.1;

/// Pixels or cells, counted from the bottom left. `max` is just outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub min: IVec2,
    pub max: IVec2,
}

impl Rect {
    pub fn sized(size: UVec2) -> Self {
        Self { min: IVec2::ZERO, max: size.as_ivec2() }
    }

    pub fn size(&self) -> IVec2 {
        (self.max - self.min).max(IVec2::ZERO)
    }

    pub fn is_empty(&self) -> bool {
        self.size().min_element() == 0
    }

    pub fn and(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn or(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The least part of it that holds a range of clip space, from -1 to 1.
    pub fn part(&self, [min, max]: [Vec2; 2]) -> Self {
        let at =
            |clip: Vec2| (clip.clamp(Vec2::NEG_ONE, Vec2::ONE) + 1.0) / 2.0 * self.size().as_vec2();
        Self {
            min: self.min + at(min).floor().as_ivec2(),
            max: self.min + at(max).ceil().as_ivec2(),
        }
    }

    pub fn points(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..self.max.y)
            .flat_map(move |y| (self.min.x..self.max.x).map(move |x| IVec2::new(x, y)))
    }
}

/// One look at a scene. A mirror or a split screen is another view of the same scene.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// May include a reflection.
    pub world_to_eye: Mat4,
    pub projection: Mat4,
    /// Only points `p` with `plane · (p, 1) >= 0` are drawn.
    pub clip_plane: Option<Vec4>,
    /// The rectangle of the target to fill, in pixels from its top left.
    pub corner: IVec2,
    pub size: UVec2,
    /// Whether it is through the player's own eyes, rather than a mirror or an extra viewport.
    pub is_direct: bool,
}

impl View {
    /// Fills a target of this size.
    pub fn new(eye: &Eye, size: UVec2) -> Self {
        let aspect = size.x.max(1) as f32 / size.y.max(1) as f32;
        let projection = match eye.height.map(|height| height / 2.0) {
            Some(up) => opengl::orthographic(-up * aspect, up * aspect, -up, up, NEAR, eye.far),
            None => opengl::perspective(eye.fov_degrees.to_radians(), aspect, NEAR, eye.far),
        };
        Self {
            world_to_eye: Mat4::from_rotation_translation(eye.rotation, eye.position).inverse(),
            projection,
            clip_plane: None,
            corner: IVec2::ZERO,
            size,
            is_direct: true,
        }
    }

    pub fn position(&self) -> Vec3 {
        self.world_to_eye.inverse().w_axis.truncate()
    }

    pub fn world_to_clip(&self) -> Mat4 {
        self.projection * self.world_to_eye
    }

    /// The projection to draw with. ES has no clip planes, so this has its near plane on the clip
    /// plane, and its far plane tilted to just hold what the usual one does.
    pub(crate) fn clipping_projection(&self) -> Mat4 {
        let Some(plane) = self.clip_plane else { return self.projection };
        let plane = self.world_to_eye.inverse().transpose() * plane;
        let unprojection = self.projection.inverse();
        let in_clip_space = unprojection.transpose() * plane;
        let furthest = in_clip_space.signum().with_w(1.0).dot(in_clip_space).max(1e-9);
        let mut rows = self.projection.transpose();
        rows.z_axis = plane * (2.0 / furthest) - rows.w_axis;
        rows.transpose()
    }

    /// The origin and direction of the ray through a point, in pixels from the view's top left.
    pub fn ray_through(&self, pixel: Vec2) -> (Vec3, Vec3) {
        let clip = (pixel / self.size.as_vec2() * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        let (origin, direction) = self.ray(clip);
        (origin, direction.normalize())
    }

    /// The ray through a point of clip space. Its direction gains a depth of 1.
    pub(crate) fn ray(&self, clip: Vec2) -> (Vec3, Vec3) {
        let aside = clip / self.zoom();
        let (origin, direction) = match self.is_flat() {
            true => (aside.extend(0.0), Vec3::NEG_Z),
            false => (Vec3::ZERO, aside.extend(-1.0)),
        };
        let to_world = self.world_to_eye.inverse();
        (to_world.transform_point3(origin), to_world.transform_vector3(direction))
    }

    /// What the projection multiplies X and Y by.
    pub(crate) fn zoom(&self) -> Vec2 {
        Vec2::new(self.projection.x_axis.x, self.projection.y_axis.y)
    }

    /// How wide a pixel is in the world, so far from the eye.
    pub(crate) fn pixel_width(&self, depth: f32) -> f32 {
        (if self.is_flat() { 2.0 } else { 2.0 * depth }) / (self.zoom().y * self.size.y as f32)
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.projection.w_axis.w != 0.0
    }

    pub(crate) fn is_mirrored(&self) -> bool {
        self.world_to_eye.determinant() * self.zoom().x < 0.0
    }

    /// What a mirror shows whose front is the positive side of this plane.
    pub(crate) fn reflected(&self, plane: Vec4) -> Self {
        /// Keeps out what lies in the mirror's own plane.
        const CLEARANCE: f32 = 1e-3;
        let normal = plane.with_w(0.0);
        let [x, y, z, w] = [0, 1, 2, 3].map(|axis| Vec4::AXES[axis] - 2.0 * plane[axis] * normal);
        Self {
            world_to_eye: self.world_to_eye * Mat4::from_cols(x, y, z, w),
            clip_plane: Some(plane - Vec4::W * CLEARANCE),
            is_direct: false,
            ..*self
        }
    }

    pub(crate) fn viewport(&self, target: UVec2) -> Rect {
        let min = IVec2::new(self.corner.x, target.y as i32 - self.corner.y - self.size.y as i32);
        Rect { min, max: min + self.size.as_ivec2() }
    }
}
