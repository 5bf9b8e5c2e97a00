//! The rooms seen so far.

use plugin_api::prelude::*;

use super::{BLOOD, BONE, EMBER};
use crate::dungeon::Dungeon;
use crate::tiles::{TILE, TILES};
use crate::{Crypt, look};

const SIZE: f32 = 190.0;
/// A dungeon that is wider than this scrolls.
const MOST_METRES: f32 = 62.0;
/// When so few enemies are left, all are shown.
const LAST_FEW: usize = 5;

pub fn draw(frame: &Frame, game: &Crypt, dungeon: &Dungeon) {
    let (hero, width) = (game.viewed(frame), dungeon.plan.side as f32 * TILE);
    let half = Vec2::splat(width.min(MOST_METRES) / 2.0);
    let centre = hero.position.clamp(half, width - half);
    let map = frame.minimap(Anchor::TopRight, SIZE, lifted(centre, 0.0), 2.0 * half.x);
    let is_near = |point: Vec2, margin: f32| (point - centre).abs().max_element() < half.x + margin;
    let is_seen = |point: Vec2| dungeon.rooms_at(point).iter().any(|room| game.seen[*room]);

    for (number, room) in dungeon.rooms.iter().enumerate() {
        if game.seen[number] && is_near(room.middle(), 4.0 * TILE) {
            let [low, high] = room.corners().map(|corner| lifted(corner, 0.0));
            let color = look::theme(dungeon, number).flame;
            map.area(low, high).color(color.alpha(0.35));
            map.area(low, high).size(1.0).color(color.alpha(0.8));
        }
    }
    for middle in dungeon.doorways.iter().map(|doorway| TILES.center(doorway.tile)) {
        if is_seen(middle) && is_near(middle, TILE) {
            let [low, high] = [-0.5, 0.5].map(|side| lifted(middle + side * TILE, 0.0));
            map.area(low, high).color(BONE.alpha(0.6));
        }
    }
    for pickup in game.pickups.iter().filter(|it| is_seen(it.position) && is_near(it.position, 0.0))
    {
        map.dot(lifted(pickup.position, 0.0), 2.5).color(EMBER);
    }
    if game.enemies.len() <= LAST_FEW {
        game.enemies.iter().for_each(|enemy| _ = map.dot(enemy.middle(), 3.5).color(BLOOD));
    }
    for friend in game.friends(frame) {
        map.arrow((friend.eye().position, friend.gaze.rotation()), 6.0)
            .color(look::COLORS[friend.player]);
    }
    map.arrow((hero.eye().position, hero.gaze.rotation()), 7.0).color(Color::WHITE);
}
