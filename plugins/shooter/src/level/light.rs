//! The light that reaches a point of a floor.
//!
//! It is worked out for every corner of the stone whenever new code starts, and `cabinet dev` does not
//! optimise a game. So the loop along a shadow's ray keeps to plain numbers and arrays, which need no calls.

use plugin_api::math::powi;
use plugin_api::prelude::*;

use super::{Area, Cell, Cover, Lamp, Level, PIT_BOTTOM, Region, SIDE};
use crate::theme::{channels, glow, lamplight};
use crate::tiles::TILE;

/// A lamp lights nothing beyond so many metres.
const REACH: f32 = 13.0;
/// A lamp's light is down to a quarter at this many metres.
const QUARTER_LIGHT_METRES: f32 = 3.9;
/// Shadows are looked for at steps of so many metres.
const SHADOW_STEP: f32 = 0.7;
/// A column's shadow has this radius, in metres.
const COLUMN_RADIUS: f32 = 0.6;
/// The forge's sky shines from here.
const TO_SKY: Vec3 = vec3(-0.62, 0.62, 0.48);
const SKYLIGHT: Vec3 = vec3(0.3, 0.26, 0.25);

/// The air over a tile, with its heights in metres.
#[derive(Clone, Copy)]
struct Clearance {
    bottom: f32,
    ceiling: f32,
    has_column: bool,
}

/// Where light can pass, were nothing bent.
#[derive(Default)]
pub struct Space {
    /// Row after row of tiles, and last what lies outside them.
    clearances: Box<[Clearance]>,
}

impl Space {
    pub(super) fn of(level: &Level) -> Self {
        let tiles = Area { first: IVec2::ZERO, size: IVec2::splat(SIDE) }.tiles();
        let clearance = |cell: Cell| Clearance {
            bottom: cell.bottom(),
            ceiling: cell.ceiling,
            has_column: cell.cover == Some(Cover::Column),
        };
        let cells = tiles.map(|tile| level.cell(tile)).chain([Cell::outside(level.region)]);
        Self { clearances: cells.map(clearance).collect() }
    }

    /// Whether a point is in no wall, floor or column.
    pub fn is_air(&self, Vec3 { x, y, z }: Vec3) -> bool {
        const WIDTH: f32 = SIDE as f32 * TILE;
        let (column, row) = ((x / TILE) as i32, (z / TILE) as i32);
        let is_inside = x >= 0.0 && z >= 0.0 && x < WIDTH && z < WIDTH;
        let air =
            &self.clearances[if is_inside { row * SIDE + column } else { SIDE * SIDE } as usize];
        if air.has_column {
            let (east, south) = (x - (column as f32 + 0.5) * TILE, z - (row as f32 + 0.5) * TILE);
            if east * east + south * south < COLUMN_RADIUS * COLUMN_RADIUS {
                return false;
            }
        }
        y > air.bottom && y < air.ceiling
    }

    /// Whether no stone lies between two points, by a rough count that is quick enough for light.
    pub(super) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        let mut steps = (from.distance(to) / SHADOW_STEP) as u16;
        let (mut point, step) = (from, (to - from) / f32::from(steps));
        while steps > 1 {
            point = Vec3 { x: point.x + step.x, y: point.y + step.y, z: point.z + step.z };
            if !self.is_air(point) {
                return false;
            }
            steps -= 1;
        }
        true
    }
}

/// The light in one part of a floor.
pub struct Lighting<'a> {
    level: &'a Level,
    /// The source and the light of each lamp that may reach it.
    lamps: Vec<(Vec3, Vec3)>,
}

impl Level {
    /// For the points within so many metres of a place.
    pub fn lighting(&self, place: Vec3, metres: f32) -> Lighting<'_> {
        let strength = if self.region == Region::Forge { 0.45 } else { 0.8 };
        let reaches = |lamp: &&Lamp| lamp.source.distance(place) < REACH + metres;
        let lamps =
            self.lamps.iter().filter(reaches).map(|it| (it.source, glow(it.color) * strength));
        Lighting { level: self, lamps: lamps.collect() }
    }

    /// The light on a point. With no normal, it is the light on something round.
    pub fn light(&self, point: Vec3, normal: Vec3) -> Vec3 {
        self.lighting(point, 0.0).at(point, normal)
    }
}

impl Lighting<'_> {
    pub fn at(&self, point: Vec3, normal: Vec3) -> Vec3 {
        let (level, from) = (self.level, point + normal * 0.3);
        let near = || crate::tiles::around(from.xz()).into_iter().map(|tile| level.cell(tile));
        let room = level.cell_at(from).room.or_else(|| near().find_map(|cell| cell.room));
        let shade = room.map_or(Vec3::splat(0.2), |room| channels(level.rooms[room].theme.shade));
        let mut light = shade * (1.0 + 0.2 * normal.y);
        for &(source, color) in &self.lamps {
            let way = source - point;
            if way.length_squared() < REACH * REACH && level.space.is_clear(from, source) {
                light += color * lamplight(way, normal, QUARTER_LIGHT_METRES);
            }
        }
        let depth = powi((1.0 - (point.y - PIT_BOTTOM) / 5.0).clamp(0.0, 1.0), 2)
            * (1.0 - normal.y.max(0.0));
        match level.region {
            Region::Crypt => light,
            Region::Caverns => {
                let is_by_pit = depth > 0.0 && near().any(|cell| cell.bottom() == PIT_BOTTOM);
                light + channels(level.liquid) * depth * if is_by_pit { 0.9 } else { 0.15 }
            }
            Region::Forge => {
                let sky = (0.3 + normal.dot(TO_SKY)).max(0.0)
                    * f32::from(level.space.is_clear(from, from + TO_SKY * 12.0));
                light + SKYLIGHT * sky + channels(level.liquid) * depth * 1.3
            }
        }
    }
}
