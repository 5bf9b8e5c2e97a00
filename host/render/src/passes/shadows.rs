//! The sun's shadows. Each cascade is a disc ahead of the camera, whose size stays the same however
//! that turns, and which moves by whole texels. So no edge crawls.

use cabinet_media::Alpha;
use glam::{IVec2, Mat4, Quat, UVec2, Vec2, Vec3};
use plugin_api::wire::{Eye, Facing, Finish};

use super::lights::rgb;
use super::list::List;
use super::role::Role;
use super::{Job, Setting};
use crate::gl::{Bias, Blend, Faces, Filter, Format, State};
use crate::programs::{Switches, Unit};
use crate::uploads::Purpose;
use crate::view::NEAR;
use crate::visibility::{self, VisibleObject};
use crate::{Error, Quality, Target, View};

/// What is fainter than this casts no shadow.
const LEAST_OPACITY: f32 = 0.25;
/// A map's width changes only in steps of this factor.
const SIZE_STEP: f32 = 1.25;
/// How much wider each cascade is than the last.
const GROWTH: f32 = 4.0;

/// A cascade's radius, and how far ahead of the camera its centre is.
type Disc = (f32, f32);

impl Job<'_> {
    pub(super) fn cast_shadows(&mut self, camera: &View) -> Result<(), Error> {
        let stage = &self.scene.stage;
        let wanted = stage.shadows.unwrap_or(self.quality > Quality::Low);
        if !wanted || rgb(stage.sun_color) == Vec3::ZERO {
            return Ok(());
        }
        let side = self.quality.budget().shadow_side;
        let whole = UVec2::splat(if self.quality == Quality::Low { side } else { 2 * side });
        let map = self.tools.uploads.target(Purpose::Shadows, Format::Depth, whole)?;
        let (origin, forward) = camera.ray(Vec2::ZERO);
        let rotation = Quat::from_rotation_arc(Vec3::NEG_Z, stage.sun_direction);
        self.cascades.world_to_sun = Mat4::from_quat(rotation.inverse());
        let (main, discs) = self.discs(origin);
        for (number, (radius, ahead)) in (0..).zip(discs) {
            let texel = 2.0 * radius / side as f32;
            let centre = (rotation.inverse() * (origin + forward * ahead) / texel).round() * texel;
            let (above, far) = (4.0 * radius.max(main), 7.0 * radius.max(main));
            let top = centre + Vec3::Z * above;
            let eye = Eye {
                position: rotation * top,
                rotation,
                far,
                height: Some(2.0 * radius),
                ..stage.eye
            };
            // Counted from the top, while the shader counts from the bottom.
            let corner = IVec2::new(number % 2, -(number / 2)) * side as i32
                + IVec2::Y * (whole.y - side) as i32;
            self.shadow_map(
                &View { corner, is_direct: false, ..View::new(&eye, UVec2::splat(side)) },
                &map,
            )?;

            let scale = Vec3::new(0.5 / radius, 0.5 / radius, -1.0 / (far - NEAR));
            let offset = Vec3::new(0.5, 0.5, 0.0) - (top - Vec3::Z * NEAR) * scale;
            self.cascades.maps.push([scale.extend(texel * self.lift_texels()), offset.extend(0.0)]);
        }
        if let Some(depth) = &map.depth {
            self.tools.uploads.bind(depth, Unit::Shadows, Filter::Shadow)?;
        }
        self.switches |= Switches::SHADOWED;
        Ok(())
    }

    /// The radius that the game's reach and the camera's subject need, and all cascades, finest first.
    fn discs(&self, eye: Vec3) -> (f32, Vec<Disc>) {
        let stage = &self.scene.stage;
        let (reach, focus) = (stage.shadow_reach, stage.eye.focus);
        let subject = stage.eye.height.unwrap_or(1.3 * focus);
        let main = SIZE_STEP.powf((0.65 * reach).max(subject).log(SIZE_STEP).ceil());
        let mut discs = vec![(main, focus.max(0.4 * reach))];
        if self.quality == Quality::Low {
            return (main, discs);
        }
        let around = |radius: f32| (radius, focus.max(0.6 * radius));
        if subject < 0.65 * reach {
            discs.insert(0, around(main / 3.5));
        }
        let needed = 0.9 * self.horizon(eye) / main;
        if needed > 1.0 {
            discs.push(around(main * GROWTH));
        }
        if needed > GROWTH {
            discs.push(around(main * GROWTH.powf(needed.log(GROWTH).ceil())));
        }
        (main, discs)
    }

    /// How far away the furthest thing is that a shadow could be seen on.
    fn horizon(&self, eye: Vec3) -> f32 {
        let mut furthest = 0.0_f32;
        for group in self.scene.groups() {
            let is_lit = |batch: u32| group.batches[batch as usize].style.finish == Finish::Lit;
            let root = group.nodes.last().map(|root| &root.bounds);
            let items = if root.is_some() { &[] } else { &group.items[..] };
            for bounds in
                items.iter().filter(|it| is_lit(it.batch)).map(|it| &it.bounds).chain(root)
            {
                furthest = furthest.max(bounds.far_distance_squared(eye.into()));
            }
        }
        let stage = &self.scene.stage;
        let fog = if stage.fog_distance > 0.0 { stage.fog_distance } else { f32::MAX };
        furthest.sqrt().min(stage.eye.far).min(fog)
    }

    /// How far a point is lifted off its surface, so that the filter does not find that.
    pub(super) fn lift_texels(&self) -> f32 {
        1.2 + 0.6 * f32::from(self.quality as u8)
    }

    /// Fills the view's square of a map.
    pub(super) fn shadow_map(&mut self, view: &View, map: &Target) -> Result<(), Error> {
        let setting = self.setting(view, map, 0)?;
        // The filter hides less than a texel.
        let setting = Setting { leeway_pixels: setting.leeway_pixels.max(0.5), ..setting };
        let mut casters = visibility::within(self.scene, view, false);
        let speck = 0.5 * view.pixel_width(NEAR);
        let size = |object: &VisibleObject| match object.is_cluster() {
            true => object.batch.radius() * object.scale,
            false => object.bounds.half.max_element(),
        };
        casters.retain(|object| casts(object) && size(object) > speck);
        let faces = Faces { both: true, ..setting.state.faces };
        self.depth_map(&casters, &setting, State { bias: Bias::Away, faces, ..setting.state })
    }

    pub(super) fn depth_map(
        &mut self,
        objects: &[VisibleObject],
        setting: &Setting,
        state: State,
    ) -> Result<(), Error> {
        setting.target.clear(setting.viewport, [0.0; 3]);
        setting.enter();
        let objects = List::near_first(&mut self.tools.uploads.instances, objects, setting)?;
        self.objects(&objects, Role::Depth, setting, State { blend: Blend::Keep, ..state })
    }
}

fn casts(object: &VisibleObject) -> bool {
    let (batch, style) = (object.batch, object.batch.style);
    // A soft sprite would cast its whole rectangle.
    let is_soft_card = batch.alpha == Alpha::Blend && style.facing != Facing::Fixed;
    matches!(style.finish, Finish::Lit | Finish::Mirror)
        && !style.no_shadow
        && !is_soft_card
        && object.first().color[3] >= LEAST_OPACITY
}
