//! The laser's way through the maze, followed from cell to cell.

use plugin_api::math::powi;
use plugin_api::prelude::*;

use crate::grid::{CELLS, Cell, Edge};
use crate::maze::{Maze, Wall};
use crate::measures::{
    ARCH_THICKNESS, CELL, PANE_BOTTOM, PANE_TOP, PANE_WIDTH, PILLAR_RADIUS, WALL_HEIGHT, headroom,
};

/// Mirrors and glass are thin sheets, but an opaque wall is this thick.
pub const STONE_THICKNESS: f32 = 0.12;
/// Between two facing mirrors, a level beam would go on for ever.
const MAX_CELLS: usize = 160;
/// How far a beam that leaves the maze is followed, in metres.
const SKY_REACH: f32 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Bounces,
    PassesGlass,
    /// On a wall, a pillar, an arch or the floor.
    Ends,
    Fades,
}

/// What happens to a beam, and where, in order. It is straight from each place to the next.
///
/// `acts_as` says what a kind of wall is just now, and `pane_in` gives the normal of a mirror that
/// stands in the middle of a cell.
pub fn trace(
    maze: &Maze,
    acts_as: impl Fn(Wall) -> Option<Wall>,
    pane_in: impl Fn(Cell) -> Option<Vec2>,
    mut from: Vec3,
    mut way: Vec3,
) -> Vec<(Event, Vec3)> {
    let mut events = Vec::new();
    let mut cell = CELLS.at(from.xz());
    for _ in 0..MAX_CELLS {
        if from.y > WALL_HEIGHT || !(maze.plan.contains(cell) || cell == maze.porch) {
            from += way * SKY_REACH;
            break;
        }
        if let Some(normal) = pane_in(cell)
            && let Some(there) = pane(cell, normal, from, way)
        {
            events.push((Event::Bounces, there));
            from = there;
            way = way.reflect(lifted(normal, 0.0));
        }
        let (step, distance) = leave(cell, from.xz(), way.xz());
        let (edge, there) = (Edge::crossed(cell, step), from + way * distance);
        let wall = maze.wall(edge).and_then(&acts_as).filter(|wall| !wall.is_low());
        let is_solid = wall.is_some_and(|wall| wall != Wall::Mirror && wall.passes().is_dark());

        // How far short of the edge the beam is stopped by something so thick that stands on it.
        let short = |thickness: f32| distance - thickness / 2.0 / way.xz().dot(step.as_vec2());
        let arch = headroom(there.xz().distance(edge.middle()))..=WALL_HEIGHT;
        let stops = [
            (way.y < 0.0).then(|| -from.y / way.y),
            pillar(maze, cell, from, way),
            (maze.has_arch(edge) && arch.contains(&there.y)).then(|| short(ARCH_THICKNESS)),
            (is_solid && there.y < WALL_HEIGHT).then(|| short(STONE_THICKNESS)),
        ];
        let first = stops.into_iter().flatten().fold(f32::INFINITY, f32::min);
        if first <= distance {
            events.push((Event::Ends, from + way * first.max(0.0)));
            return events;
        }

        from = there;
        match wall.filter(|_| there.y < WALL_HEIGHT) {
            Some(Wall::Mirror) => {
                events.push((Event::Bounces, there));
                way = way.reflect(lifted(step.as_vec2(), 0.0));
            }
            Some(Wall::Glass | Wall::Stained(_)) => {
                events.push((Event::PassesGlass, there));
                cell += step;
            }
            _ => cell += step,
        }
    }
    events.push((Event::Fades, from));
    events
}

/// The step by which a beam leaves a cell, and how far it has gone by then.
fn leave(cell: Cell, from: Vec2, way: Vec2) -> (IVec2, f32) {
    let far_corner = CELLS.center(cell) + way.signum() * CELL / 2.0;
    let distances = (far_corner - from).abs() / way.abs().max(Vec2::splat(f32::EPSILON));
    let axis = distances.min_position();
    (IVec2::AXES[axis] * way.signum().as_ivec2(), distances[axis])
}

/// Where a beam meets the mirror in the middle of a cell.
fn pane(cell: Cell, normal: Vec2, from: Vec3, way: Vec3) -> Option<Vec3> {
    let middle = CELLS.center(cell);
    let distance = (middle - from.xz()).dot(normal) / way.xz().dot(normal);
    let there = from + way * distance;
    let is_on_it = there.xz().distance(middle) < PANE_WIDTH / 2.0
        && (PANE_BOTTOM..PANE_TOP).contains(&there.y);
    (distance > 0.0 && is_on_it).then_some(there)
}

