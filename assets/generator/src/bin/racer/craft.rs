//! The first ship, in two models: the hull, and the panels that each racer paints. The others share its parts.

use cabinet_art::prelude::*;

/// Along the body: Z, half the width and half the height.
const SECTIONS: [(f32, f32, f32); 6] = [
    (-1.9, 0.04, 0.015),
    (-1.3, 0.2, 0.09),
    (-0.5, 0.33, 0.19),
    (0.3, 0.38, 0.25),
    (0.9, 0.32, 0.21),
    (1.25, 0.18, 0.1),
];
const POD: Vec3 = vec3(0.52, 0.0, -0.25);

/// The part of a body between two shares of its length, made larger by `swell`.
pub fn body(
    sections: &[(f32, f32, f32)],
    from: f32,
    to: f32,
    steps: u8,
    swell: f32,
    squareness: f32,
) -> Mesh {
    let sections: Vec<Vec3> = sections.iter().copied().map(Vec3::from).collect();
    let section = |step: u8| {
        let at = spline(&sections, from.lerp(to, f32::from(step) / f32::from(steps)));
        oval(14, Vec3::Z * at.x, at.yz() + swell, squareness)
    };
    Mesh::loft(&Vec::from_iter((0..=steps).map(section))).creased(40.0)
}

/// Spun round an engine's axis, on both sides. Each point is a radius and a way back from the intake.
pub fn round_pods(intake: Vec3, size: f32, profile: &[(f32, f32)]) -> Mesh {
    let profile: Vec<Vec2> = profile.iter().map(|point| Vec2::from(*point) * size).collect();
    Mesh::lathe(12, &profile).creased(35.0).turned(Vec3::X, PI / 2.0).moved(intake).mirrored()
}

/// The pods, their nozzles, and the glowing cores of those.
pub fn engines(intake: Vec3, size: f32) -> [Mesh; 3] {
    let profiles: [&[(f32, f32)]; 3] = [
        &[(0.0, 0.12), (0.15, 0.0), (0.22, 0.25), (0.26, 0.9), (0.26, 1.25), (0.2, 1.35)],
        &[(0.19, 1.33), (0.25, 1.55), (0.22, 1.68), (0.17, 1.55)],
        &[(0.18, 1.56), (0.0, 1.6)],
    ];
    profiles.map(|profile| round_pods(intake, size, profile))
}

pub fn assemble(color: u32, shell: Mesh, canopy: Mesh, [pods, nozzles, cores]: [Mesh; 3]) -> Model {
    Model::new()
        .with(Material::new("shell").colored(rgb(color)).glossy(0.65).metallic(0.45), shell)
        .with(Material::new("pods").colored(rgb(0x7c849c)).glossy(0.7).metallic(1.0), pods)
        .with(Material::new("nozzles").colored(rgb(0x2c3040)).glossy(0.6), nozzles)
        .with(Material::new("canopy").colored(rgb(0x0c2848)).glossy(0.9).metallic(0.6), canopy)
        .occluded(0.5)
        .with(Material::new("cores").glowing(rgb(0x50b0ff) * 1.6), cores)
}

pub fn paint(panels: Mesh) -> Model {
    Model::new().with(Material::new("paint").glossy(0.65).metallic(0.3), panels)
}

/// A level plate. Its outline is in X and Z.
pub fn plate(outline: &[(f32, f32)], thickness: f32) -> Mesh {
    let outline: Vec<Vec2> = outline.iter().copied().map(Vec2::from).collect();
    Mesh::slab(&outline, thickness, 0.06).turned(Vec3::X, PI / 2.0)
}

pub fn hull() -> Model {
    let wing =
        plate(&[(0.3, -0.45), (1.05, 0.2), (1.05, 1.0), (0.3, 1.1)], 0.1).turned(Vec3::Z, -0.08);
    let canard = plate(&[(0.1, -1.35), (0.6, -0.85), (0.6, -0.7), (0.1, -0.8)], 0.04);
    let canopy = Mesh::icosphere(2).stretched(vec3(0.2, 0.2, 0.58)).moved(vec3(0.0, 0.16, -0.3));
    let shell = body(&SECTIONS, 0.22, 1.0, 9, 0.0, 2.3).with(wing.with(canard).mirrored());
    assemble(0xeceef6, shell, canopy, engines(POD, 1.0))
}

pub fn livery() -> Model {
    let wing =
        plate(&[(1.0, 0.15), (1.55, 0.62), (1.55, 1.05), (1.0, 1.0)], 0.09).turned(Vec3::Z, -0.08);
    let blade =
        plate(&[(-0.2, 0.75), (0.02, -0.25), (0.3, 0.85), (0.26, 1.25), (-0.2, 1.15)], 0.06);
    let tip = blade.turned(Vec3::Z, 1.35).moved(vec3(1.55, -0.12, 0.0));
    let fin = plate(&[(0.0, 0.25), (0.66, 1.05), (0.66, 1.4), (0.0, 1.05)], 0.06)
        .turned(Vec3::Z, 1.15)
        .moved(vec3(0.5, 0.18, 0.0));
    let spine = Mesh::icosphere(2).stretched(vec3(0.15, 0.16, 0.62)).moved(vec3(0.0, 0.16, 0.55));
    let bands = round_pods(POD, 1.0, &[(0.24, 0.45), (0.265, 0.5), (0.28, 0.85), (0.255, 0.9)]);
    let nose = body(&SECTIONS, 0.0, 0.24, 4, 0.004, 2.3);
    paint(nose.with(wing.with(tip).with(fin).mirrored()).with(spine).with(bands))
}

/// A drop that points along +Z, about 1 long.
pub fn flame() -> Model {
    let profile = [(0.12, 0.0), (0.22, 0.12), (0.2, 0.35), (0.1, 0.7), (0.0, 1.0)].map(Vec2::from);
    Model::new().with(Material::new("flame"), Mesh::lathe(10, &profile).turned(Vec3::X, PI / 2.0))
}
