//! The finish screen.

use plugin_api::prelude::*;

use super::{GOOD, INK, LABEL, WARNING, clock, cup, ordinal, plate, row, words};
use crate::Racer;
use crate::campaign::{self, Campaign, MEDALS};
use crate::circuit::Circuit;
use crate::course::Course;
use crate::look::livery;

pub const COLUMN_WIDTH: f32 = 280.0;
const ROW_HEIGHT: f32 = 31.0;
/// More laps than there are rows stand closer together.
const ROWS: usize = 4;
const HEIGHT: f32 = 336.0;

/// A column of the screen.
#[derive(Clone, Copy)]
pub struct Rows(Spot);

impl Rows {
    pub fn spot(self, row: usize) -> Spot {
        self.0.by(0.0, ROW_HEIGHT * row as f32)
    }

    pub fn heading(self, frame: &Frame, text: &str) {
        frame
            .text(self.0.by(-COLUMN_WIDTH / 2.0, -28.0), text)
            .size(13.0)
            .color(LABEL)
            .align(Anchor::Left);
    }
}

pub fn draw(frame: &Frame, game: &Racer, circuit: &Circuit) {
    let top = Anchor::Top.by(0.0, 0.2 * (frame.hud_size().y - 420.0));
    let (player, has_finished) = (frame.viewer(), game.has_finished(frame.viewer()));
    frame.own_clock();
    frame.panel(top, 700.0, HEIGHT).rounded(18.0).color(INK.alpha(0.88));
    let (title, color) = match game.place(player) {
        _ if !has_finished => ("Out of time".into(), WARNING),
        _ if game.pupil(player).is_some() => ("You have your wings".into(), Color::GOLD),
        _ if game.ships.len() == 1 => ("FINISH".into(), Color::GOLD),
        place => (
            format!("{} place", ordinal(place)),
            if place == 1 { Color::GOLD } else { Color::WHITE },
        ),
    };
    words(frame, top.by(0.0, 42.0), 48.0, title).color(color);
    words(frame, top.by(0.0, 82.0), 16.0, circuit.name.to_uppercase()).color(LABEL);

    let [left, right] = [-165.0, 165.0].map(|across| Rows(top.by(across, 140.0)));
    let event = game.campaign.as_ref().zip(circuit.course.as_ref());
    let cup = event
        .and_then(|(it, _)| Some((it.stage.cup()?, &it.record)))
        .filter(|_| frame.players() == 1);
    match (event, cup) {
        (Some((campaign, course)), _) if campaign.is_school() => {
            school(frame, [left, right], game, course)
        }
        (_, Some((cup, record))) => {
            standings(frame, left, game, circuit);
            cup::table(frame, right, game, cup, record);
        }
        _ => {
            standings(frame, left, game, circuit);
            laps(frame, right, game);
        }
    }
    let foot = top.by(0.0, HEIGHT - 42.0);
    frame.path(foot.by(0.0, -36.0), [-310.0, 310.0].map(|x| Vec2::X * x)).color(LABEL.alpha(0.4));
    match event {
        Some((campaign, course)) => verdict(frame, foot, game, campaign, course),
        None => _ = words(frame, foot, 32.0, format!("Score {}", frame.score())).color(Color::CYAN),
    }
}

/// A ship's place from 0, and its name on its paint.
pub fn name_row(
    frame: &Frame,
    spot: Spot,
    place: usize,
    (name, paint): (String, Color),
    is_viewers: bool,
) {
    plate(frame, spot, COLUMN_WIDTH + 24.0, 27.0, paint.alpha(if is_viewers { 0.3 } else { 0.1 }));
    let text = frame.text(spot.by(-COLUMN_WIDTH / 2.0, 0.0), format!("{}   {name}", place + 1));
    text.size(19.0).bold().color(paint).align(Anchor::Left);
}

