//! The tutorial card before a round, and the result after it.

use plugin_api::prelude::*;

use super::{GLASS, GOOD, Icon, LABEL, SHARK, STARFISH, icon, key_cap, pane, prize_color, shout};
use crate::Undersea;
use crate::controls::{BACK, DOWN, FIRE, FORWARD, LEFT, RIGHT, TURBO, UP, VIEW};
use crate::round::{CARD_TICKS, Ending, Harm, Prize, ROUND_TICKS, Round, seconds};

pub const WIDTH: f32 = 560.0;
pub const MARGIN: f32 = 36.0;
const PRIZES: [(Icon, &str, Prize); 3] = [
    (Icon::Jellyfish, "Jellyfish", Prize::Jellyfish),
    (Icon::Barracuda, "Barracuda", Prize::Barracuda),
    (Icon::Octopus, "Octopus", Prize::Octopus),
];
const KEYS: [(&[Control], &str); 6] = [
    (&[FORWARD, BACK], "Forward, back"),
    (&[TURBO], "Turbo"),
    (&[LEFT, RIGHT], "Turn"),
    (&[FIRE], "Stun a shark"),
    (&[UP, DOWN], "Up, down"),
    (&[VIEW], "Change the view"),
];

pub fn tutorial(frame: &Frame, game: &Undersea) {
    // With larger text there is less room, and the rows close up.
    let slack = f32::from(frame.hud_size().y > 600.0);
    let corner = card(frame, 466.0 + 94.0 * slack, 0.0, "Catch the jellyfish!", STARFISH);
    let (target, time) = (game.level.target, seconds(ROUND_TICKS));
    let goal =
        format!("Level {}: score {target} in {time} seconds, and stay alive.", game.level.number);
    frame.text(corner.by(MARGIN, 104.0), goal).size(20.0).align(Anchor::Left);

    let prizes = PRIZES.map(|(icon, name, prize)| {
        (icon, name, format!("{:+}", prize.points()), prize_color(prize))
    });
    let shark = (Icon::Shark, "Shark", "Game over".into(), SHARK);
    exhibits(frame, corner.by(0.0, 136.0), &[&prizes[..], &[shark]].concat());

    for (index, (keys, action)) in KEYS.into_iter().enumerate() {
        let (column, row) = ((index % 2) as f32, (index / 2) as f32);
        let left =
            corner.by(MARGIN + 256.0 * column, 316.0 + 18.0 * slack + (32.0 + 8.0 * slack) * row);
        let mut labels: Vec<String> = keys.iter().map(|key| frame.label(*key)).collect();
        labels.dedup();
        let cap = |used: f32, label: &String| {
            used + key_cap(frame, left.by(used, 0.0), label, LABEL) + 5.0
        };
        let used = labels.iter().fold(0.0, cap);
        // Buttons on a touch screen say what they do themselves.
        if !labels.join(", ").eq_ignore_ascii_case(action) {
            frame.text(left.by((used + 5.0).max(74.0), 0.0), action).size(19.0).align(Anchor::Left);
        }
    }

    invitation(frame, corner.by(WIDTH / 2.0, 416.0 + 68.0 * slack), &game.round);
}

/// The foot of an opening card: how to begin, and how soon the round does so by itself.
pub fn invitation(frame: &Frame, bottom: Spot, round: &Round) {
    shout(frame, bottom, &format!("Press {} to dive in", frame.label(TURBO)), 26.0, STARFISH);
    let left = (round.card_ticks as f32 / CARD_TICKS as f32).min(1.0);
    let bar = frame.bar(bottom.by(0.0, 30.0), WIDTH - 2.0 * MARGIN, 6.0, left);
    bar.color(STARFISH).align(Anchor::Center);
}

/// The host adds the buttons, along the bottom of the screen.
pub fn result(frame: &Frame, game: &Undersea, ending: Ending) {
    let score = format!("You scored {}. The target was {}.", frame.score(), game.level.target);
    if ending != Ending::TargetMet {
        return defeat(frame, ending, &score);
    }
    let corner = card(frame, 320.0, -50.0, &format!("Level {} cleared!", game.level.number), GOOD);
    frame.text(corner.by(MARGIN, 104.0), score).size(20.0).align(Anchor::Left);
    let counts = [game.round.jellyfish, game.round.barracudas, game.round.octopuses];
    let tally: Vec<_> = (PRIZES.into_iter().zip(counts))
        .map(|((icon, name, prize), count)| (icon, name, format!("× {count}"), prize_color(prize)))
        .collect();
    exhibits(frame, corner.by(0.0, 136.0), &tally);
}

/// A banner at the top, which says how the round was lost.
pub fn defeat(frame: &Frame, ending: Ending, detail: &str) {
    let title = match ending {
        Ending::TargetMet | Ending::TargetMissed => "Out of time",
        Ending::Bitten { .. } | Ending::Beaten(Harm::Shark(_)) => "Caught by a shark!",
        Ending::Beaten(Harm::Urchin) => "Spiked by an urchin!",
        Ending::Beaten(Harm::Mine) => "Blown up by a mine!",
        Ending::Beaten(Harm::Vent) => "Scalded by a vent!",
        Ending::Beaten(Harm::Hunger) => "Faint with hunger!",
        Ending::Beaten(Harm::Kraken) => "Felled by the kraken!",
        Ending::SweptAway => "Swept out to sea",
    };
    let top = Anchor::Top.by(0.0, 28.0);
    pane(frame, top, 480.0, 112.0);
    shout(frame, top.by(0.0, 42.0), title, 40.0, SHARK.mix(Color::WHITE, 0.25));
    frame.text(top.by(0.0, 84.0), detail).size(20.0).align(Anchor::Center);
}

/// A pane with a title, right of the middle, beside the starfish. Returns its top left corner.
pub fn card(frame: &Frame, height: f32, down: f32, title: &str, color: Color) -> Spot {
    let middle = Anchor::Center.by(((frame.hud_size().x - WIDTH) / 2.0 - 8.0).min(270.0), down);
    frame.panel(middle, WIDTH, height).rounded(18.0).color(GLASS.alpha(0.45));
    pane(frame, middle, WIDTH, height);
    let corner = middle.by(-WIDTH / 2.0, -height / 2.0);
    frame.text(corner.by(MARGIN, 56.0), title).size(44.0).bold().color(color).align(Anchor::Left);
    corner
}

/// A row of creatures, each with its name and a figure.
pub fn exhibits(frame: &Frame, corner: Spot, all: &[(Icon, &str, String, Color)]) {
    let width = (WIDTH - 2.0 * MARGIN + 8.0) / all.len() as f32;
    for (index, (picture, name, figure, color)) in all.iter().enumerate() {
        let top = corner.by(MARGIN - 4.0 + width * (index as f32 + 0.5), 0.0);
        frame.panel(top, width - 8.0, 156.0).color(LABEL.alpha(0.12)).align(Anchor::Top);
        icon(frame, *picture, top.by(0.0, 52.0), 92.0);
        frame.text(top.by(0.0, 110.0), name).size(16.0).color(LABEL).align(Anchor::Center);
        frame
            .text(top.by(0.0, 134.0), figure)
            .size(19.0)
            .bold()
            .color(*color)
            .align(Anchor::Center);
    }
}
