//! What the seed and the options make of a floor, and who and what starts where on it.

use plugin_api::prelude::*;

use crate::dungeon::{Dungeon, Plan};
use crate::enemy::Enemy;
use crate::hero::{self, Hero};
use crate::kinds::Kind;
use crate::level::Level;
use crate::options;
use crate::pickup::{Item, Pickup};
use crate::tiles::{self, TILES, Tile};

/// What all of a floor's enemies would deal together, if each touched the hero.
const TOTAL_DAMAGE: f32 = 250.0;
/// The dungeon grows with its enemies, between these sides.
const TILES_PER_ENEMY: f32 = 14.0;
const SIDES: (i32, i32) = (17, 81);
/// No enemy starts fewer metres than this from the first hero, nor where it can be seen.
const SAFE_DISTANCE: f32 = 12.0;
const SPEED_RISE_PER_FLOOR: f32 = 0.05;
const HEALTH_RISE_PER_FLOOR: f32 = 0.12;
const HEALTH_RISE_PER_FRIEND: f32 = 0.5;
/// Where each hero starts, in metres to the right of the first and ahead of it.
const FORMATION: [Vec2; 4] = [vec2(0.0, 0.0), vec2(1.1, 1.0), vec2(-1.1, 1.0), vec2(0.6, 2.4)];

/// On the descent: a plain blow's damage, how much faster its monsters are, and how much tougher
/// and harder-hitting they get with each floor.
const DESCENT_DAMAGE: f32 = 11.0;
const DESCENT_PACE: f32 = 1.4;
const DESCENT_RISE_PER_FLOOR: f32 = 0.1;

#[derive(Serialize, Deserialize, Default)]
pub struct Floor {
    pub number: i32,
    pub plan: Plan,
    /// How many it starts with.
    pub enemies: u32,
    /// Of a touch or a fireball.
    pub damage: f32,
    /// These two multiply what each kind of enemy has.
    pub pace: f32,
    pub toughness: f32,
}

impl Floor {
    pub fn new(seed: u64, number: i32, difficulty: i32, enemies: i32, players: usize) -> Self {
        let (harm, pace) = harm_and_pace(difficulty);
        let side = ((enemies as f32 * TILES_PER_ENEMY).sqrt() as i32 | 1).clamp(SIDES.0, SIDES.1);
        let below = (number - 1) as f32;
        Self {
            number,
            plan: Plan { seed: Rng::new(Rng::new(seed).bits() ^ number as u64).bits(), side },
            enemies: enemies as u32,
            damage: harm * TOTAL_DAMAGE / enemies as f32,
            pace: pace + SPEED_RISE_PER_FLOOR * below,
            toughness: (1.0 + HEALTH_RISE_PER_FLOOR * below) * party_toughness(players),
        }
    }

    /// A floor of the descent has its file in place of a plan.
    pub fn of_descent(ctx: &Context, level: &Level) -> Self {
        let (harm, pace) = harm_and_pace(ctx.option(options::DIFFICULTY));
        let waves = level.ambushes.iter().flat_map(|ambush| &ambush.waves);
        let rise = 1.0 + DESCENT_RISE_PER_FLOOR * (level.number - 1) as f32;
        Self {
            number: level.number,
            plan: Plan::default(),
            enemies: (level.monsters.len() + waves.flatten().count()) as u32,
            damage: harm * DESCENT_DAMAGE * rise,
            pace: pace * DESCENT_PACE,
            toughness: rise * party_toughness(ctx.players()),
        }
    }

    pub fn populate(
        &self,
        dungeon: &Dungeon,
        players: usize,
    ) -> (Vec<Hero>, Vec<Enemy>, Vec<Pickup>) {
        let (mut rng, first) = (Rng::new(!self.plan.seed), &dungeon.rooms[0]);
        let way_on = TILES.center(dungeon.doorways[first.doorways[0]].tile);
        let start = first.middle().move_towards(way_on, -tiles::TILE);
        let ahead = (way_on - start).normalize();
        let hero = |player: usize| {
            Hero::new(
                player,
                dungeon.map.keep_clear(formation(player, start, ahead), hero::RADIUS),
                ahead,
            )
        };
        (
            (0..players).map(hero).collect(),
            self.enemies(dungeon, start, &mut rng),
            pickups(dungeon, start, &mut rng),
        )
    }

