//! Lap, times, speed, the way to the next gate, the map and the finish screen.

use plugin_api::prelude::*;

use crate::cameras::View;
use crate::race::Race;
use crate::{gates, track};

const LABEL: Color = Color::hex(0x9fb0d6);
const WARNING: Color = Color::hex(0xff7a5c);
/// The speed that fills the gauge. The ship can go faster.
const FULL_GAUGE_SPEED: f32 = 80.0;
/// HUD units for each unit of the world.
const MAP_SCALE: f32 = 0.7;
const LAP_NOTICE_TICKS: u32 = 2 * TICKS_PER_SECOND;

pub fn draw(frame: &Frame, race: &Race, ship: &Body, view: View) {
    if race.is_finished() {
        return results(frame, race);
    }
    let drawn = frame.predicted(ship);
    progress(frame, race);
    times(frame, race);
    speed(frame, ship.velocity.length());
    compass(frame, race.next_gate().position - drawn.position, view.ahead(&drawn));
    map(frame, race, &drawn);
    if let Some((text, color)) = notice(race, ship.position) {
        let middle = Anchor::Top.by(0.0, 152.0);
        frame.panel(middle, 500.0, 46.0).align(Anchor::Center);
        frame.text(middle, text).size(26.0).bold().color(color).align(Anchor::Center);
    }
}

fn progress(frame: &Frame, race: &Race) {
    let corner = Spot::from(Anchor::TopLeft);
    frame.panel(corner, 200.0, 92.0);
    frame.text(corner.by(18.0, 29.0), "LAP").size(17.0).color(LABEL);
    let lap = format!("{} / {}", race.lap_ticks.len() + 1, race.laps);
    frame.text(corner.by(182.0, 10.0), lap).size(42.0).bold().align(Anchor::TopRight);
    for gate in 0..gates::PER_LAP {
        let taken = gate < race.gates % gates::PER_LAP;
        let color = if taken { Color::GOLD } else { LABEL.alpha(0.3) };
        frame.dot(corner.by(23.0 + 17.1 * gate as f32, 72.0), 5.0).color(color);
    }
}

fn times(frame: &Frame, race: &Race) {
    let corner = Spot::from(Anchor::TopRight);
    frame.panel(corner, 220.0, 112.0);
    let best = race.best_lap_ticks().map_or("-".into(), clock);
    let rows = [("LAP", clock(race.ticks)), ("BEST", best), ("TOTAL", clock(race.total_ticks()))];
    for (index, (label, time)) in rows.into_iter().enumerate() {
        let middle = corner.by(-110.0, 25.0 + 31.0 * index as f32);
        row(frame, middle, 184.0, label, &time, Color::WHITE);
    }
}

fn speed(frame: &Frame, speed: f32) {
    let corner = Spot::from(Anchor::BottomLeft);
    frame.panel(corner, 200.0, 92.0);
    frame.text(corner.by(18.0, -42.0), "SPEED").size(17.0).color(LABEL);
    let number = format!("{speed:.0}");
    frame.text(corner.by(182.0, -34.0), number).size(42.0).bold().align(Anchor::BottomRight);
    let fraction = (speed / FULL_GAUGE_SPEED).min(1.0);
    frame.bar(corner.by(18.0, -16.0), 164.0, 9.0, fraction).color(Color::CYAN);
}

/// An arrow to the next gate, on a dial whose top is `ahead`.
fn compass(frame: &Frame, to_gate: Vec3, ahead: Vec3) {
    let middle = Anchor::Top.by(0.0, 56.0);
    let pointing = vec2(to_gate.dot(ahead.cross(Vec3::Y)), -to_gate.dot(ahead));
    frame.dot(middle, 32.0).color(Color::hex(0x0a0e1c).alpha(0.6));
    frame.dot(middle, 32.0).size(1.5).color(LABEL.alpha(0.5));
    arrow(frame, middle, pointing.normalize_or(Vec2::NEG_Y) * 22.0, Color::GOLD);
    let distance = format!("{:.0} to gate", to_gate.length());
    frame.panel(middle.by(0.0, 36.0), 124.0, 25.0);
    frame.text(middle.by(0.0, 38.0), distance).size(17.0).color(Color::GOLD);
}

fn map(frame: &Frame, race: &Race, ship: &Body) {
    const SIZE: Vec2 = vec2(92.0, 192.0);
    let corner = Spot::from(Anchor::BottomRight);
    let middle = corner.by(-SIZE.x / 2.0, -SIZE.y / 2.0);
    // A ship that has strayed off the map stays on its edge.
    let limit = SIZE / 2.0 - 8.0;
    let mapped = |position: Vec3| (position.xz() * MAP_SCALE).clamp(-limit, limit);
    let spot = |position: Vec3| middle.by(mapped(position).x, mapped(position).y);

    frame.panel(corner, SIZE.x, SIZE.y);
    let lane = (0..=96).map(|step| track::point(track::LAP_LENGTH * step as f32 / 96.0, 0.0));
    frame.path(middle, lane.map(mapped)).size(10.0).color(Color::hex(0x39456e));
    frame.path(middle, [-9.0, 9.0].map(|across| mapped(track::point(0.0, across)))).size(3.0);
    frame.dot(spot(race.next_gate().position), 5.0).color(Color::GOLD);
    let nose = ship.forward().xz().normalize_or(Vec2::NEG_Y);
    arrow(frame, spot(ship.position), nose * 9.0, Color::WHITE);
}