fn standings(frame: &Frame, rows: Rows, game: &Racer, circuit: &Circuit) {
    rows.heading(frame, "THIS RACE");
    for (place, index) in game.standings().into_iter().enumerate() {
        let race = &game.ships[index].race;
        name_row(
            frame,
            rows.spot(place),
            place,
            livery(frame, game, index),
            index == frame.viewer(),
        );
        let time = match race.is_finished(game.laps) {
            true => clock(race.total_ticks()),
            false => format!("{:.0} m to go", race.distance_left(circuit, game.laps).max(1.0)),
        };
        row(frame, rows.spot(place), COLUMN_WIDTH, "", &time, Color::WHITE);
    }
}

fn laps(frame: &Frame, rows: Rows, game: &Racer) {
    let race = &game.viewed(frame).race;
    let columns = race.lap_ticks.len().div_ceil(ROWS).max(1);
    let width = COLUMN_WIDTH / columns as f32;
    rows.heading(frame, "YOUR LAPS");
    for (lap, ticks) in race.lap_ticks.iter().enumerate() {
        let color = if Some(*ticks) == race.best_lap_ticks() { Color::GOLD } else { Color::WHITE };
        let spot =
            rows.spot(lap % ROWS).by(width * ((lap / ROWS) as f32 + 0.5) - COLUMN_WIDTH / 2.0, 0.0);
        let label = if columns == 1 { format!("LAP {}", lap + 1) } else { String::new() };
        row(frame, spot, width, &label, &clock(*ticks), color);
    }
}

fn school(frame: &Frame, [left, right]: [Rows; 2], game: &Racer, course: &Course) {
    let (pupil, race) = (game.pupil(frame.viewer()), &game.viewed(frame).race);
    left.heading(frame, "YOUR FLIGHT");
    let lessons =
        format!("{} of {}", pupil.map_or(0, |it| it.lesson), campaign::school::LESSONS.len());
    row(frame, left.spot(0), COLUMN_WIDTH, "LESSONS", &lessons, Color::WHITE);
    row(frame, left.spot(1), COLUMN_WIDTH, "TIME", &clock(race.total_ticks()), Color::WHITE);
    right.heading(frame, "MEDALS");
    for (row, (medal, seconds)) in MEDALS.into_iter().zip(course.plan.medal_seconds).enumerate() {
        cup::medal_row(frame, right.spot(row).by(-58.0, 0.0), medal, seconds);
    }
}

/// The medal that was won, and what there is still to win.
fn verdict(frame: &Frame, middle: Spot, game: &Racer, campaign: &Campaign, course: &Course) {
    let lines = |first: &str, color: Color, second: &str| {
        words(frame, middle.by(0.0, -12.0), 26.0, first).color(color);
        frame.text(middle.by(0.0, 18.0), second).size(17.0).color(LABEL).align(Anchor::Center);
    };
    if frame.outcome() != Outcome::Won {
        let goal = match campaign.is_school() {
            true => "Pass every lesson to go on".into(),
            false => format!("Come {} or better to go on", ordinal(course.plan.qualify)),
        };
        return lines(
            &goal,
            WARNING,
            "Drift round the bends, and spend the boost on the straights",
        );
    }
    let medal = campaign::medal(course, game.viewed(frame).race.total_ticks());
    let mut better =
        MEDALS.into_iter().zip(course.plan.medal_seconds).filter(|it| Some(it.0) > medal);
    let next = better
        .next_back()
        .map(|(medal, seconds)| format!("{} is for {seconds:.0} seconds", cup::looks(medal).0));
    let best = campaign.is_best_time.then(|| "Your best time yet".to_string());
    let notes = Vec::from_iter(best.into_iter().chain(next)).join("  ·  ");
    match (campaign.prize, campaign.stage.cup(), medal) {
        (Some(prize), Some(cup), _) => {
            lines(
                &format!("The {} is yours!", cup.name),
                GOOD,
                &format!("The {} is waiting in the hangar", prize.specs().name),
            );
        }
        (.., Some(medal)) => {
            let (name, color, _) = cup::looks(medal);
            lines(&format!("{name} medal"), color, &notes);
        }
        _ => lines("You qualify", GOOD, &notes),
    }
    if let Some(medal) = medal {
        cup::medal(frame, middle.by(-270.0, 8.0), 24.0, medal);
    }
}
