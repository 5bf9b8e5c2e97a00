//! The jellyfish and the octopus.

use cabinet_art::prelude::*;

fn outward(turns: f32) -> Vec3 {
    Quat::from_rotation_y(TAU * turns) * Vec3::Z
}

/// Its bell's rim is at Y = 0.
pub fn jellyfish() -> Model {
    const LOBES: f32 = 8.0;
    let bell = Mesh::sheet(24, 6, |uv| {
        let (out, up) = (1.85 * uv.y).sin_cos();
        let scallop = (TAU * LOBES * uv.x).cos() * uv.y.powi(3);
        outward(uv.x) * (1.5 + 0.07 * scallop) * out + Vec3::Y * (0.28 + up - 0.08 * scallop)
    })
    .painted(|vertex| {
        let rib = smoothstep(0.0, 1.0, (TAU * LOBES * vertex.uv.x).cos());
        ramp(&[(0.0, 0xffb0ee), (0.45, 0xa99cff), (0.85, 0x62b0ff), (1.0, 0xe8ffff)], vertex.uv.y)
            .lerp(Vec3::ONE, 0.3 * rib)
    });
    let heart =
        Mesh::globe(8).stretched(vec3(0.6, 0.36, 0.6)).moved(Vec3::Y * 0.5).colored(rgb(0xff62c8));
    let frill = |index: usize| {
        Mesh::sheet(1, 12, |uv| {
            let twist = outward(index as f32 / 4.0 + 1.1 * uv.y);
            let width = 0.5 * (PI * (0.15 + 0.85 * uv.y)).sin();
            outward(index as f32 / 4.0) * (0.25 + 0.25 * uv.y)
                + twist * (uv.x - 0.5) * width
                + Vec3::Y * (0.4 - 3.1 * uv.y)
        })
        .painted(|vertex| ramp(&[(0.0, 0xff7ad2), (1.0, 0xffd0f4)], vertex.uv.y))
    };
    let tentacle = |index: usize| {
        let (way, length) = (outward(index as f32 / 12.0), 2.3 + 0.35 * (index % 3) as f32);
        Mesh::sheet(1, 6, |uv| {
            let curl = 1.36 - 0.35 * uv.y + 0.1 * (7.0 * uv.y + index as f32).sin() * uv.y;
            // A ribbon that twists is never edge on for all of its length.
            let across = outward(index as f32 / 12.0 + 0.25 + 0.4 * uv.y)
                * (uv.x - 0.5)
                * (0.11 - 0.07 * uv.y);
            way * curl + across - Vec3::Y * length * uv.y
        })
        .colored(rgb(0xc4e6ff))
    };
    // What is see-through is drawn in this order, so the inside comes first.
    let all = heart.with((0..4).map(frill).chain((0..12).map(tentacle)).collect()).with(bell);
    Model::new().with(Material::new("jelly").glossy(0.7), all)
}

pub fn octopus() -> Model {
    let spots = Noise3::new(8, 2.4);
    let skin =
        |at: Vec3| rgb(0x9a35c8).lerp(rgb(0xe070d8), smoothstep(0.42, 0.25, spots.cells(at).f1));
    let mantle = Mesh::sculpt(vec3(-1.2, -0.7, -1.0), vec3(1.2, 2.3, 1.6), 0.2, |at| {
        let sack = solid::ellipsoid(at - vec3(0.0, 1.15, 0.35), vec3(0.98, 1.0, 1.1));
        let head = solid::ellipsoid(at - Vec3::Y * 0.1, vec3(0.8, 0.6, 0.75));
        Clay::new(flat::blend(sack, head, 0.4), skin(at))
    });
    let arm = |index: usize| {
        let path =
            [(0.35, 0.0), (0.85, -0.6), (1.2, -1.3), (1.65, -1.7), (2.05, -1.45), (1.85, -1.1)]
                .map(Vec2::from);
        Mesh::tube(5, 10, |t| {
            let at = spline(&path, t);
            (
                outward((index as f32 + 0.5) / 8.0 + 0.03 * t) * at.x + Vec3::Y * at.y,
                0.32.lerp(0.04, t),
            )
        })
        .painted(|vertex| {
            skin(vertex.position).lerp(rgb(0xffc4d8), smoothstep(-0.1, -0.7, vertex.normal.y))
        })
    };
    let eye = vec3(0.42, 0.42, -0.6);
    let eyes = [
        Mesh::globe(10).scaled(0.28).moved(eye).colored(rgb(0xffe9a0)),
        Mesh::globe(6)
            .stretched(vec3(0.17, 0.08, 0.1))
            .moved(eye + vec3(0.04, -0.03, -0.22))
            .colored(rgb(0x10081a)),
        // A slanted lid makes it scowl.
        Mesh::globe(8)
            .stretched(vec3(0.36, 0.17, 0.33))
            .turned(Vec3::Z, 0.4)
            .moved(eye + vec3(-0.04, 0.17, 0.0))
            .colored(rgb(0x7a28a4)),
    ];
    let eyes = eyes.into_iter().collect::<Mesh>().mirrored();
    Model::new()
        .with(Material::new("skin").glossy(0.55), mantle.with((0..8).map(arm).collect()).with(eyes))
}
