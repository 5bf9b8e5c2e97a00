//! Level ground: tiles, routes over them, and walls. A point of it is a `Vec2` of the world's X and
//! Z, as `position.xz()` gives.

use std::collections::VecDeque;

use glam::{IVec2, Vec2, Vec3};

/// The point of the world that is so high above a point of the ground.
pub fn lifted(point: Vec2, height: f32) -> Vec3 {
    Vec3::new(point.x, height, point.y)
}

/// Square tiles, each named by its column and row. Tile (0, 0) starts at the world's origin.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tiles(f32);

impl Tiles {
    /// The steps from a tile to its four neighbours: north (-Z), east, south and west.
    pub const STEPS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

    /// Tiles with sides of this length.
    pub const fn new(side: f32) -> Self {
        Self(side)
    }

    /// The tile that a point is on.
    pub fn at(self, point: Vec2) -> IVec2 {
        (point / self.0).floor().as_ivec2()
    }

    /// The middle of a tile.
    pub fn center(self, tile: IVec2) -> Vec2 {
        (tile.as_vec2() + 0.5) * self.0
    }
}

/// The shortest way to one tile from every other. One search serves all who go there, so keep it
/// with [`Assets::memo`](crate::Assets::memo).
///
/// ```
/// # use plugin_api::prelude::*;
/// let wall = ivec2(1, 0);
/// let routes = Routes::to(ivec2(2, 0), ivec2(3, 2), |tile, step| tile + step != wall);
/// assert_eq!(routes.steps(ivec2(0, 0)), Some(4));
/// assert_eq!(routes.step(ivec2(0, 0)), Some(ivec2(0, 1)));
/// assert_eq!(routes.steps(wall), None);
/// ```
#[derive(Clone, Debug)]
pub struct Routes {
    size: IVec2,
    /// For each tile that has a way: how many steps are left, and the first of them.
    signs: Vec<Option<(u32, IVec2)>>,
}

impl Routes {
    /// Searches so many columns and rows, up to 4,096 of each. `is_open(tile, step)` says whether one
    /// can walk between a tile that has been reached and its neighbour.
    #[track_caller]
    pub fn to(goal: IVec2, size: IVec2, is_open: impl Fn(IVec2, IVec2) -> bool) -> Self {
        Self::search(goal, size, &is_open)
    }

    /// How many steps a tile is from the goal, unless there is no way.
    pub fn steps(&self, from: IVec2) -> Option<u32> {
        Some(self.signs[self.index(from)?]?.0)
    }

    /// The step to take from a tile, unless there is no way. At the goal it is zero.
    pub fn step(&self, from: IVec2) -> Option<IVec2> {
        Some(self.signs[self.index(from)?]?.1)
    }

    #[track_caller]
    fn search(goal: IVec2, size: IVec2, is_open: &dyn Fn(IVec2, IVec2) -> bool) -> Self {
        assert!(
            size.min_element() >= 0 && size.max_element() <= 4096,
            "routes cover {size} tiles, but each side must be from 0 to 4096"
        );
        let mut routes = Self { size, signs: vec![None; size.element_product() as usize] };
        let mut frontier = VecDeque::new();
        if let Some(index) = routes.index(goal) {
            routes.signs[index] = Some((0, IVec2::ZERO));
            frontier.push_back((goal, 0));
        }
        while let Some((tile, steps)) = frontier.pop_front() {
            for step in Tiles::STEPS {
                if let Some(index) = routes.index(tile + step)
                    && routes.signs[index].is_none()
                    && is_open(tile, step)
                {
                    routes.signs[index] = Some((steps + 1, -step));
                    frontier.push_back((tile + step, steps + 1));
                }
            }
        }
        routes
    }

    fn index(&self, tile: IVec2) -> Option<usize> {
        (tile.min_element() >= 0 && tile.cmplt(self.size).all())
            .then(|| (tile.y * self.size.x + tile.x) as usize)
    }
}

/// Moves a circle on the ground out of the walls, so that it slides along them and catches on no
/// seam. `walls(center)` lists the nearest point of each wall nearby, with any tag.
///
/// Returns the tag and the point of the wall that it met first, if it met one.
pub fn keep_clear<T, Walls: IntoIterator<Item = (T, Vec2)>>(
    center: &mut Vec2,
    radius: f32,
    walls: impl Fn(Vec2) -> Walls,
) -> Option<(T, Vec2)> {
    // Only the nearest wall pushes, since the end of the next in a row would push backwards.
    let mut leave_nearest = || {
        let gap = |(_, point): &(T, Vec2)| point.distance_squared(*center);
        let nearest = walls(*center).into_iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let (tag, point) = nearest.filter(|wall| gap(wall) < radius * radius)?;
        *center = point + (*center - point).normalize_or_zero() * radius;
        Some((tag, point))
    };
    // A corner has two walls.
    leave_nearest().inspect(|_| _ = leave_nearest())
}
