//! Cells, and the edges between them. A point of the ground is a `Vec2` of the world's X and Z.

use std::f32::consts::FRAC_PI_2;

use plugin_api::prelude::*;

use crate::measures::CELL;

/// A column and a row. Cell (0, 0) is the north-west one, and starts at the world's origin.
pub type Cell = IVec2;

pub const NORTH: IVec2 = IVec2::NEG_Y;
pub const EAST: IVec2 = IVec2::X;
pub const SOUTH: IVec2 = IVec2::Y;
pub const WEST: IVec2 = IVec2::NEG_X;
pub const CELLS: Tiles = Tiles::new(CELL);

/// The cell whose north-west corner is the nearest corner to a point.
pub fn nearest_corner(point: Vec2) -> Cell {
    CELLS.at(point + CELL / 2.0)
}

/// The side of a cell. An arch spans it, whether or not a wall does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The cell at whose north-west corner it starts.
    pub cell: Cell,
    /// Otherwise it runs east.
    pub runs_south: bool,
}

impl Edge {
    /// The edge that is crossed by a step out of a cell.
    pub fn crossed(from: Cell, step: IVec2) -> Self {
        Self { cell: from.max(from + step), runs_south: step.x != 0 }
    }

    /// The two cells that it parts.
    pub fn sides(self) -> [Cell; 2] {
        [self.cell, self.cell + if self.runs_south { WEST } else { NORTH }]
    }

    /// The four edges that meet at the north-west corner of a cell.
    pub fn around(corner: Cell) -> [Self; 4] {
        [(0, 0, false), (0, 0, true), (-1, 0, false), (0, -1, true)]
            .map(|(x, z, runs_south)| Self { cell: corner + ivec2(x, z), runs_south })
    }

    pub fn ends(self) -> [Vec2; 2] {
        let start = self.cell.as_vec2() * CELL;
        [start, start + if self.runs_south { vec2(0.0, CELL) } else { vec2(CELL, 0.0) }]
    }

    pub fn middle(self) -> Vec2 {
        let [start, end] = self.ends();
        start.midpoint(end)
    }

    /// The point of the edge that is nearest to `point`.
    pub fn nearest(self, point: Vec2) -> Vec2 {
        let [start, end] = self.ends();
        point.clamp(start, end)
    }

    /// The place, so high above its middle, of something whose width lies along it.
    pub fn place(self, height: f32) -> (Vec3, Quat) {
        let turn = if self.runs_south { FRAC_PI_2 } else { 0.0 };
        (lifted(self.middle(), height), Quat::from_rotation_y(turn))
    }
}
