//! Where a floor's lamps stand, and the light that reaches a point from them.

use plugin_api::math::powi;
use plugin_api::prelude::*;

use super::{Cover, Footing, Level, PIT_BOTTOM, Region};
use crate::theme::{channels, glow, lamplight};
use crate::tiles::{TILE, TILES, Tile};

/// The fewest metres between two lamps.
const SPACING: f32 = 5.0;
const CAVERN_SPACING: f32 = 7.5;
/// A lamp lights nothing beyond so many metres.
const REACH: f32 = 13.0;
/// A lamp's light is down to a quarter at this many metres.
const QUARTER_LIGHT_METRES: f32 = 3.9;
/// Shadows are looked for at steps of so many metres.
const SHADOW_STEP: f32 = 0.7;
/// The forge's sky shines from here.
const TO_SKY: Vec3 = vec3(-0.62, 0.62, 0.48);
const SKYLIGHT: Vec3 = vec3(0.3, 0.26, 0.25);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fixture {
    Torch,
    Mushrooms,
    Brazier,
}

#[derive(Clone, Copy)]
pub struct Lamp {
    /// Where its model stands, facing away from the wall.
    pub foot: Body,
    pub room: usize,
    pub color: Color,
    pub fixture: Fixture,
}

impl Lamp {
    /// Where its light is taken to come from.
    pub fn source(&self) -> Vec3 {
        self.foot.position
            + self.foot.forward() * if self.fixture == Fixture::Torch { 0.9 } else { 0.3 }
            + Vec3::Y * 2.1
    }
}

impl Level {
    /// Stands lamps on these tiles, and spreads more along the walls and the forge's edges.
    pub(super) fn place_lamps(&self, listed: &[Tile]) -> Vec<Lamp> {
        let (fixture, inset, spacing) = match self.region {
            Region::Crypt => (Fixture::Torch, 0.0, SPACING),
            Region::Caverns => (Fixture::Mushrooms, 0.75, CAVERN_SPACING),
            Region::Forge => (Fixture::Brazier, 0.35, SPACING),
        };
        let lamp = |tile: Tile, foot: Body, fixture: Fixture, number: usize| {
            let room = self.cell(tile).room?;
            // Every third clump of mushrooms has the colour of the water.
            let is_wet = fixture == Fixture::Mushrooms && number % 3 == 1;
            Some(Lamp {
                foot,
                room,
                fixture,
                color: if is_wet { self.liquid } else { self.rooms[room].theme.flame },
            })
        };
        let standing = if fixture == Fixture::Torch { Fixture::Brazier } else { fixture };
        let listed = listed.iter().enumerate();
        let mut lamps: Vec<Lamp> = listed
            .filter_map(|(number, tile)| {
                lamp(*tile, Body::at(self.ground(*tile)), standing, number)
            })
            .collect();
        let tiles = (0..self.rooms.len()).flat_map(|room| self.tiles_of(room));
        for (tile, step) in tiles.flat_map(|tile| Tiles::STEPS.map(|step| (tile, step))) {
            if self.has_lamp_room(tile, step) {
                let out = lifted(step.as_vec2(), 0.0);
                let foot = Body::at(self.ground(tile) + out * (TILE / 2.0 - inset)).facing(-out);
                let is_crowded = |new: &Lamp| {
                    let mut near =
                        lamps.iter().filter(|it| it.source().distance(new.source()) < spacing);
                    near.any(|it| {
                        fixture != Fixture::Torch || self.is_lit(it.source(), new.source())
                    })
                };
                let new = lamp(tile, foot, fixture, lamps.len()).filter(|new| !is_crowded(new));
                lamps.extend(new);
            }
        }
        lamps
    }

    fn has_lamp_room(&self, tile: Tile, step: IVec2) -> bool {
        let (cell, next) = (self.cell(tile), self.cell(tile + step).footing);
        let is_edge = match self.region {
            Region::Crypt => next == Footing::Rock && tile.dot(step.perp()) % 3 == 0,
            Region::Caverns => matches!(next, Footing::Rock | Footing::Pit),
            Region::Forge => {
                next == Footing::Pit && self.cell(tile + step.perp()).footing == Footing::Pit
            }
        };
        let is_door = self.doors.iter().any(|(_, door)| *door == tile);
        is_edge && !is_door && cell.footing == Footing::Floor && cell.cover.is_none()
    }

    /// The light on a point. With no normal, it is the light on something round.
    pub fn light(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let from = point + normal * 0.3;
        let near = crate::tiles::around(from.xz()).map(|tile| self.cell(tile));
        let room = self.cell_at(from).room.or(near.iter().find_map(|cell| cell.room));
        let theme = room.and_then(|room| self.rooms.get(room)).map(|room| room.theme);
        let mut light =
            theme.map_or(Vec3::splat(0.2), |it| channels(it.shade)) * (1.0 + 0.2 * normal.y);
        for lamp in &self.lamps {
            let way = lamp.source() - point;
            if way.length_squared() < REACH * REACH && self.is_lit(from, lamp.source()) {
                let share = lamplight(way, normal, QUARTER_LIGHT_METRES);
                light += glow(lamp.color)
                    * share
                    * if self.region == Region::Forge { 0.45 } else { 0.8 };
            }
        }
        let is_by_pit = near.iter().any(|cell| cell.bottom() == PIT_BOTTOM);
        let depth = powi((1.0 - (point.y - PIT_BOTTOM) / 5.0).clamp(0.0, 1.0), 2)
            * (1.0 - normal.y.max(0.0));
        match self.region {
            Region::Crypt => light,
            Region::Caverns => {
                light + channels(self.liquid) * depth * if is_by_pit { 0.9 } else { 0.15 }
            }
            Region::Forge => {
                let sky = (0.3 + normal.dot(TO_SKY)).max(0.0)
                    * f32::from(self.is_lit(from, from + TO_SKY * 12.0));
                light + SKYLIGHT * sky + channels(self.liquid) * depth * 1.3
            }
        }
    }

    /// Whether no stone lies between two points, by a rough count that is quick enough for light.
    fn is_lit(&self, from: Vec3, to: Vec3) -> bool {
        let steps = (from.distance(to) / SHADOW_STEP) as u16;
        (1..steps)
            .map(|step| from.lerp(to, f32::from(step) / f32::from(steps)))
            .all(|point| self.is_air(point))
    }

    /// Whether a point is in no wall, floor or column, were nothing bent.
    pub fn is_air(&self, point: Vec3) -> bool {
        let (cell, middle) = (self.cell_at(point), TILES.center(TILES.at(point.xz())));
        let is_in_column = cell.cover == Some(Cover::Column) && middle.distance(point.xz()) < 0.6;
        point.y > cell.bottom() && point.y < cell.ceiling && !is_in_column
    }
}
