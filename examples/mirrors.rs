//! Real mirrors show the scene and each other.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Mirrors").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(68.0, -9.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(vec3(0.0, 1.3, -0.4), self.gaze, 3.1));
        frame.haze(90.0);
        frame.plane(Vec3::ZERO, 200.0, 200.0).texture("cobbles.jpg").tiled(3.0);
        for x in [-3.2, 3.2] {
            let place = Body::at(vec3(x, 2.0, -0.6)).facing(Vec3::NEG_X * x);
            frame.quad(place, 6.6, 3.6).color(Color::hex(0xecf4f0)).mirror();
            frame
                .cuboid(place, vec3(7.0, 4.0, 0.2))
                .offset(Vec3::Z * 0.11)
                .color(Color::GOLD)
                .gloss(0.8);
        }
        let sprout = Body::at(vec3(0.6, 0.8, -0.2)).facing(vec3(-1.0, 0.0, 0.2));
        frame.model("sprout.glb", sprout).fit(1.6).animate("wave", frame.time());
        frame.cube(vec3(1.6, 0.4, -2.4), 0.8).texture("crate.jpg");
    }
}

export_game!(Example);
