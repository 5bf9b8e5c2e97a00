//! Surface shaders: your own vertex motion and colour, with the host's light, shadow and fog.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Surfaces").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(-15.0, -14.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(vec3(0.0, 1.9, 0.0), self.gaze, 9.0).fov_degrees(45.0));
        frame.sky(Sky::DUSK);
        frame.haze(120.0);
        frame.plane(Vec3::ZERO, 200.0, 200.0).texture("cobbles.jpg").tiled(3.0);
        frame.sphere(vec3(2.2, 1.5, 0.0), 1.5).shader("lava.glsl").param("heat", 2.5);

        frame.cylinder(vec3(-3.6, 2.2, 0.0), 0.06, 4.4).color(Color::GOLD).gloss(0.8);
        let cloth = || {
            let mut mesh = Mesh::default();
            mesh.sheet(30, 10, |u, v| (vec3(3.3 * u, 2.2 * v, 0.0), Vec3::Z, Color::WHITE));
            mesh
        };
        let flag = frame.mesh("cloth", vec3(-3.6, 2.1, 0.0), cloth).two_sided();
        flag.shader("flag.glsl").sampler("emblem", "heart.png");
    }
}

export_game!(Example);
