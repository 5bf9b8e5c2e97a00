//! The card that sets a dive's goal, and the one that gives its medal.

use plugin_api::awards::Medal;
use plugin_api::prelude::*;

use super::cards::{self, MARGIN, WIDTH};
use super::{GOOD, Icon, LABEL, STARFISH, TREASURE, icon};
use crate::campaign::dive::{Goal, Par};
use crate::campaign::{Campaign, Dive, verdict};
use crate::round::Ending;
use crate::{Undersea, level};

pub fn briefing(frame: &Frame, game: &Undersea, campaign: &Campaign, dive: &Dive) {
    let number = game.level.number as usize;
    let corner = cards::card(frame, 466.0, 0.0, level::DIVES[number - 1], STARFISH);
    let line = |down: f32, text: &str, size: f32| {
        frame.text(corner.by(MARGIN, down), text).size(size).align(Anchor::Left)
    };
    line(24.0, &format!("Dive {number} of {}", level::DIVES.len()), 15.0).color(LABEL);
    line(110.0, &dive.story, 18.0).wrap(WIDTH - 2.0 * MARGIN).color(LABEL);
    line(158.0, &dive.goal.words(dive.needed).0, 26.0).bold();
    let exhibits: Vec<_> = dive
        .exhibits
        .iter()
        .map(|(icon, name, note)| (*icon, &**name, note.clone(), Color::WHITE))
        .collect();
    cards::exhibits(frame, corner.by(0.0, 184.0), &exhibits);
    let [unhurt, par] = feats(dive);
    let record = campaign.record_ticks.filter(|_| matches!(dive.par, Par::Seconds(_)));
    let record = record.map_or(String::new(), |ticks| format!(" Your best is {}.", clock(ticks)));
    icon(frame, Icon::Medal, corner.by(MARGIN + 12.0, 366.0), 28.0).color(TREASURE);
    let gold = format!("{unhurt}. {par}.{record}");
    frame
        .text(corner.by(MARGIN + 32.0, 366.0), gold)
        .size(17.0)
        .color(TREASURE)
        .align(Anchor::Left);
    cards::invitation(frame, corner.by(WIDTH / 2.0, 412.0), &game.round);
}

pub fn result(frame: &Frame, game: &Undersea, campaign: &Campaign, dive: &Dive, ending: Ending) {
    if ending != Ending::TargetMet {
        let unit = dive.goal.words(dive.needed).1;
        return cards::defeat(
            frame,
            ending,
            &format!("{} of {} {unit}", campaign.progress, dive.needed),
        );
    }
    let title = if dive.goal == Goal::Kraken { "The sea is yours!" } else { "Dive cleared!" };
    let corner = cards::card(frame, 320.0, -50.0, title, GOOD);
    let done = campaign.feats(dive, &game.round, frame.score());
    let (name, color) = match verdict::medal(done) {
        Medal::Gold => ("Gold", 0xffd040),
        Medal::Silver => ("Silver", 0xdce6f0),
        _ => ("Bronze", 0xe09058),
    };
    icon(frame, Icon::Medal, corner.by(MARGIN + 62.0, 156.0), 128.0).color(Color::hex(color));
    frame
        .text(corner.by(MARGIN + 62.0, 238.0), name)
        .size(26.0)
        .bold()
        .color(Color::hex(color))
        .align(Anchor::Center);
    let goal = (dive.goal.words(dive.needed).0, true);
    for (row, (text, is_done)) in
        [goal].into_iter().chain(feats(dive).into_iter().zip(done)).enumerate()
    {
        let left = corner.by(200.0, 124.0 + 44.0 * row as f32);
        frame.dot(left, 14.0).size(2.0).color(if is_done { GOOD } else { LABEL.alpha(0.5) });
        if is_done {
            frame
                .path(left, [vec2(-7.0, 0.0), vec2(-2.0, 6.0), vec2(8.0, -6.0)])
                .size(3.5)
                .color(GOOD);
        }
        let color = if is_done { Color::WHITE } else { LABEL.alpha(0.6) };
        frame.text(left.by(26.0, 0.0), text).size(20.0).color(color).align(Anchor::Left);
    }
    let ticks = game.round.ticks;
    let is_record = campaign.record_ticks.is_some_and(|record| ticks < record);
    let summary = format!(
        "Score {}  ·  {}{}  ·  Best combo {}",
        frame.score(),
        clock(ticks),
        if is_record { ", a record!" } else { "" },
        campaign.combo.best,
    );
    frame
        .text(corner.by(WIDTH / 2.0, 286.0), summary)
        .size(19.0)
        .color(LABEL)
        .align(Anchor::Center);
}

/// The two feats that raise the medal.
fn feats(dive: &Dive) -> [String; 2] {
    let par = match dive.par {
        Par::Seconds(seconds) => format!("Finish in {}", clock(seconds * TICKS_PER_SECOND)),
        Par::Score(points) => format!("Score {points}"),
    };
    ["Keep all three hearts".into(), par]
}

/// In minutes and seconds.
fn clock(ticks: u32) -> String {
    let seconds = ticks.div_ceil(TICKS_PER_SECOND);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
