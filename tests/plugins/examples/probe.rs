//! A sound game that uses much of the API. Tests make other builds of it by rewriting `MARK`.

use std::cell::Cell;
use std::hint::black_box;
use std::time::Duration;

use plugin_api::prelude::*;

const PUSH: Control = Control::new("push").key(Key::W);
const WIN: Control = Control::new("win").key(Key::X).pad(Pad::North);
const BALLS: GameOption = GameOption::number("balls", 0..=50_000, 12);
const LEVEL: GameOption = GameOption::number("level", 1..=3, 1);

/// The digits are the build's number. Some numbers have a meaning, below.
static MARK: [u8; 16] = *b"probe-build-0000";
const PANICS_IN_UPDATE: u32 = 9001;
const PANICS_IN_DRAW: u32 = 9002;
const STARTS_WITH_MORE_LIVES: u32 = 9003;
const DIFFERS_FROM_TICK_100: u32 = 9004;

thread_local! {
    static LOCAL: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

fn build() -> u32 {
    str::from_utf8(&black_box(&MARK)[12..]).unwrap().parse().unwrap()
}

#[derive(Serialize, Deserialize)]
struct Probe {
    runner: Body,
    balls: Vec<Body>,
    gaze: Gaze,
    lives: u32,
    level: i32,
    /// The sum of every ray's length, so that any wrong answer shows.
    seen: f32,
    presses: u32,
    releases: u32,
    pointed: Vec3,
    /// The build that ran the last tick, and the sum of those of all ticks.
    build: u32,
    builds: u64,
    tuned: f32,
    /// How many earlier runs were won.
    wins: u32,
}

#[derive(Clone, Copy)]
enum Thing {
    Runner,
    Ball(usize),
    Wall,
}

impl Game for Probe {
    const INFO: Info = Info::new("Probe")
        .controls(&[PUSH, WIN])
        .options(&[BALLS, LEVEL])
        .players(2)
        .mouse_look()
        .pointer();
    type Tag = Thing;

    fn start(ctx: &mut Context) -> Self {
        println!("the probe starts");
        // Either of these would keep a library from being unloaded.
        LOCAL.set(vec![1; 1 << 20]);
        std::thread::spawn(|| std::thread::sleep(Duration::MAX));
        let count = ctx.option(BALLS);
        let ball = |_| Body {
            velocity: ctx.rng().direction() * 9.0,
            ..Body::at(ctx.rng().direction() * 3.0)
        };
        Self {
            runner: Body::default(),
            balls: (0..count).map(ball).collect(),
            gaze: Gaze::default(),
            lives: if build() == STARTS_WITH_MORE_LIVES { 9 } else { 3 },
            level: ctx.option(LEVEL),
            seen: 0.0,
            presses: 0,
            releases: 0,
            pointed: Vec3::ZERO,
            build: 0,
            builds: 0,
            tuned: 0.0,
            wins: ctx.kept("wins").unwrap_or(0),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        assert!(build() != PANICS_IN_UPDATE, "this build is broken");
        self.build = if build() == DIFFERS_FROM_TICK_100 && ctx.tick() < 99 { 0 } else { build() };
        self.builds += u64::from(self.build);
        self.tuned = ctx.tune("knob", 1.0, 0.0..=10.0);
        self.presses += u32::from(ctx.pressed(PUSH));
        self.releases += u32::from(ctx.released(PUSH));
        self.pointed = ctx.pointer().direction;
        self.gaze.turn(ctx.look());
        self.runner.velocity = self.gaze.walk(0.0, ctx.axis(Key::S, PUSH)) * 30.0;
        self.runner.step(ctx.dt());
        self.balls.iter_mut().for_each(|ball| ball.step(ctx.dt()));
        let ray = Cast::ray(self.runner.position, ctx.rng().direction(), 50.0);
        for cast in [ray, ray.sphere(0.3)] {
            self.seen += ctx.cast::<Thing>(cast).map_or(0.0, |impact| impact.distance);
        }
        for player in 0..ctx.players() {
            if ctx.player(player).pressed(WIN) {
                ctx.keep("wins", &(self.wins + 1));
                ctx.add_score_for(player, 1000);
                ctx.finish(player, Outcome::Won);
            }
        }
    }

    fn colliders(&self, out: &mut Colliders<Thing>) {
        out.capsule(Thing::Runner, self.runner, 0.5, 2.0);
        for (index, ball) in self.balls.iter().enumerate().take(50) {
            out.sphere(Thing::Ball(index), ball, 0.7).swept();
        }
        out.cached("room", |out| {
            for side in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                out.cube(Thing::Wall, side * 15.0, 20.0);
            }
        });
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Thing>) {
        match (hit.me, hit.other) {
            (Thing::Runner, Thing::Wall) => self.runner.slide(&hit),
            (Thing::Ball(index), _) => {
                self.balls[index].bounce(&hit, 1.0);
                ctx.add_score(1);
            }
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        assert!(build() != PANICS_IN_DRAW, "this build cannot draw");
        frame.camera(Camera::first_person(self.runner, self.gaze));
        frame.text(Anchor::Top, format!("{}: {:?}", frame.viewer(), frame.outcome()));
        frame.cached("floor", |frame| _ = frame.plane(vec3(0.0, -5.0, 0.0), 10.0, 10.0));
        self.balls.iter().for_each(|ball| _ = frame.sphere(ball, 0.7).color(Color::ORANGE));
    }
}

export_game!(Probe);
