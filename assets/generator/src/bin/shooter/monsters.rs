//! The enemies, sculpted and then photographed in ten poses: eight of a walk, an attack, a flinch.

use cabinet_art::prelude::*;

const CELL_PIXELS: i32 = 256;
const HORN: u32 = 0xe8d8b0;

#[derive(Clone, Copy)]
struct Pose {
    /// Radians through the walk.
    phase: f32,
    /// These two are 0 or 1.
    attack: f32,
    flinch: f32,
}

/// `size` is the metres that a cell covers, up from the ground.
fn sheet(size: f32, figure: fn(Vec3, Pose) -> Clay) -> Canvas {
    let studio = Studio {
        centre: Vec3::Y * size / 2.0,
        half_height: size / 2.0,
        pitch: 0.12,
        ambient: Vec3::splat(0.4),
        ..Studio::default()
    };
    let cell = |number: u8| {
        let phase = TAU * f32::from(number.min(8)) / 8.0;
        let pose = Pose { phase, attack: f32::from(number == 8), flinch: f32::from(number == 9) };
        studio.render(CELL_PIXELS, CELL_PIXELS, |at| figure(at, pose))
    };
    Canvas::sheet(5, &Vec::from_iter((0..10).map(cell)))
}

/// A limb through joints, each with its radius.
fn jointed(at: Vec3, joints: &[(Vec3, f32)]) -> f32 {
    let bone =
        |[(from, thick), (to, thin)]: &[(Vec3, f32); 2]| solid::limb(at, *from, *to, *thick, *thin);
    joints.array_windows().map(bone).fold(f32::MAX, f32::min)
}

fn folded(at: Vec3) -> Vec3 {
    at.with_x(at.x.abs())
}

/// Three claws that fan out round a direction.
fn claws(at: Vec3, hand: Vec3, way: Vec3, radius: f32) -> f32 {
    let claw = |fan: f32| {
        let out = Quat::from_rotation_z(fan) * way;
        jointed(
            at,
            &[
                (hand, radius),
                (hand + out * 0.6, radius * 0.8),
                (hand + out * 0.8 + way * 0.3, 0.004),
            ],
        )
    };
    [-0.6, 0.0, 0.6].map(claw).into_iter().fold(f32::MAX, f32::min)
}

/// A horned brute that runs with its knuckles low.
pub fn chaser() -> Canvas {
    sheet(2.1, |at, Pose { phase, attack, flinch }| {
        let hide = rgb(0x7c1c18).lerp(rgb(0xd04830), 0.5 + Noise3::new(1, 6.0).gradient(at) * 0.6);
        let skin = |distance: f32| Clay::new(distance, hide).glossy(0.45);
        let (half, swing) = (folded(at), phase.sin() * at.x.signum());
        let bob = 0.035 * (2.0 * phase).cos();
        let trunk = Quat::from_rotation_z(0.06 * phase.sin() + 0.18 * flinch)
            * (at - Vec3::Y * (0.8 + bob))
            + Vec3::Y * 0.8;
        let pair = folded(trunk);

        let chest = skin(solid::ellipsoid(trunk - vec3(0.0, 1.25, 0.05), vec3(0.38, 0.33, 0.28)))
            .blend(
                skin(solid::ellipsoid(pair - vec3(0.16, 1.19, -0.16), vec3(0.17, 0.12, 0.1))),
                0.04,
            )
            .blend(skin(solid::sphere(pair - vec3(0.42, 1.38, 0.0), 0.18)), 0.08);
        let ribs = 0.008 * (trunk.y * 55.0).sin();
        let belly = Clay::new(
            solid::ellipsoid(trunk - vec3(0.0, 0.9, -0.02), vec3(0.23, 0.26, 0.2)) + ribs,
            rgb(0xd88858),
        );

        let hand = vec3(0.6, 0.68 + 0.16 * swing, -0.25 - 0.2 * swing)
            .lerp(vec3(0.72, 1.7, -0.3), attack + 0.45 * flinch);
        let elbow = vec3(0.66, 1.04 + 0.05 * swing + 0.28 * attack, 0.0);
        let arm = jointed(
            pair,
            &[
                (vec3(0.44, 1.36, 0.0), 0.14),
                (elbow, 0.1),
                (elbow.midpoint(hand), 0.12),
                (hand, 0.085),
            ],
        );
        let lift = (-swing).max(0.0);
        let foot = vec3(0.25, 0.13 + 0.26 * lift, 0.1 * swing);
        let knee = vec3(0.3, 0.5 + 0.17 * lift, -0.16 - 0.12 * lift);
        let leg = jointed(
            half,
            &[
                (vec3(0.14, 0.78, 0.05), 0.16),
                (knee, 0.115),
                (foot, 0.07),
                (foot + vec3(0.02, -0.03, -0.14), 0.075),
            ],
        );
        let talons = claws(pair, hand, vec3(-0.04, 0.26 * (2.0 * attack - 1.0), -0.08), 0.04)
            .min(claws(half, foot + vec3(0.02, -0.02, -0.17), vec3(0.0, -0.08, -0.1), 0.035))
            .min(jointed(pair, &[(vec3(0.45, 1.48, 0.0), 0.06), (vec3(0.6, 1.68, 0.0), 0.005)]));

        let body = chest.blend(belly, 0.1).blend(skin(arm), 0.06).blend(skin(leg), 0.07);
        let head =
            chaser_head(pair - vec3(0.0, 1.52 + 0.06 * flinch, -0.26), hide, attack.max(flinch));
        body.blend(head, 0.03).join(Clay::new(talons, rgb(HORN)).glossy(0.6))
    })
}

