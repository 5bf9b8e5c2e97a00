//! What helps with the flying: the gate arrow, the drift marker, splits and warnings.

use plugin_api::prelude::*;

use super::{GOOD, INK, LABEL, WARNING, banner, notice, plate, start, words};
use crate::Racer;
use crate::cameras::View;
use crate::circuit::{Circuit, GATE_RADIUS};
use crate::flag::CLOSING_TICKS;
use crate::look::LIVERIES;

const SPLIT_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
/// The drift marker lies this far along the ship's true course.
const MARKER_DISTANCE: f32 = 30.0;
const TAG_DISTANCE: f32 = 120.0;

pub fn draw(frame: &Frame, game: &Racer, circuit: &Circuit) {
    let (ship, is_pupil) = (game.viewed(frame), game.pupil(frame.viewer()).is_some());
    let (race, body) = (&ship.race, frame.predicted(ship.body));
    // On a course, the road and its signs show the way.
    if circuit.course.is_none() || !ship.helm.assist {
        let to_gate = race.next_gate(circuit).place.position - body.position;
        if !is_pupil {
            compass(frame, to_gate, game.views[frame.viewer()].ahead(&body));
        }
        marker(frame, game, body.position);
    }
    name_players(frame, game);

    let (spot, ticks_left) = (Anchor::TopRight.by(-118.0, 152.0), game.ticks_left(frame.viewer()));
    if ticks_left <= CLOSING_TICKS {
        let goal = if game.closing == Some(ticks_left) { "to finish" } else { "for a gate" };
        plate(frame, spot, 176.0, 34.0, WARNING);
        words(frame, spot, 20.0, format!("{} s {goal}", ticks_left.div_ceil(TICKS_PER_SECOND)))
            .color(INK);
    } else if let Some(behind) = game.ghost.behind.filter(|_| race.gate_ticks < SPLIT_TICKS) {
        let seconds = behind as f32 / TICKS_PER_SECOND as f32;
        plate(frame, spot, 124.0, 34.0, if behind <= 0 { GOOD } else { WARNING });
        words(frame, spot, 24.0, format!("{seconds:+.2}")).color(INK);
    }

    let label = |control| frame.label(control);
    if race.total_ticks() < TICKS_PER_SECOND && !is_pupil {
        start::shout(frame, "GO!", GOOD, race.total_ticks());
    } else if let Some(text) = notice::warning(label, ship, circuit) {
        banner(frame, Anchor::Top.by(0.0, 160.0), 22.0, &text, WARNING);
    } else if let Some(text) = notice::news(label, ship, game.laps).filter(|_| !is_pupil) {
        banner(frame, Anchor::Top.by(0.0, 160.0), 22.0, &text, Color::WHITE);
    }
}

/// A tag over each of the other players.
fn name_players(frame: &Frame, game: &Racer) {
    for player in (0..frame.players()).filter(|player| *player != frame.viewer()) {
        let place = frame.predicted(game.ships[player].body).position + Vec3::Y * 1.6;
        if let Some(spot) =
            frame.project(place).filter(|_| place.distance(frame.eye().position) < TAG_DISTANCE)
        {
            plate(frame, spot, 44.0, 26.0, LIVERIES[player].1);
            frame
                .text(spot, format!("P{}", player + 1))
                .size(19.0)
                .bold()
                .color(INK)
                .align(Anchor::Center);
        }
    }
}

/// An arrow to the next gate, on a dial whose top is `ahead`.
fn compass(frame: &Frame, to_gate: Vec3, ahead: Vec3) {
    let middle = Anchor::Top.by(0.0, 58.0);
    let tip = vec2(to_gate.dot(ahead.cross(Vec3::Y)), -to_gate.dot(ahead))
        .normalize_or(Vec2::NEG_Y)
        * 24.0;
    frame.dot(middle, 34.0).color(INK.alpha(0.66));
    frame.dot(middle, 34.0).size(1.5).color(LABEL.alpha(0.5));
    // In two halves, because a polygon must be convex.
    for (side, color) in [(-0.65, Color::GOLD), (0.65, Color::hex(0xffe08a))] {
        frame.polygon(middle, [tip, tip.perp() * side - tip * 0.7, tip * -0.35]).color(color);
    }
    if to_gate.y.abs() > GATE_RADIUS / 2.0 {
        let words = if to_gate.y > 0.0 { "↑ CLIMB" } else { "↓ DIVE" };
        plate(frame, middle.by(94.0, 0.0), 100.0, 30.0, INK.alpha(0.66));
        frame
            .text(middle.by(94.0, 0.0), words)
            .size(17.0)
            .bold()
            .color(Color::GOLD)
            .align(Anchor::Center);
    }
}

/// A ring with wings shows where the ship is really going, and a dot where its nose points.
fn marker(frame: &Frame, game: &Racer, position: Vec3) {
    let body = &game.viewed(frame).body;
    let distance = if game.views[frame.viewer()] == View::Chase {
        MARKER_DISTANCE
    } else {
        MARKER_DISTANCE / 4.0
    };
    let color = GOOD.alpha((body.velocity.length() / 6.0).min(0.9));
    if let Some(spot) = frame.project(position + body.velocity.normalize_or_zero() * distance) {
        frame.dot(spot, 11.0).size(2.5).color(color);
        for way in [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y] {
            frame.path(spot, [way * 11.0, way * 21.0]).size(2.5).color(color);
        }
    }
    if let Some(spot) = frame.project(position + frame.predicted(body).forward() * distance) {
        frame.dot(spot, 2.5).color(Color::WHITE.alpha(0.8));
    }
}
