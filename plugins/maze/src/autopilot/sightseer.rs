//! A computer sightseer. It knows the way, fetches the power-ups that lie near it, and stops to
//! try its laser on a mirror now and then.

use plugin_api::prelude::*;

use super::steer;
use crate::MirrorMaze;
use crate::controls::{LASER, TAKE};
use crate::grid::{CELLS, Cell, Edge, NORTH};
use crate::maze::{Maze, Wall};
use crate::measures::CELL;

/// It goes up to so many cells for a power-up.
const DETOUR_CELLS: u32 = 3;
/// It takes a power-up from this many metres, well within reach, so that it is seen close up.
const TAKING_DISTANCE: f32 = 1.7;
const PAUSE_TICKS: u64 = 170;
const TICKS_BETWEEN_PAUSES: u64 = 540;
/// The share of the way to where it wants to look that it turns in a tick.
const TURN_SHARE: f32 = 0.07;
/// The laser is on for the second half of each such spell of walking.
const LASER_CYCLE_TICKS: u64 = 360;

/// The latest stop at a mirror.
#[derive(Default, Clone, Copy)]
struct Pause {
    ends: u64,
    towards: Vec2,
}

pub fn play(game: &MirrorMaze, pilot: &mut Pilot) {
    let (maze, walker, tick) = (game.plan.maze(pilot.assets()), &game.walker, pilot.tick());
    let here = CELLS.at(walker.position);

    let in_reach = game.powers.in_reach(&maze, walker.position);
    if in_reach.is_some_and(|(_, place)| place.distance(walker.position) < TAKING_DISTANCE) {
        pilot.tap(TAKE);
    }

    let pause = pilot.memory::<Pause>();
    let is_due = pause.ends == 0 || tick > pause.ends + TICKS_BETWEEN_PAUSES;
    let is_well_inside = walker.position.distance(CELLS.center(here)) < 0.4 * CELL;
    if is_due
        && is_well_inside
        && let Some(towards) = mirror(&maze, here)
    {
        *pause = Pause { ends: tick + PAUSE_TICKS, towards };
    }
    let Pause { ends, towards } = *pause;
    if tick < ends {
        let left = (ends - tick) as f32 / PAUSE_TICKS as f32;
        let sweep = Vec2::from_angle(0.9 * left - 0.5);
        steer(pilot, walker, CELLS.center(here) - towards * 0.6, sweep.rotate(towards), TURN_SHARE);
        if left < 0.7 {
            pilot.hold(LASER);
        }
        return;
    }

    let routes = |goal: Cell| pilot.assets().memo((maze.plan, goal), || maze.routes_to(goal));
    let near = game.powers.left(&maze).filter_map(|(_, place)| {
        let (goal, cells) = (CELLS.at(place), routes(CELLS.at(place)).steps(here)?);
        (cells <= DETOUR_CELLS).then_some((cells, goal))
    });
    let detour = near.min_by_key(|(cells, _)| *cells).map(|(_, goal)| goal);
    let goal = detour.unwrap_or(maze.plan.exit());
    let step = |from: Cell| {
        routes(goal).step(from).filter(|_| from != goal || detour.is_some()).unwrap_or(NORTH)
    };

    // It walks to just past the next arch, and looks towards the one after.
    let next = here + step(here);
    let target = CELLS.center(here) + step(here).as_vec2() * 0.7 * CELL;
    let beyond = CELLS.center(next) + step(next).as_vec2() * 0.3 * CELL;
    steer(pilot, walker, target, beyond - walker.position, TURN_SHARE);
    if tick % LASER_CYCLE_TICKS > LASER_CYCLE_TICKS / 2 {
        pilot.hold(LASER);
    }
}

/// The direction of a mirror of this cell.
fn mirror(maze: &Maze, cell: Cell) -> Option<Vec2> {
    let is_mirror = |step: &_| maze.wall(Edge::crossed(cell, *step)) == Some(Wall::Mirror);
    Tiles::STEPS.into_iter().find(is_mirror).map(|step| step.as_vec2())
}
