//! What stands in the middle of a cell, and how the mirrors among those are set.

use plugin_api::prelude::*;

use crate::grid::Cell;
use crate::hue::Hue;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Lamp {
        heading: IVec2,
        hue: Hue,
    },
    /// A pane on a stand, the same on both faces. It turns some light aside and lets some through.
    Mirror {
        reflects: Hue,
        passes: Hue,
    },
    /// It is lit by exactly this hue, or by any light if the hue is `DARK`.
    Receiver {
        door: u8,
        wants: Hue,
    },
    /// An eye that keeps the way out shut while any light falls on it.
    Sleeper,
    /// One of the wing's two, from 0. It only stops light.
    Landmark(usize),
}

/// How a mirror lies, as seen from above with north at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slant {
    /// `/`
    Rising,
    /// `\`
    Falling,
}

impl Slant {
    pub fn turned(self) -> Self {
        if self == Self::Rising { Self::Falling } else { Self::Rising }
    }

    /// The heading of a beam after it has met the mirror.
    pub fn reflect(self, heading: IVec2) -> IVec2 {
        match self {
            Self::Rising => ivec2(-heading.y, -heading.x),
            Self::Falling => ivec2(heading.y, heading.x),
        }
    }

    /// The direction out of one of its faces.
    pub fn normal(self) -> Vec2 {
        vec2(if self == Self::Rising { 1.0 } else { -1.0 }, 1.0).normalize()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose {
    pub cell: Cell,
    pub slant: Slant,
}

/// The pose of every piece in a room, as one number with a digit for each. A room starts at 0.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Layout(pub u32);

#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: Kind,
    /// Whether it shows only in mirrors.
    pub is_phantom: bool,
    /// All that it can take, starting with the first: two if it turns, or one for each cell of its rail.
    pub poses: Vec<Pose>,
    /// What its digit is worth in a `Layout`.
    pub stride: u32,
}

impl Piece {
    pub fn pose(&self, layout: Layout) -> Pose {
        self.poses[self.digit(layout) as usize]
    }

    /// The layout in which this piece has another of its poses, and all else is the same.
    pub fn posed(&self, layout: Layout, pose: Pose) -> Option<Layout> {
        let digit = self.poses.iter().position(|known| *known == pose)? as u32;
        Some(Layout(layout.0 - self.digit(layout) * self.stride + digit * self.stride))
    }

    pub fn slides(&self) -> bool {
        self.poses.get(1).is_some_and(|second| second.cell != self.poses[0].cell)
    }

    pub fn turns(&self) -> bool {
        self.poses.len() > 1 && !self.slides()
    }

    /// What the player calls it.
    pub fn name(&self) -> &'static str {
        match self.kind {
            Kind::Mirror { .. } if self.is_phantom => "unseen mirror",
            Kind::Mirror { passes: Hue::DARK, .. } => "mirror",
            Kind::Mirror { passes: Hue::WHITE, .. } => "splitter",
            Kind::Mirror { .. } => "prism",
            Kind::Lamp { .. } => "lamp",
            Kind::Receiver { .. } => "receiver",
            Kind::Sleeper => "sleeper",
            Kind::Landmark(_) => "landmark",
        }
    }

    fn digit(&self, layout: Layout) -> u32 {
        layout.0 / self.stride % self.poses.len() as u32
    }
}

/// A quarter turn of one piece, or a slide of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub piece: usize,
    /// The cell that it is worked in.
    pub cell: Cell,
    /// The way that it slides, or zero for a turn.
    pub step: IVec2,
    pub result: Layout,
}
