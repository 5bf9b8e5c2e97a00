//! The countdown: the track's name, what wins, and the keys.

use plugin_api::prelude::*;

use super::{INK, LABEL, banner, clock, cup, ordinal, plate, words};
use crate::Racer;
use crate::campaign::{Campaign, MEDALS};
use crate::circuit::Circuit;
use crate::controls::{BOOST, BRAKE, CLIMB, DIVE, DRIFT, LEFT, RESET, RIGHT, THRUST};
use crate::course::Course;

type Hint = (&'static [Control], &'static str);

const CLASSIC_HINTS: [Hint; 4] = [
    (&[LEFT, RIGHT], "Turn"),
    (&[CLIMB, DIVE], "Pitch"),
    (&[BRAKE], "Brake"),
    (&[RESET], "Back to gate"),
];
const CAMPAIGN_HINTS: [Hint; 4] =
    [(&[LEFT, RIGHT], "Turn"), (&[DRIFT], "Drift"), (&[BOOST], "Boost"), (&[BRAKE], "Brake")];

pub fn draw(frame: &Frame, game: &Racer, circuit: &Circuit) {
    let title = Anchor::Top.by(0.0, 50.0);
    banner(frame, title, 34.0, &format!("  {}  ", circuit.name.to_uppercase()), Color::WHITE);
    let event = game.campaign.as_ref().zip(circuit.course.as_ref());
    if let Some((campaign, course)) = event {
        terms(frame, title, campaign, course);
    }
    let number = game.countdown.div_ceil(TICKS_PER_SECOND);
    shout(frame, &number.to_string(), Color::WHITE, number * TICKS_PER_SECOND - game.countdown);

    let thrust = format!("Hold {} to thrust", frame.label(THRUST));
    banner(frame, Anchor::Bottom.by(0.0, -88.0), 26.0, &thrust, Color::GOLD);
    let hint = |(controls, action): Hint| {
        let mut labels: Vec<String> = controls.iter().map(|it| frame.label(*it)).collect();
        labels.dedup();
        // A button on a touch screen says what it does itself.
        (labels != [action]).then(|| format!("{} {action}", labels.join(" ")))
    };
    // The flight school names each key when it is needed.
    if game.pupil(0).is_none() {
        let hints = if event.is_some() { CAMPAIGN_HINTS } else { CLASSIC_HINTS };
        let keys = Vec::from_iter(hints.into_iter().filter_map(hint)).join("      ");
        banner(frame, Anchor::Bottom.by(0.0, -42.0), 18.0, &keys, Color::WHITE);
    }
}

/// The cup and the place that wins on the left, the medals' times on the right, and the tip below.
fn terms(frame: &Frame, title: Spot, campaign: &Campaign, course: &Course) {
    if !course.plan.tip.is_empty() {
        banner(frame, title.by(0.0, 52.0), 18.0, &course.plan.tip, Color::CYAN);
    }
    let Some(cup) = campaign.stage.cup() else { return };
    let (left, right) = (Anchor::Left.by(130.0, -30.0), Anchor::Right.by(-130.0, -30.0));
    for middle in [left, right] {
        plate(frame, middle, 200.0, 124.0, INK.alpha(0.72));
    }
    let race = 1 + cup.stages().iter().take_while(|it| **it != campaign.stage).count();
    words(frame, left.by(0.0, -38.0), 22.0, cup.name).color(Color::GOLD);
    words(
        frame,
        left.by(0.0, -10.0),
        16.0,
        format!("Race {race} of 3  ·  {} laps", course.plan.laps),
    )
    .color(LABEL);
    let goal = match course.plan.qualify {
        1 => "Come first".into(),
        place => format!("{} or better", ordinal(place)),
    };
    words(frame, left.by(0.0, 30.0), 24.0, goal);

    let best = campaign.record.best_ticks(campaign.stage);
    for (row, (medal, seconds)) in MEDALS.into_iter().zip(course.plan.medal_seconds).enumerate() {
        let spot = right.by(0.0, 27.0 * row as f32 - if best.is_some() { 41.0 } else { 27.0 });
        cup::medal_row(frame, spot, medal, seconds);
    }
    if let Some(ticks) = best {
        super::row(frame, right.by(0.0, 41.0), 164.0, "YOURS", &clock(ticks), Color::CYAN);
    }
}

/// A word that swells and fades within a second.
pub fn shout(frame: &Frame, word: &str, color: Color, age_ticks: u32) {
    let (age, radius) =
        (age_ticks as f32 / TICKS_PER_SECOND as f32, 0.11 * frame.hud_size().y.min(720.0));
    let middle = Anchor::Center.by(0.0, 180.0 - 0.44 * frame.hud_size().y.min(720.0));
    let color = color.alpha((3.0 - 3.0 * age).min(1.0));
    frame.dot(middle, radius).color(INK.alpha(0.55 * color.a));
    frame.dot(middle, radius * (1.0 + 0.4 * age)).size(5.0).color(color.alpha(1.0 - age));
    words(frame, middle, radius * if word.len() > 1 { 0.86 } else { 1.43 }, word).color(color);
}
