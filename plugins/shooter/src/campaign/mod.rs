//! The descent's rules. Reach each floor's exit, pick a perk, and go on down with all that you
//! have.
//!
//! `fittings` has the doors and kegs, `ambush` what rises from the ground, `tactics` and `moves`
//! how monsters fight, `hazards` what else hurts, and `landing` the rest between two floors.

mod ambush;
mod delver;
mod fittings;
mod hazards;
mod landing;
mod moves;
mod perks;
mod solids;
mod tactics;

use std::rc::Rc;

use plugin_api::menu::Fade;
use plugin_api::prelude::*;

use crate::enemy::Enemy;
use crate::floor::Floor;
use crate::hero::Hero;
use crate::kinds::Kind;
use crate::level::{Level, Lock};
use crate::options::{self, FLOOR_NAMES};
use crate::pickup::{Item, Pickup};
use crate::site::Site;
use crate::tiles::{TILE, Tile};
use crate::weapons::Weapon;
use crate::{Crypt, achievements};
pub use ambush::RISING_TICKS;
pub use delver::Delver;
pub use fittings::{Door, KEG_RADIUS, Keg};
pub use hazards::{ERUPTION_RADIUS, ERUPTION_TICKS, Hazard, Vent};
pub use landing::{FAREWELL, Landing, clock};
pub use moves::{Move, Phase};
pub use perks::Perk;
pub use tactics::Fighter;

/// Whatever is lower than this many metres has fallen into a pit.
const PIT_MOUTH: f32 = -0.9;
/// In metres: a hero this near is in the exit, and a friend this near goes down too.
const EXIT_REACH: f32 = 1.3;
const PARTY_REACH: f32 = 6.0;
/// One who has stood in the exit for this long takes all the others down.
const PATIENCE_TICKS: u32 = 5 * TICKS_PER_SECOND;
/// The chance that a monster leaves something, while fewer than so many things lie about.
const DROP_CHANCE: f32 = 0.15;
const MOST_PICKUPS: usize = 80;
/// Nobody has less health than this during a truce.
const TRUCE_HEALTH: f32 = 35.0;
const LEECH_HEALTH: f32 = 2.0;
const VOLATILE_DAMAGE: f32 = 45.0;

/// What the campaign adds to the state.
#[derive(Serialize, Deserialize, Default)]
pub struct Descent {
    /// Spent on this floor.
    pub ticks: u32,
    /// Of the monsters that the floor's file lists.
    pub kills: u32,
    pub doors: Vec<Door>,
    pub kegs: Vec<Keg>,
    pub hazards: Vec<Hazard>,
    /// The ambushes that have been sprung, and the one that is going on, with its wave.
    sprung: Vec<usize>,
    pub fight: Option<(usize, usize)>,
    next_id: u32,
    pub exit_ticks: u32,
    /// It is there once the floor has been cleared.
    pub landing: Option<Landing>,
    pub fade: Fade<i32>,
    /// A title, a line under it, and the time at which they were put up.
    pub banner: (String, String, f32),
    /// Found in this run, on the floors above.
    relics: usize,
    /// For each floor, the fewest ticks in which it has ever been cleared.
    best_ticks: [Option<u32>; 9],
}

impl Descent {
    fn announce(&mut self, ctx: &Context, title: &str, line: &str) {
        self.banner = (title.into(), line.into(), ctx.time());
    }
}

impl Crypt {
    /// A run that begins further down has the guns and as many perks as it would have found.
    pub fn start_descent(ctx: &mut Context) -> Self {
        let level = Level::load(ctx.assets(), ctx.option(options::LEVEL));
        let hero = |player: usize| {
            let mut hero = Hero::new(player, Vec2::ZERO, Vec2::X);
            Perk::ALL.into_iter().take(level.number as usize - 1).for_each(|perk| hero.learn(perk));
            level.kit.iter().for_each(|weapon| hero.arms.issue(*weapon));
            hero
        };
        let best_ticks = ctx.kept(landing::BEST_TIMES).unwrap_or_default();
        let mut game = Self {
            heroes: (0..ctx.players()).map(hero).collect(),
            campaign: Some(Descent { best_ticks, ..Descent::default() }),
            ..Self::default()
        };
        game.enter(ctx, &level);
        game
    }

