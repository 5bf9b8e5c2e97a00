//! Spiders and bats.

use cabinet_art::prelude::*;

use super::Pose;
use super::flesh::{bone, claws, ember, folded, hide, jointed, rags};

/// A spider as big as a dog.
pub fn flanker(at: Vec3, pose: Pose) -> Clay {
    let bulb = folded(at) - vec3(0.0, 0.68 + rise(pose), 0.32);
    let stripe = smoothstep(0.3, 0.7, (38.0 * (bulb.y - 0.8 * bulb.x)).sin())
        * smoothstep(0.24, 0.16, bulb.x);
    let fur = rags(solid::ellipsoid(bulb, vec3(0.3, 0.3, 0.34)), at, [0x1c1810, 0x685c40]);
    let venom = rgb(0xb8e830) * stripe;
    let abdomen = Clay { color: fur.color + 0.4 * venom, glow: 0.5 * venom, ..fur };
    spider(at, pose, [0x242014, 0x8c8058], 0xc8d060).blend(abdomen, 0.05)
}

/// The second boss: a pale spider, whose back is a heap of glowing eggs.
pub fn mother(at: Vec3, pose: Pose) -> Clay {
    let bulb = at - vec3(0.0, 0.86 + rise(pose), 0.34);
    let sac = solid::ellipsoid(bulb, vec3(0.42, 0.42, 0.4));
    let egg =
        if sac < 0.12 { smoothstep(0.5, 0.15, Noise3::new(8, 7.0).cells(bulb).f1) } else { 0.0 };
    let skin = hide(sac - 0.05 * egg, 2.0 * bulb, [0x281420, 0x80606c]);
    let abdomen = Clay { glow: rgb(0x98f040) * egg * egg * 1.2, ..skin };
    let pair = folded(at) - Vec3::Y * rise(pose);
    let thorn = |root: Vec3, way: Vec3| solid::limb(pair, root, root + way, 0.035, 0.003);
    let crown = thorn(vec3(0.0, 0.56, -0.2), vec3(0.0, 0.24, -0.04))
        .min(thorn(vec3(0.09, 0.55, -0.18), vec3(0.08, 0.2, -0.04)))
        .min(thorn(vec3(0.16, 0.5, -0.16), vec3(0.15, 0.14, -0.04)))
        .min(thorn(vec3(0.3, 1.1, 0.3), vec3(0.2, 0.22, 0.0)))
        .min(thorn(vec3(0.12, 1.22, 0.3), vec3(0.07, 0.2, 0.0)));
    spider(at, pose, [0x58484c, 0xe0d4c8], 0xa01828).blend(abdomen, 0.05).join(bone(crown, at))
}

/// How far a spider has lifted its body.
fn rise(Pose { phase, wind_up, blow, flinch }: Pose) -> f32 {
    0.02 * (2.0 * phase).sin() + 0.14 * wind_up - 0.08 * flinch.max(blow)
}

/// All of a spider but its abdomen. Its knees have bands of another colour.
fn spider(at: Vec3, pose: Pose, colors: [u32; 2], bands: u32) -> Clay {
    let Pose { phase, wind_up, blow, flinch } = pose;
    let (half, pair) = (folded(at), folded(at) - Vec3::Y * rise(pose));
    let head = solid::ellipsoid(pair - vec3(0.0, 0.43, -0.15), vec3(0.21, 0.16, 0.22));
    let eyes = [
        (0.062, 0.46, -0.345, 0.04),
        (0.145, 0.49, -0.28, 0.028),
        (0.04, 0.54, -0.3, 0.02),
        (0.1, 0.555, -0.25, 0.018),
    ];
    let eyes = eyes.map(|(x, y, z, radius)| solid::sphere(pair - vec3(x, y, z), radius));
    let spread = 0.07 * wind_up.max(blow);
    let fang = [
        (vec3(0.07, 0.36, -0.32), 0.045),
        (vec3(0.1 + spread, 0.26, -0.38), 0.032),
        (vec3(0.04 + spread, 0.15, -0.4), 0.004),
    ];
    let leg = |number: u8| {
        let back = f32::from(number);
        let lift = 0.17 * ((phase + PI * back).sin() * at.x.signum()).max(0.0);
        let raised = if number == 0 { wind_up + 0.5 * blow } else { 0.0 };
        let hip = vec3(0.15, 0.42 + rise(pose), -0.2 + 0.1 * back);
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
        let distance = jointed(half, &[(hip, 0.05), (knee, 0.04), (shin, 0.028), (foot, 0.008)]);
        (distance, smoothstep(0.09, 0.05, half.distance(knee).min(half.distance(shin) + 0.03)))
    };
    let (distance, band) = (1..4).map(leg).fold(leg(0), |a, b| if a.0 < b.0 { a } else { b });
    let legs = rags(distance, at.yxz() * 1.5 + Vec3::Y * 0.4, colors);
    Clay { color: legs.color.lerp(rgb(bands), 0.8 * band), ..legs }
        .blend(hide(head, 1.6 * pair, colors), 0.03)
        .join(ember(eyes.into_iter().fold(f32::MAX, f32::min), 0xe81808))
        .join(bone(jointed(pair, &fang), at))
}

