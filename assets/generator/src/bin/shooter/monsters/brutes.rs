//! Those that walk on two legs, and fight hand to hand.

use cabinet_art::prelude::*;

use super::Pose;
use super::flesh::{bone, claws, ember, folded, hide, jointed, metal, rags, skull};

const RED_HIDE: [u32; 2] = [0x4c1410, 0xb85434];

/// The place in a trunk that sways and bobs with the walk, and stoops into a blow.
fn trunk(at: Vec3, Pose { phase, blow, flinch, .. }: Pose) -> Vec3 {
    let bob = 0.035 * (2.0 * phase).cos() - 0.12 * blow;
    Quat::from_rotation_z(0.06 * phase.sin() + 0.18 * flinch) * (at - Vec3::Y * (0.8 + bob))
        + Vec3::Y * 0.8
}

/// The knee and the foot of whichever leg is on this side.
fn stride(at: Vec3, phase: f32) -> (Vec3, Vec3) {
    let swing = phase.sin() * at.x.signum();
    let lift = (-swing).max(0.0);
    (vec3(0.3, 0.5 + 0.17 * lift, -0.16 - 0.12 * lift), vec3(0.25, 0.13 + 0.26 * lift, 0.1 * swing))
}

fn legs(at: Vec3, phase: f32, girth: f32) -> f32 {
    let (knee, foot) = stride(at, phase);
    let joints = [
        (vec3(0.14, 0.78, 0.05), 0.16),
        (knee, 0.115),
        (foot, 0.07),
        (foot + vec3(0.02, -0.03, -0.14), 0.075),
    ];
    jointed(folded(at), &joints.map(|(place, radius)| (place, radius * girth)))
}

/// A horned brute that runs with its knuckles low.
pub fn chaser(at: Vec3, pose: Pose) -> Clay {
    let Pose { phase, wind_up, blow, flinch } = pose;
    let (trunk, swing) = (trunk(at, pose), phase.sin() * at.x.signum());
    let pair = folded(trunk);
    let ribs = 0.012 * (trunk.y * 48.0 + 9.0 * pair.x).sin() * smoothstep(1.2, 1.05, trunk.y);
    let chest = solid::ellipsoid(trunk - vec3(0.0, 1.25, 0.05), vec3(0.38, 0.33, 0.28));
    let belly = solid::ellipsoid(trunk - vec3(0.0, 0.92, -0.02), vec3(0.21, 0.26, 0.18));
    let breast = solid::ellipsoid(pair - vec3(0.17, 1.22, -0.15), vec3(0.17, 0.1, 0.09));
    let hand = vec3(0.6, 0.68 + 0.16 * swing, -0.25 - 0.2 * swing)
        .lerp(vec3(0.72, 1.7, -0.3), wind_up + 0.45 * flinch)
        .lerp(vec3(0.22, 0.95, -0.7), blow);
    let elbow = vec3(0.66, 1.04 + 0.05 * swing + 0.28 * wind_up, -0.25 * blow);
    let arm = jointed(
        pair,
        &[
            (vec3(0.43, 1.37, 0.0), 0.18),
            (elbow, 0.085),
            (elbow.midpoint(hand), 0.115),
            (hand, 0.075),
        ],
    );
    let body = [(belly + ribs, 0.1), (breast, 0.03), (arm, 0.05), (legs(at, phase, 1.0), 0.07)]
        .into_iter()
        .fold(chest + ribs, |body, (part, fillet)| flat::blend(body, part, fillet));

    let foot = stride(at, phase).1 + vec3(0.02, -0.02, -0.17);
    let talons = claws(pair, hand, vec3(-0.04, 0.28 * (2.0 * wind_up - 1.0), -0.08), 0.04)
        .min(claws(folded(at), foot, vec3(0.0, -0.08, -0.1), 0.035))
        .min(jointed(pair, &[(vec3(0.45, 1.48, 0.0), 0.06), (vec3(0.62, 1.72, 0.0), 0.005)]));
    let mane = solid::ellipsoid(trunk - vec3(0.0, 1.48, 0.04), vec3(0.37, 0.24, 0.26));
    let loins = solid::limb(
        trunk * vec3(1.0, 1.0, 1.1),
        Vec3::Y * 0.74,
        vec3(0.0, 0.42, -0.12),
        0.25,
        0.07,
    )
    .max(trunk.y - 0.82);
    let head = pair - vec3(0.0, 1.52 + 0.06 * flinch, -0.26);
    hide(body, trunk, RED_HIDE)
        .join(rags(mane.min(loins) + 0.012 * (trunk.x * 60.0).sin(), trunk, [0x140c0a, 0x40302a]))
        .blend(chaser_head(head, wind_up.max(blow).max(flinch)), 0.03)
        .join(bone(talons, trunk))
}

