//! On a classic floor, it hunts the nearest enemy and backs away from what comes close.

use plugin_api::prelude::*;

use super::{face, focus};
use crate::Crypt;
use crate::controls::{BACK, FIRE, FORWARD, LEFT, RIGHT, WEAPONS};
use crate::dungeon::Dungeon;
use crate::enemy::Enemy;
use crate::hero::Hero;
use crate::pickup::Item;
use crate::tiles::{self, TILES};
use crate::weapons::Weapon;

/// In metres: it fights what is nearer than the first, and backs away inside the second.
const FIGHTING_RANGE: f32 = 14.0;
const DANGER_RANGE: f32 = 4.5;
const SHOTGUN_RANGE: f32 = 7.0;
/// It goes up to so many steps out of its way for a pickup.
const DETOUR_STEPS: u32 = 12;
const HEALTH_TO_SEEK: f32 = 80.0;

pub fn play(game: &Crypt, pilot: &mut Pilot, dungeon: &Dungeon) {
    let hero = &game.heroes[pilot.player()];
    let gap = |enemy: &Enemy| enemy.position.distance(hero.position);
    let in_view: Vec<&Enemy> = (game.enemies.iter())
        .filter(|it| gap(it) < FIGHTING_RANGE && dungeon.map.is_clear(hero.position, it.position))
        .collect();
    match focus(pilot, &in_view, gap) {
        Some((target, has_reacted)) => fight(pilot, game, target, in_view.len(), has_reacted),
        None => roam(pilot, game, dungeon),
    }
}

fn fight(pilot: &mut Pilot, game: &Crypt, target: &Enemy, in_view: usize, has_reacted: bool) {
    let hero = &game.heroes[pilot.player()];
    let arms = &hero.arms;
    let (towards, distance) = (target.position - hero.position).normalize_and_length();
    let towards = super::shaken(pilot, towards);
    face(pilot, hero, towards);

    let wanted = match distance {
        ..SHOTGUN_RANGE if arms.can_fire(Weapon::Shotgun) => Weapon::Shotgun,
        SHOTGUN_RANGE.. if in_view > 2 && arms.can_fire(Weapon::Launcher) => Weapon::Launcher,
        _ if arms.held == Weapon::Shotgun && distance < 1.5 * SHOTGUN_RANGE => Weapon::Shotgun,
        _ => Weapon::Pistol,
    };
    let miss = hero.ahead().perp_dot(towards).abs() * distance;
    if wanted != arms.held {
        pilot.tap(WEAPONS[wanted as usize]);
    } else if has_reacted && hero.ahead().dot(towards) > 0.0 && miss < target.kind.build().radius {
        pilot.hold(FIRE);
    }

    let is_coming = |position: Vec2, way: Vec2| {
        let to_hero = hero.position - position;
        to_hero.length() < DANGER_RANGE
            && way.dot(to_hero) > 0.0
            && way.perp_dot(to_hero).abs() < 1.0
    };
    let mut fireballs =
        game.fireballs.iter().map(|it| (it.position.xz(), it.velocity.xz().normalize()));
    if let Some((position, way)) = fireballs.find(|(position, way)| is_coming(*position, *way)) {
        walk(pilot, hero, way.perp() * way.perp_dot(hero.position - position).signum());
    } else if distance < DANGER_RANGE {
        walk(pilot, hero, -towards);
    }
}

/// Goes to a fallen friend or a pickup nearby, or else for the nearest enemy.
fn roam(pilot: &mut Pilot, game: &Crypt, dungeon: &Dungeon) {
    let hero = &game.heroes[pilot.player()];
    let from_here = dungeon.routes_to(hero.position, pilot.assets());
    let steps = |place: &Vec2| tiles::steps(&from_here, *place);
    let is_wanted =
        |item: Item| item.is_of_use(hero) && (item != Item::Health || hero.health < HEALTH_TO_SEEK);
    let pickups = game.pickups.iter().filter(|it| is_wanted(it.item)).map(|it| it.position);
    let pickup = pickups.filter(|place| steps(place) <= DETOUR_STEPS).min_by_key(steps);
    let fallen = game
        .heroes
        .iter()
        .filter(|it| !it.is_standing() && !it.has_left)
        .map(|it| it.position)
        .min_by_key(steps);
    let Some(goal) =
        fallen.or(pickup).or(game.enemies.iter().map(|it| it.position).min_by_key(steps))
    else {
        return;
    };

    let routes = dungeon.routes_to(goal, pilot.assets());
    let next = tiles::next(&routes, TILES.at(hero.position));
    let waypoint = if steps(&goal) <= 1 { goal } else { TILES.center(next) };
    let beyond = waypoint.midpoint(TILES.center(tiles::next(&routes, next)));
    face(pilot, hero, beyond - hero.position);
    let way = (waypoint - hero.position).normalize_or_zero();
    if way.dot(hero.ahead()) > 0.3 {
        walk(pilot, hero, way);
    }
}

fn walk(pilot: &mut Pilot, hero: &Hero, direction: Vec2) {
    let firm = |amount: f32| if amount.abs() > 0.35 { amount } else { 0.0 };
    pilot.axis(BACK, FORWARD, firm(direction.dot(hero.ahead())));
    pilot.axis(LEFT, RIGHT, firm(direction.dot(hero.ahead().perp())));
}
