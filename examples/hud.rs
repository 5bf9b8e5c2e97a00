//! Text, bars, panels, images, a minimap and a rear view.

use plugin_api::math::sin;
use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    ship: Body,
}

impl Game for Example {
    const INFO: Info = Info::new("HUD").about("Left and Right steer.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { ship: Body::default() }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.ship.spin.y = 0.2 + ctx.axis(Key::ArrowRight, Key::ArrowLeft);
        self.ship.velocity = self.ship.forward() * 6.0;
        self.ship.step(ctx.dt());
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::chase(self.ship, 6.0, 2.2));
        frame.skybox("sunset.jpg");
        frame.model("ship.obj", self.ship).fit(3.0);

        let ship = frame.predicted(self.ship);
        let behind = Body::at(ship.position + Vec3::Y * 2.0).facing(-ship.forward());
        frame.viewport(Camera::at(behind).fov_degrees(35.0), Anchor::Top, 360.0, 120.0).flipped();
        frame.panel(Anchor::Top, 360.0, 120.0).size(3.0).rounded(2.0).color(Color::WHITE);

        let map = frame.minimap(Anchor::BottomLeft, 200.0, ship, 130.0).facing(ship.forward());
        let mut rng = Rng::new(2);
        for _ in 0..60 {
            let rock =
                rng.direction() * vec3(60.0, 14.0, 60.0) * rng.range(0.3..1.0) - Vec3::X * 20.0;
            frame.model("rock.obj", rock).fit(4.0);
            map.dot(rock, 3.0).color(Color::ORANGE);
        }
        map.arrow(ship, 9.0);

        for life in 0..3 {
            frame.image(
                "heart.png",
                Anchor::TopLeft.by(24.0 + 56.0 * life as f32, 24.0),
                50.0,
                50.0,
            );
        }
        frame.text(Anchor::TopRight, "Étape 3 · Görlitz").size(36.0).bold().color(Color::GOLD);
        frame.panel(Anchor::BottomRight, 300.0, 96.0);
        let corner = Anchor::BottomRight.by(-44.0, -44.0);
        frame.text(corner.by(0.0, -24.0), "Shield");
        frame.bar(corner, 260.0, 16.0, 0.6 + 0.3 * sin(frame.time())).color(Color::CYAN);
    }
}

export_game!(Example);
