//! The tile map, and what it stops. A point of the ground is a `Vec2` of the world's X and Z.

use plugin_api::prelude::*;

use crate::site::Thing;

/// The side of a tile, in metres.
pub const TILE: f32 = 2.0;
pub const WALL_HEIGHT: f32 = 1.5 * TILE;
pub const TILES: Tiles = Tiles::new(TILE);

/// A column and a row. Tile (0, 0) is the north-west one, and starts at the world's origin.
pub type Tile = IVec2;

/// The four tiles that meet at the corner nearest to a point: all that are within half a tile.
pub fn around(point: Vec2) -> [Tile; 4] {
    let first = TILES.at(point - TILE / 2.0);
    [first, first + IVec2::X, first + IVec2::Y, first + 1]
}

/// A value for each tile of a square.
pub struct Grid<T> {
    pub side: i32,
    values: Box<[T]>,
}

impl<T: Copy> Grid<T> {
    pub fn new(side: i32, value: T) -> Self {
        Self { side, values: vec![value; (side * side) as usize].into() }
    }

    pub fn get(&self, tile: Tile) -> Option<T> {
        Some(self.values[self.index(tile)?])
    }

    pub fn set(&mut self, tile: Tile, value: T) {
        if let Some(index) = self.index(tile) {
            self.values[index] = value;
        }
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        let is_inside = tile.x >= 0 && tile.y >= 0 && tile.x < self.side && tile.y < self.side;
        if is_inside { Some((tile.y * self.side + tile.x) as usize) } else { None }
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
    /// There is none for a ray that goes into the sky.
    pub thing: Option<Thing>,
}

impl Grid<Ground> {
    pub fn is_open(&self, tile: Tile) -> bool {
        !matches!(self.get(tile), None | Some(Ground::Wall))
    }

    /// The wall, floor or ceiling that a ray ends on.
    pub fn stone(&self, from: Vec3, direction: Vec3) -> Stone {
        let plane = if direction.y > 0.0 { WALL_HEIGHT } else { 0.0 };
        let level = ((plane - from.y) / direction.y).abs();
        self.wall(from.xz(), direction.xz(), level).unwrap_or(Stone {
            distance: level,
            normal: Vec3::NEG_Y * direction.y.signum(),
            thing: Some(Thing::Stone),
        })
    }

    pub fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.wall(from, to - from, 1.0).is_none()
    }

    /// Follows a line from tile to tile, for up to `reach` times the length of `way`.
    fn wall(&self, from: Vec2, way: Vec2, reach: f32) -> Option<Stone> {
        let (mut tile, step) = (TILES.at(from), way.signum().as_ivec2());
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
                return Some(Stone {
                    distance: crossings[axis],
                    normal,
                    thing: Some(Thing::Stone),
                });
            }
            crossings[axis] += TILE / speed[axis];
        }
    }

    /// Moves a circle of less than half a tile's radius out of the walls.
    pub fn keep_clear(&self, mut point: Vec2, radius: f32) -> Vec2 {
        keep_clear(&mut point, radius, |point| {
            let walls = around(point).into_iter().filter(|tile| !self.is_open(*tile));
            walls.map(move |tile| {
                (tile, point.clamp(tile.as_vec2() * TILE, (tile + 1).as_vec2() * TILE))
            })
        });
        point
    }

    pub fn routes_to(&self, goal: Tile) -> Routes {
        Routes::to(goal, IVec2::splat(self.side), |tile, step| self.is_open(tile + step))
    }
}

/// How many steps a point is from the goal. With no way, it is further than any other.
pub fn steps(routes: &Routes, from: Vec2) -> u32 {
    routes.steps(TILES.at(from)).unwrap_or(u32::MAX)
}

/// The tile to head for. It is a diagonal one if that cuts no corner.
pub fn next(routes: &Routes, from: Tile) -> Tile {
    let steps = |tile: Tile| routes.steps(tile).unwrap_or(u32::MAX);
    let is_nearer = |step: &IVec2| steps(from + *step) < steps(from);
    let downhill = |axis: IVec2| [axis, -axis].into_iter().find(is_nearer);
    from + match (downhill(IVec2::X), downhill(IVec2::Y)) {
        (Some(across), Some(down)) if is_nearer(&(across + down)) => across + down,
        (across, down) => across.or(down).unwrap_or_default(),
    }
}
