//! What is drawn over the picture.

mod friends;
mod gauges;
mod map;
mod sights;

use plugin_api::prelude::*;

use crate::dungeon::Dungeon;
use crate::{Crypt, controls};

const IRON: Color = Color::hex(0x0e0b12);
const BONE: Color = Color::hex(0xf4e9d2);
const EMBER: Color = Color::hex(0xffb454);
const BLOOD: Color = Color::hex(0xf03c3c);

const WELCOME_SECONDS: f32 = 5.0;
const NEWS_SECONDS: f32 = 2.0;

pub fn draw(frame: &Frame, game: &Crypt, dungeon: &Dungeon) {
    let hero = game.viewed(frame);
    sights::wounds(frame, hero);
    gauges::enemies(frame, game);
    map::draw(frame, game, dungeon);
    if frame.outcome() != Outcome::Playing {
        return;
    }
    let opacity = |time: f32, seconds: f32| (4.0 * frame.freshness(time, seconds)).min(1.0);
    let welcome = opacity(0.0, WELCOME_SECONDS);
    // Names would run into the floor's title, so they wait for it to go.
    friends::draw(frame, game, 1.0 - welcome);
    if !hero.is_standing() {
        return friends::fallen(frame, hero);
    }
    sights::crosshair(frame, game, dungeon);
    gauges::health(frame, hero.health);
    gauges::weapons(frame, &hero.arms);

    caption(
        frame,
        Anchor::Top.by(0.0, 110.0),
        &format!("FLOOR {}", game.floor.number),
        46.0,
        EMBER.alpha(welcome),
    );
    let [forward, fire] = [controls::FORWARD, controls::FIRE].map(|it| frame.label(it));
    let advice = &format!("Kill them all. {forward} walks, and {fire} shoots.");
    caption(frame, Anchor::Top.by(0.0, 156.0), advice, 20.0, BONE.alpha(welcome));
    if let Some((item, time)) = hero.moments.taken {
        caption(
            frame,
            Anchor::Center.by(0.0, 130.0),
            &item.news(),
            26.0,
            EMBER.alpha(opacity(time, NEWS_SECONDS)),
        );
    }
}

fn caption(frame: &Frame, spot: Spot, words: &str, size: f32, color: Color) {
    if color.a > 0.0 {
        frame.text(spot, words).size(size).bold().color(color).align(Anchor::Center);
    }
}

/// An iron plate with its corners cut off.
fn plate(frame: &Frame, middle: Spot, size: Vec2, rim: Color) {
    const CUT: f32 = 10.0;
    let Vec2 { x, y } = size / 2.0;
    let half = [vec2(x - CUT, -y), vec2(x, CUT - y), vec2(x, y - CUT), vec2(x - CUT, y)];
    let outline = || half.into_iter().chain(half.map(|corner| -corner));
    frame.polygon(middle, outline()).color(IRON.alpha(0.78));
    frame.polygon(middle, outline()).size(1.5).color(rim);
}
