//! Crypt Crawler: clear a generated dungeon of all that lives in it.
//!
//! This file holds the rules. `dungeon` splits the rooms and `floor` fills them, `hero`, `weapons`
//! and `shots` are the players' side, `enemy` and `crowd` the other, and `look` and `hud` draw it.

mod achievements;
mod autopilot;
mod controls;
mod crowd;
mod dungeon;
mod enemy;
mod floor;
mod hero;
mod hud;
mod look;
mod pickup;
mod shots;
mod tiles;
mod traces;
mod weapons;

use plugin_api::prelude::*;

use dungeon::Dungeon;
use enemy::{Enemy, Senses};
use floor::Floor;
use hero::Hero;
use pickup::Pickup;
use shots::Missile;
use traces::Traces;

/// Footsteps are heard from so many steps away.
const FOOTSTEP_NOISE_STEPS: u32 = 3;
/// When no enemy has woken or died for this long, the hero is heard a step further in each so many
/// ticks. So nobody has to search for the last ones, and nobody can hide.
const SILENCE_TICKS: u32 = 8 * TICKS_PER_SECOND;
const TICKS_PER_STEP_OF_SILENCE: u32 = 12;
const POINTS_PER_HEALTH: f32 = 5.0;

/// All that changes on a floor. The walls never do, and follow from its plan.
#[derive(Serialize, Deserialize)]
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
    quiet_ticks: u32,
    traces: Traces,
}

impl Game for Crypt {
    const INFO: Info = Info::new("Crypt Crawler")
        .about(
            "Fifty monsters, three guns and a dungeon that is never the same twice. Clear the \
             floor before they get their claws on you.",
        )
        .controls(controls::ALL)
        .achievements(achievements::ALL)
        .options(&[floor::NUMBER, floor::DIFFICULTY, floor::ENEMIES])
        .players(4)
        .mouse_look()
        .sticks();
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        let [number, difficulty, enemies] =
            [floor::NUMBER, floor::DIFFICULTY, floor::ENEMIES].map(|option| ctx.option(option));
        let floor = Floor::new(ctx.seed(), number, difficulty, enemies, ctx.players());
        let dungeon = floor.plan.dungeon(ctx.assets());
        let (heroes, enemies, pickups) = floor.populate(&dungeon, ctx.players());
        Self {
            seen: dungeon.in_sight(heroes[0].position, heroes[0].ahead()),
            floor,
            heroes,
            enemies,
            pickups,
            rockets: Vec::new(),
            fireballs: Vec::new(),
            quiet_ticks: 0,
            traces: Traces::default(),
        }
    }

    fn update(&mut self, ctx: &mut Context) {
        let dungeon = self.floor.plan.dungeon(ctx.assets());
        let noises: Vec<u32> =
            (0..self.heroes.len()).map(|player| self.play(ctx, &dungeon, player)).collect();
        self.fly_rockets(ctx, &dungeon.map);
        self.fly_fireballs(ctx, &dungeon.map);
        self.move_enemies(ctx, &dungeon, &noises);
        self.bury_enemies(ctx);
        if self.standing().next().is_none() {
            ctx.play("lost.ogg");
            ctx.lose();
        } else if self.enemies.is_empty() {
            for hero in self.standing() {
                ctx.add_score_for(hero.player, (hero.health * POINTS_PER_HEALTH).round() as i64);
            }
            ctx.play("won.ogg");
            ctx.win();
            self.award(ctx);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        let dungeon = self.floor.plan.dungeon(frame.assets());
        look::draw(frame, self, &dungeon);
        hud::draw(frame, self, &dungeon);
        frame.music("music.ogg").volume(0.55);
    }

    fn autopilot(&self, pilot: &mut Pilot) {
        autopilot::play(self, pilot);
    }
}

