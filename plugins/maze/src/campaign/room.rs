//! A room of the campaign: all that never changes in it, and the moves that it allows.

use plugin_api::prelude::*;

use super::piece::{Kind, Layout, Move, Piece, Pose};
use crate::controls::Lesson;
use crate::grid::{Cell, Edge};
use crate::hue::Hue;
use crate::maze::{Maze, Wall};

/// Doors 0 to 2 are inner ones, which the player knows as I, II and III. This one is the way out.
pub const EXIT: u8 = 3;

/// A quarter of the campaign, with a look and a sound of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wing {
    #[default]
    Court,
    Garden,
    Observatory,
    Winter,
}

/// The doors that are open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Doors(u8);

impl Doors {
    pub fn is_open(self, door: u8) -> bool {
        self.0 & (1 << door) != 0
    }

    pub fn with(self, door: u8) -> Self {
        Self(self.0 | (1 << door))
    }

    /// What is left of a wall: nothing, if it is an open door.
    pub fn standing(self, wall: Wall) -> Option<Wall> {
        (!matches!(wall, Wall::Door(door) if self.is_open(door))).then_some(wall)
    }
}

/// What a room says of itself, apart from its plan.
#[derive(Default)]
pub struct Heading {
    pub wing: Wing,
    /// Drops in the lamp.
    pub oil: u32,
    /// Whether moves burn no oil.
    pub is_practice: bool,
    /// The sentence that states the room's idea.
    pub motto: String,
    /// Keys to teach, one after another, each with what to say.
    pub lessons: Vec<(Lesson, String)>,
}

pub struct Room {
    pub heading: Heading,
    /// Its plan's seed is a checksum of the drawing, so an edited room has new cache keys.
    pub maze: Maze,
    pub pieces: Vec<Piece>,
    /// The edges that a rail crosses.
    pub rails: Vec<Edge>,
    /// Each door, and the edge that it is on.
    pub doors: Vec<(Edge, u8)>,
    /// Where the shade starts, if one haunts the room.
    pub lair: Option<Cell>,
}

impl Room {
    /// How many layouts there are, counting those that put two pieces in one cell.
    pub fn layouts(&self) -> u32 {
        self.pieces.iter().map(|piece| piece.poses.len() as u32).product()
    }

    pub fn has_hand_mirror(&self) -> bool {
        self.heading.wing == Wing::Winter || self.lair.is_some()
    }

    pub fn piece_at(&self, layout: Layout, cell: Cell) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.pose(layout).cell == cell)
    }

    /// The number, the door and the wanted hue of each receiver.
    pub fn receivers(&self) -> impl Iterator<Item = (usize, u8, Hue)> {
        self.pieces.iter().enumerate().filter_map(|(number, piece)| match piece.kind {
            Kind::Receiver { door, wants } => Some((number, door, wants)),
            _ => None,
        })
    }

    /// Every move, wherever the player is. Each can be undone by another.
    pub fn moves(&self, layout: Layout) -> Vec<Move> {
        let mut moves = Vec::new();
        for (number, piece) in self.pieces.iter().enumerate() {
            let Pose { cell, slant } = piece.pose(layout);
            let mut offer = |step: IVec2, slant| {
                if let Some(result) = piece.posed(layout, Pose { cell: cell + step, slant }) {
                    moves.push(Move { piece: number, cell, step, result });
                }
            };
            if piece.turns() {
                offer(IVec2::ZERO, slant.turned());
            } else if piece.slides() {
                for step in Tiles::STEPS {
                    if self.rails.contains(&Edge::crossed(cell, step))
                        && self.piece_at(layout, cell + step).is_none()
                    {
                        offer(step, slant);
                    }
                }
            }
        }
        moves
    }

    /// The way on foot to `goal`, through the doors that are open.
    pub fn routes_to(&self, goal: Cell, doors: Doors) -> Routes {
        self.maze.routes_past(goal, |wall| doors.standing(wall).is_none())
    }
}