fn chaser_head(at: Vec3, gape: f32) -> Clay {
    let drop = 0.06 * gape;
    let jaw = solid::ellipsoid(at - vec3(0.0, -0.13 - drop, -0.05), vec3(0.17, 0.13, 0.15));
    let brow = solid::limb(at, vec3(0.03, 0.045, -0.18), vec3(0.16, 0.11, -0.12), 0.035, 0.035);
    let head = flat::blend(solid::ellipsoid(at, vec3(0.2, 0.18, 0.19)), jaw, 0.05).min(brow);
    let throat =
        solid::ellipsoid(at - vec3(0.0, -0.125 - drop / 2.0, -0.2), vec3(0.135, 0.06 + drop, 0.12));
    let tooth = |x: f32, root: f32, tip: f32| {
        solid::limb(at, vec3(x, root, -0.175 + 0.3 * x), vec3(x, tip, -0.19 + 0.3 * x), 0.02, 0.004)
    };
    let tusk = tooth(0.105, -0.19 - drop, -0.07 - drop);
    let teeth = tooth(0.025, -0.07, -0.115).min(tooth(0.07, -0.07, -0.125)).min(tusk);
    let horn = [
        (vec3(0.13, 0.11, 0.0), 0.07),
        (vec3(0.3, 0.19, -0.03), 0.055),
        (vec3(0.36, 0.32, -0.06), 0.035),
        (vec3(0.29, 0.45, -0.1), 0.005),
    ];
    let rings = 0.005 * (90.0 * (at.x + at.y)).sin();
    let eye = solid::ellipsoid(
        Quat::from_rotation_z(-0.4) * (at - vec3(0.09, 0.025, -0.16)),
        vec3(0.052, 0.028, 0.035),
    );
    hide(head, at, RED_HIDE)
        .carve(Clay::new(throat, rgb(0x400800)).glowing(1.0).glossy(0.0), 0.015)
        .join(bone(teeth.min(jointed(at, &horn) + rings), at))
        .join(ember(eye, 0xffd820))
}

/// An empty suit of armour behind a tall shield, which it swings aside to strike.
pub fn knight(at: Vec3, pose: Pose) -> Clay {
    const STEEL: u32 = 0x8892a0;
    let Pose { phase, wind_up, blow, flinch } = pose;
    let trunk = trunk(at, pose) - Vec3::Y * 0.08;
    let (pair, open) = (folded(trunk), wind_up.max(blow).max(0.5 * flinch));
    let plates = 0.008 * (trunk.y * 9.0).fract();
    let cuirass =
        solid::limb(trunk * vec3(1.0, 1.0, 1.3), Vec3::Y * 0.85, Vec3::Y * 1.25, 0.2, 0.3);
    let pauldron = solid::ellipsoid(pair - vec3(0.38, 1.42, 0.0), vec3(0.19, 0.13, 0.17));
    let helm = solid::cylinder(trunk - vec3(0.0, 1.69, -0.03), 0.15, 0.18, 0.07).min(jointed(
        pair,
        &[
            (vec3(0.13, 1.78, 0.0), 0.05),
            (vec3(0.27, 1.88, 0.0), 0.035),
            (vec3(0.26, 2.08, 0.0), 0.004),
        ],
    ));
    let slit = solid::cuboid(trunk - vec3(0.0, 1.72, -0.17), vec3(0.11, 0.018, 0.05), 0.0)
        .min(solid::cuboid(trunk - vec3(0.0, 1.65, -0.17), vec3(0.016, 0.08, 0.05), 0.0));

    let fist = vec3(0.56, 1.0, -0.25)
        .lerp(vec3(0.55, 1.68, 0.0), wind_up)
        .lerp(vec3(0.3, 0.95, -0.5), blow);
    let point = vec3(0.15, 1.0, 0.0)
        .lerp(vec3(-0.75, 0.55, 0.2), wind_up)
        .lerp(vec3(-0.3, -0.7, -0.5), blow);
    let grip = vec3(-0.12, 0.98, -0.42).lerp(vec3(-0.72, 0.95, -0.2), open);
    let arms = jointed(
        trunk,
        &[(vec3(0.4, 1.36, 0.0), 0.1), (vec3(0.56, 1.15 + 0.3 * wind_up, 0.0), 0.08), (fist, 0.08)],
    )
    .min(jointed(trunk, &[(vec3(-0.4, 1.36, 0.0), 0.1), (grip + Vec3::Z * 0.12, 0.07)]));
    let across = point.cross(Vec3::Z).normalize() * 0.15;
    let sword = solid::limb(trunk, fist, fist + point, 0.05, 0.012).min(solid::limb(
        trunk,
        fist + point * 0.12 - across,
        fist + point * 0.12 + across,
        0.025,
        0.025,
    ));
    let armour = (cuirass.min(pauldron) + plates).min(helm).min(arms).min(legs(at, phase, 0.9));
    let cloak = solid::limb(
        trunk * vec3(1.0, 1.0, 2.0),
        vec3(0.0, 1.3, 0.3),
        vec3(0.0, 0.55, 0.45),
        0.27,
        0.36,
    );
    let heart = solid::sphere(trunk - vec3(0.0, 1.2, -0.17), 0.1);
    metal(armour, trunk, STEEL)
        .carve(ember(slit, 0x60d8ff), 0.004)
        .join(ember(heart, 0x60d8ff))
        .join(metal(sword, trunk, 0xc8d0d8))
        .join(rags(0.5 * cloak + 0.01 * (trunk.x * 30.0).sin(), trunk, [0x101828, 0x284878]))
        .join(shield(Quat::from_rotation_y(-open) * (trunk - grip)))
}

