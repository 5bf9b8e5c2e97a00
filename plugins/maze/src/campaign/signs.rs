//! The signs that a room's plan is drawn with. They arrive here in lower case.

use super::piece::{Kind, Slant};
use super::room::EXIT;
use crate::grid::{EAST, NORTH, SOUTH, WEST};
use crate::hue::Hue;
use crate::maze::{Floor, Wall};

#[derive(Clone, Copy, PartialEq)]
pub enum EdgeSign {
    Open,
    Rail,
    Entrance,
    Wall(Wall),
}

#[derive(Clone, Copy, PartialEq)]
pub enum CellSign {
    Floor(Floor),
    Lair,
    Piece { kind: Kind, slant: Slant, is_fixed: bool, is_phantom: bool },
}

pub fn edge(word: &str) -> Result<EdgeSign, String> {
    let wall = match word {
        "." => return Ok(EdgeSign::Open),
        "=" => return Ok(EdgeSign::Rail),
        "@" => return Ok(EdgeSign::Entrance),
        "-" | "|" => Some(Wall::Opaque),
        "m" => Some(Wall::Mirror),
        ":" => Some(Wall::Glass),
        "\"" => Some(Wall::Railing),
        "?" => Some(Wall::Phantom),
        _ => door(word).map(Wall::Door).or(Hue::from_letters(word).map(Wall::Stained)),
    };
    let known = ". = - | m : \" ? @ X 1 2 3, or the letters r, g and b";
    wall.map(EdgeSign::Wall).ok_or_else(|| format!("an edge cannot be \"{word}\"; use: {known}"))
}

pub fn cell(word: &str) -> Result<CellSign, String> {
    let sign = match word {
        "." => Some(CellSign::Floor(Floor::Paved)),
        "_" => Some(CellSign::Floor(Floor::Missing)),
        "~" => Some(CellSign::Floor(Floor::Pool)),
        "~?" => Some(CellSign::Floor(Floor::PhantomBridge)),
        "&" => Some(CellSign::Lair),
        _ => piece(word),
    };
    let known = ". _ ~ ~? & *1 *2 z, a lamp (> < ^ v), a mirror (/ \\) or a receiver (X 1 2 3)";
    sign.ok_or_else(|| format!("a cell cannot be \"{word}\"; use: {known}"))
}

fn door(word: &str) -> Option<u8> {
    let doors = [("1", 0), ("2", 1), ("3", 2), ("x", EXIT)];
    doors.into_iter().find(|(sign, _)| *sign == word).map(|(_, door)| door)
}

/// A sign, then its hue or `%`, then `!` if it is fixed, then `?` if it is a phantom.
fn piece(word: &str) -> Option<CellSign> {
    let (word, is_phantom) = without(word, '?');
    let (word, is_fixed) = without(word, '!');
    let (sign, rest) = word.split_at_checked(1)?;
    let hue = Hue::from_letters(rest);
    let lamp = |heading| {
        Some(Kind::Lamp { heading, hue: if rest.is_empty() { Hue::WHITE } else { hue? } })
    };
    let kind = match (sign, rest) {
        ("*", "1") => Kind::Landmark(0),
        ("*", "2") => Kind::Landmark(1),
        ("z", "") => Kind::Sleeper,
        ("^", _) => lamp(NORTH)?,
        (">", _) => lamp(EAST)?,
        ("v", _) => lamp(SOUTH)?,
        ("<", _) => lamp(WEST)?,
        ("/" | "\\", "") => Kind::Mirror { reflects: Hue::WHITE, passes: Hue::DARK },
        ("/" | "\\", "%") => Kind::Mirror { reflects: Hue::WHITE, passes: Hue::WHITE },
        ("/" | "\\", _) => Kind::Mirror { reflects: hue?, passes: Hue::WHITE - hue? },
        _ => Kind::Receiver { door: door(sign)?, wants: hue? },
    };
    let slant = if sign == "\\" { Slant::Falling } else { Slant::Rising };
    Some(CellSign::Piece { kind, slant, is_fixed, is_phantom })
}

/// A word without a last letter, and whether it had it.
fn without(word: &str, last: char) -> (&str, bool) {
    word.strip_suffix(last).map_or((word, false), |rest| (rest, true))
}