/// What the player most needs to be told, if anything.
fn notice(race: &Race, position: Vec3) -> Option<(String, Color)> {
    let gate = race.next_gate();
    let warning = |text: &str| Some((text.into(), WARNING));
    if gates::distance_past(&gate, position) > gates::RADIUS {
        warning("Gate missed: follow the arrow back")
    } else if position.y > gates::RADIUS - 2.0 {
        warning("Too high: dive to the lane")
    } else if position.y < 2.0 - gates::RADIUS {
        warning("Too low: climb to the lane")
    } else {
        let last = race.lap_ticks.last().filter(|_| race.ticks < LAP_NOTICE_TICKS)?;
        let next = if race.lap_ticks.len() + 1 == race.laps { "   Final lap!" } else { "" };
        Some((format!("Lap {} in {}{next}", race.lap_ticks.len(), clock(*last)), Color::WHITE))
    }
}

fn results(frame: &Frame, race: &Race) {
    const ROW_HEIGHT: f32 = 30.0;
    const WIDTH: f32 = 320.0;
    let top = Anchor::Top.by(0.0, 48.0);
    let laps_height = ROW_HEIGHT * race.lap_ticks.len() as f32;
    frame.panel(top, WIDTH + 80.0, laps_height + 232.0).color(Color::hex(0x0a0e1c).alpha(0.85));
    frame.text(top.by(0.0, 20.0), "FINISH").size(52.0).bold().color(Color::GOLD);

    let best = race.best_lap_ticks().unwrap_or_default();
    for (lap, ticks) in race.lap_ticks.iter().enumerate() {
        let color = if *ticks == best { Color::GOLD } else { Color::WHITE };
        let middle = top.by(0.0, 108.0 + ROW_HEIGHT * lap as f32);
        row(frame, middle, WIDTH, &format!("LAP {}", lap + 1), &clock(*ticks), color);
    }
    let rule = top.by(0.0, 104.0 + laps_height);
    frame.path(rule, [-0.5, 0.5].map(|end| Vec2::X * end * WIDTH)).color(LABEL.alpha(0.4));
    row(frame, rule.by(0.0, 28.0), WIDTH, "BEST LAP", &clock(best), Color::GOLD);
    row(frame, rule.by(0.0, 60.0), WIDTH, "TOTAL", &clock(race.total_ticks()), Color::WHITE);
    row(frame, rule.by(0.0, 92.0), WIDTH, "SCORE", &frame.score().to_string(), Color::CYAN);
}

/// A label on the left and its value on the right.
fn row(frame: &Frame, middle: Spot, width: f32, label: &str, value: &str, color: Color) {
    frame.text(middle.by(-width / 2.0, 0.0), label).size(17.0).color(LABEL).align(Anchor::Left);
    let right = middle.by(width / 2.0, 0.0);
    frame.text(right, value).size(24.0).bold().color(color).align(Anchor::Right);
}

/// A notched arrowhead, drawn in two halves because a polygon must be convex.
fn arrow(frame: &Frame, middle: Spot, tip: Vec2, color: Color) {
    for side in [-0.65, 0.65] {
        frame.polygon(middle, [tip, tip.perp() * side - tip * 0.7, tip * -0.35]).color(color);
    }
    frame.path(middle, [tip * 0.8, tip * -0.3]).size(1.5).color(color);
}

/// Minutes, seconds and hundredths.
fn clock(ticks: u32) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    let hundredths = ticks % TICKS_PER_SECOND * 100 / TICKS_PER_SECOND;
    format!("{}:{:02}.{hundredths:02}", seconds / 60, seconds % 60)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_minutes_seconds_and_hundredths() {
        assert_eq!([0, 59, 3690].map(clock), ["0:00.00", "0:00.98", "1:01.50"]);
    }

    #[test]
    fn a_ship_in_the_lane_is_warned_only_once_it_has_missed_a_gate() {
        for across in [-9.0, 0.0, 9.0] {
            let mut race = Race::new(1, track::point(0.0, across));
            for along in 1..485 {
                let position = track::point(along as f32, across);
                race.follow(position);
                assert_eq!(notice(&race, position), None, "{along} along, {across} across");
            }
        }
        let race = Race::new(1, Vec3::ZERO);
        assert!(notice(&race, track::point(80.0, 0.0)).unwrap().0.contains("missed"));
    }
}
