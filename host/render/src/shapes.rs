//! The built-in meshes.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec2, Vec3, vec2, vec3};
use plugin_api::{Color, Mesh, Shape};

const TUBE_RADIUS: f32 = 0.1;

pub fn mesh(shape: Shape) -> Mesh {
    let mut mesh = Mesh::default();
    let cap = |mesh: &mut Mesh, y: f32| {
        lathe(mesh, 48, 1, |v| (vec2(0.25 + y * (0.5 - v), y), vec2(0.0, y.signum())))
    };
    match shape {
        Shape::Sphere => lathe(&mut mesh, 24, 14, |v| {
            let normal = Vec2::from_angle((v - 0.5) * PI);
            (normal / 2.0, normal)
        }),
        Shape::Cylinder => {
            lathe(&mut mesh, 48, 1, |v| (vec2(0.5, v - 0.5), Vec2::X));
            cap(&mut mesh, 0.5);
            cap(&mut mesh, -0.5);
        }
        Shape::Cone => {
            lathe(&mut mesh, 48, 2, |v| (vec2(0.5 - v / 2.0, v - 0.5), vec2(2.0, 1.0).normalize()));
            cap(&mut mesh, -0.5);
        }
        Shape::Torus => lathe(&mut mesh, 40, 12, |v| {
            let normal = Vec2::from_angle(v * TAU);
            (vec2(0.5 - TUBE_RADIUS, 0.0) + normal * TUBE_RADIUS, normal)
        }),
        Shape::Plane => {
            [Vec3::Y, Vec3::NEG_Y].into_iter().for_each(|normal| square(&mut mesh, normal, 0.0))
        }
        _ => Vec3::AXES
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .for_each(|normal| square(&mut mesh, normal, 0.5)),
    }
    mesh
}

/// Covers the screen when its positions are taken as they are.
pub fn quad() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.face(
        &[vec3(-1.0, -1.0, 0.0), vec3(1.0, -1.0, 0.0), vec3(1.0, 1.0, 0.0), vec3(-1.0, 1.0, 0.0)],
        Color::WHITE,
    );
    mesh
}

fn square(mesh: &mut Mesh, normal: Vec3, distance: f32) {
    let across = vec3(normal.y, normal.z, normal.x);
    let up = normal.cross(across);
    let corners = [-across - up, across - up, across + up, up - across];
    mesh.face(&corners.map(|corner| corner / 2.0 + normal * distance), Color::WHITE);
}

/// Turns an outline about Y. `outline(v)` gives a point and its normal, each as (radius, height).
fn lathe(mesh: &mut Mesh, columns: u32, rows: u32, outline: impl Fn(f32) -> (Vec2, Vec2)) {
    mesh.sheet(columns, rows, |u, v| {
        let ((point, normal), turn) = (outline(v), Quat::from_rotation_y(u.fract() * TAU));
        (turn * point.extend(0.0), turn * normal.extend(0.0), Color::WHITE)
    });
}

#[test]
fn every_shape_is_one_wide_and_faces_the_way_of_its_normals() {
    for shape in
        [Shape::Cube, Shape::Sphere, Shape::Cylinder, Shape::Cone, Shape::Plane, Shape::Torus]
    {
        let mesh = mesh(shape);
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
