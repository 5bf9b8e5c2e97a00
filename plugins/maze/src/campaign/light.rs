//! Where the lamps' beams go in a layout, and which doors they open.

use std::collections::VecDeque;

use plugin_api::prelude::*;

use super::piece::{Kind, Layout, Slant};
use super::room::{Doors, EXIT, Room};
use crate::grid::{Cell, Edge};
use crate::hue::Hue;
use crate::maze::Wall;

/// Light that goes from the middle of a cell towards one of its sides.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    pub cell: Cell,
    pub heading: IVec2,
    pub hue: Hue,
    /// What is left of it beyond that side.
    pub beyond: Hue,
    /// How many cells it has come from its lamp.
    pub depth: u32,
}

pub struct Light {
    /// At most one for each side of each cell.
    pub rays: Vec<Ray>,
    /// For each piece, all the light that falls on it.
    pub on_pieces: Vec<Hue>,
    pub doors: Doors,
}

impl Light {
    /// A door that opens may let light on to another's receiver, so the beams are followed again
    /// until no more open.
    pub fn of(room: &Room, layout: Layout) -> Self {
        let mut light = Self::follow(room, layout, Doors::default());
        while let Some(door) =
            (0..EXIT).find(|door| !light.doors.is_open(*door) && light.opens(room, *door))
        {
            light = Self::follow(room, layout, light.doors.with(door));
        }
        if light.opens(room, EXIT) && !light.wakes_a_sleeper(room) {
            light.doors = light.doors.with(EXIT);
        }
        light
    }

    /// Whether a receiver has the light that it wants, or a sleeper has any.
    pub fn is_lit(&self, room: &Room, piece: usize) -> bool {
        match room.pieces[piece].kind {
            Kind::Receiver { wants, .. } if !wants.is_dark() => self.on_pieces[piece] == wants,
            _ => !self.on_pieces[piece].is_dark(),
        }
    }

    pub fn wakes_a_sleeper(&self, room: &Room) -> bool {
        let is_awake =
            |piece: usize| room.pieces[piece].kind == Kind::Sleeper && self.is_lit(room, piece);
        (0..room.pieces.len()).any(is_awake)
    }

    /// A door needs all of its receivers.
    fn opens(&self, room: &Room, door: u8) -> bool {
        let mut own = room.receivers().filter(|(_, its_door, _)| *its_door == door).peekable();
        own.peek().is_some() && own.all(|(piece, ..)| self.is_lit(room, piece))
    }

    fn follow(room: &Room, layout: Layout, doors: Doors) -> Self {
        let plan = room.maze.plan;
        let index = |cell: Cell| (cell.y * plan.size.x + cell.x) as usize;
        let cells = plan.size.element_product() as usize;
        let mut standing: Vec<Option<(usize, Slant)>> = vec![None; cells];
        let mut queue = VecDeque::new();
        for (number, piece) in room.pieces.iter().enumerate() {
            let pose = piece.pose(layout);
            standing[index(pose.cell)] = Some((number, pose.slant));
            if let Kind::Lamp { heading, hue } = piece.kind {
                queue.push_back((pose.cell, heading, hue, 0));
            }
        }

        let mut rays: Vec<Ray> = Vec::new();
        let mut on_pieces = vec![Hue::DARK; room.pieces.len()];
        let mut ray_numbers = vec![[None; 4]; cells];
        while let Some((cell, heading, hue, depth)) = queue.pop_front() {
            let side = 2 * usize::from(heading.x == 0) + usize::from(heading.x + heading.y > 0);
            let number = *ray_numbers[index(cell)][side].get_or_insert(rays.len());
            if number == rays.len() {
                rays.push(Ray { cell, heading, hue: Hue::DARK, beyond: Hue::DARK, depth });
            }
            // Only light that is new here goes on, so a beam that runs in a ring comes to an end.
            let ray = &mut rays[number];
            let hue = hue - ray.hue;
            let wall = room.maze.wall(Edge::crossed(cell, heading));
            let through = hue & wall.and_then(|it| doors.standing(it)).map_or(hue, Wall::passes);
            ray.hue = ray.hue | hue;
            ray.beyond = ray.beyond | through;

            let (cell, heading, hue) = match wall {
                Some(Wall::Mirror) => (cell, -heading, hue),
                _ => (cell + heading, heading, through),
            };
            if hue.is_dark() || !plan.contains(cell) {
                continue;
            }
            let mut send = |heading: IVec2, hue: Hue| {
                if !hue.is_dark() {
                    queue.push_back((cell, heading, hue, depth + 1));
                }
            };
            let Some((piece, slant)) = standing[index(cell)] else {
                send(heading, hue);
                continue;
            };
            on_pieces[piece] = on_pieces[piece] | hue;
            if let Kind::Mirror { reflects, passes } = room.pieces[piece].kind {
                send(slant.reflect(heading), hue & reflects);
                send(heading, hue & passes);
            }
        }
        Self { rays, on_pieces, doors }
    }
}
