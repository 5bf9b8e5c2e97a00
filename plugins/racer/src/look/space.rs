//! The light and the backdrop: stars, a nebula, a ringed planet and its moon.

use std::f32::consts::{PI, TAU};

use plugin_api::prelude::*;

use super::noise::Noise;

/// The way to the sun.
const SUNWARD: Vec3 = vec3(0.42, 0.72, 0.55);
const SUNLIGHT: Color = Color::hex(0xfff1dc);
const AMBIENT: Color = Color::hex(0x5d6088);
const NEBULA_DISTANCE: f32 = 1700.0;
const PLANET: Vec3 = vec3(-520.0, 230.0, -1050.0);
const PLANET_RADIUS: f32 = 215.0;
const MOON: Vec3 = vec3(-480.0, 260.0, 1100.0);
const MOON_RADIUS: f32 = 130.0;

/// The backdrop travels with the `viewer`, so it seems endlessly far away and is never reached.
pub fn draw(frame: &Frame, viewer: Vec3) {
    frame.sky(Sky::SPACE);
    frame.sun(-SUNWARD, SUNLIGHT);
    frame.ambient(AMBIENT);

    let slant = Quat::from_rotation_z(0.15);
    frame.mesh("nebula", (viewer, slant), nebula).scale(NEBULA_DISTANCE).halo();

    let planet = (viewer + PLANET, Quat::from_rotation_z(-0.35) * Quat::from_rotation_x(0.5));
    frame.mesh("planet", planet, gas_giant).scale(PLANET_RADIUS).gloss(0.0);
    frame.mesh("planet rings", planet, planet_rings).scale(PLANET_RADIUS).unlit();
    frame.mesh("moon", viewer + MOON, ice_moon).scale(MOON_RADIUS).gloss(0.1);
}

/// The point of a ball of radius 1, for `u` round it and `v` from its bottom to its top.
fn ball(u: f32, v: f32) -> Vec3 {
    let (sin, cos) = (u * TAU).sin_cos();
    vec3(sin * (v * PI).sin(), -(v * PI).cos(), cos * (v * PI).sin())
}

/// A band of glowing cloud, seen from inside.
fn nebula() -> Mesh {
    let (density, hue) = (Noise::new(3, 3.5), Noise::new(8, 1.2));
    let mut mesh = Mesh::default();
    mesh.sheet(112, 20, |u, v| {
        let direction = ball(-u, 0.43 + 0.28 * v);
        let band = (v * PI).sin().powi(2);
        let brightness = band * (0.4 + 0.4 * density.at(direction)).max(0.0);
        let warmth = (0.5 + hue.at(direction)).clamp(0.0, 1.0);
        let color = Color::hex(0x1d7fd1).mix(Color::hex(0xc23aa8), warmth);
        (direction, -direction, Color::BLACK.mix(color, brightness))
    });
    mesh
}

fn gas_giant() -> Mesh {
    let (bands, storms) = (Noise::new(5, 6.0), Noise::new(6, 3.0));
    globe(40, 44, |point| {
        let band = bands.at(Vec3::Y * (point.y + 0.04 * storms.at(point)));
        Color::hex(0xc9683c).mix(Color::hex(0xffe2b3), (0.5 + band).clamp(0.0, 1.0))
    })
}

fn ice_moon() -> Mesh {
    let seas = Noise::new(2, 2.5);
    globe(36, 22, |point| {
        Color::hex(0x3f7fb5).mix(Color::hex(0xe0f4ff), (0.5 + 1.5 * seas.at(point)).clamp(0.0, 1.0))
    })
}

fn globe(columns: u32, rows: u32, color: impl Fn(Vec3) -> Color) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.sheet(columns, rows, |u, v| (ball(u, v), ball(u, v), color(ball(u, v))));
    mesh
}

/// The backdrop never turns, so only the side that faces the viewer is made.
fn planet_rings() -> Mesh {
    let mut mesh = Mesh::default();
    for (inner, outer, color) in
        [(1.3, 1.45, 0x6b5566), (1.47, 1.75, 0xc9a988), (1.82, 2.0, 0x8f7570)]
    {
        mesh.sheet(64, 1, |u, v| {
            let shade = Color::hex(color).mix(Color::BLACK, 0.25 * (1.0 - v));
            (ball(u, 0.5) * (outer + (inner - outer) * v), Vec3::Y, shade)
        });
    }
    mesh
}
