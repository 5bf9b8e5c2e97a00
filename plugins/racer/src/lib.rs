//! Space Racer: laps of a circuit in space, in a ship that keeps its momentum.
//!
//! This file holds the order of play. `circuit` lays out the track, `helm` flies a ship, `flag`
//! judges the race, and `computer` steers the rivals. In the campaign a track also has a `course`,
//! whose rules are `stunts` and `boost`. `look`, `hud` and `sound` show it all.

mod achievements;
mod boost;
mod cameras;
mod campaign;
mod circuit;
mod computer;
mod controls;
mod course;
mod flag;
mod ghost;
mod handling;
mod helm;
mod hud;
mod knocks;
mod look;
mod options;
mod race;
mod ship;
mod sound;
mod stunts;

use plugin_api::prelude::*;

use cameras::View;
use campaign::school::{self, Pupil};
use campaign::{Campaign, Stage};
use circuit::{Circuit, Track};
use computer::tactics::{self, Tactics};
use computer::{Skill, clumsy};
use ghost::Ghost;
use handling::Craft;
use helm::Orders;
use ship::Ship;

/// Rivals take only the places that players leave.
const GRID_PLACES: usize = 4;
const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;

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
    campaign: Option<Campaign>,
    /// The time at the end of this tick, which says where the hazards are.
    seconds: f32,
}

#[derive(Clone, Copy)]
enum Thing {
    Ship(usize),
    Asteroid,
    Wall,
    Hazard(usize),
}

impl Game for Racer {
    const INFO: Info = Info::new("Space Racer")
        .about(
            "Race three rivals past wrecks, moons and a burning sun. Drift round the bends and \
             shave the rocks to earn boost, and win cups for new ships.",
        )
        .controls(controls::ALL)
        .achievements(achievements::ALL)
        .options(options::ALL)
        .players(GRID_PLACES)
        .sticks();
    type Tag = Thing;

