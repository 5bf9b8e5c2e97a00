//! A game that reads its own files: heights in a format of its own, and a model's triangles.

use plugin_api::math::cos;
use plugin_api::prelude::*;

/// `hills.raw` has a byte for each square, row by row.
const SIDE: usize = 24;
const PEAK: f32 = 7.0;
const SEA_LEVEL: f32 = 1.3;
const ROCK: Vec3 = vec3(0.0, 11.5, 0.0);

#[derive(Serialize, Deserialize)]
struct Example {
    gaze: Gaze,
}

impl Game for Example {
    const INFO: Info = Info::new("Files").about("Left and Right turn the camera.");
    type Tag = ();

    fn start(_: &mut Context) -> Self {
        Self { gaze: Gaze::new(45.0, -30.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.gaze.turn(Vec2::X * ctx.axis(Key::ArrowLeft, Key::ArrowRight));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(Vec3::Y * 3.4, self.gaze, 40.0).orthographic(25.0));
        frame.sky(Sky::plain(Color::hex(0x1c2a48)));
        frame.cached("hills", hills);

        let spread = 0.45 - 0.45 * cos(0.9 * frame.time());
        let mut shards = Mesh::default();
        for (number, corners) in (0..).zip(frame.assets().triangles("rock.obj").iter()) {
            let middle = corners.iter().sum::<Vec3>() / 3.0;
            let flight = spread * Rng::new(number).range(0.2..1.0);
            let color = Color::hex(0x8a7a70).mix(Color::ORANGE, flight);
            shards.face(&corners.map(|corner| corner + middle * flight), color);
        }
        frame.changing_mesh(ROCK, &shards).scale(4.0).two_sided();
        frame.sphere(ROCK, 1.2).color(Color::GOLD).glow(2.0);
    }
}

fn hills(frame: &mut Frame) {
    let heights = frame.assets().bytes("hills.raw").unwrap_or_default();
    for (index, byte) in heights.iter().enumerate() {
        let square = vec2((index % SIDE) as f32, (index / SIDE) as f32) + 0.5 - SIDE as f32 / 2.0;
        let height = 0.3 + PEAK * f32::from(*byte) / 255.0;
        let color = match height - SEA_LEVEL {
            ..0.4 => Color::hex(0xe8d8a0),
            above @ ..4.2 => Color::hex(0x68b048).mix(Color::hex(0x7a7468), above / 4.2),
            _ => Color::WHITE,
        };
        frame.cuboid(lifted(square, height / 2.0), vec3(1.0, height, 1.0)).color(color);
    }
    let sea = vec3(SIDE as f32 + 0.1, SEA_LEVEL, SIDE as f32 + 0.1);
    frame.cuboid(Vec3::Y * SEA_LEVEL / 2.0, sea).color(Color::hex(0x1890c8).alpha(0.7)).no_shadow();
}

export_game!(Example);
