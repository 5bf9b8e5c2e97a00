//! The sun's shadows: one map, around what the camera looks at.

use cabinet_media::Alpha;
use glam::{Mat4, Quat, UVec2, Vec2, Vec3};
use plugin_api::wire::{Eye, Facing, Finish};

use super::Job;
use super::lights::rgb;
use super::list::List;
use super::objects::Role;
use crate::gl::{Blend, Faces, Filter, Format, State};
use crate::programs::{Switches, Unit};
use crate::uploads::Purpose;
use crate::visibility::{self, VisibleObject};
use crate::{Error, Quality, View};

/// What is fainter than this casts no shadow.
const LEAST_OPACITY: f32 = 0.25;
/// The map's width changes only in steps of this factor, so that edges do not crawl.
const SIZE_STEP: f32 = 1.25;

impl Job<'_> {
    pub(super) fn cast_shadows(&mut self, camera: &View) -> Result<(), Error> {
        let stage = &self.scene.stage;
        let wanted = stage.shadows.unwrap_or(self.quality > Quality::Low);
        if !wanted || rgb(stage.sun_color) == Vec3::ZERO {
            return Ok(());
        }
        let side = self.quality.budget().shadow_side;
        let subject = stage.eye.height.unwrap_or(1.3 * stage.eye.focus);
        let radius = (0.65 * stage.shadow_reach).max(subject);
        let radius = SIZE_STEP.powf(radius.log(SIZE_STEP).ceil());
        self.shadow_texel = 2.0 * radius / side as f32;

        let (origin, forward) = camera.ray(Vec2::ZERO);
        let centre = origin + forward * stage.eye.focus.max(0.4 * stage.shadow_reach);
        let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, stage.sun_direction);
        // Moving by whole texels keeps edges still too.
        let centre = (rotation.inverse() * centre / self.shadow_texel).round() * self.shadow_texel;
        let position = rotation * (centre + Vec3::Z * 4.0 * radius);
        let eye =
            Eye { position, rotation, far: 7.0 * radius, height: Some(2.0 * radius), ..stage.eye };
        let view = View { is_direct: false, ..View::new(&eye, UVec2::splat(side)) };

        let map = self.tools.uploads.target(Purpose::Shadows, Format::Depth, view.size)?;
        let setting = self.setting(&view, &map, 0)?;
        map.clear(map.whole(), [0.0; 3]);
        setting.enter();
        let mut casters = visibility::within(self.scene, &view);
        casters.retain(casts);
        let faces = Faces { both: true, ..setting.state.faces };
        let state = State { blend: Blend::Keep, biased: true, faces, ..setting.state };
        let casters = List::near_first(&self.tools.gl, &casters, &setting)?;
        self.objects(&casters, Role::Shadow, &setting, state)?;

        if let Some(depth) = &map.depth {
            self.tools.uploads.bind(depth, Unit::Shadows as u32, Filter::Shadow, true)?;
        }
        let to_texture =
            Mat4::from_translation(Vec3::splat(0.5)) * Mat4::from_scale(Vec3::splat(0.5));
        self.world_to_shadow = to_texture * view.world_to_clip();
        self.switches |= Switches::SHADOWED;
        Ok(())
    }
}

fn casts(object: &VisibleObject) -> bool {
    let (batch, style) = (object.batch, object.batch.style);
    // A soft sprite would cast its whole rectangle.
    let is_soft_card = batch.alpha == Alpha::Blend && style.facing != Facing::Fixed;
    matches!(style.finish, Finish::Lit | Finish::Mirror)
        && !style.no_shadow
        && !is_soft_card
        && object.instance.color[3] >= LEAST_OPACITY
}
