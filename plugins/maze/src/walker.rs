//! The player's body: walking, and sliding along walls.

use plugin_api::glam::ivec2;
use plugin_api::prelude::*;

use crate::grid::{self, Edge, lifted};
use crate::maze::{Maze, Wall};

pub const EYE_HEIGHT: f32 = 1.6;
/// Metres a second.
pub const SPEED: f32 = 4.0;
/// How near the walker comes to the middle of a wall. It is the same for every kind, and clears
/// the pillars, so a row of walls is one smooth face.
const CLEARANCE: f32 = 0.6;
/// The share of the way to the wanted velocity that is made up in a tick.
const GRIP: f32 = 0.2;
/// Metres from one footstep to the next.
const STRIDE: f32 = 1.5;
/// Meeting a wall more slowly than this, in metres a second, is leaning on it and not a bump.
const BUMP_SPEED: f32 = 1.2;

#[derive(Serialize, Deserialize)]
pub struct Walker {
    pub position: Vec2,
    pub velocity: Vec2,
    pub gaze: Gaze,
    /// Footsteps so far, and the part of the next.
    pub strides: f32,
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug)]
pub struct Bump {
    pub wall: Wall,
    /// Where on the wall.
    pub point: Vec2,
    /// Out of the wall.
    pub normal: Vec2,
    /// 1 is head on at full speed.
    pub force: f32,
}

impl Walker {
    /// Standing still, and facing north.
    pub fn at(position: Vec2) -> Self {
        Self { position, velocity: Vec2::ZERO, gaze: Gaze::default(), strides: 0.0 }
    }

    pub fn eye(&self) -> Body {
        Body { velocity: lifted(self.velocity, 0.0), ..Body::at(lifted(self.position, EYE_HEIGHT)) }
    }

    /// Walks for a tick, so much to the right and so much ahead.
    pub fn walk(&mut self, maze: &Maze, wish: Vec2, dt: f32) -> Option<Bump> {
        let wanted = self.gaze.walk(wish.x, wish.y).xz() * SPEED;
        self.velocity = self.velocity.lerp(wanted, GRIP);
        self.position += self.velocity * dt;
        // Twice, since a corner has two walls.
        let bumps = [self.leave_nearest_wall(maze), self.leave_nearest_wall(maze)];
        self.strides += self.velocity.length() * dt / STRIDE;
        bumps.into_iter().flatten().next()
    }

    /// Only the nearest wall pushes. The end of the next one in a row would push backwards, and
    /// that is how a walker catches on a seam.
    fn leave_nearest_wall(&mut self, maze: &Maze) -> Option<Bump> {
        // Any wall in reach has an end at the nearest pillar.
        let pillar = grid::cell_at(self.position + grid::centre(ivec2(0, 0)));
        let edges = [(0, 0, false), (0, 0, true), (-1, 0, false), (0, -1, true)]
            .map(|(x, z, runs_south)| Edge { cell: pillar + ivec2(x, z), runs_south });
        let gap = |point: Vec2| point.distance(self.position);
        let (wall, point) = edges
            .into_iter()
            .filter_map(|edge| Some((maze.wall(edge)?, edge.nearest(self.position))))
            .min_by(|a, b| gap(a.1).total_cmp(&gap(b.1)))
            .filter(|(_, point)| gap(*point) < CLEARANCE)?;

        let normal = (self.position - point).normalize_or_zero();
        let speed = (-self.velocity.dot(normal)).max(0.0);
        self.position = point + normal * CLEARANCE;
        self.velocity += normal * speed;
        (speed > BUMP_SPEED).then_some(Bump { wall, point, normal, force: speed / SPEED })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{EAST, STEPS};
    use crate::maze::samples;
    use crate::measures::CELL;

    const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;

    #[test]
    fn a_wild_walk_keeps_clear_of_every_wall() {
        for maze in samples(12) {
            let mut rng = Rng::new(maze.plan.seed);
            let mut walker = Walker::at(grid::centre(maze.power_ups[1]));
            for tick in 0..3000 {
                if tick % 50 == 0 {
                    walker.gaze.turn(vec2(rng.range(-120.0..120.0), 0.0));
                }
                walker.walk(&maze, Vec2::Y, DT);
                for edge in STEPS.map(|step| Edge::crossed(grid::cell_at(walker.position), step)) {
                    let gap = edge.nearest(walker.position).distance(walker.position);
                    assert!(maze.wall(edge).is_none() || gap > CLEARANCE - 1e-3, "{:?}", maze.plan);
                }
            }
        }
    }

    #[test]
    fn sliding_along_a_row_of_walls_loses_no_speed_at_the_seam() {
        let mut seams = 0;
        for maze in samples(30).filter(|maze| maze.plan.size.max_element() < 64) {
            for (cell, side) in maze.plan.cells().flat_map(|cell| [(cell, -1), (cell, 1)]) {
                let walled = |cell| maze.wall(Edge::crossed(cell, ivec2(0, side))).is_some();
                if !walled(cell) || !walled(cell + EAST) || !maze.ways(cell).any(|way| way == EAST)
                {
                    continue;
                }
                let by_the_wall = Vec2::Y * side as f32 * (CELL / 2.0 - CLEARANCE);
                let mut walker = Walker::at(grid::centre(cell) + by_the_wall);
                let wish = vec2(0.6, -0.8 * side as f32);
                walker.velocity.x = wish.x * SPEED;
                while walker.position.x < grid::centre(cell + EAST).x {
                    assert!(walker.walk(&maze, wish, DT).is_none());
                    assert!((walker.velocity.x - wish.x * SPEED).abs() < 1e-4, "{:?}", maze.plan);
                }
                seams += 1;
            }
        }
        assert!(seams > 500, "{seams}");
    }
}
