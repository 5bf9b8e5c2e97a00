//! Turns tiles into faces. The picture, the physics and the paths are all made from the same ones.

use plugin_api::math::{powi, sin};
use plugin_api::prelude::*;

use super::{Area, Cover, Footing, Level, PIT_BOTTOM, Region, SIDE};
use crate::tiles::{Grid, TILE, TILES, Tile};

const STEPS_PER_TILE: u8 = 4;
/// In metres.
const BRIDGE_THICKNESS: f32 = 0.3;
const BLOCK: Vec3 = vec3(1.7, 1.1, 1.7);
const COLUMN_WIDTH: f32 = 1.1;
/// A column in the open air is this high.
const OBELISK_HEIGHT: f32 = 5.0;
/// A cavern's corner is worn back by so many metres, and strays by up to the second.
const WEAR: f32 = 0.42;
const STRAY: f32 = 0.2;
/// A cavern's walls lean in from this many metres up, which is above anyone's head.
const LEAN_HEIGHT: f32 = 1.9;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Surface {
    Wall,
    Floor,
    Ceiling,
    Bridge,
    PitBottom,
    /// It is solid, but a model is drawn in its place.
    Cover,
}

/// A rectangle. From the front, `across` runs to the right of `corner`, and `up` upwards.
#[derive(Clone, Copy)]
pub struct Face {
    pub surface: Surface,
    pub corner: Vec3,
    pub across: Vec3,
    pub up: Vec3,
}

/// How a cavern is bent at a corner where four tiles meet.
#[derive(Clone, Copy, Default)]
pub struct Bend {
    shift: Vec2,
    /// Away from the rock.
    lean: Vec2,
    /// The highest of the four floors.
    floor: f32,
}

impl Face {
    /// The face of a box that looks along an axis. `side` is 1 for its outside, and -1 for its
    /// inside.
    fn of_box(surface: Surface, [low, high]: [Vec3; 2], normal: Vec3, side: f32) -> Self {
        let up = if normal.y == 0.0 { Vec3::Y } else { Vec3::Z };
        let (right, size) = (up.cross(normal), high - low);
        let corner = low.midpoint(high) + (normal * side - right - up) * size / 2.0;
        Self { surface, corner, across: right * size, up: up * size }
    }

    pub fn normal(&self) -> Vec3 {
        self.across.cross(self.up).normalize_or(Vec3::Y)
    }
}

/// The space over a tile, between two heights.
fn space(tile: Tile, low: f32, high: f32) -> [Vec3; 2] {
    [lifted(tile.as_vec2() * TILE, low), lifted((tile + 1).as_vec2() * TILE, high)]
}

/// The top and the four sides of a box.
fn solid(top: Surface, sides: Surface, corners: [Vec3; 2]) -> [Face; 5] {
    [Vec3::Y, Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z]
        .map(|normal| Face::of_box(if normal.y > 0.0 { top } else { sides }, corners, normal, 1.0))
}

impl Level {
    /// All the faces of a tile that is in a room, before they are bent.
    pub fn faces(&self, tile: Tile) -> Vec<Face> {
        let (cell, mut faces) = (self.cell(tile), Vec::new());
        let (bottom, has_roof) = (cell.bottom(), self.region != Region::Forge);
        let air = space(tile, bottom, cell.ceiling);
        let ground = if bottom == PIT_BOTTOM { Surface::PitBottom } else { Surface::Floor };
        faces.push(Face::of_box(ground, air, Vec3::Y, -1.0));
        faces.extend(has_roof.then(|| Face::of_box(Surface::Ceiling, air, Vec3::NEG_Y, -1.0)));

        for step in Tiles::STEPS {
            let (next, out) = (self.cell(tile + step), lifted(step.as_vec2(), 0.0));
            let mut wall = |low: f32, high: f32, side: f32| {
                let face = Face::of_box(Surface::Wall, space(tile, low, high), out * side, side);
                faces.extend((high > low).then_some(face));
            };
            if next.footing == Footing::Rock {
                wall(bottom, cell.ceiling, -1.0);
            } else {
                wall(next.bottom(), bottom.min(next.ceiling), 1.0);
                wall(next.ceiling.max(bottom), cell.ceiling, -1.0);
            }
        }

        match cell.footing {
            Footing::Bridge => {
                let deck = space(tile, cell.floor - BRIDGE_THICKNESS, cell.floor);
                faces.extend(solid(Surface::Bridge, Surface::Bridge, deck));
                faces.push(Face::of_box(Surface::Bridge, deck, Vec3::NEG_Y, 1.0));
            }
            Footing::Stairs(up, rise) => {
                let (way, depth) = (up.as_vec2(), TILE / f32::from(STEPS_PER_TILE));
                let half = (way.abs() * depth + way.perp().abs() * TILE) / 2.0;
                for step in (1..=STEPS_PER_TILE).map(f32::from) {
                    let middle = TILES.center(tile) + way * (depth * (step - 0.5) - TILE / 2.0);
                    let top = bottom + rise * step / f32::from(STEPS_PER_TILE);
                    let corners = [lifted(middle - half, bottom), lifted(middle + half, top)];
                    faces.extend(solid(Surface::Floor, Surface::Wall, corners));
                }
            }
            _ => {}
        }
        if let Some(size) = self.cover_size(tile) {
            let low = self.ground(tile) - size.with_y(0.0) / 2.0;
            faces.extend(solid(Surface::Cover, Surface::Cover, [low, low + size]));
        }
        faces
    }

