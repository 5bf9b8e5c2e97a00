//! The sky, and the small white shapes that the game tints.

use cabinet_art::prelude::*;

use crate::tiles::star;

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