/// How far a beam goes before it meets one of a cell's four pillars.
fn pillar(maze: &Maze, cell: Cell, from: Vec3, way: Vec3) -> Option<f32> {
    let (heading, share) = (way.xz().try_normalize()?, way.xz().length());
    let meet = |corner: IVec2| {
        let to_pillar = (cell + corner).as_vec2() * CELL - from.xz();
        let depth_squared = powi(PILLAR_RADIUS, 2) - powi(heading.perp_dot(to_pillar), 2);
        let distance = (heading.dot(to_pillar) - depth_squared.max(0.0).sqrt()) / share;
        (depth_squared > 0.0 && distance > 0.0 && from.y + way.y * distance < WALL_HEIGHT)
            .then_some(distance)
    };
    [ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)]
        .into_iter()
        .filter(|corner| maze.has_pillar(cell + corner))
        .filter_map(meet)
        .reduce(f32::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::carving::samples;
    use crate::powers::{Powers, Switch};

    /// Calls `check` with the whole of each of many beams, from its start.
    fn beams(powers: &Powers, mut check: impl FnMut(&Maze, &[(Event, Vec3)])) {
        for maze in samples(60) {
            let mut rng = Rng::new(maze.plan.seed);
            for cell in maze.plan.cells().take(60) {
                let from = lifted(CELLS.center(cell), 1.4) + rng.direction();
                let way = (rng.direction() * vec3(1.0, 0.1, 1.0)).normalize();
                let events = trace(&maze, |wall| Some(powers.turned(wall)), |_| None, from, way);
                let beam = [vec![(Event::Fades, from)], events].concat();
                check(&maze, &beam);
            }
        }
    }

    /// The wall nearest to a place, how far off that is, and its normal.
    fn wall_by(maze: &Maze, place: Vec3) -> (Option<Wall>, f32, Vec3) {
        let sides = Tiles::STEPS.map(|step| {
            let edge = Edge::crossed(CELLS.at(place.xz()), step);
            let gap = edge.nearest(place.xz()).distance(place.xz());
            (maze.wall(edge), gap, lifted(step.as_vec2(), 0.0))
        });
        sides.into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap()
    }

    #[test]
    fn it_obeys_the_law_of_reflection_at_mirrors_and_goes_straight_through_glass() {
        let (mut bounces, mut passes) = (0, 0);
        beams(&Powers::default(), |maze, beam| {
            for &[(_, before), (event, place), (_, after)] in beam.array_windows() {
                let (incoming, outgoing) = ((place - before).normalize(), after - place);
                let (wall, gap, normal) = wall_by(maze, place);
                let expected = if event == Event::Bounces {
                    bounces += 1;
                    (Some(Wall::Mirror), incoming - 2.0 * incoming.dot(normal) * normal)
                } else {
                    passes += 1;
                    (Some(Wall::Glass), incoming)
                };
                assert!(wall == expected.0 && gap < 1e-3, "{beam:?}");
                assert!(outgoing.distance(expected.1 * outgoing.length()) < 0.01, "{beam:?}");
            }
        });
        assert!(bounces > 500 && passes > 500, "{bounces} and {passes}");
    }

    #[test]
    fn it_crosses_no_wall_but_glass_and_ends_on_something_opaque() {
        let mut dots = 0;
        beams(&Powers::default(), |maze, beam| {
            for &[(_, from), (_, to)] in beam.array_windows() {
                let places = (1..100).map(|step| from.lerp(to, step as f32 / 100.0));
                let low = places.filter(|place| place.y < WALL_HEIGHT);
                let cells: Vec<Cell> = low.map(|place| CELLS.at(place.xz())).collect();
                for &[a, b] in cells.array_windows().filter(|[a, b]| a.manhattan_distance(*b) == 1)
                {
                    let wall = maze.wall(Edge::crossed(a, b - a));
                    assert!(wall.is_none() || from.distance(to) > SKY_REACH, "{beam:?}");
                }
            }
            if let Some(&(Event::Ends, dot)) = beam.last() {
                let (wall, gap, _) = wall_by(maze, dot);
                let to_pillar = (dot.xz() - (dot.xz() / CELL).round() * CELL).length();
                let on_wall =
                    wall == Some(Wall::Opaque) && (gap - STONE_THICKNESS / 2.0).abs() < 1e-3;
                let on_arch = dot.y > headroom(CELL) - 0.2 && gap < ARCH_THICKNESS;
                let on_pillar = (to_pillar - PILLAR_RADIUS).abs() < 1e-3;
                assert!(on_wall || on_arch || on_pillar || dot.y.abs() < 1e-3, "{beam:?}");
                dots += usize::from(on_wall);
            }
        });
        assert!(dots > 1000, "{dots}");
    }

    #[test]
    fn a_wall_that_a_switch_has_made_opaque_stops_it() {
        for (switch, gone, kept) in [
            (Switch::OpaqueMirrors, Event::Bounces, Event::PassesGlass),
            (Switch::OpaqueGlass, Event::PassesGlass, Event::Bounces),
        ] {
            let (mut powers, mut events) = (Powers::default(), Vec::new());
            powers.flip(switch);
            beams(&powers, |_, beam| events.extend(beam.iter().map(|(event, _)| *event)));
            assert!(events.contains(&kept) && !events.contains(&gone), "{switch:?}");
        }
    }
}
