//! The arrows that the player draws on the floor.

use plugin_api::prelude::*;

use crate::grid::CELLS;
use crate::maze::Maze;
use crate::measures::CELL;
use crate::walker::Walker;

/// One more rubs out the oldest.
const MOST_MARKS: usize = 24;
/// Metres: how far ahead an arrow is drawn, and how near another must be to be rubbed out instead.
const ARM: f32 = 3.6;
const RUBBING_REACH: f32 = 0.7;
/// An arrow keeps this near to the middle of a cell, so that no wall hides it.
const INSIDE: Vec2 = Vec2::splat(CELL / 2.0 - 0.45);

#[derive(Serialize, Deserialize, Clone, Copy)]
pub struct Mark {
    pub position: Vec2,
    pub heading: Vec2,
}

#[derive(Serialize, Deserialize, Default)]
pub struct Chalk {
    pub marks: Vec<Mark>,
}

impl Chalk {
    /// Returns whether it drew.
    pub fn draw_or_rub_out(&mut self, maze: &Maze, walker: &Walker) -> bool {
        let heading = walker.gaze.walk(0.0, 1.0).xz();
        let (here, aimed) = (CELLS.at(walker.position), walker.position + heading * ARM);
        let is_in_reach = maze.ways(here).any(|step| here + step == CELLS.at(aimed));
        let middle = CELLS.center(if is_in_reach { CELLS.at(aimed) } else { here });
        let position = middle + (aimed - middle).clamp(-INSIDE, INSIDE);
        let is_near = |mark: &Mark| mark.position.distance(position) < RUBBING_REACH;
        if let Some(old) = self.marks.iter().position(is_near) {
            self.marks.remove(old);
            return false;
        }
        if self.marks.len() >= MOST_MARKS {
            self.marks.remove(0);
        }
        self.marks.push(Mark { position, heading });
        true
    }
}
