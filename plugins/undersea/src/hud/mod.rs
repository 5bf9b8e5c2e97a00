//! What is drawn over the picture.

mod cards;
mod dive;
mod dive_cards;
mod gauges;
mod map;
mod markers;
mod room;

use plugin_api::Widget;
use plugin_api::prelude::*;

use crate::Undersea;
use crate::round::Prize;
use crate::sea::Sea;
use room::Room;

const GLASS: Color = Color::hex(0x04263d).alpha(0.62);
const LABEL: Color = Color::hex(0xa9e3ec);
const STARFISH: Color = Color::hex(0xffb547);
const JELLYFISH: Color = Color::hex(0x58b4ff);
const SHARK: Color = Color::hex(0xff4b47);
const OCTOPUS: Color = Color::hex(0xd18bff);
const TREASURE: Color = Color::hex(0xffe45c);
const GOOD: Color = Color::hex(0x74f2b0);

pub fn draw(frame: &Frame, game: &Undersea, sea: &Sea) {
    let dive = game.dive(frame.assets());
    let dive = dive.as_ref().map(|(campaign, dive)| (*campaign, &**dive));
    match (game.round.ending, dive) {
        (Some(_), _) if game.round.finale_ticks > TICKS_PER_SECOND => {}
        (Some(ending), None) => cards::result(frame, game, ending),
        (Some(ending), Some((campaign, dive))) => {
            dive_cards::result(frame, game, campaign, dive, ending)
        }
        (None, None) if game.round.shows_card() => cards::tutorial(frame, game),
        (None, Some((campaign, dive))) if game.round.shows_card() => {
            dive_cards::briefing(frame, game, campaign, dive);
        }
        (None, _) => {
            // What stays in one place claims its room first, and the markers find what is left.
            let mut room = Room::new(frame);
            gauges::draw(frame, game, &mut room);
            map::draw(frame, game, sea, &mut room);
            if let Some((campaign, dive)) = dive {
                dive::draw(frame, game, campaign, dive, &mut room);
            }
            markers::draw(frame, game, sea, &mut room);
        }
    }
}

/// The pictures in `icons.png`, in order.
#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Jellyfish,
    Barracuda,
    Octopus,
    Shark,
    Heart,
    Baby,
    Pearl,
    Lantern,
    Ring,
    Mine,
    Vent,
    Kraken,
    Kelp,
    Angler,
    Medal,
    Giant,
    Urchin,
    Sonar,
}

impl Icon {
    /// By their names in a dive's file.
    pub const NAMED: [(&str, Self); 17] = [
        ("jellyfish", Self::Jellyfish),
        ("barracuda", Self::Barracuda),
        ("octopus", Self::Octopus),
        ("shark", Self::Shark),
        ("heart", Self::Heart),
        ("baby", Self::Baby),
        ("pearl", Self::Pearl),
        ("lantern", Self::Lantern),
        ("ring", Self::Ring),
        ("mine", Self::Mine),
        ("vent", Self::Vent),
        ("kraken", Self::Kraken),
        ("kelp", Self::Kelp),
        ("angler", Self::Angler),
        ("giant", Self::Giant),
        ("urchin", Self::Urchin),
        ("sonar", Self::Sonar),
    ];
}

fn icon(frame: &Frame, icon: Icon, middle: Spot, size: f32) -> Widget<'_> {
    frame.image("icons.png", middle, size, size).cell(icon as u32, 6, 3).align(Anchor::Center)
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
