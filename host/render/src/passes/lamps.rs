//! Every light of a scene in one table, so that each pixel can find those that reach it.
//!
//! Each axis of the world is cut into slices, which widen away from the camera. A slice has a mask,
//! with a bit for each lamp whose reach it meets. What the three masks of a point share are its
//! lamps, in any view or mirror. The table has the masks, then four entries for each lamp, and
//! then the matrices of their shadows.

use std::f32::consts::FRAC_PI_4;

use cabinet_media::Light;
use glam::{IVec2, Mat4, Quat, UVec2, Vec3, Vec4};
use plugin_api::wire::Eye;

use super::Job;
use super::job::LampGrid;
use super::lights::Lamp;
use crate::gl::{Filter, Format};
use crate::programs::{Switches, Unit};
use crate::uploads::Purpose;
use crate::{Error, Quality, Target, View};

/// These two are in `lighting.glsl` too.
const SLICES: usize = 256;
const LAMPS_IN_AN_ENTRY: usize = 128;
/// In radians from its axis. A wider spotlight needs a map for each face of a cube.
const WIDEST_SINGLE_MAP: f32 = 1.1;
const CUBE: [Vec3; 6] = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
/// Texels around each map, so that its filter stays out of the next.
const BORDER: f32 = 4.0;

/// A lamp's shadow maps.
struct Shadow<'a> {
    light: &'a Light,
    matrices: Vec<Mat4>,
    /// For each unit of distance.
    lift: f32,
}

impl<'a> Job<'a> {
    pub(super) fn prepare_lamps(&mut self, view: &View) -> Result<(), Error> {
        let lights = &self.scene.lights;
        let has_real = self.is_general || lights.iter().any(|light| light.inverse_square);
        self.switches.set(Switches::REAL_LAMPS, has_real);
        // Only `low` is slow enough to be worth a shader of its own for this.
        let has_cones = self.quality > Quality::Low || lights.iter().any(|it| it.cone.is_some());
        self.switches.set(Switches::SPOTLIGHTS, has_cones);
        if lights.is_empty() && !self.is_general || !self.switches.contains(Switches::HDR) {
            return Ok(());
        }
        let shadows = self.cast_lamp_shadows(view)?;
        self.lamp_grid = grid(lights, view.position());
        let mut table = masks(lights, &self.lamp_grid);
        let (first_matrix, mut matrices) = (table.len() + 4 * lights.len(), Vec::<Vec4>::new());
        let mut numbers = Vec::with_capacity(4 * lights.len());
        for light in lights {
            numbers.extend(Lamp::new(light).numbers);
            let shadow = shadows.iter().find(|shadow| std::ptr::eq(shadow.light, light));
            numbers.push(shadow.map_or(Vec4::ZERO, |Shadow { matrices: own, lift, .. }| {
                let first = first_matrix + matrices.len();
                matrices.extend(bytemuck::cast_slice(own));
                Vec4::new(first as f32, (own.len() > 1).into(), *lift, 0.0)
            }));
        }
        table.extend(numbers.into_iter().chain(matrices).map(|it| it.to_array().map(f32::to_bits)));
        self.switches |= Switches::ALL_LAMPS;
        self.tools.uploads.bind_lamps(&table)
    }

