//! The arcade and the props. Mirrors draw each many times over, so they have few triangles.

use cabinet_art::prelude::*;

use crate::measures::{ARCH_THICKNESS, CELL, LANTERN_HEIGHT, PILLAR_RADIUS, WALL_HEIGHT, headroom};
use crate::tiles::ARCH_BOTTOM;

pub const PILLAR_HEIGHT: f32 = WALL_HEIGHT + 0.4;

pub fn turned(sides: usize, profile: &[(f32, f32)]) -> Mesh {
    Mesh::lathe(sides, &Vec::from_iter(profile.iter().copied().map(Vec2::from)))
}

pub fn brass() -> Material {
    Material::new("brass").colored(rgb(0xf0b848)).glossy(0.7).metallic(1.0)
}

/// Gilding. Bare metal would be as dark as the night sky that it reflects.
pub fn gilt(color: u32) -> Material {
    let metal = Material::new("gilt").colored(rgb(color)).glossy(0.7).metallic(0.75);
    metal.glowing(rgb(color) * 0.07)
}

/// For a mesh that has its own colours.
pub fn paint() -> Material {
    Material::new("paint").glossy(0.25)
}

pub fn ball(sides: usize, radii: Vec3, at: Vec3) -> Mesh {
    Mesh::globe(sides).stretched(radii).moved(at)
}

/// A box with sharp edges, and so few triangles.
pub fn block(size: Vec3) -> Mesh {
    let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.5, 0.5), vec2(-0.5, 0.5)];
    let face = |z: f32| corners.map(|corner| corner.extend(z) * size).to_vec();
    Mesh::loft(&[face(-0.5), face(0.5)]).flat()
}

/// Eight of them along X, starting `half` to the left of the origin.
pub fn balusters(half: f32) -> Mesh {
    let baluster = turned(6, &[(0.05, 0.0), (0.09, 0.25), (0.035, 0.6), (0.06, 0.85)]);
    (0..8).map(|post| baluster.clone().moved(Vec3::X * half * (post as f32 / 4.0 - 1.0))).collect()
}

/// A ring round Y.
pub fn hoop(sides: usize, radius: f32, thickness: f32) -> Mesh {
    let section = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
    turned(sides, &section.map(|(out, up)| (radius + out * thickness, up * thickness)))
}

pub fn arch() -> Model {
    /// Shares of the way from the keystone to a pillar, closest where the curve bends most.
    const STATIONS: [f32; 7] = [0.0, 0.12, 0.32, 0.6, 0.8, 0.93, 1.0];
    let last = STATIONS.len() - 1;
    let under = |u: f32| {
        let x = STATIONS[(u * last as f32).round() as usize] * (CELL / 2.0 - PILLAR_RADIUS);
        vec2(x, headroom(x))
    };
    let front = ARCH_THICKNESS / 2.0;
    // The face fans out from its top corner, which is inside the pillar.
    let corner = vec2(CELL / 2.0, WALL_HEIGHT);
    let rim = (0..=last).map(|station| under(station as f32 / last as f32));
    let outline =
        [corner, corner.with_x(0.0)].into_iter().chain(rim).chain([corner.with_y(under(1.0).y)]);
    let vertices: Vec<_> = outline.map(|at| Vertex::new(at.extend(front), Vec2::ZERO)).collect();
    let triangles = (2..vertices.len()).map(|next| [0, next - 1, next]).collect();
    let face = Mesh { vertices, triangles }.smooth().mirrored();
    let soffit = Mesh::sheet(last, 1, |uv| under(uv.x).extend(front - ARCH_THICKNESS * uv.y));
    let top = Mesh::sheet(1, 1, |uv| {
        vec3((uv.x - 0.5) * CELL, WALL_HEIGHT, (uv.y - 0.5) * ARCH_THICKNESS)
    });
    let arch = face.clone().turned(Vec3::Y, PI).with(face).with(soffit.mirrored()).with(top);
    let arch = arch.edited(|vertex| {
        let Vec3 { x, y, .. } = vertex.position;
        let down = (WALL_HEIGHT - y) / (WALL_HEIGHT - ARCH_BOTTOM);
        vertex.uv = vec2(x / CELL + 0.5, down.max(0.02));
    });
    Model::new().with(Material::new("tiles").textured("arch.jpg"), arch)
}

