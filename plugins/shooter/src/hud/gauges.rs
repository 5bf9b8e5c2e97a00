//! Health, weapons and the count of enemies.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::{BLOOD, BONE, EMBER, plate};
use crate::hero::FULL_HEALTH;
use crate::weapons::{Arms, Weapon};
use crate::{Crypt, controls};

const LOW_HEALTH: f32 = 30.0;
const RIM: Color = BONE.alpha(0.3);
/// `icons.png` has the weapons, and then these.
const HEART: u32 = 3;
const SKULL: u32 = 4;
const ENDLESS: u32 = 5;

fn icon(frame: &Frame, spot: Spot, cell: u32, size: f32, color: Color) {
    frame.image("icons.png", spot, size, size).cell(cell, 3, 2).color(color).align(Anchor::Center);
}

pub fn health(frame: &Frame, health: f32) {
    let (middle, is_low) = (Anchor::BottomLeft.by(154.0, -56.0), health <= LOW_HEALTH);
    let beat = if is_low { sin(7.0 * frame.time()).max(0.0) } else { 0.0 };
    plate(frame, middle, vec2(260.0, 64.0), if is_low { BLOOD } else { RIM });
    icon(frame, middle.by(-96.0, 0.0), HEART, 44.0 + 8.0 * beat, BLOOD);
    frame
        .text(middle.by(-36.0, 0.0), health.ceil())
        .size(34.0)
        .bold()
        .color(BONE)
        .align(Anchor::Center);
    let bar = frame.bar(middle.by(4.0, 0.0), 110.0, 14.0, health / FULL_HEALTH);
    bar.color(BLOOD).rounded(3.0).align(Anchor::Left);
    if is_low {
        frame.sound("heart", "heartbeat.ogg").caption("Your heart pounds");
    }
}

pub fn weapons(frame: &Frame, arms: &Arms) {
    // On a narrow HUD they make way for the health.
    let shift = (480.0 - frame.hud_size().x / 2.0).max(0.0);
    for (slot, weapon) in (0..).zip(Weapon::ALL) {
        let middle = Anchor::Bottom.by(shift + 118.0 * (slot as f32 - 1.0), -56.0);
        let color = match (weapon == arms.held, arms.can_fire(weapon)) {
            (true, _) => EMBER,
            (_, true) => BONE.alpha(0.85),
            _ => BONE.alpha(0.2),
        };
        plate(frame, middle, vec2(110.0, 64.0), if weapon == arms.held { EMBER } else { RIM });
        icon(frame, middle.by(0.0, -9.0), slot, 80.0, color);
        frame
            .text(middle.by(-42.0, 18.0), frame.label(controls::WEAPONS[weapon as usize]))
            .size(14.0)
            .color(BONE.alpha(0.6))
            .align(Anchor::Left);
        if weapon.specs().capacity.is_none() {
            icon(frame, middle.by(30.0, 17.0), ENDLESS, 30.0, color);
        } else if arms.owns(weapon) || arms.ammo[weapon as usize] > 0 {
            let rounds = frame.text(middle.by(44.0, 17.0), arms.ammo[weapon as usize]);
            rounds.size(22.0).bold().color(color).align(Anchor::Right);
        }
    }
}

pub fn enemies(frame: &Frame, game: &Crypt) {
    let middle = Anchor::TopLeft.by(134.0, 56.0);
    plate(frame, middle, vec2(220.0, 64.0), RIM);
    icon(frame, middle.by(-76.0, 0.0), SKULL, 46.0, BONE);
    let left = format!("{} left", game.enemies.len());
    frame.text(middle.by(-46.0, -9.0), left).size(28.0).bold().color(BONE).align(Anchor::Left);
    let score = format!("Floor {} · {} points", game.floor.number, frame.score());
    frame.text(middle.by(-45.0, 17.0), score).size(14.0).color(EMBER).align(Anchor::Left);
}
