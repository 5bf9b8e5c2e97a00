//! Drive over the rope bridge, push through the gate, and knock the stack down.

use plugin_api::physics::*;
use plugin_api::prelude::*;

const LEFT: Control = Control::new("left").key(Key::A).pad(Pad::Left);
const RIGHT: Control = Control::new("right").key(Key::D).pad(Pad::Right);
const BACK: Control = Control::new("back").key(Key::S).pad(Pad::Down);
const FORWARD: Control = Control::new("forward").key(Key::W).pad(Pad::Up);
const THROW: Control = Control::new("throw").key(Key::Space).pad(Pad::South).help("Throw a ball");

const CAR: Vec3 = vec3(1.7, 0.6, 3.2);
const PLANK: Vec3 = vec3(6.0, 0.25, 1.3);
const DOOR: Vec3 = vec3(2.9, 2.4, 0.2);
/// The middle, the size and the texture of each block. The bridge spans from Z = 0 to Z = -12.
const BLOCKS: [(Vec3, Vec3, &str); 4] = [
    (vec3(0.0, -4.0, 12.0), vec3(26.0, 8.0, 24.0), "cobbles.jpg"),
    (vec3(0.0, -4.0, -32.0), vec3(30.0, 8.0, 40.0), "cobbles.jpg"),
    (vec3(-9.1, 1.5, -20.0), vec3(11.8, 3.0, 1.0), "bricks.jpg"),
    (vec3(9.1, 1.5, -20.0), vec3(11.8, 3.0, 1.0), "bricks.jpg"),
];

#[derive(Serialize, Deserialize)]
struct Yard {
    cars: Vec<Car>,
    crates: Vec<Body>,
    balls: Vec<Body>,
    planks: Vec<Body>,
    doors: [Body; 2],
}

fn parked(player: usize) -> Car {
    Car::at(vec3(2.8 * player as f32 - 1.4, 1.0, 9.0))
}

impl Game for Yard {
    const INFO: Info = Info::new("Physics")
        .about("Drive over the bridge, push through the gate, and knock the stack down.")
        .controls(&[FORWARD, BACK, LEFT, RIGHT, THROW])
        .players(2)
        .sticks();
    type Tag = &'static str;

