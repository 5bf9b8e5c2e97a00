//! A 2D game: a camera with no perspective, and sprites.

use plugin_api::math::sin;
use plugin_api::prelude::*;

#[derive(Serialize, Deserialize)]
struct Example {
    slime: Body,
    coins: Vec<Vec3>,
}

impl Game for Example {
    const INFO: Info = Info::new("Flat").about("Left and Right steer the hops.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        let coin =
            |number: i8| vec3(1.4 * f32::from(number), 3.2 + 0.8 * sin(f32::from(number)), 0.0);
        let slime = Body { acceleration: Vec3::Y * -20.0, ..Body::at(vec3(-6.5, 3.0, 0.0)) };
        Self { slime, coins: (-3..=5).map(coin).collect() }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.slime.velocity.x = 5.0 * ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        self.slime.step(ctx.dt());
        if self.slime.position.y < 0.8 {
            self.slime.velocity.y = 10.5;
        }
        for _ in self.coins.extract_if(.., |coin| coin.distance(self.slime.position) < 0.9) {
            ctx.add_score(1);
            ctx.play("chime.wav");
        }
        if self.coins.is_empty() {
            ctx.win();
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::flat(vec3(0.0, 3.0, 0.0), 9.0));
        frame.quad(vec3(0.0, -1.0, 0.0), 40.0, 2.0).texture("bricks.jpg").tiled(2.0).unlit();
        for (x, height) in [(-4.5, 5.0), (-1.5, 3.0), (2.5, 4.0), (6.5, 6.0)] {
            frame.sprite("pine.png", vec3(x, height / 2.0 - 0.1, -2.0), height);
        }
        let beat = (8.0 * frame.time()) as u32;
        self.coins.iter().for_each(|coin| _ = frame.sprite("coin.png", coin, 0.9).cell(beat, 8, 1));
        frame.sprite("slime.png", self.slime, 1.8).cell(beat, 4, 1);
        frame.text(Anchor::TopLeft, format!("Coins {}", frame.score())).size(40.0).bold();
    }
}

export_game!(Example);
