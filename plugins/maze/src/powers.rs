//! The five power-ups, and the switches that they unlock.

use plugin_api::prelude::*;

use crate::grid::CELLS;
use crate::maze::{Maze, POWER_UPS, Wall};

/// Metres. It would stretch through a wall, were that allowed.
const REACH: f32 = 2.7;

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    BirdsEye,
    DarkGlass,
    BrightMirrors,
    OpaqueMirrors,
    OpaqueGlass,
}

impl Switch {
    /// In the order that they are unlocked.
    pub const ALL: [Self; POWER_UPS] = [
        Self::BirdsEye,
        Self::DarkGlass,
        Self::BrightMirrors,
        Self::OpaqueMirrors,
        Self::OpaqueGlass,
    ];
}

#[derive(Serialize, Deserialize, Default)]
pub struct Powers {
    /// For each of the maze's power-ups.
    taken: [bool; POWER_UPS],
    /// For each switch.
    on: [bool; POWER_UPS],
}

impl Powers {
    /// The number and the place of each power-up that is still there.
    pub fn left(&self, maze: &Maze) -> impl Iterator<Item = (usize, Vec2)> {
        maze.power_ups
            .map(|cell| CELLS.center(cell))
            .into_iter()
            .enumerate()
            .filter(|(n, _)| !self.taken[*n])
    }

    /// The nearest power-up in reach with no wall of any kind in between.
    pub fn in_reach(&self, maze: &Maze, from: Vec2) -> Option<(usize, Vec2)> {
        let here = CELLS.at(from);
        let is_clear = |cell| cell == here || maze.ways(here).any(|step| here + step == cell);
        self.left(maze)
            .filter(|(_, place)| place.distance(from) <= REACH && is_clear(CELLS.at(*place)))
            .min_by(|a, b| a.1.distance(from).total_cmp(&b.1.distance(from)))
    }

    pub fn take(&mut self, number: usize) {
        self.taken[number] = true;
    }

    /// Whichever power-ups were taken, the switches come in the same order.
    pub fn unlocked(&self) -> &'static [Switch] {
        &Switch::ALL[..self.taken.iter().filter(|taken| **taken).count()]
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        self.on[switch as usize]
    }

    pub fn flip(&mut self, switch: Switch) {
        self.on[switch as usize] ^= true;
    }

    /// What a kind of wall is, now that the switches have had their say.
    pub fn turned(&self, wall: Wall) -> Wall {
        match wall {
            Wall::Mirror if self.is_on(Switch::OpaqueMirrors) => Wall::Opaque,
            Wall::Glass if self.is_on(Switch::OpaqueGlass) => Wall::Opaque,
            _ => wall,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::carving::samples;
    use crate::grid::Edge;

    #[test]
    fn the_nearest_power_up_is_taken_through_an_arch_but_never_through_a_wall() {
        for maze in samples(100) {
            for (number, cell) in maze.power_ups.into_iter().enumerate() {
                for step in Tiles::STEPS {
                    let found = |powers: &Powers, metres: f32| {
                        let from = CELLS.center(cell) + step.as_vec2() * metres;
                        powers.in_reach(&maze, from).map(|(number, _)| number)
                    };
                    assert_eq!(found(&Powers::default(), 1.7), Some(number));

                    let mut alone = Powers { taken: [true; POWER_UPS], ..Powers::default() };
                    alone.taken[number] = false;
                    let is_open = maze.wall(Edge::crossed(cell, step)).is_none();
                    assert_eq!(found(&alone, REACH - 0.1), is_open.then_some(number));
                    assert_eq!(found(&alone, REACH + 0.1), None);
                }
            }
        }
    }
}
