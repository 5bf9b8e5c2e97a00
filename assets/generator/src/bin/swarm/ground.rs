//! Streets and lawns. Their sizes are those of the town's plan.

use cabinet_art::prelude::*;

use crate::pieces::matt;

const STREET_WIDTH: f32 = 8.0;
const TEXTURE_PIXELS: i32 = 256;

pub fn grass() -> Canvas {
    Canvas::paint(TEXTURE_PIXELS, TEXTURE_PIXELS, 1, |uv| {
        let tufts =
            0.5 + 0.5 * Noise2::new(1, 4).fbm(uv, 3) + 0.2 * Noise2::new(2, 40).gradient(uv);
        ramp(&[(0.1, 0x46782e), (0.9, 0x8cb04a)], tufts)
    })
}

pub fn cobbles() -> Canvas {
    Canvas::paint(TEXTURE_PIXELS, TEXTURE_PIXELS, 2, |uv| {
        let stone = Noise2::new(3, 8).cells(uv);
        let color = ramp(&[(0.0, 0x8c8480), (1.0, 0xb4a692)], stone.id);
        color * (0.4 + 0.6 * smoothstep(0.0, 0.14, stone.f2 - stone.f1))
    })
}

pub fn street() -> Rig {
    Rig::still("street", matt("cobbles.jpg", square(1, 2.0)))
}

pub fn lawn() -> Rig {
    Rig::still("lawn", matt("grass.jpg", square(4, 4.0)))
}

/// It has a vertex wherever a street's corner may touch it, so that no crack opens.
fn square(streets: usize, repeats: f32) -> Mesh {
    let place = |uv: Vec2| vec3(uv.x - 0.5, 0.0, uv.y - 0.5) * STREET_WIDTH * streets as f32;
    Mesh::sheet(streets, streets, place).edited(|vertex| vertex.uv *= repeats)
}
