//! What stands in gardens and woods.

use cabinet_art::prelude::*;

use crate::atlas::Patch::{self, *};
use crate::pieces::spun;

/// A dented ball of radius 1, paler on top.
fn lump(patch: Patch, seed: u64, color: u32) -> Mesh {
    let noise = Noise3::new(seed, 1.6);
    let ball = Mesh::icosphere(1).displaced(|at| 0.25 * noise.gradient(at));
    let ball = ball.edited(|it| it.uv = 0.5 + 0.33 * (it.position.xy() + 0.4 * it.position.z));
    patch.on(ball).painted(|it| rgb(color) * (0.72 + 0.25 * it.position.y))
}

pub fn oak() -> Mesh {
    let crowns = [
        (vec3(0.0, 4.3, 0.0), 1.8, 0x86c048),
        (vec3(1.3, 3.3, 0.5), 1.25, 0x6cb040),
        (vec3(-1.1, 3.4, -0.6), 1.35, 0xa0c44a),
    ];
    let crowns = (0..).zip(crowns).map(|(seed, (middle, radius, color))| {
        lump(Leaves, seed, color).scaled(radius).moved(middle)
    });
    spun(Bark, 7, &[(0.5, 0.0), (0.3, 0.5), (0.22, 3.2)]).with(crowns.collect())
}

pub fn pine() -> Mesh {
    let skirt = |tier: u8| {
        let (radius, hem) = (2.1 - 0.42 * f32::from(tier), 1.2 + 1.35 * f32::from(tier));
        let profile =
            [(0.0, hem + 0.3), (radius, hem), (0.45 * radius, hem + 1.2), (0.0, hem + 2.6)];
        let shade = |it: &Vertex| rgb(0x4c9c62) * (1.0 - 0.25 * (it.position.y - hem));
        spun(Leaves, 8, &profile).creased(70.0).painted(shade).turned(Vec3::Y, tier.into())
    };
    spun(Bark, 6, &[(0.36, 0.0), (0.22, 1.6)]).with((0..4).map(skirt).collect())
}

pub fn bush() -> Mesh {
    lump(Leaves, 5, 0x74b850).stretched(vec3(0.95, 0.7, 0.8)).moved(Vec3::Y * 0.45)
}

pub fn rock() -> Mesh {
    lump(Rock, 8, 0xffffff).stretched(vec3(0.9, 0.6, 0.7)).creased(30.0).moved(Vec3::Y * 0.2)
}
