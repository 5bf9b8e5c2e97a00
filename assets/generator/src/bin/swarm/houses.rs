//! Buildings. Their doors face +Z.

use cabinet_art::prelude::*;

use crate::atlas::Patch::{self, *};
use crate::pieces::{block, panel, roof, spun};

const STOREY: f32 = 2.5;
const FOOTING: f32 = 0.3;

pub fn cottage() -> Mesh {
    let size = vec2(6.3, 4.6);
    [
        block(Rock, Vec3::Y * FOOTING / 2.0, vec3(size.x + 0.3, FOOTING, size.y + 0.3)),
        storey(FOOTING, size, &[Window, Door, Window], &[Plaster, Window]),
        top(Thatch, FOOTING + STOREY, size, 2.3),
        block(Rock, vec3(0.0, 0.1, size.y / 2.0 + 0.4), vec3(1.5, 0.2, 0.7)),
        flower_box(vec3(2.1, 1.1, size.y / 2.0), 0xf06a8a).mirrored(),
    ]
    .into_iter()
    .collect()
}

/// Its upper floor juts out over the lower.
pub fn inn() -> Mesh {
    let (lower, upper) = (vec2(6.4, 4.8), vec2(7.0, 5.6));
    let porch = roof(Tiles, 2.2, vec3(1.8, 0.7, 2.4), 2.0).turned(Vec3::Y, PI / 2.0);
    let post = block(Bark, vec3(0.95, 1.1, 0.7), vec3(0.16, 2.2, 0.16));
    [
        storey(0.0, lower, &[Loophole, Door, Loophole], &[Stone, Loophole]),
        block(Bark, Vec3::Y * STOREY, vec3(upper.x + 0.1, 0.25, upper.y + 0.1)),
        storey(STOREY, upper, &[Window; 3], &[Window, Plaster]),
        top(Tiles, 2.0 * STOREY, upper, 2.4),
        porch.with(post.mirrored()).moved(Vec3::Z * (lower.y / 2.0 + 0.8)),
        flower_box(vec3(2.33, STOREY + 0.8, upper.y / 2.0), 0xf6d040).mirrored(),
    ]
    .into_iter()
    .collect()
}

pub fn tower() -> Mesh {
    let size = Vec2::splat(4.4);
    let floors = [[Door, Stone], [Stone, Loophole], [Loophole, Stone]];
    let floors = (0..3).map(|it| storey(STOREY * it as f32, size, &floors[it], &[Stone, Loophole]));
    let slope = spun(Tiles, 4, &[(4.2, 0.0), (2.0, 1.3), (0.0, 4.2)]).flat();
    let crown = [
        block(Bark, Vec3::ZERO, vec3(5.1, 0.3, 5.1)),
        storey(0.0, size + 0.6, &[Window; 2], &[Window; 2]),
        slope.turned(Vec3::Y, PI / 4.0).moved(Vec3::Y * (STOREY - 0.2)),
    ];
    floors.chain(crown.map(|it| it.moved(Vec3::Y * 3.0 * STOREY))).collect()
}

/// Four walls, each in so many bays, with posts and sills. The back is like the front.
fn storey(floor: f32, size: Vec2, front: &[Patch], side: &[Patch]) -> Mesh {
    let wall = |bays: &[Patch], size: Vec2| -> Mesh {
        let corner = vec3(-size.x / 2.0, floor + STOREY, size.y / 2.0);
        let right = Vec3::X * size.x / bays.len() as f32;
        let bay = |(number, patch): (usize, &Patch)| {
            let corner = corner + right * number as f32;
            let mut parts = vec![panel(*patch, corner, right, Vec3::NEG_Y * STOREY)];
            if matches!(patch, Plaster | Window | Door) {
                parts.push(block(
                    Bark,
                    corner.with_y(floor + STOREY / 2.0),
                    vec3(0.22, STOREY - 0.1, 0.22),
                ));
            }
            if matches!(patch, Window | Loophole) {
                let (patch, drop) =
                    if matches!(patch, Window) { (Bark, 0.64) } else { (Rock, 0.74) };
                let middle = corner + right / 2.0 - Vec3::Y * drop * STOREY;
                parts.push(block(patch, middle, vec3(0.45 * right.x, 0.1, 0.3)));
            }
            parts
        };
        bays.iter().enumerate().flat_map(bay).collect()
    };
    let half = wall(front, size).with(wall(side, size.yx()).turned(Vec3::Y, PI / 2.0));
    half.clone().turned(Vec3::Y, PI).with(half)
}

/// A roof, its gables and a chimney.
fn top(patch: Patch, eaves: f32, size: Vec2, rise: f32) -> Mesh {
    let gable = Mesh::sheet(1, 1, |uv| {
        vec3(size.x / 2.0, eaves + (rise - 0.1) * (1.0 - uv.y), (0.5 - uv.x) * uv.y * size.y)
    });
    let chimney = vec3(size.x / 4.0, eaves + rise, -size.y / 6.0);
    [
        roof(patch, eaves - 0.3, vec3(size.x + 0.8, rise + 0.45, size.y + 1.1), 2.0),
        Planks.on(gable).mirrored(),
        block(Stone, chimney - Vec3::Y * 0.3, vec3(0.7, 2.0, 0.7)),
        block(Rock, chimney + Vec3::Y * 0.75, vec3(0.9, 0.2, 0.9)),
    ]
    .into_iter()
    .collect()
}

fn flower_box(on_wall: Vec3, petals: u32) -> Mesh {
    let flowers = block(Leaves, vec3(0.0, 0.18, 0.17), vec3(1.0, 0.2, 0.26)).colored(rgb(petals));
    block(Planks, Vec3::Z * 0.17, vec3(1.15, 0.24, 0.34)).with(flowers).moved(on_wall)
}
