//! The four corners: place and lap, times, the map, and speed.

use std::f32::consts::PI;

use plugin_api::prelude::*;

use super::{GOOD, INK, LABEL, WARNING, clock, ordinal, plate, row};
use crate::Racer;
use crate::circuit::Circuit;
use crate::computer::tactics::speed_limit;
use crate::course::PieceKind;
use crate::look::{LIVERIES, livery};

const PLATE: Color = INK.alpha(0.66);
/// The speed that fills the dial. The ship can go faster.
const FULL_DIAL_SPEED: f32 = 80.0;
const DIAL_TICKS: u8 = 28;
const MAP_SIZE: f32 = 176.0;

pub fn draw(frame: &Frame, game: &Racer, circuit: &Circuit) {
    if game.pupil(0).is_none() {
        standing(frame, game, circuit);
        times(frame, game);
    }
    map(frame, game, circuit);
    dial(frame, game, circuit);
}

fn standing(frame: &Frame, game: &Racer, circuit: &Circuit) {
    let (middle, race) = (Anchor::TopLeft.by(146.0, 64.0), &game.viewed(frame).race);
    plate(frame, middle, 232.0, 80.0, PLATE);
    let lap = format!("{}/{}", race.lap_ticks.len() + 1, game.laps);
    frame.text(middle.by(98.0, -22.0), "LAP").size(14.0).color(LABEL).align(Anchor::Right);
    frame.text(middle.by(98.0, 3.0), lap).size(32.0).bold().align(Anchor::Right);
    let lapped = race.along / circuit.lane.length;
    frame.bar(middle.by(-102.0, 28.0), 196.0, 5.0, lapped).color(Color::GOLD).align(Anchor::Left);
    if game.ships.len() == 1 {
        frame
            .text(middle.by(-98.0, -7.0), "TIME\nTRIAL")
            .size(21.0)
            .bold()
            .color(Color::GOLD)
            .align(Anchor::Left);
        return;
    }
    let color = if game.place(frame.viewer()) == 1 { Color::GOLD } else { Color::WHITE };
    frame
        .text(middle.by(-98.0, -7.0), ordinal(game.place(frame.viewer())))
        .size(54.0)
        .bold()
        .color(color)
        .align(Anchor::Left);
    for (place, index) in game.standings().into_iter().enumerate() {
        let (spot, (name, paint)) =
            (Anchor::TopLeft.by(86.0, 124.0 + 27.0 * place as f32), livery(frame, game, index));
        let (back, ink) = if index == frame.viewer() { (paint, INK) } else { (PLATE, paint) };
        plate(frame, spot, 124.0, 23.0, back);
        frame
            .text(spot.by(-50.0, 0.0), format!("{}   {name}", place + 1))
            .size(15.0)
            .bold()
            .color(ink)
            .align(Anchor::Left);
    }
}

fn times(frame: &Frame, game: &Racer) {
    let (middle, race) = (Anchor::TopRight.by(-140.0, 76.0), &game.viewed(frame).race);
    plate(frame, middle, 220.0, 104.0, PLATE);
    let best = race.best_lap_ticks().map_or("–".into(), clock);
    for (line, (label, time)) in (-1_i8..).zip([
        ("LAP", clock(race.ticks)),
        ("BEST", best),
        ("TOTAL", clock(race.total_ticks())),
    ]) {
        row(
            frame,
            middle.by(-5.0 * f32::from(line), 30.0 * f32::from(line)),
            180.0,
            label,
            &time,
            Color::WHITE,
        );
    }
}

fn map(frame: &Frame, game: &Racer, circuit: &Circuit) {
    let (bounds, outline) = &*frame.assets().memo(("outline", game.track), || {
        let points = circuit
            .lane
            .steps()
            .step_by(8)
            .chain([0.0])
            .map(|along| circuit.lane.point(along, 0.0));
        (circuit.lane.bounds(), points.collect::<Vec<_>>())
    });
    let map = frame.minimap(
        Anchor::BottomLeft,
        MAP_SIZE,
        bounds.center(),
        1.22 * bounds.size().xz().max_element(),
    );
    map.path(outline.iter().copied()).size(8.0).color(Color::hex(0x6878b8));
    for (course, piece) in
        circuit.course.iter().flat_map(|it| it.plan.pieces.iter().map(move |piece| (it, piece)))
    {
        let by_shortcut = course.shortcut.is_some() && piece.kind == PieceKind::Shortcut;
        let stretch = piece.spots(20.0).map(|along| circuit.road(along, 0.0, by_shortcut).position);
        map.path(stretch).size(3.5).color(Color::hex(0xff9040));
    }
    let line = circuit.lane.centre(0.0);
    map.path([-9.0, 9.0].map(|across| line.position + line.right() * across)).size(3.0);
    map.dot(game.viewed(frame).race.next_gate(circuit).place, 6.0).size(2.0).color(Color::GOLD);
    for (ship, (_, paint)) in game.ships.iter().zip(LIVERIES) {
        map.dot(ship.body, 4.0).color(paint);
    }
    map.arrow(game.viewed(frame).body, 10.0);
    map.arrow(game.viewed(frame).body, 7.0).color(LIVERIES[frame.viewer()].1);
}

/// The marks past the speed that the next bend allows are red.
fn dial(frame: &Frame, game: &Racer, circuit: &Circuit) {
    let (middle, ship) = (Anchor::BottomRight.by(-112.0, -112.0), game.viewed(frame));
    let (speed, limit) = (ship.body.velocity.length(), speed_limit(ship, circuit, ship.race.along));
    frame.dot(middle, 88.0).color(PLATE);
    for tick in 0..DIAL_TICKS {
        let share = (f32::from(tick) + 0.5) / f32::from(DIAL_TICKS);
        let (way, marked) = (Vec2::from_angle(PI * (0.8 + 1.4 * share)), share * FULL_DIAL_SPEED);
        let color = if marked > limit { WARNING } else { Color::CYAN };
        frame
            .path(middle, [way * 64.0, way * 79.0])
            .size(6.0)
            .color(color.alpha(if marked < speed { 1.0 } else { 0.2 }));
    }
    frame.text(middle.by(0.0, -6.0), format!("{speed:.0}")).size(52.0).bold().align(Anchor::Center);
    frame.text(middle.by(0.0, 28.0), "M/S").size(13.0).color(LABEL).align(Anchor::Center);
    let (words, color) =
        if ship.helm.assist { ("ASSIST ON", GOOD) } else { ("ASSIST OFF", WARNING) };
    frame.text(middle.by(0.0, 59.0), words).size(14.0).bold().color(color).align(Anchor::Center);
}
