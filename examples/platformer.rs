//! A fox with a sword climbs two floating islands. The levels are glTF files with marked places.

use plugin_api::{animation::*, menu::*, physics::*, prelude::*};

const JUMP: Control = Control::new("jump").key(Key::Space).pad(Pad::South);
const SLASH: Control = Control::new("slash").key(Key::MouseLeft).key(Key::J).pad(Pad::West);
const LEVELS: [(&str, Sky); 2] = [("meadow.glb", Sky::DAY), ("keep.glb", Sky::DUSK)];
const PERSON: Figure = Figure::new(0.35, 1.45);
const LIFT: Vec3 = vec3(2.6, 0.3, 2.6);
const THEME: Theme = Theme::new(Color::hex(0xfff6e2), Color::hex(0x4a3120), Color::hex(0xf08c1e));
const HERO: &str = "hero.glb";
// These names are in the hero's file. `cabinet inspect` lists those of another.
const GAITS: [(f32, &str); 3] = [(0.0, "idle"), (2.0, "walk"), (6.0, "run")];
const LEAP: &str = "jump";
const SWING: &str = "slash";
const HAND: &str = "hand.r";

#[derive(Serialize, Deserialize)]
struct Isles {
    level: usize,
    hero: Walker,
    pose: Pose,
    gaze: Gaze,
    checkpoint: Vec3,
    lift: Body,
    crates: Vec<Body>,
    gems: Vec<Vec3>,
    sparks: Bursts,
    guards: Vec<(Walker, Pose)>,
    hearts: u32,
    hurt: Timer,
    name: String,
    has_talked: bool,
    talk: Dialogue,
    is_playing: bool,
    fade: Fade<usize>,
}

impl Isles {
    fn load(ctx: &Context, level: usize) -> Self {
        let spawn = ctx.assets().node(LEVELS[level].0, "Spawn");
        let all = |name| ctx.assets().nodes(LEVELS[level].0, name).into_iter();
        let guard = |post| (Walker::at(post), Pose::of("guard.glb").forwards());
        Self {
            level,
            hero: Walker::at(&spawn),
            pose: Pose::of(HERO).forwards(),
            gaze: Gaze::along(spawn.body().forward() - Vec3::Y * 0.25),
            checkpoint: spawn.position,
            lift: ctx.assets().node(LEVELS[level].0, "Lift").body(),
            crates: all("Crate").map(|node| node.body()).collect(),
            gems: all("Gem").map(|node| node.position).collect(),
            sparks: Bursts::default(),
            guards: all("Guard").map(guard).collect(),
            hearts: 3,
            hurt: Timer::default(),
            name: String::new(),
            has_talked: false,
            talk: Dialogue::default(),
            is_playing: false,
            fade: Fade::default(),
        }
    }

