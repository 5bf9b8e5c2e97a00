//! Where a floor's lamps stand.

use plugin_api::prelude::*;

use super::{Footing, Level, Region};
use crate::tiles::{TILE, Tile};

/// The fewest metres between two lamps.
const SPACING: f32 = 5.0;
const CAVERN_SPACING: f32 = 7.5;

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
    /// Where its light is taken to come from.
    pub source: Vec3,
    pub room: usize,
    pub color: Color,
    pub fixture: Fixture,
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
            let stand_off = if fixture == Fixture::Torch { 0.9 } else { 0.3 };
            Some(Lamp {
                foot,
                source: foot.position + foot.forward() * stand_off + Vec3::Y * 2.1,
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
                        lamps.iter().filter(|it| it.source.distance(new.source) < spacing);
                    near.any(|it| {
                        fixture != Fixture::Torch || self.space.is_clear(it.source, new.source)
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
}
