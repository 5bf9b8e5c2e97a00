//! The cells that the view from above shows: where the player has been, and what lay in plain sight
//! next to that.

use plugin_api::prelude::*;

use super::room::Doors;
use super::room_file::MOST_CELLS;
use crate::grid::{Cell, Edge};
use crate::maze::Maze;

/// A bit for each column of each row, the porch's among them.
#[derive(Serialize, Deserialize, Clone, Copy, Default, Hash)]
pub struct Seen([u16; MOST_CELLS as usize + 1]);

impl Seen {
    pub fn contains(&self, cell: Cell) -> bool {
        let row = usize::try_from(cell.y).ok().and_then(|row| self.0.get(row));
        (0..MOST_CELLS).contains(&cell.x) && row.is_some_and(|row| row & (1 << cell.x) != 0)
    }

    pub fn covers(&self, maze: &Maze) -> bool {
        maze.cells().all(|cell| self.contains(cell))
    }

    /// Adds a cell, and those of the eight round it that no stone, mirror or shut door hides.
    pub fn look_round(&mut self, maze: &Maze, doors: Doors, here: Cell) {
        let is_clear = |cell: Cell, step: IVec2| {
            let wall = maze.wall(Edge::crossed(cell, step)).and_then(|wall| doors.standing(wall));
            wall.is_none_or(|wall| !wall.passes().is_dark())
        };
        self.add(here);
        for step in Tiles::STEPS.into_iter().filter(|step| is_clear(here, *step)) {
            self.add(here + step);
            for turn in [step.perp(), -step.perp()] {
                if is_clear(here + step, turn) {
                    self.add(here + step + turn);
                }
            }
        }
    }

    fn add(&mut self, cell: Cell) {
        if (0..MOST_CELLS).contains(&cell.x) && (0..=MOST_CELLS).contains(&cell.y) {
            self.0[cell.y as usize] |= 1 << cell.x;
        }
    }
}
