//! Whole shader programs: Gouraud shading, Phong shading, and a reflection of the cubemap.

use plugin_api::math::sin;
use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Programs").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(0.0, -6.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(Vec3::ZERO, self.gaze, 11.0).fov_degrees(35.0));
        frame.skybox("sunset.jpg");
        frame.light(vec3(0.0, -3.0, 4.0), Color::ORANGE, 12.0);
        let turned = Quat::from_rotation_y(0.4 * sin(0.7 * frame.time()));
        for (x, name, vertex, fragment, color) in [
            (-3.7, "Gouraud", "gouraud.vert", "gouraud.frag", Color::CYAN),
            (0.0, "Phong", "phong.vert", "phong.frag", Color::CYAN),
            (3.7, "Cubemap", "phong.vert", "reflection.frag", Color::WHITE),
        ] {
            frame
                .model("knot.obj", (Vec3::X * x, turned))
                .fit(3.2)
                .color(color)
                .program(vertex, fragment);
            if let Some(spot) = frame.project(vec3(x, -2.3, 0.0)) {
                frame.text(spot, name).size(36.0).bold();
            }
        }
    }
}

export_game!(Example);
