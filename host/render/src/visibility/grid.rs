//! A coarse depth buffer on the CPU, made by meeting boxes with a ray through each cell's corners.
//!
//! A cell counts as covered only if all four of its rays hit the same box. A box is convex, so it
//! then fills the cell, and nothing that shows is ever culled, however thin the gap it shows through.

use cabinet_scene::Aabb;
use glam::{IVec2, Mat3A, Mat4, Quat, UVec2, Vec2, Vec3, Vec3A, Vec4};
use plugin_api::abi::Instance;

use super::Frustum;
use crate::View;
use crate::view::{NEAR, Rect};

const CELLS: UVec2 = UVec2::new(96, 54);
/// Depths within this factor count as the same.
const TOLERANCE: f32 = 1.002;
const CLOSED: f32 = f32::NEG_INFINITY;

/// The origin and direction of a corner's ray, each a linear function of (x, y, 1).
#[derive(Clone, Copy)]
struct Rays([Mat3A; 2]);

impl Rays {
    fn new(view: &View) -> Self {
        let step = 2.0 / CELLS.as_vec2();
        let [first, right, up] =
            [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)].map(|clip| view.ray(clip));
        let linear = |first: Vec3, right: Vec3, up: Vec3| {
            let (across, upward) = ((right - first) * step.x / 2.0, (up - first) * step.y / 2.0);
            Mat3A::from_cols(across.into(), upward.into(), first.into())
        };
        Self([linear(first.0, right.0, up.0), linear(first.1, right.1, up.1)])
    }

    /// The same rays, measured from an object's place along its own axes.
    fn seen_from(&self, object: &Instance) -> Self {
        let back = Mat3A::from_quat(Quat::from_array(object.rotation).inverse());
        let [mut origins, directions] = self.0;
        origins.z_axis -= Vec3A::from(object.position);
        Self([back * origins, back * directions])
    }

    #[inline(always)]
    fn through(&self, corner: IVec2) -> [Vec3A; 2] {
        let point = Vec3A::new(corner.x as f32, corner.y as f32, 1.0);
        [self.0[0] * point, self.0[1] * point]
    }
}

/// The part of the screen in which a mirror may show.
pub struct Opening {
    /// Cells that it may touch, and corners at which it is certainly the nearest thing.
    cells: Vec<IVec2>,
    corners: Vec<IVec2>,
}

impl Opening {
    pub const NONE: Self = Self { cells: Vec::new(), corners: Vec::new() };

    /// About how many cells of it show.
    pub fn area(&self) -> usize {
        self.corners.len()
    }
}

pub struct Grid {
    rect: Rect,
    rays: Rays,
    world_to_clip: Mat4,
    /// Gives a point's depth.
    ahead: Vec4,
    /// For each cell, the depth past which all is hidden. Stored like the corners.
    hidden_past: Vec<f32>,
    /// For each corner, the depth at which its ray begins, and that of the first thing that it hits.
    begins: Vec<f32>,
    hits: Vec<f32>,
    /// The last box's depth at each corner.
    scratch: Vec<f32>,
}

impl Grid {
    pub fn new(view: &View) -> Self {
        Self::over(view, Rect::sized(CELLS), f32::INFINITY)
    }

    /// For the view in a mirror, which shows only through an opening.
    pub fn through(view: &View, opening: &Opening) -> Self {
        let cells = opening.cells.iter().map(|cell| Rect { min: *cell, max: cell + 1 });
        let mut grid = Self::over(view, cells.reduce(Rect::or).unwrap_or_default(), CLOSED);
        for cell in &opening.cells {
            let index = grid.index(*cell);
            grid.hidden_past[index] = f32::INFINITY;
        }
        for corner in &opening.corners {
            let index = grid.index(corner.clamp(grid.rect.min, grid.rect.max));
            grid.hits[index] = f32::INFINITY;
        }
        grid
    }

    fn over(view: &View, rect: Rect, depth: f32) -> Self {
        let rays = Rays::new(view);
        let begin = |corner: IVec2| {
            let Some(plane) = view.clip_plane else { return NEAR };
            let ([origin, direction], normal) = (rays.through(corner), Vec3A::from_vec4(plane));
            let approach = normal.dot(direction);
            if approach > 0.0 {
                (-(normal.dot(origin) + plane.w) / approach).max(NEAR)
            } else {
                f32::INFINITY
            }
        };
        let begins: Vec<f32> = Rect { max: rect.max + 1, ..rect }.points().map(begin).collect();
        let filled = vec![depth; begins.len()];
        Self {
            rect,
            rays,
            world_to_clip: view.world_to_clip(),
            ahead: -view.world_to_eye.row(2),
            hidden_past: filled.clone(),
            hits: filled.clone(),
            scratch: filled,
            begins,
        }
    }

