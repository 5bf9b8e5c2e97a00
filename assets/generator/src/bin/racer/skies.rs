//! A nebula and a planet for each theme, and the sun.

use cabinet_art::prelude::*;

pub struct Theme {
    pub name: &'static str,
    seed: u64,
    /// Empty space, and then ever denser gas.
    gas: [u32; 5],
    /// A second gas, which lies in other places.
    veil: u32,
    bands: [u32; 4],
}

pub const THEMES: [Theme; 6] = [
    Theme {
        name: "dusk",
        seed: 10,
        gas: [0x05051a, 0x1c1050, 0x6a2496, 0xe0589c, 0xffd0b0],
        veil: 0x1460c0,
        bands: [0x243c8c, 0x4c8cd8, 0xc8e4f4, 0x7868c0],
    },
    Theme {
        name: "frost",
        seed: 20,
        gas: [0x020a16, 0x062848, 0x0c6c8c, 0x40c8c0, 0xe0fff4],
        veil: 0x4030b0,
        bands: [0x5c8ca8, 0xc4e8f0, 0xffffff, 0x68b8b8],
    },
    Theme {
        name: "ember",
        seed: 30,
        gas: [0x0c040c, 0x380c24, 0x942828, 0xf07c2c, 0xffe8a8],
        veil: 0x48207c,
        bands: [0x7c3420, 0xd8844c, 0xf8dcb0, 0xa85038],
    },
    Theme {
        name: "dawn",
        seed: 40,
        gas: [0x081440, 0x18409c, 0x5890dc, 0xf8c098, 0xfff4d8],
        veil: 0x6048a8,
        bands: [0x1848a8, 0x2880d0, 0xf0f8ff, 0x48a8c8],
    },
    Theme {
        name: "jade",
        seed: 50,
        gas: [0x020c0c, 0x083428, 0x1c7848, 0x98d058, 0xfcffc8],
        veil: 0x086078,
        bands: [0x806828, 0xd8c070, 0xf8f0c8, 0x88a858],
    },
    Theme {
        name: "void",
        seed: 60,
        gas: [0x010106, 0x04040f, 0x10122c, 0x484878, 0xd0c8e8],
        veil: 0x181040,
        bands: [0x482878, 0x9060c0, 0xe0c8f0, 0xc06890],
    },
];

/// A belt of glowing gas with lanes of dust, slanted so that it shows over the walls.
pub fn nebula(theme: &Theme) -> Canvas {
    let noise = |number: u64, frequency: f32| Noise3::new(theme.seed + number, frequency);
    let stops: Vec<(f32, u32)> = [0.0, 0.25, 0.52, 0.8, 1.15].into_iter().zip(theme.gas).collect();
    Canvas::panorama(2560, 1, |way| {
        let swirl = Vec3::from([1, 2, 3].map(|axis| noise(axis, 1.6).fbm(way, 4)));
        let at = way + 0.38 * swirl;
        let latitude = at.dot(vec3(-0.28, 0.95, 0.12)) - 0.2;
        let belt = (-7.0 * latitude * latitude).exp();
        let clouds = 0.5 + 0.9 * noise(4, 1.7).fbm(at, 7);
        let dust = smoothstep(0.5, 0.85, noise(5, 2.3).ridged(at, 6));
        let density = (0.16 + 0.9 * belt) * clouds * (1.0 - 0.6 * dust * belt) + 0.03;
        let veil = smoothstep(-0.05, 0.6, noise(6, 1.2).fbm(at, 6)) * (1.0 - 0.5 * dust);
        ramp(&stops, density)
            + rgb(theme.veil) * 0.4 * veil
            + 0.3 * stars(theme.seed, way, 0.012, 0.0007)
    })
}

/// A gas giant.
pub fn planet(theme: &Theme) -> Canvas {
    let (storms, belts) = (Noise3::new(theme.seed, 4.0), Noise3::new(theme.seed + 1, 5.0));
    let stops: Vec<(f32, u32)> = [-0.4, -0.1, 0.15, 0.4].into_iter().zip(theme.bands).collect();
    Canvas::panorama(1024, 1, |way| {
        let latitude = way.y + 0.05 * storms.fbm(way * vec3(1.0, 2.5, 1.0), 5);
        ramp(&stops, belts.fbm(vec3(0.3, latitude, 0.7), 4))
    })
}

pub fn ring_bands() -> Canvas {
    let noise = Noise2::stretched(7, 9, 1);
    Canvas::paint(256, 4, 2, |uv| {
        let band = 0.55 + 0.9 * noise.fbm(vec2(uv.x, 0.3), 4);
        let gap = smoothstep(0.015, 0.04, (uv.x - 0.66).abs());
        Vec3::splat(0.35 + 0.4 * band)
            .extend((0.75 * band * gap * smoothstep(0.5, 0.42, (uv.x - 0.5).abs())).clamp(0.0, 0.9))
    })
}

pub fn rings() -> Model {
    let disc = Mesh::sheet(1, 64, |uv| {
        (Vec2::from_angle(TAU * uv.y) * 1.3.lerp(2.05, uv.x)).extend(0.0).xzy()
    });
    Model::new().with(Material::new("rings").textured("rings.png").translucent(0.95), disc)
}

pub fn flare() -> Canvas {
    Canvas::sprite(256, |at| {
        let rays = (-60.0 * at.abs().min_element()).exp() * 0.5;
        let light =
            (0.004 / (at.length_squared() + 0.002) + rays) * smoothstep(1.0, 0.2, at.length());
        Vec3::ONE.extend(light.min(1.0))
    })
}
