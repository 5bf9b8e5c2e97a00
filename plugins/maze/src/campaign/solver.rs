//! The fewest moves that lead out of a room, from anywhere in it and from any layout.
//!
//! One breadth-first search, backwards from the way out, fills a table as the room is read. The
//! par, the hint and the autopilot only look it up, so no tick waits for a search.

use std::collections::VecDeque;

use plugin_api::prelude::*;

use super::light::Light;
use super::piece::{Layout, Move};
use super::room::{Doors, EXIT, Room};
use crate::grid::Cell;

pub struct Solver {
    /// For each cell with a floor, its zone: cells that are joined even when every door is shut.
    zones: Vec<(Cell, usize)>,
    zone_count: usize,
    /// Each inner door, and the zones on its two sides.
    doorways: Vec<(u8, [usize; 2])>,
    /// For each layout.
    doors: Vec<Doors>,
    /// For each layout, and within that for each zone.
    moves_left: Vec<Option<u16>>,
}

impl Solver {
    pub fn new(room: &Room) -> Self {
        let (zones, zone_count) = zones(room);
        let layouts = || (0..room.layouts()).map(Layout);
        let mut solver = Self {
            zones,
            zone_count,
            doorways: Vec::new(),
            doors: layouts().map(|layout| Light::of(room, layout).doors).collect(),
            moves_left: vec![None; room.layouts() as usize * zone_count],
        };
        for &(edge, door) in &room.doors {
            if let [Some(one), Some(other)] = edge.sides().map(|cell| solver.zone(cell)) {
                solver.doorways.push((door, [one, other]));
            }
        }

        let mut queue = VecDeque::new();
        if let Some(last_zone) = solver.zone(room.maze.terrace + IVec2::Y) {
            let is_solved = |layout: &Layout| {
                solver.doors[layout.0 as usize].is_open(EXIT) && !is_crowded(room, *layout)
            };
            queue.extend(layouts().filter(is_solved).map(|layout| (layout, last_zone, 0)));
        }
        // Every move can be undone, so the moves that lead from a layout also lead to it.
        while let Some((layout, zone, count)) = queue.pop_front() {
            if solver.moves_left[solver.index(layout, zone)].is_some() {
                continue;
            }
            let joined = solver.joined(layout, zone);
            for zone in &joined {
                let index = solver.index(layout, *zone);
                solver.moves_left[index] = Some(count);
            }
            for (next, zone) in solver.moves_in(room, layout, &joined) {
                queue.push_back((next.result, zone, count + 1));
            }
        }
        solver
    }

    /// The fewest moves after which a player in this cell can walk out.
    pub fn moves_left(&self, layout: Layout, cell: Cell) -> Option<u32> {
        let count = *self.moves_left.get(self.index(layout, self.zone(cell)?))?;
        count.map(u32::from)
    }

    /// The moves that a player in this cell can walk to.
    pub fn choices(&self, room: &Room, layout: Layout, cell: Cell) -> Vec<Move> {
        let Some(zone) = self.zone(cell) else { return Vec::new() };
        self.moves_in(room, layout, &self.joined(layout, zone)).map(|(next, _)| next).collect()
    }

    /// The first move of a shortest solution. Of several, it is the nearest.
    pub fn best(&self, room: &Room, layout: Layout, cell: Cell) -> Option<Move> {
        let fewer = self.moves_left(layout, cell)?.checked_sub(1)?;
        let choices = self.choices(room, layout, cell).into_iter();
        choices
            .filter(|next| self.moves_left(next.result, next.cell) == Some(fewer))
            .min_by_key(|next| next.cell.manhattan_distance(cell))
    }

    fn zone(&self, cell: Cell) -> Option<usize> {
        self.zones.iter().find(|(known, _)| *known == cell).map(|(_, zone)| *zone)
    }

    fn index(&self, layout: Layout, zone: usize) -> usize {
        layout.0 as usize * self.zone_count + zone
    }

    /// A zone, and those that open doors join to it.
    fn joined(&self, layout: Layout, zone: usize) -> Vec<usize> {
        let doors = self.doors.get(layout.0 as usize).copied().unwrap_or_default();
        let mut joined = vec![zone];
        while let Some((_, [one, other])) = self.doorways.iter().find(|(door, [one, other])| {
            doors.is_open(*door) && joined.contains(one) != joined.contains(other)
        }) {
            joined.push(if joined.contains(one) { *other } else { *one });
        }
        joined
    }

    /// Each move that is made in one of these zones, with its zone.
    fn moves_in(
        &self,
        room: &Room,
        layout: Layout,
        zones: &[usize],
    ) -> impl Iterator<Item = (Move, usize)> {
        let placed = room.moves(layout).into_iter();
        let placed = placed.filter_map(|next| Some((next, self.zone(next.cell)?)));
        placed.filter(|(_, zone)| zones.contains(zone))
    }
}

/// Each cell that can be stood in with its zone, and how many zones there are.
fn zones(room: &Room) -> (Vec<(Cell, usize)>, usize) {
    let mut unsorted: Vec<Cell> =
        room.maze.cells().filter(|cell| room.maze.floor(*cell).bears_weight()).collect();
    let (mut zones, mut count) = (Vec::new(), 0);
    while let Some(first) = unsorted.first() {
        let routes = room.routes_to(*first, Doors::default());
        let members = unsorted.extract_if(.., |cell| routes.steps(*cell).is_some());
        zones.extend(members.map(|cell| (cell, count)));
        count += 1;
    }
    (zones, count)
}

/// Whether two mirrors are in one cell of their rail, which no move can bring about.
fn is_crowded(room: &Room, layout: Layout) -> bool {
    let cells: Vec<Cell> = room.pieces.iter().map(|piece| piece.pose(layout).cell).collect();
    (1..cells.len()).any(|count| cells[..count].contains(&cells[count]))
}
