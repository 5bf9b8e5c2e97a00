//! What a dive adds to the HUD: its goal, hearts, growth, combo, news and hints.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::gauges::{self, PANE};
use super::{
    GLASS, GOOD, Icon, JELLYFISH, LABEL, Room, SHARK, STARFISH, TREASURE, icon, map, pane, shout,
};
use crate::campaign::dive::Cue;
use crate::campaign::vitals::HEARTS;
use crate::campaign::{Campaign, Dive, News, finds};
use crate::round::seconds;
use crate::shark::Mood;
use crate::{Undersea, controls, sea};

/// Of each strip under the panes at the top.
const STRIP: Vec2 = vec2(PANE.x, 36.0);
const NEWS_SECONDS: f32 = 1.6;

pub fn draw(frame: &Frame, game: &Undersea, campaign: &Campaign, dive: &Dive, room: &mut Room) {
    let (count, (_, unit)) = (campaign.progress, dive.goal.words(dive.needed));
    let notes = [format!("of {} {unit}", dive.needed), format!("Score {}", frame.score())];
    gauges::tally(
        frame,
        game,
        dive.goal.icon(),
        count.into(),
        count as f32 / dive.needed as f32,
        notes,
    );
    hearts(frame, campaign, room);
    if let Some((picture, text, share, color)) = status(game, campaign, dive) {
        strip(
            frame,
            room,
            Spot::from(Anchor::TopLeft).by(0.0, PANE.y + 52.0),
            picture,
            &text,
            share,
            color,
        );
    }
    let mut right = Spot::from(Anchor::TopRight).by(0.0, PANE.y + 8.0);
    if let Some(meal) = dive.meal {
        let (text, color) =
            if campaign.growth.is_giant() { ("Giant!", TREASURE) } else { ("Grow", STARFISH) };
        strip(frame, room, right, Icon::Giant, text, campaign.growth.share(meal), color);
        right = right.by(0.0, STRIP.y + 8.0);
    }
    let combo = &campaign.combo;
    if combo.count > 1 {
        let text = format!("Combo {} ×{}", combo.count, combo.multiplier());
        strip(
            frame,
            room,
            right,
            Icon::Jellyfish,
            &text,
            1.0 - combo.timer.progress(frame),
            JELLYFISH,
        );
    }
    news(frame, campaign, room);
    hint(frame, game, campaign, dive, room);
}

/// A lost heart is small and dark. The last one beats.
fn hearts(frame: &Frame, campaign: &Campaign, room: &mut Room) {
    let (corner, left) = (Spot::from(Anchor::TopLeft).by(0.0, PANE.y + 6.0), campaign.hearts.left);
    room.claim(corner, vec2(140.0, 40.0));
    for heart in 0..HEARTS {
        let middle = corner.by(26.0 + 44.0 * heart as f32, 20.0);
        if heart < left {
            icon(
                frame,
                Icon::Heart,
                middle,
                40.0 + 4.0 * f32::from(left == 1) * sin(8.0 * frame.time()),
            );
        } else {
            icon(frame, Icon::Heart, middle, 26.0).color(GLASS);
        }
    }
}

/// The one thing that this dive needs watching: the sonar, hunger, the stream's length, or cover.
fn status(game: &Undersea, campaign: &Campaign, dive: &Dive) -> Option<(Icon, String, f32, Color)> {
    let here = game.starfish.body.position;
    if let Some(distance) = finds::sonar(&campaign.finds, here) {
        let word = ["Burning!", "Hot", "Warm", "Cool", "Cold"][((distance / 13.0) as usize).min(4)];
        Some((Icon::Sonar, word.into(), 1.0 - (distance / 70.0).min(0.95), TREASURE))
    } else if let Some(limit) = dive.hunger_ticks {
        let left = (campaign.fed + limit).saturating_sub(game.round.ticks).min(limit);
        let (word, color) = if seconds(left) < 4.0 { ("Eat now!", SHARK) } else { ("Fed", GOOD) };
        Some((Icon::Heart, word.into(), left as f32 / limit as f32, color))
    } else if dive.sea.stream > 0.0 {
        Some((Icon::Ring, "To the sea".into(), 0.5 - 0.5 * here.z / dive.sea.reach.y, LABEL))
    } else {
        dive.hides(here).then(|| (Icon::Kelp, "Hidden".into(), 1.0, GOOD))
    }
}