    /// Leaves all behind but the heroes.
    fn enter(&mut self, ctx: &Context, level: &Level) {
        let Descent { fade, relics, best_ticks, .. } = self.campaign.take().unwrap_or_default();
        let mut descent = Descent {
            doors: level.doors.iter().map(|(lock, tile)| Door::new(level, *lock, *tile)).collect(),
            kegs: level.kegs.iter().map(|tile| Keg::new(level.ground(*tile))).collect(),
            fade,
            relics,
            best_ticks,
            ..Descent::default()
        };
        descent.announce(ctx, FLOOR_NAMES[level.number as usize - 1], &level.about);
        let item = |(item, tile): &(Item, Tile)| Pickup::new(*item, level.ground(*tile));
        *self = Self {
            floor: Floor::of_descent(ctx, level),
            heroes: std::mem::take(&mut self.heroes),
            pickups: level.items.iter().map(item).collect(),
            seen: vec![false; level.rooms.len()],
            campaign: Some(descent),
            ..Self::default()
        };
        self.heroes.iter_mut().for_each(|hero| hero.arrive(level));
        for (kind, tile) in &level.monsters {
            self.spawn(*kind, level.ground(*tile), tactics::Origin::Lair);
        }
    }

    /// All of a tick but the heroes' own part. `noises` says from how many steps away each is
    /// heard.
    pub fn update_descent(&mut self, ctx: &mut Context, level: &Rc<Level>, noises: &[u32]) {
        let site = Site::Level(level.clone());
        self.descent().ticks += 1;
        self.quiet_ticks += 1;
        self.work_doors(ctx);
        self.burn_fuses(ctx, &site);
        self.spring_ambushes(ctx, level);
        self.stir_the_dead(ctx, level);
        self.wake_monsters(ctx, level, noises);
        self.move_monsters(ctx, level);
        self.ram_monsters(ctx);
        self.work_hazards(ctx, level);
        self.bury_monsters(ctx, &site, level);
        if self.is_truce(level) {
            self.heroes.iter_mut().for_each(|hero| hero.health = hero.health.max(TRUCE_HEALTH));
        }
        if self.is_party_leaving(level) {
            self.clear_floor(ctx, level);
        }
    }

    fn descent(&mut self) -> &mut Descent {
        self.campaign.get_or_insert_default()
    }

    /// While the keys are being tried, nobody can fall and campers are left alone.
    pub fn is_truce(&self, level: &Level) -> bool {
        self.campaign
            .as_ref()
            .is_some_and(|descent| descent.ticks < level.truce_seconds * TICKS_PER_SECOND)
    }

    pub fn boss(&self) -> Option<&Enemy> {
        self.campaign.as_ref().and_then(|_| self.enemies.iter().find(|enemy| enemy.kind.is_boss()))
    }

    /// A key is everybody's once anybody has picked it up.
    pub fn has_key(&self, key: Item) -> bool {
        self.pickups.iter().all(|pickup| pickup.item != key)
    }

    /// How many of the floor's relics have been found, and how many it has.
    pub fn relics(&self, level: &Level) -> (usize, usize) {
        let all = level.items.iter().filter(|(item, _)| *item == Item::Relic).count();
        let left = self.pickups.iter().filter(|pickup| pickup.item == Item::Relic).count();
        (all.saturating_sub(left), all)
    }

    /// The key to fetch next, if any is left.
    pub fn next_key(&self) -> Option<&Pickup> {
        self.pickups.iter().find(|pickup| pickup.item.is_key())
    }

    /// The tiles of the shut doors that have one of these locks.
    pub fn shut_doors(&self, counts: impl Fn(Lock) -> bool) -> Vec<Tile> {
        let doors = self.campaign.iter().flat_map(|descent| &descent.doors);
        doors.filter(|door| !door.is_open && counts(door.lock)).map(|door| door.tile).collect()
    }

