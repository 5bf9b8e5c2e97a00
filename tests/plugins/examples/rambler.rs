//! Walks to twenty random spots of `level.glb`, and loses if it makes no headway for three seconds.

use plugin_api::physics::*;
use plugin_api::prelude::*;

const LEVEL: GameOption = GameOption::choice("level", &["glb", "obj"], 0);
const FIGURE: Figure = Figure::new(0.4, 1.8);
const SPEED: f32 = 6.0;
const PATIENCE_TICKS: u64 = 180;

#[derive(Serialize, Deserialize)]
pub struct Rambler {
    file: String,
    hero: Walker,
    goal: Vec3,
    /// The least distance that was left, and when.
    best: (f32, u64),
}

impl Game for Rambler {
    const INFO: Info = Info::new("Rambler").options(&[LEVEL]).sticks();
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        let file = ["level.glb", "level.obj"][ctx.option(LEVEL) as usize];
        let (paths, bounds) = (ctx.assets().paths(file, FIGURE), ctx.assets().bounds(file));
        // Of some spots, the one from which the most others can be reached.
        let mut anywhere =
            || bounds.min + bounds.size() * Vec3::from([0; 3].map(|_| ctx.random(0.0..1.0)));
        let spots = Vec::from_iter((0..300).filter_map(|_| paths.nearest(anywhere())).take(30));
        let reach =
            |from: &&Vec3| spots.iter().filter(|to| paths.next(**to, **from).is_some()).count();
        let start = *spots.iter().max_by_key(reach).unwrap();
        let goal = paths.random(start, ctx.rng()).unwrap();
        Self {
            file: file.into(),
            hero: Walker::at(start + Vec3::Y * 0.2),
            goal,
            best: (f32::MAX, 0),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.hero.walk(lifted(ctx.player(0).left_stick(), 0.0) * SPEED);
        let paths = ctx.assets().paths(&self.file, FIGURE);
        let left = paths.distance(self.hero.position, self.goal).unwrap_or(f32::MAX);
        if self.hero.position.distance(self.goal) < 0.6 {
            ctx.add_score(1);
            self.goal = paths.random(self.hero.position, ctx.rng()).unwrap();
            self.best = (f32::MAX, ctx.tick());
        } else if left < self.best.0 - 0.1 {
            self.best = (left, ctx.tick());
        }
        if ctx.score() == 20 {
            ctx.win();
        } else if ctx.tick() > self.best.1 + PATIENCE_TICKS {
            ctx.lose();
        }
    }

    fn physics(&mut self, world: &mut World<()>) {
        world.model((), &self.file, Vec3::ZERO);
        world.walker((), &mut self.hero, FIGURE);
    }

    fn draw(&self, frame: &mut Frame) {
        let gaze = Gaze::along(self.hero.forward() - Vec3::Y * 0.4);
        frame.camera(Camera::orbit(self.hero.head(1.5), gaze, 6.0).avoid_walls());
        frame.model(&self.file, Vec3::ZERO);
        frame.cylinder(self.hero.head(0.9), 0.4, 1.8).color(Color::ORANGE);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        let next = pilot.assets().paths(&self.file, FIGURE).next(self.hero.position, self.goal);
        let way = next.map_or(Vec2::ZERO, |next| (next - self.hero.position).xz());
        pilot.sticks(way.normalize_or_zero(), Vec2::ZERO);
    }
}

export_game!(Rambler);
