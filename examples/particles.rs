//! Each preset. A particle is worked out from its age, so hold Backspace and they run backwards.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Particles").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(0.0, -10.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(vec3(0.0, 1.6, 0.0), self.gaze, 12.0).fov_degrees(45.0));
        frame.sky(Sky::SPACE);
        frame.sun(vec3(0.3, -1.0, -0.3), Color::hex(0x566090));
        frame.ambient(Color::hex(0x343a58));
        frame.haze(45.0);
        frame.plane(Vec3::ZERO, 100.0, 100.0).texture("cobbles.jpg").tiled(3.0);

        let (time, at) = (frame.time(), |x: f32| vec3(x, 0.1, 0.0));
        frame.particles(Particles::FIRE, at(-6.0), time).scale(1.6);
        frame.light(at(-6.0).with_y(0.8), Color::ORANGE, 4.0);
        frame.particles(Particles::SMOKE, at(-3.6), time);
        frame.particles(Particles::EXPLOSION, at(0.0).with_y(1.8), time % 1.7);
        frame.particles(Particles::SPRAY.bounce(0.0, 0.4), at(3.6), time);
        frame.particles(Particles::BUBBLES, at(6.2), time);
        frame.particles(Particles::SNOW, frame.eye(), time);
        frame.particles(Particles::STARS, frame.eye(), time);
    }
}

export_game!(Example);
