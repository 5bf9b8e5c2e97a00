//! A fox with a sword climbs two floating islands. The levels are glTF files with marked places.

use plugin_api::{animation::*, menu::*, physics::*, prelude::*};

const JUMP: Control = Control::new("jump").key(Key::Space).pad(Pad::South);
const SLASH: Control = Control::new("slash").key(Key::MouseLeft).key(Key::J).pad(Pad::West);
const WALK: [Key; 4] = [Key::A, Key::D, Key::S, Key::W];

const LEVELS: [(&str, Sky); 2] = [("meadow.glb", Sky::DAY), ("keep.glb", Sky::DUSK)];
const PERSON: Figure = Figure::new(0.35, 1.45);
const LIFT: Vec3 = vec3(2.6, 0.3, 2.6);
const THEME: Theme = Theme::new(Color::hex(0xfff6e2), Color::hex(0x4a3120), Color::hex(0xffa43a));

// The hero's file, and the names in it. `cabinet inspect` lists those of another model.
const HERO: &str = "hero.glb";
const GAITS: [(f32, &str); 3] = [(0.0, "idle"), (2.0, "walk"), (6.0, "run")];
const LEAP: &str = "jump";
const SWING: &str = "slash";
const HAND: &str = "hand.r";

#[derive(Serialize, Deserialize)]
struct Isles {
    name: String,
    music: f32,
    is_playing: bool,
    fade: Fade<usize>,
    talk: Dialogue,
    sparks: Bursts,
    level: Level,
}

#[derive(Serialize, Deserialize)]
struct Level {
    number: usize,
    hero: Walker,
    pose: Pose,
    gaze: Gaze,
    hearts: u32,
    /// While it runs, the hero cannot be hurt.
    mercy: Timer,
    checkpoint: Vec3,
    guards: Vec<(Walker, Pose)>,
    lift: Body,
    crates: Vec<Body>,
    gems: Vec<Vec3>,
    has_talked: bool,
}

impl Level {
    fn load(ctx: &Context, number: usize) -> Self {
        let all = |name| ctx.assets().nodes(LEVELS[number].0, name).into_iter();
        let spawn = ctx.assets().node(LEVELS[number].0, "Spawn");
        let guard = |post| (Walker::at(post), Pose::of("guard.glb").forwards());
        Self {
            number,
            hero: Walker::at(&spawn),
            pose: Pose::of(HERO).forwards(),
            gaze: Gaze::along(spawn.body().forward() - Vec3::Y * 0.25),
            hearts: 3,
            mercy: Timer::default(),
            checkpoint: spawn.position,
            guards: all("Guard").map(guard).collect(),
            lift: ctx.assets().node(LEVELS[number].0, "Lift").body(),
            crates: all("Crate").map(|node| node.body()).collect(),
            gems: all("Gem").map(|node| node.position).collect(),
            has_talked: false,
        }
    }

    fn file(&self) -> &'static str {
        LEVELS[self.number].0
    }

    fn move_hero(&mut self, ctx: &mut Context) {
        self.gaze.turn(ctx.look() + ctx.player(0).right_stick() * vec2(3.0, 1.5));
        let wish = ctx.steering(WALK);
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
        let treads = [0.25, 0.75].iter().any(|it| self.pose.passes(ctx, GAITS[2].1, *it));
        if treads && self.hero.speed() > 1.0 {
            ctx.play("step.ogg");
        }
        if ctx.pressed(SLASH) && !self.pose.is_playing(ctx, SWING) {
            self.pose.play(ctx, SWING).once().over("spine").fade(0.08);
            ctx.play("swish.ogg");
        }
    }

    fn move_lift(&mut self, ctx: &mut Context) {
        let shaft = ctx.assets().node(self.file(), "Lift");
        let share = Ease::InOut.at((ctx.time() % 8.0 - 4.0).abs() / 2.5 - 0.3);
        let place = shaft.position + Vec3::Y * shaft.number("rise").unwrap_or(0.0) * share;
        self.lift.velocity = (place - self.lift.position) / ctx.dt();
    }

    fn move_guards(&mut self, ctx: &mut Context, sparks: &mut Bursts) {
        for (guard, _) in self.guards.extract_if(.., |it| it.1.has_ended(ctx, "fall")) {
            sparks.add(ctx, guard);
        }
        let paths = ctx.assets().paths(self.file(), PERSON);
        let blade = self.pose.bone(ctx, HAND, self.hero).point(Vec3::Y * 0.6).position;
        for (guard, pose) in self.guards.iter_mut().filter(|it| !it.1.is_playing(ctx, "fall")) {
            let (way, chest) = (self.hero.position - guard.position, guard.head(0.8));
            if paths.distance(guard.position, self.hero.position).is_some_and(|it| it < 12.0) {
                guard.walk_to(&paths, self.hero.position, 3.2);
            }
            pose.blend(ctx, guard.speed(), &[(0.0, "idle"), (3.2, "run")]);
            if self.pose.is_playing(ctx, SWING) && blade.distance(chest.position) < 0.9 {
                guard.velocity = way.normalize_or_zero() * -9.0 + Vec3::Y * 4.0;
                pose.play(ctx, "fall").once();
                sparks.add(ctx, chest);
                ctx.play("thud.ogg").pitch(1.4);
            } else if pose.passes(ctx, "slash", 0.45) && way.length() < 1.5 {
                self.hearts = self.hearts.saturating_sub(u32::from(!self.mercy.is_running(ctx)));
                self.hero.velocity = way.normalize_or_zero() * 10.0 + Vec3::Y * 4.0;
                self.mercy.start(ctx, 0.8);
                ctx.play("thud.ogg");
            } else if way.length() < 1.3 {
                pose.play(ctx, "slash").once().over("spine").speed(0.5);
            }
        }
    }
}

