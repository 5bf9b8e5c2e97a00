//! Chooses the few lights that an object is drawn with at quality `low`, or by a game's own loop.

use cabinet_media::{Light, to_linear};
use cabinet_scene::Aabb;
use glam::{Vec2, Vec3, Vec3A, Vec4};
use plugin_api::Color;

use crate::View;
use crate::visibility::Frustum;

/// Where a light with no place is put.
const FAR_AWAY: f32 = 1e9;

/// A bit for each of a pass's lights.
pub type Choice = u64;

pub struct Lamp<'a> {
    pub light: &'a Light,
    place: Vec3A,
    per_reach_squared: f32,
    power: f32,
    /// As `cab_lights` has it.
    pub numbers: [Vec4; 3],
}

pub fn rgb(color: Color) -> Vec3 {
    Vec3::new(color.r, color.g, color.b)
}

pub fn linear(color: Color) -> Vec3 {
    rgb(color).map(to_linear)
}

impl<'a> Lamp<'a> {
    pub fn new(light: &'a Light) -> Self {
        let (place, per_reach_squared) = match light.position {
            Some(place) => (place, light.reach.powi(-2)),
            None => (light.direction * -FAR_AWAY, 0.0),
        };
        let cone = light.cone.map_or(Vec4::W, |angles| {
            let [core, edge] = angles.map(f32::cos);
            -light.direction.extend(edge) / (core - edge).max(1e-5)
        });
        let is_real = light.inverse_square && light.position.is_some();
        let numbers = [place.extend(per_reach_squared), light.color.extend(is_real.into()), cone];
        let power = light.color.max_element();
        Self { light, place: place.into(), per_reach_squared, power, numbers }
    }

    /// Those that reach a view, beginning with the one that matters most to it.
    pub fn in_view(lights: impl IntoIterator<Item = &'a Light>, view: &View) -> Vec<Self> {
        let (frustum, eye) =
            (Frustum::new(view, [Vec2::NEG_ONE, Vec2::ONE]), Vec3A::from(view.position()));
        let reaches_view = |light: &&Light| {
            let half = Vec3A::splat(light.reach);
            light.position.is_none_or(|place| frustum.touches(&Aabb { centre: place.into(), half }))
        };
        let mut lamps: Vec<Self> = lights.into_iter().filter(reaches_view).map(Self::new).collect();
        let weight = |lamp: &Self| {
            lamp.power / (1.0 + lamp.place.distance_squared(eye) * lamp.per_reach_squared)
        };
        lamps.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
        lamps
    }

    fn at(&self, bounds: &Aabb) -> f32 {
        self.power * (1.0 - bounds.distance_squared(self.place) * self.per_reach_squared)
    }
}

#[derive(Default)]
pub struct Lights<'a> {
    /// Those that matter most to the view come first.
    lamps: Vec<Lamp<'a>>,
    per_object: u32,
}

impl<'a> Lights<'a> {
    pub fn new(lights: &'a [Light], view: &View, per_object: u32) -> Self {
        let mut lamps = Lamp::in_view(lights, view);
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

    /// Whether none of these has a place.
    pub fn reach_everywhere(&self, choice: Choice) -> bool {
        members(choice).all(|index| self.lamps[index].light.position.is_none())
    }

    /// For a shader with room for so many, padded with dark ones.
    pub fn numbers(&self, choice: Choice, room: u32) -> Vec<f32> {
        let chosen = members(choice).flat_map(|index| self.lamps[index].numbers);
        let mut numbers: Vec<f32> = chosen.flat_map(|vector| vector.to_array()).collect();
        numbers.resize(12 * room as usize, 0.0);
        numbers
    }
}

/// How many lights a shader must have room for.
pub fn room_for(choice: Choice) -> u32 {
    if choice == 0 { 0 } else { choice.count_ones().next_power_of_two() }
}

fn members(choice: Choice) -> impl DoubleEndedIterator<Item = usize> {
    (0..(Choice::BITS - choice.leading_zeros()) as usize)
        .filter(move |index| choice >> index & 1 == 1)
}
