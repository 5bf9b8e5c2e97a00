//! OBJ models with their materials, and a glTF model that is animated by clip name and time.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Models").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(0.0, -15.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(vec3(0.0, 1.1, 0.0), self.gaze, 9.0).fov_degrees(40.0));
        frame.skybox("sunset.jpg");
        frame.cylinder(vec3(0.0, -0.2, 0.0), 5.5, 0.4).texture("cobbles.jpg").tiled(3.0);

        let time = frame.time();
        let spin = Quat::from_rotation_y(0.5 * time + 1.8) * Quat::from_rotation_z(0.3);
        frame.model("ship.obj", (vec3(-3.2, 1.6, 0.0), spin)).fit(3.0);
        frame.model("vase.obj", vec3(3.6, 1.0, 0.0)).fit(2.0);

        // A model's box tells how far to lift it, so that it stands on the ground.
        let bounds = frame.assets().bounds("sprout.glb");
        let scale = 2.4 / bounds.size().y;
        for (x, clip) in [(-0.5, "walk"), (1.6, "wave")] {
            let place =
                Body::at(vec3(x, -bounds.min.y * scale, 1.0)).facing(vec3(0.5 - x, 0.0, 3.0));
            frame.model("sprout.glb", place).scale(scale).animate(clip, time);
        }
    }
}

export_game!(Example);