/// A picture, a word and a bar, in a row.
fn strip(
    frame: &Frame,
    room: &mut Room,
    corner: Spot,
    picture: Icon,
    text: &str,
    share: f32,
    color: Color,
) {
    room.claim(corner, STRIP);
    frame.panel(corner, STRIP.x, STRIP.y).rounded(14.0).color(GLASS);
    let left = corner.by(-corner.anchor.fraction().x * STRIP.x, STRIP.y / 2.0);
    icon(frame, picture, left.by(22.0, 0.0), 28.0);
    frame.text(left.by(42.0, 0.0), text).size(17.0).bold().color(color).align(Anchor::Left);
    frame.bar(left.by(164.0, 0.0), 72.0, 9.0, share).color(color).align(Anchor::Left);
}

fn news(frame: &Frame, campaign: &Campaign, room: &mut Room) {
    let Some((news, time)) = campaign.news else { return };
    let (fresh, screen) = (frame.freshness(time, NEWS_SECONDS), frame.hud_size());
    if fresh == 0.0 {
        return;
    }
    let (text, color) = match news {
        News::Combo => ("Full combo!", TREASURE),
        News::Dodged => ("Dodged!", GOOD),
        News::Hurt => ("Ouch!", Color::WHITE),
        News::Grown => ("You are a giant!", TREASURE),
        News::Shrunk => ("Small again", LABEL),
        News::Gulped => ("Gulp!", TREASURE),
        News::Blasted => ("Boom!", TREASURE),
        News::Joined => ("Follow me!", GOOD),
        News::Found(finds::Kind::Baby) => ("Home safe!", TREASURE),
        News::Found(finds::Kind::Clam) => ("A pearl!", TREASURE),
        News::Found(finds::Kind::Lantern) => ("Lit!", TREASURE),
        News::Found(finds::Kind::Ring) => ("Through!", TREASURE),
        News::EmptyClam => ("Empty", LABEL),
        News::TooSmall => ("Too small. Eat!", LABEL),
        News::Guarded => ("Daze it first!", LABEL),
        News::Dazed => ("Now ram it!", TREASURE),
        News::Wounded => ("A mighty blow!", TREASURE),
    };
    if news == News::Hurt {
        let flash = SHARK.alpha(0.35 * frame.freshness(time, 0.5));
        frame.panel(Anchor::Center, screen.x, screen.y).rounded(0.0).color(flash);
    }
    room.claim(Anchor::Top.by(0.0, 120.0), vec2(290.0, 44.0));
    let size = 34.0 + 8.0 * sea::ease(8.0 * fresh - 7.0);
    shout(frame, Anchor::Top.by(0.0, 142.0), text, size, color.alpha(sea::ease(4.0 * fresh)));
}

/// The first of the dive's hints whose cue holds.
fn hint(frame: &Frame, game: &Undersea, campaign: &Campaign, dive: &Dive, room: &mut Room) {
    /// On average, as a share of the text's size.
    const LETTER_WIDTH: f32 = 0.56;
    let size = if frame.hud_size().y > 600.0 { 21.0 } else { 17.0 };
    let holds = |cue: &Cue| match cue {
        Cue::Progress(counts) => counts.contains(&campaign.progress),
        Cue::Stalked => game.sharks.iter().any(|shark| shark.mood == Mood::Stalk),
        Cue::Signalled => {
            game.sharks.iter().any(|shark| shark.is_striking())
                || game.kraken().is_some_and(|kraken| kraken.is_striking())
        }
        Cue::Giant => campaign.growth.is_giant(),
        Cue::Dark => !game.switches.headlight,
        Cue::Leading => campaign.followers() > 0,
    };
    let Some((_, text)) = dive.hints.iter().find(|(cue, _)| holds(cue)) else { return };
    let text = controls::NAMED.iter().fold(text.clone(), |text, (name, control)| {
        text.replace(name, &format!("[{}]", frame.label(*control)))
    });
    // It lies in the middle if there is room, and otherwise to the right of the map.
    let (screen, beside_map) = (frame.hud_size().x, map::SIZE + 64.0);
    let length = LETTER_WIDTH * size * text.chars().count() as f32;
    let width = (length + 40.0).min(720.0).min(screen - beside_map - 24.0);
    let height = 20.0 + 1.25 * size * (length / (width - 39.0)).ceil();
    let bottom = Anchor::Bottom.by((beside_map - (screen - width) / 2.0).max(0.0), -68.0);
    room.claim(bottom, vec2(width, height));
    pane(frame, bottom, width, height);
    frame
        .text(bottom.by(0.0, -height / 2.0), text)
        .size(size)
        .wrap(width - 32.0)
        .align(Anchor::Center);
}
