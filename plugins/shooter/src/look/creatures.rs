//! Enemies and pickups.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::lighting::clear_tint;
use super::{Sight, key_color};
use crate::Crypt;
use crate::campaign::{Move, Phase, RISING_TICKS};
use crate::enemy::{CAST_TICKS, Enemy, FLINCH_TICKS, WIND_UP_TICKS};
use crate::kinds::Kind;
use crate::pickup::{Item, Pickup};
use crate::site::Site;

/// Each kind's sheet has 5 by 2 pictures: a walk, and then these.
const WALK_CELLS: u32 = 6;
const WIND_UP_CELL: u32 = 6;
const BLOW_CELL: u32 = 7;
const FLINCH_CELL: u32 = 8;
const BACK_CELL: u32 = 9;
/// Nearer to the hero than this, a classic chaser or flanker rears up.
const ATTACK_METRES: f32 = 2.0;
const SUMMONING: Color = Color::hex(0x50ff80);

/// How a kind is drawn.
struct Likeness {
    /// The metres that a picture covers, and how far its foot is below the body's.
    size: f32,
    sunk: f32,
    cells_per_second: f32,
    blood: u32,
}

fn likeness(kind: Kind) -> Likeness {
    let (size, sunk, cells_per_second, blood) = match kind {
        Kind::Chaser => (2.1, 0.0, 9.0, 0xd82818),
        Kind::Flanker => (1.6, 0.0, 18.0, 0x78d820),
        Kind::Caster => (2.3, 0.0, 6.0, 0xe8dcc0),
        Kind::Knight => (2.4, 0.0, 7.0, 0x60c8ff),
        Kind::Summoner => (2.6, 0.0, 6.0, 0x50ff80),
        Kind::Bat => (2.1, 0.5, 16.0, 0xb02030),
        Kind::Sexton => (4.6, 0.0, 6.0, 0x90a040),
        Kind::Mother => (4.8, 0.0, 10.0, 0x98f040),
        Kind::King => (5.4, 0.0, 6.0, 0xff8030),
    };
    Likeness { size, sunk, cells_per_second, blood }
}

pub fn blood(kind: Kind) -> Color {
    Color::hex(likeness(kind).blood)
}

pub fn draw(frame: &Frame, game: &Crypt, sight: &Sight) {
    for enemy in game.enemies.iter().filter(|enemy| sight.shows(enemy.position)) {
        draw_enemy(frame, enemy, game.viewed(frame).position - enemy.position, sight);
    }
    for pickup in game.pickups.iter().filter(|pickup| sight.shows(pickup.position)) {
        draw_pickup(frame, pickup);
    }
}

/// The attack that it is seen to make. A classic enemy has none, but looks as if it had.
fn seen_attack(enemy: &Enemy, distance: f32) -> Option<(Move, Phase)> {
    match enemy.kind {
        _ if enemy.fighter.is_some() => enemy.phase(),
        Kind::Caster => (enemy.cast_ticks + WIND_UP_TICKS)
            .checked_sub(CAST_TICKS + 1)
            .map(|ticks| (Move::Fireball, Phase::WindUp(ticks as f32 / WIND_UP_TICKS as f32))),
        _ => (distance < ATTACK_METRES).then_some((Move::Swipe, Phase::WindUp(0.0))),
    }
}

