//! A whole 2D game: a brick breaker with sprites, and a paddle that follows the pointer.

use plugin_api::prelude::*;

const SERVE: Control = Control::new("serve").key(Key::MouseLeft).pad(Pad::South).help("Serve");
const ROWS: GameOption = GameOption::number("rows", 1..=8, 5);
const HALF_COURT: Vec2 = vec2(8.0, 6.0);
const BRICK: Vec3 = vec3(1.5, 0.6, 1.0);
const PADDLE: Vec3 = vec3(2.8, 0.4, 1.0);
const BALL_RADIUS: f32 = 0.22;
/// Coins fall through the ball.
const BALLS: Layer = Layer::new(1);

#[derive(Serialize, Deserialize)]
struct Bricks {
    paddle: Body,
    ball: Body,
    lives: u32,
    best: i64,
    /// The column and row of each brick that is left.
    bricks: Vec<IVec2>,
    /// Each is named by the brick that dropped it.
    coins: Vec<(IVec2, Body)>,
    chips: Bursts,
}

#[derive(Clone, Copy)]
enum Thing {
    Ball,
    Paddle,
    Wall,
    Brick(IVec2),
    Coin(IVec2),
}

fn place_of(brick: IVec2) -> Vec3 {
    vec3(1.56 * (brick.x as f32 - 4.0), 4.2 - 0.66 * brick.y as f32, 0.0)
}

/// The place and size of the left, right and top wall.
fn walls() -> [(Vec3, Vec3); 3] {
    let side = |sign: f32| (Vec3::X * sign * (HALF_COURT.x + 0.5), vec3(1.0, 16.0, 1.0));
    [side(-1.0), side(1.0), (Vec3::Y * (HALF_COURT.y + 0.5), vec3(16.0, 1.0, 1.0))]
}

impl Game for Bricks {
    const INFO: Info = Info::new("Bricks")
        .about("Break every brick, and catch the coins.")
        .controls(&[SERVE])
        .options(&[ROWS])
        .pointer();
    type Tag = Thing;

