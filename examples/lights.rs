//! Lamps, a spotlight and moonlight, with shadows. What glows also blooms.

use std::f32::consts::TAU;

use plugin_api::math::sin;
use plugin_api::prelude::*;

const COBBLES: Material =
    Material::new(Color::WHITE).texture("cobbles.jpg").normal_map("cobbles-normals.jpg");
const BRICKS: Material =
    Material::new(Color::WHITE).texture("bricks.jpg").normal_map("bricks-normals.jpg");

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Lights").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(20.0, -24.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(vec3(0.0, 0.8, 0.0), self.gaze, 9.0).fov_degrees(50.0));
        frame.sky(Sky::SPACE);
        frame.sun(Vec3::NEG_Y, Color::BLACK);
        frame.ambient(Color::hex(0x1c2034));
        frame.directional_light(vec3(1.0, -0.6, 0.4), Color::hex(0x2c3c66));

        frame.plane(Vec3::ZERO, 14.0, 14.0).material(COBBLES.tiled(3.0).gloss(0.5));
        frame.cuboid(vec3(0.0, 2.5, -5.0), vec3(14.0, 5.0, 0.4)).material(BRICKS.tiled(2.5));
        frame.model("vase.obj", vec3(0.0, 1.2, 0.0)).fit(2.4);
        for post in 0..8 {
            let around = Vec2::from_angle(TAU * post as f32 / 8.0) * 2.1;
            frame.cylinder(vec3(around.x, 0.4, around.y), 0.13, 0.8).metal(1.0).roughness(0.35);
        }

        for (number, color) in [Color::RED, Color::GREEN, Color::CYAN].into_iter().enumerate() {
            let around = Vec2::from_angle(0.6 * frame.time() + 2.1 * number as f32) * 3.4;
            let place = vec3(around.x, 1.2, around.y);
            frame.light(place, color, 7.5).shadows();
            frame.sphere(place, 0.14).color(color).glow(4.0).no_shadow();
        }
        let lamp = Body::at(vec3(-2.0, 5.0, 4.0));
        let aim = vec3(4.0 + 1.5 * sin(frame.time()), 1.6, -5.0) - lamp.position;
        frame
            .spotlight(lamp.facing(aim), Color::hex(0xffe8c0), 30.0, 24.0)
            .brightness(1.5)
            .shadows();
    }
}

export_game!(Example);
