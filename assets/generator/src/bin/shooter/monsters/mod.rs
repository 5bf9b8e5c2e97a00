//! The enemies, sculpted and then photographed in ten poses: six of a walk, a wind-up, a blow, a
//! flinch, and one from behind.

mod beasts;
mod brutes;
mod flesh;
mod robed;

use cabinet_art::prelude::*;

pub const ALL: crate::Recipes<Canvas> = &[
    ("chaser.png", || sheet(2.1, 224, 10, brutes::chaser)),
    ("flanker.png", || sheet(1.6, 192, 10, beasts::flanker)),
    ("caster.png", || sheet(2.3, 224, 10, robed::caster)),
    ("knight.png", || sheet(2.4, 224, 10, brutes::knight)),
    ("summoner.png", || sheet(2.6, 224, 10, robed::summoner)),
    ("bat.png", || sheet(1.9, 176, 9, beasts::bat)),
    ("sexton.png", || sheet(2.5, 256, 8, brutes::sexton)),
    ("mother.png", || sheet(1.6, 240, 8, beasts::mother)),
    ("king.png", || sheet(2.6, 288, 8, robed::king)),
];

const WALK_CELLS: u8 = 6;
/// Each channel's levels are so far apart, out of 255. It looks like paint, and halves the file.
const LEVEL_STEP: u32 = 23;

#[derive(Clone, Copy)]
struct Pose {
    /// Radians through the walk.
    phase: f32,
    /// These three are 0 or 1.
    wind_up: f32,
    blow: f32,
    flinch: f32,
}

/// `size` is the metres that a cell covers, up from the ground. Only the first `poses` are taken,
/// since a boss never flinches or sleeps.
fn sheet(size: f32, pixels: i32, poses: u8, figure: fn(Vec3, Pose) -> Clay) -> Canvas {
    let cell = |number: u8| {
        let is = |pose: u8| f32::from(number == WALK_CELLS + pose);
        let phase = TAU * f32::from(number.min(WALK_CELLS)) / f32::from(WALK_CELLS);
        let pose = Pose { phase, wind_up: is(0), blow: is(1), flinch: is(2) };
        let studio = Studio {
            centre: Vec3::Y * size / 2.0,
            half_height: size / 2.0,
            yaw: 2.3 * is(3),
            pitch: 0.12,
            lights: vec![
                (vec3(-0.65, 0.7, 0.5), rgb(0xfff0dc) * 1.9),
                (vec3(0.8, 0.3, -0.5), rgb(0xc0d8ff) * 2.2),
            ],
            ambient: Vec3::splat(0.5),
        };
        if number >= poses {
            return Canvas::sprite(pixels, |_| Vec4::ZERO);
        }
        inked(&studio.render(pixels, pixels, |at| figure(at, pose)))
    };
    Canvas::sheet(5, &Vec::from_iter((0..WALK_CELLS + 4).map(cell)))
}

/// Draws a dark line round a figure, so that it stands out from a wall of its own colour.
fn inked(figure: &Canvas) -> Canvas {
    // A blur wraps round the edges.
    let is_inside = |uv: Vec2| (uv - 0.5).abs().max_element() < 0.49;
    let outline = figure
        .blurred(0.9)
        .map(|uv, near| rgb(0x080406).extend(f32::from(near.w > 0.12 && is_inside(uv))));
    figure.over(&outline).map(|_, color| {
        let level = |light: f32| {
            let steps = light.clamp(0.0, 1.0).powf(1.0 / 2.2) * (255 / LEVEL_STEP) as f32;
            rgb(steps.round() as u32 * LEVEL_STEP).z
        };
        color.xyz().map(level).extend(color.w.round())
    })
}
