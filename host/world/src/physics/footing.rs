//! An upright cylinder among triangles: what it can stand on, and what is in its way.
//!
//! Its lowest part, of a step's height, meets no wall. That is how it takes stairs. A triangle is
//! judged by its own slope and never by an edge, so no wall is taken for ground.

use glam::{Vec2, Vec3, Vec3Swizzles};
use plugin_api::abi::physics::Figure;
use plugin_api::math::{cos, tan};

use crate::mesh::Triangle;

/// It stands on what lies within this share of its radius.
const SOLE: f32 = 0.75;
/// It pushes a loose body rather than step on it, unless that is lower than this share of a step.
const KERB: f32 = 0.25;
/// Heights that differ by less than this are the same.
const TOLERANCE: f32 = 0.002;

#[derive(Clone, Copy)]
pub struct Face {
    corners: Triangle,
    /// Towards its front.
    normal: Vec3,
    pub solid: u32,
    /// Whether its body is loose, and has no joint.
    pub is_loose: bool,
}

impl Face {
    pub fn new(corners: Triangle, solid: u32, is_loose: bool) -> Option<Self> {
        let [a, b, c] = corners;
        Some(Self { corners, normal: (b - a).cross(c - a).try_normalize()?, solid, is_loose })
    }

    /// Its normal on the side that is up.
    pub fn up(&self) -> Vec3 {
        self.normal * 1_f32.copysign(self.normal.y)
    }

    /// The height of its plane. It must not be upright.
    fn height_at(&self, point: Vec2) -> f32 {
        let corner = self.corners[0];
        corner.y - (point - corner.xz()).dot(self.normal.xz()) / self.normal.y
    }

    fn nearest(&self, point: Vec2) -> Vec2 {
        nearest_of(&self.corners.map(Vec3Swizzles::xz), point)
    }

    /// As seen from above, the part of it between two heights.
    fn between(&self, low: f32, high: f32, out: &mut Vec<Vec2>) {
        out.clear();
        for (from, to) in [(0, 1), (1, 2), (2, 0)].map(|(a, b)| (self.corners[a], self.corners[b]))
        {
            if (low..=high).contains(&from.y) {
                out.push(from.xz());
            }
            for height in if from.y < to.y { [low, high] } else { [high, low] } {
                if (from.y < height) != (to.y < height) {
                    out.push(from.xz().lerp(to.xz(), (height - from.y) / (to.y - from.y)));
                }
            }
        }
    }
}

/// Another walker.
pub struct Pillar {
    pub feet: Vec3,
    pub figure: Figure,
    pub solid: u32,
    /// Of two that follow paths, the one that is listed later makes way. Otherwise they could jam.
    pub gives_way: bool,
}

#[derive(Clone, Copy)]
pub struct Floor {
    pub height: f32,
    pub face: Face,
}

/// Something that reaches into the cylinder, or nearly.
#[derive(Clone, Copy)]
pub struct Wall {
    /// The way out of it. It is zero for a ceiling that has come down.
    pub normal: Vec2,
    pub depth: f32,
    pub solid: u32,
    /// Whether the cylinder's axis is behind it.
    pub is_behind: bool,
}

pub struct Footing {
    pub figure: Figure,
    pub faces: Vec<Face>,
    pub pillars: Vec<Pillar>,
    /// How the ground underfoot rises along X and Z. A step is measured from that slope.
    pub tilt: Vec2,
    /// The least Y of the normal of ground, and the steepest rise of ground.
    least_up: f32,
    pub steepest: f32,
}

impl Footing {
    pub fn new(figure: Figure) -> Self {
        let slope = (figure.slope_degrees + 0.1).to_radians();
        Self {
            figure,
            faces: Vec::new(),
            pillars: Vec::new(),
            tilt: Vec2::ZERO,
            least_up: cos(slope),
            steepest: tan(slope),
        }
    }

    /// The highest ground that is at most so far above the feet, and so far below.
    pub fn floor(&self, feet: Vec3, above: f32, below: f32) -> Option<Floor> {
        let floors = self.faces.iter().filter(|face| self.is_level(face)).filter_map(|face| {
            let nearest = face.nearest(feet.xz());
            // On a slope, the sole's uphill edge must not lift it.
            let height = face.height_at(nearest).min(face.height_at(feet.xz()));
            let rises =
                -below - TOLERANCE..=self.reach(face, nearest - feet.xz(), above) + TOLERANCE;
            (nearest.distance(feet.xz()) <= self.figure.radius * SOLE
                && rises.contains(&(height - feet.y)))
            .then_some(Floor { height, face: *face })
        });
        floors.reduce(|best, floor| if floor.height > best.height { floor } else { best })
    }

