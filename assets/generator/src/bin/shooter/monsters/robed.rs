//! Those that float in robes, and fight with spells.

use cabinet_art::prelude::*;

use super::Pose;
use super::flesh::{bone, claws, ember, folded, jointed, metal, rags, skull};

/// What tells one robed figure from another.
struct Dress {
    cloth: [u32; 2],
    /// Of the strip down its front.
    stole: [u32; 2],
    fire: u32,
    has_hood: bool,
}

/// The place in a figure that floats, and reels from a wound.
fn floating(at: Vec3, Pose { phase, flinch, .. }: Pose) -> Vec3 {
    Quat::from_rotation_z(-0.15 * flinch) * (at - Vec3::Y * (1.0 + 0.04 * phase.sin())) + Vec3::Y
}

fn hand(Pose { phase, wind_up, blow, .. }: Pose) -> Vec3 {
    vec3(0.56, 1.2 + 0.05 * phase.cos(), -0.3)
        .lerp(vec3(0.38, 1.95, -0.2), wind_up)
        .lerp(vec3(0.25, 1.35, -0.6), blow)
}

/// A skeleton in a robe, with fire in its hands.
fn skeleton(at: Vec3, pose: Pose, dress: &Dress) -> Clay {
    let Pose { phase, wind_up, .. } = pose;
    let (pair, round, hand) = (folded(at), at.x.atan2(-at.z), hand(pose));
    let slack = (1.5 - at.y).max(0.0);
    let blown = at - Vec3::X * 0.04 * slack * slack * (phase + 3.0 * at.y).sin();
    let folds = 0.024 * slack * (9.0 * round + (phase + 2.0 * at.y).sin()).sin();
    let hem = 0.28 + 0.09 * (7.0 * round + phase).sin() + 0.08 * (23.0 * round).sin();
    let skirt = solid::limb(blown * vec3(1.0, 1.0, 1.3), Vec3::Y * 1.25, Vec3::Y * 0.3, 0.19, 0.42);
    let elbow = vec3(0.42, 1.2 + 0.45 * wind_up, -0.02);
    let cuff = elbow.lerp(hand, 0.55);
    let sleeve = jointed(
        pair,
        &[
            (vec3(0.2, 1.48, 0.0), 0.12),
            (elbow, 0.09),
            (cuff, 0.11),
            (cuff - Vec3::Y * 0.36, 0.015),
        ],
    );
    let mut robe = flat::blend((0.7 * (skirt + folds)).max(0.5 * (hem - at.y)), sleeve, 0.1);
    if dress.has_hood {
        let hood = jointed(
            at,
            &[(Vec3::Y * 1.73, 0.215), (vec3(0.0, 1.8, 0.1), 0.19), (vec3(0.0, 1.5, 0.3), 0.05)],
        );
        robe = flat::blend(robe, hood, 0.06);
    }
    let hollow = solid::ellipsoid(at - vec3(0.0, 1.71, -0.19), vec3(0.155, 0.2, 0.19));
    let is_stole = at.y < 1.5 && blown.x.abs() < 0.06 + 0.05 * slack;
    let fingers = claws(pair, hand, vec3(0.03, 0.14, -0.03), 0.018)
        .min(solid::limb(pair, elbow, hand, 0.03, 0.028));
    let lick = vec3(0.03 * (2.0 * phase).sin(), 0.34 + 0.04 * (3.0 * phase).cos(), 0.0);
    let flame = solid::limb(pair - hand, vec3(0.02, 0.15, 0.03), lick, 0.07, 0.005) + wind_up;
    let cord = solid::torus((at - Vec3::Y * 1.08) * vec3(1.0, 1.0, 1.25), 0.235, 0.022);
    rags(robe, blown, if is_stole { dress.stole } else { dress.cloth })
        .carve(Clay::new(hollow, rgb(0x08040c)).glossy(0.0), 0.02)
        .join(skull(at - vec3(0.0, 1.7, -0.1), 0.17, dress.fire))
        .join(bone(fingers.min(0.8 * cord), at))
        .join(ember(flame, dress.fire))
}

/// Its robe is charred and still smoulders, so it shows against a pale wall and in the dark.
pub fn caster(at: Vec3, pose: Pose) -> Clay {
    const DRESS: Dress = Dress {
        cloth: [0x0c0a0a, 0x443c38],
        stole: [0x803008, 0xf0b030],
        fire: 0xff5808,
        has_hood: true,
    };
    let (at, figure) = (floating(at, pose), skeleton(floating(at, pose), pose, &DRESS));
    if figure.distance > 0.01 {
        return figure;
    }
    let burn = Noise3::new(9, 7.0).fbm(at, 3) + 0.9 * (0.62 - at.y);
    let seam = smoothstep(0.035, 0.0, Noise3::new(10, 4.0).gradient(at).abs())
        * smoothstep(1.5, 1.2, at.y);
    Clay {
        glow: figure.glow + rgb(0xff6010) * smoothstep(0.0, 0.3, burn).max(0.6 * seam),
        ..figure
    }
}

