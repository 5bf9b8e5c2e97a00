//! What is drawn over the picture.

mod descent;
mod friends;
mod gauges;
mod map;
mod sights;

use plugin_api::menu::Theme;
use plugin_api::prelude::*;

use crate::pickup::Item;
use crate::site::Site;
use crate::{Crypt, controls};

const IRON: Color = Color::hex(0x0e0b12);
const BONE: Color = Color::hex(0xf4e9d2);
const EMBER: Color = Color::hex(0xffb454);
const BLOOD: Color = Color::hex(0xf03c3c);
const RIM: Color = BONE.alpha(0.3);
const MENUS: Theme = Theme::new(Color::hex(0x17111c).alpha(0.94), BONE, EMBER)
    .buttons(Color::hex(0x4c2830))
    .rounded(4.0);

const BANNER_SECONDS: f32 = 4.0;
const NEWS_SECONDS: f32 = 2.0;

/// The pictures in `icons.png`, in its order.
#[derive(Clone, Copy)]
pub enum Icon {
    Pistol,
    Shotgun,
    Launcher,
    Nailer,
    Lance,
    Heart,
    Skull,
    Endless,
    Sun,
    Moon,
    Dash,
    Down,
}

impl Icon {
    pub const COLUMNS: u32 = 4;
    pub const ROWS: u32 = 3;
    const WEAPONS: [Self; 5] =
        [Self::Pistol, Self::Shotgun, Self::Launcher, Self::Nailer, Self::Lance];

    pub fn of_key(key: Item) -> Self {
        if key == Item::SunKey { Self::Sun } else { Self::Moon }
    }
}

pub fn draw(frame: &Frame, game: &Crypt, site: &Site) {
    if let Some(descent) = &game.campaign {
        frame.theme(MENUS);
        frame.fade(&descent.fade, Color::BLACK);
        if descent.landing.is_some() {
            return;
        }
    }
    let hero = game.viewed(frame);
    sights::wounds(frame, hero);
    gauges::enemies(frame, game);
    map::draw(frame, game, site);
    if frame.outcome() != Outcome::Playing {
        return;
    }
    let opacity = |time: f32, seconds: f32| (4.0 * frame.freshness(time, seconds)).min(1.0);
    let (title, line, time) = banner(frame, game);
    let banner_opacity = opacity(time, if line.is_empty() { NEWS_SECONDS } else { BANNER_SECONDS });
    // Names would run into the banner, so they wait for it to go.
    friends::draw(frame, game, 1.0 - banner_opacity);
    if !hero.is_standing() {
        return friends::fallen(frame, hero);
    }
    sights::crosshair(frame, game, site);
    gauges::health(frame, hero);
    gauges::weapons(frame, hero);
    draw_banner(frame, &title, &line, banner_opacity);
    if let Some((item, time)) = hero.moments.taken {
        let color = EMBER.alpha(opacity(time, NEWS_SECONDS));
        caption(frame, Anchor::Center.by(0.0, 68.0), &item.news(hero), 26.0, color);
    }

    let is_hunted = hero.is_rooted() && !matches!(site, Site::Level(level) if game.is_truce(level));
    let mut advice =
        is_hunted.then(|| "Move! The dead come for those who keep to one spot.".into());
    if let (Some(descent), Site::Level(level)) = (&game.campaign, site) {
        descent::goal(frame, game, descent, level);
        advice = advice.or_else(|| descent::hint(frame, game, descent, level));
    }
    if let Some(advice) = advice {
        let middle = Anchor::Bottom.by(0.0, -122.0);
        plate(frame, middle, vec2(800.0, 44.0), if is_hunted { BLOOD } else { EMBER.alpha(0.6) });
        frame.text(middle, advice).size(17.0).bold().color(BONE).wrap(780.0).align(Anchor::Center);
    }
}

/// A title, a line under it, and the time at which they were put up.
fn banner(frame: &Frame, game: &Crypt) -> (String, String, f32) {
    if let Some(descent) = &game.campaign {
        return descent.banner.clone();
    }
    let [forward, fire] = [controls::FORWARD, controls::FIRE].map(|it| frame.label(it));
    let advice = format!("Kill them all. {forward} walks, and {fire} shoots.");
    (format!("FLOOR {}", game.floor.number), advice, 0.0)
}

fn draw_banner(frame: &Frame, title: &str, line: &str, opacity: f32) {
    if opacity > 0.0 {
        // It keeps between the friends' plates and the map.
        let width = frame.hud_size().x - 490.0;
        let size = if width < 500.0 { 34.0 } else { 46.0 };
        caption(frame, Anchor::Top.by(10.0, 118.0), title, size, EMBER.alpha(opacity));
        let line = frame.text(Anchor::Top.by(10.0, 148.0), line).size(20.0).bold();
        line.color(BONE.alpha(opacity)).wrap(width).align(Anchor::Top);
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