fn chaser_head(at: Vec3, hide: Vec3, gape: f32) -> Clay {
    let skin = |distance: f32| Clay::new(distance, hide).glossy(0.45);
    let drop = 0.06 * gape;
    let skull = skin(solid::ellipsoid(at, vec3(0.2, 0.18, 0.19)))
        .blend(
            skin(solid::ellipsoid(at - vec3(0.0, -0.13 - drop, -0.05), vec3(0.17, 0.13, 0.15))),
            0.05,
        )
        .blend(
            skin(solid::limb(at, vec3(0.03, 0.045, -0.18), vec3(0.16, 0.11, -0.12), 0.035, 0.035)),
            0.02,
        );
    let throat =
        solid::ellipsoid(at - vec3(0.0, -0.125 - drop / 2.0, -0.2), vec3(0.135, 0.06 + drop, 0.12));
    let tooth = |x: f32, root: f32, tip: f32| {
        solid::limb(at, vec3(x, root, -0.175 + 0.3 * x), vec3(x, tip, -0.19 + 0.3 * x), 0.02, 0.004)
    };
    let teeth = tooth(0.025, -0.07, -0.115).min(tooth(0.07, -0.07, -0.125)).min(tooth(
        0.105,
        -0.19 - drop,
        -0.07 - drop,
    ));
    let horn = [
        (vec3(0.13, 0.11, 0.0), 0.07),
        (vec3(0.3, 0.19, -0.03), 0.055),
        (vec3(0.36, 0.32, -0.06), 0.035),
        (vec3(0.29, 0.45, -0.1), 0.005),
    ];
    let eye = solid::ellipsoid(
        Quat::from_rotation_z(-0.4) * (at - vec3(0.09, 0.025, -0.16)),
        vec3(0.052, 0.028, 0.035),
    );
    skull
        .carve(Clay::new(throat, rgb(0x601000)).glowing(1.0), 0.015)
        .join(Clay::new(teeth.min(jointed(at, &horn)), rgb(HORN)).glossy(0.6))
        .join(Clay::new(eye, rgb(0xffd820)).glowing(3.0))
}

/// A spider as big as a dog.
pub fn flanker() -> Canvas {
    sheet(1.6, |at, Pose { phase, attack, flinch }| {
        let shell = |distance: f32| Clay::new(distance, rgb(0x39483c)).glossy(0.75);
        let rise = 0.02 * (2.0 * phase).sin() + 0.16 * attack - 0.08 * flinch;
        let (half, pair) = (folded(at), folded(at) - Vec3::Y * rise);

        let bulb = pair - vec3(0.0, 0.68, 0.32);
        let stripe = smoothstep(0.3, 0.7, (38.0 * (bulb.y - 0.8 * bulb.x)).sin())
            * smoothstep(0.24, 0.16, bulb.x);
        let venom = rgb(0x2c3c30).lerp(rgb(0xa8f028), stripe);
        let abdomen = Clay::new(solid::ellipsoid(bulb, vec3(0.3, 0.3, 0.34)), venom)
            .glossy(0.7)
            .glowing(0.7 * stripe);
        let head = shell(solid::ellipsoid(pair - vec3(0.0, 0.43, -0.15), vec3(0.21, 0.16, 0.22)));

        let eyes = [
            (0.062, 0.46, -0.345, 0.048),
            (0.145, 0.49, -0.28, 0.032),
            (0.04, 0.54, -0.3, 0.024),
            (0.1, 0.555, -0.25, 0.021),
        ];
        let eyes = eyes
            .map(|(x, y, z, radius)| solid::sphere(pair - vec3(x, y, z), radius))
            .into_iter()
            .fold(f32::MAX, f32::min);
        let spread = 0.06 * attack;
        let fang = jointed(
            pair,
            &[
                (vec3(0.07, 0.36, -0.32), 0.045),
                (vec3(0.1 + spread, 0.26, -0.38), 0.032),
                (vec3(0.04 + spread, 0.15, -0.4), 0.004),
            ],
        );

        let leg = |number: u8| {
            let back = f32::from(number);
            let lift = 0.17 * ((phase + PI * back).sin() * at.x.signum()).max(0.0);
            let raised = if number == 0 { attack } else { 0.0 };
            let hip = vec3(0.15, 0.42 + rise, -0.2 + 0.1 * back);
            let knee = vec3(
                0.33 + 0.09 * back,
                0.62 + 0.07 * back + 0.6 * lift + 0.3 * raised,
                -0.38 + 0.25 * back,
            );
            let foot = vec3(
                0.36 + 0.13 * back - 0.15 * flinch,
                0.1 + lift - 0.035 * back + 1.15 * raised,
                -0.55 + 0.3 * back,
            );
            let shin = knee.midpoint(foot) + Vec3::X * 0.06;
            let band = smoothstep(0.09, 0.05, half.distance(knee));
            let distance = jointed(half, &[(hip, 0.05), (knee, 0.04), (shin, 0.03), (foot, 0.008)]);
            Clay { color: rgb(0x4c5c48).lerp(rgb(0xb0e030), band), ..shell(distance) }
        };
        (0..4)
            .map(leg)
            .fold(abdomen.blend(head, 0.05), Clay::join)
            .join(Clay::new(eyes, rgb(0xff3020)).glowing(2.0).glossy(0.9))
            .join(Clay::new(fang, rgb(HORN)).glossy(0.6))
    })
}

