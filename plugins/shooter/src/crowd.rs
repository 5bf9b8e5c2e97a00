//! Keeps enemies out of each other and out of the walls, at a cost in step with their number.

use plugin_api::prelude::*;

use crate::enemy::Enemy;
use crate::tiles::{self, Grid, Ground, TILES};

/// The most metres that a crowd moves one in a tick: too little to squeeze it into a wall.
const HARDEST_SHOVE: f32 = 0.15;

pub fn keep_apart(enemies: &mut [Enemy], map: &Grid<Ground>, dt: f32) {
    // Each is compared with those listed before it on the tiles around it, and then joins the
    // list of its own tile.
    let mut latest: Grid<Option<u16>> = Grid::new(map.side, None);
    let mut earlier: Vec<Option<u16>> = Vec::with_capacity(enemies.len());
    let mut shoves = vec![Vec2::ZERO; enemies.len()];
    for (index, enemy) in enemies.iter().enumerate() {
        for tile in tiles::around(enemy.position) {
            let mut listed = latest.get(tile).flatten();
            while let Some(other) = listed.map(usize::from) {
                let shove = shove(enemy, &enemies[other]);
                shoves[index] += shove;
                shoves[other] -= shove;
                listed = earlier[other];
            }
        }
        let home = TILES.at(enemy.position);
        earlier.push(latest.get(home).flatten());
        latest.set(home, Some(index as u16));
    }
    for (enemy, shove) in enemies.iter_mut().zip(shoves) {
        let shoved = enemy.position + shove.clamp_length_max(HARDEST_SHOVE);
        enemy.position = map.keep_clear(shoved, enemy.kind.build().radius);
        // A wall takes away the speed that went into it, so that drawing predicts none.
        let rebuff = (enemy.position - shoved) / dt;
        enemy.velocity += rebuff.clamp_length_max(enemy.velocity.length());
    }
}

/// Half of the way that `enemy` would have to go to be clear of `other`.
fn shove(enemy: &Enemy, other: &Enemy) -> Vec2 {
    let apart = enemy.position - other.position;
    let overlap = enemy.kind.build().radius + other.kind.build().radius - apart.length();
    if overlap <= 0.0 {
        return Vec2::ZERO;
    }
    apart.normalize_or(Vec2::from_angle(enemy.id as f32)) * overlap / 2.0
}
