//! The finish screen.

use plugin_api::prelude::*;

use super::{INK, LABEL, clock, ordinal, plate, row};
use crate::Racer;
use crate::circuit::Circuit;
use crate::look::livery;

const ROW_HEIGHT: f32 = 32.0;
const COLUMN_WIDTH: f32 = 270.0;

pub fn draw(frame: &Frame, game: &Racer, circuit: &Circuit) {
    let (top, race) = (Anchor::Top.by(0.0, 48.0), &game.viewed(frame).race);
    let rows = game.laps.max(game.ships.len()) as f32;
    frame.panel(top, 700.0, 216.0 + ROW_HEIGHT * rows).rounded(18.0).color(INK.alpha(0.86));
    let title = if game.ships.len() == 1 {
        "FINISH".into()
    } else {
        format!("{} place", ordinal(game.place(frame.viewer())))
    };
    let color = if game.place(frame.viewer()) == 1 { Color::GOLD } else { Color::WHITE };
    frame.text(top.by(0.0, 16.0), title).size(56.0).bold().color(color);
    frame.text(top.by(0.0, 84.0), circuit.name.to_uppercase()).size(17.0).color(LABEL);

    let line =
        |column: f32, number: usize| top.by(160.0 * column, 138.0 + ROW_HEIGHT * number as f32);
    for (place, index) in game.standings().into_iter().enumerate() {
        let ((name, paint), theirs, spot) =
            (livery(frame, index), &game.ships[index].race, line(-1.0, place));
        plate(
            frame,
            spot,
            COLUMN_WIDTH + 24.0,
            28.0,
            paint.alpha(if index == frame.viewer() { 0.3 } else { 0.1 }),
        );
        let left = (game.laps - theirs.lap_ticks.len()) as f32 * circuit.lane.length - theirs.along;
        let time = if theirs.is_finished(game.laps) {
            clock(theirs.total_ticks())
        } else {
            format!("{:.0} behind", left.max(1.0))
        };
        row(frame, spot, COLUMN_WIDTH, "", &time, Color::WHITE);
        frame
            .text(spot.by(-COLUMN_WIDTH / 2.0, 0.0), format!("{}   {name}", place + 1))
            .size(19.0)
            .bold()
            .color(paint)
            .align(Anchor::Left);
    }
    for (lap, ticks) in race.lap_ticks.iter().enumerate() {
        let color = if Some(*ticks) == race.best_lap_ticks() { Color::GOLD } else { Color::WHITE };
        row(
            frame,
            line(1.0, lap),
            COLUMN_WIDTH,
            &format!("LAP {}", lap + 1),
            &clock(*ticks),
            color,
        );
    }
    let rule = top.by(0.0, 138.0 + ROW_HEIGHT * rows);
    frame.path(rule, [-300.0, 300.0].map(|x| Vec2::X * x)).color(LABEL.alpha(0.4));
    frame
        .text(rule.by(0.0, 18.0), format!("Score {}", frame.score()))
        .size(32.0)
        .bold()
        .color(Color::CYAN);
}
