//! Health, weapons and the count of enemies.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::{BLOOD, BONE, EMBER, Icon, RIM, plate};
use crate::campaign::clock;
use crate::hero::Hero;
use crate::weapons::Weapon;
use crate::{Crypt, controls};

const LOW_HEALTH: f32 = 30.0;
/// The weapons' plates begin no further left than this, which leaves room for the health.
const HEALTH_EDGE: f32 = 292.0;
const DASH_WIDTH: f32 = 72.0;

pub fn icon(frame: &Frame, spot: Spot, icon: Icon, size: f32, color: Color) {
    let image =
        frame.image("icons.png", spot, size, size).cell(icon as u32, Icon::COLUMNS, Icon::ROWS);
    image.color(color).align(Anchor::Center);
}

pub fn health(frame: &Frame, hero: &Hero) {
    let health = hero.health;
    let (middle, is_low) = (Anchor::BottomLeft.by(154.0, -56.0), health <= LOW_HEALTH);
    let beat = if is_low { sin(7.0 * frame.time()).max(0.0) } else { 0.0 };
    plate(frame, middle, vec2(260.0, 64.0), if is_low { BLOOD } else { RIM });
    icon(frame, middle.by(-96.0, 0.0), Icon::Heart, 44.0 + 8.0 * beat, BLOOD);
    frame
        .text(middle.by(-36.0, 0.0), health.ceil())
        .size(34.0)
        .bold()
        .color(BONE)
        .align(Anchor::Center);
    let bar = frame.bar(middle.by(4.0, 0.0), 110.0, 14.0, health / hero.full_health());
    bar.color(BLOOD).rounded(3.0).align(Anchor::Left);
    if is_low {
        frame.sound("heart", "heartbeat.ogg").caption("Your heart pounds");
    }
}

pub fn weapons(frame: &Frame, hero: &Hero) {
    let (count, width, extra) =
        if hero.delver.is_some() { (5, 94.0, DASH_WIDTH) } else { (3, 118.0, 0.0) };
    let (arms, edge, row) = (&hero.arms, width / 2.0 - 14.0, count as f32 * width);
    let left = (-(row + extra) / 2.0).max(HEALTH_EDGE - frame.hud_size().x / 2.0);
    if let Some(delver) = &hero.delver {
        dash(frame, Anchor::Bottom.by(left + row + DASH_WIDTH / 2.0, -56.0), delver.readiness());
    }
    for (slot, weapon) in Weapon::ALL.into_iter().enumerate().take(count) {
        let middle = Anchor::Bottom.by(left + width * (slot as f32 + 0.5), -56.0);
        let color = match (weapon == arms.held, arms.can_fire(weapon)) {
            (true, _) => EMBER,
            (_, true) => BONE.alpha(0.85),
            _ => BONE.alpha(0.2),
        };
        plate(
            frame,
            middle,
            vec2(width - 8.0, 64.0),
            if weapon == arms.held { EMBER } else { RIM },
        );
        icon(frame, middle.by(0.0, -9.0), Icon::WEAPONS[slot], 0.68 * width, color);
        frame
            .text(middle.by(-edge, 18.0), frame.label(controls::WEAPONS[weapon as usize]))
            .size(14.0)
            .color(BONE.alpha(0.6))
            .align(Anchor::Left);
        if weapon.specs().capacity.is_none() {
            icon(frame, middle.by(edge - 14.0, 17.0), Icon::Endless, 30.0, color);
        } else if arms.owns(weapon) || arms.ammo[weapon as usize] > 0 {
            let rounds = frame.text(middle.by(edge, 17.0), arms.ammo[weapon as usize]);
            rounds.size(22.0).bold().color(color).align(Anchor::Right);
        }
    }
}

fn dash(frame: &Frame, middle: Spot, readiness: f32) {
    let color = if readiness < 1.0 { BONE.alpha(0.3) } else { BONE };
    plate(frame, middle, vec2(DASH_WIDTH - 8.0, 64.0), RIM);
    icon(frame, middle.by(0.0, -10.0), Icon::Dash, 36.0, color);
    if readiness < 1.0 {
        frame.bar(middle.by(0.0, 18.0), 44.0, 6.0, readiness).color(EMBER).align(Anchor::Center);
    } else {
        let key = frame.text(middle.by(0.0, 18.0), frame.label(controls::DASH));
        key.size(12.0).color(BONE.alpha(0.6)).align(Anchor::Center);
    }
}

pub fn enemies(frame: &Frame, game: &Crypt) {
    let middle = Anchor::TopLeft.by(134.0, 56.0);
    plate(frame, middle, vec2(220.0, 64.0), RIM);
    icon(frame, middle.by(-76.0, 0.0), Icon::Skull, 46.0, BONE);
    let left = match &game.campaign {
        Some(descent) => {
            let time = frame.text(middle.by(98.0, -8.0), clock(descent.ticks));
            time.size(15.0).color(BONE.alpha(0.7)).align(Anchor::Right);
            format!("{}/{}", descent.kills, game.floor.enemies)
        }
        None => format!("{} left", game.enemies.len()),
    };
    frame.text(middle.by(-46.0, -9.0), left).size(28.0).bold().color(BONE).align(Anchor::Left);
    let score = format!("Floor {} · {} points", game.floor.number, frame.score());
    frame.text(middle.by(-45.0, 17.0), score).size(14.0).color(EMBER).align(Anchor::Left);
}
