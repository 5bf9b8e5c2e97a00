//! Reads a `.room` file. `docs/maze.md` lists its lines, and the signs that a plan is drawn with.

use plugin_api::lines;
use plugin_api::prelude::*;

use super::piece::{Kind, Piece, Pose};
use super::room::{EXIT, Heading, Room, Wing};
use super::signs::{self, CellSign, EdgeSign};
use crate::controls::Lesson;
use crate::grid::{Cell, Edge, NORTH, SOUTH, WEST};
use crate::maze::{Floor, Maze, Plan, Wall};

/// The most cells along each side.
pub const MOST_CELLS: i32 = 9;
/// This bounds the solver's work: it follows the beams once for each layout.
const MOST_LAYOUTS: u32 = 8192;
const MOST_OIL: u32 = 48;
const MOST_LESSONS: usize = 4;
/// More letters would not fit on the screen.
const LONGEST_MOTTO: usize = 140;
const LONGEST_LESSON: usize = 60;

const KEYWORDS: [&str; 7] = ["wing", "oil", "practice", "roofless", "say", "teach", "plan"];
const WINGS: [(&str, Wing); 4] = [
    ("court", Wing::Court),
    ("garden", Wing::Garden),
    ("observatory", Wing::Observatory),
    ("winter", Wing::Winter),
];

/// The plan as it was typed. Rows of corners and edges alternate with rows of edges and cells.
#[derive(Default)]
struct Drawing {
    width: usize,
    /// The line number of each row.
    lines: Vec<usize>,
    cells: Vec<(Cell, CellSign)>,
    edges: Vec<(Edge, EdgeSign)>,
    checksum: u64,
}

pub fn parse(text: &str) -> Result<Room, String> {
    let (mut heading, mut drawing) = (Heading::default(), Drawing::default());
    let mut is_arcaded = true;
    lines::read(text, |line| {
        match line.keyword() {
            "wing" => heading.wing = line.choice("the wing", &WINGS)?,
            "oil" => heading.oil = line.number("the oil", 1..=MOST_OIL)?,
            "practice" => heading.is_practice = true,
            "roofless" => is_arcaded = false,
            "say" => heading.motto = sentence(line, LONGEST_MOTTO)?,
            "teach" if heading.lessons.len() == MOST_LESSONS => {
                return Err(format!("a room can teach at most {MOST_LESSONS} keys"));
            }
            "teach" => {
                let lesson = line.choice("the control", &Lesson::NAMES)?;
                heading.lessons.push((lesson, sentence(line, LONGEST_LESSON)?));
            }
            "plan" => drawing.add_row(line)?,
            _ => return Err(line.unknown(&KEYWORDS)),
        }
        Ok(())
    })?;
    if heading.oil == 0 {
        return Err("there is no `oil` line".into());
    }

    let mut maze = drawing.maze(is_arcaded)?;
    fence(&mut maze);
    let rails = drawing.edges.iter().filter(|(_, sign)| *sign == EdgeSign::Rail);
    let rails: Vec<Edge> = rails.map(|(edge, _)| *edge).collect();
    let lair = drawing.cells.iter().find(|(_, sign)| *sign == CellSign::Lair);
    let pieces = drawing.pieces(&maze, &rails)?;
    let doors = drawing.edges.iter().filter_map(|(edge, sign)| match sign {
        EdgeSign::Wall(Wall::Door(door)) => Some((*edge, *door)),
        _ => None,
    });
    let room = Room {
        heading,
        maze,
        pieces,
        rails,
        doors: doors.collect(),
        lair: lair.map(|(cell, _)| *cell),
    };
    drawing.check_doors(&room)?;
    Ok(room)
}

fn sentence(line: &mut lines::Line, longest: usize) -> Result<String, String> {
    let words = line.rest("a sentence")?;
    match words.chars().count() {
        letters if letters > longest => Err(format!("{letters} letters are more than {longest}")),
        _ => Ok(words),
    }
}

impl Drawing {
    fn add_row(&mut self, line: &mut lines::Line) -> Result<(), String> {
        let (row, most) = (self.lines.len() as i32, 2 * MOST_CELLS + 1);
        let words = line.rest("a row of signs")?.to_lowercase();
        let words: Vec<&str> = words.split(' ').collect();
        if row == 0 {
            self.width = words.len();
        }
        if row >= most || words.len() as i32 > most {
            return Err(format!("a room has at most {MOST_CELLS} cells along each side"));
        }
        if words.len() != self.width {
            return Err(format!(
                "this row has {} signs, and the first {}",
                words.len(),
                self.width
            ));
        }
        if self.width < 3 || self.width.is_multiple_of(2) {
            return Err("a row has an odd number of signs, and at least 3".into());
        }
        for (column, word) in (0..).zip(words) {
            let cell = ivec2(column, row) / 2;
            match (column % 2, row % 2) {
                (0, 0) if word == "+" => {}
                (0, 0) => return Err(format!("a corner is \"+\", not \"{word}\"")),
                (1, 1) => self.cells.push((cell, signs::cell(word)?)),
                (odd, _) => {
                    self.edges.push((Edge { cell, runs_south: odd == 0 }, signs::edge(word)?))
                }
            }
            for byte in word.bytes().chain([b' ']) {
                self.checksum = self.checksum.wrapping_mul(131).wrapping_add(byte.into());
            }
        }
        self.lines.push(line.line_number());
        Ok(())
    }