impl Isles {
    fn title(&mut self, ctx: &mut Context) {
        let menu = ctx.menu(Anchor::Left.by(90.0, 0.0));
        menu.heading("Sky Isles");
        menu.field("Name", &mut self.name, 12);
        menu.slider("Music", &mut self.music, 0.0..=100.0);
        let row = menu.row();
        if row.button("Play") {
            self.fade.to(ctx, 0);
        }
        if row.button("Quit") {
            ctx.quit();
        }
    }

    fn visit_places(&mut self, ctx: &mut Context) {
        let (here, level) = (self.level.hero.head(0.8).position, &mut self.level);
        for gem in level.gems.extract_if(.., |gem| gem.distance(here) < 1.0) {
            level.checkpoint = gem;
            self.sparks.add(ctx, gem);
            ctx.add_score(1);
            ctx.play("chime.wav").pitch(1.5);
        }
        let elder = ctx.assets().node(level.file(), "Elder");
        if elder.position.distance(here) < 3.2 && !level.has_talked {
            level.has_talked = true;
            let name = if self.name.trim().is_empty() { "stranger" } else { &self.name };
            for page in elder.text("says").unwrap_or_default().lines() {
                self.talk.say("Elder", &page.replace("{name}", name));
            }
        }
        if ctx.assets().node(level.file(), "Goal").position.distance(here) < 1.3 {
            self.fade.to(ctx, level.number + 1);
        }
    }
}

impl Game for Isles {
    const INFO: Info = Info::new("Platformer")
        .about("Climb to the ring of light. WASD walks, and the mouse looks.")
        .controls(&[JUMP, SLASH])
        .mouse_look()
        .sticks();
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        let (name, fade, talk, sparks) = Default::default();
        Self {
            name,
            music: 60.0,
            is_playing: false,
            fade,
            talk,
            sparks,
            level: Level::load(ctx, 0),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        match self.fade.arrived(ctx) {
            Some(number) if number == LEVELS.len() => ctx.win(),
            Some(number) => (self.level, self.is_playing) = (Level::load(ctx, number), true),
            None => {}
        }
        if !self.is_playing {
            self.title(ctx);
        } else if !self.talk.is_open() {
            self.level.move_hero(ctx);
            self.level.move_guards(ctx, &mut self.sparks);
            self.visit_places(ctx);
        }
        self.talk.show(ctx);
        self.level.pose_hero(ctx);
        self.level.move_lift(ctx);
        if self.level.hearts == 0 {
            ctx.lose();
        }
    }

