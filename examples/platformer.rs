//! A whole third-person game: an animated character jumps over moving platforms to a flag.

use plugin_api::math::{cos, sin};
use plugin_api::prelude::*;

const JUMP: Control = Control::new("jump").key(Key::Space).pad(Pad::South).help("Jump");
const WALK: [Key; 4] = [Key::A, Key::D, Key::S, Key::W];
const GROUND: Layer = Layer::new(1);
const SLAB: Vec3 = vec3(3.6, 0.6, 3.6);
const HEIGHT: f32 = 1.4;
const SPEED: f32 = 6.0;
/// The middle of each platform's path, and how far it swings from there.
const COURSE: [(Vec3, Vec3); 7] = [
    (Vec3::ZERO, Vec3::ZERO),
    (vec3(1.0, 0.4, -5.5), Vec3::ZERO),
    (vec3(0.0, 0.8, -11.0), vec3(3.5, 0.0, 0.0)),
    (vec3(-2.0, 1.4, -16.5), Vec3::ZERO),
    (vec3(-2.0, 2.6, -22.0), vec3(0.0, 1.5, 0.0)),
    (vec3(1.0, 4.2, -27.5), vec3(-3.5, 0.0, 0.0)),
    (vec3(3.0, 4.8, -33.0), Vec3::ZERO),
];
const GOAL: usize = COURSE.len() - 1;

#[derive(Serialize, Deserialize)]
struct Platformer {
    hero: Body,
    gaze: Gaze,
    platforms: Vec<Body>,
    /// The platform underfoot, and the last one that was.
    footing: Option<usize>,
    reached: usize,
    /// Seconds of walking, which pose the legs.
    stride: f32,
    /// The platforms whose coins are left.
    coins: Vec<usize>,
    arrived_at: Option<f32>,
    dust: Bursts,
}

#[derive(Clone, Copy)]
enum Thing {
    Hero,
    Platform(usize),
    Coin(usize),
}

impl Platformer {
    fn above(&self, platform: usize) -> Body {
        let slab = self.platforms[platform];
        Body { position: slab.position + Vec3::Y * (SLAB.y + HEIGHT) / 2.0, ..slab }
    }

    fn downwards(&self, distance: f32) -> Cast {
        Cast::ray(self.hero.position, Vec3::NEG_Y, distance).only(GROUND)
    }
}

impl Game for Platformer {
    const INFO: Info = Info::new("Platformer")
        .about("Reach the flag. WASD walks, and the mouse looks.")
        .controls(&[JUMP])
        .mouse_look()
        .sticks();
    type Tag = Thing;

