//! A sky with sun and clouds, shadows that follow the sun, and haze.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Outdoors").about("The arrows turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(25.0, -7.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.gaze.turn(vec2(right, ctx.axis(Key::ArrowDown, Key::ArrowUp)));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(vec3(0.0, 4.0, 0.0), self.gaze, 17.0));
        frame.sky(Sky::DAY);
        frame.haze(130.0);
        let sun = Gaze::new(95.0 + 3.0 * frame.time(), 32.0);
        frame.sun(-sun.forward(), Color::hex(0xfff0d0));
        frame.shadows(true);

        let mill = Body::at(vec3(0.0, 4.5, 0.0)).facing(Vec3::Z);
        frame.model("windmill.glb", mill).fit(9.0).animate("turn", frame.time());
        frame.cached("land", |frame| {
            frame.plane(Vec3::ZERO, 600.0, 600.0).color(Color::hex(0x74a844)).gloss(0.0);
            frame.cylinder(Vec3::ZERO, 5.0, 0.1).texture("cobbles.jpg").tiled(4.0);
            let mut rng = Rng::new(3);
            for _ in 0..160 {
                let ground =
                    Gaze::new(rng.range(-70.0..120.0), 0.0).forward() * rng.range(8.0..80.0);
                let height = rng.range(4.0..8.0);
                frame
                    .sprite("pine.png", ground.with_y(height / 2.0), height)
                    .upright()
                    .cutout()
                    .lit();
                frame.model("rock.obj", ground.zyx() * -0.6).fit(rng.range(0.3..1.3));
            }
        });
    }
}

export_game!(Example);
