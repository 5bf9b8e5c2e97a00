//! The tile map, and what it stops. A point of the ground is a `Vec2` of the world's X and Z.

use std::collections::VecDeque;

use plugin_api::glam::IVec2;
use plugin_api::prelude::*;

/// The side of a tile, in metres.
pub const TILE: f32 = 2.0;
pub const WALL_HEIGHT: f32 = 1.5 * TILE;
pub const STEPS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// A column and a row. Tile (0, 0) is the north-west one, and starts at the world's origin.
pub type Tile = IVec2;

pub fn tile_at(point: Vec2) -> Tile {
    (point / TILE).floor().as_ivec2()
}

pub fn centre(tile: Tile) -> Vec2 {
    (tile.as_vec2() + 0.5) * TILE
}

/// The point of the world that is so high above a point of the ground.
pub fn lifted(point: Vec2, height: f32) -> Vec3 {
    vec3(point.x, height, point.y)
}

/// The four tiles that meet at the corner nearest to a point: all that are within half a tile.
pub fn around(point: Vec2) -> [Tile; 4] {
    let first = tile_at(point - TILE / 2.0);
    [first, first + IVec2::X, first + IVec2::Y, first + 1]
}

/// A value for each tile of a square.
pub struct Grid<T> {
    pub side: i32,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn new(side: i32, value: T) -> Self {
        Self { side, values: vec![value; (side * side) as usize] }
    }

    pub fn get(&self, tile: Tile) -> Option<T> {
        self.index(tile).map(|index| self.values[index])
    }

    pub fn set(&mut self, tile: Tile, value: T) {
        if let Some(index) = self.index(tile) {
            self.values[index] = value;
        }
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        let is_inside = tile.x >= 0 && tile.y >= 0 && tile.x < self.side && tile.y < self.side;
        is_inside.then(|| (tile.y * self.side + tile.x) as usize)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Ground {
    Wall,
    Room(usize),
    Doorway(usize),
}

/// Where a ray meets stone.
pub struct Stone {
    pub distance: f32,
    pub normal: Vec3,
}

impl Grid<Ground> {
    pub fn is_open(&self, tile: Tile) -> bool {
        !matches!(self.get(tile), None | Some(Ground::Wall))
    }

    /// The wall, floor or ceiling that a ray ends on.
    pub fn stone(&self, from: Vec3, direction: Vec3) -> Stone {
        let plane = if direction.y > 0.0 { WALL_HEIGHT } else { 0.0 };
        let level = ((plane - from.y) / direction.y).abs();
        self.wall(from.xz(), direction.xz(), level)
            .unwrap_or(Stone { distance: level, normal: Vec3::NEG_Y * direction.y.signum() })
    }

    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.wall(from, to - from, 1.0).is_none()
    }

    /// Follows a line from tile to tile, for up to `reach` times the length of `way`.
    fn wall(&self, from: Vec2, way: Vec2, reach: f32) -> Option<Stone> {
        let (mut tile, step) = (tile_at(from), way.signum().as_ivec2());
        let edge = (tile + step.max(IVec2::ZERO)).as_vec2() * TILE;
        // Never zero, so a line along an axis crosses the other after a long way, and not a NaN.
        let speed = way.abs().max(Vec2::splat(1e-9));
        let mut crossings = (edge - from).abs().max(Vec2::splat(1e-6)) / speed;
        loop {
            let axis = crossings.min_position();
            if crossings[axis] > reach {
                return None;
            }
            tile[axis] += step[axis];
            if !self.is_open(tile) {
                let normal = lifted(Vec2::AXES[axis] * -step[axis] as f32, 0.0);
                return Some(Stone { distance: crossings[axis], normal });
            }
            crossings[axis] += TILE / speed[axis];
        }
    }

    /// Moves a circle of less than half a tile's radius out of the walls.
    pub fn keep_clear(&self, mut point: Vec2, radius: f32) -> Vec2 {
        // Only the nearest wall pushes, or the corner of the next in a row would catch it. Twice,
        // since a corner has two walls.
        for _ in 0..2 {
            let walls = around(point).into_iter().filter(|tile| !self.is_open(*tile));
            let nearest = walls
                .map(|tile| point.clamp(tile.as_vec2() * TILE, (tile + 1).as_vec2() * TILE))
                .min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
            match nearest.filter(|wall| wall.distance(point) < radius) {
                Some(wall) => point = wall + (point - wall).normalize_or_zero() * radius,
                None => break,
            }
        }
        point
    }
}

/// How many steps each tile is from a goal. One search serves all who go there.
pub struct Routes(Grid<u16>);

impl Routes {
    const NO_WAY: u16 = u16::MAX;

    pub fn to(goal: Tile, map: &Grid<Ground>) -> Self {
        let (mut steps, mut queue) =
            (Grid::new(map.side, Self::NO_WAY), VecDeque::from([(goal, 0)]));
        steps.set(goal, 0);
        while let Some((tile, count)) = queue.pop_front() {
            for next in STEPS.map(|step| tile + step) {
                if map.is_open(next) && steps.get(next) == Some(Self::NO_WAY) {
                    steps.set(next, count + 1);
                    queue.push_back((next, count + 1));
                }
            }
        }
        Self(steps)
    }

    pub fn steps(&self, from: Tile) -> u16 {
        self.0.get(from).unwrap_or(Self::NO_WAY)
    }

    /// The tile to head for. It is a diagonal one if that cuts no corner.
    pub fn next(&self, from: Tile) -> Tile {
        let here = self.steps(from);
        let downhill =
            |axis: IVec2| [axis, -axis].into_iter().find(|step| self.steps(from + *step) < here);
        from + match (downhill(IVec2::X), downhill(IVec2::Y)) {
            (Some(across), Some(down)) if self.steps(from + across + down) < here => across + down,
            (across, down) => across.or(down).unwrap_or_default(),
        }
    }
}
