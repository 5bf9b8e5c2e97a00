use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A corner, the middle of an edge, or the centre of the screen.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
#[non_exhaustive]
pub enum Anchor {
    #[default]
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// The spot this far right of the anchor and this far below it.
    pub const fn by(self, right: f32, down: f32) -> Spot {
        Spot { anchor: self, offset: Vec2::new(right, down) }
    }

    /// Where it lies in a rectangle: (0, 0) is the top left and (1, 1) the bottom right.
    #[doc(hidden)]
    pub fn fraction(self) -> Vec2 {
        Vec2::new(f32::from(self as u8 % 3), f32::from(self as u8 / 3)) / 2.0
    }
}

/// A place on the HUD. At least 1280 by 720 HUD units are on screen, whatever the window's size.
///
/// A bare [`Anchor`] is a spot too, 24 units in from the edges.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// What it is measured from.
    pub anchor: Anchor,
    /// HUD units right and down.
    pub offset: Vec2,
}

impl Spot {
    /// The spot this much further right and down.
    pub fn by(self, right: f32, down: f32) -> Self {
        Self { offset: self.offset + Vec2::new(right, down), ..self }
    }
}

impl From<Anchor> for Spot {
    fn from(anchor: Anchor) -> Self {
        const MARGIN: f32 = 24.0;
        Self { anchor, offset: (1.0 - 2.0 * anchor.fraction()) * MARGIN }
    }
}
