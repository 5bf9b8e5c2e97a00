//! The uniform block that every shader has.

use glam::Vec4;

use super::Job;
use super::lights::{linear, rgb};
use crate::gl::Buffer;
use crate::view::Rect;
use crate::{Error, View};

/// Fog leaves two to the power of minus this at its distance: under 2%.
const FOG_HALVINGS: f32 = 5.8;

impl Job<'_> {
    /// In the order of `cab_Stage`.
    pub(super) fn stage(&self, view: &View, viewport: Rect, bounces: u8) -> Result<Buffer, Error> {
        let (stage, [top, horizon, bottom]) = (&self.scene.stage, self.gradient);
        let eye_to_world = view.world_to_eye.inverse();
        let matrices = [
            view.world_to_eye,
            view.projection,
            view.world_to_clip(),
            eye_to_world,
            self.world_to_shadow,
        ];
        // Each mirror fades a little more, so that the last, which is only haze, is no sudden wall.
        let dimness = (f32::from(bounces) / f32::from(self.quality.budget().bounces)).powi(3);
        let vectors = [
            view.clip_plane.unwrap_or(Vec4::W),
            view.position().extend(self.scene.time),
            (-stage.sun_direction).extend(self.shadow_texel),
            linear(stage.sun_color).extend(view.is_flat().into()),
            linear(stage.ambient).extend(eye_to_world.determinant().signum()),
            stage
                .fog_color
                .map_or(horizon, rgb)
                .extend(-FOG_HALVINGS / stage.fog_distance.max(1e-3).powi(2)),
            top.extend(stage.sky.stars),
            horizon.extend(stage.sky.clouds),
            bottom.extend(dimness),
            Vec4::from((view.size.as_vec2(), viewport.min.as_vec2())),
        ];
        let mut numbers = matrices.map(|matrix| matrix.to_cols_array()).concat();
        numbers.extend(vectors.map(|vector| vector.to_array()).as_flattened());
        Buffer::uniforms(&self.tools.gl, bytemuck::cast_slice(&numbers))
    }
}
