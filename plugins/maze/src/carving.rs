//! The classic maze that a seed gives: its walls, its ways in and out, and its power-ups.

use std::rc::Rc;

use plugin_api::prelude::*;

use crate::grid::{Cell, Edge, NORTH, SOUTH};
use crate::maze::{Floor, Maze, POWER_UPS, Plan, Wall};

/// An inner wall is one of these, each as likely as another.
const INNER_WALLS: [Wall; 4] = [Wall::Opaque, Wall::Opaque, Wall::Mirror, Wall::Glass];

impl Plan {
    /// The maze, which is carved only the first time.
    pub fn maze(self, assets: &Assets) -> Rc<Maze> {
        assets.memo(self, || Maze::carve(self))
    }

    /// The south-west cell, which is open to the porch.
    pub fn entrance(self) -> Cell {
        ivec2(0, self.size.y - 1)
    }

    /// Where the player starts: a cell outside the maze, with its door shut.
    pub fn porch(self) -> Cell {
        self.entrance() + SOUTH
    }

    /// The north-east cell, which is open to the terrace.
    pub fn exit(self) -> Cell {
        ivec2(self.size.x - 1, 0)
    }

    /// The cell outside the exit, under the beacon.
    pub fn terrace(self) -> Cell {
        self.exit() + NORTH
    }
}

impl Maze {
    pub fn carve(plan: Plan) -> Self {
        let mut rng = Rng::new(plan.seed);
        let mut maze = Self::bare(plan, plan.porch(), plan.terrace(), true);
        plan.cells().for_each(|cell| maze.set_floor(cell, Floor::Paved));
        for edge in maze.edges() {
            let is_inner = edge.sides().iter().all(|cell| plan.contains(*cell));
            maze.set(edge, Some(if is_inner { *rng.pick(&INNER_WALLS) } else { Wall::Opaque }));
        }

        // Depth-first search: dig into a cell that is still walled all round, or else back up.
        maze.set(Edge::crossed(plan.porch(), NORTH), None);
        let mut trail = vec![plan.entrance()];
        while let Some(&cell) = trail.last() {
            let untouched =
                |step: &IVec2| plan.contains(cell + step) && maze.ways(cell + step).count() == 0;
            let steps: Vec<IVec2> = Tiles::STEPS.into_iter().filter(untouched).collect();
            if steps.is_empty() {
                trail.pop();
            } else {
                let step = *rng.pick(&steps);
                maze.set(Edge::crossed(cell, step), None);
                trail.push(cell + step);
            }
        }
        maze.set(Edge::crossed(plan.exit(), NORTH), None);

        let mut free: Vec<Cell> = plan.cells().filter(|cell| *cell != plan.entrance()).collect();
        rng.shuffle(&mut free);
        maze.power_ups[1..].copy_from_slice(&free[..POWER_UPS - 1]);
        maze
    }
}

/// Mazes for property tests: the extreme shapes, and then `count` of random small sizes.
#[cfg(test)]
pub fn samples(count: u64) -> impl Iterator<Item = Maze> {
    let random = (0..count).map(|seed| {
        let mut rng = Rng::new(seed);
        (rng.range(3..=14), rng.range(3..=14))
    });
    let sizes = [(3, 3), (64, 3), (3, 64), (64, 64)].into_iter().chain(random);
    (0..).zip(sizes).map(|(seed, size)| Maze::carve(Plan { seed, size: size.into() }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::EAST;

    /// The east and south edges that part two cells of the maze.
    fn inner_edges(plan: Plan) -> impl Iterator<Item = Edge> {
        plan.cells().flat_map(move |cell| {
            let inward = [EAST, SOUTH].into_iter().filter(move |step| plan.contains(cell + step));
            inward.map(move |step| Edge::crossed(cell, step))
        })
    }

    /// A connected graph with one edge fewer than it has nodes is a tree.
    #[test]
    fn every_maze_is_perfect() {
        for maze in samples(200) {
            let (plan, routes) = (maze.plan, maze.routes_to(maze.plan.entrance()));
            assert!(plan.cells().all(|cell| routes.steps(cell).is_some()), "{plan:?}");
            let passages = inner_edges(plan).filter(|edge| maze.wall(*edge).is_none()).count();
            assert_eq!(passages, plan.cells().count() - 1, "{plan:?}");
        }
    }

    #[test]
    fn the_exit_and_five_separate_power_ups_can_be_walked_to_from_the_porch() {
        for maze in samples(60) {
            let plan = maze.plan;
            assert_eq!(maze.power_ups[0], plan.entrance());
            for (number, cell) in maze.power_ups.iter().enumerate() {
                assert!(plan.contains(*cell) && !maze.power_ups[..number].contains(cell));
            }
            for goal in maze.power_ups.into_iter().chain([plan.exit()]) {
                let (routes, mut cell) = (maze.routes_to(goal), plan.porch());
                for _ in 0..routes.steps(cell).unwrap() {
                    let step = routes.step(cell).unwrap();
                    assert_eq!(maze.wall(Edge::crossed(cell, step)), None, "{plan:?}");
                    cell += step;
                }
                assert_eq!(cell, goal, "{plan:?}");
            }
        }
    }

    #[test]
    fn the_border_is_opaque_but_for_the_entrance_and_the_exit() {
        for maze in samples(60) {
            let plan = maze.plan;
            for (cell, step) in plan.cells().flat_map(|cell| Tiles::STEPS.map(|step| (cell, step)))
            {
                if !plan.contains(cell + step) {
                    let is_gap = [plan.porch(), plan.terrace()].contains(&(cell + step));
                    let expected = (!is_gap).then_some(Wall::Opaque);
                    assert_eq!(maze.wall(Edge::crossed(cell, step)), expected, "{plan:?}");
                }
            }
            assert_eq!(maze.ways(plan.porch()).collect::<Vec<_>>(), [NORTH]);
        }
    }

    #[test]
    fn half_of_the_inner_walls_are_opaque_a_quarter_mirrors_and_a_quarter_glass() {
        let mut counts = [0.0_f32; 3];
        for maze in samples(400) {
            for wall in inner_edges(maze.plan).filter_map(|edge| maze.wall(edge)) {
                let kinds = [Wall::Opaque, Wall::Mirror, Wall::Glass];
                counts[kinds.iter().position(|kind| *kind == wall).unwrap()] += 1.0;
            }
        }
        let total: f32 = counts.iter().sum();
        for (count, share) in counts.into_iter().zip([0.5, 0.25, 0.25]) {
            assert!((count / total - share).abs() < 0.01, "{counts:?}");
        }
    }

    /// Other ways of carving leave about three times as many.
    #[test]
    fn the_search_goes_deep_and_leaves_a_tenth_of_the_cells_dead_ends() {
        let maze = Maze::carve(Plan { seed: 1, size: ivec2(64, 64) });
        let dead_ends = maze.plan.cells().filter(|cell| maze.ways(*cell).count() == 1).count();
        assert!((350..470).contains(&dead_ends), "{dead_ends}");
    }
}
