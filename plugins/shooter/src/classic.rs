//! The classic rules: one generated floor, which is won by killing everything on it.

use plugin_api::prelude::*;

use crate::dungeon::Dungeon;
use crate::enemy::{Enemy, Senses};
use crate::floor::Floor;
use crate::shots::Missile;
use crate::{Crypt, achievements, crowd, hero, options};

/// When no enemy has woken or died for this long, the hero is heard a step further in each so many
/// ticks. So nobody has to search for the last ones, and nobody can hide.
const SILENCE_TICKS: u32 = 8 * TICKS_PER_SECOND;
const TICKS_PER_STEP_OF_SILENCE: u32 = 12;
/// Metres a second.
const FIREBALL_SPEED: f32 = 5.0;
const POINTS_PER_HEALTH: f32 = 5.0;

impl Crypt {
    pub fn start_dungeon(ctx: &Context) -> Self {
        let [number, difficulty, enemies] = [options::LEVEL, options::DIFFICULTY, options::ENEMIES]
            .map(|option| ctx.option(option));
        let floor = Floor::new(ctx.seed(), number, difficulty, enemies, ctx.players());
        let dungeon = floor.plan.dungeon(ctx.assets());
        let (heroes, enemies, pickups) = floor.populate(&dungeon, ctx.players());
        let seen = dungeon.in_sight(heroes[0].position, heroes[0].ahead());
        Self { floor, heroes, enemies, pickups, seen, ..Self::default() }
    }

    /// The enemies' tick. `noises` says from how many steps away each hero is heard.
    pub fn update_dungeon(&mut self, ctx: &mut Context, dungeon: &Dungeon, noises: &[u32]) {
        self.move_enemies(ctx, dungeon, noises);
        self.bury_enemies(ctx);
        if self.enemies.is_empty() && self.standing().next().is_some() {
            for hero in self.standing() {
                ctx.add_score_for(hero.player, (hero.health * POINTS_PER_HEALTH).round() as i64);
            }
            ctx.play("won.ogg");
            ctx.win();
            self.award(ctx);
        }
    }

    /// For a floor that has been cleared.
    fn award(&self, ctx: &Context) {
        if ctx.option(options::ENEMIES) < 50 {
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
                // The whole floor hears a hero who keeps to one spot.
                noise_steps: if hero.is_rooted() {
                    u32::MAX
                } else {
                    noises[hero.player].max(silence)
                },
                pace: self.floor.pace,
            })
            .collect();
        for enemy in &mut self.enemies {
            if let Some(senses) = enemy.quarry(&all)
                && enemy.act(ctx, senses)
            {
                let chest = senses.hero.eye().position - Vec3::Y * 0.3;
                let hands = enemy.middle() + Vec3::Y * 0.4;
                self.fireballs.push(Missile::fireball(
                    hands,
                    (chest - hands).normalize_or(Vec3::Y) * FIREBALL_SPEED,
                ));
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
        let gone = self.enemies.extract_if(.., |it| it.health <= 0.0 || touched(it).is_some());
        for enemy in gone.collect::<Vec<_>>() {
            self.quiet_ticks = 0;
            self.traces.death(ctx, &enemy);
            if let Some(player) = touched(&enemy).filter(|_| enemy.health > 0.0) {
                self.heroes[player].take_blow(ctx, self.floor.damage, enemy.position);
            } else {
                self.credit(ctx, &enemy);
            }
        }
    }
}
