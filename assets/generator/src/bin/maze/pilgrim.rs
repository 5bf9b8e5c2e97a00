//! The player's figure: a clockwork pilgrim in a red coat and a fez.

use cabinet_art::prelude::*;

use crate::models::{ball, brass, hoop, turned};

const RED: u32 = 0xc8324a;
const NAVY: u32 = 0x20285c;
const IVORY: u32 = 0xf6ecd8;

fn cloth() -> Material {
    Material::new("cloth").glossy(0.15)
}

/// Its eyes are at the origin's height.
pub fn head() -> Model {
    let skull = ball(16, vec3(0.19, 0.17, 0.17), Vec3::ZERO);
    // A rounded patch that lies just outside the skull.
    let on_face = |at: Vec2, out: f32| {
        vec3(at.x.sin() * at.y.cos() * 0.19, at.y.sin() * 0.17, -at.x.cos() * at.y.cos() * 0.17)
            * out
    };
    let patch = |middle: Vec2, radii: Vec2, rings: usize, out: f32| {
        Mesh::sheet(16, rings, |uv| {
            let way = Vec2::from_angle(-TAU * uv.x);
            on_face(middle + way.abs().powf(0.75).copysign(way) * radii * uv.y, out)
        })
    };
    let visor = patch(vec2(0.0, -0.08), vec2(0.9, 0.48), 3, 1.03).flipped();
    let eyes = patch(vec2(0.36, -0.04), vec2(0.12, 0.2), 1, 1.05).flipped().mirrored();
    let tilt = |mesh: Mesh| mesh.moved(Vec3::Y * 0.135).turned(Vec3::Z, 0.16);
    let fez = tilt(turned(12, &[(0.115, 0.0), (0.09, 0.15), (0.0, 0.15)]).creased(50.0));
    let cord = [
        vec3(0.0, 0.155, 0.0),
        vec3(-0.09, 0.155, 0.0),
        vec3(-0.125, 0.1, 0.0),
        vec3(-0.135, 0.03, 0.0),
    ];
    let tassel = tilt(Mesh::tube(4, 5, |t| (spline(&cord, t), 0.005 + 0.016 * t.powi(3))));
    let ears = turned(8, &[(0.055, 0.0), (0.04, 0.035), (0.0, 0.04)]).turned(Vec3::Z, -PI / 2.0);
    Model::new()
        .with(
            Material::new("enamel").glossy(0.6),
            skull
                .colored(rgb(IVORY))
                .with(visor.colored(rgb(0x12142e)))
                .with(fez.colored(rgb(RED))),
        )
        .with(Material::new("eyes").colored(rgb(0x60f0ff)).glowing(rgb(0x60f0ff) * 1.5), eyes)
        .with(brass(), tassel.with(ears.moved(Vec3::X * 0.175).mirrored()))
}

/// It stands on the origin. The game draws the legs and the right arm.
pub fn coat() -> Model {
    let slim = |mesh: Mesh| mesh.stretched(vec3(1.0, 1.0, 0.78));
    let coat = turned(
        14,
        &[(0.0, 0.5), (0.32, 0.46), (0.25, 0.72), (0.18, 0.98), (0.21, 1.25), (0.05, 1.4)],
    );
    let cape = turned(14, &[(0.28, 1.17), (0.24, 1.32), (0.09, 1.41), (0.11, 1.46)]);
    let sash = turned(14, &[(0.205, 0.91), (0.195, 1.02)]);
    let reach = [vec3(-0.19, 1.28, 0.0), vec3(-0.29, 1.05, 0.02), vec3(-0.31, 0.85, -0.06)];
    let arm = Mesh::tube(6, 4, |t| (spline(&reach, t), 0.05 + 0.01 * t));
    let glove = ball(8, vec3(0.05, 0.065, 0.055), vec3(-0.31, 0.8, -0.08));
    let trim = hoop(14, 0.32, 0.018)
        .moved(Vec3::Y * 0.46)
        .with(hoop(14, 0.28, 0.012).moved(Vec3::Y * 1.17));
    let buttons: Mesh = [(1.1, 0.155), (0.965, 0.16), (0.8, 0.18), (0.66, 0.21)]
        .into_iter()
        .map(|(height, out)| Mesh::icosphere(0).scaled(0.022).moved(vec3(0.0, height, -out)))
        .collect();
    let clothes =
        slim(coat).with(arm).colored(rgb(RED)).with(slim(cape.with(sash)).colored(rgb(NAVY)));
    Model::new()
        .with(cloth(), clothes.with(glove.colored(rgb(IVORY))))
        .with(brass(), slim(trim).with(buttons))
        .occluded(0.4)
}

/// It hangs from the hip, at the origin.
pub fn leg() -> Model {
    let trouser = turned(6, &[(0.04, -0.68), (0.075, -0.5), (0.07, 0.0)]).colored(rgb(NAVY));
    let sole = [
        vec3(0.0, -0.69, 0.06),
        vec3(0.0, -0.7, -0.05),
        vec3(0.0, -0.7, -0.14),
        vec3(0.0, -0.63, -0.2),
    ];
    let slipper = Mesh::tube(6, 5, |t| (spline(&sole, t), spline(&[0.04, 0.058, 0.035, 0.006], t)));
    Model::new().with(cloth(), trouser.with(slipper.colored(rgb(0xf0b848))))
}