    /// How far it can rise, and the solid that stops it.
    pub fn headroom(&self, feet: Vec3) -> Option<(f32, u32)> {
        let overhead = self.faces.iter().filter(|face| self.is_level(face) && !face.is_loose);
        let rooms = overhead.filter_map(|face| {
            let nearest = face.nearest(feet.xz());
            let room = face.height_at(nearest) - feet.y - self.figure.height;
            (nearest.distance(feet.xz()) < self.figure.radius * 0.95 && room > -self.figure.step)
                .then_some((room.max(0.0), face.solid))
        });
        rooms.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The walls that are less than `gap` away, given that it can step so high.
    pub fn walls(&self, feet: Vec3, step: f32, gap: f32) -> impl Iterator<Item = Wall> {
        let mut polygon = Vec::new();
        let faces = self.faces.iter().filter_map(move |it| self.wall(it, feet, step, &mut polygon));
        let pillars = self.pillars.iter().filter(|it| !it.gives_way).filter_map(move |other| {
            let (apart, rise) = ((feet - other.feet).xz(), other.feet.y - feet.y);
            let depth = self.figure.radius + other.figure.radius - apart.length();
            let wall = Wall {
                normal: apart.normalize_or(Vec2::X),
                depth,
                solid: other.solid,
                is_behind: false,
            };
            (rise < self.figure.height && -rise < other.figure.height).then_some(wall)
        });
        faces.chain(pillars).filter(move |wall| wall.depth > -gap)
    }

    pub fn deepest(&self, feet: Vec3, step: f32) -> Option<Wall> {
        self.walls(feet, step, 0.0).reduce(|best, it| if it.depth > best.depth { it } else { best })
    }

    /// How far up it steps on to a face that lies this way from its axis.
    fn reach(&self, face: &Face, way: Vec2, step: f32) -> f32 {
        self.tilt.dot(way).max(0.0) + if face.is_loose { step * KERB } else { step }
    }

    fn is_level(&self, face: &Face) -> bool {
        face.normal.y.abs() >= self.least_up
    }

    fn wall(&self, face: &Face, feet: Vec3, step: f32, polygon: &mut Vec<Vec2>) -> Option<Wall> {
        let axis = feet.xz();
        let nearest = face.nearest(axis);
        let (way, distance) = (nearest - axis).normalize_and_length();
        if distance > 2.0 * self.figure.radius {
            return None;
        }
        let low = feet.y + self.reach(face, way * distance, step) + TOLERANCE;
        let head = feet.y + self.figure.height - TOLERANCE;
        let wall =
            |normal, depth, is_behind| Some(Wall { normal, depth, solid: face.solid, is_behind });
        if self.is_level(face) {
            // It is ground, or it is the top or the bottom of a crate, whose sides will do.
            if face.is_loose || face.height_at(axis).min(face.height_at(nearest)) <= low {
                return None;
            }
        } else if face.up().y > 0.05 && nearest == axis {
            // The feet must not sink into a slope that is too steep to stand on.
            let (sunk, up) = (face.height_at(axis) - feet.y, face.up());
            if sunk > TOLERANCE && feet.y + sunk <= low {
                let (downhill, steepness) = up.xz().normalize_and_length();
                let depth = sunk * up.y / steepness;
                face.between(low, head, polygon);
                let rim = (!polygon.is_empty()).then(|| nearest_of(polygon, axis).distance(axis));
                return wall(
                    downhill,
                    rim.map_or(depth, |it| depth.max(self.figure.radius - it)),
                    false,
                );
            }
        }
        face.between(low, head, polygon);
        let away = axis - (!polygon.is_empty()).then(|| nearest_of(polygon, axis))?;
        let (normal, distance) = away.normalize_and_length();
        match (distance > 1e-5, self.is_level(face)) {
            (true, is_level) => wall(
                normal,
                self.figure.radius - distance,
                !is_level && normal.dot(face.normal.xz()) < -0.7,
            ),
            (false, true) => wall(Vec2::ZERO, self.figure.radius, false),
            (false, false) => wall(face.normal.xz().normalize(), self.figure.radius, false),
        }
    }
}

/// The nearest point of a convex polygon, which may be as thin as a line.
fn nearest_of(polygon: &[Vec2], point: Vec2) -> Vec2 {
    let (mut nearest, mut sides) = (polygon[0], [false; 2]);
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (edge, reach) = (to - from, point - from);
        let share =
            (reach.dot(edge) / edge.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        let on_edge = from + edge * share;
        if on_edge.distance_squared(point) < nearest.distance_squared(point) {
            nearest = on_edge;
        }
        let side = edge.perp_dot(reach);
        sides = [sides[0] || side > 1e-7, sides[1] || side < -1e-7];
    }
    if sides[0] == sides[1] {
        return nearest;
    }
    let area: f32 = (2..polygon.len())
        .map(|at| (polygon[at - 1] - polygon[0]).perp_dot(polygon[at] - polygon[0]))
        .sum();
    if area.abs() > 1e-5 { point } else { nearest }
}
