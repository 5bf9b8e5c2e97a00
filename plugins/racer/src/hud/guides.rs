//! What helps with the flying: the countdown, the gate arrow, the drift marker, splits and warnings.

use plugin_api::prelude::*;

use super::{GOOD, INK, LABEL, WARNING, clock, plate};
use crate::Racer;
use crate::cameras::View;
use crate::circuit::{Circuit, GATE_RADIUS};
use crate::controls::{BRAKE, CLIMB, DIVE, LEFT, RESET, RIGHT, THRUST};
use crate::look::LIVERIES;
use crate::race::Race;

const SPLIT_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
const LAP_NOTICE_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// The drift marker lies this far along the ship's true course.
const MARKER_DISTANCE: f32 = 30.0;
const TAG_DISTANCE: f32 = 120.0;
/// The call to brake comes this many seconds before it is too late.
const REACTION_SECONDS: f32 = 0.3;

pub fn draw(frame: &Frame, game: &Racer, circuit: &Circuit) {
    let ship = game.viewed(frame);
    let race = &ship.race;
    if game.countdown > 0 {
        return countdown(frame, game.countdown, &circuit.name);
    }
    if race.total_ticks() < TICKS_PER_SECOND {
        shout(frame, "GO!", GOOD, race.total_ticks());
    }
    let body = frame.predicted(ship.body);
    compass(
        frame,
        race.next_gate(circuit).place.position - body.position,
        game.views[frame.viewer()].ahead(&body),
    );
    marker(frame, game, body.position);

    name_players(frame, game);
    if let Some(ticks) = game.closing {
        let (spot, seconds) =
            (Anchor::TopRight.by(-140.0, 152.0), ticks.div_ceil(TICKS_PER_SECOND));
        plate(frame, spot, 220.0, 34.0, WARNING);
        frame
            .text(spot, format!("{seconds} s to finish"))
            .size(22.0)
            .bold()
            .color(INK)
            .align(Anchor::Center);
    }
    if let Some(behind) = game.ghost.behind.filter(|_| race.gate_ticks < SPLIT_TICKS) {
        let (spot, seconds) =
            (Anchor::TopRight.by(-104.0, 152.0), behind as f32 / TICKS_PER_SECOND as f32);
        plate(frame, spot, 124.0, 34.0, if behind <= 0 { GOOD } else { WARNING });
        frame
            .text(spot, format!("{seconds:+.2}"))
            .size(24.0)
            .bold()
            .color(INK)
            .align(Anchor::Center);
    }
    if let Some((text, color)) =
        notice(|control| frame.label(control), race, &ship.body, circuit, game.laps)
    {
        let middle = Anchor::Top.by(0.0, 132.0);
        plate(frame, middle, 56.0 + 13.0 * text.chars().count() as f32, 42.0, INK.alpha(0.72));
        frame.text(middle, text).size(24.0).bold().color(color).align(Anchor::Center);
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

fn countdown(frame: &Frame, ticks_left: u32, track: &str) {
    let title = Anchor::Top.by(0.0, 64.0);
    plate(frame, title, 90.0 + 22.0 * track.chars().count() as f32, 62.0, INK.alpha(0.72));
    frame.text(title, track.to_uppercase()).size(34.0).bold().align(Anchor::Center);
    let number = ticks_left.div_ceil(TICKS_PER_SECOND);
    shout(frame, &number.to_string(), Color::WHITE, number * TICKS_PER_SECOND - ticks_left);

    let hints = Anchor::Bottom.by(0.0, -52.0);
    let all: [(&[Control], &str); 5] = [
        (&[THRUST], "Thrust"),
        (&[LEFT, RIGHT], "Turn"),
        (&[CLIMB, DIVE], "Pitch"),
        (&[BRAKE], "Brake"),
        (&[RESET], "Back to gate"),
    ];
    let hint = |(controls, action): (&[Control], &str)| {
        let mut labels: Vec<String> = controls.iter().map(|it| frame.label(*it)).collect();
        labels.dedup();
        // A button on a touch screen says what it does itself.
        (labels != [action]).then(|| format!("{} {action}", labels.join(" ")))
    };
    let keys = Vec::from_iter(all.into_iter().filter_map(hint)).join("      ");
    plate(frame, hints, 9.5 * keys.chars().count() as f32, 44.0, INK.alpha(0.72));
    frame.text(hints, keys).size(18.0).align(Anchor::Center);
}

/// A word that swells and fades within a second.
fn shout(frame: &Frame, word: &str, color: Color, age_ticks: u32) {
    let age = age_ticks as f32 / TICKS_PER_SECOND as f32;
    let (middle, color) = (Anchor::Center.by(0.0, -130.0), color.alpha((3.0 - 3.0 * age).min(1.0)));
    frame.dot(middle, 84.0).color(INK.alpha(0.55 * color.a));
    frame.dot(middle, 84.0 + 50.0 * age).size(5.0).color(color.alpha(1.0 - age));
    frame
        .text(middle, word)
        .size(if word.len() > 1 { 72.0 } else { 120.0 })
        .bold()
        .color(color)
        .align(Anchor::Center);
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

/// What the player most needs to be told, if anything.
fn notice(
    label: impl Fn(Control) -> String,
    race: &Race,
    body: &Body,
    circuit: &Circuit,
    laps: usize,
) -> Option<(String, Color)> {
    let (centre, speed) = (circuit.lane.centre(race.along), body.velocity.length());
    let offset = body.position - centre.position;
    let warning = match () {
        _ if race.has_missed_gate(circuit) => {
            format!("Gate missed: {} takes you back", label(RESET))
        }
        _ if offset.length() > 2.5 * GATE_RADIUS => {
            format!("Off the track: {} takes you back", label(RESET))
        }
        _ if body.velocity.dot(centre.forward()) < -8.0
            && body.forward().dot(centre.forward()) < 0.0 =>
        {
            "Wrong way".into()
        }
        _ if offset.y > GATE_RADIUS - 3.0 => format!("Too high: {} dives", label(DIVE)),
        _ if offset.y < 3.0 - GATE_RADIUS => format!("Too low: {} climbs", label(CLIMB)),
        _ if speed > 1.25 * circuit.line.speed_limit(race.along + REACTION_SECONDS * speed) => {
            "Brake!".into()
        }
        _ => {
            let last = race.lap_ticks.last().filter(|_| race.ticks < LAP_NOTICE_TICKS)?;
            let next = if race.lap_ticks.len() + 1 == laps { "   Final lap!" } else { "" };
            return Some((
                format!("Lap {} in {}{next}", race.lap_ticks.len(), clock(*last)),
                Color::WHITE,
            ));
        }
    };
    Some((warning, WARNING))
}

#[test]
fn a_ship_in_the_lane_is_warned_only_if_it_is_too_fast_for_what_is_coming() {
    for circuit in crate::circuit::samples(2) {
        for (across, speed, expected) in
            [(-8.0, 20.0, vec![]), (8.0, 20.0, vec![]), (0.0, 70.0, vec!["Brake!"])]
        {
            let (mut race, mut said) = (Race::new(circuit.lane.point(0.0, across)), Vec::new());
            for along in circuit.lane.steps().skip(1) {
                let centre = circuit.lane.centre(along);
                let body = Body {
                    position: circuit.lane.point(along, across),
                    velocity: centre.forward() * speed,
                    ..centre
                };
                while race.follow(body.position, &circuit, 1).is_some() {}
                said.extend(
                    notice(|_| "X".into(), &race, &body, &circuit, 1).map(|(words, _)| words),
                );
            }
            said.dedup();
            assert_eq!(said, expected, "{}", circuit.name);
        }
    }
}
