//! One floor of the descent, as its file describes it. Nothing here changes in play.

mod lamps;
mod light;
mod parse;
mod shape;

use std::rc::Rc;

use plugin_api::physics::{Figure, Paths};
use plugin_api::prelude::*;

use crate::kinds::Kind;
use crate::pickup::Item;
use crate::theme::Theme;
use crate::tiles::{Grid, TILE, TILES, Tile};
use crate::weapons::Weapon;
pub use lamps::{Fixture, Lamp};
pub use shape::{Face, Surface};

/// A floor has at most so many tiles a side.
pub const SIDE: i32 = 48;
/// The height of every pit's bottom, in metres.
pub const PIT_BOTTOM: f32 = -1.6;
/// The highest step that anyone can walk up, in metres.
const STEP: f32 = 0.45;
/// Paths are made for someone of this size.
pub const PERSON: Figure = Figure::new(0.45, 1.8).step(STEP);

/// The three places, which are built differently.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub enum Region {
    /// Square rooms, cut out of the rock.
    #[default]
    Crypt,
    /// The same, but with every wall bent and rounded.
    Caverns,
    /// Platforms that stand in lava, under the sky.
    Forge,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Footing {
    Rock,
    Floor,
    /// They rise by so many metres, in the direction of this step.
    Stairs(IVec2, f32),
    Bridge,
    Pit,
    /// A pit that the way leads over, with a dash.
    Gap,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Cover {
    /// It can be shot over.
    Block,
    Column,
}

/// One tile, with its heights in metres.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub footing: Footing,
    pub floor: f32,
    pub ceiling: f32,
    pub room: Option<usize>,
    pub cover: Option<Cover>,
}

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub first: Tile,
    pub size: IVec2,
}

pub struct Room {
    pub area: Area,
    pub theme: Theme,
}

/// What keeps a door shut.
#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Lock {
    Key(Item),
    /// It looks like a cracked wall, and a shot brings it down.
    Secret,
    /// It stands open, except during this ambush.
    Gate(usize),
}

/// Monsters that rise, wave after wave, when a hero steps into an area.
pub struct Ambush {
    pub area: Area,
    pub waves: Vec<Vec<(Kind, Tile)>>,
}

pub struct Level {
    pub number: i32,
    pub region: Region,
    pub about: String,
    pub par_seconds: f32,
    /// For so long after the start, the floor cannot be lost.
    pub truce_seconds: u32,
    /// The weapons of a run that begins here.
    pub kit: Vec<Weapon>,
    cells: Grid<Cell>,
    pub rooms: Vec<Room>,
    /// With the step that the heroes face along.
    pub start: (Tile, IVec2),
    pub exit: Tile,
    pub doors: Vec<(Lock, Tile)>,
    pub monsters: Vec<(Kind, Tile)>,
    pub items: Vec<(Item, Tile)>,
    pub kegs: Vec<Tile>,
    pub ambushes: Vec<Ambush>,
    pub hints: Vec<(Area, String)>,
    pub vents: Vec<Tile>,
    pub webs: Vec<Tile>,
    /// Seconds between the cinders that fall on each hero, if any do.
    pub cinder_seconds: Option<u32>,
    pub has_windows: bool,
    /// The colours of the fog, and of what fills the pits.
    pub air: Color,
    pub liquid: Color,
    pub lamps: Vec<Lamp>,
    pub space: light::Space,
    bends: Grid<shape::Bend>,
}

impl Area {
    pub fn holds(&self, point: Vec2) -> bool {
        let within = TILES.at(point) - self.first;
        within.min_element() >= 0 && within.cmplt(self.size).all()
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let Self { first, size } = self;
        (0..size.element_product()).map(move |index| first + ivec2(index % size.x, index / size.x))
    }
}

impl Cell {
    /// What lies wherever no room has been made.
    fn outside(region: Region) -> Self {
        let footing = if region == Region::Forge { Footing::Pit } else { Footing::Rock };
        Self { footing, floor: 0.0, ceiling: 99.0, room: None, cover: None }
    }

    /// The height at which solid ground begins.
    pub fn bottom(&self) -> f32 {
        match self.footing {
            Footing::Rock => f32::MAX,
            Footing::Floor | Footing::Stairs(..) => self.floor,
            Footing::Bridge | Footing::Pit | Footing::Gap => PIT_BOTTOM,
        }
    }

    /// Whether something can be put in its middle.
    pub fn is_firm(&self) -> bool {
        matches!(self.footing, Footing::Floor | Footing::Bridge) && self.cover.is_none()
    }

    /// How high the way is at the edge that a step crosses, if there is a way.
    fn edge(&self, step: IVec2) -> Option<f32> {
        match self.footing {
            Footing::Rock | Footing::Pit => None,
            Footing::Stairs(up, rise) => Some(self.floor + rise * (1 + up.dot(step)) as f32 / 2.0),
            _ => self.cover.is_none().then_some(self.floor),
        }
    }
}