    fn enemies(&self, dungeon: &Dungeon, hero: Vec2, rng: &mut Rng) -> Vec<Enemy> {
        let is_safe = |tile: &Tile| {
            let place = TILES.center(*tile);
            place.distance(hero) >= SAFE_DISTANCE && !dungeon.map.is_clear(hero, place)
        };
        let rooms = dungeon.rooms[1..].iter();
        let mut lairs: Vec<Tile> = rooms.flat_map(|room| room.tiles()).filter(is_safe).collect();
        rng.shuffle(&mut lairs);
        // Deeper floors take their kinds from further along, where there are fewer chasers.
        use Kind::{Caster, Chaser, Flanker};
        let kinds = [Chaser, Flanker, Chaser, Caster, Chaser, Chaser, Flanker, Caster, Flanker];
        let kinds = &kinds[..(6 + self.number as usize).min(kinds.len())];
        let born = (0..self.enemies).zip(lairs.iter().cycle()).zip(kinds.iter().cycle());
        born.map(|((id, tile), kind)| Enemy::new(id, *kind, TILES.center(*tile), self.toughness))
            .collect()
    }
}

/// What a difficulty multiplies the enemies' damage and speed by.
fn harm_and_pace(difficulty: i32) -> (f32, f32) {
    match difficulty {
        0 => (0.6, 0.8),
        1 => (1.0, 1.0),
        _ => (1.5, 1.15),
    }
}

fn party_toughness(players: usize) -> f32 {
    1.0 + HEALTH_RISE_PER_FRIEND * (players - 1) as f32
}

/// Where a player's hero starts, when the first is at `start` and all face `ahead`.
pub fn formation(player: usize, start: Vec2, ahead: Vec2) -> Vec2 {
    start + ahead.perp() * FORMATION[player].x + ahead * FORMATION[player].y
}

/// One for each room but the first, from near to far, so the shotgun is always next door.
fn pickups(dungeon: &Dungeon, hero: Vec2, rng: &mut Rng) -> Vec<Pickup> {
    use Item::{Health, Launcher, Rockets, Shells, Shotgun};
    let routes = dungeon.map.routes_to(TILES.at(hero));
    let mut places: Vec<Vec2> = dungeon.rooms[1..].iter().map(|room| room.middle()).collect();
    places.sort_by_key(|place| tiles::steps(&routes, *place));
    let supplies = [Shells, Health, Shells, Rockets, Health].into_iter().cycle();
    let items = [Shotgun, Health, Launcher].into_iter().chain(supplies);
    let scatter = |(item, middle): (Item, Vec2)| {
        let position = middle + rng.direction().xz() * tiles::TILE;
        Pickup::new(item, lifted(position, 0.0))
    };
    items.zip(places).map(scatter).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nobody_starts_in_a_wall_or_near_the_hero_and_both_weapons_lie_about() {
        for seed in 0..120 {
            let count = [1, 2, 20, 50, 200, 2000][seed as usize % 6];
            let floor = Floor::new(seed, 1 + seed as i32 % 9, 1, count, 4);
            let dungeon = Dungeon::new(floor.plan);
            let (heroes, enemies, pickups) = floor.populate(&dungeon, 4);
            let hero = &heroes[0];
            assert!(
                heroes.iter().all(|hero| dungeon.map.is_open(TILES.at(hero.position))),
                "{seed}"
            );
            assert_eq!(enemies.len(), count as usize);
            let places = enemies.iter().map(|enemy| enemy.position);
            assert!(places.clone().all(|place| place.distance(hero.position) >= 12.0), "{seed}");
            for place in places.chain(pickups.iter().map(|it| it.position)).chain([hero.position]) {
                assert!(dungeon.map.is_open(TILES.at(place)), "{seed}");
                assert_eq!(dungeon.map.keep_clear(place, 0.5), place, "{seed}");
            }
            for item in [Item::Shotgun, Item::Launcher, Item::Health] {
                assert!(pickups.iter().any(|pickup| pickup.item == item), "{seed} {item:?}");
            }
        }
    }
}
