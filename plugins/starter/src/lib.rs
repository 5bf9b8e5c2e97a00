//! A whole game in one file: steer the block to the coin. Change anything, and save.

use plugin_api::prelude::*;

const FORWARD: Control = Control::new("forward").key(Key::W).pad(Pad::Up);
const BACK: Control = Control::new("back").key(Key::S).pad(Pad::Down);
const LEFT: Control = Control::new("left").key(Key::A).pad(Pad::Left);
const RIGHT: Control = Control::new("right").key(Key::D).pad(Pad::Right);
const SWAP: Control = Control::new("swap").key(Key::Space).pad(Pad::South).help("Change shape");

const SHAPES: [Shape; 3] = [Shape::Cube, Shape::Sphere, Shape::Cone];
const PAINT: Material = Material::new(Color::CYAN).gloss(0.7);

/// All that changes during play. The host saves it, so it outlives your edits.
#[derive(Serialize, Deserialize)]
struct Starter {
    player: Body,
    shape: usize,
    coin: Vec3,
    gaze: Gaze,
}

impl Game for Starter {
    const INFO: Info = Info::new("Starter")
        .about("Collect the coins. WASD moves, the arrows turn the camera, Space changes shape.")
        .controls(&[FORWARD, BACK, LEFT, RIGHT, SWAP]);
    type Tag = &'static str;

    fn start(_: &mut Context) -> Self {
        let player = Body::at(vec3(0.0, 0.5, 0.0));
        Self { player, shape: 0, coin: vec3(0.0, 1.0, -4.0), gaze: Gaze::new(0.0, -22.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let right = ctx.axis(Key::ArrowLeft, Key::ArrowRight);
        let up = ctx.axis(Key::ArrowDown, Key::ArrowUp);
        self.gaze.turn(vec2(right, up) * 90.0 * ctx.dt());
        let direction = self.gaze.walk(ctx.axis(LEFT, RIGHT), ctx.axis(BACK, FORWARD));
        self.player.velocity = direction * ctx.tune("speed", 6.0, 1.0..=20.0);
        self.player.step(ctx.dt());
        if ctx.pressed(SWAP) {
            self.shape = (self.shape + 1) % SHAPES.len();
        }
    }

    fn colliders(&self, out: &mut Colliders<Self::Tag>) {
        out.cube("player", self.player, 1.0);
        out.sphere("coin", self.coin, 0.5).trigger();
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Self::Tag>) {
        if hit.me == "player" && hit.other == "coin" {
            ctx.add_score(1);
            ctx.play("coin.ogg").at(self.coin);
            self.coin = vec3(ctx.random(-6.0..6.0), 1.0, ctx.random(-6.0..6.0));
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(self.player, self.gaze, 9.0));
        frame.sky(Sky::DUSK);
        for x in -4..=4 {
            for z in -4..=4 {
                let tile = vec3(2.0 * x as f32, -0.25, 2.0 * z as f32);
                let color = Color::hsv(0.7 + 0.015 * (x - z) as f32, 0.55, 0.6);
                frame.cuboid(tile, vec3(1.9, 0.5, 1.9)).color(color);
            }
        }
        frame.shape(SHAPES[self.shape], self.player).material(PAINT);
        let spin = Quat::from_rotation_y(3.0 * frame.time()) * Quat::from_rotation_x(1.57);
        frame.shape(Shape::Torus, (self.coin, spin)).color(Color::GOLD).glow(0.5);
        frame.sphere(self.coin, 1.0).color(Color::ORANGE.alpha(0.4)).halo();
        frame.text(Anchor::TopLeft, format!("Coins {}", frame.score())).size(40.0).bold();
    }
}

export_game!(Starter);
