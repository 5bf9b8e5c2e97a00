//! A mesh and a texture that the game makes itself. Each is made once, because its key stays the same.

use plugin_api::math::{cos, sin};
use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Generated").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(30.0, -26.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(Vec3::ZERO, self.gaze, 15.0).fov_degrees(45.0));
        frame.haze(150.0);
        let map = frame.paint("map", 512, 512, |u, v| {
            let level = height(u, 1.0 - v);
            let land =
                Color::hex(0x58a040).mix(Color::hex(0xa08868), (level / 2.0 - 0.4).clamp(0.0, 1.0));
            let color = if level < 0.25 {
                Color::hex(0xe8d8a0)
            } else if level > 3.0 {
                Color::WHITE
            } else {
                land
            };
            color.mix(Color::BLACK, if (3.0 * level).fract() > 0.88 { 0.25 } else { 0.0 })
        });
        frame.mesh("island", Vec3::ZERO, island).texture(map).gloss(0.0);
        frame
            .plane(Vec3::ZERO, 400.0, 400.0)
            .color(Color::hex(0x1890c8).alpha(0.75))
            .gloss(0.7)
            .no_shadow();
        frame.plane(vec3(0.0, -0.99, 0.0), 400.0, 400.0).color(Color::hex(0xe8d8a0));
    }
}

fn height(u: f32, v: f32) -> f32 {
    let inland = (1.0 - 2.0 * vec2(u, v).distance(Vec2::splat(0.5))).max(0.0);
    let ridges =
        sin(17.0 * u + 2.0 * sin(11.0 * v)) * cos(14.0 * v) + 0.4 * sin(41.0 * u) * sin(37.0 * v);
    inland * (4.6 + 1.7 * ridges) - 1.0
}

fn island() -> Mesh {
    let mut mesh = Mesh::default();
    mesh.sheet(96, 96, |u, v| {
        (vec3(20.0 * u - 10.0, height(u, v), 10.0 - 20.0 * v), Vec3::Y, Color::WHITE)
    });
    mesh.smooth();
    mesh
}

export_game!(Example);
