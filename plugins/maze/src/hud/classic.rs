//! The classic mode's switches, and what to do next.

use plugin_api::prelude::*;

use super::widgets::{self, prompt};
use crate::maze::Maze;
use crate::powers::Switch;
use crate::{MirrorMaze, controls};

/// For each switch: its name, and what it does.
const SWITCHES: [(&str, &str); 5] = [
    ("Bird's eye", "See the maze from above"),
    ("Dark glass", "Glass walls darken"),
    ("Bright mirrors", "Mirror walls brighten"),
    ("Solid mirrors", "Mirrors turn opaque"),
    ("Solid glass", "Glass turns opaque"),
];
const WELCOME_SECONDS: f32 = 7.0;
const NEWS_SECONDS: f32 = 4.0;

pub fn draw(frame: &Frame, game: &MirrorMaze, maze: &Maze) {
    super::clock(frame);
    if frame.outcome() != Outcome::Playing {
        return;
    }
    let keys = Switch::ALL.map(|switch| {
        let (name, is_on) = (SWITCHES[switch as usize].0, game.powers.is_on(switch));
        game.powers.unlocked().contains(&switch).then_some((controls::of(switch), name, is_on))
    });
    widgets::key_bar(frame, &keys);
    if game.powers.is_on(Switch::BirdsEye) {
        return super::from_above(frame, game, maze);
    }

    super::sight(frame);
    if game.powers.in_reach(maze, game.walker.position).is_some() {
        prompt(frame, super::ACTION, controls::TAKE, "Take the power-up", 1.0);
    }
    let news = Anchor::Top.by(0.0, 112.0);
    match game.prize.zip(game.powers.unlocked().last()) {
        Some(((_, time), switch)) => {
            let (key, (_, effect)) = (controls::of(*switch), SWITCHES[*switch as usize]);
            prompt(frame, news, key, effect, super::until(frame, time + NEWS_SECONDS));
        }
        None => {
            let words = "Reach the green beacon in the sky. Your laser finds the way";
            prompt(frame, news, controls::LASER, words, super::until(frame, WELCOME_SECONDS));
        }
    }
}