fn draw_enemy(frame: &Frame, enemy: &Enemy, to_viewer: Vec2, sight: &Sight) {
    let (Likeness { size, sunk, cells_per_second, .. }, build) =
        (likeness(enemy.kind), enemy.kind.build());
    let (attack, feet) = (seen_attack(enemy, to_viewer.length()), enemy.feet());
    let is_turned = enemy.fighter.is_some()
        && enemy.kind != Kind::Bat
        && (!enemy.awake
            || enemy.kind == Kind::Knight
                && !enemy.blocks(lifted(-to_viewer.normalize_or_zero(), 0.0)));
    let pace = if enemy.awake { 1.0 } else { 0.45 };
    let cell = match attack {
        Some((_, Phase::WindUp(_))) => WIND_UP_CELL,
        Some(_) => BLOW_CELL,
        None if enemy.flinch_ticks > 0 && !enemy.kind.is_boss() => FLINCH_CELL,
        None if is_turned => BACK_CELL,
        None => (enemy.id + (frame.time() * cells_per_second * pace) as u32) % WALK_CELLS,
    };
    let at = |height: f32| Body::at(feet.position + Vec3::Y * height).moving(feet.velocity);
    let buried =
        enemy.fighter.as_ref().map_or(0.0, |it| it.rising_ticks as f32 / RISING_TICKS as f32);
    let flash = enemy.flinch_ticks as f32 / FLINCH_TICKS as f32
        * if enemy.kind.is_boss() { 0.15 } else { 1.0 };
    let sprite =
        frame.sprite(&format!("{}.png", build.name), at(size * (0.5 - buried) - sunk), size);
    let sprite = sprite.cell(cell, 5, 2).upright().cutout().lit();
    sprite.color(clear_tint(sight.site, enemy.middle())).gloss(0.0).glow(4.0 * flash);

    let ground = match sight.site {
        Site::Level(level) if enemy.kind == Kind::Bat => {
            at(level.cell_at(feet.position).bottom().min(feet.position.y) - feet.position.y + 0.03)
        }
        _ => at(0.03),
    };
    let width = 3.2 * build.radius;
    frame.plane(ground, width, width).texture(Texture::DOT).color(Color::BLACK.alpha(0.75)).unlit();
    if buried > 0.0 {
        let color = SUMMONING.alpha(buried.sqrt());
        frame
            .plane(ground.point(Vec3::Y * 0.02), 1.6 * width, 1.6 * width)
            .texture("sigil.png")
            .color(color)
            .additive()
            .glow(2.0);
        frame
            .beam(ground.position, ground.position + Vec3::Y * size * 1.5, width)
            .color(color.alpha(0.5 * buried));
    }
    if let Some((kind, Phase::WindUp(grown))) = attack {
        let color = match kind {
            Move::Summon(_) => SUMMONING,
            Move::Fan | Move::Nova if enemy.kind == Kind::Mother => blood(Kind::Mother),
            Move::Fireball | Move::Fan | Move::Nova | Move::Erupt | Move::Blink => Color::ORANGE,
            _ => return,
        };
        let orb =
            frame.sprite(Texture::DOT, at(1.1 * build.height), (0.2 + 0.55 * grown) * build.height);
        orb.color(color).additive().glow(1.5);
    }
}

fn draw_pickup(frame: &Frame, pickup: &Pickup) {
    let (model, size, color) = match pickup.item {
        Item::Health => ("potion.obj", 0.55, Color::hex(0xff4060)),
        Item::Shells => ("shells.obj", 0.5, Color::hex(0xffb040)),
        Item::Rockets => ("rockets.obj", 0.7, Color::hex(0x70d8ff)),
        Item::Shotgun => ("shotgun.obj", 1.3, Color::hex(0xffb040)),
        Item::Launcher => ("launcher.obj", 1.3, Color::hex(0x70d8ff)),
        Item::Nails => ("nails.obj", 0.5, Color::hex(0xa8e070)),
        Item::Nailer => ("nailer.obj", 1.3, Color::hex(0xa8e070)),
        Item::Charges => ("charges.obj", 0.55, Color::hex(0x9090ff)),
        Item::Lance => ("lance.obj", 1.4, Color::hex(0x9090ff)),
        Item::SunKey => ("key-sun.obj", 1.0, key_color(Item::SunKey)),
        Item::MoonKey => ("key-moon.obj", 1.0, key_color(Item::MoonKey)),
        Item::Relic => ("relic.obj", 0.7, Color::GOLD),
    };
    let (time, ground) = (frame.time() + pickup.position.x, pickup.ground());
    let place = ground + Vec3::Y * (0.75 + 0.06 * sin(2.5 * time));
    frame.model(model, (place, Quat::from_rotation_y(1.6 * time))).one_sided().fit(size).glow(0.15);
    frame.sprite(Texture::DOT, place, 1.5).color(color.alpha(0.3)).additive();
    frame.plane(ground + Vec3::Y * 0.03, 1.9, 1.9).texture("sigil.png").color(color).additive();
    if pickup.item.is_key() {
        frame.beam(ground, ground + Vec3::Y * 5.0, 1.0).color(color.alpha(0.25));
    }
}
