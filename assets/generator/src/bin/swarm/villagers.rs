//! People, each one skin on eleven bones. They face +Z, and have the clip `walk`.

use cabinet_art::prelude::*;

use crate::atlas::Patch::*;
use crate::pieces::{matt, spun};

const WALK_SECONDS: f32 = 1.0;
const SKIN: u32 = 0xf8c8a0;
const HEAD: Vec3 = vec3(0.0, 1.56, 0.0);
/// The shoulder, elbow and hand, and the hip, knee and ankle.
const LEFT_ARM: [Vec3; 3] = [vec3(0.25, 1.27, 0.0), vec3(0.36, 1.02, 0.0), vec3(0.42, 0.76, 0.0)];
const LEFT_LEG: [Vec3; 3] = [vec3(0.12, 0.74, 0.0), vec3(0.13, 0.42, 0.0), vec3(0.13, 0.06, 0.0)];

pub fn farmer() -> Rig {
    let smock = spun(Cloth, 10, &[(0.25, 0.7), (0.21, 0.9), (0.24, 1.15), (0.2, 1.32), (0.0, 1.4)]);
    let hat = spun(Thatch, 10, &[(0.0, 0.1), (0.4, 0.1), (0.21, 0.17), (0.16, 0.31), (0.0, 0.33)]);
    villager(smock, 0x3c78d0, 0x6a4c34, hat)
}

pub fn maid() -> Rig {
    let dress =
        spun(Cloth, 10, &[(0.33, 0.5), (0.26, 0.75), (0.17, 0.98), (0.21, 1.28), (0.0, 1.4)]);
    let bonnet = spun(Cloth, 10, &[(0.25, 0.06), (0.26, 0.17), (0.16, 0.28), (0.0, 0.3)]);
    villager(dress, 0xd84050, 0xe8e0d0, bonnet.turned(Vec3::X, -0.35))
}

fn villager(trunk: Mesh, coat: u32, hose: u32, hat: Mesh) -> Rig {
    let head = Face.on(Mesh::globe(12).turned(Vec3::Y, PI)).scaled(0.23);
    let parts = [
        trunk.stretched(vec3(1.0, 1.0, 0.8)).colored(rgb(coat)),
        head.with(hat).moved(HEAD),
        limb(LEFT_ARM, 0.08, [coat, SKIN]).mirrored(),
        limb(LEFT_LEG, 0.1, [hose, 0x40302c]).mirrored(),
    ];
    let mut rig = Rig::default().in_armature();
    let [pelvis, waist, neck, crown] = [0.76, 0.92, 1.38, 1.9].map(|height| Vec3::Y * height);
    let hips = rig.bone("hips", None, pelvis, waist);
    let spine = rig.bone("spine", Some(hips), waist, neck);
    rig.bone("head", Some(spine), neck, crown);
    let sides = [("l", 1.0), ("r", -1.0)].map(|(side, sign)| {
        let mut pair = |names: [&str; 2], parent, joints: [Vec3; 3]| {
            let [root, middle, end] = joints.map(|it| it * vec3(sign, 1.0, 1.0));
            let upper = rig.bone(&format!("{}.{side}", names[0]), Some(parent), root, middle);
            [upper, rig.bone(&format!("{}.{side}", names[1]), Some(upper), middle, end)]
        };
        (sign, pair(["arm", "forearm"], spine, LEFT_ARM), pair(["thigh", "shin"], hips, LEFT_LEG))
    });
    rig.skin(matt("atlas.jpg", parts.into_iter().collect()), 0.07);
    rig.clip("walk", WALK_SECONDS, |bone, phase| {
        let (swing, passing) = (TAU * phase).sin_cos();
        let mut bends = sides.iter().flat_map(|&(sign, [arm, forearm], [thigh, shin])| {
            [
                (arm, 0.5 * sign * swing),
                (forearm, -0.45),
                (thigh, -0.12 - 0.55 * sign * swing),
                (shin, 0.4 + 0.38 * sign * passing),
            ]
        });
        match bends.find(|(it, _)| *it == bone) {
            Some((_, radians)) => Pose::turned(Vec3::X, radians),
            None if bone == hips => Pose { offset: Vec3::Y * -0.05 * swing * swing, ..Pose::REST },
            None if bone == spine => Pose::turned(Vec3::Y, 0.1 * swing),
            None => Pose::REST,
        }
    });
    rig
}

/// The second colour is that of the hand or the boot.
fn limb([root, middle, end]: [Vec3; 3], radius: f32, colors: [u32; 2]) -> Mesh {
    let path = |t: f32| {
        let place =
            if t < 0.5 { root.lerp(middle, 2.0 * t) } else { middle.lerp(end, 2.0 * t - 1.0) };
        (place, radius * (1.0 - 0.25 * (PI * t).sin()))
    };
    Cloth.on(Mesh::tube(6, 6, path).smooth().painted(|it| rgb(colors[usize::from(it.uv.y > 0.75)])))
}
