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
const STACK: Vec3 = vec3(0.0, 0.0, -36.0);
/// The middle and the size of each. The bridge spans from Z = 0 to Z = -12.
const GROUND: [(Vec3, Vec3); 2] = [
    (vec3(0.0, -4.0, 12.0), vec3(26.0, 8.0, 24.0)),
    (vec3(0.0, -4.0, -32.0), vec3(30.0, 8.0, 40.0)),
];
const WALLS: [(Vec3, Vec3); 2] =
    [(vec3(-9.1, 1.5, -20.0), vec3(11.8, 3.0, 1.0)), (vec3(9.1, 1.5, -20.0), vec3(11.8, 3.0, 1.0))];

#[derive(Serialize, Deserialize)]
struct Yard {
    cars: Vec<Car>,
    crates: Vec<Body>,
    balls: Vec<Body>,
    planks: Vec<Body>,
    doors: [Body; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Thing {
    Scenery,
    Car,
    Crate,
    Ball,
}

fn parked(player: usize) -> Car {
    Car::at(vec3(2.8 * player as f32 - 1.4, 1.0, 9.0))
}

impl Yard {
    fn standing(&self) -> usize {
        self.crates.iter().filter(|it| it.position.y > 1.5).count()
    }
}

impl Game for Yard {
    const INFO: Info = Info::new("Physics")
        .about("Drive over the bridge, push through the gate, and knock the stack down.")
        .controls(&[FORWARD, BACK, LEFT, RIGHT, THROW])
        .players(2)
        .sticks();
    type Tag = Thing;

    fn start(ctx: &mut Context) -> Self {
        let spots =
            (0..5).flat_map(|row| (row..5).map(move |it| (it as f32 - row as f32 / 2.0, row)));
        Self {
            cars: (0..ctx.players()).map(parked).collect(),
            crates: spots
                .map(|(x, y)| Body::at(STACK + vec3(1.3 * (x - 2.0), 1.2 * y as f32 + 0.6, 0.0)))
                .collect(),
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
        if self.standing() == 0 {
            ctx.add_score((1000 - ctx.tick() as i64 / 6).max(0));
            ctx.win();
        }
    }

    fn physics(&mut self, world: &mut World<Thing>) {
        for (middle, size) in GROUND.into_iter().chain(WALLS) {
            world.cuboid(Thing::Scenery, middle, size);
        }
        for car in &mut self.cars {
            world.car(Thing::Car, car, CAR, 0.45).engine(10.0, 16.0);
        }
        for body in &mut self.crates {
            world.cube(Thing::Crate, body, 1.2).mass(4.0);
        }
        for ball in &mut self.balls {
            world.sphere(Thing::Ball, ball, 0.4).mass(8.0).bounce(0.5).swept();
        }
        for (door, side) in self.doors.iter_mut().zip([-1.0, 1.0]) {
            world.cuboid(Thing::Scenery, &mut *door, DOOR).mass(15.0);
            let edge = Vec3::X * side * 1.5;
            world
                .hinge((&*door, edge), vec3(3.0 * side, 1.4, -20.0), Vec3::Y)
                .limits(-1.5..=1.5)
                .spring(0.0, 60.0)
                .damping(50.0);
        }
        for plank in &mut self.planks {
            world.cuboid(Thing::Scenery, plank, PLANK).mass(40.0).damping(1.0, 1.0);
        }
        // The planks are a little too long for the gap, so the bridge sags.
        let (near, far) = (Vec3::Z * 0.752, Vec3::Z * -0.752);
        world.hinge((&self.planks[0], near), vec3(0.0, -0.15, 0.0), Vec3::X);
        world.hinge((&self.planks[7], far), vec3(0.0, -0.15, -12.0), Vec3::X);
        for pair in self.planks.windows(2) {
            world.hinge((&pair[0], far), (&pair[1], near), Vec3::X);
        }
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Thing>) {
        if hit.began && hit.speed > 2.0 && hit.me != Thing::Scenery {
            let pitch = if hit.me == Thing::Ball { 1.5 } else { 1.0 };
            ctx.play("thud.ogg").volume((hit.impulse / 60.0).min(1.0)).pitch(pitch).at(hit.point);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let own = self.cars[frame.viewer()];
        let level = Body { spin: own.spin * Vec3::Y, ..own.facing(own.forward().with_y(0.0)) };
        frame.camera(Camera::chase(level, 8.0, 4.2).avoid_walls());
        frame.sky(Sky::DAY.clouds(0.5));
        frame.haze(220.0);
        frame.plane(Vec3::Y * -5.0, 900.0, 900.0).color(Color::hex(0x1878b8)).gloss(0.7);
        for (middle, size) in GROUND {
            frame.cuboid(middle, size).texture("cobbles.jpg").tiled(3.0);
        }
        for (middle, size) in WALLS {
            frame.cuboid(middle, size).texture("bricks.jpg").tiled(2.0);
        }
        for (body, size) in
            self.planks.iter().map(|it| (it, PLANK)).chain(self.doors.iter().map(|it| (it, DOOR)))
        {
            frame.cuboid(body, size).texture("crate.jpg").tiled(1.5);
        }
        for x in [-2.9, 2.9] {
            let tops = Vec::from_iter(self.planks.iter().map(|it| it.point(vec3(x, 1.1, 0.0))));
            tops.iter().for_each(|top| {
                _ = frame.line(top, top.point(Vec3::Y * -1.1), 0.1).color(Color::BROWN)
            });
            tops.windows(2)
                .for_each(|two| _ = frame.line(two[0], two[1], 0.08).color(Color::hex(0xe8d5a8)));
        }
        self.crates.iter().for_each(|body| _ = frame.cube(body, 1.2).texture("crate.jpg"));
        self.balls
            .iter()
            .for_each(|ball| _ = frame.sphere(ball, 0.4).color(Color::GOLD).gloss(0.8));
        for (car, paint) in self.cars.iter().zip([Color::RED, Color::BLUE]) {
            frame.cuboid(car, CAR).color(paint).gloss(0.7);
            frame
                .cuboid(car.point(vec3(0.0, 0.5, 0.2)), vec3(1.4, 0.5, 1.4))
                .color(Color::hex(0x1c2a3a))
                .gloss(0.9);
            frame.cuboid(car.point(vec3(0.0, 0.8, 0.2)), vec3(1.5, 0.1, 1.5)).color(Color::WHITE);
            for wheel in car.wheels() {
                frame.cylinder(wheel, 0.45, 0.4).color(Color::hex(0x202024));
                frame.cuboid(wheel, vec3(0.4, 0.44, 0.4)).color(Color::WHITE);
            }
        }
        frame.text(Anchor::TopLeft, format!("Crates up {}", self.standing())).size(36.0).bold();
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        let car = self.cars[pilot.player()];
        let highest = self.crates.iter().max_by(|a, b| a.position.y.total_cmp(&b.position.y));
        let lane = car.position.with_x(2.4 * pilot.player() as f32 - 1.2) - Vec3::Z * 8.0;
        let goal = highest.filter(|_| car.position.z < -22.0).map_or(lane, |it| it.position);
        let way = (goal - car.position).normalize_or_zero();
        let is_ahead = way.dot(car.forward()) > 0.3;
        let steering = 3.0 * way.dot(car.right());
        pilot
            .sticks(if is_ahead { vec2(steering, 0.7) } else { vec2(-steering, -0.7) }, Vec2::ZERO);
        if is_ahead && car.position.z < -21.0 && pilot.tick().is_multiple_of(20) {
            pilot.tap(THROW);
        }
    }
}

export_game!(Yard);
