//! The crosshair, and the signs of hitting and of being hit.

use plugin_api::prelude::*;

use super::{BLOOD, BONE, IRON, caption};
use crate::hero::Hero;
use crate::site::Site;
use crate::{Crypt, shots};

const HIT_SECONDS: f32 = 0.18;
const KILL_SECONDS: f32 = 0.3;
const HURT_SECONDS: f32 = 1.0;

/// It turns red when a shot would hit.
pub fn crosshair(frame: &Frame, game: &Crypt, site: &Site) {
    let hero = game.viewed(frame);
    let (eye, aim) = (hero.eye().position, game.assisted_gaze(frame, site, hero).forward());
    let target = shots::first_struck(&game.enemies, eye, aim, site.stone(frame, eye, aim).distance);
    let fresh = |time: Option<f32>, seconds| time.map_or(0.0, |it| frame.freshness(it, seconds));
    let gap = 6.0 + 7.0 * fresh(hero.moments.shot.map(|(_, time)| time), HIT_SECONDS);
    let (hit, kill) =
        (fresh(hero.moments.hit, HIT_SECONDS), fresh(hero.moments.kill, KILL_SECONDS));

    let blocked = fresh(hero.moments.blocked, 2.0 * KILL_SECONDS);
    caption(frame, Anchor::Center.by(0.0, 40.0), "Blocked", 18.0, BONE.alpha(blocked.sqrt()));
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        let line = [way * gap, way * (gap + 8.0)];
        frame.path(Anchor::Center, line).size(4.0).color(IRON.alpha(0.5));
        frame.path(Anchor::Center, line).color(if target.is_some() { BLOOD } else { BONE });
        if hit + kill > 0.0 {
            let (slant, color) = (way + way.perp(), if kill > 0.0 { BLOOD } else { Color::WHITE });
            let line = [slant * 10.0, slant * (17.0 + 6.0 * kill)];
            frame.path(Anchor::Center, line).size(3.0).color(color.alpha(hit.max(kill).sqrt()));
        }
    }
}

/// Red edges, and an arc on the side that each wound came from. Ahead is up.
pub fn wounds(frame: &Frame, hero: &Hero) {
    let Vec2 { x: width, y: height } = frame.hud_size();
    let flashes = [(hero.moments.fall, Color::BLACK), (hero.moments.spared, BONE)];
    for (time, color) in flashes {
        let left = time.map_or(0.0, |time| frame.freshness(time, HURT_SECONDS / 2.0));
        if left > 0.0 {
            frame.panel(Anchor::Center, width, height).rounded(0.0).color(color.alpha(left));
        }
    }
    for (number, (from, time)) in hero.moments.hurts.iter().enumerate() {
        let left = frame.freshness(*time, HURT_SECONDS);
        if number == 0 && left > 0.5 {
            frame
                .image("vignette.png", Anchor::Center, width, height)
                .color(BLOOD.alpha(1.6 * left - 0.8));
        }
        if left > 0.0 {
            let bearing = hero.ahead().angle_to(*from - hero.position);
            let way = Vec2::from_angle(bearing).rotate(Vec2::NEG_Y) * 150.0;
            let arc = frame.image("wound.png", Anchor::Center.by(way.x, way.y), 190.0, 190.0);
            arc.rotate(bearing).color(BLOOD.alpha(left.sqrt()));
        }
    }
}