    /// Shares out the squares of one map, to the lamps that matter most.
    fn cast_lamp_shadows(&mut self, camera: &View) -> Result<Vec<Shadow<'a>>, Error> {
        let casts = |light: &&Light| light.casts_shadows && light.position.is_some();
        let wanted = self.scene.lights.iter().filter(casts);
        if wanted.clone().next().is_none() {
            if self.is_general {
                let blank =
                    self.tools.uploads.target(Purpose::NoLampShadows, Format::Depth, UVec2::ONE)?;
                self.bind_lamp_shadows(&blank)?;
            }
            return Ok(Vec::new());
        }
        let (across, side) = self.quality.budget().lamp_shadows;
        let map = self.tools.uploads.target(
            Purpose::LampShadows,
            Format::Depth,
            UVec2::splat(across * side),
        )?;
        let (mut shadows, mut used) = (Vec::new(), 0);
        for Lamp { light, .. } in Lamp::in_view(wanted, camera) {
            let (ways, half_angle) = match light.cone {
                Some([_, edge]) if edge <= WIDEST_SINGLE_MAP => (&[light.direction][..], edge),
                _ => (&CUBE[..], FRAC_PI_4),
            };
            if used + ways.len() as u32 > across * across {
                continue;
            }
            let half_width = half_angle.tan() / (1.0 - 2.0 * BORDER / side as f32);
            let lift = self.lift_texels() * 2.0 * half_width / side as f32;
            let mut shadow = Shadow { light, matrices: Vec::new(), lift };
            for way in ways {
                let eye = Eye {
                    position: light.position.unwrap_or_default(),
                    rotation: Quat::from_rotation_arc(Vec3::NEG_Z, *way),
                    fov_degrees: 2.0 * half_width.atan().to_degrees(),
                    far: light.reach.max(1.0),
                    ..Eye::default()
                };
                let corner: IVec2 = (UVec2::new(used % across, used / across) * side).as_ivec2();
                let view = View { corner, is_direct: false, ..View::new(&eye, UVec2::splat(side)) };
                self.shadow_map(&view, &map)?;
                let place = view.viewport(map.size()).min.as_vec2() / map.size().as_vec2();
                let half = Vec3::new(0.5 / across as f32, 0.5 / across as f32, 0.5);
                let to_square =
                    Mat4::from_translation(place.extend(0.0) + half) * Mat4::from_scale(half);
                shadow.matrices.push(to_square * view.world_to_clip());
                used += 1;
            }
            shadows.push(shadow);
        }
        self.bind_lamp_shadows(&map)?;
        Ok(shadows)
    }

    fn bind_lamp_shadows(&mut self, map: &Target) -> Result<(), Error> {
        if let Some(depth) = &map.depth {
            self.tools.uploads.bind(depth, Unit::LampShadows, Filter::Shadow)?;
        }
        self.switches |= Switches::LAMP_SHADOWS;
        Ok(())
    }
}

fn grid(lights: &[Light], centre: Vec3) -> LampGrid {
    let far_side = |light: &Light| Some(light.position?.distance(centre) + light.reach);
    let mut distances: Vec<f32> = lights.iter().filter_map(far_side).chain([1.0]).collect();
    let middle = distances.len() / 2;
    let scale = *distances.select_nth_unstable_by(middle, f32::total_cmp).1;
    LampGrid { centre, scale, groups: lights.len().div_ceil(LAMPS_IN_AN_ENTRY) }
}

fn masks(lights: &[Light], grid: &LampGrid) -> Vec<[u32; 4]> {
    let slices = |point: Vec3, slack: f32| {
        let away = point - grid.centre;
        let slices = (away / (away.abs() + grid.scale) + 1.0) * (SLICES / 2) as f32 + slack;
        slices.to_array().map(|slice| (slice as usize).min(SLICES - 1))
    };
    // A bit is first set only where its run begins and ends, so a wide lamp costs no more.
    let mut masks = vec![0u128; 3 * SLICES * grid.groups];
    for (number, light) in lights.iter().enumerate() {
        let (first, last) = light.position.map_or(([0; 3], [SLICES - 1; 3]), |place| {
            (slices(place - light.reach, -0.01), slices(place + light.reach, 0.01))
        });
        for axis in 0..3 {
            for slice in [first[axis], last[axis] + 1].into_iter().filter(|it| *it < SLICES) {
                let entry = (axis * SLICES + slice) * grid.groups + number / LAMPS_IN_AN_ENTRY;
                masks[entry] ^= 1 << (number % LAMPS_IN_AN_ENTRY);
            }
        }
    }
    for axis in masks.chunks_mut(SLICES * grid.groups.max(1)) {
        (grid.groups..axis.len()).for_each(|entry| axis[entry] ^= axis[entry - grid.groups]);
    }
    masks.into_iter().map(|mask| [0, 32, 64, 96].map(|shift| (mask >> shift) as u32)).collect()
}