fn shield(at: Vec3) -> Clay {
    let outline = [
        vec2(0.0, -0.78),
        vec2(0.36, -0.3),
        vec2(0.42, 0.42),
        vec2(0.0, 0.52),
        vec2(-0.42, 0.42),
        vec2(-0.36, -0.3),
    ];
    let edge = flat::polygon(at.xy(), &outline);
    let plate = edge.max((at.z - 0.35 * at.x * at.x).abs() - 0.025);
    let rim = (edge + 0.03).abs().max((at.z - 0.35 * at.x * at.x).abs() - 0.02) - 0.03;
    let rays = flat::star(at.xy() - Vec2::Y * 0.05, 8, 0.16, 0.33);
    metal(plate, at, if rays < 0.0 { 0xd8c080 } else { 0x2c4c80 })
        .join(metal(rim, at, 0xd0a850))
        .join(skull(at - vec3(0.0, 0.05, -0.02), 0.16, 0x60d8ff))
}

/// The first boss: a bloated gravedigger in a hood, with a church bell for a hammer.
pub fn sexton(at: Vec3, pose: Pose) -> Clay {
    let Pose { phase, wind_up, blow, flinch } = pose;
    let trunk = trunk(at, pose);
    let fist = vec3(0.68, 0.85, -0.3)
        .lerp(vec3(0.5, 1.8, -0.1), wind_up)
        .lerp(vec3(0.3, 0.9, -0.55), blow);
    let bell = vec3(0.84, 1.75, -0.1)
        .lerp(vec3(-0.25, 2.12, 0.1), wind_up)
        .lerp(vec3(0.0, 0.42, -0.8), blow);
    let other = vec3(-0.72, 0.72 + 0.1 * phase.sin() + 0.6 * wind_up.max(flinch), -0.25);
    let arm = |side: f32, hand: Vec3| {
        let elbow = vec3(0.72 * side, 1.08 + 0.35 * wind_up, 0.0);
        jointed(trunk, &[(vec3(0.46 * side, 1.38, 0.0), 0.22), (elbow, 0.14), (hand, 0.125)])
    };
    let belly = solid::ellipsoid(trunk - vec3(0.0, 0.95, -0.08), vec3(0.46, 0.4, 0.4));
    let back = solid::ellipsoid(trunk - vec3(0.0, 1.36, 0.06), vec3(0.46, 0.32, 0.32));
    let body = [belly, arm(1.0, fist), arm(-1.0, other), legs(at, phase, 1.35)]
        .into_iter()
        .fold(back, |body, part| flat::blend(body, part, 0.07));

    let head = trunk - vec3(0.0, 1.6, -0.24);
    let hood = jointed(head, &[(Vec3::ZERO, 0.24), (vec3(0.0, 0.08, 0.16), 0.2)])
        .min(solid::ellipsoid(trunk - vec3(0.0, 1.48, -0.02), vec3(0.46, 0.2, 0.38)));
    let hollow = Clay::new(solid::sphere(head + vec3(0.0, 0.02, 0.2), 0.17), rgb(0x060404));
    let hem = 0.3 + 0.05 * (trunk.x * 25.0).sin();
    let apron = solid::ellipsoid(trunk - vec3(0.0, 0.68, -0.1), vec3(0.47, 0.6, 0.42))
        .max(trunk.y - 0.82)
        .max(hem - trunk.y);
    let links = 0.012 * (trunk.x * 55.0).sin();
    let chain =
        solid::torus(Quat::from_rotation_z(0.6) * (trunk - vec3(0.0, 1.1, -0.05)), 0.45, 0.035)
            .min(solid::torus(trunk - vec3(0.0, 0.82, -0.08), 0.44, 0.04));

    let (way, local) = ((bell - fist).normalize(), trunk - bell);
    let local = Quat::from_rotation_arc(way, Vec3::NEG_Y) * local;
    let bronze = solid::limb(local, Vec3::Y * 0.12, Vec3::Y * -0.2, 0.15, 0.25)
        .max(-0.2 - local.y)
        .min(solid::torus(local + Vec3::Y * 0.2, 0.26, 0.04));
    let haft = solid::limb(trunk, fist - way * 0.25, bell, 0.04, 0.04);
    hide(body, trunk, [0x3c4838, 0xb0b494])
        .join(rags(hood, trunk, [0x180c0c, 0x701c18]).carve(hollow, 0.02))
        .join(skull(head + vec3(0.0, 0.02, 0.1), 0.17, 0xff5020))
        .join(rags(apron.min(haft), trunk, [0x20140c, 0x785434]))
        .join(metal(chain + links, trunk, 0x707078))
        .join(metal(bronze, local, 0xd8a040))
}
