//! The floor, the walls and the arcade. Each part is cached by itself, so a switch sends only its
//! own kind of wall again.

use plugin_api::Object;
use plugin_api::prelude::*;

use crate::grid::{CELLS, Edge, SOUTH};
use crate::laser::STONE_THICKNESS;
use crate::maze::{Maze, Plan, Wall};
use crate::measures::{ARCH_THICKNESS, CELL, WALL_HEIGHT};
use crate::powers::{Powers, Switch};

/// Each bounce is a little darker and bluer, so a hall of mirrors sinks into the dusk.
const MIRROR: Material = Material::new(Color::hex(0xe6ebf7)).mirror();
const BRIGHT_MIRROR: Material = Material::new(Color::WHITE).mirror().glow(0.8);
const GLASS: Material = Material::new(Color::hex(0xd2f4f0)).glass().gloss(0.85);
const DARK_GLASS: Material = Material::new(Color::hex(0x3f6f80)).glass().gloss(0.85);
/// From above, a maze of more cells than this is too far off for its pillars and arches to show.
const MOST_ORNATE_CELLS: i32 = 400;

pub fn draw(frame: &mut Frame, maze: &Maze, powers: &Powers, is_lit: bool) {
    let (plan, from_above) = (maze.plan, powers.is_on(Switch::BirdsEye));
    frame.cached(("floor", plan, is_lit), |frame| floor(frame, plan, is_lit));
    for wall in [Wall::Opaque, Wall::Mirror, Wall::Glass] {
        walls(frame, maze, powers, wall, is_lit);
    }

    if !from_above || plan.size.element_product() <= MOST_ORNATE_CELLS {
        frame.cached(("arcade", plan), |frame| {
            pillars(frame, plan);
            arches(frame, plan.edges().into_iter().filter(|edge| maze.wall(*edge).is_some()));
        });
    }
    if from_above {
        frame.cached(("copings", plan), |frame| copings(frame, maze));
    } else {
        // These are the deceit: with them, a way on looks just like a mirror or a pane of glass.
        frame.cached(("open arches", plan), |frame| arches(frame, edges_with(maze, None)));
    }
}

/// A floor with a glaze would mirror the sky, and lose its colours. The lanterns only graze a wall, so
/// that keeps some of the light that is painted into it.
fn tile(face: Object, texture: &str, is_lit: bool, is_glazed: bool) {
    let face = face.texture(texture).gloss(0.0);
    let in_relief = |face| Object::normal_map(face, &texture.replace('.', "-normals."));
    match (is_lit, is_glazed) {
        (true, true) => in_relief(face).roughness(0.3).glow(0.45),
        (true, false) => in_relief(face),
        (false, _) => face.unlit(),
    };
}

fn edges_with(maze: &Maze, wall: Option<Wall>) -> impl Iterator<Item = Edge> {
    maze.plan.edges().into_iter().filter(move |edge| maze.wall(*edge) == wall)
}

fn floor(frame: &Frame, plan: Plan, is_lit: bool) {
    let pave = |middle: Vec2, cells: Vec2| {
        let floor = frame.plane(lifted(middle, 0.0), cells.x * CELL, cells.y * CELL);
        tile(floor.repeat(cells.x, cells.y), "floor.jpg", is_lit, false);
    };
    pave(plan.size.as_vec2() * CELL / 2.0, plan.size.as_vec2());
    pave(CELLS.center(plan.porch()), Vec2::ONE);
    pave(CELLS.center(plan.terrace()), Vec2::ONE);
    frame.model("terrace.obj", lifted(CELLS.center(plan.terrace()), 0.0));
}

fn walls(frame: &mut Frame, maze: &Maze, powers: &Powers, wall: Wall, is_lit: bool) {
    let (texture, shade) = match wall {
        Wall::Opaque => ("wall.jpg", None),
        Wall::Mirror => ("wall-mirror.jpg", Some(Switch::BrightMirrors)),
        Wall::Glass => ("wall-glass.jpg", Some(Switch::DarkGlass)),
    };
    let is_shaded = shade.is_some_and(|switch| powers.is_on(switch));
    let sheet = match powers.turned(wall) {
        Wall::Opaque => None,
        Wall::Mirror => Some(if is_shaded { BRIGHT_MIRROR } else { MIRROR }),
        Wall::Glass => Some(if is_shaded { DARK_GLASS } else { GLASS }),
    };
    let door = Edge::crossed(maze.plan.porch(), SOUTH);
    frame.cached((wall, sheet.map(|_| is_shaded), maze.plan, is_lit), |frame| {
        for edge in edges_with(maze, Some(wall)) {
            let place = edge.place(WALL_HEIGHT / 2.0);
            // A little short of the top, so that the arch hides its upper edge.
            let size = vec3(CELL, WALL_HEIGHT - 0.01, STONE_THICKNESS);
            let texture = if edge == door { "door.jpg" } else { texture };
            match sheet {
                Some(sheet) => _ = frame.quad(place, size.x, size.y).material(sheet),
                None => tile(frame.cuboid(place, size), texture, is_lit, edge != door),
            }
        }
    });
}

fn arches(frame: &Frame, edges: impl Iterator<Item = Edge>) {
    for edge in edges {
        frame.model("arch.obj", edge.place(0.0)).one_sided().unlit();
    }
}

fn pillars(frame: &Frame, plan: Plan) {
    let corners = Plan { size: plan.size + 1, ..plan }.cells().map(|cell| cell.as_vec2() * CELL);
    for corner in corners.chain(Edge::crossed(plan.porch(), SOUTH).ends()) {
        frame.model("pillar.obj", lifted(corner, 0.0)).one_sided().unlit();
        frame.model("lantern.obj", lifted(corner, 0.0)).one_sided().gloss(0.0).glow(1.5);
    }
}

/// From above a sheet is too thin to see, so each wall gets a strip in the colour of its kind.
fn copings(frame: &Frame, maze: &Maze) {
    let width = ARCH_THICKNESS + 0.012 * maze.plan.size.max_element() as f32;
    for (wall, color) in
        [(Wall::Opaque, 0xf0b878), (Wall::Mirror, 0xf6f2ff), (Wall::Glass, 0x35e0e0)]
    {
        for edge in edges_with(maze, Some(wall)) {
            frame
                .plane(edge.place(WALL_HEIGHT + 0.05), CELL, width)
                .color(Color::hex(color))
                .unlit();
        }
    }
}
