//! Enemies and pickups.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::Sight;
use super::lighting::clear_tint;
use crate::Crypt;
use crate::enemy::{CAST_TICKS, Enemy, FLINCH_TICKS, Kind, WIND_UP_TICKS};
use crate::pickup::{Item, Pickup};

/// Each kind's sheet has 5 by 2 pictures: a walk, then an attack and a flinch.
const WALK_CELLS: u32 = 8;
const ATTACK_CELL: u32 = 8;
const FLINCH_CELL: u32 = 9;
/// Nearer to the hero than this, a chaser or a flanker rears up.
const ATTACK_METRES: f32 = 2.0;

pub fn blood(kind: Kind) -> Color {
    Color::hex([0xd82818, 0x78d820, 0xa050ff][kind as usize])
}

pub fn draw(frame: &Frame, game: &Crypt, sight: &Sight) {
    for enemy in game.enemies.iter().filter(|enemy| sight.shows(enemy.position)) {
        draw_enemy(frame, enemy, enemy.position.distance(game.viewed(frame).position), sight);
    }
    for pickup in game.pickups.iter().filter(|pickup| sight.shows(pickup.position)) {
        draw_pickup(frame, pickup);
    }
}

fn draw_enemy(frame: &Frame, enemy: &Enemy, distance: f32, sight: &Sight) {
    let (sheet, size, cells_per_second, attacks) = match enemy.kind {
        Kind::Chaser => ("chaser.png", 2.1, 12.0, distance < ATTACK_METRES),
        Kind::Flanker => ("flanker.png", 1.6, 24.0, distance < ATTACK_METRES),
        Kind::Caster => ("caster.png", 2.3, 8.0, enemy.cast_ticks + WIND_UP_TICKS > CAST_TICKS),
    };
    let pace = if enemy.awake { 1.0 } else { 0.45 };
    let cell = match (enemy.flinch_ticks > 0, attacks) {
        (true, _) => FLINCH_CELL,
        (_, true) => ATTACK_CELL,
        _ => (enemy.id + (frame.time() * cells_per_second * pace) as u32) % WALK_CELLS,
    };
    let at =
        |height: f32| Body::at(lifted(enemy.position, height)).moving(lifted(enemy.velocity, 0.0));
    let flash = enemy.flinch_ticks as f32 / FLINCH_TICKS as f32;
    let sprite =
        frame.sprite(sheet, at(size / 2.0), size).cell(cell, 5, 2).upright().cutout().lit();
    sprite.color(clear_tint(sight.dungeon, enemy.middle())).gloss(0.0).glow(6.0 * flash);

    let width = 3.2 * enemy.kind.build().radius;
    frame
        .plane(at(0.03), width, width)
        .texture(Texture::DOT)
        .color(Color::BLACK.alpha(0.75))
        .unlit();
    if attacks && enemy.kind == Kind::Caster {
        let grown = (enemy.cast_ticks + WIND_UP_TICKS - CAST_TICKS) as f32 / WIND_UP_TICKS as f32;
        frame
            .sprite(Texture::DOT, at(2.2), 0.4 + 1.1 * grown)
            .color(Color::ORANGE)
            .additive()
            .glow(1.5);
    }
}

fn draw_pickup(frame: &Frame, Pickup { item, position }: &Pickup) {
    let (model, size, color) = match item {
        Item::Health => ("potion.obj", 0.55, 0xff4060),
        Item::Shells => ("shells.obj", 0.5, 0xffb040),
        Item::Rockets => ("rockets.obj", 0.7, 0x70d8ff),
        Item::Shotgun => ("shotgun.obj", 1.3, 0xffb040),
        Item::Launcher => ("launcher.obj", 1.3, 0x70d8ff),
    };
    let (time, color) = (frame.time() + position.x, Color::hex(color));
    let place = lifted(*position, 0.75 + 0.06 * sin(2.5 * time));
    frame.model(model, (place, Quat::from_rotation_y(1.6 * time))).one_sided().fit(size).glow(0.15);
    frame.sprite(Texture::DOT, place, 1.5).color(color.alpha(0.3)).additive();
    frame.plane(place.with_y(0.03), 1.9, 1.9).texture("sigil.png").color(color).additive();
}
