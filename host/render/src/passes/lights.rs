//! Chooses the few lights that each object is drawn with.

use cabinet_scene::Aabb;
use glam::{Vec2, Vec3, Vec3A, Vec4};
use plugin_api::Color;
use plugin_api::wire::Light;

use crate::View;
use crate::visibility::Frustum;

/// A lamp is this much brighter than its colour where it stands, so that it matches further out.
const CENTRE_GAIN: f32 = 2.2;
/// Where a light with no place is put.
const FAR_AWAY: f32 = 1e9;

/// A bit for each of a pass's lights.
pub type Choice = u64;

struct Lamp {
    place: Vec3A,
    per_reach_squared: f32,
    power: f32,
    /// As `cab_lights` has it.
    numbers: [Vec4; 3],
}

pub fn rgb(color: Color) -> Vec3 {
    Vec3::new(color.r, color.g, color.b)
}

pub fn linear(color: Color) -> Vec3 {
    rgb(color)
        .map(|part| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) })
}

impl Lamp {
    fn new(light: &Light) -> Self {
        let (place, per_reach_squared, gain) = match light.position {
            Some(place) => (place, light.reach.powi(-2), CENTRE_GAIN),
            None => (light.direction * -FAR_AWAY, 0.0, 1.0),
        };
        let cone = light.cone_degrees.map_or(Vec4::W, |degrees| {
            let [edge, core] =
                [1.0, 1.0 - light.softness].map(|part| (part * degrees.to_radians() / 2.0).cos());
            -light.direction.extend(edge) / (core - edge).max(1e-5)
        });
        let color: Vec3 = linear(light.color) * light.brightness * gain;
        let numbers = [place.extend(per_reach_squared), color.extend(0.0), cone];
        Self { place: place.into(), per_reach_squared, power: color.max_element(), numbers }
    }

    fn at(&self, bounds: &Aabb) -> f32 {
        self.power * (1.0 - bounds.distance_squared(self.place) * self.per_reach_squared)
    }
}

#[derive(Default)]
pub struct Lights {
    /// Those that matter most to the view come first.
    lamps: Vec<Lamp>,
    per_object: u32,
}

impl Lights {
    pub fn new(lights: &[Light], view: &View, per_object: u32) -> Self {
        let (frustum, eye) =
            (Frustum::new(view, [Vec2::NEG_ONE, Vec2::ONE]), Vec3A::from(view.position()));
        let reaches_view = |light: &&Light| {
            let half = Vec3A::splat(light.reach);
            light.position.is_none_or(|place| frustum.touches(&Aabb { centre: place.into(), half }))
        };
        let mut lamps: Vec<Lamp> = lights.iter().filter(reaches_view).map(Lamp::new).collect();
        let weight = |lamp: &Lamp| {
            lamp.power / (1.0 + lamp.place.distance_squared(eye) * lamp.per_reach_squared)
        };
        lamps.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        lamps.truncate(Choice::BITS as usize);
        Self { lamps, per_object }
    }

    pub fn choose(&self, bounds: &Aabb) -> Choice {
        let reaching = self.lamps.iter().enumerate().filter(|(_, lamp)| lamp.at(bounds) > 0.0);
        let mut choice: Choice = reaching.map(|(index, _)| 1 << index).sum();
        while choice.count_ones() > self.per_object {
            // Among equals, `min_by` takes the first, which is the one that the view needs least.
            let strength = |index: &usize| self.lamps[*index].at(bounds);
            let weakest = members(choice).rev().min_by(|a, b| strength(a).total_cmp(&strength(b)));
            choice ^= 1 << weakest.unwrap_or_default();
        }
        choice
    }

    /// How many lights a shader must have room for, and their numbers, padded with dark ones.
    pub fn numbers(&self, choice: Choice) -> (u32, Vec<f32>) {
        let room = if choice == 0 { 0 } else { choice.count_ones().next_power_of_two() };
        let chosen = members(choice).flat_map(|index| self.lamps[index].numbers);
        let mut numbers: Vec<f32> = chosen.flat_map(|vector| vector.to_array()).collect();
        numbers.resize(12 * room as usize, 0.0);
        (room, numbers)
    }
}

fn members(choice: Choice) -> impl DoubleEndedIterator<Item = usize> {
    (0..(Choice::BITS - choice.leading_zeros()) as usize)
        .filter(move |index| choice >> index & 1 == 1)
}
