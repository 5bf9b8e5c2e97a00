//! The built-in meshes.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, LazyLock};

use cabinet_media::Vertex;
use glam::{Quat, Vec2, Vec3, vec2};
use plugin_api::{Color, Mesh, Shape};

const TUBE_RADIUS: f32 = 0.1;

const SHAPES: [Shape; 7] = [
    Shape::Cube,
    Shape::Sphere,
    Shape::Cylinder,
    Shape::Cone,
    Shape::Plane,
    Shape::Torus,
    Shape::Quad,
];

type Shared = Arc<cabinet_media::Mesh>;

pub fn mesh(shape: Shape) -> Shared {
    static MESHES: LazyLock<[Shared; 7]> =
        LazyLock::new(|| SHAPES.map(|shape| share(build(shape))));
    MESHES[SHAPES.iter().position(|known| *known == shape).unwrap_or_default()].clone()
}

/// The front of a quad alone.
pub fn card() -> Shared {
    static CARD: LazyLock<Shared> = LazyLock::new(|| {
        let mut mesh = Mesh::default();
        square(&mut mesh, Vec3::Z, 0.0);
        share(mesh)
    });
    CARD.clone()
}

/// The three faces of a cube that meet at its corner (+, +, +), from seven vertices. Only the last
/// of each triangle has the face's normal.
pub fn half_cube() -> Shared {
    static HALF: LazyLock<Shared> = LazyLock::new(|| {
        let mut mesh = Mesh::default();
        let centre = mesh.vertex(Vec3::splat(0.5), Vec3::Y, Color::WHITE);
        let edges = Vec3::AXES.map(|axis| mesh.vertex(0.5 - axis, Vec3::Y, Color::WHITE));
        for (face, normal) in Vec3::AXES.into_iter().enumerate() {
            let own = mesh.vertex(normal - 0.5, normal, Color::WHITE);
            mesh.triangles.extend([
                [centre, edges[(face + 1) % 3], own],
                [edges[(face + 2) % 3], centre, own],
            ]);
        }
        share(mesh)
    });
    HALF.clone()
}

fn share(mesh: Mesh) -> Shared {
    let vertex = |vertex: &plugin_api::Vertex| Vertex {
        position: vertex.position,
        normal: vertex.normal,
        color: vertex.color.to_array(),
        uv: vertex.uv,
    };
    cabinet_media::Mesh::new(mesh.vertices.iter().map(vertex).collect(), mesh.triangles)
        .with_versions()
        .into()
}

fn build(shape: Shape) -> Mesh {
    let mut mesh = Mesh::default();
    let cap = |mesh: &mut Mesh, y: f32| {
        let rim = |n: u8| Vec2::from_angle(-y.signum() * TAU * f32::from(n) / 32.0) / 2.0;
        let corners: Vec<Vec3> = (0..32).map(|n| Vec3::new(rim(n).x, y, rim(n).y)).collect();
        mesh.face(&corners, Color::WHITE);
    };
    match shape {
        Shape::Sphere => lathe(&mut mesh, 24, 14, |v| {
            let normal = Vec2::from_angle((v - 0.5) * PI);
            (normal / 2.0, normal)
        }),
        Shape::Cylinder => {
            lathe(&mut mesh, 32, 1, |v| (vec2(0.5, v - 0.5), Vec2::X));
            cap(&mut mesh, 0.5);
            cap(&mut mesh, -0.5);
        }
        Shape::Cone => {
            lathe(&mut mesh, 32, 2, |v| (vec2(0.5 - v / 2.0, v - 0.5), vec2(2.0, 1.0).normalize()));
            cap(&mut mesh, -0.5);
        }
        Shape::Torus => lathe(&mut mesh, 40, 12, |v| {
            let normal = Vec2::from_angle(v * TAU);
            (vec2(0.5 - TUBE_RADIUS, 0.0) + normal * TUBE_RADIUS, normal)
        }),
        Shape::Plane => {
            [Vec3::Y, Vec3::NEG_Y].into_iter().for_each(|normal| square(&mut mesh, normal, 0.0))
        }
        Shape::Quad => {
            [Vec3::Z, Vec3::NEG_Z].into_iter().for_each(|normal| square(&mut mesh, normal, 0.0))
        }
        _ => Vec3::AXES
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .for_each(|normal| square(&mut mesh, normal, 0.5)),
    }
    mesh
}

/// A side of the unit cube, moved in to this distance. Its texture is upright, and on the top
/// and bottom its X is the world's.
fn square(mesh: &mut Mesh, normal: Vec3, distance: f32) {
    let across = Vec3::Y.cross(normal).normalize_or(Vec3::X);
    let up = normal.cross(across);
    let corners = [-across - up, across - up, across + up, up - across];
    mesh.face(&corners.map(|corner| corner / 2.0 + normal * distance), Color::WHITE);
}

/// Turns an outline about Y. `outline(v)` gives a point and its normal, each as (radius, height).
/// The middle of the texture faces +Z.
fn lathe(mesh: &mut Mesh, columns: u32, rows: u32, outline: impl Fn(f32) -> (Vec2, Vec2)) {
    mesh.sheet(columns, rows, |u, v| {
        let ((point, normal), turn) = (outline(v), Quat::from_rotation_y((u.fract() + 0.25) * TAU));
        (turn * point.extend(0.0), turn * normal.extend(0.0), Color::WHITE)
    });
}

#[test]
fn every_shape_is_one_wide_and_faces_the_way_of_its_normals() {
    for shape in SHAPES {
        let mesh = build(shape);
        let reach =
            mesh.vertices.iter().fold(Vec3::ZERO, |reach, vertex| reach.max(vertex.position.abs()));
        assert!((reach.x - 0.5).abs() < 1e-4 && reach.max_element() < 0.5001, "{shape:?}: {reach}");
        for triangle in &mesh.triangles {
            let [a, b, c] = triangle.map(|index| mesh.vertices[index as usize]);
            assert!(
                (b.position - a.position).cross(c.position - a.position).dot(a.normal) > -1e-7,
                "{shape:?}"
            );
        }
    }
}
