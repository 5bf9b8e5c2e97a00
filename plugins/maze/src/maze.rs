//! The floors and the walls of a maze, whether `carving` made it or a room's file drew it.

use plugin_api::prelude::*;

use crate::grid::{Cell, EAST, Edge, NORTH, SOUTH, WEST};
use crate::hue::Hue;

pub const POWER_UPS: usize = 5;

/// Each kind stops the walker. A classic maze has only the first three.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wall {
    Opaque,
    Mirror,
    Glass,
    Stained(Hue),
    Door(u8),
    Railing,
    /// The edge of a pool.
    Kerb,
    /// It shows only in mirrors.
    Phantom,
}

impl Wall {
    /// The light that goes through it.
    pub fn passes(self) -> Hue {
        match self {
            Self::Glass | Self::Railing | Self::Kerb => Hue::WHITE,
            Self::Stained(hue) => hue,
            Self::Opaque | Self::Mirror | Self::Door(_) | Self::Phantom => Hue::DARK,
        }
    }

    /// Whether it ends below the height of a beam.
    pub fn is_low(self) -> bool {
        matches!(self, Self::Railing | Self::Kerb)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Floor {
    Missing,
    Paved,
    Pool,
    /// A pool, with a bridge over it that shows only in mirrors.
    PhantomBridge,
}

impl Floor {
    pub fn bears_weight(self) -> bool {
        matches!(self, Self::Paved | Self::PhantomBridge)
    }

    pub fn is_water(self) -> bool {
        matches!(self, Self::Pool | Self::PhantomBridge)
    }
}

/// All that a classic maze follows from, and so all that needs saving.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Hash)]
pub struct Plan {
    pub seed: u64,
    /// Columns and rows.
    pub size: IVec2,
}

impl Plan {
    pub fn contains(self, cell: Cell) -> bool {
        (0..self.size.x).contains(&cell.x) && (0..self.size.y).contains(&cell.y)
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.size.y).flat_map(move |row| (0..self.size.x).map(move |column| ivec2(column, row)))
    }

    /// Tables have room for the porch, and for the edges that close the east and south.
    fn table<T: Clone>(self, value: T) -> Vec<T> {
        vec![value; ((self.size.x + 1) * (self.size.y + 2)) as usize]
    }

    fn index(self, cell: Cell) -> Option<usize> {
        let listed = (0..=self.size.x).contains(&cell.x) && (0..self.size.y + 2).contains(&cell.y);
        listed.then(|| (cell.y * (self.size.x + 1) + cell.x) as usize)
    }
}

pub struct Maze {
    pub plan: Plan,
    /// Where the player starts: a cell south of the last row.
    pub porch: Cell,
    /// The cell under the beacon, north of the first row.
    pub terrace: Cell,
    /// The first is at the entrance. A room of the campaign makes no use of them.
    pub power_ups: [Cell; POWER_UPS],
    /// Whether arches span the open edges too.
    pub is_arcaded: bool,
    floors: Vec<Floor>,
    /// For each cell, the wall on its north and the wall on its west.
    walls: Vec<[Option<Wall>; 2]>,
}

impl Maze {
    /// A maze with no walls, and no floor but the porch's.
    pub fn bare(plan: Plan, porch: Cell, terrace: Cell, is_arcaded: bool) -> Self {
        let (floors, walls) = (plan.table(Floor::Missing), plan.table([None; 2]));
        let power_ups = [porch + NORTH; POWER_UPS];
        let mut maze = Self { plan, porch, terrace, power_ups, is_arcaded, floors, walls };
        maze.set_floor(porch, Floor::Paved);
        maze
    }

    pub fn floor(&self, cell: Cell) -> Floor {
        self.plan.index(cell).map_or(Floor::Missing, |index| self.floors[index])
    }

    pub fn wall(&self, edge: Edge) -> Option<Wall> {
        self.walls[self.plan.index(edge.cell)?][usize::from(edge.runs_south)]
    }

    /// Every cell that has a floor or water, starting with the porch.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let inside = self.plan.cells().filter(|cell| self.floor(*cell) != Floor::Missing);
        [self.porch].into_iter().chain(inside)
    }

    /// Every edge of those cells, once. A seed's walls are picked in this order.
    pub fn edges(&self) -> Vec<Edge> {
        let mut edges = [WEST, SOUTH, EAST].map(|step| Edge::crossed(self.porch, step)).to_vec();
        for cell in self.cells().skip(1) {
            for step in Tiles::STEPS {
                let is_last =
                    cell + step == self.porch || self.floor(cell + step) == Floor::Missing;
                if step == NORTH || step == WEST || is_last {
                    edges.push(Edge::crossed(cell, step));
                }
            }
        }
        edges
    }

    pub fn has_arch(&self, edge: Edge) -> bool {
        match self.wall(edge) {
            None | Some(Wall::Phantom) => {
                let floors = edge.sides().map(|cell| self.floor(cell));
                self.is_arcaded
                    && floors.contains(&Floor::Paved)
                    && !floors.into_iter().any(Floor::is_water)
            }
            Some(wall) => !wall.is_low(),
        }
    }

    /// Whether a pillar stands at the north-west corner of a cell.
    pub fn has_pillar(&self, corner: Cell) -> bool {
        Edge::around(corner).into_iter().any(|edge| self.has_arch(edge))
    }

    /// The steps out of a cell that no wall blocks.
    pub fn ways(&self, cell: Cell) -> impl Iterator<Item = IVec2> {
        Tiles::STEPS.into_iter().filter(move |step| self.wall(Edge::crossed(cell, *step)).is_none())
    }

    /// The way to `goal` from every cell, and from the porch.
    pub fn routes_to(&self, goal: Cell) -> Routes {
        self.routes_past(goal, |_| false)
    }

    /// The same, for one whom some walls do not stop.
    pub fn routes_past(&self, goal: Cell, can_pass: impl Fn(Wall) -> bool) -> Routes {
        Routes::to(goal, self.plan.size + SOUTH, |cell, step| {
            self.wall(Edge::crossed(cell, step)).is_none_or(&can_pass)
        })
    }

    pub fn set(&mut self, edge: Edge, wall: Option<Wall>) {
        if let Some(index) = self.plan.index(edge.cell) {
            self.walls[index][usize::from(edge.runs_south)] = wall;
        }
    }

    pub fn set_floor(&mut self, cell: Cell, floor: Floor) {
        if let Some(index) = self.plan.index(cell) {
            self.floors[index] = floor;
        }
    }
}
