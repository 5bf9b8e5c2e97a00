//! A full-screen pass of your own, which inks outlines from depth and flattens the colours.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Effects").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(25.0, -18.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(vec3(0.0, 1.6, 0.0), self.gaze, 9.0).fov_degrees(45.0));
        frame.cylinder(vec3(0.0, -0.3, 0.0), 5.5, 0.6).color(Color::hex(0x8cc860));
        let mill = Body::at(vec3(1.0, 2.2, -1.5)).facing(Vec3::Z);
        frame.model("windmill.glb", mill).fit(4.4).animate("turn", frame.time());
        let sprout = Body::at(vec3(-2.0, 1.0, 1.0)).facing(vec3(-0.3, 0.0, 1.0));
        frame.model("sprout.glb", sprout).fit(2.0).animate("wave", frame.time());
        frame.cube(vec3(2.2, 0.5, 2.6), 1.0).texture("crate.jpg");
        frame.effect("comic.glsl").param("ink", Color::hex(0x1c1430));
    }
}

export_game!(Example);