/// Eight-sided, with a face towards each wall.
fn column(profile: &[(f32, f32)]) -> Mesh {
    turned(8, profile).turned(Vec3::Y, PI / 8.0)
}

pub fn pillar() -> Model {
    let shaft = PILLAR_RADIUS / (PI / 8.0).cos();
    let profile = [
        (0.26, 0.0),
        (shaft, 0.3),
        (shaft, WALL_HEIGHT),
        (0.21, WALL_HEIGHT + 0.12),
        (0.0, PILLAR_HEIGHT),
    ];
    let pillar = column(&profile).edited(|vertex| {
        vertex.uv.y = (1.0 - vertex.position.y / PILLAR_HEIGHT).clamp(0.005, 0.995);
    });
    Model::new().with(Material::new("stone").textured("pillar.jpg"), pillar)
}

pub fn lantern() -> Model {
    let cage = column(&[(0.165, -0.2), (0.25, 0.06), (0.165, 0.2)]);
    let cage = cage.moved(Vec3::Y * LANTERN_HEIGHT);
    Model::new().with(Material::new("lantern").textured("lantern.png"), cage)
}

/// A balustrade round three sides of the cell outside the exit.
pub fn terrace() -> Model {
    let half = CELL / 2.0 - 0.1;
    let posts = balusters(half).moved(Vec3::NEG_Z * half);
    let rail = turned(4, &[(0.08, -half - 0.05), (0.08, half + 0.05)]).turned(Vec3::Z, PI / 2.0);
    let round = |side: Mesh| -> Mesh {
        [-1.0, 0.0, 1.0]
            .into_iter()
            .map(|turns| side.clone().turned(Vec3::Y, turns * PI / 2.0))
            .collect()
    };
    Model::new()
        .with(Material::new("stone").colored(rgb(0xb8e0d0)), round(posts))
        .with(brass(), round(rail.moved(vec3(0.0, 0.88, -half))))
}

/// White, with facets of several shades, for the game to tint.
pub fn gem() -> Model {
    let cut = turned(6, &[(0.0, -0.27), (0.17, 0.0), (0.13, 0.1), (0.0, 0.25)]).flat();
    let shade = |vertex: &Vertex| {
        let facet =
            Rng::new(vertex.normal.dot(vec3(7.0, 13.0, 29.0)).round().to_bits().into()).unit();
        Vec3::splat(0.3 + 0.7 * facet * facet + 0.6 * vertex.position.y.max(0.0)).min(Vec3::ONE)
    };
    Model::new().with(Material::new("gem").glossy(0.9), cut.painted(shade))
}

pub fn hoops() -> Model {
    let hoops = hoop(20, 0.33, 0.011)
        .turned(Vec3::X, 1.1)
        .with(hoop(20, 0.29, 0.009).turned(Vec3::Z, -0.6));
    Model::new().with(brass().glowing(rgb(0xf0b848) * 0.3), hoops)
}

/// An arrowhead about 1 long that lies flat and points forward.
pub fn marker() -> Model {
    let head = |size: f32, height: f32, color: u32| {
        let outline = [vec2(0.0, 0.65), vec2(-0.48, -0.5), vec2(0.0, -0.25), vec2(0.48, -0.5)];
        let arrow = Mesh::slab(&outline, 0.02, 0.005).scaled(size).turned(Vec3::X, -PI / 2.0);
        arrow.moved(Vec3::Y * height).colored(rgb(color))
    };
    Model::new()
        .with(Material::new("marker"), head(1.25, 0.0, 0xffffff).with(head(0.9, 0.03, 0xff2840)))
}
