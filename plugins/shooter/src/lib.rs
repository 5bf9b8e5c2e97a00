//! Crypt Crawler: clear a generated dungeon of all that lives in it.
//!
//! This file holds the rules. `dungeon` splits the rooms and `floor` fills them, `hero`, `weapons`
//! and `shots` are the player's side, `enemy` and `crowd` the other, and `look` and `hud` draw it.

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
const FOOTSTEP_NOISE_STEPS: u16 = 3;
/// When no enemy has woken or died for this long, the hero is heard a step further in each so many
/// ticks. So nobody has to search for the last ones, and nobody can hide.
const SILENCE_TICKS: u32 = 8 * TICKS_PER_SECOND;
const TICKS_PER_STEP_OF_SILENCE: u32 = 12;
const POINTS_PER_HEALTH: f32 = 5.0;

/// All that changes on a floor. The walls never do, and follow from its plan.
#[derive(Serialize, Deserialize)]
struct Crypt {
    floor: Floor,
    hero: Hero,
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
        .options(&[floor::NUMBER, floor::DIFFICULTY, floor::ENEMIES])
        .mouse_look()
        .sticks();
    type Tag = ();

    fn start(ctx: &mut Context) -> Self {
        let [number, difficulty, enemies] =
            [floor::NUMBER, floor::DIFFICULTY, floor::ENEMIES].map(|option| ctx.option(option));
        let floor = Floor::new(ctx.seed(), number, difficulty, enemies);
        let dungeon = floor.plan.dungeon(ctx.assets());
        let (hero, enemies, pickups) = floor.populate(&dungeon);
        Self {
            seen: dungeon.in_sight(hero.position, hero.ahead()),
            floor,
            hero,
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
        self.hero.turn(ctx);
        self.hero.walk(ctx, &dungeon);
        self.explore(ctx, &dungeon);

        let shot = self.hero.arms.handle(ctx);
        if let Some(weapon) = shot {
            self.fire(ctx, &dungeon.map, weapon);
        }
        self.fly_rockets(ctx, &dungeon.map);
        self.fly_fireballs(ctx, &dungeon.map);
        self.move_enemies(ctx, &dungeon, shot.map_or(0, |weapon| weapon.specs().noise_steps));
        self.bury_enemies(ctx);

        if self.hero.health <= 0.0 {
            ctx.play("lost.ogg");
            ctx.lose();
        } else if self.enemies.is_empty() {
            ctx.add_score((self.hero.health * POINTS_PER_HEALTH).round() as i64);
            ctx.play("won.ogg");
            ctx.win();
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
    fn explore(&mut self, ctx: &Context, dungeon: &Dungeon) {
        let in_sight = dungeon.in_sight(self.hero.position, self.hero.ahead());
        self.seen.iter_mut().zip(in_sight).for_each(|(seen, now)| *seen |= now);
        for taken in self.pickups.extract_if(.., |pickup| pickup.offer(ctx, &mut self.hero)) {
            self.traces.taken = Some((taken.item, ctx.time()));
        }
    }

    fn move_enemies(&mut self, ctx: &mut Context, dungeon: &Dungeon, shot_noise_steps: u16) {
        let sleepers = |enemies: &[Enemy]| enemies.iter().filter(|enemy| !enemy.awake).count();
        let slept = sleepers(&self.enemies);
        let silence = self.quiet_ticks.saturating_sub(SILENCE_TICKS) / TICKS_PER_STEP_OF_SILENCE;
        let footsteps = if self.hero.velocity.length() > 1.0 { FOOTSTEP_NOISE_STEPS } else { 0 };
        let senses = Senses {
            dungeon,
            hero: &self.hero,
            routes_to_hero: &dungeon.routes_to(self.hero.position, ctx.assets()),
            noise_steps: shot_noise_steps.max(footsteps).max(silence as u16),
            pace: self.floor.pace,
        };
        for enemy in &mut self.enemies {
            if enemy.act(ctx, &senses) {
                let chest = self.hero.eye().position - Vec3::Y * 0.3;
                self.fireballs.push(Missile::fireball(enemy.middle() + Vec3::Y * 0.4, chest));
                ctx.play("cast.ogg").at(enemy.middle());
            }
        }
        crowd::keep_apart(&mut self.enemies, &dungeon.map, ctx.dt());
        self.quiet_ticks = if sleepers(&self.enemies) == slept { self.quiet_ticks + 1 } else { 0 };
    }

    /// Those that were shot dead score. Those that touch the hero burst, and hurt.
    fn bury_enemies(&mut self, ctx: &mut Context) {
        let hero = self.hero.position;
        let touches =
            |it: &Enemy| it.position.distance(hero) < hero::RADIUS + it.kind.build().radius;
        let dead: Vec<Enemy> =
            self.enemies.extract_if(.., |it| it.health <= 0.0 || touches(it)).collect();
        for enemy in dead {
            self.quiet_ticks = 0;
            self.traces.death(ctx, &enemy);
            if enemy.health <= 0.0 {
                ctx.add_score(enemy.kind.build().points);
                self.traces.kill = Some(ctx.time());
            } else {
                self.hurt(ctx, self.floor.damage, enemy.position);
            }
        }
    }

    fn hurt(&mut self, ctx: &Context, damage: f32, from: Vec2) {
        // Damage is seldom a round number, and what is left of its rounding must not be a life.
        const CRUMB: f32 = 0.005;
        let left = self.hero.health - damage;
        self.hero.health = if left < CRUMB { 0.0 } else { left };
        self.traces.hurt(ctx, from);
    }
}

export_game!(Crypt);