/// A bat with the span of a man.
pub fn bat(at: Vec3, Pose { phase, wind_up, blow, flinch }: Pose) -> Clay {
    let beat = (0.6 * phase.sin() + 0.85 * wind_up - 0.5 * flinch).lerp(-0.9, blow);
    let at = at - Vec3::Y * (0.9 - 0.08 * beat);
    let pair = folded(at);
    let wing = Quat::from_rotation_z(-beat) * (pair - vec3(0.1, 0.08, 0.04));
    let wrist = vec2(0.32, 0.2);
    let tips = [vec2(0.8, 0.1), vec2(0.62, -0.24), vec2(0.32, -0.34)];
    let outline = [
        Vec2::ZERO,
        wrist,
        tips[0],
        vec2(0.6, -0.03),
        tips[1],
        vec2(0.42, -0.16),
        tips[2],
        vec2(0.16, -0.2),
        vec2(-0.05, -0.3),
    ];
    let web = flat::polygon(wing.xy(), &outline)
        .max((wing.z - 0.03 * (wing.x * 14.0).sin()).abs() - 0.008);
    let fingers = tips
        .map(|tip| solid::limb(wing, wrist.extend(-0.03), tip.extend(-0.03), 0.02, 0.009))
        .into_iter()
        .fold(solid::limb(wing, Vec3::ZERO, wrist.extend(-0.03), 0.045, 0.026), f32::min);
    let web = hide(0.8 * web, wing * 0.7, [0x702820, 0xe09060]);

    let head = pair - vec3(0.0, 0.2, -0.12);
    let ear = solid::limb(
        head * vec3(1.0, 1.0, 1.6),
        vec3(0.09, 0.08, 0.0),
        vec3(0.19, 0.32, 0.0),
        0.065,
        0.006,
    );
    let body = solid::limb(at, Vec3::Y * 0.02, vec3(0.0, -0.26, 0.05), 0.17, 0.08)
        .min(solid::sphere(head, 0.14))
        .min(jointed(pair, &[(vec3(0.06, -0.25, 0.0), 0.05), (vec3(0.13, -0.42, -0.06), 0.022)]));
    let gape = 0.04 + 0.03 * wind_up.max(blow);
    let mouth = solid::ellipsoid(head - vec3(0.0, -0.06, -0.13), vec3(0.08, gape, 0.07));
    let fang = solid::limb(head, vec3(0.045, -0.02, -0.13), vec3(0.04, -0.12, -0.14), 0.017, 0.003);
    let talons = claws(pair, vec3(0.13, -0.42, -0.06), vec3(0.0, -0.12, -0.04), 0.016);
    rags(body.min(0.7 * ear).min(fingers), at + Vec3::Y, [0x1c1418, 0x746068])
        .carve(Clay::new(mouth, rgb(0x600808)).glowing(1.0), 0.01)
        .join(Clay { glow: web.color * 0.25, ..web })
        .join(bone(fang.min(talons), at))
        .join(ember(solid::sphere(head - vec3(0.06, 0.04, -0.11), 0.028), 0xffe040))
}
