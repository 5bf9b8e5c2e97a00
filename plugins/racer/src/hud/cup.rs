//! Medals, and a cup's table.

use std::cmp::Reverse;

use plugin_api::awards::Medal;
use plugin_api::prelude::*;

use super::results::{COLUMN_WIDTH, Rows, name_row};
use super::{INK, LABEL, clock, row, words};
use crate::Racer;
use crate::campaign::{Cup, Record};
use crate::look::livery;

/// Its name, its colour, and the number on it.
pub fn looks(medal: Medal) -> (&'static str, Color, u8) {
    match medal {
        Medal::Gold => ("Gold", Color::hex(0xffc828), 1),
        Medal::Silver => ("Silver", Color::hex(0xd4dcec), 2),
        _ => ("Bronze", Color::hex(0xd88848), 3),
    }
}

pub fn medal(frame: &Frame, middle: Spot, radius: f32, medal: Medal) {
    let (_, color, number) = looks(medal);
    for (side, ribbon) in [(-1.0, 0x3878ff), (1.0, 0xff4058)] {
        let corners = [(0.05, -0.5), (0.35, -1.55), (0.95, -1.55), (0.55, -0.5)];
        frame
            .polygon(middle, corners.map(|(x, y)| vec2(side * x, y) * radius))
            .color(Color::hex(ribbon));
    }
    frame.dot(middle, radius).color(color);
    frame.dot(middle, 0.78 * radius).size(0.07 * radius).color(INK.alpha(0.35));
    words(frame, middle, 1.15 * radius, number).color(INK.alpha(0.75));
}

/// A medal's name, and the time that earns it.
pub fn medal_row(frame: &Frame, middle: Spot, medal: Medal, seconds: f32) {
    let ((name, color, _), ticks) = (looks(medal), (seconds * TICKS_PER_SECOND as f32) as u32);
    row(frame, middle, 164.0, &name.to_uppercase(), &clock(ticks), color);
}

/// Each ship's points on each track, and in all.
pub fn table(frame: &Frame, rows: Rows, game: &Racer, cup: &Cup, record: &Record) {
    let totals = record.table(cup);
    let mut order: Vec<usize> = (0..totals.len()).collect();
    order.sort_by_key(|ship| Reverse(totals[*ship]));
    rows.heading(
        frame,
        &format!("{}, FOR THE {}", cup.name, cup.prize.specs().name).to_uppercase(),
    );
    for (place, ship) in order.into_iter().enumerate() {
        let spot = rows.spot(place);
        name_row(frame, spot, place, livery(frame, game, ship), ship == frame.viewer());
        for (track, stage) in cup.stages().into_iter().enumerate() {
            let points = record.race(stage).map_or("–".into(), |race| race[ship].to_string());
            words(frame, spot.by(4.0 + 30.0 * track as f32, 0.0), 16.0, points).color(LABEL);
        }
        row(frame, spot, COLUMN_WIDTH, "", &totals[ship].to_string(), Color::WHITE);
    }
}
