//! What the monsters are made of: limbs, and surfaces that have seen some wear.

use cabinet_art::prelude::*;

/// A surface has its grain only within so many metres, since noise is slow and most of a ray is far
/// off.
const NEAR: f32 = 0.025;

/// A limb through joints, each with its radius.
pub fn jointed(at: Vec3, joints: &[(Vec3, f32)]) -> f32 {
    let bone =
        |[(from, thick), (to, thin)]: &[(Vec3, f32); 2]| solid::limb(at, *from, *to, *thick, *thin);
    joints.array_windows().map(bone).fold(f32::MAX, f32::min)
}

pub fn folded(at: Vec3) -> Vec3 {
    at.with_x(at.x.abs())
}

/// Three claws that fan out round a direction.
pub fn claws(at: Vec3, hand: Vec3, way: Vec3, radius: f32) -> f32 {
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

/// Pebbled, wrinkled skin, blotched between two colours.
pub fn hide(distance: f32, at: Vec3, [dark, pale]: [u32; 2]) -> Clay {
    if distance > NEAR {
        return Clay::new(distance, rgb(dark));
    }
    let blotch = Noise3::new(1, 5.0).fbm(at, 3);
    let scale = Noise3::new(2, 19.0).cells(at);
    let groove = smoothstep(0.22, 0.0, scale.f2 - scale.f1);
    let color =
        rgb(dark).lerp(rgb(pale), (0.45 + 1.3 * blotch + 0.3 * (scale.id - 0.5)).clamp(0.0, 1.0));
    Clay::new(distance + 0.003 * groove + 0.016 * blotch, color * (1.0 - 0.5 * groove)).glossy(0.04)
}

/// Rough cloth or fur, which hangs in strands and is filthy near the ground.
pub fn rags(distance: f32, at: Vec3, [dark, pale]: [u32; 2]) -> Clay {
    if distance > NEAR {
        return Clay::new(distance, rgb(dark));
    }
    let strands = Noise3::new(3, 30.0).fbm(at * vec3(1.0, 0.14, 1.0), 2);
    let stain = Noise3::new(4, 4.5).fbm(at, 3);
    let clean = (0.15 + 0.5 * at.y + 1.1 * stain).clamp(0.0, 1.0);
    let color = rgb(dark).lerp(rgb(pale), clean) * (1.0 + 0.6 * strands);
    Clay::new(distance + 0.009 * strands, color).glossy(0.0)
}

/// Hammered metal, eaten by rust.
pub fn metal(distance: f32, at: Vec3, color: u32) -> Clay {
    if distance > NEAR {
        return Clay::new(distance, rgb(color));
    }
    let dents = Noise3::new(5, 16.0).gradient(at);
    let rust = smoothstep(0.0, 0.3, Noise3::new(6, 6.0).fbm(at, 4));
    let color = (rgb(color) * (1.0 + 0.35 * dents)).lerp(rgb(0x5a2c14), 0.85 * rust);
    Clay::new(distance + 0.004 * dents, color).glossy(0.3 * (1.0 - rust))
}

/// Old bone, horn or tooth.
pub fn bone(distance: f32, at: Vec3) -> Clay {
    let age = if distance > NEAR { 0.0 } else { Noise3::new(7, 14.0).fbm(at, 2) };
    Clay::new(distance, rgb(0x7c6440).lerp(rgb(0xe4d8b8), (0.6 + 1.4 * age).clamp(0.0, 1.0)))
        .glossy(0.05)
}

/// What shines with its own light, as an eye or a flame does.
pub fn ember(distance: f32, color: u32) -> Clay {
    Clay::new(distance, rgb(color)).glossy(0.0).glowing(1.2)
}

/// A skull that reaches about `size` up and down from the origin, with burning eyes.
pub fn skull(at: Vec3, size: f32, eyes: u32) -> Clay {
    let rough = at.length() - 1.2 * size;
    if rough > 0.2 {
        return Clay::new(rough, Vec3::ZERO);
    }
    let skull = crate::signs::skull(at / size);
    let eye = solid::sphere(folded(at) - vec3(0.27, -0.03, -0.5) * size, 0.12 * size);
    let color = skull.color * bone(0.0, at).color * 1.3;
    Clay { distance: skull.distance * size, color, glow: color * 0.12, gloss: 0.0 }
        .join(ember(eye, eyes))
}
