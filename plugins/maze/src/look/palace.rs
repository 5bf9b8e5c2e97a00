//! The floor, the walls and the arcade. Each part is cached by itself, so a switch sends only its
//! own kind of wall again.

use std::hash::Hash;

use plugin_api::Object;
use plugin_api::prelude::*;

use super::decor::Decor;
use crate::campaign::seen::Seen;
use crate::grid::{CELLS, Cell, EAST, Edge, SOUTH};
use crate::laser::STONE_THICKNESS;
use crate::maze::{Floor, Maze, Plan, Wall};
use crate::measures::{CELL, WALL_HEIGHT};
use crate::powers::{Powers, Switch};

/// Each bounce is a little darker and bluer, so a hall of mirrors sinks into the dusk.
pub const MIRROR: Material = Material::new(Color::hex(0xe6ebf7)).mirror();
const BRIGHT_MIRROR: Material = Material::new(Color::WHITE).mirror().glow(0.8);
pub const GLASS: Material = Material::new(Color::hex(0xd2f4f0)).glass().gloss(0.85);
const DARK_GLASS: Material = Material::new(Color::hex(0x3f6f80)).glass().gloss(0.85);
/// The floor is dimmed, so that its pattern does not hide what is marked on it.
const FLOOR_FROM_ABOVE: Color = Color::hex(0x8c88a0);
/// A little short of the top, so that the arch hides its upper edge.
pub const WALL_SIZE: Vec3 = vec3(CELL, WALL_HEIGHT - 0.01, STONE_THICKNESS);

/// A maze, as it is to be drawn in this frame.
pub struct Palace<'a> {
    pub maze: &'a Maze,
    pub decor: &'static Decor,
    pub from_above: bool,
    /// Whether real lanterns light it, and not only the light that is painted in.
    pub is_lit: bool,
    /// The only cells to draw, if not all of them.
    pub seen: Option<Seen>,
}

impl Palace<'_> {
    /// What every cached part depends on.
    pub fn key(&self) -> impl Hash + Copy {
        let style = (self.decor.folder, self.maze.is_arcaded);
        (self.maze.plan, style, self.is_lit, self.from_above, self.seen)
    }

    pub fn shows(&self, cell: Cell) -> bool {
        self.seen.is_none_or(|seen| seen.contains(cell))
    }

    pub fn shows_edge(&self, edge: Edge) -> bool {
        let has_floor = |cell| self.maze.floor(cell) != Floor::Missing;
        edge.sides().into_iter().any(|cell| self.shows(cell) && has_floor(cell))
    }

    /// Each edge that shows, and its wall.
    pub fn edges(&self) -> impl Iterator<Item = (Edge, Option<Wall>)> {
        let shown = self.maze.edges().into_iter().filter(|edge| self.shows_edge(*edge));
        shown.map(|edge| (edge, self.maze.wall(edge)))
    }

    pub fn draw(&self, frame: &mut Frame, powers: &Powers) {
        frame.cached(("floor", self.key()), |frame| self.floor(frame));
        for wall in [Wall::Opaque, Wall::Mirror, Wall::Glass] {
            self.walls(frame, powers, wall);
        }
        frame.cached(("arcade", self.key()), |frame| self.arcade(frame));
    }

    /// A floor with a glaze would mirror the sky, and lose its colours. The lanterns only graze a wall,
    /// so that keeps some of the light that is painted into it.
    pub fn tile(&self, face: Object, texture: &str, is_glazed: bool) {
        let mut face = face.texture(texture).gloss(0.0);
        if self.is_lit && self.decor.has_relief() {
            face = face.normal_map(&texture.replace('.', "-normals."));
        }
        match (self.is_lit && self.decor.has_relief(), is_glazed) {
            (true, true) => face.roughness(0.3).glow(0.45),
            (true, false) => face,
            (false, _) => face.unlit(),
        };
    }

    /// Each unbroken run of a row is one plane.
    fn floor(&self, frame: &Frame) {
        let (maze, texture) = (self.maze, self.decor.file("floor.jpg"));
        let shade = if self.from_above { FLOOR_FROM_ABOVE } else { Color::WHITE };
        let pave = |first: Cell, cells: f32| {
            let middle = CELLS.center(first) + Vec2::X * (cells - 1.0) * CELL / 2.0;
            let floor = frame.plane(lifted(middle, 0.0), cells * CELL, CELL);
            self.tile(floor.repeat(cells, 1.0).color(shade), &texture, false);
        };
        let is_paved = |cell: Cell| maze.floor(cell) == Floor::Paved && self.shows(cell);
        for first in maze.cells().filter(|cell| is_paved(*cell) && !is_paved(*cell - EAST)) {
            pave(first, (0..).take_while(|cells| is_paved(first + EAST * cells)).count() as f32);
        }
        pave(maze.terrace, 1.0);
        frame.model("terrace.obj", lifted(CELLS.center(maze.terrace), 0.0));
    }

    fn walls(&self, frame: &mut Frame, powers: &Powers, wall: Wall) {
        let (texture, plain, shaded) = match wall {
            Wall::Mirror => ("wall-mirror.jpg", MIRROR, (Switch::BrightMirrors, BRIGHT_MIRROR)),
            _ => ("wall-glass.jpg", GLASS, (Switch::DarkGlass, DARK_GLASS)),
        };
        let is_sheet = powers.turned(wall) != Wall::Opaque;
        let is_shaded = is_sheet && powers.is_on(shaded.0);
        let door = Edge::crossed(self.maze.porch, SOUTH);
        frame.cached((wall, is_sheet, is_shaded, self.key()), |frame| {
            let stone = self.decor.file("wall.jpg");
            for (edge, _) in self.edges().filter(|(_, found)| *found == Some(wall)) {
                let place = edge.place(WALL_HEIGHT / 2.0);
                if is_sheet {
                    let sheet = if is_shaded { shaded.1 } else { plain };
                    frame.quad(place, WALL_SIZE.x, WALL_SIZE.y).material(sheet);
                } else if edge == door {
                    self.tile(frame.cuboid(place, WALL_SIZE), "door.jpg", false);
                } else {
                    let texture = if wall == Wall::Opaque { &stone } else { texture };
                    self.tile(frame.cuboid(place, WALL_SIZE), texture, true);
                }
            }
        });
    }

    /// The open arches are the deceit: with them, a way on looks just like a mirror or a pane of
    /// glass. From above they are left out.
    fn arcade(&self, frame: &Frame) {
        let (arch, pillar) = (self.decor.file("arch.jpg"), self.decor.file("pillar.jpg"));
        let is_drawn = |edge: Edge| {
            let is_open = self.maze.wall(edge).is_none_or(|wall| wall == Wall::Phantom);
            self.maze.has_arch(edge) && self.shows_edge(edge) && !(is_open && self.from_above)
        };
        for edge in self.maze.edges().into_iter().filter(|edge| is_drawn(*edge)) {
            frame.model("arch.obj", edge.place(0.0)).texture(&arch).one_sided().unlit();
        }
        let corners = Plan { size: self.maze.plan.size + ivec2(1, 2), ..self.maze.plan }.cells();
        for corner in corners.filter(|corner| Edge::around(*corner).into_iter().any(is_drawn)) {
            let foot = lifted(corner.as_vec2() * CELL, 0.0);
            frame.model("pillar.obj", foot).texture(&pillar).one_sided().unlit();
            if self.decor.has_lanterns {
                let glass = self.decor.file("lantern.png");
                frame.model("lantern.obj", foot).texture(&glass).one_sided().gloss(0.0).glow(1.5);
            }
        }
    }
}
