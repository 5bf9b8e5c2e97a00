//! Craggy, flat-shaded asteroids, from a few meshes that are turned and tinted.

use plugin_api::prelude::*;

use super::noise::Noise;
use crate::asteroids::{Asteroid, Kind};

const VARIANTS: u64 = 6;
/// How far the surface strays from the collider, as a share of the radius.
const ROUGHNESS: f32 = 0.2;
const OBSTACLE: Color = Color::hex(0xd9b48f);
const BELT: Color = Color::hex(0x6f6885);

pub fn draw(frame: &Frame, asteroids: &[Asteroid]) {
    let mut rng = Rng::new(0);
    for asteroid in asteroids {
        // A little glow keeps the shaded side of a wall readable.
        let (color, glow, cuts) = match asteroid.kind {
            Kind::Wall(color) => (color.mix(BELT, rng.range(0.0..0.3)), 0.16, 2),
            Kind::Obstacle => (OBSTACLE, 0.08, 3),
            Kind::Belt => (BELT, 0.0, 2),
        };
        let variant = rng.range(0..VARIANTS);
        let turn = Quat::from_axis_angle(rng.direction(), rng.range(0.0..6.0));
        frame
            .mesh(("rock", variant, cuts), (asteroid.position, turn), || rock(variant, cuts))
            .scale(asteroid.radius)
            .material(Material::new(color).gloss(0.1).glow(glow));
    }
}

/// A lumpy ball of radius 1: an icosahedron with each edge cut into `cuts` pieces.
fn rock(variant: u64, cuts: u32) -> Mesh {
    let (lumps, skew) = (Noise::new(variant, 2.2), Noise::new(!variant, 5.0));
    let mut mesh = Mesh::default();
    let mut facet = |corners: [Vec3; 3]| {
        let corners = corners.map(|corner| {
            let slide = vec3(skew.at(corner), skew.at(corner.yzx()), skew.at(corner.zxy()));
            let direction = (corner + slide * 0.5 / cuts as f32).normalize();
            direction * (1.03 + ROUGHNESS * lumps.at(direction))
        });
        // Hollows are darker than peaks.
        let height = corners.iter().map(|corner| corner.length() - 1.0).sum::<f32>() / 3.0;
        let shade = (0.8 + 0.3 * height / ROUGHNESS).min(1.0);
        mesh.face(&corners, Color::rgb(shade, shade, shade));
    };
    for [a, b, c] in icosahedron() {
        let at = |i: u32, j: u32| a + ((b - a) * i as f32 + (c - a) * j as f32) / cuts as f32;
        for (i, j) in (0..cuts).flat_map(|i| (0..cuts - i).map(move |j| (i, j))) {
            facet([at(i, j), at(i + 1, j), at(i, j + 1)]);
            if i + j + 1 < cuts {
                facet([at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)]);
            }
        }
    }
    mesh
}

/// Twenty faces: a cap at each pole, and a band between two rings of five corners.
fn icosahedron() -> impl Iterator<Item = [Vec3; 3]> {
    let ring = |step: u32| {
        let (sin, cos) = (step as f32 * 36.0).to_radians().sin_cos();
        vec3(sin, if step.is_multiple_of(2) { 0.5 } else { -0.5 }, cos).normalize()
    };
    (0..10).step_by(2).flat_map(move |step| {
        let [a, b, c, d] = [0, 1, 2, 3].map(|ahead| ring((step + ahead) % 10));
        [[Vec3::Y, a, c], [a, b, c], [c, b, d], [b, Vec3::NEG_Y, d]]
    })
}

#[test]
fn a_rock_faces_outwards_and_stays_close_to_its_collider() {
    for variant in 0..VARIANTS {
        let mesh = rock(variant, 2);
        assert_eq!(mesh.triangles.len(), 80);
        for corner in mesh.vertices {
            assert!(corner.normal.dot(corner.position) > 0.0);
            assert!((corner.position.length() - 1.0).abs() < 0.25);
        }
    }
}
