//! On the descent, it fetches keys and guns, fights what it meets, and dodges with the stick and
//! the dash.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

use super::{face, focus, shaken, skill};
use crate::Crypt;
use crate::campaign::{ERUPTION_RADIUS, FAREWELL, Hazard, Move, Perk, Phase, Vent};
use crate::controls::{DASH, FIRE, WEAPONS};
use crate::enemy::Enemy;
use crate::hero::Hero;
use crate::kinds::Kind;
use crate::level::{Footing, Level, Lock};
use crate::pickup::Item;
use crate::site::Rays;
use crate::tiles::{self, TILES};
use crate::weapons::Weapon;

/// In metres: it fights what is nearer than the first, and backs away inside the second.
const FIGHTING_RANGE: f32 = 19.0;
const DANGER_RANGE: f32 = 6.0;
/// It goes up to so many steps out of its way for a potion or ammunition.
const DETOUR_STEPS: u32 = 9;
/// It is alert or not for so many ticks at a time.
const SPELL_TICKS: u64 = 40;

pub fn play(game: &Crypt, pilot: &mut Pilot, level: &Level) {
    let (hero, Some(descent)) = (&game.heroes[pilot.player()], &game.campaign) else { return };
    if let Some(landing) = &descent.landing {
        let offer = landing.offers.get(hero.player).into_iter().flatten();
        let best =
            offer.min_by_key(|perk| matches!(perk, Perk::Dowser | Perk::Ram | Perk::Fireproof));
        pilot.click(best.map_or(FAREWELL, |perk| perk.words().0));
        return;
    }
    let (eye, feet) = (hero.eye().position, hero.feet().position);
    let in_view: Vec<&Enemy> = (game.enemies.iter())
        .filter(|it| it.middle().distance(eye) < FIGHTING_RANGE && pilot.sees(eye, it.middle()))
        .filter(|it| Gaze::along(it.middle() - eye).pitch_degrees.abs() < 60.0)
        .collect();
    let gap = |enemy: &Enemy| {
        let weight = match enemy.kind {
            Kind::Summoner => 0.4,
            Kind::Knight => 1.3,
            _ => 1.0,
        };
        enemy.middle().distance(eye) * weight
    };
    let (goal, is_urgent) = errand(game, pilot, level, hero);
    let onward = level.paths(pilot.assets()).next(feet, goal);
    let onward = onward.map_or(Vec2::ZERO, |corner| (corner - feet).xz().normalize_or_zero());

    let way = if let Some((target, has_reacted)) = focus(pilot, &in_view, gap) {
        shoot(pilot, hero, target, has_reacted);
        footwork(game, pilot, level, &in_view, if is_urgent { onward } else { Vec2::ZERO })
    } else if let Some(wall) = cracked_wall(game, pilot, eye) {
        aim_and_fire(pilot, hero, wall, 0.6, hero.arms.held != Weapon::Launcher);
        pilot.tap(WEAPONS[Weapon::Pistol as usize]);
        Vec2::ZERO
    } else {
        face(pilot, hero, if onward == Vec2::ZERO { hero.ahead() } else { onward });
        tilt(pilot, hero, 0.0);
        travel(game, pilot, level, onward)
    };
    pilot.sticks(vec2(way.dot(hero.ahead().perp()), way.dot(hero.ahead())), Vec2::ZERO);
}

/// Where it is going, and whether that is worth doing in a fight.
fn errand(game: &Crypt, pilot: &Pilot, level: &Level, hero: &Hero) -> (Vec3, bool) {
    let finds_secrets = skill(pilot).finds_secrets;
    let shut = game.shut_doors(|lock| match lock {
        Lock::Key(key) => !game.has_key(key),
        Lock::Secret => !finds_secrets,
        Lock::Gate(_) => true,
    });
    let routes = level.routes(pilot.assets(), hero.position, &shut);
    let steps = |place: &Vec3| tiles::steps(&routes, place.xz());
    let nearest = |places: &mut dyn Iterator<Item = Vec3>, most: u32| {
        places.filter(|place| steps(place) <= most).min_by_key(steps)
    };
    let items = |wanted: &dyn Fn(Item) -> bool, most: u32| {
        let useful = game.pickups.iter().filter(|it| it.item.is_of_use(hero) && wanted(it.item));
        nearest(&mut useful.map(|it| it.ground()), most)
    };
    let (any, wounds) = (u32::MAX - 1, hero.full_health() - hero.health);
    let is_prize = |item: Item| item.is_key() || item.weapon().is_some() || item == Item::Relic;
    let is_dry = Weapon::ALL[1..].iter().all(|weapon| !hero.arms.can_fire(*weapon));

    let fallen = game.heroes.iter().filter(|it| !it.is_standing() && !it.has_left);
    let urgent = nearest(&mut fallen.map(|it| it.feet().position), any)
        .or_else(|| items(&|item| item == Item::Health && wounds > 50.0, 2 * DETOUR_STEPS))
        .or_else(|| items(&|item| item != Item::Health && is_dry && game.boss().is_some(), any));
    let hunted = game.enemies.iter().filter(|it| it.is_ambusher()).map(|it| it.feet().position);
    let prizes = game.pickups.iter().filter(|it| is_prize(it.item) && it.item.is_of_use(hero));
    let monsters = game.enemies.iter().filter(|_| finds_secrets).map(|it| it.feet().position);
    let calm = || {
        nearest(&mut hunted.clone(), any)
            .or_else(|| {
                items(
                    &|item| !is_prize(item) && (item != Item::Health || wounds > 20.0),
                    DETOUR_STEPS,
                )
            })
            .or_else(|| nearest(&mut prizes.map(|it| it.ground()).chain(monsters), any))
            .or_else(|| hunted.clone().next())
            .unwrap_or(level.ground(level.exit))
    };
    (urgent.unwrap_or_else(calm), urgent.is_some())
}