    /// The range of clip space that it covers.
    pub fn clip_range(&self) -> [Vec2; 2] {
        [self.rect.min, self.rect.max].map(|corner| corner.as_vec2() / CELLS.as_vec2() * 2.0 - 1.0)
    }

    pub fn may_show(&self, bounds: &Aabb) -> bool {
        let (cells, ahead) = (self.cells_under(bounds), Vec3A::from_vec4(self.ahead));
        let nearest =
            (ahead.dot(bounds.centre) - ahead.abs().dot(bounds.half) + self.ahead.w) / TOLERANCE;
        let width = cells.size().x as usize;
        !cells.is_empty()
            && (cells.min.y..cells.max.y).any(|y| {
                let row = &self.hidden_past[self.index(cells.min.with_y(y))..][..width];
                row.iter().any(|hidden_past| nearest < *hidden_past)
            })
    }

    /// Takes in a solid box, whose half size is `half` at scale 1.
    pub fn occlude(&mut self, object: &Instance, half: Vec3, bounds: &Aabb) {
        let (cells, rays) = (self.cells_under(bounds), self.rays.seen_from(object));
        if cells.size().min_element() < 2 {
            return;
        }
        let half = Vec3A::from(half) * Vec3A::from(object.scale).abs();
        let (width, stride) = (cells.size().x as usize, self.stride());
        for y in cells.min.y..=cells.max.y {
            let first = self.index(cells.min.with_y(y));
            for (index, x) in (first..).zip(cells.min.x..cells.max.x + 1) {
                let [origin, direction] = rays.through(IVec2::new(x, y));
                let per_unit = direction.recip();
                let (middle, spread) = (-origin * per_unit, half * per_unit.abs());
                let (enters, leaves) =
                    ((middle - spread).max_element(), (middle + spread).min_element());
                let depth = if enters <= leaves && enters >= self.begins[index] {
                    enters
                } else {
                    f32::INFINITY
                };
                self.scratch[index] = depth;
                self.hits[index] = self.hits[index].min(depth);
            }
            if y > cells.min.y {
                let (below, above) =
                    (&self.scratch[first - stride..][..=width], &self.scratch[first..][..=width]);
                for (x, cell) in self.hidden_past[first - stride..][..width].iter_mut().enumerate()
                {
                    *cell = cell.min(below[x].max(below[x + 1]).max(above[x].max(above[x + 1])));
                }
            }
        }
    }

    /// Adds where a rectangle shows, which faces along its own Z. Returns whether it may at all.
    pub fn widen(&self, opening: &mut Opening, face: &Instance, bounds: &Aabb) -> bool {
        let (cells, rays) = (self.cells_under(bounds), self.rays.seen_from(face));
        if cells.is_empty() {
            return false;
        }
        let (half, before) = (Vec3A::from(face.scale) / 2.0, opening.cells.len());
        // Each corner's depth in the face's plane, and a bit for each edge that it is outside of.
        let meet = |corner: IVec2| {
            let [origin, direction] = rays.through(corner);
            let depth = -origin.z / direction.z;
            // Multiplied through by the approach, so that it holds for rays that miss the plane too.
            let (across, limit) =
                (origin.z * direction - origin * direction.z, -half * direction.z);
            let outside =
                (across.cmpgt(limit).bitmask() & 3) | (across.cmplt(-limit).bitmask() & 3) << 2;
            (if depth > 0.0 { depth } else { f32::INFINITY }, outside)
        };
        let corners = Rect { max: cells.max + 1, ..cells };
        let met: Vec<(f32, u32)> = corners.points().map(meet).collect();
        let stride = corners.size().x as usize;
        for (local, corner) in corners.points().enumerate() {
            let (index, (depth, outside)) = (self.index(corner), met[local]);
            if outside == 0 && depth >= self.begins[index] && depth <= self.hits[index] * TOLERANCE
            {
                opening.corners.push(corner);
            }
            if corner.cmplt(cells.max).all() {
                let four = [0, 1, stride, stride + 1].map(|step| met[local + step]);
                let (nearest, outside) = four
                    .into_iter()
                    .fold((f32::INFINITY, !0), |all, one| (all.0.min(one.0), all.1 & one.1));
                if outside == 0 && nearest <= self.hidden_past[index] * TOLERANCE {
                    opening.cells.push(corner);
                }
            }
        }
        opening.cells.len() > before
    }

    fn cells_under(&self, bounds: &Aabb) -> Rect {
        // A hair more, so that a line or a point on a cell's edge has a cell.
        let [min, max] = Frustum::cover(&self.world_to_clip, bounds);
        Rect::sized(CELLS).part([min - 1e-3, max + 1e-3]).and(self.rect)
    }

    fn stride(&self) -> usize {
        self.rect.size().x as usize + 1
    }

    fn index(&self, point: IVec2) -> usize {
        let point = point - self.rect.min;
        point.y as usize * self.stride() + point.x as usize
    }
}