/// It has antlers, a pelt, and a lantern on a staff.
pub fn summoner(at: Vec3, pose: Pose) -> Clay {
    const DRESS: Dress = Dress {
        cloth: [0x3c2c10, 0xc89828],
        stole: [0x100c08, 0x30281c],
        fire: 0x40ff70,
        has_hood: false,
    };
    let at = floating(at, pose);
    let pair = folded(at);
    let beam = [
        vec3(0.08, 1.8, -0.08),
        vec3(0.26, 1.96, -0.05),
        vec3(0.42, 2.16, 0.0),
        vec3(0.4, 2.44, 0.0),
    ];
    let tine = |root: Vec3, way: Vec3| solid::limb(pair, root, root + way, 0.026, 0.005);
    let antlers =
        jointed(pair, &[(beam[0], 0.04), (beam[1], 0.035), (beam[2], 0.028), (beam[3], 0.005)])
            .min(tine(beam[1], vec3(-0.08, 0.26, 0.0)))
            .min(tine(beam[2], vec3(0.22, 0.12, 0.0)))
            .min(tine(beam[1], vec3(0.28, -0.02, 0.0)));
    let pelt = solid::ellipsoid(at - vec3(0.0, 1.47, 0.04), vec3(0.4, 0.19, 0.24))
        + 0.015 * (at.x * 55.0).sin();
    let grip = hand(pose).with_x(0.62);
    let staff = jointed(
        at,
        &[
            (grip - Vec3::Y, 0.022),
            (grip + vec3(0.03, 0.45, 0.0), 0.028),
            (grip + vec3(0.24, 0.52, 0.0), 0.018),
        ],
    );
    let lantern = at - grip - vec3(0.24, 0.3, 0.0);
    let cage = solid::torus(lantern.with_y(lantern.y.abs() - 0.1), 0.07, 0.025).min(solid::torus(
        lantern.xzy(),
        0.125,
        0.012,
    ));
    skeleton(at, pose, &DRESS)
        .join(bone(antlers, at))
        .join(rags(pelt.min(staff), at, [0x140e0a, 0x4c3828]))
        .join(metal(cage, at, 0x484440))
        .join(ember(solid::sphere(lantern, 0.1), DRESS.fire))
}

/// The last boss: crowned, armoured, and ringed with fire.
pub fn king(at: Vec3, pose: Pose) -> Clay {
    const GOLD: u32 = 0xf0c050;
    const DRESS: Dress = Dress {
        cloth: [0x141218, 0x8c8894],
        stole: [0x500c04, 0xe84810],
        fire: 0x50c8ff,
        has_hood: false,
    };
    let at = floating(at, pose);
    let pair = folded(at);
    let spike =
        |root: Vec3, way: Vec3, radius: f32| solid::limb(pair, root, root + way, radius, 0.004);
    let crown = solid::torus(at - vec3(0.0, 1.81, -0.1), 0.105, 0.025)
        .min(spike(vec3(0.0, 1.82, -0.2), Vec3::Y * 0.3, 0.03))
        .min(spike(vec3(0.07, 1.82, -0.18), vec3(0.04, 0.2, 0.0), 0.028))
        .min(spike(vec3(0.11, 1.82, -0.1), vec3(0.1, 0.24, 0.0), 0.028));
    let pauldron = solid::ellipsoid(pair - vec3(0.29, 1.52, 0.0), vec3(0.2, 0.11, 0.17))
        .min(spike(vec3(0.3, 1.56, 0.0), vec3(0.12, 0.3, 0.0), 0.055))
        .min(spike(vec3(0.4, 1.53, 0.0), vec3(0.28, 0.16, 0.0), 0.05));
    let ribs = solid::ellipsoid(at - vec3(0.0, 1.32, -0.08), vec3(0.19, 0.2, 0.14))
        .max(0.012 * ((at.y + 0.5 * pair.x) * 85.0).sin());
    let halo = at - vec3(0.0, 1.8, 0.25);
    let rays = flat::star(Vec2::from_angle(pose.phase / 12.0).rotate(halo.xy()), 12, 0.54, 0.72)
        .max(0.49 - halo.xy().length())
        .max(halo.z.abs() - 0.01);
    let cape = solid::limb(
        at * vec3(1.0, 1.0, 3.0),
        vec3(0.0, 1.25, 0.6),
        vec3(0.0, 0.55, 0.8),
        0.42,
        0.72,
    )
    .max(0.6 + 0.3 * (at.x * 17.0 + pose.phase).sin() - 3.0 * at.y + 0.3);
    skeleton(at, pose, &DRESS)
        .join(metal(crown.min(pauldron).min(ribs), at, GOLD))
        .join(ember(solid::sphere(at - vec3(0.0, 1.32, -0.1), 0.095), DRESS.fire))
        .join(Clay::new(rays, rgb(0xff6810)).glowing(1.3))
        .join(rags(0.33 * cape + 0.008 * (at.x * 26.0).sin(), at, [0x200404, 0x901410]))
}