    fn start(ctx: &mut Context) -> Self {
        let is_campaign = ctx.option(options::MODE) == options::CAMPAIGN;
        let stage = is_campaign.then(|| Stage(ctx.option(options::LEVEL) as usize));
        let track = Track { number: ctx.option(options::TRACK) as usize, seed: ctx.seed(), stage };
        let (circuit, mut campaign) =
            (track.circuit(ctx.assets()), stage.map(|stage| Campaign::new(ctx, stage)));
        let is_school = campaign.as_ref().is_some_and(Campaign::is_school);
        let (rivals, laps) = match &circuit.course {
            Some(_) if is_school => (1, school::LAPS),
            Some(course) => (GRID_PLACES, course.plan.laps),
            None => (ctx.option(options::RIVALS) as usize, ctx.option(options::LAPS) as usize),
        };
        let count = (ctx.players() + rivals).min(GRID_PLACES);
        // The players start at the back.
        let mut ships: Vec<Ship> =
            (0..count).rev().map(|slot| Ship::on_grid(&circuit, slot, count)).collect();
        if let Some(campaign) = &mut campaign {
            campaign.hand_out_ships(&mut ships, Craft::ALL[ctx.option(options::SHIP) as usize]);
        }
        Self {
            track,
            laps,
            countdown: COUNTDOWN_TICKS,
            closing: is_school.then_some(school::OPEN_TICKS),
            ships,
            ghost: Ghost::of(track.lasting_name().and_then(|name| ctx.kept(name))),
            views: vec![View::Chase; ctx.players()],
            sparks: Bursts::default(),
            campaign,
            seconds: 0.0,
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        self.seconds = ctx.time() + ctx.dt();
        if self.campaign.as_mut().is_some_and(|it| it.choose_ships(ctx, &mut self.ships)) {
            return;
        }
        self.flip_switches(ctx);
        if self.countdown > 0 {
            sound::count_down(ctx, self.countdown);
            self.countdown -= 1;
            return;
        }
        let circuit = self.track.circuit(ctx.assets());
        // The last tick's flight is judged now, because only now is it known where a hit ended it.
        self.count_gates(ctx, &circuit);
        if let Some(campaign) = &mut self.campaign {
            campaign.oversee(ctx, &mut self.ships, &circuit, self.laps);
        }
        self.wave_flag(ctx, &circuit);
        if (0..ctx.players()).any(|player| is_racing(ctx, player)) {
            (0..self.ships.len()).for_each(|index| self.fly(ctx, &circuit, index));
        }
    }

    fn colliders(&self, out: &mut Colliders<Thing>) {
        let circuit = self.track.circuit(out.assets());
        for (index, ship) in self.ships.iter().enumerate() {
            out.sphere(Thing::Ship(index), ship.body, ship::RADIUS).swept();
        }
        out.cached(self.track, |out| match &circuit.course {
            Some(course) => course.add_walls(out, Thing::Wall),
            None => circuit.asteroids.iter().for_each(|asteroid| {
                out.sphere(Thing::Asteroid, asteroid.position, asteroid.radius);
            }),
        });
        for (index, hazard) in circuit.course.iter().flat_map(|it| &it.hazards).enumerate() {
            hazard.add_collider(out, Thing::Hazard(index), self.seconds);
        }
    }

    fn collide(&mut self, ctx: &mut Context, hit: Hit<Thing>) {
        if let Thing::Ship(index) = hit.me {
            self.knock(ctx, index, &hit);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let circuit = self.track.circuit(frame.assets());
        frame.camera(cameras::camera(frame, self));
        look::draw(frame, self, &circuit);
        hud::draw(frame, self, &circuit);
        sound::loops(frame, self);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        let (circuit, player) = (self.track.circuit(pilot.assets()), pilot.player());
        if pilot.click(campaign::LAUNCH) {
            return;
        }
        if !self.ships[player].helm.assist {
            pilot.tap(controls::ASSIST);
        }
        let decide = |tactics: Tactics| match &circuit.course {
            Some(course) => {
                let tactics = self.pupil(player).map_or(tactics, |pupil| pupil.tactics(tactics));
                tactics::steer(&self.ships, player, &circuit, course, tactics, self.seconds)
            }
            None => computer::steer(&self.ships, player, &circuit, Skill::ACE),
        };
        let orders = match pilot.option(options::PILOT) {
            options::CLUMSY => clumsy::steer(pilot, decide),
            _ => decide(Tactics::ACE),
        };
        controls::press(pilot, orders);
    }
}

impl Racer {
    /// The ship of the player whose picture this is.
    fn viewed(&self, frame: &Frame) -> &Ship {
        &self.ships[frame.viewer()]
    }

    /// A player's lessons, in the flight school.
    fn pupil(&self, player: usize) -> Option<&Pupil> {
        self.campaign.as_ref()?.pupils.get(player)
    }

    fn is_in_hangar(&self) -> bool {
        self.campaign.as_ref().is_some_and(|campaign| campaign.in_hangar.contains(&true))
    }

    fn fly(&mut self, ctx: &Context, circuit: &Circuit, index: usize) {
        // The computer takes over from a player who has finished or left.
        let orders = match is_racing(ctx, index) {
            true => controls::read(ctx.player(index)),
            false => self.rival_orders(ctx, circuit, index),
        };
        let ship = &mut self.ships[index];
        ship.keep_time(self.laps);
        match &circuit.course {
            _ if orders.reset => ship.go_back(ctx, index, circuit),
            Some(course) => stunts::fly(ctx, &mut self.ships, index, orders, circuit, course),
            None => ship.helm.fly(&mut ship.body, orders, &handling::CLASSIC, None, ctx.dt()),
        }
    }

    fn rival_orders(&self, ctx: &Context, circuit: &Circuit, index: usize) -> Orders {
        let Some(course) = &circuit.course else {
            let skill = Skill::of_rival(ctx.option(options::SKILL), index);
            return computer::steer(&self.ships, index, circuit, skill);
        };
        let tactics = if self.pupil(0).is_some() { Tactics::ACE } else { Tactics::of_rival(index) };
        tactics::steer(&self.ships, index, circuit, course, tactics, self.seconds)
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
}

/// Whether a player still flies this ship.
fn is_racing(ctx: &Context, ship: usize) -> bool {
    ship < ctx.players() && ctx.outcome_of(ship) == Outcome::Playing
}

export_game!(Racer);
