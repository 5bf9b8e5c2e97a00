use glam::{Vec2, Vec3};
use plugin_api::abi::Instance;
use plugin_api::wire::{Exact, Eye, Facing, Finish, Light, Tiling, Viewport};
use plugin_api::{Anchor, Color, Rng, Shape};

use crate::studio::*;

const ODD: [f32; 10] = [f32::NAN, f32::INFINITY, f32::MIN, 9e11, 1e6, 1e-30, 1e-6, 0.0, -0.0, -1.0];

#[test]
fn no_number_in_a_scene_crashes_the_host_or_spoils_the_next_picture() {
    let (mut studio, mut rng) = (Studio::new(), Rng::new(4));
    let clean = studio.drawing.clone();
    for round in 0..150 {
        let mut dice = Rng::new(round);
        let mut number =
            || if dice.chance(0.12) { *dice.pick(&ODD) } else { dice.range(-4.0..4.0) };
        let mut numbers = || [(); 4].map(|()| number());
        (studio.drawing, studio.objects) = (clean.clone(), Vec::new());
        for _ in 0..12 {
            let finish = *rng.pick(&[
                Finish::Lit,
                Finish::Mirror,
                Finish::Mirror,
                Finish::Glass,
                Finish::Halo,
            ]);
            let added =
                studio.add(*rng.pick(&[Shape::Cube, Shape::Quad]), finish, Vec3::ZERO, 1.0, RED);
            let ([x, y, z, glow], [width, height, depth, gloss]) = (numbers(), numbers());
            let (position, scale, rotation) = ([x, y, z], [width, height, depth], numbers());
            *added.instance =
                Instance { position, scale, rotation, glow, gloss, ..*added.instance };
            added.look.style.tiling = Tiling::Every(Exact(x));
            added.look.style.facing =
                if finish == Finish::Halo { Facing::Line } else { Facing::Fixed };
            added.look.texture = rng.chance(0.2).then_some(77);
        }
        let ([x, y, z, fov_degrees], [far, focus, reach, brightness]) = (numbers(), numbers());
        let (position, height) = (Vec3::new(x, y, z), (round % 5 == 0).then_some(far));
        let eye = Eye {
            position,
            fov_degrees: 30.0 * fov_degrees,
            far: 99.0 * far,
            focus,
            height,
            ..Eye::default()
        };
        let color = Color::rgb(x, y, z);
        studio.drawing.lights = vec![Light {
            position: Some(position),
            color,
            reach,
            brightness,
            shadows: true,
            ..Light::default()
        }];
        studio.drawing.viewports = vec![Viewport {
            eye,
            spot: Anchor::Top.by(x, y),
            size: Vec2::new(reach, z) * 99.0,
            flipped: true,
        }];
        let stage = &mut studio.drawing.stage;
        (stage.eye, stage.sun_direction, stage.shadow_reach, stage.shadows) =
            (eye, position, reach, Some(true));
        studio.shoot(QUALITIES[if round < 18 { round as usize % 3 } else { 0 }]);
    }
    (studio.drawing, studio.objects) = (clean, Vec::new());
    studio.cube(Vec3::ZERO, 2.0, RED);
    let picture = studio.snap();
    assert_eq!([picture.at(Vec3::ZERO), picture.at(Vec3::X * 4.0)], [[255, 0, 0], [0; 3]]);
}
