//! The rooms seen so far.

use plugin_api::Minimap;
use plugin_api::prelude::*;

use super::gauges::icon;
use super::{BLOOD, BONE, EMBER, Icon};
use crate::campaign::Perk;
use crate::dungeon::Dungeon;
use crate::level::{Footing, Level, Lock};
use crate::pickup::Item;
use crate::site::Site;
use crate::tiles::{TILE, TILES};
use crate::{Crypt, look};

const SIZE: f32 = 190.0;
/// A dungeon that is wider than this scrolls.
const MOST_METRES: f32 = 62.0;
/// When so few enemies are left, all are shown.
const LAST_FEW: usize = 5;

pub fn draw(frame: &Frame, game: &Crypt, site: &Site) {
    let hero = game.viewed(frame);
    let (centre, half) = match site {
        Site::Dungeon(dungeon) => {
            let width = dungeon.plan.side as f32 * TILE;
            let half = Vec2::splat(width.min(MOST_METRES) / 2.0);
            (hero.position.clamp(half, width - half), half.x)
        }
        Site::Level(_) => (hero.position, MOST_METRES / 2.0),
    };
    let map = frame.minimap(Anchor::TopRight, SIZE, lifted(centre, 0.0), 2.0 * half);
    let is_near = |point: Vec2, margin: f32| (point - centre).abs().max_element() < half + margin;
    let is_seen = |point: Vec2| site.rooms_at(point).any(|room| game.seen.get(room) == Some(&true));

    match site {
        Site::Dungeon(dungeon) => dungeon_rooms(map, game, dungeon, is_near),
        Site::Level(level) => level_rooms(frame, map, game, level),
    }
    for pickup in game.pickups.iter().filter(|it| is_seen(it.position) && is_near(it.position, 0.0))
    {
        map.dot(pickup.ground(), 2.5).color(EMBER);
    }
    let kills = game.campaign.as_ref().map(|descent| descent.kills);
    let left =
        kills.map_or(game.enemies.len(), |kills| game.floor.enemies.saturating_sub(kills) as usize);
    let shows_all = left <= LAST_FEW || hero.has(Perk::Dowser);
    for enemy in game.enemies.iter().filter(|enemy| shows_all || enemy.is_ambusher()) {
        map.dot(enemy.middle(), 3.5).color(BLOOD);
    }
    if let Site::Level(level) = site {
        landmarks(frame, map, game, level, |point| is_seen(point) && is_near(point, 0.0));
    }
    for friend in game.friends(frame) {
        map.arrow((friend.eye().position, friend.gaze.rotation()), 6.0)
            .color(look::COLORS[friend.player]);
    }
    map.arrow((hero.eye().position, hero.gaze.rotation()), 7.0).color(Color::WHITE);
}

fn dungeon_rooms(
    map: Minimap,
    game: &Crypt,
    dungeon: &Dungeon,
    is_near: impl Fn(Vec2, f32) -> bool,
) {
    for (number, room) in dungeon.rooms.iter().enumerate() {
        if game.seen[number] && is_near(room.middle(), 4.0 * TILE) {
            let [low, high] = room.corners().map(|corner| lifted(corner, 0.0));
            let color = look::theme(dungeon, number).flame;
            map.area(low, high).color(color.alpha(0.35));
            map.area(low, high).size(1.0).color(color.alpha(0.8));
        }
    }
    for doorway in dungeon.doorways.iter().filter(|it| it.rooms.iter().any(|room| game.seen[*room]))
    {
        let middle = TILES.center(doorway.tile);
        if is_near(middle, TILE) {
            let [low, high] = [-0.5, 0.5].map(|side| lifted(middle + side * TILE, 0.0));
            map.area(low, high).color(BONE.alpha(0.6));
        }
    }
}

/// Each room is drawn as strips of tiles, which are paler the higher they are.
fn level_rooms(frame: &Frame, map: Minimap, game: &Crypt, level: &Level) {
    for (number, (room, _)) in
        level.rooms.iter().zip(&game.seen).enumerate().filter(|(_, (_, seen))| **seen)
    {
        let strips = frame.assets().memo((level.number, number), || {
            let mut strips: Vec<[Vec3; 2]> = Vec::new();
            for tile in level
                .tiles_of(number)
                .filter(|it| !matches!(level.cell(*it).footing, Footing::Pit | Footing::Gap))
            {
                let [low, high] =
                    [-0.5, 0.5].map(|side| level.ground(tile) + vec3(1.0, 0.0, 1.0) * side * TILE);
                match strips.last_mut() {
                    Some([first, last]) if first.with_x(last.x) == low => *last = high,
                    _ => strips.push([low, high]),
                }
            }
            strips
        });
        for [low, high] in strips.iter() {
            let color = room.theme.flame.mix(Color::BLACK, (0.62 - 0.05 * low.y).max(0.1));
            map.area(*low - 0.15, *high + 0.15).color(color);
        }
    }
}

/// Doors that have been seen, and the way to the next key or the exit.
fn landmarks(
    frame: &Frame,
    map: Minimap,
    game: &Crypt,
    level: &Level,
    is_shown: impl Fn(Vec2) -> bool,
) {
    for door in game.campaign.iter().flat_map(|descent| &descent.doors).filter(|it| !it.is_open) {
        let (sill, front) = (door.sill, door.sill.point(Vec3::NEG_Z * TILE).position.xz());
        if let (Lock::Key(key), true) = (door.lock, is_shown(front)) {
            map.path([-1.0, 1.0].map(|side| sill.position + sill.right() * side * TILE))
                .size(4.0)
                .color(look::key_color(key));
        }
    }
    for relic in game
        .pickups
        .iter()
        .filter(|it| it.item == Item::Relic && game.viewed(frame).has(Perk::Dowser))
    {
        icon(frame, map.spot(relic.ground()), Icon::Skull, 16.0, Color::GOLD);
    }
    match game.next_key() {
        Some(key) => icon(
            frame,
            map.spot(key.ground()),
            Icon::of_key(key.item),
            20.0,
            look::key_color(key.item),
        ),
        None => icon(frame, map.spot(level.ground(level.exit)), Icon::Down, 18.0, BONE),
    }
}
