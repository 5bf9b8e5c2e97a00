//! What is drawn over the picture.

mod boost;
mod cup;
mod gauges;
mod guides;
mod hangar;
mod lessons;
mod notice;
mod results;
mod start;

use std::fmt::Display;

use plugin_api::Widget;
use plugin_api::prelude::*;

use crate::Racer;
use crate::circuit::Circuit;

const INK: Color = Color::hex(0x080b1c);
const LABEL: Color = Color::hex(0x9fb0d6);
const WARNING: Color = Color::hex(0xff6a54);
const GOOD: Color = Color::hex(0x58f0a0);

pub fn draw(frame: &Frame, game: &Racer, circuit: &Circuit) {
    if frame.outcome() != Outcome::Playing {
        return results::draw(frame, game, circuit);
    }
    if let Some(campaign) = game.campaign.as_ref().filter(|_| game.is_in_hangar()) {
        return hangar::draw(frame, campaign, game.viewed(frame).craft);
    }
    if game.countdown > 0 {
        return start::draw(frame, game, circuit);
    }
    gauges::draw(frame, game, circuit);
    guides::draw(frame, game, circuit);
    if game.campaign.is_some() {
        boost::draw(frame, &game.viewed(frame).boost);
    }
    if let Some(pupil) = game.pupil(frame.viewer()) {
        lessons::draw(frame, pupil);
    }
}

/// A dark plate that leans forward, centred on the spot.
fn plate(frame: &Frame, middle: Spot, width: f32, height: f32, color: Color) {
    let (half, lean) = (vec2(width, height) / 2.0, (0.12 * height).min(9.0));
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    frame
        .polygon(middle, corners.map(|(x, y)| vec2(x * half.x - y * lean, y * half.y)))
        .color(color);
}

/// Bold words, centred on the spot.
fn words(frame: &Frame, middle: Spot, size: f32, text: impl Display) -> Widget<'_> {
    frame.text(middle, text).size(size).bold().align(Anchor::Center)
}

/// Words on a dark plate that is about as wide as they are.
fn banner(frame: &Frame, middle: Spot, size: f32, text: &str, color: Color) {
    let width = size * (2.0 + 0.54 * text.chars().count() as f32);
    plate(frame, middle, width, 1.75 * size, INK.alpha(0.72));
    words(frame, middle, size, text).color(color);
}

/// A label on the left and its value on the right.
fn row(frame: &Frame, middle: Spot, width: f32, label: &str, value: &str, color: Color) {
    frame.text(middle.by(-width / 2.0, 0.0), label).size(16.0).color(LABEL).align(Anchor::Left);
    frame
        .text(middle.by(width / 2.0, 0.0), value)
        .size(22.0)
        .bold()
        .color(color)
        .align(Anchor::Right);
}

fn ordinal(place: usize) -> String {
    format!("{place}{}", ["st", "nd", "rd", "th"][(place - 1).min(3)])
}

/// Minutes, seconds and hundredths.
fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    let hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    format!("{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60)
}

#[test]
fn times_read_as_minutes_seconds_and_hundredths() {
    assert_eq!([0, 59, 3690].map(clock), ["0:00.00", "0:00.98", "1:01.50"]);
}
