//! An effect, a loop that follows the state, and music.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    angle: f32,
    speed: f32,
    chimes: Bursts,
}

impl Example {
    fn ship(&self) -> Body {
        let around = Vec2::from_angle(self.angle);
        Body::at(vec3(4.0 * around.x, 1.5, 4.0 * around.y)).facing(vec3(-around.y, 0.0, around.x))
    }
}

impl Game for Example {
    const INFO: Info = Info::new("Sounds").about("Up and Down change the speed. Space chimes.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { angle: 0.0, speed: 0.5, chimes: Bursts::default() }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.speed =
            (self.speed + ctx.axis(Key::ArrowDown, Key::ArrowUp) * ctx.dt()).clamp(0.0, 3.0);
        self.angle += self.speed * ctx.dt();
        if ctx.pressed(Key::Space) || ctx.tick().is_multiple_of(100) {
            let (place, pitch) = (vec3(0.0, 2.2, 0.0), *ctx.rng().pick(&[1.0, 1.25, 1.5]));
            ctx.play("chime.wav").pitch(pitch).volume(0.7).at(place);
            self.chimes.add(ctx, place);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.music("music.ogg").volume(0.6);
        frame
            .sound("engine", "engine.ogg")
            .pitch(0.7 + 0.4 * self.speed)
            .at(self.ship())
            .reach(25.0);

        frame.camera(Camera::fixed(vec3(0.0, 4.0, 9.0), Vec3::Y).fov_degrees(45.0));
        frame.sky(Sky::DUSK);
        frame.cylinder(vec3(0.0, -0.2, 0.0), 6.0, 0.4).texture("cobbles.jpg").tiled(3.0);
        frame.model("vase.obj", Vec3::Y).fit(2.0);
        frame.model("ship.obj", self.ship()).fit(2.6);
        frame.bursts(Particles::SPARKS, &self.chimes);
        frame.text(Anchor::Bottom, "Up and Down change the speed. Space chimes.");
    }
}

export_game!(Example);
