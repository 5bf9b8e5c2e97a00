//! Space Racer: laps of an asteroid circuit, in a ship that keeps its momentum.
//!
//! This file holds the rules. `ship` flies, `track` and `asteroids` lay out the circuit, `gates`
//! and `race` keep the order and the clock, and `look` and `hud` draw it all.

mod asteroids;
mod autopilot;
mod cameras;
mod controls;
mod gates;
mod hud;
mod look;
mod race;
mod racing_line;
mod ship;
mod track;

use plugin_api::prelude::*;

use cameras::View;
use race::Race;
use racing_line::RacingLine;
use ship::Helm;

const LAPS: GameOption = GameOption::number("laps", 1..=9, 3);

const POINTS_PER_GATE: i64 = 100;
/// The share of its speed that the ship keeps when it hits an asteroid.
const BOUNCINESS: f32 = 1.0 / 3.0;

/// All that changes during a race. The asteroids never do, so only their seed is here.
#[derive(Serialize, Deserialize)]
struct Racer {
    seed: u64,
    ship: Body,
    helm: Helm,
    race: Race,
    view: View,
    hits: u32,
}

#[derive(Clone, Copy)]
enum Thing {
    Ship,
    Asteroid,
}

impl Game for Racer {
    const INFO: Info = Info::new("Space Racer")
        .about(
            "Race through the gates of an asteroid circuit. Nothing slows you down in space, so \
             brake before each bend and thrust towards its middle.",
        )
        .controls(controls::ALL)
        .options(&[LAPS]);
    type Tag = Thing;

    fn start(ctx: &mut Context) -> Self {
        let ship = track::centre(0.0);
        Self {
            seed: ctx.seed(),
            ship,
            helm: Helm::default(),
            race: Race::new(ctx.option(LAPS) as usize, ship.position),
            view: View::Chase,
            hits: 0,
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        // The last tick's flight is judged now, because only now is it known where a hit ended it.
        let gates = self.race.follow(self.ship.position);
        ctx.add_score(POINTS_PER_GATE * gates as i64);
        if self.race.is_finished() {
            ctx.add_score(self.race.time_bonus());
            ctx.win();
            return;
        }
        self.race.tick();

        self.helm.fly(&mut self.ship, controls::read(ctx), ctx.dt());
        if ctx.pressed(controls::CAMERA) {
            self.view = self.view.next();
        }
    }

    fn colliders(&self, out: &mut Colliders<Thing>) {
        out.sphere(Thing::Ship, self.ship, ship::RADIUS).swept();
        out.cached(("asteroids", self.seed), |out| {
            for asteroid in asteroids::all(self.seed) {
                out.sphere(Thing::Asteroid, asteroid.position, asteroid.radius);
            }
        });
    }

    fn collide(&mut self, _: &mut Context, hit: Hit<Thing>) {
        if let (Thing::Ship, Thing::Asteroid) = (hit.me, hit.other) {
            self.ship.bounce(&hit, BOUNCINESS);
            self.helm.shield = 1.0;
            self.hits += 1;
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let ship = frame.predicted(self.ship);
        frame.camera(self.view.camera(&ship));
        look::space::draw(frame, ship.position);
        frame.cached(("circuit", self.seed), |frame| {
            look::rocks::draw(frame, &asteroids::all(self.seed));
            look::lane::draw(frame);
        });
        look::rings::draw(frame, &self.race);
        look::craft::draw(frame, &ship, &self.helm);
        hud::draw(frame, &self.race, &self.ship, self.view);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        let line = RacingLine::new(self.seed);
        controls::press(pilot, autopilot::steer(&self.ship, &self.helm, &line));
    }
}

export_game!(Racer);