    fn start(ctx: &mut Context) -> Self {
        let place = |x: f32, y: f32| Body::at(vec3(1.3 * x - 0.65 * y - 2.6, 1.2 * y + 0.6, -36.0));
        Self {
            cars: (0..ctx.players()).map(parked).collect(),
            crates: (0..5).flat_map(|y| (y..5).map(move |x| place(x as f32, y as f32))).collect(),
            balls: Vec::new(),
            planks: (0..8).map(|it| Body::at(vec3(0.0, -0.15, -0.75 - 1.5 * it as f32))).collect(),
            doors: [-1.5, 1.5].map(|x| Body::at(vec3(x, 1.4, -20.0))),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        for (player, car) in self.cars.iter_mut().enumerate() {
            let wish = ctx.player(player).steering([LEFT, RIGHT, BACK, FORWARD]);
            car.drive(wish.y, wish.x);
            if ctx.player(player).pressed(THROW) {
                let velocity = car.velocity + car.forward() * 18.0 + Vec3::Y * 4.0;
                self.balls.push(car.point(vec3(0.0, 1.2, -1.2)).moving(velocity));
            }
            if car.position.y < -7.0 || car.up().y < 0.3 && car.velocity.length() < 0.5 {
                *car = parked(player);
            }
        }
        // What is no longer listed is gone from the world.
        self.balls.drain(..self.balls.len().saturating_sub(12));
        self.crates.retain(|it| it.position.y > -9.0);
        if self.crates.iter().all(|it| it.position.y < 1.5) {
            ctx.win();
        }
    }

    fn physics(&mut self, world: &mut World<Self::Tag>) {
        for (middle, size, _) in BLOCKS {
            world.cuboid("block", middle, size);
        }
        for car in &mut self.cars {
            world.car("car", car, CAR, 0.45).engine(10.0, 16.0);
        }
        for body in &mut self.crates {
            world.cube("crate", body, 1.2).mass(4.0);
        }
        for ball in &mut self.balls {
            world.sphere("ball", ball, 0.4).mass(8.0).bounce(0.5).swept();
        }
        for (door, side) in self.doors.iter_mut().zip([Vec3::NEG_X, Vec3::X]) {
            world.cuboid("door", &mut *door, DOOR).mass(15.0);
            let (edge, post) = ((&*door, side * 1.5), side * 3.0 + vec3(0.0, 1.4, -20.0));
            world.hinge(edge, post, Vec3::Y).limits(-1.5..=1.5).spring(0.0, 60.0).damping(50.0);
        }
        for plank in &mut self.planks {
            world.cuboid("plank", plank, PLANK).mass(40.0).damping(1.0, 1.0);
        }
        // The planks are a little too long for the gap, so the bridge sags.
        let (near, far) = (Vec3::Z * 0.752, Vec3::Z * -0.752);
        world.hinge((&self.planks[0], near), vec3(0.0, -0.15, 0.0), Vec3::X);
        world.hinge((&self.planks[7], far), vec3(0.0, -0.15, -12.0), Vec3::X);
        for pair in self.planks.windows(2) {
            world.hinge((&pair[0], far), (&pair[1], near), Vec3::X);
        }
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Self::Tag>) {
        if hit.began && hit.speed > 2.0 && hit.me != "block" {
            ctx.play("thud.ogg").volume((hit.impulse / 60.0).min(1.0)).at(hit.point);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let own = self.cars[frame.viewer()];
        let level = Body { spin: own.spin * Vec3::Y, ..own.facing(own.forward().with_y(0.0)) };
        frame.camera(Camera::chase(level, 8.0, 4.2).avoid_walls());
        frame.sky(Sky::DAY.clouds(0.5));
        frame.haze(220.0);
        frame.plane(Vec3::Y * -5.0, 900.0, 900.0).color(Color::hex(0x1878b8)).gloss(0.7);
        for (middle, size, texture) in BLOCKS {
            frame.cuboid(middle, size).texture(texture).tiled(3.0);
        }
        let wood = [(&*self.planks, PLANK), (&self.doors, DOOR), (&self.crates, Vec3::splat(1.2))];
        for (bodies, size) in wood {
            bodies.iter().for_each(|body| _ = frame.cuboid(body, size).texture("crate.jpg"));
        }
        for (plank, next) in self.planks.iter().zip(&self.planks[1..]) {
            for post in [vec3(-2.9, 1.1, 0.0), vec3(2.9, 1.1, 0.0)] {
                frame.line(plank.point(post), next.point(post), 0.08).color(Color::hex(0xe8d5a8));
                frame.cylinder(plank.point(post.with_y(0.6)), 0.06, 1.1).color(Color::BROWN);
            }
        }
        for ball in &self.balls {
            frame.sphere(ball, 0.4).color(Color::GOLD).gloss(0.8);
        }
        for (car, paint) in self.cars.iter().zip([Color::RED, Color::BLUE]) {
            let cabin = car.point(vec3(0.0, 0.5, 0.2));
            frame.cuboid(car, CAR).color(paint).gloss(0.7);
            frame.cuboid(cabin, vec3(1.4, 0.5, 1.4)).color(Color::hex(0x1c2a3a)).gloss(0.9);
            frame.cuboid(cabin, vec3(1.5, 0.1, 1.5)).offset(Vec3::Y * 0.3).color(Color::WHITE);
            for wheel in car.wheels() {
                frame.cylinder(wheel, 0.45, 0.4).color(Color::hex(0x202024));
                frame.cube(wheel, 0.42).color(Color::WHITE);
            }
        }
        let standing = self.crates.iter().filter(|it| it.position.y > 1.5).count();
        frame.text(Anchor::TopLeft, format!("Crates up {standing}")).size(36.0).bold();
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        let car = self.cars[pilot.player()];
        let highest = self.crates.iter().max_by(|a, b| a.position.y.total_cmp(&b.position.y));
        let lane = parked(pilot.player()).position.with_z(car.position.z - 8.0);
        let goal = highest.filter(|_| car.position.z < -22.0).map_or(lane, |it| it.position);
        let way = (goal - car.position).normalize_or_zero();
        let wants_run_up = pilot.tick() > 400 && pilot.tick() % 240 < 90;
        let gear = if way.dot(car.forward()) > 0.3 && !wants_run_up { 1.0 } else { -1.0 };
        pilot.sticks(vec2(3.0 * way.dot(car.right()), 0.7) * gear, Vec2::ZERO);
        if gear > 0.0 && car.position.z < -21.0 && pilot.tick().is_multiple_of(20) {
            pilot.tap(THROW);
        }
    }
}

export_game!(Yard);
