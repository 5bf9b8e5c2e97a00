//! Space Racer: laps of an asteroid circuit, in a ship that keeps its momentum.
//!
//! This file holds the rules. `circuit` lays out the track, `helm` flies a ship, `race` keeps its
//! gates and times, `computer` steers the rivals, and `look`, `hud` and `sound` show it all.

mod achievements;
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
const HARD: i32 = 2;

/// Rivals take only the places that players leave.
const GRID_PLACES: usize = 4;
const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
/// Once one player has finished, the others have this long.
const CLOSING_TICKS: u32 = 30 * TICKS_PER_SECOND;
const POINTS_PER_GATE: i64 = 100;
const POINTS_PER_RIVAL_BEATEN: i64 = 1000;

/// All that changes during a race. The circuit never does, so only its name and seed are here.
#[derive(Serialize, Deserialize)]
struct Racer {
    track: Track,
    laps: usize,
    /// Ticks until the start.
    countdown: u32,
    /// Ticks until the race is stopped.
    closing: Option<u32>,
    /// The players' ships come first.
    ships: Vec<Ship>,
    /// It flies only for a lone player.
    ghost: Ghost,
    /// One for each player.
    views: Vec<View>,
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
        .achievements(achievements::ALL)
        .options(&[TRACK, RIVALS, SKILL, LAPS])
        .players(GRID_PLACES)
        .sticks();
    type Tag = Thing;

    fn start(ctx: &mut Context) -> Self {
        let track = Track { number: ctx.option(TRACK) as usize, seed: ctx.seed() };
        let circuit = track.circuit(ctx.assets());
        let count = (ctx.players() + ctx.option(RIVALS) as usize).min(GRID_PLACES);
        Self {
            track,
            laps: ctx.option(LAPS) as usize,
            countdown: COUNTDOWN_TICKS,
            closing: None,
            // The players start at the back.
            ships: (0..count).rev().map(|slot| Ship::on_grid(&circuit, slot, count)).collect(),
            ghost: Ghost::of(track.lasting_name().and_then(|name| ctx.kept(name))),
            views: vec![View::Chase; ctx.players()],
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
        self.wave_flag(ctx);
        if !(0..ctx.players()).any(|player| is_racing(ctx, player)) {
            return;
        }
        for index in 0..self.ships.len() {
            // The computer takes over from a player who has finished or left.
            let orders = if is_racing(ctx, index) {
                controls::read(ctx.player(index))
            } else {
                computer::steer(
                    &self.ships,
                    index,
                    &circuit,
                    Skill::of_rival(ctx.option(SKILL), index),
                )
            };
            if orders.reset {
                ctx.play("reset.ogg").for_player(index);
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
        frame.camera(self.views[frame.viewer()].camera(frame, self.viewed(frame)));
        look::draw(frame, self, &circuit);
        hud::draw(frame, self, &circuit);
        sound::loops(frame, self);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        let (circuit, player) = (self.track.circuit(pilot.assets()), pilot.player());
        if !self.ships[player].helm.assist {
            pilot.tap(controls::ASSIST);
        }
        controls::press(pilot, computer::steer(&self.ships, player, &circuit, Skill::ACE));
    }
}

impl Racer {
    /// The ship of the player whose picture this is.
    fn viewed(&self, frame: &Frame) -> &Ship {
        &self.ships[frame.viewer()]
    }

    /// The ships' indices, from the leader back.
    fn standings(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.ships.len()).collect();
        order.sort_by(|a, b| self.ships[*a].race.compare(&self.ships[*b].race, self.laps));
        order
    }

    /// From 1.
    fn place(&self, ship: usize) -> usize {
        1 + self.standings().iter().take_while(|index| **index != ship).count()
    }

    fn flip_switches(&mut self, ctx: &Context) {
        for (player, (view, ship)) in self.views.iter_mut().zip(&mut self.ships).enumerate() {
            if ctx.player(player).pressed(controls::CAMERA) {
                *view = view.next();
            }
            if !is_racing(ctx, player) {
                ship.helm.assist = true;
            } else if ctx.player(player).pressed(controls::ASSIST) {
                ship.helm.assist ^= true;
                ctx.play("switch.ogg")
                    .pitch(if ship.helm.assist { 1.0 } else { 0.7 })
                    .for_player(player);
            }
        }
    }

    fn judge(&mut self, ctx: &mut Context, circuit: &circuit::Circuit) {
        let is_alone = ctx.players() == 1;
        for (index, Ship { race, body, .. }) in self.ships.iter_mut().enumerate() {
            while let Some(passage) = race.follow(body.position, circuit, self.laps) {
                if is_racing(ctx, index) {
                    ctx.add_score_for(index, POINTS_PER_GATE);
                    sound::gate(ctx, index, passage, circuit.gates.len());
                    let record =
                        is_alone.then(|| self.ghost.pass(passage, body.position)).flatten();
                    if let Some((name, lap)) = self.track.lasting_name().zip(record) {
                        ctx.keep(name, lap);
                    }
                }
            }
        }
        if is_alone {
            self.ghost.record(self.ships[0].race.ticks, self.ships[0].body.position);
        }
    }

    /// Any place but the last wins, and so does a race against the clock alone.
    fn wave_flag(&mut self, ctx: &mut Context) {
        self.closing = self.closing.map(|ticks| ticks.saturating_sub(1));
        for player in 0..ctx.players() {
            let (race, beaten) =
                (&self.ships[player].race, || self.ships.len() - self.place(player));
            let has_won = match race.is_finished(self.laps) {
                _ if !is_racing(ctx, player) => continue,
                false if self.closing != Some(0) => continue,
                false => false,
                true => {
                    award_finish(ctx, beaten());
                    ctx.add_score_for(
                        player,
                        race.time_bonus() + POINTS_PER_RIVAL_BEATEN * beaten() as i64,
                    );
                    beaten() > 0 || self.ships.len() == 1
                }
            };
            ctx.play(if has_won { "won.ogg" } else { "lost.ogg" }).for_player(player);
            ctx.finish(player, if has_won { Outcome::Won } else { Outcome::Lost });
            self.closing.get_or_insert(CLOSING_TICKS);
        }
    }
}

fn award_finish(ctx: &Context, beaten: usize) {
    ctx.award(achievements::FINISH);
    if beaten == GRID_PLACES - 1 {
        ctx.award(achievements::FIRST);
        if ctx.option(SKILL) == HARD && ctx.players() < GRID_PLACES {
            ctx.award(achievements::ACE);
        }
    }
}

/// Whether a player still flies this ship.
fn is_racing(ctx: &Context, ship: usize) -> bool {
    ship < ctx.players() && ctx.outcome_of(ship) == Outcome::Playing
}

export_game!(Racer);