    fn file(&self) -> &'static str {
        LEVELS[self.level].0
    }

    fn move_hero(&mut self, ctx: &mut Context) {
        self.gaze.turn(ctx.look() + ctx.player(0).right_stick() * vec2(3.0, 1.5));
        let wish = ctx.steering([Key::A, Key::D, Key::S, Key::W]);
        self.hero.walk(self.gaze.walk(wish.x, wish.y) * 6.0);
        if ctx.pressed(JUMP) && self.hero.is_on_ground() {
            self.hero.jump(8.5);
            ctx.play("jump.ogg");
        }
        if self.hero.position.y < -12.0 || self.hero.is_crushed() {
            self.hero = Walker::at(self.checkpoint);
        }
    }

    fn pose_hero(&mut self, ctx: &mut Context) {
        match self.hero.is_on_ground() {
            true => self.pose.blend(ctx, self.hero.speed(), &GAITS),
            false => self.pose.play(ctx, LEAP),
        };
        if [0.25, 0.75].iter().any(|moment| self.pose.passes(ctx, GAITS[2].1, *moment)) {
            ctx.play("step.ogg").volume(self.hero.speed() / 6.0);
        }
        if ctx.pressed(SLASH) && !self.pose.is_playing(ctx, SWING) {
            self.pose.play(ctx, SWING).once().over("spine").fade(0.08);
            ctx.play("swish.ogg");
        }
    }

    fn move_things(&mut self, ctx: &mut Context) {
        let shaft = ctx.assets().node(self.file(), "Lift");
        let share = Ease::InOut.at((ctx.time() % 8.0 - 4.0).abs() / 2.5 - 0.3);
        let place = shaft.position + Vec3::Y * shaft.number("rise").unwrap_or(0.0) * share;
        self.lift.velocity = (place - self.lift.position) / ctx.dt();
        for gem in self.gems.extract_if(.., |it| it.distance(self.hero.head(0.8).position) < 1.0) {
            self.checkpoint = gem;
            self.sparks.add(ctx, gem);
            ctx.add_score(1);
            ctx.play("chime.wav").pitch(1.5);
        }
    }

    fn move_guards(&mut self, ctx: &mut Context) {
        self.guards.retain(|(_, pose)| !pose.has_ended(ctx, "fall"));
        let paths = ctx.assets().paths(self.file(), PERSON);
        let blade = self.pose.bone(ctx, HAND, self.hero).point(Vec3::Y * 0.6).position;
        for (guard, pose) in self.guards.iter_mut().filter(|it| !it.1.is_playing(ctx, "fall")) {
            let (way, gap) = (self.hero.position - guard.position).normalize_and_length();
            if paths.distance(guard.position, self.hero.position).is_some_and(|it| it < 12.0) {
                guard.walk_to(&paths, self.hero.position, 3.2);
            }
            pose.blend(ctx, guard.speed(), &[(0.0, "idle"), (3.2, "run")]);
            if self.pose.is_playing(ctx, SWING) && blade.distance(guard.head(0.8).position) < 0.9 {
                guard.velocity = way * -9.0 + Vec3::Y * 4.0;
                pose.play(ctx, "fall").once();
                self.sparks.add(ctx, blade);
                ctx.play("thud.ogg").pitch(1.4);
            } else if pose.passes(ctx, "slash", 0.45) && gap < 1.5 && !self.hurt.is_running(ctx) {
                self.hero.velocity = way * 10.0 + Vec3::Y * 4.0;
                self.hearts = self.hearts.saturating_sub(1);
                self.hurt.start(ctx, 0.5);
                ctx.play("thud.ogg");
            } else if gap < 1.3 {
                pose.play(ctx, "slash").once().over("spine").speed(0.5);
            }
        }
        if self.hearts == 0 && self.hurt.rings(ctx) {
            ctx.lose();
        }
    }

    fn greet(&mut self, ctx: &mut Context) {
        let elder = ctx.assets().node(self.file(), "Elder");
        if elder.position.distance(self.hero.position) < 3.2 && !self.has_talked {
            self.has_talked = true;
            let name = if self.name.trim().is_empty() { "stranger" } else { &self.name };
            for page in elder.text("says").unwrap_or_default().lines() {
                self.talk.say("Elder", &page.replace("{name}", name));
            }
        }
        self.talk.show(ctx);
    }

    fn change_screen(&mut self, ctx: &mut Context) {
        if !self.is_playing {
            let menu = ctx.menu(Anchor::Left.by(90.0, 0.0));
            menu.heading("Sky Isles");
            menu.field("Name", &mut self.name, 12);
            if menu.button("Play") {
                self.fade.to(ctx, 0);
            }
            if menu.button("Quit") {
                ctx.quit();
            }
        }
        if ctx.assets().node(self.file(), "Goal").position.distance(self.hero.position) < 1.7 {
            self.fade.to(ctx, self.level + 1);
        }
        let (arrived, name, fade) = (self.fade.arrived(ctx), self.name.clone(), self.fade.clone());
        match arrived {
            Some(level) if level == LEVELS.len() => ctx.win(),
            Some(level) => *self = Self { name, fade, is_playing: true, ..Self::load(ctx, level) },
            None => {}
        }
    }
}

