//! Score, clock, turbo, bubble and switches.

use std::f32::consts::TAU;

use plugin_api::prelude::*;

use super::{GLASS, GOOD, Icon, JELLYFISH, LABEL, Room, SHARK, STARFISH, icon, key_cap, pane};
use crate::round::{HURRY_SECONDS, Round};
use crate::starfish::{Starfish, TURBO_RECHARGE_TICKS};
use crate::switches::View;
use crate::{Undersea, controls};

pub const PANE: Vec2 = vec2(250.0, 84.0);

pub fn draw(frame: &Frame, game: &Undersea, room: &mut Room) {
    if game.campaign.is_none() {
        let (score, target) = (frame.score(), game.level.target);
        let notes = [format!("Level {}", game.level.number), format!("Target {target}")];
        tally(frame, game, Icon::Jellyfish, score, score as f32 / target as f32, notes);
    }
    clock(frame, &game.round);
    powers(frame, &game.starfish);
    switches(frame, game, room);
    room.claim(Anchor::TopLeft.into(), PANE);
    room.claim(Anchor::TopRight.into(), PANE);
    room.claim(Anchor::Top.into(), Vec2::splat(PANE.y));
}

/// The pane at the top left: a count, its share of what is needed, and two small notes.
pub fn tally(
    frame: &Frame,
    game: &Undersea,
    picture: Icon,
    count: i64,
    share: f32,
    notes: [String; 2],
) {
    let (corner, [upper, lower]) = (Spot::from(Anchor::TopLeft), notes);
    let color = if share >= 1.0 { GOOD } else { JELLYFISH };
    let swell = game.round.fresh_prize(0.3).map_or(0.0, |(_, age)| 1.0 - age);
    pane(frame, corner, PANE.x, PANE.y);
    icon(frame, picture, corner.by(40.0, 42.0), 62.0 + 14.0 * swell);
    frame.text(corner.by(78.0, 33.0), count).size(36.0).bold().align(Anchor::Left);
    frame.text(corner.by(232.0, 22.0), upper).size(14.0).color(LABEL).align(Anchor::Right);
    frame.text(corner.by(232.0, 41.0), lower).size(14.0).bold().align(Anchor::Right);
    frame.bar(corner.by(78.0, 61.0), 154.0, 9.0, share.clamp(0.0, 1.0)).color(color);
}

/// The seconds left, in a ring that empties.
fn clock(frame: &Frame, round: &Round) {
    const RADIUS: f32 = 35.0;
    const STEPS: usize = 48;
    let middle = Anchor::Top.by(0.0, 66.0);
    let seconds = round.ticks_left().div_ceil(TICKS_PER_SECOND);
    let color = if seconds <= HURRY_SECONDS { SHARK } else { Color::WHITE };
    let sweep = TAU * round.ticks_left() as f32 / round.limit_ticks as f32;
    let point = |step| Vec2::from_angle(sweep * step as f32 / STEPS as f32 - TAU / 4.0) * RADIUS;
    frame.dot(middle, RADIUS + 7.0).color(GLASS);
    frame.path(middle, (0..=STEPS).map(point)).size(4.5).color(color.mix(LABEL, 0.3));
    let size = if seconds < 100 { 31.0 } else { 26.0 };
    frame.text(middle.by(0.0, -5.0), seconds).size(size).bold().color(color).align(Anchor::Center);
    frame.text(middle.by(0.0, 17.0), "sec").size(12.0).color(LABEL).align(Anchor::Center);
}

fn powers(frame: &Frame, starfish: &Starfish) {
    let corner = Spot::from(Anchor::TopRight);
    pane(frame, corner, PANE.x, PANE.y);
    let rows = [
        ("Turbo", controls::TURBO, starfish.turbo_wait, TURBO_RECHARGE_TICKS, STARFISH),
        ("Bubble", controls::FIRE, starfish.bubble_wait, starfish.breath_ticks, LABEL),
    ];
    for (row, (name, key, wait, recharge, color)) in rows.into_iter().enumerate() {
        let left = corner.by(-232.0, 26.0 + 32.0 * row as f32);
        let color = if wait == 0 { color } else { color.alpha(0.55) };
        frame.text(left, name).size(19.0).bold().color(color).align(Anchor::Left);
        let charge = 1.0 - wait as f32 / recharge as f32;
        frame.bar(left.by(72.0, 0.0), 74.0, 9.0, charge).color(color).align(Anchor::Left);
        if wait == 0 {
            key_cap(frame, left.by(156.0, 0.0), &frame.label(key), color);
        } else {
            let seconds = format!("{:.1} s", crate::round::seconds(wait));
            frame.text(left.by(158.0, 0.0), seconds).size(16.0).color(LABEL).align(Anchor::Left);
        }
    }
}

/// A dive shows only the first two, which matter to the play.
fn switches(frame: &Frame, game: &Undersea, room: &mut Room) {
    let (switches, shown) = (&game.switches, if game.campaign.is_some() { 2 } else { 4 });
    let view = match switches.view {
        View::Behind => "Behind",
        View::FirstPerson => "1st person",
        View::Above => "Above",
    };
    let all = [
        (controls::VIEW, view, true),
        (controls::HEADLIGHT, "Headlight", switches.headlight),
        (controls::CAUSTICS, "Caustics", switches.caustics),
        (controls::SHADOWS, "Shadows", switches.shadows),
    ];
    let corner = Spot::from(Anchor::BottomRight);
    let all = all.map(|(control, name, on)| (frame.label(control), name, on));
    let longest = all.iter().map(|(key, ..)| key.chars().count()).max().unwrap_or_default();
    let pitch = 103.0 + 9.0 * longest as f32;
    room.claim(corner, vec2(shown as f32 * pitch, 36.0));
    frame.panel(corner, shown as f32 * pitch, 36.0).rounded(12.0).color(GLASS.alpha(0.4));
    for (index, (key, name, on)) in all.into_iter().enumerate().take(shown) {
        let left = corner.by(8.0 + pitch * (index as f32 - shown as f32), -18.0);
        let color = LABEL.alpha(if on { 0.95 } else { 0.45 });
        let width = key_cap(frame, left, &key, color);
        frame.text(left.by(width + 6.0, 0.0), name).size(14.0).color(color).align(Anchor::Left);
    }
}
