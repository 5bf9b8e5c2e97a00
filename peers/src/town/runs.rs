//! Finds what the camera sees, and gathers the objects that one call can draw.

use std::collections::HashMap;

use glam::Mat3;

use super::Town;
use super::plan::{self, CAMERA_TARGET, Kind, LAMP_REACH, SIGHT};
use crate::{FOV_DEGREES, Frustum, Mat4, Quat, SIZE, Vec3};

/// How far off a coarser version may be, as at Cabinet's quality `low`.
pub const LEEWAY_PIXELS: f32 = 1.5;
/// How far a limb swings out of a villager's box.
const SWING: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Object {
    pub to_world: Mat4,
    /// The share of its clip that it has played.
    pub phase: f32,
    kind: Kind,
    scale: f32,
    centre: Vec3,
    half: Vec3,
    lamps: Lamps,
}

/// A bit for each of the town's lamps.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Lamps(u8);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Needs {
    pub model: usize,
    pub version: usize,
    pub lamps: Lamps,
}

pub struct Runs {
    pub frustum: Frustum,
    props: Vec<Object>,
    lamps: [Vec3; 8],
}

impl Lamps {
    fn those(lamps: &[Vec3], is_wanted: impl Fn(Vec3) -> bool) -> Self {
        Self((0..).zip(lamps).map(|(bit, lamp)| u8::from(is_wanted(*lamp)) << bit).sum())
    }
}

impl Object {
    fn new(town: &Town, lamps: &[Vec3], kind: Kind, position: Vec3, turn: f32, scale: f32) -> Self {
        let (model, turn) = (&town.models[kind as usize], Quat::from_rotation_y(turn));
        let to_world = Mat4::from_scale_rotation_translation(Vec3::splat(scale), turn, position);
        let [low, high] = model.bounds;
        let half = (high - low) / 2.0 + if model.skin.is_some() { SWING } else { 0.0 };
        let centre = to_world.transform_point3(low.midpoint(high));
        let half = Mat3::from_mat4(to_world).abs() * half;
        let lamps = Lamps::those(lamps, |lamp| distance(centre, half, lamp) < LAMP_REACH);
        Self { to_world, phase: 0.0, kind, scale, centre, half, lamps }
    }
}

/// From a box to a point.
fn distance(centre: Vec3, half: Vec3, point: Vec3) -> f32 {
    ((point - centre).abs() - half).max(Vec3::ZERO).length()
}

impl Runs {
    pub fn new(town: &Town) -> Self {
        let lamps = plan::lamps();
        let props = town.props.iter();
        let props =
            props.map(|it| Object::new(town, &lamps, it.kind, it.position, it.turn, it.scale));
        Self {
            frustum: Frustum::new(town.eye, CAMERA_TARGET, SIGHT),
            props: props.collect(),
            lamps,
        }
    }

    /// Within each run, and roughly among them, near objects come first.
    pub fn find(&mut self, town: &Town) -> Vec<(Needs, Vec<Object>)> {
        self.frustum = Frustum::new(town.eye, CAMERA_TARGET, SIGHT);
        let moving = Vec::from_iter(town.villagers.iter().flat_map(|it| {
            let turn = it.heading.x.atan2(it.heading.z);
            let kinds = [it.kind].into_iter().chain(it.has_cart.then_some(Kind::Cart));
            let lamps = &self.lamps;
            kinds.map(move |kind| Object {
                phase: it.strides.fract(),
                ..Object::new(town, lamps, kind, it.position, turn, 1.0)
            })
        }));
        // By the furthest corner, which puts the ground after what stands on it.
        let far_side = |it: &Object| ((it.centre - town.eye).abs() + it.half).length_squared();
        let objects = self.props.iter().chain(&moving);
        let visible = objects.filter(|it| self.frustum.touches_box(it.centre, it.half));
        let mut visible = Vec::from_iter(visible.map(|it| (far_side(it).to_bits(), it)));
        visible.sort_unstable_by_key(|(far_side, _)| *far_side);

        let in_view = Lamps::those(&self.lamps, |lamp| self.frustum.touches_ball(lamp, LAMP_REACH));
        let pixel_per_unit = 2.0 * (FOV_DEGREES.to_radians() / 2.0).tan() / SIZE[1] as f32;
        let (mut runs, mut numbers) = (Vec::new(), HashMap::new());
        for (_, object) in visible {
            let mut needs = Needs { model: object.kind as usize, version: 0, lamps: in_view };
            if town.is_tuned {
                let depth = distance(object.centre, object.half, town.eye);
                let leeway = LEEWAY_PIXELS * pixel_per_unit * depth / object.scale;
                let coarser = town.models[needs.model].versions[1..].iter();
                needs.version = coarser.take_while(|it| it.error < leeway).count();
                needs.lamps.0 &= object.lamps.0;
            }
            let number = *numbers.entry(needs).or_insert_with(|| {
                runs.push((needs, Vec::new()));
                runs.len() - 1
            });
            runs[number].1.push(*object);
        }
        runs
    }

    pub fn places(&self, lamps: Lamps) -> Vec<Vec3> {
        let chosen = (0..).zip(self.lamps).filter(|(bit, _)| lamps.0 >> bit & 1 == 1);
        chosen.map(|(_, place)| place).collect()
    }
}
