//! The weapon in the hand: its sway, its recoil and its flash.

use std::f32::consts::PI;

use plugin_api::math::{cos, powi, sin};
use plugin_api::prelude::*;

use super::lighting::clear_tint;
use crate::Crypt;
use crate::site::Site;
use crate::weapons::{RAISE_TICKS, Weapon};

const FLASH_SECONDS: f32 = 0.085;
const FLASH: Color = Color::hex(0xffd090);

/// In metres. A weapon's model has its grip at the origin.
struct Hold {
    /// From the eye.
    grip: Vec3,
    /// From the grip.
    muzzle: Vec3,
    flash_size: f32,
    /// How far a shot throws it back, and how many radians up.
    kick: Vec2,
}

fn hold(weapon: Weapon) -> Hold {
    let (grip, muzzle, flash_size, kick) = match weapon {
        Weapon::Pistol => {
            (vec3(0.16, -0.215, -0.42), vec3(0.0, 0.085, -0.27), 0.22, vec2(0.05, 0.3))
        }
        Weapon::Shotgun => {
            (vec3(0.17, -0.24, -0.25), vec3(0.0, 0.075, -0.68), 0.65, vec2(0.13, 0.26))
        }
        Weapon::Launcher => {
            (vec3(0.23, -0.29, -0.33), vec3(0.0, 0.13, -0.62), 0.7, vec2(0.16, 0.12))
        }
        Weapon::Nailer => (vec3(0.22, -0.3, -0.42), vec3(0.0, 0.1, -0.62), 0.35, vec2(0.03, 0.03)),
        Weapon::Lance => (vec3(0.22, -0.29, -0.38), vec3(0.0, 0.1, -0.72), 0.6, vec2(0.15, 0.1)),
    };
    Hold { grip, muzzle, flash_size, kick }
}

pub fn draw(frame: &Frame, game: &Crypt, site: &Site) {
    let (hero, eye, now) = (game.viewed(frame), frame.eye(), frame.time());
    let (weapon, Hold { grip, muzzle, flash_size, kick }) = (hero.arms.held, hold(hero.arms.held));
    let shot = game
        .viewed(frame)
        .moments
        .shot
        .filter(|(fired, _)| *fired == weapon)
        .map_or(f32::MIN, |(_, time)| time);

    let seconds = weapon.specs().reload_ticks as f32 / TICKS_PER_SECOND as f32;
    let left = frame.freshness(shot, seconds);
    let recoil = kick * powi(left, 3) * (10.0 * (1.0 - left) + 0.5).min(1.0);
    let lowered = powi(hero.arms.raise_ticks as f32 / RAISE_TICKS as f32, 2);
    let (phase, pace) = (PI * hero.strides, hero.pace());
    let sway = vec2(0.014 * sin(phase), -0.012 * cos(phase).abs()) * pace
        + Vec2::Y * 0.002 * sin(1.7 * now);

    let offset = grip + sway.extend(recoil.x) - Vec3::Y * 0.2 * lowered;
    let turn = Quat::from_rotation_y(0.03) * Quat::from_rotation_x(0.03 + recoil.y - 0.7 * lowered);
    let place = (eye.position + eye.orientation * offset, eye.orientation * turn);
    let (name, color) = (weapon.specs().name, clear_tint(site, eye.position));
    // The nailer and the lance are held as the shotgun is.
    let hands = if matches!(weapon, Weapon::Nailer | Weapon::Lance) { "shotgun" } else { name };
    for model in [format!("{name}.obj"), format!("{hands}-hands.obj")] {
        frame.model(&model, place).one_sided().color(color).in_front();
    }

    let flash = frame.freshness(shot, FLASH_SECONDS);
    if flash > 0.0 {
        let spot =
            (place.0 + place.1 * muzzle, eye.orientation * Quat::from_rotation_z(shot * 97.0));
        let star = frame.quad(spot, flash_size, flash_size).scale(0.6 + 0.4 * flash);
        star.texture("flash.png").additive().glow(0.8).in_front();
        frame
            .light(eye.position + eye.forward() * 0.3 + Vec3::Y * 0.6, FLASH, 11.0)
            .brightness(2.2 * flash.sqrt());
    }
}
