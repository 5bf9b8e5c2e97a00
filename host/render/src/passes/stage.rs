//! The uniform block that every shader has.

use std::rc::Rc;

use glam::{Vec3, Vec4};

use super::Job;
use super::lights::{linear, rgb};
use crate::gl::Buffer;
use crate::view::Rect;
use crate::{Error, View};

/// Fog leaves two to the power of minus this at its distance: under 2%.
const FOG_HALVINGS: f32 = 5.8;
const MOST_CASCADES: usize = 4;

impl Job<'_> {
    /// In the order of `cab_Stage`.
    pub(super) fn stage(
        &mut self,
        view: &View,
        viewport: Rect,
        bounces: u8,
    ) -> Result<Rc<Buffer>, Error> {
        let (stage, [top, horizon, bottom]) = (&self.scene.stage, self.air.gradient);
        let (eye_to_world, projection) = (view.world_to_eye.inverse(), view.clipping_projection());
        let matrices = [
            view.world_to_eye,
            projection,
            projection * view.world_to_eye,
            eye_to_world,
            self.cascades.world_to_sun,
        ];
        let mut cascades = self.cascades.maps.clone();
        cascades.resize(MOST_CASCADES, [Vec4::ZERO; 2]);
        // Each mirror fades a little more, so that the last, which is only haze, is no sudden wall.
        let dimness = (f32::from(bounces) / f32::from(self.quality.budget().bounces)).powi(3);
        let (unprojection, fog) = (projection.inverse(), stage.fog_color.map_or(horizon, rgb));
        let fog_rate = -FOG_HALVINGS / stage.fog_distance.max(1e-3).powi(2);
        let vectors = [
            unprojection.row(2),
            unprojection.row(3),
            view.position().extend(self.scene.time),
            (-stage.sun_direction).extend(self.cascades.maps.len() as f32),
            linear(stage.sun_color).extend(view.is_flat().into()),
            self.air.ambient.extend(eye_to_world.determinant().signum()),
            fog.extend(if stage.fog_distance > 0.0 { fog_rate } else { 0.0 }),
            top.extend(stage.sky.stars),
            horizon.extend(stage.sky.clouds),
            bottom.extend(dimness),
            self.air.fill.extend(self.air.gain),
            (0.7 * fog).min(Vec3::splat(0.45)).extend(self.lamp_grid.groups as f32),
            self.lamp_grid.centre.extend(self.lamp_grid.scale),
            Vec4::from((view.size.as_vec2(), viewport.min.as_vec2())),
        ];
        let parts: [&[u8]; 3] = [
            bytemuck::cast_slice(&matrices),
            bytemuck::cast_slice(&cascades),
            bytemuck::cast_slice(&vectors),
        ];
        self.tools.uploads.uniforms.write(&parts.concat())
    }
}