impl Level {
    pub fn load(assets: &Assets, number: i32) -> Rc<Self> {
        assets.parsed(&format!("floors/{number}.floor"), |text| parse::level(text, number))
    }

    pub fn cell(&self, tile: Tile) -> Cell {
        self.cells.get(tile).unwrap_or(Cell::outside(self.region))
    }

    pub fn cell_at(&self, point: Vec3) -> Cell {
        self.cell(TILES.at(point.xz()))
    }

    /// The middle of a tile's floor.
    pub fn ground(&self, tile: Tile) -> Vec3 {
        lifted(TILES.center(tile), self.cell(tile).floor)
    }

    /// The tiles of one room, less those that a later room has taken.
    pub fn tiles_of(&self, room: usize) -> impl Iterator<Item = Tile> {
        let all = self.rooms.get(room).into_iter().flat_map(|room| room.area.tiles());
        all.filter(move |tile| self.cell(*tile).room == Some(room))
    }

    /// The step from a doorway to the side of it that is nearer to the start.
    pub fn front(&self, doorway: Tile) -> IVec2 {
        let step = self.routes_from(self.start.0, &[]).step(doorway);
        step.filter(|step| *step != IVec2::ZERO).unwrap_or(IVec2::X)
    }

    /// The ways round walls, cover and pits, and up and down stairs. They take no notice of doors.
    pub fn paths(&self, assets: &Assets) -> Rc<Paths> {
        assets.paths_over(self.number, PERSON, || self.walkable_mesh())
    }

    /// How far each tile is from a point, for a sound or a walk that these doors stop.
    pub fn routes(&self, assets: &Assets, from: Vec2, shut: &[Tile]) -> Rc<Routes> {
        let from = TILES.at(from);
        assets.memo((self.number, from, shut), || self.routes_from(from, shut))
    }

    fn routes_from(&self, from: Tile, shut: &[Tile]) -> Routes {
        let is_open = |tile, step| self.can_step(tile, step) && !shut.contains(&(tile + step));
        Routes::to(from, IVec2::splat(SIDE), is_open)
    }

    fn can_step(&self, tile: Tile, step: IVec2) -> bool {
        // Someone may stand at the very edge of a tile that has no way, and can step off it.
        let (here, there) = (self.cell(tile).edge(step), self.cell(tile + step).edge(-step));
        there.is_some_and(|there| here.is_none_or(|here| (here - there).abs() <= STEP))
    }

    /// For each room, whether any of it may show from somewhere on the eye's tile.
    pub fn in_sight(&self, assets: &Assets, eye: Vec2) -> Rc<Vec<bool>> {
        const RAYS: u16 = 400;
        let tile = TILES.at(eye);
        assets.memo((self.number, tile), || {
            let mut shown = vec![self.region == Region::Forge; self.rooms.len()];
            for ray in 0..RAYS {
                let way =
                    Vec2::from_angle(std::f32::consts::TAU * f32::from(ray) / f32::from(RAYS));
                let side = f32::from(ray % 3) - 1.0;
                let from = TILES.center(tile) + way.perp() * side * TILE / 2.0;
                let along = (0..2 * SIDE).map(|step| TILES.at(from + way * step as f32));
                // A ray may clip one corner, since the caverns' corners are worn away.
                let mut stones = 0;
                for cell in along.map(|tile| self.cell(tile)) {
                    stones = if cell.footing == Footing::Rock { stones + 1 } else { 0 };
                    match cell.room {
                        _ if stones > 1 => break,
                        Some(room) => shown[room] = true,
                        None => {}
                    }
                }
            }
            shown
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn floors() -> impl Iterator<Item = Level> {
        (1..=9).map(|number| {
            let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/shooter/floors");
            let text = std::fs::read_to_string(format!("{folder}/{number}.floor")).unwrap();
            parse::level(&text, number).unwrap_or_else(|cause| panic!("{number}: {cause}"))
        })
    }

    #[test]
    fn every_floor_has_a_secret_and_no_door_can_be_walked_round() {
        for level in floors() {
            assert!(level.items.iter().any(|(item, _)| *item == Item::Relic), "{}", level.number);
            for (_, door) in &level.doors {
                let routes = level.routes_from(level.start.0, &[*door]);
                let sides = [1, -1].map(|side| routes.steps(door + level.front(*door) * side));
                assert!(sides[0].is_some() != sides[1].is_some(), "{} {door}", level.number);
            }
        }
    }

    #[test]
    fn a_run_that_begins_on_a_floor_has_the_guns_that_lie_on_those_above() {
        let mut found = Vec::new();
        for level in floors() {
            assert_eq!(level.kit, found, "{}", level.number);
            found.extend(level.items.iter().filter_map(|(item, _)| item.weapon()));
        }
        assert_eq!(found.len(), Weapon::ALL.len() - 1);
    }
}
