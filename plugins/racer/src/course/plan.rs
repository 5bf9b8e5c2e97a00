//! The lines that only a campaign's track file has. docs/racer.md has the format.

use std::ops::RangeInclusive;

use plugin_api::lines::Line;
use plugin_api::prelude::*;

pub const KEYWORDS: [&str; 8] =
    ["tip", "walls", "laps", "pace", "qualify", "medals", "piece", "prop"];

const MAX_PIECES: usize = 16;
const MAX_PROPS: usize = 64;
const TIP_LETTERS: usize = 72;
const ALONGS: RangeInclusive<f32> = 0.0..=5000.0;
const OFFSETS: RangeInclusive<f32> = -2000.0..=2000.0;

/// What the walls and the road are made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Rock,
    Light,
    Ice,
    Steel,
}

const STYLES: [(&str, Style); 4] =
    [("rock", Style::Rock), ("light", Style::Light), ("ice", Style::Ice), ("steel", Style::Steel)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PieceKind {
    Tumblers,
    Jump,
    Moon,
    Shortcut,
    Wreck,
    Gusts,
    Doors,
    Hoops,
    Flares,
}

const PIECES: [(&str, PieceKind); 9] = [
    ("tumblers", PieceKind::Tumblers),
    ("jump", PieceKind::Jump),
    ("moon", PieceKind::Moon),
    ("shortcut", PieceKind::Shortcut),
    ("wreck", PieceKind::Wreck),
    ("gusts", PieceKind::Gusts),
    ("doors", PieceKind::Doors),
    ("hoops", PieceKind::Hoops),
    ("flares", PieceKind::Flares),
];

/// A set piece, which fills a stretch of the lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub kind: PieceKind,
    pub from: f32,
    pub to: f32,
    /// Its line in the file.
    pub line: usize,
}

impl Piece {
    /// Whether a place is in it, or within `margin` of it.
    pub fn covers(&self, along: f32, margin: f32) -> bool {
        (self.from - margin..=self.to + margin).contains(&along)
    }

    /// Places from its start to its end, about so far apart.
    pub fn spots(&self, spacing: f32) -> impl Iterator<Item = f32> + use<> {
        let (Self { from, to, .. }, gaps) = (*self, ((self.to - self.from) / spacing).round());
        (0..=gaps as u32).map(move |spot| from.lerp(to, spot as f32 / gaps.max(1.0)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PropKind {
    Station,
    Hulk,
    Island,
    Berg,
    Comet,
    Sun,
}

const PROPS: [(&str, PropKind); 6] = [
    ("station", PropKind::Station),
    ("hulk", PropKind::Hulk),
    ("island", PropKind::Island),
    ("berg", PropKind::Berg),
    ("comet", PropKind::Comet),
    ("sun", PropKind::Sun),
];

/// Scenery, which nothing can hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prop {
    pub kind: PropKind,
    pub position: Vec3,
    pub radius: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CoursePlan {
    /// What the player is told before the start.
    pub tip: String,
    pub style: Style,
    pub laps: usize,
    /// The share of its ship's top speed that a rival is allowed.
    pub pace: f32,
    /// The worst place that wins.
    pub qualify: usize,
    /// The times to beat for gold, silver and bronze.
    pub medal_seconds: [f32; 3],
    pub pieces: Vec<Piece>,
    pub props: Vec<Prop>,
}

impl Default for CoursePlan {
    fn default() -> Self {
        Self {
            tip: String::new(),
            style: Style::Light,
            laps: 3,
            pace: 0.9,
            qualify: 3,
            medal_seconds: [0.0; 3],
            pieces: Vec::new(),
            props: Vec::new(),
        }
    }
}

impl CoursePlan {
    /// Returns whether the line is one of its own.
    pub fn take(&mut self, line: &mut Line) -> Result<bool, String> {
        match line.keyword() {
            "tip" => self.tip = line.rest("a tip")?.chars().take(TIP_LETTERS).collect(),
            "walls" => self.style = line.choice("the walls", &STYLES)?,
            "laps" => self.laps = line.number("the number of laps", 1..=9)?,
            "pace" => self.pace = line.number("the rivals' pace", 0.3..=1.0)?,
            "qualify" => self.qualify = line.number("the place that wins", 1..=4)?,
            "medals" => {
                self.medal_seconds = line.vec3("a time", 1.0..=3600.0)?.into();
                if !self.medal_seconds.is_sorted() {
                    return Err("give the time for gold first, and that for bronze last".into());
                }
            }
            "piece" if self.pieces.len() == MAX_PIECES => {
                return Err(format!("a track has at most {MAX_PIECES} pieces"));
            }
            "piece" => {
                let kind = line.choice("a piece", &PIECES)?;
                let from = line.number("its start", ALONGS)?;
                let to = line.number("its end", from..=*ALONGS.end())?;
                self.pieces.push(Piece { kind, from, to, line: line.line_number() });
            }
            "prop" if self.props.len() == MAX_PROPS => {
                return Err(format!("a track has at most {MAX_PROPS} props"));
            }
            "prop" => self.props.push(Prop {
                kind: line.choice("a prop", &PROPS)?,
                position: line.vec3("a coordinate", OFFSETS)?,
                radius: line.number("a radius", 1.0..=1000.0)?,
            }),
            _ => return Ok(false),
        }
        Ok(true)
    }
}