impl Game for Isles {
    const INFO: Info = Info::new("Platformer").controls(&[JUMP, SLASH]).mouse_look().sticks();
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        Self::load(ctx, 0)
    }

    fn update(&mut self, ctx: &mut Context) {
        self.move_hero(ctx);
        self.pose_hero(ctx);
        self.move_things(ctx);
        self.move_guards(ctx);
        self.greet(ctx);
        self.change_screen(ctx);
    }

    fn physics(&mut self, world: &mut World<()>) {
        world.gravity(Vec3::Y * -22.0);
        world.model((), self.file(), Vec3::ZERO);
        world.walker((), &mut self.hero, PERSON);
        world.cuboid((), &mut self.lift, LIFT).driven();
        self.crates.iter_mut().for_each(|body| _ = world.cube((), body, 1.0).mass(6.0));
        self.guards.iter_mut().for_each(|(guard, _)| _ = world.walker((), guard, PERSON));
    }

    fn draw(&self, frame: &mut Frame) {
        frame.camera(Camera::orbit(self.hero.head(1.4), self.gaze, 5.5).avoid_walls());
        frame.sky(LEVELS[self.level].1.clouds(0.5));
        frame.haze(170.0);
        frame.music("isles.ogg");
        frame.model(self.file(), Vec3::ZERO);
        let skin = Color::RED.mix(Color::WHITE, self.hurt.progress(frame));
        frame.model(HERO, self.hero).pose(&self.pose).attach(HAND, "sword.glb").color(skin);
        self.guards.iter().for_each(|(guard, pose)| _ = frame.model("guard.glb", guard).pose(pose));
        frame.cuboid(self.lift, LIFT).texture("crate.jpg").tiled(1.3);
        self.crates.iter().for_each(|body| _ = frame.cube(body, 1.0).texture("crate.jpg"));
        let spin = Quat::from_rotation_y(2.0 * frame.time());
        self.gems.iter().for_each(|gem| _ = frame.model("gem.glb", (*gem, spin)));
        frame.bursts(Particles::SPARKS.burst().count(24), &self.sparks);
        let [elder, goal] = ["Elder", "Goal"].map(|name| frame.assets().node(self.file(), name));
        frame.model("elder.glb", elder).forwards().animate("idle", frame.time());
        frame.model("ring.glb", goal).rotate(Quat::from_rotation_z(frame.time()));
        frame.theme(THEME);
        frame.fade(&self.fade, Color::WHITE);
        if !self.is_playing {
            let middle = self.hero.point(vec3(0.9, 1.0, 0.0));
            return frame.camera(Camera::orbit(middle, Gaze::new(200.0, -4.0), 2.8));
        }
        frame.text_over(self.hero.head(1.8), &self.name).bold();
        frame.text(Anchor::TopRight, format!("Gems {}", frame.score())).size(36.0).bold();
        for heart in 0..self.hearts {
            let spot = Anchor::TopLeft.by(24.0 + 52.0 * heart as f32, 24.0);
            frame.image("heart.png", spot, 48.0, 48.0);
        }
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        if pilot.fill("Name", "Robin") && pilot.tick() > 60 || pilot.tick() % 80 == 79 {
            _ = pilot.click("Play") || pilot.click("Next");
        }
        if !self.is_playing || self.talk.is_open() {
            return;
        }
        let (here, is_on_ground) = (self.hero.position, self.hero.is_on_ground());
        let foe = self.guards.iter().map(|it| it.0.position).find(|it| it.distance(here) < 2.3);
        let goal = pilot.assets().node(self.file(), "Goal").position - Vec3::Y * 0.5;
        let target = foe.or(self.gems.first().copied()).unwrap_or(goal);
        let corner = pilot.assets().paths(self.file(), PERSON).next(here, target);
        let needs_lift = corner.is_none() && target.y > here.y + 1.4 && is_on_ground;
        let way = if needs_lift { self.lift.position } else { corner.unwrap_or(target) } - here;
        let (heading, gap) = way.with_y(0.0).normalize_and_length();
        let down = |ahead: f32| Cast::ray(here + Vec3::Y + heading * ahead, Vec3::NEG_Y, 3.0);
        let [behind, ahead] = [-0.3, 0.5].map(|it| pilot.cast::<()>(down(it)).is_some());
        let waits = needs_lift && way.y > 0.4 && gap < 2.6;
        let lands = !is_on_ground && self.hero.velocity.y < 0.0 && behind;
        let [right, forward] = [(1.0, 0.0), (0.0, 1.0)].map(|(x, y)| way.dot(self.gaze.walk(x, y)));
        pilot.sticks(vec2(right, forward) * if waits || lands { 0.0 } else { 3.0 }, Vec2::ZERO);
        pilot.look(Vec2::X * right.clamp(-1.0, 1.0));
        if corner.is_none() && !ahead {
            pilot.tap(JUMP);
        } else if foe.is_some() {
            pilot.tap(SLASH);
        }
    }
}

export_game!(Isles);
