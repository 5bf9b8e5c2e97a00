//! Crypt Crawler: fight down through nine floors, or clear one that is never the same twice.
//!
//! This file holds the rules that the two modes share, and `campaign` and `classic` hold their own.
//! `level` reads the campaign's floors, and `dungeon` and `floor` make a classic one. `hero`,
//! `weapons` and `shots` are the players' side, `enemy` the other, and `look` and `hud` draw it
//! all.

mod achievements;
mod autopilot;
mod campaign;
mod classic;
mod controls;
mod crowd;
mod dungeon;
mod enemy;
mod floor;
mod hero;
mod hud;
mod kinds;
mod level;
mod look;
mod options;
mod pickup;
mod shots;
mod site;
mod theme;
mod tiles;
mod traces;
mod weapons;

use plugin_api::physics::World;
use plugin_api::prelude::*;

use campaign::Descent;
use enemy::Enemy;
use floor::Floor;
use hero::Hero;
use level::Level;
use pickup::Pickup;
use shots::Missile;
use site::{Site, Thing};
use traces::Traces;

/// Footsteps are heard from so many steps away.
const FOOTSTEP_NOISE_STEPS: u32 = 3;

/// All that changes on a floor. The walls never do, and follow from its plan or its file.
#[derive(Serialize, Deserialize, Default)]
struct Crypt {
    floor: Floor,
    /// One for each player.
    heroes: Vec<Hero>,
    enemies: Vec<Enemy>,
    pickups: Vec<Pickup>,
    rockets: Vec<Missile>,
    fireballs: Vec<Missile>,
    /// For each room, whether it is on the map.
    seen: Vec<bool>,
    /// How long it is since the heroes last got anywhere.
    quiet_ticks: u32,
    traces: Traces,
    /// In classic there is none.
    campaign: Option<Descent>,
}

impl Game for Crypt {
    const INFO: Info = Info::new("Crypt Crawler")
        .about(
            "Nine floors, five guns and three bosses lie between the gate and the Ash King. Or \
             clear a dungeon that is never the same twice.",
        )
        .controls(controls::ALL)
        .achievements(achievements::ALL)
        .options(options::ALL)
        .players(4)
        .mouse_look()
        .sticks();
    type Tag = Thing;

    fn start(ctx: &mut Context) -> Self {
        match ctx.option(options::MODE) {
            options::CAMPAIGN => Self::start_descent(ctx),
            _ => Self::start_dungeon(ctx),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        for hero in &mut self.heroes {
            hero.has_left = ctx.player(hero.player).has_left();
        }
        if self.rest_between_floors(ctx) {
            return;
        }
        let site = self.site(ctx.assets());
        let noises: Vec<u32> =
            (0..self.heroes.len()).map(|player| self.play(ctx, &site, player)).collect();
        self.fly_rockets(ctx, &site);
        self.fly_fireballs(ctx, &site);
        match &site {
            Site::Dungeon(dungeon) => self.update_dungeon(ctx, dungeon, &noises),
            Site::Level(level) => self.update_descent(ctx, level, &noises),
        }
        if self.standing().next().is_none() {
            ctx.play("lost.ogg");
            ctx.lose();
        }
    }

    fn physics(&mut self, world: &mut World<Thing>) {
        self.list_solids(world);
    }

    fn draw(&self, frame: &mut Frame) {
        let site = self.site(frame.assets());
        look::draw(frame, self, &site);
        hud::draw(frame, self, &site);
        let music = match &site {
            _ if self.boss().is_some() => "music-boss.ogg",
            Site::Level(level) if level.region == level::Region::Caverns => "music-caverns.ogg",
            _ => "music.ogg",
        };
        frame.music(music).volume(0.55);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        autopilot::play(self, pilot);
    }
}

impl Crypt {
    fn site(&self, assets: &Assets) -> Site {
        match self.campaign {
            Some(_) => Site::Level(Level::load(assets, self.floor.number)),
            None => Site::Dungeon(self.floor.plan.dungeon(assets)),
        }
    }

    fn standing(&self) -> impl Iterator<Item = &Hero> {
        self.heroes.iter().filter(|hero| hero.is_standing())
    }

    /// The hero of the player whose picture this is.
    fn viewed(&self, frame: &Frame) -> &Hero {
        &self.heroes[frame.viewer()]
    }

    /// The others who are still in the game.
    fn friends(&self, frame: &Frame) -> impl Iterator<Item = &Hero> {
        self.heroes.iter().filter(|hero| hero.player != frame.viewer() && !hero.has_left)
    }

    /// One hero's tick. Returns from how many steps away it is heard.
    fn play(&mut self, ctx: &mut Context, site: &Site, player: usize) -> u32 {
        let place = self.heroes[player].feet().position;
        let is_helped = self
            .standing()
            .any(|friend| friend.feet().position.distance(place) < hero::HELPING_REACH);
        let others = self.standing().filter(|friend| friend.player != player);
        let jostle = others.map(|friend| self.heroes[player].jostled_by(friend)).sum();
        let hero = &mut self.heroes[player];
        hero.turn(ctx);
        hero.walk(ctx, site, jostle);
        if !hero.is_standing() {
            hero.lie(ctx, is_helped);
            return 0;
        }
        let footsteps = if hero.velocity.length() > 1.0 { FOOTSTEP_NOISE_STEPS } else { 0 };
        self.explore(ctx, site, player);
        let Some(weapon) = self.heroes[player].pull_trigger(ctx) else { return footsteps };
        self.fire(ctx, site, player, weapon);
        weapon.specs().noise_steps
    }

    /// Puts what a hero sees on the map, and gives it what it walks over.
    fn explore(&mut self, ctx: &mut Context, site: &Site, player: usize) {
        let hero = &self.heroes[player];
        match site {
            Site::Dungeon(dungeon) => {
                let in_sight = dungeon.in_sight(hero.position, hero.ahead());
                self.seen.iter_mut().zip(in_sight).for_each(|(seen, now)| *seen |= now);
            }
            Site::Level(level) => self.map_rooms(ctx, level, player),
        }
        self.pickups.retain(|pickup| {
            !pickup.offer(ctx, &mut self.heroes[player]) || pickup.item.is_owed(&self.heroes)
        });
    }

    /// Gives a kill to whoever struck last.
    fn credit(&mut self, ctx: &mut Context, enemy: &Enemy) {
        ctx.add_score_for(enemy.attacker, enemy.kind.build().points);
        self.heroes[enemy.attacker].moments.kill = Some(ctx.time());
    }
}

export_game!(Crypt);
