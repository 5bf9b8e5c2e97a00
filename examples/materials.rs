//! Kinds of surface, each one call.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Materials").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(-6.0, -36.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(vec3(0.0, 0.5, 0.0), self.gaze, 11.0).fov_degrees(40.0));
        frame.sky(Sky::DAY);
        frame.cylinder(vec3(0.0, -0.25, 0.0), 7.0, 0.5).texture("cobbles.jpg").tiled(3.5);
        let place = |column: f32, row: f32| vec3(2.1 * column - 4.2, 0.8, 2.8 * row - 1.4);

        frame.cube(place(0.0, 0.0), 1.6).texture("crate.jpg");
        frame.cylinder(place(1.0, 0.0), 0.8, 1.6).texture("bricks.jpg").tiled(1.6);
        frame.sphere(place(2.0, 0.0), 0.8).texture("planet.jpg");
        frame.cone(place(3.0, 0.0), 0.8, 1.6).color(Color::GREEN).unlit();
        frame.sphere(place(4.0, 0.0), 0.8).color(Color::WHITE).wireframe();

        frame.sphere(place(0.0, 1.0), 0.8).color(Color::RED).gloss(0.0);
        frame.sphere(place(1.0, 1.0), 0.8).color(Color::BLUE).gloss(0.9);
        frame.sphere(place(2.0, 1.0), 0.8).color(Color::GOLD).mirror();
        frame.sphere(place(3.0, 1.0), 0.8).color(Color::ORANGE).glow(1.5);
        frame.cube(place(4.0, 1.0), 1.5).color(Color::CYAN.alpha(0.5));
    }
}

export_game!(Example);