    fn physics(&mut self, world: &mut World<()>) {
        let level = &mut self.level;
        world.gravity(Vec3::Y * -22.0);
        world.model((), level.file(), Vec3::ZERO);
        world.walker((), &mut level.hero, PERSON);
        world.cuboid((), &mut level.lift, LIFT).driven();
        for body in &mut level.crates {
            world.cube((), body, 1.0).mass(6.0);
        }
        for (guard, _) in &mut level.guards {
            world.walker((), guard, PERSON);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let (level, time) = (&self.level, frame.time());
        frame.camera(match self.is_playing {
            true => Camera::orbit(level.hero.head(1.4), level.gaze, 5.5).avoid_walls(),
            false => {
                Camera::orbit(level.hero.point(vec3(0.9, 1.0, 0.0)), Gaze::new(200.0, -4.0), 2.8)
            }
        });
        frame.sky(LEVELS[level.number].1.clouds(0.5));
        frame.haze(170.0);
        frame.model(level.file(), Vec3::ZERO);
        let skin = if level.mercy.is_running(frame) { Color::RED } else { Color::WHITE };
        frame.model(HERO, level.hero).pose(&level.pose).attach(HAND, "sword.glb").color(skin);
        for (guard, pose) in &level.guards {
            frame.model("guard.glb", guard).pose(pose);
        }
        for body in &level.crates {
            frame.cube(body, 1.0).texture("crate.jpg");
        }
        frame.cuboid(level.lift, LIFT).texture("crate.jpg").tiled(1.3);
        for gem in &level.gems {
            frame.model("gem.glb", gem).rotate(Quat::from_rotation_y(2.0 * time));
        }
        let [elder, goal] = ["Elder", "Goal"].map(|name| frame.assets().node(level.file(), name));
        frame.model("elder.glb", &elder).forwards().animate("idle", time);
        let ring = frame.shape(Shape::Torus, &goal).stretch(vec3(2.6, 1.0, 2.6));
        ring.rotate(Quat::from_rotation_x(1.57)).color(Color::GOLD).glow(1.5);
        frame.bursts(Particles::SPARKS.burst().count(24), &self.sparks);
        frame.music("isles.ogg").volume(self.music / 100.0);
        if self.is_playing {
            frame.text_over(level.hero.head(1.7), &self.name).bold();
            for heart in 0..level.hearts {
                frame.image(
                    "heart.png",
                    Anchor::TopLeft.by(24.0 + 52.0 * heart as f32, 24.0),
                    48.0,
                    48.0,
                );
            }
            frame.text(Anchor::TopRight, format!("Gems {}", frame.score())).size(36.0).bold();
        }
        frame.theme(THEME);
        frame.fade(&self.fade, Color::WHITE);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        if pilot.fill("Name", "Robin") && pilot.tick() > 60 {
            pilot.click("Play");
        }
        if pilot.tick().is_multiple_of(50) {
            pilot.click("Next");
        }
        let (level, hero, here) = (&self.level, self.level.hero, self.level.hero.position);
        let standing = level.guards.iter().filter(|it| !it.1.is_playing(pilot, "fall"));
        let foe = standing.map(|it| it.0.position).find(|it| it.distance(here) < 3.0);
        let goal = pilot.assets().node(level.file(), "Goal").position - Vec3::Y * 0.5;
        let target = foe.or(level.gems.first().copied()).unwrap_or(goal);
        let corner = pilot.assets().paths(level.file(), PERSON).next(here, target);
        let needs_lift = corner.is_none() && target.y > here.y + 1.4 && hero.is_on_ground();
        let way = if needs_lift { level.lift.position } else { corner.unwrap_or(target) } - here;
        let heading = way.with_y(0.0).normalize_or_zero();
        let has_floor = |ahead: f32| {
            pilot
                .cast::<()>(Cast::ray(here + Vec3::Y + heading * ahead, Vec3::NEG_Y, 3.0))
                .is_some()
        };
        let waits = needs_lift && way.y > 0.4 && way.xz().length() < 2.6;
        let lands = !hero.is_on_ground() && hero.velocity.y < 0.0 && has_floor(-0.3);
        let leaps = corner.is_none() && !has_floor(0.5);
        if !waits && !lands {
            let tilt = vec2(way.dot(level.gaze.walk(1.0, 0.0)), way.dot(level.gaze.walk(0.0, 1.0)));
            pilot.sticks(tilt * 3.0, Vec2::ZERO);
            pilot.look(vec2(
                level.gaze.turn_needed(heading).x * 0.02 * way.xz().length().min(1.0),
                0.0,
            ));
        }
        for (wants, control) in
            [(leaps, JUMP), (foe.is_some_and(|it| it.distance(here) < 2.3), SLASH)]
        {
            if wants {
                pilot.tap(control);
            }
        }
    }
}

export_game!(Isles);
