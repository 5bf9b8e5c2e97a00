//! What stands or rolls in the streets.

use cabinet_art::prelude::*;

use crate::atlas::Patch::*;
use crate::pieces::{block, roof, spun};

const IRON: u32 = 0x44424c;

pub fn wooden_crate() -> Mesh {
    let on_top = block(Crate, Vec3::Y * 1.22, Vec3::splat(0.65)).turned(Vec3::Y, 0.5);
    block(Crate, Vec3::Y * 0.45, Vec3::splat(0.9)).with(on_top)
}

pub fn barrel() -> Mesh {
    let lid = spun(Bark, 10, &[(0.36, 1.0), (0.3, 0.95), (0.0, 0.95)]);
    spun(Staves, 10, &[(0.36, 0.0), (0.45, 0.33), (0.45, 0.67), (0.36, 1.0)]).with(lid)
}

pub fn stall() -> Mesh {
    let post = block(Bark, vec3(1.35, 1.4, 0.0), vec3(0.14, 2.8, 0.14));
    let wares = [(-0.85, 0xe04434), (0.0, 0xf0b030), (0.85, 0x80c040)].map(|(aside, color)| {
        let heap = spun(Leaves, 6, &[(0.42, 0.0), (0.3, 0.2), (0.0, 0.3)]);
        heap.colored(rgb(color)).moved(vec3(aside, 0.9, 0.15))
    });
    block(Planks, Vec3::Y * 0.45, vec3(2.6, 0.9, 1.3))
        .with(post.mirrored())
        .with(roof(Stripes, 2.3, vec3(3.2, 0.65, 2.2), 1.6))
        .with(wares.into_iter().collect())
}

pub fn well() -> Mesh {
    let wall = spun(Stone, 12, &[(1.5, 0.0), (1.5, 1.0)]);
    let rim = spun(Rock, 12, &[(1.5, 1.0), (1.15, 1.0), (1.15, 0.6)]).creased(50.0);
    let water = spun(Cloth, 12, &[(1.15, 0.7), (0.0, 0.7)]).colored(rgb(0x3c86b8));
    let post = block(Bark, vec3(1.33, 2.2, 0.0), vec3(0.2, 2.4, 0.2));
    let axle = block(Bark, Vec3::Y * 2.1, vec3(2.6, 0.14, 0.14));
    let cover = roof(Tiles, 2.7, vec3(3.5, 1.0, 2.8), 1.8);
    [wall, rim, water, post.mirrored(), axle, cover].into_iter().collect()
}

/// Its light belongs at a height of 3.3.
pub fn lamp() -> Mesh {
    let post = spun(Cloth, 6, &[(0.2, 0.0), (0.08, 0.6), (0.06, 2.9), (0.18, 3.0)]);
    let cap = spun(Cloth, 6, &[(0.38, 3.55), (0.0, 3.9)]);
    // The panes' normals point at the light inside, so that they shine with no material of their own.
    let panes = spun(Cloth, 6, &[(0.17, 3.0), (0.28, 3.55)]).edited(|it| it.normal = -it.normal);
    post.with(cap).colored(rgb(IRON)).with(panes)
}

/// A handcart of hay. Whoever pulls it stands at the origin, facing +Z.
pub fn cart() -> Mesh {
    let tyre = spun(Cloth, 10, &[(0.55, -0.05), (0.55, 0.05)]).colored(rgb(IRON));
    let disc = spun(Staves, 10, &[(0.55, 0.05), (0.0, 0.1)]);
    let wheel = disc.clone().stretched(vec3(1.0, -1.0, 1.0)).with(disc).with(tyre);
    let wheel = wheel.turned(Vec3::Z, PI / 2.0).moved(vec3(0.75, 0.55, -1.8));
    let shaft = block(Bark, vec3(0.42, 0.75, -0.4), vec3(0.07, 0.07, 1.3));
    let hay = spun(Thatch, 8, &[(0.62, 0.0), (0.55, 0.4), (0.3, 0.7), (0.0, 0.78)]);
    block(Planks, vec3(0.0, 0.85, -1.8), vec3(1.3, 0.5, 1.9))
        .with(wheel.with(shaft).mirrored())
        .with(hay.stretched(vec3(1.0, 1.0, 1.45)).moved(vec3(0.0, 1.05, -1.8)))
}
