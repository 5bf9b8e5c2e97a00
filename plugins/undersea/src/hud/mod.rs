//! What is drawn over the picture.

mod cards;
mod gauges;
mod map;
mod markers;

use plugin_api::prelude::*;

use crate::Undersea;
use crate::round::Prize;

const GLASS: Color = Color::hex(0x04263d).alpha(0.62);
const LABEL: Color = Color::hex(0xa9e3ec);
const STARFISH: Color = Color::hex(0xffb547);
const JELLYFISH: Color = Color::hex(0x58b4ff);
const SHARK: Color = Color::hex(0xff4b47);
const OCTOPUS: Color = Color::hex(0xd18bff);
const GOOD: Color = Color::hex(0x74f2b0);

pub fn draw(frame: &Frame, game: &Undersea) {
    if let Some(ending) = game.round.ending {
        return cards::result(frame, game, ending);
    }
    if game.round.shows_card() {
        return cards::tutorial(frame, game);
    }
    markers::draw(frame, game);
    gauges::draw(frame, game);
    map::draw(frame, game);
}

/// The pictures in `icons.png`, in order.
#[derive(Clone, Copy)]
enum Icon {
    Jellyfish,
    Barracuda,
    Octopus,
    Shark,
}

fn icon(frame: &Frame, icon: Icon, middle: Spot, size: f32) {
    frame.image("icons.png", middle, size, size).cell(icon as u32, 4, 1).align(Anchor::Center);
}

fn prize_color(prize: Prize) -> Color {
    if prize.points() > 0 { GOOD } else { OCTOPUS }
}

/// A dark pane with a bright rim.
fn pane(frame: &Frame, spot: Spot, width: f32, height: f32) {
    frame.panel(spot, width, height).rounded(18.0).color(GLASS);
    frame.panel(spot, width, height).rounded(18.0).size(1.5).color(LABEL.alpha(0.3));
}

/// Bold and centred, with a shadow that keeps it clear of bright water.
fn shout(frame: &Frame, middle: Spot, text: &str, size: f32, color: Color) {
    for (spot, color) in [(middle.by(1.5, 2.0), GLASS.alpha(0.7 * color.a)), (middle, color)] {
        frame.text(spot, text).size(size).bold().color(color).align(Anchor::Center);
    }
}

/// A key's cap, with its left edge at the spot. Returns its width.
fn key_cap(frame: &Frame, left: Spot, name: &str, color: Color) -> f32 {
    let width = 16.0 + 9.0 * name.chars().count() as f32;
    frame.panel(left, width, 24.0).rounded(7.0).color(color).align(Anchor::Left);
    let ink = GLASS.alpha(1.0);
    frame.text(left.by(width / 2.0, 0.0), name).size(14.0).bold().color(ink).align(Anchor::Center);
    width
}

/// A triangle that points along `way`, and is as large as that is long.
fn pointer(frame: &Frame, middle: Spot, way: Vec2, color: Color) {
    let corners = [Vec2::X, vec2(-0.65, 0.85), vec2(-0.65, -0.85)];
    frame.polygon(middle, corners.map(|corner| way.rotate(corner))).color(color);
}