/// A skeleton in a robe, which floats, with fire in its hands.
pub fn caster() -> Canvas {
    sheet(2.3, |at, Pose { phase, attack, flinch }| {
        let at = Quat::from_rotation_z(-0.15 * flinch)
            * (at - Vec3::Y * (1.0 + 0.04 * phase.sin()))
            + Vec3::Y;
        let (pair, round) = (folded(at), at.x.atan2(-at.z));
        let cloth = |distance: f32| {
            Clay::new(distance, rgb(0x2c1858).lerp(rgb(0x7040c0), (at.y / 1.8).clamp(0.0, 1.0)))
                .glossy(0.1)
        };
        let gold = |distance: f32| Clay::new(distance, rgb(0xe8b040)).glossy(0.8);

        let slack = (1.5 - at.y).max(0.0);
        let blown = at - Vec3::X * 0.04 * slack * slack * (phase + 3.0 * at.y).sin();
        let folds = 0.02 * slack * (9.0 * round + (phase + 2.0 * at.y).sin()).sin();
        let hem = 0.26 + 0.1 * (7.0 * round + phase).sin();
        let skirt = solid::limb(
            blown * vec3(1.0, 1.0, 1.3),
            vec3(0.0, 1.25, 0.0),
            vec3(0.0, 0.3, 0.0),
            0.19,
            0.42,
        ) + folds;
        let hand = vec3(0.56, 1.2 + 0.05 * phase.cos(), -0.3).lerp(vec3(0.3, 2.0, -0.2), attack);
        let elbow = vec3(0.42, 1.2 + 0.45 * attack, -0.02);
        let sleeve = jointed(
            pair,
            &[(vec3(0.2, 1.48, 0.0), 0.12), (elbow, 0.09), (elbow.lerp(hand, 0.55), 0.115)],
        );
        let hood = jointed(at, &[(vec3(0.0, 1.73, 0.0), 0.215), (vec3(0.0, 2.05, 0.12), 0.02)]);
        let hollow = Clay::new(
            solid::ellipsoid(at - vec3(0.0, 1.71, -0.19), vec3(0.155, 0.2, 0.19)),
            rgb(0x08040c),
        );
        let robe = cloth((0.7 * skirt).max(0.7 * (hem - at.y)))
            .blend(cloth(sleeve), 0.1)
            .blend(cloth(hood), 0.06)
            .carve(hollow, 0.02);
        let is_trimmed = at.y < 1.45
            && ((blown.x.abs() - 0.03 - 0.06 * slack).abs() < 0.014 || at.y < hem + 0.05);
        let robe = if is_trimmed { gold(robe.distance) } else { robe };

        let skull = crate::signs::skull((at - vec3(0.0, 1.7, -0.1)) / 0.17);
        let eyes =
            Clay::new(solid::sphere(pair - vec3(0.047, 1.695, -0.185), 0.022), rgb(0xff8020))
                .glowing(4.0);
        let fingers = claws(pair, hand, vec3(0.03, 0.14, -0.03), 0.018)
            .min(solid::limb(pair, elbow, hand, 0.03, 0.028));
        let lick = vec3(0.03 * (2.0 * phase).sin(), 0.36 + 0.04 * (3.0 * phase).cos(), 0.0);
        let flame = solid::limb(pair - hand, vec3(0.02, 0.15, 0.03), lick, 0.07, 0.005) + attack;
        let spike = jointed(pair, &[(vec3(0.24, 1.55, 0.0), 0.08), (vec3(0.44, 1.7, 0.0), 0.005)]);
        robe.join(Clay { distance: skull.distance * 0.17, glow: skull.color * 0.25, ..skull })
            .join(eyes)
            .join(gold(spike.min(solid::sphere(at - vec3(0.0, 1.42, -0.17), 0.05))))
            .join(Clay::new(fingers, rgb(HORN)))
            .join(Clay::new(flame, rgb(0xff7018)).glowing(2.2))
    })
}