    fn start(ctx: &mut Context) -> Self {
        Self {
            paddle: Body::at(Vec3::Y * -5.2),
            ball: Body::at(Vec3::Y * -4.7),
            lives: 3,
            best: ctx.kept("best").unwrap_or(0),
            bricks: (0..9 * ctx.option(ROWS)).map(|number| ivec2(number % 9, number / 9)).collect(),
            coins: Vec::new(),
            chips: Bursts::default(),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        if let Some(point) = ctx.pointer().on_plane(Vec3::ZERO, Vec3::Z) {
            let reach = HALF_COURT.x - PADDLE.x / 2.0;
            self.paddle.position.x = point.x.clamp(-reach, reach);
        }
        if self.ball.position.y < -HALF_COURT.y - 2.0 {
            self.ball.velocity = Vec3::ZERO;
            self.lives -= 1;
        }
        if self.ball.velocity == Vec3::ZERO {
            self.ball.position = self.paddle.position + Vec3::Y * 0.5;
            if ctx.pressed(SERVE) {
                self.ball.velocity = vec3(ctx.random(-4.0..4.0), 9.0, 0.0);
            }
        }
        self.ball.step(ctx.dt());
        self.coins.iter_mut().for_each(|(_, coin)| coin.step(ctx.dt()));
        self.coins.retain(|(_, coin)| coin.position.y > -HALF_COURT.y - 2.0);
        if ctx.score() > self.best {
            self.best = ctx.score();
            ctx.keep("best", &self.best);
        }
        if self.bricks.is_empty() {
            ctx.win();
        } else if self.lives == 0 {
            ctx.lose();
        }
    }

    fn colliders(&self, out: &mut Colliders<Thing>) {
        out.sphere(Thing::Ball, self.ball, BALL_RADIUS).swept().layer(BALLS);
        out.cuboid(Thing::Paddle, self.paddle, PADDLE);
        for (place, size) in walls() {
            out.cuboid(Thing::Wall, place, size).fixed();
        }
        for brick in &self.bricks {
            out.cuboid(Thing::Brick(*brick), place_of(*brick), BRICK).fixed();
        }
        for (name, coin) in &self.coins {
            out.sphere(Thing::Coin(*name), coin, 0.35).trigger().ignore(BALLS);
        }
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Thing>) {
        match (hit.me, hit.other) {
            (Thing::Ball, Thing::Paddle) => {
                // The ends of the paddle send the ball sideways, so a player can aim.
                let aside = (self.ball.position.x - self.paddle.position.x) / (PADDLE.x / 2.0);
                let speed = 15.0 - 0.1 * self.bricks.len() as f32;
                self.ball.position += hit.escape;
                self.ball.velocity = vec3(1.3 * aside, 1.0, 0.0).normalize() * speed;
                ctx.play("chime.wav").pitch(0.5).volume(0.4);
            }
            (Thing::Ball, Thing::Brick(brick)) => {
                self.ball.bounce(&hit, 1.0);
                self.bricks.retain(|other| *other != brick);
                self.chips.add(ctx, place_of(brick));
                ctx.add_score(10);
                ctx.play("chime.wav").pitch(1.5 - 0.15 * brick.y as f32).volume(0.5);
                if ctx.rng().chance(0.25) {
                    self.coins.push((brick, Body::at(place_of(brick)).moving(Vec3::Y * -3.5)));
                }
            }
            (Thing::Ball, Thing::Wall) => self.ball.bounce(&hit, 1.0),
            (Thing::Coin(name), Thing::Paddle) => {
                self.coins.retain(|(other, _)| *other != name);
                ctx.add_score(50);
                ctx.play("chime.wav").pitch(2.0);
            }
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::flat(Vec3::ZERO, 13.0));
        frame.sky(Sky::plain(Color::hex(0x12143a)));
        let stars = Particles::STARS.volume(vec3(26.0, 14.0, 1.0)).size(0.12, 0.12);
        frame.particles(stars.color(Color::hex(0x7880c8)), Vec3::Z * -9.0, frame.time());
        for (place, size) in walls() {
            frame.quad(place, size.x, size.y).texture("bricks.jpg").tiled(1.5).unlit();
        }
        let bevel = frame.paint("bevel", 80, 32, |u, v| {
            let edge = (2.5 * u.min(1.0 - u)).min(v.min(1.0 - v));
            let light = if edge < 0.16 { 1.0 - 0.55 * v } else { 0.86 - 0.12 * v };
            Color::rgb(light, light, light)
        });
        for brick in &self.bricks {
            let color = Color::hsv(0.98 + 0.11 * brick.y as f32, 0.7, 1.0);
            frame.quad(place_of(*brick), BRICK.x, BRICK.y).texture(bevel).color(color).unlit();
        }
        frame.quad(self.paddle, PADDLE.x, PADDLE.y).texture(bevel).color(Color::CYAN).unlit();
        frame.sphere(self.ball, BALL_RADIUS).glow(1.5);
        let beat = (10.0 * frame.time()) as u32;
        for (_, coin) in &self.coins {
            frame.sprite("coin.png", coin, 0.7).cell(beat, 8, 1);
        }
        frame.bursts(Particles::SPARKS.count(24).streak(0.03), &self.chips);

        frame.text(Anchor::TopLeft, frame.score().to_string()).size(40.0).bold();
        frame.text(Anchor::TopLeft.by(24.0, 76.0), format!("Best {}", self.best)).size(20.0);
        for life in 0..self.lives {
            frame.image(
                "heart.png",
                Anchor::TopRight.by(-20.0 - 38.0 * life as f32, 28.0),
                34.0,
                34.0,
            );
        }
        if self.ball.velocity == Vec3::ZERO {
            frame.text(Anchor::Center.by(0.0, 90.0), format!("{} serves", frame.label(SERVE)));
        }
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        // Meeting the ball off centre, by a different amount each second, sends it everywhere.
        let aside = Rng::new(pilot.tick() / 60).range(-0.9..0.9);
        let target = Vec3::X * (self.ball.position.x + aside);
        pilot.point(target + Vec3::Z, target);
        if self.ball.velocity == Vec3::ZERO {
            pilot.tap(SERVE);
        }
    }
}

export_game!(Bricks);