/// The middle of a secret wall that is near and in view.
fn cracked_wall(game: &Crypt, pilot: &Pilot, eye: Vec3) -> Option<Vec3> {
    let doors = game.campaign.iter().flat_map(|descent| &descent.doors);
    let walls = doors
        .filter(|door| door.lock == Lock::Secret && !door.is_open && skill(pilot).finds_secrets);
    let mut fronts = walls.map(|door| door.middle().point(Vec3::NEG_Z * 0.2).position);
    fronts.find(|front| front.distance(eye) < 3.0 && pilot.sees(eye, *front))
}

fn shoot(pilot: &mut Pilot, hero: &Hero, target: &Enemy, has_reacted: bool) {
    use Weapon::{Lance, Launcher, Nailer, Pistol, Shotgun};
    let (way, arms) = (target.middle() - hero.eye().position, &hero.arms);
    let is_big = target.kind.build().health > 70.0;
    // Each range has some slack for the gun in the hand, or it would do nothing but change guns.
    let slack = |weapon: Weapon| if arms.held == weapon { 2.0 } else { 0.0 };
    let suits = |weapon: &Weapon| match weapon {
        Lance => is_big,
        Launcher => is_big && way.length() + slack(Launcher) > 7.5,
        Shotgun => way.length() - slack(Shotgun) < 6.5,
        Nailer | Pistol => true,
    };
    let mut guns = [Lance, Launcher, Shotgun, Nailer].into_iter().filter(|it| arms.can_fire(*it));
    let wanted = guns.find(suits).unwrap_or(Pistol);
    if wanted != arms.held {
        pilot.tap(WEAPONS[wanted as usize]);
    }
    let is_open = matches!(wanted, Lance | Launcher) || !target.blocks(way.normalize_or_zero());
    let is_ready = has_reacted && wanted == arms.held && is_open;
    aim_and_fire(pilot, hero, target.middle(), target.kind.build().radius, is_ready);
}

fn aim_and_fire(pilot: &mut Pilot, hero: &Hero, target: Vec3, radius: f32, is_ready: bool) {
    let way = target - hero.eye().position;
    let seen = shaken(pilot, way.xz());
    face(pilot, hero, seen);
    // Aim assist does the rest.
    tilt(pilot, hero, Gaze::along(way).pitch_degrees * 0.5);
    if is_ready && hero.ahead().dot(seen) > 0.0 && hero.ahead().perp_dot(seen).abs() < radius {
        pilot.hold(FIRE);
    }
}

/// Looks up or down a little, towards a pitch.
fn tilt(pilot: &mut Pilot, hero: &Hero, pitch_degrees: f32) {
    pilot.look(Vec2::Y * ((pitch_degrees - hero.gaze.pitch_degrees) * 0.1).clamp(-1.0, 1.0));
}

fn is_alert(pilot: &Pilot) -> bool {
    Rng::new(pilot.tick() / SPELL_TICKS).chance(skill(pilot).alertness)
}

/// Whether a vent there will soon be alight.
fn is_hot(game: &Crypt, level: &Level, point: Vec2) -> bool {
    let (tile, ticks) =
        (TILES.at(point), game.campaign.as_ref().map_or(0, |descent| descent.ticks));
    level.vents.contains(&tile) && Vent::at(tile, ticks) != Vent::Cold
}