    fn start(_: &mut Context) -> Self {
        Self {
            hero: Body { acceleration: Vec3::Y * -24.0, ..Body::at(Vec3::Y) },
            gaze: Gaze::new(-12.0, -16.0),
            platforms: COURSE.map(|(middle, _)| Body::at(middle)).into(),
            footing: None,
            reached: 0,
            stride: 0.0,
            coins: (1..GOAL).collect(),
            arrived_at: None,
            dust: Bursts::default(),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        // A cast sees the colliders as they were at the start of the tick.
        let below = ctx.cast::<Thing>(self.downwards(HEIGHT / 2.0 - 0.1).sphere(0.25));
        let was_airborne = self.footing.is_none();
        self.footing = match below.map(|impact| impact.tag) {
            Some(Thing::Platform(number)) if self.hero.velocity.y < 4.0 => Some(number),
            _ => None,
        };
        for (slab, (_, swing)) in self.platforms.iter_mut().zip(COURSE) {
            slab.velocity = swing * cos(ctx.time());
            slab.step(ctx.dt());
        }

        self.gaze.turn(ctx.look());
        let wish = ctx.steering(WALK).clamp_length_max(1.0);
        let run = self.gaze.walk(wish.x, wish.y) * SPEED;
        self.hero.velocity = run.with_y(self.hero.velocity.y);
        if run != Vec3::ZERO {
            let turned = self.hero.facing(run).orientation;
            self.hero.orientation = self.hero.orientation.slerp(turned, 0.3);
        }
        if let Some(number) = self.footing {
            self.hero.velocity = run + self.platforms[number].velocity;
            self.stride += 2.0 * wish.length() * ctx.dt();
            self.reached = number;
            if was_airborne {
                self.dust.add(ctx, self.hero.position - Vec3::Y * HEIGHT / 2.0);
            }
            if ctx.pressed(JUMP) {
                self.hero.velocity.y = 10.0;
            }
        } else if ctx.released(JUMP) {
            self.hero.velocity.y = self.hero.velocity.y.min(4.0);
        }
        self.hero.step(ctx.dt());
        if self.hero.position.y < -8.0 {
            self.hero.position = self.above(self.reached).position + Vec3::Y;
            self.hero.velocity = Vec3::ZERO;
        }
        if self.reached == GOAL && ctx.time() > *self.arrived_at.get_or_insert(ctx.time()) + 1.5 {
            ctx.win();
        }
    }

    fn colliders(&self, out: &mut Colliders<Thing>) {
        out.capsule(Thing::Hero, self.hero, 0.35, HEIGHT);
        for (number, slab) in self.platforms.iter().enumerate() {
            out.cuboid(Thing::Platform(number), slab, SLAB).layer(GROUND);
        }
        for number in &self.coins {
            out.sphere(Thing::Coin(*number), self.above(*number), 0.5).trigger();
        }
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Thing>) {
        match (hit.me, hit.other) {
            (Thing::Hero, Thing::Platform(_)) => self.hero.slide(&hit),
            (Thing::Hero, Thing::Coin(number)) => {
                self.coins.retain(|other| *other != number);
                ctx.add_score(1);
                ctx.play("chime.wav");
            }
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(self.hero, self.gaze, 7.0));
        frame.sky(Sky::DAY.clouds(0.5));
        frame.haze(140.0);
        frame.plane(Vec3::Y * -7.0, 900.0, 900.0).color(Color::hex(0x1878b8)).gloss(0.6);
        for (slab, (middle, swing)) in self.platforms.iter().zip(COURSE) {
            let is_fixed = swing == Vec3::ZERO;
            let texture = if is_fixed { "cobbles.jpg" } else { "crate.jpg" };
            frame.cuboid(slab, SLAB).texture(texture).tiled(1.8);
            if is_fixed {
                frame.cylinder(middle - Vec3::Y * 7.2, 1.3, 14.0).texture("bricks.jpg").tiled(2.0);
            }
        }
        let time = frame.time();
        for number in &self.coins {
            frame.sprite("coin.png", self.above(*number), 0.8).cell((10.0 * time) as u32, 8, 1);
        }
        let pole = COURSE[GOAL].0 + vec3(-1.0, 2.0, -1.0);
        frame.cylinder(pole, 0.06, 4.0);
        frame.changing_mesh(pole + Vec3::Y * 0.8, &flag(time)).color(Color::RED).two_sided();

        let bounds = frame.assets().bounds("sprout.glb");
        let scale = HEIGHT / bounds.size().y;
        let hero = frame.model("sprout.glb", self.hero);
        let hero = hero.offset(Vec3::NEG_Y * bounds.center().y * scale).scale(scale);
        match self.arrived_at {
            Some(start) => hero.animate_once("wave", time - start),
            None => hero.animate("walk", self.stride),
        };
        // A ring shows where a jump would land.
        if let (None, Some(ground)) = (self.footing, frame.cast::<Thing>(self.downwards(20.0))) {
            frame.shape(Shape::Torus, ground.point).stretch(vec3(0.9, 0.2, 0.9)).unlit();
        }
        frame.bursts(Particles::SMOKE.burst().count(8).life(0.5).size(0.3, 0.8), &self.dust);
        let coins = format!("Coins {} of {}", frame.score(), GOAL - 1);
        frame.text(Anchor::TopLeft, coins).size(36.0).bold();
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        let way_to = |number: usize| self.above(number).position - self.hero.position;
        let next = (self.reached + 1).min(GOAL);
        let is_in_reach = way_to(next).xz().length() < 6.0 && way_to(next).y < 0.9;
        let stays = self.footing.is_some() && (self.coins.contains(&self.reached) || !is_in_reach);
        let way = way_to(if stays { self.reached } else { next });
        let (right, ahead) = (way.dot(self.gaze.walk(1.0, 0.0)), way.dot(self.gaze.walk(0.0, 1.0)));
        pilot.sticks((2.0 * vec2(right, ahead)).clamp_length_max(1.0), Vec2::ZERO);

        let step = self.hero.position + 0.3 * way.with_y(0.0).normalize_or_zero();
        let is_at_edge = pilot.cast::<Thing>(Cast::ray(step, Vec3::NEG_Y, 2.0)).is_none();
        if self.hero.velocity.y > 2.0 && self.footing.is_none() {
            pilot.hold(JUMP);
        } else if !stays && self.footing.is_some() && is_at_edge {
            pilot.tap(JUMP);
        }
    }
}

fn flag(time: f32) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.sheet(12, 1, |u, v| {
        let ripple = 0.25 * u * sin(7.0 * u - 5.0 * time);
        (vec3(2.0 * u, 0.6 + 1.2 * (v - 0.5) * (1.0 - 0.9 * u), ripple), Vec3::Z, Color::WHITE)
    });
    mesh.smooth();
    mesh
}

export_game!(Platformer);