impl Crypt {
    /// For a floor that has been cleared.
    fn award(&self, ctx: &Context) {
        if ctx.option(floor::ENEMIES) < 50 {
            return;
        }
        ctx.award(achievements::CLEARED);
        if self.standing().any(|hero| hero.health >= hero::FULL_HEALTH) {
            ctx.award(achievements::UNHURT);
        }
        if self.floor.number == 9 {
            ctx.award(achievements::DEEPEST);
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
    fn play(&mut self, ctx: &mut Context, dungeon: &Dungeon, player: usize) -> u32 {
        let place = self.heroes[player].position;
        let is_helped =
            self.standing().any(|friend| friend.position.distance(place) < hero::HELPING_REACH);
        let others = self.standing().filter(|friend| friend.player != player);
        let jostle = others.map(|friend| self.heroes[player].jostled_by(friend)).sum();
        let hero = &mut self.heroes[player];
        hero.has_left = ctx.player(player).has_left();
        hero.turn(ctx);
        if !hero.is_standing() {
            hero.lie(ctx, is_helped);
            return 0;
        }
        hero.walk(ctx, dungeon, jostle);
        let footsteps = if hero.velocity.length() > 1.0 { FOOTSTEP_NOISE_STEPS } else { 0 };
        self.explore(ctx, dungeon, player);
        let Some(weapon) = self.heroes[player].arms.handle(ctx, player) else { return footsteps };
        self.fire(ctx, &dungeon.map, player, weapon);
        weapon.specs().noise_steps
    }

    fn explore(&mut self, ctx: &Context, dungeon: &Dungeon, player: usize) {
        let hero = &self.heroes[player];
        let in_sight = dungeon.in_sight(hero.position, hero.ahead());
        self.seen.iter_mut().zip(in_sight).for_each(|(seen, now)| *seen |= now);
        self.pickups.retain(|pickup| {
            !pickup.offer(ctx, &mut self.heroes[player]) || pickup.item.is_owed(&self.heroes)
        });
    }

    fn move_enemies(&mut self, ctx: &mut Context, dungeon: &Dungeon, noises: &[u32]) {
        let sleepers = |enemies: &[Enemy]| enemies.iter().filter(|enemy| !enemy.awake).count();
        let slept = sleepers(&self.enemies);
        let silence = self.quiet_ticks.saturating_sub(SILENCE_TICKS) / TICKS_PER_STEP_OF_SILENCE;
        let standing = self.heroes.iter().filter(|hero| hero.is_standing());
        let all: Vec<Senses> = standing
            .map(|hero| Senses {
                dungeon,
                hero,
                routes_to_hero: dungeon.routes_to(hero.position, ctx.assets()),
                noise_steps: noises[hero.player].max(silence),
                pace: self.floor.pace,
            })
            .collect();
        for enemy in &mut self.enemies {
            if let Some(senses) = enemy.quarry(&all)
                && enemy.act(ctx, senses)
            {
                let chest = senses.hero.eye().position - Vec3::Y * 0.3;
                self.fireballs.push(Missile::fireball(enemy.middle() + Vec3::Y * 0.4, chest));
                ctx.play("cast.ogg").caption("A fireball is cast").at(enemy.middle());
            }
        }
        crowd::keep_apart(&mut self.enemies, &dungeon.map, ctx.dt());
        self.quiet_ticks = if sleepers(&self.enemies) == slept { self.quiet_ticks + 1 } else { 0 };
    }

    /// Those that were shot dead score. Those that touch a hero burst, and hurt.
    fn bury_enemies(&mut self, ctx: &mut Context) {
        let standing: Vec<(usize, Vec2)> =
            self.standing().map(|hero| (hero.player, hero.position)).collect();
        let touched = |it: &Enemy| {
            let reach = hero::RADIUS + it.kind.build().radius;
            standing
                .iter()
                .find(|(_, place)| it.position.distance(*place) < reach)
                .map(|(player, _)| *player)
        };
        for enemy in self.enemies.extract_if(.., |it| it.health <= 0.0 || touched(it).is_some()) {
            self.quiet_ticks = 0;
            self.traces.death(ctx, &enemy);
            if let Some(player) = touched(&enemy).filter(|_| enemy.health > 0.0) {
                self.heroes[player].hurt(ctx, self.floor.damage, enemy.position);
            } else {
                ctx.add_score_for(enemy.attacker, enemy.kind.build().points);
                self.heroes[enemy.attacker].moments.kill = Some(ctx.time());
            }
        }
    }
}

export_game!(Crypt);