/// Follows its path. It dashes over a gap, and waits for a vent.
fn travel(game: &Crypt, pilot: &mut Pilot, level: &Level, onward: Vec2) -> Vec2 {
    let hero = &game.heroes[pilot.player()];
    let next = hero.position + onward * 0.8;
    if level.cell(TILES.at(next)).footing == Footing::Gap && !hero.is_dashing() {
        pilot.tap(DASH);
        return onward * hero.delver.as_ref().map_or(0.0, |delver| delver.readiness().floor());
    }
    let must_wait =
        is_hot(game, level, next) && !is_hot(game, level, hero.position) && is_alert(pilot);
    if must_wait { Vec2::ZERO } else { onward }
}

/// The way to step in a fight. It weighs each of sixteen, and dashes when a blow is about to land.
fn footwork(
    game: &Crypt,
    pilot: &mut Pilot,
    level: &Level,
    in_view: &[&Enemy],
    onward: Vec2,
) -> Vec2 {
    let hero = &game.heroes[pilot.player()];
    let (feet, here) = (hero.feet().position, hero.position);
    let (mut wish, mut must_dash) = (onward * 1.5 + hero.velocity * 0.06, false);
    for enemy in in_view.iter().filter(|_| is_alert(pilot)) {
        let (away, distance) = (here - enemy.position).normalize_and_length();
        // A knight has to be let near, or it never lowers its shield.
        let room =
            if enemy.kind == Kind::Knight && enemy.phase().is_none() { 2.0 } else { DANGER_RANGE };
        wish += away * (1.0 - distance / (room + enemy.kind.build().radius)).max(0.0) * 2.0;
        wish -= away * f32::from(distance > 13.0) * 0.5 / in_view.len() as f32;
    }
    if is_alert(pilot) {
        let aside = |from: Vec2, aim: Vec2| {
            aim.perp() * (aim.perp_dot(here + hero.velocity * 0.1 - from)).signum()
        };
        for enemy in in_view {
            let Some(attack) = enemy.fighter.as_ref().and_then(|fighter| fighter.attack) else {
                continue;
            };
            let is_lunge = matches!(
                attack.kind,
                Move::Swipe | Move::Cleave | Move::Pounce | Move::Dive | Move::Charge
            );
            if is_lunge && attack.phase() != Phase::Recovery {
                wish += aside(enemy.position, attack.aim.xz()) * 2.0;
                let gap = enemy.position.distance(here) - enemy.kind.build().radius;
                must_dash |= attack.phase() == Phase::Blow && gap < 1.8;
            }
        }
        for fireball in &game.fireballs {
            let (from, aim) = (fireball.position.xz(), fireball.velocity.xz().normalize_or_zero());
            let (ahead, miss) = (aim.dot(here - from), aim.perp_dot(here - from).abs());
            if (0.0..7.0).contains(&ahead) && miss < 1.0 {
                wish += aside(from, aim) * 2.5;
                must_dash |= ahead < 1.3 && miss < 0.65;
            }
        }
        for hazard in game.campaign.iter().flat_map(|descent| &descent.hazards) {
            match *hazard {
                Hazard::Shock { middle, radius }
                    if (0.0..1.4).contains(&(here.distance(middle.xz()) - radius)) =>
                {
                    wish += (middle.xz() - here).normalize_or_zero() * 3.0;
                    must_dash = true;
                }
                Hazard::Eruption { middle, .. }
                    if feet.distance(middle) < ERUPTION_RADIUS + 0.6 =>
                {
                    wish += (here - middle.xz()).normalize_or(hero.ahead().perp()) * 3.0;
                }
                _ => {}
            }
        }
    }
    if hero.rooted_ticks > crate::hero::ROOTED_TICKS / 2 {
        wish += hero.ahead().perp() + hero.ahead();
    }

    let is_safe = |way: Vec2, metres: f32| {
        let points = [0.35, 0.7, 1.0].map(|share| here + way * metres * share);
        points.into_iter().all(|point| {
            let cell = level.cell(TILES.at(point));
            let is_ground = cell.is_firm() || matches!(cell.footing, Footing::Stairs(..));
            is_ground
                && cell.floor < feet.y + 0.45 + 0.5 * metres * f32::from(!cell.is_firm())
                && !is_hot(game, level, point)
        })
    };
    let best = |metres: f32| {
        let ways = (0..16_u8).map(|way| Vec2::from_angle(TAU * f32::from(way) / 16.0));
        ways.filter(|way| is_safe(*way, metres)).max_by(|a, b| a.dot(wish).total_cmp(&b.dot(wish)))
    };
    if let Some(way) = must_dash.then(|| best(5.5)).flatten() {
        pilot.tap(DASH);
        return way;
    }
    best(1.5).filter(|way| way.dot(wish) > 0.25).unwrap_or_default()
}
