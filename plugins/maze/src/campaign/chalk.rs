//! The arrows that the player draws on the floor.

use plugin_api::prelude::*;

use crate::grid::CELLS;
use crate::measures::CELL;
use crate::walker::Walker;

/// One more rubs out the oldest.
const MOST_MARKS: usize = 24;
/// Metres: how far ahead an arrow is drawn, and how near another must be to be rubbed out instead.
const ARM: f32 = 2.4;
const RUBBING_REACH: f32 = 0.7;
/// An arrow keeps this many metres inside the walker's cell, so that no wall hides it.
const MARGIN: f32 = 0.45;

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
    pub fn draw_or_rub_out(&mut self, walker: &Walker) -> bool {
        let heading = walker.gaze.walk(0.0, 1.0).xz();
        let (middle, reach) = (CELLS.center(CELLS.at(walker.position)), CELL / 2.0 - MARGIN);
        let position = (walker.position + heading * ARM).clamp(middle - reach, middle + reach);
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
