//! The sky, and the small white shapes that the game tints.

use cabinet_art::prelude::*;

use crate::tiles::star;
use crate::wings::Wing;

/// Afterglow and a crescent moon, over a sea of cloud.
pub fn dusk() -> Canvas {
    const AIR: [(f32, u32); 6] = [
        (0.0, 0xffb078),
        (0.1, 0xe87890),
        (0.24, 0x9450a8),
        (0.42, 0x44348c),
        (0.68, 0x1c1c5c),
        (1.0, 0x0e1238),
    ];
    let (sunset, moon) = (vec3(-0.5, 0.0, -0.87), vec3(-0.2, 0.46, -0.87).normalize());
    let (wisps, billows, dust) = (Noise3::new(1, 1.0), Noise3::new(2, 1.6), Noise3::new(3, 3.0));
    Canvas::panorama(3072, 1, |way| {
        let away = 0.5 - 0.5 * way.dot(sunset);
        let air = ramp(&AIR, way.y.abs() + 0.13 * away);
        let layer = (way.xz() / (way.y.abs() + 0.15)).extend(0.0);
        if way.y < 0.0 {
            let (here, sunward) =
                (billows.fbm(layer, 6), billows.fbm(layer + sunset.xzy() * 0.05, 5));
            let lit = 0.3 + 0.7 * here + 2.2 * (here - sunward);
            let cloud = ramp(&[(0.0, 0x1c1848), (0.45, 0x40307c), (1.0, 0xc070a0)], lit);
            return cloud.lerp(ramp(&AIR, 0.13 * away), (1.0 + way.y).powi(9));
        }
        let band = (-(way.dot(vec3(0.8, 0.3, 0.5)) / 0.22).powi(2)).exp();
        let galaxy = rgb(0x6860b8) * band * smoothstep(-0.25, 0.5, dust.fbm(way, 5)) * 0.5;
        let night = (stars(4, way, 0.016, 0.001) + galaxy) * smoothstep(0.15, 0.55, way.y);
        let disc = way.distance(moon) - 0.06;
        let shadow = way.distance((moon + vec3(0.024, 0.014, 0.0)).normalize()) - 0.054;
        let moonlight = rgb(0xfff0d0) * flat::fill(disc.max(-shadow), 0.003)
            + rgb(0x9080d0) * 0.3 * flat::glow(disc, 0.25);
        let cover = smoothstep(0.05, 0.45, wisps.fbm(layer * vec3(0.5, 1.5, 1.0), 6))
            * smoothstep(0.6, 0.25, way.y)
            * smoothstep(0.0, 0.06, way.y);
        let wisp = ramp(&[(0.0, 0xffc090), (0.3, 0xf088a0), (0.7, 0x7858a8)], way.y + 0.2 * away);
        (air + night * f32::from(disc > 0.0) + moonlight).lerp(wisp, 0.7 * cover)
    })
}

/// A later wing's sky, over the same sea of cloud.
pub fn of(wing: Wing) -> Canvas {
    // The air from the horizon up, and then the clouds' shade and light.
    let [low, middle, high, shade, light] = match wing {
        Wing::Garden => [0xf8ecd0, 0x88c8e8, 0x2868c0, 0x88a8d0, 0xffffff],
        Wing::Observatory => [0x18486c, 0x0c1c48, 0x040820, 0x040a24, 0x24487c],
        Wing::Winter => [0x8098ac, 0x40546c, 0x141c30, 0x28384c, 0x90a8bc],
    };
    let billows = Noise3::new(2, 1.3);
    Canvas::panorama(1536, 1, |way| {
        let air = ramp(&[(0.0, low), (0.25, middle), (0.9, high)], way.y.abs());
        let layer = (way.xz() / (way.y.abs() + 0.15)).extend(0.0);
        let (here, sunward) = (billows.fbm(layer, 5), billows.fbm(layer + Vec3::X * 0.06, 4));
        let cloud = rgb(shade)
            .lerp(rgb(light), (0.55 + 0.6 * here + 2.0 * (here - sunward)).clamp(0.0, 1.0));
        if way.y < 0.0 {
            return cloud.lerp(rgb(low), (1.0 + way.y).powi(9));
        }
        let cover = smoothstep(0.08, 0.3, here) * smoothstep(0.0, 0.12, way.y);
        match wing {
            Wing::Garden => air.lerp(cloud, cover),
            Wing::Observatory => ringed_planet(way, air + stars(4, way, 0.03, 0.0016)),
            Wing::Winter => (air + aurora(way)).lerp(cloud, 0.35 * cover),
        }
    })
}

fn ringed_planet(way: Vec3, behind: Vec3) -> Vec3 {
    let towards = Quat::from_rotation_arc(vec3(0.35, 0.42, -0.84).normalize(), Vec3::Z) * way;
    if towards.z < 0.0 {
        return behind;
    }
    let at = Vec2::from_angle(0.4).rotate(towards.xy()) / 0.16;
    let bands =
        rgb(0xe8b070).lerp(rgb(0xb06848), 0.5 + 0.5 * (11.0 * at.y + (5.0 * at.y).sin()).sin());
    let globe = bands * (0.05 + smoothstep(-0.7, 0.8, at.x + 0.4 * at.y));
    let disc = flat::fill(at.length() - 1.0, 0.03);
    let orbit = (at * vec2(1.0, 3.8)).length();
    let ring = flat::fill((orbit - 1.75).abs() - 0.42, 0.05) * (0.6 + 0.25 * (22.0 * orbit).sin());
    behind.lerp(globe, disc).lerp(rgb(0xf0d8b0), ring * if at.y > 0.0 { 1.0 - disc } else { 1.0 })
}

fn aurora(way: Vec3) -> Vec3 {
    let bearing = way.with_y(0.0).normalize_or_zero();
    let above = way.y - 0.3 - 0.3 * Noise3::new(5, 1.6).fbm(bearing, 3);
    let curtain = smoothstep(-0.02, 0.02, above) * (-7.0 * above.max(0.0)).exp();
    let pleats = 0.7 + 0.7 * Noise3::new(6, 16.0).fbm(bearing, 2);
    rgb(0x40d8b0).lerp(rgb(0x9060e0), (4.0 * above).clamp(0.0, 1.0)) * curtain * pleats * 0.6
}

pub fn badge() -> Canvas {
    Canvas::sprite(128, |at| Vec3::ONE.extend(flat::fill(star(at, 0.96), 0.02)))
}

pub fn glint() -> Canvas {
    Canvas::sprite(64, |at| {
        let rays = flat::glow(at.abs().min_element(), 0.14) * (1.0 - at.length()).max(0.0);
        Vec3::ONE.extend((rays + flat::glow(at.length() - 0.08, 0.5)).min(1.0))
    })
}

pub fn ring() -> Canvas {
    Canvas::sprite(128, |at| Vec3::ONE.extend(flat::glow(flat::circle(at, 0.8).abs() - 0.01, 0.18)))
}
