//! The player's body: walking, and sliding along walls.

use plugin_api::prelude::*;

use crate::grid::{Edge, nearest_corner};
use crate::maze::{Maze, Wall};

pub const EYE_HEIGHT: f32 = 1.6;
/// Metres a second.
pub const SPEED: f32 = 4.0;
/// How near the walker comes to the middle of a wall. It is the same for every kind, and clears
/// the pillars, so a row of walls is one smooth face.
pub const CLEARANCE: f32 = 0.6;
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
        Body::at(lifted(self.position, EYE_HEIGHT)).moving(lifted(self.velocity, 0.0))
    }

    /// Walks for a tick, so much to the right and so much ahead. `obstacles` gives the nearest point
    /// of each thing near a point.
    pub fn walk(
        &mut self,
        wish: Vec2,
        dt: f32,
        obstacles: impl Fn(Vec2) -> Vec<(Wall, Vec2)>,
    ) -> Option<Bump> {
        let wanted = self.gaze.walk(wish.x, wish.y).xz() * SPEED;
        self.velocity = self.velocity.lerp(wanted, GRIP);
        self.position += self.velocity * dt;
        let bump = self.keep_clear(obstacles);
        self.strides += self.velocity.length() * dt / STRIDE;
        bump.filter(|bump| bump.force * SPEED > BUMP_SPEED)
    }

    /// Moves out of whatever is too near.
    pub fn keep_clear(&mut self, obstacles: impl Fn(Vec2) -> Vec<(Wall, Vec2)>) -> Option<Bump> {
        let free = self.position;
        let met = keep_clear(&mut self.position, CLEARANCE, obstacles);
        let bump = met.map(|(wall, point)| {
            let normal = (free - point).normalize_or_zero();
            Bump { wall, point, normal, force: -self.velocity.dot(normal) / SPEED }
        });
        // The walls take away the speed that went into them.
        let push = (self.position - free).normalize_or_zero();
        self.velocity -= push * self.velocity.dot(push).min(0.0);
        bump
    }
}

/// The nearest point of each wall in reach. Any of them has an end at the nearest corner.
pub fn walls_near(maze: &Maze, point: Vec2) -> impl Iterator<Item = (Wall, Vec2)> {
    let edges = Edge::around(nearest_corner(point));
    edges.into_iter().filter_map(move |edge| Some((maze.wall(edge)?, edge.nearest(point))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::carving::samples;
    use crate::grid::{CELLS, EAST};
    use crate::measures::CELL;

    const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;

    #[test]
    fn a_wild_walk_keeps_clear_of_every_wall() {
        for maze in samples(12) {
            let mut rng = Rng::new(maze.plan.seed);
            let mut walker = Walker::at(CELLS.center(maze.power_ups[1]));
            for tick in 0..3000 {
                if tick % 50 == 0 {
                    walker.gaze.turn(vec2(rng.range(-120.0..120.0), 0.0));
                }
                walker.walk(Vec2::Y, DT, |point| walls_near(&maze, point).collect());
                for edge in Tiles::STEPS.map(|step| Edge::crossed(CELLS.at(walker.position), step))
                {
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
                let mut walker = Walker::at(CELLS.center(cell) + by_the_wall);
                let wish = vec2(0.6, -0.8 * side as f32);
                walker.velocity.x = wish.x * SPEED;
                while walker.position.x < CELLS.center(cell + EAST).x {
                    let bump = walker.walk(wish, DT, |point| walls_near(&maze, point).collect());
                    assert!(bump.is_none());
                    assert!((walker.velocity.x - wish.x * SPEED).abs() < 1e-4, "{:?}", maze.plan);
                }
                seams += 1;
            }
        }
        assert!(seams > 500, "{seams}");
    }
}
