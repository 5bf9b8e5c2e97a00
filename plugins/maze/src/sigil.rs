//! The small pictures on `sigils.png`. Each hue has shapes of its own, so none is told by colour
//! alone: a triangle for red, a square for green and a circle for blue.

use crate::hue::Hue;

pub const FILE: &str = "sigils.png";
pub const COLUMNS: u32 = 8;
pub const ROWS: u32 = 3;

#[derive(Clone, Copy)]
pub enum Sigil {
    /// A hue's shapes on a dark disc.
    Medallion(Hue),
    /// The same shapes, bare.
    Shapes(Hue),
    /// I, II, III, or a star for the way out.
    Door(u8),
    Eye {
        is_open: bool,
    },
    Arrow,
}

impl Sigil {
    /// Its cell of the sheet.
    pub fn cell(self) -> u32 {
        match self {
            Self::Medallion(hue) => hue.index() as u32,
            Self::Shapes(hue) => 8 + hue.index() as u32,
            Self::Door(door) => 16 + u32::from(door),
            Self::Eye { is_open } => 20 + u32::from(is_open),
            Self::Arrow => 22,
        }
    }
}
