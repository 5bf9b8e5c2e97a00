//! Billboards, lines, beams and trails. All of them turn to the camera.

use plugin_api::math::{cos, sin};
use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Sprites").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(10.0, -16.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(vec3(0.0, 1.4, 0.0), self.gaze, 9.0).fov_degrees(45.0));
        frame.sky(Sky::SPACE);
        let time = frame.time();
        for step in -8..=8 {
            for (along, across) in [(Vec3::X, Vec3::Z), (Vec3::Z, Vec3::X)] {
                let middle = across * step as f32;
                frame.line(middle - along * 8.0, middle + along * 8.0, 0.02).color(Color::PURPLE);
            }
        }

        frame
            .sprite("slime.png", vec3(0.0, 1.0, 0.0), 2.0)
            .cell((6.0 * time) as u32, 4, 1)
            .upright();
        for number in 0..5 {
            let place = vec3(1.2 * number as f32 - 2.4, 3.2, 0.0);
            frame.sprite("coin.png", place, 0.8).cell((10.0 * time) as u32 + number, 8, 1);
        }
        frame.beam(vec3(-6.0, 0.0, -3.0), vec3(-3.0, 7.0, -3.0), 0.5).color(Color::RED);
        frame.beam(vec3(6.0, 0.0, -3.0), vec3(3.0, 7.0, -3.0), 0.5).color(Color::GREEN);

        let comet = |time: f32| {
            vec3(3.2 * cos(2.0 * time), 1.0 + 0.6 * sin(3.0 * time), 2.4 * sin(2.0 * time))
        };
        frame.sphere(comet(time), 0.14).color(Color::CYAN).glow(4.0);
        frame.trail((0..50).map(|back| comet(time - 0.04 * back as f32)), 0.7).color(Color::CYAN);
    }
}

export_game!(Example);
