//! Space Racer: laps of an asteroid circuit, in a ship that keeps its momentum.
//!
//! This file holds the rules. `circuit` lays out the track, `helm` flies a ship, `race` keeps its
//! gates and times, `computer` steers the rivals, and `look`, `hud` and `sound` show it all.

mod cameras;
mod circuit;
mod computer;
mod controls;
mod ghost;
mod helm;
mod hud;
mod look;
mod race;
mod ship;
mod sound;

use plugin_api::prelude::*;

use cameras::View;
use circuit::Track;
use computer::Skill;
use ghost::Ghost;
use ship::Ship;

const TRACK: GameOption = GameOption::choice("track", Track::NAMES, 0);
const LAPS: GameOption = GameOption::number("laps", 1..=9, 3);
const RIVALS: GameOption = GameOption::number("rivals", 0..=3, 3);
const SKILL: GameOption = GameOption::choice("skill", &["easy", "normal", "hard"], 1);

/// The player's index among the ships.
const PLAYER: usize = 0;
const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
const POINTS_PER_GATE: i64 = 100;
const POINTS_PER_RIVAL_BEATEN: i64 = 1000;

/// All that changes during a race. The circuit never does, so only its name and seed are here.
#[derive(Serialize, Deserialize)]
struct Racer {
    track: Track,
    laps: usize,
    /// Ticks until the start.
    countdown: u32,
    ships: Vec<Ship>,
    ghost: Ghost,
    view: View,
    sparks: Bursts,
}

#[derive(Clone, Copy)]
enum Thing {
    Ship(usize),
    Asteroid,
}

impl Game for Racer {
    const INFO: Info = Info::new("Space Racer")
        .about(
            "Race three rivals through the gates of an asteroid circuit. Nothing slows you down \
             in space, so brake before each bend.",
        )
        .controls(controls::ALL)
        .options(&[TRACK, RIVALS, SKILL, LAPS])
        .sticks();
    type Tag = Thing;

    fn start(ctx: &mut Context) -> Self {
        let track = Track { number: ctx.option(TRACK) as usize, seed: ctx.seed() };
        let (circuit, count) = (track.circuit(ctx.assets()), 1 + ctx.option(RIVALS) as usize);
        Self {
            track,
            laps: ctx.option(LAPS) as usize,
            countdown: COUNTDOWN_TICKS,
            // The player starts at the back.
            ships: (0..count).rev().map(|slot| Ship::on_grid(&circuit, slot, count)).collect(),
            ghost: Ghost::of(track.lasting_name().and_then(|name| ctx.kept(name))),
            view: View::Chase,
            sparks: Bursts::default(),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.flip_switches(ctx);
        if self.countdown > 0 {
            sound::count_down(ctx, self.countdown);
            self.countdown -= 1;
            return;
        }
        let circuit = self.track.circuit(ctx.assets());
        // The last tick's flight is judged now, because only now is it known where a hit ended it.
        self.judge(ctx, &circuit);
        if self.player().race.is_finished(self.laps) {
            return self.finish(ctx);
        }
        for index in 0..self.ships.len() {
            let orders = match index {
                PLAYER => controls::read(ctx),
                _ => computer::steer(
                    &self.ships,
                    index,
                    &circuit,
                    Skill::of_rival(ctx.option(SKILL), index),
                ),
            };
            if orders.reset && index == PLAYER {
                ctx.play("reset.ogg");
            }
            self.ships[index].obey(orders, &circuit, self.laps, ctx.dt());
        }
    }

    fn colliders(&self, out: &mut Colliders<Thing>) {
        for (index, ship) in self.ships.iter().enumerate() {
            out.sphere(Thing::Ship(index), ship.body, ship::RADIUS).swept();
        }
        out.cached(self.track, |out| {
            for asteroid in &self.track.circuit(out.assets()).asteroids {
                out.sphere(Thing::Asteroid, asteroid.position, asteroid.radius);
            }
        });
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Thing>) {
        let Thing::Ship(index) = hit.me else { return };
        let (file, force) = match hit.other {
            Thing::Asteroid => ("hit.ogg", self.ships[index].crash(&hit)),
            Thing::Ship(other) => {
                self.ships[index].body.position += hit.escape;
                // Each contact comes from both sides, and the two must exchange speed only once.
                match self.ships.get_disjoint_mut([index, other]) {
                    Ok([a, b]) if index < other => ("bump.ogg", ship::bump(a, b, hit.normal)),
                    _ => return,
                }
            }
        };
        sound::knock(ctx, file, hit.point, force);
        if force > ship::SCRAPE {
            self.sparks.add_along(ctx, hit.point, hit.normal);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let circuit = self.track.circuit(frame.assets());
        frame.camera(self.view.camera(frame, self.player()));
        look::draw(frame, self, &circuit);
        hud::draw(frame, self, &circuit);
        sound::loops(frame, self);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        let circuit = self.track.circuit(pilot.assets());
        if !self.player().helm.assist {
            pilot.tap(controls::ASSIST);
        }
        controls::press(pilot, computer::steer(&self.ships, PLAYER, &circuit, Skill::ACE));
    }
}

impl Racer {
    fn player(&self) -> &Ship {
        &self.ships[PLAYER]
    }

    /// The ships' indices, from the leader back.
    fn standings(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.ships.len()).collect();
        order.sort_by(|a, b| self.ships[*a].race.compare(&self.ships[*b].race, self.laps));
        order
    }

    /// The player's, from 1.
    fn place(&self) -> usize {
        1 + self.standings().iter().take_while(|index| **index != PLAYER).count()
    }

    fn flip_switches(&mut self, ctx: &Context) {
        if ctx.pressed(controls::CAMERA) {
            self.view = self.view.next();
        }
        if ctx.pressed(controls::ASSIST) {
            let helm = &mut self.ships[PLAYER].helm;
            helm.assist ^= true;
            ctx.play("switch.ogg").pitch(if helm.assist { 1.0 } else { 0.7 });
        }
    }

    fn judge(&mut self, ctx: &mut Context, circuit: &circuit::Circuit) {
        for (index, Ship { race, body, .. }) in self.ships.iter_mut().enumerate() {
            while let Some(passage) = race.follow(body.position, circuit, self.laps) {
                if index == PLAYER {
                    ctx.add_score(POINTS_PER_GATE);
                    let record = self.ghost.pass(passage, body.position);
                    if let Some((name, lap)) = self.track.lasting_name().zip(record) {
                        ctx.keep(name, lap);
                    }
                    sound::gate(ctx, passage, circuit.gates.len());
                }
            }
        }
        let player = &self.ships[PLAYER];
        self.ghost.record(player.race.ticks, player.body.position);
    }

    /// Any place but the last wins, and so does a race against the clock alone.
    fn finish(&mut self, ctx: &mut Context) {
        let beaten = self.ships.len() - self.place();
        ctx.add_score(self.player().race.time_bonus() + POINTS_PER_RIVAL_BEATEN * beaten as i64);
        let has_won = beaten > 0 || self.ships.len() == 1;
        ctx.play(if has_won { "won.ogg" } else { "lost.ogg" });
        if has_won { ctx.win() } else { ctx.lose() }
    }
}

export_game!(Racer);
