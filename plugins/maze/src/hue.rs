//! The colour of a beam, or of a pane of glass.

use std::ops::{BitAnd, BitOr, Sub};

use plugin_api::prelude::*;

/// A set of the three primaries. Beams that meet add theirs, and glass keeps only its own.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hue(u8);

impl Hue {
    pub const DARK: Self = Self(0);
    pub const WHITE: Self = Self(7);
    /// Red, green and blue.
    pub const PRIMARIES: [Self; 3] = [Self(1), Self(2), Self(4)];

    /// The hue that is written with some of `r`, `g` and `b`. No letters at all are `DARK`.
    pub fn from_letters(letters: &str) -> Option<Self> {
        letters
            .chars()
            .try_fold(Self::DARK, |hue, letter| Some(hue | Self::PRIMARIES["rgb".find(letter)?]))
    }

    pub fn is_dark(self) -> bool {
        self == Self::DARK
    }

    /// From 0 to 7.
    pub fn index(self) -> usize {
        usize::from(self.0 & Self::WHITE.0)
    }

    pub fn name(self) -> &'static str {
        ["no", "red", "green", "yellow", "blue", "magenta", "cyan", "white"][self.index()]
    }

    /// `DARK` has the colour of lamplight, for a receiver that takes any light.
    pub fn color(self) -> Color {
        const COLORS: [u32; 8] =
            [0xffd890, 0xff2a30, 0x28e838, 0xffd818, 0x3070ff, 0xff40e0, 0x20e8f0, 0xfff0d8];
        Color::hex(COLORS[self.index()])
    }
}

impl BitOr for Hue {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Hue {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Hue {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
