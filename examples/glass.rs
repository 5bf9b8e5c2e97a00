//! Glass bends what is behind it.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Glass").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(-8.0, -12.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(vec3(0.0, 1.2, 0.0), self.gaze, 8.0).fov_degrees(45.0));
        frame.plane(Vec3::ZERO, 30.0, 12.0).texture("cobbles.jpg").tiled(3.0);
        frame.cuboid(vec3(0.0, 1.5, -4.0), vec3(30.0, 3.0, 0.4)).texture("bricks.jpg").tiled(2.0);
        for x in [-3.0, 0.3, 4.0] {
            frame.model("vase.obj", vec3(x, 1.1, -2.2)).fit(2.2);
        }

        let turned = Quat::from_rotation_y(0.4 * frame.time());
        frame.cuboid((vec3(-3.0, 1.1, 0.0), turned), vec3(2.0, 2.2, 0.8)).glass().gloss(1.0);
        frame.sphere(vec3(0.0, 1.1, 1.0), 1.1).glass().gloss(1.0);
        frame.quad(vec3(3.0, 1.3, 0.5), 2.4, 2.6).color(Color::hex(0xa8e8ff)).glass().gloss(0.2);
    }
}

export_game!(Example);