    pub fn cover_size(&self, tile: Tile) -> Option<Vec3> {
        let cell = self.cell(tile);
        let height =
            if self.region == Region::Forge { OBELISK_HEIGHT } else { cell.ceiling - cell.floor };
        cell.cover.map(|cover| match cover {
            Cover::Block => BLOCK,
            Cover::Column => vec3(COLUMN_WIDTH, height, COLUMN_WIDTH),
        })
    }

    /// What stops walkers, kegs and shots.
    pub fn solid_mesh(&self) -> Mesh {
        self.mesh(|tile| self.faces(tile))
    }

    /// What paths are found over. It has floor across each gap, and none in the pits.
    pub(super) fn walkable_mesh(&self) -> Mesh {
        self.mesh(|tile| {
            let (cell, mut faces) = (self.cell(tile), self.faces(tile));
            faces.retain(|face| !matches!(face.surface, Surface::PitBottom | Surface::Ceiling));
            let span = space(tile, cell.floor - 1.0, cell.floor);
            let lid = Face::of_box(Surface::Floor, span, Vec3::Y, 1.0);
            faces.extend((cell.footing == Footing::Gap).then_some(lid));
            faces
        })
    }

    fn mesh(&self, faces: impl Fn(Tile) -> Vec<Face>) -> Mesh {
        let mut mesh = Mesh::default();
        let tiles = (0..self.rooms.len()).flat_map(|room| self.tiles_of(room));
        for Face { surface, corner, across, up } in tiles.flat_map(faces) {
            let corners = [corner, corner + across, corner + across + up, corner + up];
            let bent = |point: Vec3| point + lifted(self.bend_at(point).shift, 0.0);
            mesh.face(
                &if surface == Surface::Cover { corners } else { corners.map(bent) },
                Color::WHITE,
            );
        }
        mesh
    }

    /// Where a point of a face is drawn. In the caverns it is bent as the solid face is, and then
    /// made lumpy.
    pub fn roughened(&self, point: Vec3) -> Vec3 {
        if self.region != Region::Caverns {
            return point;
        }
        let Bend { shift, lean, floor } = self.bend_at(point);
        let overhead = ((point.y - floor - LEAN_HEIGHT) / 4.0).clamp(0.0, 1.0);
        let wave = |way: Vec3| sin(point.dot(way) + 1.7 * sin(point.dot(way.yzx() * 0.6)));
        let lumps =
            vec3(wave(vec3(0.7, 1.9, 1.3)), wave(vec3(1.1, 0.2, -0.8)), wave(vec3(-1.4, 1.6, 0.6)));
        let roughness = vec3(0.16, 0.0, 0.16) + vec3(0.2, 0.75, 0.2) * overhead;
        point + lifted(shift + lean * 1.2 * powi(overhead, 2), 0.0) + lumps * roughness
    }

    fn bend_at(&self, point: Vec3) -> Bend {
        let (first, within) = (TILES.at(point.xz()), (point.xz() / TILE).fract_gl());
        let mut sum = Bend::default();
        for corner in (Area { first, size: IVec2::splat(2) }).tiles() {
            let Some(bend) = self.bends.get(corner) else { continue };
            let share = (1.0 - ((corner - first).as_vec2() - within).abs()).element_product();
            sum.shift += bend.shift * share;
            sum.lean += bend.lean * share;
            sum.floor += bend.floor * share;
        }
        sum
    }

    /// Rounds off each corner of a cavern's walls, ledges and pools.
    pub(super) fn bend_corners(&self) -> Grid<Bend> {
        let side = if self.region == Region::Caverns { SIDE } else { 0 };
        let (mut bends, mut rng) = (Grid::new(side, Bend::default()), Rng::new(self.number as u64));
        for corner in (Area { first: IVec2::ZERO, size: IVec2::splat(side) }).tiles() {
            let tiles =
                [ivec2(-1, -1), ivec2(0, -1), ivec2(-1, 0), ivec2(0, 0)].map(|it| corner + it);
            let cells = tiles.map(|tile| self.cell(tile));
            let floor = cells.iter().map(|cell| cell.floor).fold(0.0, f32::max);
            let top = cells.iter().map(|cell| cell.bottom()).fold(f32::MIN, f32::max);
            let highest = tiles.iter().filter(|tile| self.cell(**tile).bottom() == top);
            let towards: Vec2 =
                highest.clone().map(|tile| ((tile - corner) * 2 + 1).as_vec2()).sum();
            let wear = match highest.count() {
                1 => towards * WEAR,
                3 => -towards * WEAR,
                _ => Vec2::ZERO,
            };
            let is_built = self.doors.iter().any(|(_, door)| tiles.contains(door))
                || cells.iter().any(|it| {
                    matches!(it.footing, Footing::Stairs(..) | Footing::Bridge | Footing::Gap)
                });
            let (shift, is_wall) = (wear + rng.direction().xz() * STRAY, top == f32::MAX);
            let lean = if is_wall { -towards.normalize_or_zero() } else { Vec2::ZERO };
            bends.set(
                corner,
                if is_built {
                    Bend { floor, ..Bend::default() }
                } else {
                    Bend { shift, lean, floor }
                },
            );
        }
        bends
    }
}
