//! The twenty rooms, each with its solution, and what the walker meets in one.

use std::rc::Rc;

use plugin_api::prelude::*;

use super::light::Light;
use super::piece::{Kind, Layout, Move, Piece};
use super::room::{Doors, Room};
use super::room_file;
use super::solver::Solver;
use crate::grid::{CELLS, nearest_corner};
use crate::maze::Wall;
use crate::measures::CELL;
use crate::walker::{self, Walker};

/// Room N is read from `rooms/NN.room`.
pub const NAMES: &[&str] = &[
    "First light",
    "Round the fountain",
    "The rail",
    "Borrowed light",
    "Hall of mirrors",
    "Red glass",
    "Yellow and cyan",
    "Both faces",
    "The mixing pool",
    "The glasshouse",
    "Half and half",
    "The echo",
    "Three prisms",
    "Let them sleep",
    "The orrery",
    "What the mirror sees",
    "Still water",
    "The shade",
    "Walls of air",
    "The last door",
];

/// How near the walker comes to the middle of a piece, in metres.
pub const PIECE_CLEARANCE: f32 = 0.85;
/// How far off a piece can be worked, in metres.
const REACH: f32 = 3.2;
/// The cosine of the angle by which the gaze may miss it.
const AIM: f32 = 0.8;

pub struct Puzzle {
    pub room: Room,
    pub solver: Solver,
    /// The fewest moves that lead out.
    pub par: u32,
}

impl Puzzle {
    /// A room, which is read and solved only the first time.
    pub fn of_level(assets: &Assets, level: i32) -> Rc<Self> {
        assets.parsed(&format!("rooms/{level:02}.room"), Self::parse)
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let room = room_file::parse(text)?;
        let solver = Solver::new(&room);
        let par = solver.moves_left(Layout::default(), room.maze.porch);
        let par = par.ok_or("no moves lead from the way in to an open way out")?;
        if par > room.heading.oil && !room.heading.is_practice {
            return Err(format!("the room takes {par} moves, which is more than its `oil`"));
        }
        Ok(Self { room, solver, par })
    }

    /// The most moves that earn silver. A wrong move and its undoing are two.
    pub fn silver(&self) -> u32 {
        self.par + 2 * self.par.div_ceil(4).max(1)
    }

    pub fn light(&self, assets: &Assets, layout: Layout) -> Rc<Light> {
        assets.memo((self.room.maze.plan, layout), || Light::of(&self.room, layout))
    }

    /// The number of the mirror that the walker faces, within reach and with no wall or door between.
    pub fn aimed_piece(&self, layout: Layout, walker: &Walker) -> Option<usize> {
        let (here, ahead) = (CELLS.at(walker.position), walker.gaze.walk(0.0, 1.0).xz());
        let aim = |piece: &Piece| {
            let cell = piece.pose(layout).cell;
            let way = CELLS.center(cell) - walker.position;
            let is_near = way.length() <= REACH
                && (cell == here || self.room.maze.ways(here).any(|step| here + step == cell));
            (is_near && matches!(piece.kind, Kind::Mirror { .. }))
                .then(|| way.normalize_or_zero().dot(ahead))
        };
        let pieces = self.room.pieces.iter().enumerate();
        let aims = pieces.filter_map(|(number, piece)| Some((number, aim(piece)?)));
        let best = aims.filter(|(_, aim)| *aim > AIM).max_by(|a, b| a.1.total_cmp(&b.1));
        best.map(|(number, _)| number)
    }

    /// What working that mirror would do. One on a rail slides as nearly as it can along the gaze.
    pub fn aimed_move(&self, layout: Layout, walker: &Walker) -> Option<Move> {
        let (piece, ahead) = (self.aimed_piece(layout, walker)?, walker.gaze.walk(0.0, 1.0).xz());
        let along = |it: &Move| it.step.as_vec2().dot(ahead);
        let own = self.room.moves(layout).into_iter().filter(|it| it.piece == piece);
        own.max_by(|a, b| along(a).total_cmp(&along(b)))
    }

    /// The nearest point of each thing near a point that stops the walker.
    pub fn obstacles(&self, layout: Layout, doors: Doors, point: Vec2) -> Vec<(Wall, Vec2)> {
        let (maze, cell, corner) = (&self.room.maze, CELLS.at(point), nearest_corner(point));
        let piece = self.room.piece_at(layout, cell).map(|_| {
            let out = (point - CELLS.center(cell)).normalize_or(Vec2::X);
            CELLS.center(cell) + out * (PIECE_CLEARANCE - walker::CLEARANCE)
        });
        let pillar = maze.has_pillar(corner).then(|| corner.as_vec2() * CELL);
        let solids = piece.into_iter().chain(pillar).map(|point| (Wall::Opaque, point));
        let walls = walker::walls_near(maze, point);
        walls.filter(|(wall, _)| doors.standing(*wall).is_some()).chain(solids).collect()
    }
}

#[cfg(test)]
mod tests;
