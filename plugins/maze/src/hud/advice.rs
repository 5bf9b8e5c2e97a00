//! What a room has to say to the player just now: a sentence, and a key.

use plugin_api::prelude::*;

use super::widgets::{ALARM, BRASS, IVORY, MINT};
use crate::campaign::puzzle::Puzzle;
use crate::campaign::room::EXIT;
use crate::campaign::shade::{Deed, Shade};
use crate::campaign::{Campaign, DROPS_PER_TOUCH, SECONDS_PER_DROP};
use crate::grid::CELLS;
use crate::{MirrorMaze, controls};

/// The motto stays for the first of these at least, and for the second if no move is made.
const MOTTO_SECONDS: [f32; 2] = [14.0, 40.0];
const NEWS_SECONDS: f32 = 4.0;

/// The most pressing thing to say, with its colour and opacity.
pub fn news(
    frame: &Frame,
    game: &MirrorMaze,
    campaign: &Campaign,
    puzzle: &Puzzle,
) -> Option<(String, Color, f32)> {
    if let Some((deed, _, time)) = campaign.shade.as_ref().and_then(|shade| shade.latest)
        && frame.time() < time + NEWS_SECONDS
    {
        let (words, color) = match deed {
            Deed::Touches => (format!("The shade drank {DROPS_PER_TOUCH} drops of oil"), ALARM),
            Deed::Flees => ("The shade has seen its own face, and fled".into(), MINT),
        };
        return Some((words, color, super::until(frame, time + NEWS_SECONDS)));
    }
    if campaign.is_mirror_raised {
        return None;
    }
    let left = puzzle.solver.moves_left(campaign.layout, CELLS.at(game.walker.position));
    if let (Some(hinted), Some(left)) = (campaign.hinted(puzzle, &game.walker), left) {
        let verb = if hinted.step == IVec2::ZERO { "Turn" } else { "Slide" };
        let name = puzzle.room.pieces[hinted.piece].name();
        let rest = match left {
            _ if left as i32 > campaign.oil(puzzle, frame.time()) => {
                "But too little oil is left: restart from the pause menu.".into()
            }
            1 => "It is the last move.".into(),
            _ => format!("{left} moves are left to make."),
        };
        return Some((format!("{verb} the {name} under the golden light. {rest}"), BRASS, 1.0));
    }
    let light = puzzle.light(frame.assets(), campaign.layout);
    if light.doors.is_open(EXIT) {
        return Some(("The way out is open. Walk to the green beacon".into(), MINT, 1.0));
    }
    let since_move =
        campaign.before.map_or(0.0, |(_, time)| super::until(frame, time + NEWS_SECONDS));
    if since_move > 0.0 {
        if light.wakes_a_sleeper(&puzzle.room) {
            return Some(("A sleeper is awake".into(), ALARM, since_move));
        }
        for (piece, _, wants) in puzzle.room.receivers() {
            let has = light.on_pieces[piece];
            if !has.is_dark() && !light.is_lit(&puzzle.room, piece) {
                let words = format!("A receiver wants {}, and has {}", wants.name(), has.name());
                return Some((words, IVORY, since_move));
            }
        }
    }
    if (SECONDS_PER_DROP..SECONDS_PER_DROP + NEWS_SECONDS).contains(&frame.time()) {
        let words = format!("The lamp also burns a drop every {} minutes", SECONDS_PER_DROP / 60.0);
        return Some((words, IVORY, super::until(frame, SECONDS_PER_DROP + NEWS_SECONDS)));
    }
    let opacity = super::until(frame, MOTTO_SECONDS[usize::from(campaign.moves == 0)]);
    (opacity > 0.0 && !puzzle.room.heading.motto.is_empty())
        .then(|| (puzzle.room.heading.motto.clone(), IVORY, opacity))
}

/// The key that is wanted now, and what it would do.
pub fn action(
    frame: &Frame,
    game: &MirrorMaze,
    campaign: &Campaign,
    puzzle: &Puzzle,
) -> Option<(Control, String)> {
    let is_near = |shade: &Shade| shade.is_near(frame.assets(), &puzzle.room.maze, &game.walker);
    if campaign.shade.as_ref().is_some_and(is_near) {
        let words = match campaign.is_mirror_raised {
            true => "Turn until you see it, and hold it there",
            false => "It is near. Find it in the hand mirror",
        };
        return Some((controls::HAND_MIRROR, words.into()));
    }
    if let Some(aimed) = puzzle.aimed_move(campaign.layout, &game.walker) {
        let name = puzzle.room.pieces[aimed.piece].name();
        let words = match aimed.step.as_vec2().dot(game.walker.gaze.walk(0.0, 1.0).xz()) {
            _ if aimed.step == IVec2::ZERO => format!("Turn the {name}"),
            0.5.. => format!("Push the {name} away"),
            ..-0.5 => format!("Pull the {name} this way"),
            _ if aimed.step.as_vec2().dot(game.walker.gaze.walk(1.0, 0.0).xz()) > 0.0 => {
                format!("Slide the {name} to the right")
            }
            _ => format!("Slide the {name} to the left"),
        };
        return Some((controls::TAKE, words));
    }
    let (lesson, words) = puzzle.room.heading.lessons.get(campaign.lesson.0)?;
    Some((lesson.control(), words.clone()))
}
