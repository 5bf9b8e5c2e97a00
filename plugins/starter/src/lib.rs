//! A whole game in one file: steer the block to the coin. Change anything, and save.

use plugin_api::prelude::*;

const LEFT: Control = Control::new("left").key(Key::A).pad(Pad::Left);
const RIGHT: Control = Control::new("right").key(Key::D).pad(Pad::Right);
const FORWARD: Control = Control::new("forward").key(Key::W).pad(Pad::Up);
const BACK: Control = Control::new("back").key(Key::S).pad(Pad::Down);
const SWAP: Control = Control::new("swap").key(Key::Space).pad(Pad::South).help("Change shape");

const SHAPES: [Shape; 3] = [Shape::Cube, Shape::Sphere, Shape::Cone];
const PAINT: Material = Material::new(Color::BLUE).gloss(0.7);

/// All that changes during play. The host saves it, so it outlives your edits.
#[derive(Serialize, Deserialize)]
struct Starter {
    player: Body,
    shape: usize,
    coin: Vec3,
    gaze: Gaze,
}

#[derive(Clone, Copy)]
enum Thing {
    Player,
    Coin,
}

impl Game for Starter {
    const INFO: Info = Info::new("Starter")
        .about("Collect the coins. WASD moves, the arrows turn the camera, Space changes shape.")
        .controls(&[FORWARD, BACK, LEFT, RIGHT, SWAP]);
    type Tag = Thing;

    fn start(_: &mut Context) -> Self {
        let (player, coin) = (Body::at(vec3(0.0, 0.5, 0.0)), vec3(0.0, 0.7, -4.0));
        Self { player, shape: 0, coin, gaze: Gaze::new(0.0, -25.0) }
    }

    fn update(&mut self, ctx: &mut Context) {
        let turn =
            vec2(ctx.axis(Key::ArrowLeft, Key::ArrowRight), ctx.axis(Key::ArrowDown, Key::ArrowUp));
        self.gaze.turn(turn * 90.0 * ctx.dt());
        let speed = ctx.tune("speed", 6.0, 1.0..=20.0);
        self.player.velocity =
            self.gaze.walk(ctx.axis(LEFT, RIGHT), ctx.axis(BACK, FORWARD)) * speed;
        self.player.step(ctx.dt());
        if ctx.pressed(SWAP) {
            self.shape = (self.shape + 1) % SHAPES.len();
        }
    }

    fn colliders(&self, out: &mut Colliders<Thing>) {
        out.cube(Thing::Player, self.player, 1.0);
        out.sphere(Thing::Coin, self.coin, 0.5).trigger();
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Thing>) {
        if let (Thing::Player, Thing::Coin) = (hit.me, hit.other) {
            ctx.add_score(1);
            self.coin = vec3(ctx.random(-6.0..6.0), 0.7, ctx.random(-6.0..6.0));
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(self.player, self.gaze, 9.0));
        frame.cylinder(vec3(0.0, -0.5, 0.0), 10.0, 1.0).color(Color::GREEN);
        frame.shape(SHAPES[self.shape], self.player).material(PAINT);
        let spin = Quat::from_rotation_y(3.0 * frame.time()) * Quat::from_rotation_x(1.57);
        frame.cylinder((self.coin, spin), 0.5, 0.12).color(Color::GOLD).glow(0.4);
        frame.text(Anchor::TopLeft, format!("Coins {}", frame.score())).size(40.0).bold();
    }
}

export_game!(Starter);
