//! The three ships that the cups unlock, each as a hull and the panels that its racer paints.

use cabinet_art::prelude::*;

use crate::craft::{self, body, engines, plate, round_pods};

/// Small and sharp, with wings that sweep forwards and two engines close together.
const WASP: [(f32, f32, f32); 7] = [
    (-1.55, 0.02, 0.02),
    (-1.1, 0.2, 0.13),
    (-0.55, 0.3, 0.22),
    (-0.05, 0.15, 0.12),
    (0.45, 0.36, 0.25),
    (0.95, 0.34, 0.22),
    (1.2, 0.2, 0.12),
];
const WASP_POD: Vec3 = vec3(0.24, 0.0, 0.25);

pub fn wasp() -> Model {
    let wing =
        plate(&[(0.25, 0.35), (1.0, -0.15), (1.05, 0.25), (0.3, 0.95)], 0.07).turned(Vec3::Z, 0.2);
    let feeler = plate(&[(0.16, -0.95), (0.42, -1.7), (0.46, -1.35), (0.28, -0.7)], 0.04);
    let canopy = Mesh::icosphere(2).stretched(vec3(0.22, 0.2, 0.42)).moved(vec3(0.0, 0.12, -0.68));
    let shell = body(&WASP, 0.0, 1.0, 14, 0.0, 2.0).with(wing.with(feeler).mirrored());
    craft::assemble(0x666c84, shell, canopy, engines(WASP_POD, 0.72))
}

pub fn wasp_livery() -> Model {
    let wing =
        plate(&[(0.95, -0.14), (1.55, -0.85), (1.6, -0.3), (1.0, 0.3)], 0.08).turned(Vec3::Z, 0.2);
    let lower =
        plate(&[(0.25, 0.6), (1.0, 0.85), (1.05, 1.3), (0.25, 1.05)], 0.05).turned(Vec3::Z, -0.42);
    let sting = plate(&[(0.15, 0.3), (0.85, 1.15), (0.85, 1.4), (0.15, 1.0)], 0.05)
        .turned(Vec3::Z, PI / 2.0);
    let stripes: Mesh = [0.04, 0.6, 0.72]
        .map(|from| body(&WASP, from, from + 0.07, 2, 0.012, 2.0))
        .into_iter()
        .collect();
    craft::paint(wing.with(lower).mirrored().with(sting).with(stripes))
}

/// A slab of armour between two great engines.
const BISON: [(f32, f32, f32); 5] =
    [(-1.5, 0.3, 0.08), (-1.1, 0.5, 0.22), (-0.2, 0.58, 0.32), (0.8, 0.58, 0.32), (1.2, 0.45, 0.2)];
const BISON_POD: Vec3 = vec3(0.9, 0.0, -1.0);

pub fn bison() -> Model {
    let yoke = Mesh::cuboid(vec3(1.9, 0.2, 1.1), 0.06).moved(Vec3::Z * 0.3);
    let vents: Mesh = (0..4_u8)
        .map(|vent| {
            Mesh::cuboid(vec3(0.6, 0.1, 0.07), 0.0).moved(vec3(
                0.0,
                0.34,
                0.35 + 0.16 * f32::from(vent),
            ))
        })
        .collect();
    let canopy = Mesh::cuboid(vec3(0.56, 0.3, 0.7), 0.12)
        .turned(Vec3::X, -0.16)
        .moved(vec3(0.0, 0.24, -0.55));
    let shell = body(&BISON, 0.0, 1.0, 6, 0.0, 5.0).with(yoke).with(vents);
    craft::assemble(0xa8b0bc, shell, canopy, engines(BISON_POD, 1.52))
}

pub fn bison_livery() -> Model {
    let cowls = round_pods(BISON_POD, 1.52, &[(0.2, 0.1), (0.25, 0.2), (0.285, 0.7), (0.25, 0.75)]);
    let horn = plate(&[(0.35, -1.1), (0.5, -2.0), (0.75, -1.55), (0.72, -0.95)], 0.16);
    let shield = Mesh::cuboid(vec3(0.12, 0.6, 1.4), 0.05).moved(vec3(1.38, 0.0, 0.45));
    let strut = Mesh::cuboid(vec3(0.08, 0.45, 0.36), 0.02).moved(vec3(0.85, 0.56, 0.85));
    let spoiler =
        plate(&[(-1.2, 0.75), (1.2, 0.75), (1.3, 1.2), (-1.3, 1.2)], 0.07).moved(Vec3::Y * 0.8);
    craft::paint(horn.with(shield).with(strut).mirrored().with(cowls).with(spoiler))
}

/// A needle, with a ring for a wing.
const LANCE: [(f32, f32, f32); 6] = [
    (-2.6, 0.01, 0.01),
    (-1.6, 0.09, 0.07),
    (-0.6, 0.2, 0.16),
    (0.3, 0.3, 0.23),
    (1.1, 0.32, 0.22),
    (1.45, 0.2, 0.12),
];
const LANCE_POD: Vec3 = vec3(0.2, 0.0, 0.4);

pub fn lance() -> Model {
    let delta = plate(&[(0.1, -0.9), (1.0, 0.9), (1.0, 1.3), (0.1, 1.2)], 0.06);
    let spoke =
        plate(&[(0.1, 0.3), (0.66, 0.9), (0.66, 1.25), (0.1, 1.2)], 0.05).turned(Vec3::Z, PI / 2.0);
    let canopy = Mesh::icosphere(2).stretched(vec3(0.15, 0.16, 0.66)).moved(vec3(0.0, 0.13, -0.25));
    let shell = body(&LANCE, 0.3, 1.0, 8, 0.0, 1.6).with(delta.mirrored()).with(spoke);
    craft::assemble(0xf4ecd8, shell, canopy, engines(LANCE_POD, 0.8))
}

pub fn lance_livery() -> Model {
    let profile = [(1.0, 0.7), (1.08, 0.85), (1.05, 1.35), (0.99, 1.3), (1.0, 0.7)].map(Vec2::from);
    let ring = Mesh::lathe(24, &profile)
        .creased(40.0)
        .turned(Vec3::X, PI / 2.0)
        .stretched(vec3(1.0, 0.64, 1.0));
    let canard = plate(&[(0.05, -1.5), (0.45, -0.95), (0.45, -0.82), (0.05, -0.95)], 0.04);
    craft::paint(ring.with(canard.mirrored()).with(body(&LANCE, 0.0, 0.32, 4, 0.004, 1.6)))
}