    /// Maps the room that a hero is in, and those along its line of sight.
    pub fn map_rooms(&mut self, ctx: &Context, level: &Rc<Level>, player: usize) {
        let (eye, ahead) = (self.heroes[player].eye().position, self.heroes[player].gaze.forward());
        let reach = Site::Level(level.clone()).stone(ctx, eye, ahead).distance.min(12.0 * TILE);
        let points = (0..reach.max(1.0) as u8).map(|metres| eye + ahead * f32::from(metres));
        for room in points.filter_map(|point| level.cell_at(point).room) {
            if let Some(seen) = self.seen.get_mut(room).filter(|seen| !**seen) {
                *seen = true;
                self.quiet_ticks = 0;
            }
        }
    }

    /// The exit is sealed during an ambush.
    fn is_party_leaving(&mut self, level: &Level) -> bool {
        let gap = |hero: &Hero| hero.feet().position.distance(level.ground(level.exit));
        let is_entered = self.standing().any(|hero| gap(hero) < EXIT_REACH);
        let is_gathered = self.standing().all(|hero| gap(hero) < PARTY_REACH);
        let descent = self.descent();
        let is_waiting = is_entered && descent.fight.is_none();
        descent.exit_ticks = if is_waiting { descent.exit_ticks + 1 } else { 0 };
        is_waiting && (is_gathered || descent.exit_ticks >= PATIENCE_TICKS)
    }

    /// What was summoned dies with its master, and is worth no points.
    fn bury_monsters(&mut self, ctx: &mut Context, site: &Site, level: &Level) {
        let has_fallen =
            |enemy: &Enemy| enemy.feet().position.y < PIT_MOUTH && !enemy.kind.is_boss();
        let dead: Vec<Enemy> =
            self.enemies.extract_if(.., |it| it.health <= 0.0 || has_fallen(it)).collect();
        for enemy in dead {
            self.traces.death(ctx, &enemy);
            for servant in self.enemies.iter_mut().filter(|it| it.serves(enemy.id)) {
                servant.health = 0.0;
            }
            if enemy.is_listed() {
                self.descent().kills += 1;
                self.quiet_ticks = 0;
                self.credit(ctx, &enemy);
            }
            if has_fallen(&enemy) && enemy.health > 0.0 {
                ctx.award(achievements::PITFALL);
            }
            if enemy.kind.is_boss() {
                self.fell_boss(ctx, &enemy);
            }
            self.loot(ctx, site, level, &enemy);
        }
    }

    fn fell_boss(&mut self, ctx: &mut Context, boss: &Enemy) {
        for _ in 0..6 {
            let place = boss.middle() + ctx.rng().direction() * boss.kind.build().radius;
            self.traces.blasts.add(ctx, place);
        }
        ctx.play("blast.ogg").pitch(0.6);
        self.fireballs.clear();
        self.descent().hazards.clear();
        ctx.award(match boss.kind {
            Kind::Sexton => achievements::SEXTON,
            Kind::Mother => achievements::MOTHER,
            _ => achievements::KING,
        });
    }

    /// What a kill gives its killer: by perks, and by luck whatever it is shortest of.
    fn loot(&mut self, ctx: &mut Context, site: &Site, level: &Level, enemy: &Enemy) {
        let hero = &mut self.heroes[enemy.attacker];
        if hero.has(Perk::Leech) && hero.is_standing() {
            hero.heal(LEECH_HEALTH);
        }
        let rounds =
            Weapon::ALL.into_iter().filter(|weapon| hero.arms.owns(*weapon)).filter_map(|weapon| {
                let share =
                    hero.arms.ammo[weapon as usize] as f32 / weapon.specs().capacity? as f32;
                Some((Item::ammunition_for(weapon)?, share))
            });
        let needs = rounds.chain([(Item::Health, hero.health / hero.full_health())]);
        let need = needs.filter(|(_, share)| *share < 0.5).min_by(|a, b| a.1.total_cmp(&b.1));
        let cell = level.cell_at(enemy.middle());
        if let Some((item, _)) = need
            && cell.is_firm()
            && self.pickups.len() < MOST_PICKUPS
            && ctx.rng().chance(DROP_CHANCE)
        {
            self.pickups.push(Pickup::new(item, enemy.middle().with_y(cell.floor)));
        }
        if hero.has(Perk::Volatile) {
            self.traces.fizzle(ctx, enemy.middle(), Vec3::Y);
            self.wound_around(ctx, site, enemy.attacker, enemy.middle(), VOLATILE_DAMAGE);
        }
    }
}