    /// An error that names the line of one of the plan's rows.
    fn blame(&self, row: i32, cause: &str) -> String {
        format!("line {}: {cause}", self.lines[row as usize])
    }

    fn blame_edge(&self, edge: Edge, cause: &str) -> String {
        self.blame(2 * edge.cell.y + i32::from(edge.runs_south), cause)
    }

    fn maze(&self, is_arcaded: bool) -> Result<Maze, String> {
        let rows = self.lines.len() as i32;
        if rows < 3 || rows % 2 == 0 {
            return Err(format!("a plan has an odd number of rows, and at least 3, not {rows}"));
        }
        let plan = Plan { seed: self.checksum, size: ivec2(self.width as i32, rows) / 2 };
        let exit = EdgeSign::Wall(Wall::Door(EXIT));
        let porch = self.only(EdgeSign::Entrance, plan.size.y, "one way in, \"@\", in its last")?;
        let terrace = self.only(exit, 0, "one way out, \"X\", in its first")? + NORTH;

        let mut maze = Maze::bare(plan, porch, terrace, is_arcaded);
        for (cell, sign) in &self.cells {
            maze.set_floor(
                *cell,
                if let CellSign::Floor(floor) = sign { *floor } else { Floor::Paved },
            );
        }
        for (edge, sign) in &self.edges {
            if let EdgeSign::Wall(wall) = sign {
                maze.set(*edge, Some(*wall));
            }
            let paved = edge.sides().iter().filter(|it| maze.floor(**it) == Floor::Paved).count();
            let is_passage =
                matches!(sign, EdgeSign::Rail | EdgeSign::Entrance | EdgeSign::Wall(Wall::Door(_)));
            if is_passage && paved + usize::from(*sign == exit) < 2 {
                return Err(self.blame_edge(*edge, "a rail or a door needs floor on both sides"));
            }
        }
        for step in [WEST, SOUTH, -WEST] {
            maze.set(Edge::crossed(porch, step), Some(Wall::Opaque));
        }
        Ok(maze)
    }

    /// The cell south of a sign that must be drawn once, along the north of this row of cells.
    fn only(&self, sign: EdgeSign, row: i32, rule: &str) -> Result<Cell, String> {
        let mut found = self.edges.iter().filter(|(_, drawn)| *drawn == sign);
        match (found.next(), found.next()) {
            (Some((edge, _)), None) if edge.cell.y == row && !edge.runs_south => Ok(edge.cell),
            _ => Err(self.blame(2 * row, &format!("a plan has {rule} row"))),
        }
    }

    fn pieces(&self, maze: &Maze, rails: &[Edge]) -> Result<Vec<Piece>, String> {
        let (mut pieces, mut stride) = (Vec::new(), 1);
        for &(cell, sign) in &self.cells {
            let CellSign::Piece { kind, slant, is_fixed, is_phantom } = sign else { continue };
            let is_movable = matches!(kind, Kind::Mirror { .. }) && !is_fixed;
            let poses = poses(maze, rails, Pose { cell, slant }, is_movable);
            let next_stride = stride * poses.len() as u32;
            if next_stride > MOST_LAYOUTS {
                let cause = format!("the mirrors can be set in more than {MOST_LAYOUTS} ways");
                return Err(self.blame(2 * cell.y + 1, &cause));
            }
            pieces.push(Piece { kind, is_phantom, poses, stride });
            stride = next_stride;
        }
        Ok(pieces)
    }

    fn check_doors(&self, room: &Room) -> Result<(), String> {
        for (edge, door) in &room.doors {
            if room.receivers().all(|(_, opens, _)| opens != *door) {
                return Err(self.blame_edge(*edge, "no receiver opens this door"));
            }
        }
        Ok(())
    }
}

/// A mirror slides if it stands on a rail, and otherwise turns.
fn poses(maze: &Maze, rails: &[Edge], first: Pose, is_movable: bool) -> Vec<Pose> {
    let mut poses = vec![first];
    if is_movable {
        let is_rail = |cell, step| rails.contains(&Edge::crossed(cell, step));
        let track = Routes::to(first.cell, maze.plan.size, is_rail);
        let stops = maze.plan.cells().filter(|cell| track.steps(*cell).is_some_and(|it| it > 0));
        poses.extend(stops.map(|cell| Pose { cell, ..first }));
        if poses.len() == 1 {
            poses.push(Pose { slant: first.slant.turned(), ..first });
        }
    }
    poses
}

/// Puts a railing or a kerb wherever the floor ends with no wall.
fn fence(maze: &mut Maze) {
    for edge in maze.edges() {
        let floors = edge.sides().map(|cell| maze.floor(cell));
        if maze.wall(edge).is_none() && floors.contains(&Floor::Missing) {
            maze.set(edge, Some(Wall::Railing));
        } else if maze.wall(edge).is_none() && floors.contains(&Floor::Pool) {
            maze.set(edge, Some(Wall::Kerb));
        }
    }
}
