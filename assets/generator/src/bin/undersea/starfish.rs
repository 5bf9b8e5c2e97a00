//! The player, a tangerine starfish with sea-green tips, diving goggles and a lamp; and its small
//! cousins on the bed.

use cabinet_art::prelude::*;

const ARM_LENGTH: f32 = 1.3;
const EYE: Vec3 = vec3(0.22, 0.2, -0.36);

/// The way that an arm points. Arm 0 is the head.
fn arm(index: usize) -> Vec3 {
    Quat::from_rotation_z(TAU * index as f32 / 5.0) * Vec3::Y
}

fn flesh(at: Vec3) -> Clay {
    const FLATTENING: f32 = 1.22;
    let squashed = at * vec3(1.0, 1.0, FLATTENING);
    let arms = (0..5).map(|index| {
        solid::limb(squashed, Vec3::ZERO, arm(index) * (ARM_LENGTH - 0.14), 0.47, 0.14)
    });
    let distance = arms.fold(f32::MAX, |all, arm| flat::blend(all, arm, 0.07)) / FLATTENING;
    let out = at.xy().length() / ARM_LENGTH;
    let back = ramp(&[(0.0, 0xffa826), (0.45, 0xff7418), (0.74, 0xf85a1c)], out);
    let skin = back.lerp(rgb(0xffb457), smoothstep(-0.05, -0.3, at.z));
    let cheek =
        smoothstep(0.17, 0.05, vec3(at.x.abs(), at.y, at.z).distance(vec3(0.4, -0.13, -0.3)));
    let color = skin.lerp(rgb(0xff6a3c), cheek).lerp(rgb(0x2fe0c4), smoothstep(0.76, 0.82, out));
    Clay::new(distance, color)
}

/// Where a line from `from` towards the middle plane, or the middle, meets the skin.
fn touch(from: Vec3, way: Vec3) -> Vec3 {
    (0..24).fold(from, |at, _| at + way * flesh(at).distance)
}

fn on_face(x: f32, y: f32) -> Vec3 {
    touch(vec3(x, y, -1.0), Vec3::Z)
}

fn ball(sides: usize, at: Vec3, radii: Vec3, color: u32) -> Mesh {
    Mesh::globe(sides).turned(Vec3::X, PI / 2.0).stretched(radii).moved(at).colored(rgb(color))
}

/// A ring about Z.
fn ring(at: Vec3, radius: f32, thickness: f32) -> Mesh {
    let section: Vec<Vec2> = (0..=6)
        .map(|step| Vec2::X * radius + Vec2::from_angle(TAU * step as f32 / 6.0) * thickness)
        .collect();
    Mesh::lathe(16, &section).turned(Vec3::X, PI / 2.0).moved(at)
}

pub fn hero() -> Model {
    let reach = vec3(ARM_LENGTH, ARM_LENGTH, 0.5);
    let body = Mesh::sculpt(-reach, reach, 0.075, flesh);
    // Rows of pearls give the back, which the player mostly sees, a pattern of its own.
    let pearl = |at: Vec3, size: f32| {
        ball(8, touch(at + Vec3::Z, Vec3::NEG_Z), vec3(size, size, 0.7 * size), 0xfff3d0)
    };
    let rows = (0..5).flat_map(|index| {
        [(0.36, 0.085), (0.62, 0.072), (0.85, 0.055)].map(|(out, size)| (arm(index) * out, size))
    });
    let pearls: Mesh = rows.chain([(Vec3::ZERO, 0.13)]).map(|(at, size)| pearl(at, size)).collect();

    let eyes = ball(12, EYE, vec3(0.2, 0.2, 0.12), 0xffffff)
        .with(ball(10, EYE + vec3(-0.025, -0.005, -0.085), vec3(0.115, 0.125, 0.055), 0x14263a))
        .mirrored();
    let glints = [-1.0, 1.0].map(|side| {
        ball(
            6,
            vec3(side * (EYE.x - 0.025) + 0.04, EYE.y + 0.05, EYE.z - 0.13),
            Vec3::splat(0.036),
            0xffffff,
        )
    });
    // An open smile: a half moon that hugs the face.
    let patch = |width: f32, top: f32, depth: f32, lift: f32, color: u32| {
        Mesh::sheet(10, 3, |uv| {
            let x = 1.0 - 2.0 * uv.x;
            let y = top + 0.04 * x * x - depth * (1.0 - x * x).max(0.0).sqrt() * uv.y;
            on_face(width * x, y) - Vec3::Z * lift
        })
        .colored(rgb(color))
    };
    let smile =
        patch(0.24, -0.12, 0.22, 0.012, 0x5c1220).with(patch(0.11, -0.26, 0.07, 0.022, 0xff7c7c));

    let lamp_at = on_face(0.0, 0.62) - Vec3::Z * 0.03;
    let brass =
        ring(EYE - Vec3::Z * 0.03, 0.205, 0.042).mirrored().with(ring(lamp_at, 0.115, 0.04));
    let band = Mesh::tube(5, 20, |t| {
        let out = Quat::from_rotation_y(TAU * t) * Vec3::NEG_Z;
        (touch(Vec3::Y * 0.6 + out * 0.45, -out), 0.045)
    });
    Model::new()
        .with(
            Material::new("skin").glossy(0.45),
            body.with(pearls).with(smile).with(band.colored(rgb(0x123f66))),
        )
        .with(Material::new("eyes").glossy(0.8), eyes.with(glints.into_iter().collect()))
        .with(Material::new("brass").glossy(0.8), brass.colored(rgb(0x19b8b0)))
        .with(
            Material::new("lamp").glowing(rgb(0xffe9a0)),
            ball(10, lamp_at, vec3(0.11, 0.11, 0.07), 0xfff2b8),
        )
}

pub fn small() -> Model {
    let star = Mesh::sheet(20, 2, |uv| {
        let reach = 0.3 + 0.6 * (2.5 * TAU * uv.x).cos().abs().powi(4);
        let out = Quat::from_rotation_y(TAU * uv.x) * Vec3::Z * reach * uv.y;
        out + Vec3::Y * (0.3 - 0.24 * uv.y * uv.y)
    });
    Model::new()
        .with(Material::new("skin"), star.painted(|vertex| Vec3::splat(1.0 - 0.4 * vertex.uv.y)))
}
