use serde::{Deserialize, Serialize};

use super::Color;

/// What lies behind everything.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
#[serde(default)]
#[non_exhaustive]
pub struct Sky {
    /// The colour straight up.
    pub top: Color,
    /// The colour at the horizon.
    pub horizon: Color,
    /// The colour straight down.
    pub bottom: Color,
    /// How bright the stars are, from 0 to 1.
    pub stars: f32,
    /// How much of it the clouds cover, from 0 to 1.
    pub clouds: f32,
    /// Whether the sun is seen in it.
    pub sun: bool,
}

impl Sky {
    /// A clear day; the default.
    pub const DAY: Self =
        Self::gradient(Color::hex(0x2f6fd6), Color::hex(0xcfe6f7), Color::hex(0x6f9fcf))
            .clouds(0.35)
            .sun();
    /// Just after sunset.
    pub const DUSK: Self =
        Self::gradient(Color::hex(0x1a1f52), Color::hex(0xf59a6b), Color::hex(0x2b2350)).stars(0.4);
    /// Stars on every side.
    pub const SPACE: Self =
        Self::gradient(Color::hex(0x03040c), Color::hex(0x141236), Color::hex(0x03040c)).stars(1.0);

    /// One flat colour.
    pub const fn plain(color: Color) -> Self {
        Self::gradient(color, color, color)
    }

    /// A blend of three colours.
    pub const fn gradient(top: Color, horizon: Color, bottom: Color) -> Self {
        Self { top, horizon, bottom, stars: 0.0, clouds: 0.0, sun: false }
    }

    /// Adds stars of this brightness, from 0 to 1.
    pub const fn stars(self, stars: f32) -> Self {
        Self { stars, ..self }
    }

    /// Adds drifting clouds that cover this much, from 0 to 1. Quality `low` leaves them out.
    pub const fn clouds(self, clouds: f32) -> Self {
        Self { clouds, ..self }
    }

    /// Shows the sun, where its light comes from.
    pub const fn sun(self) -> Self {
        Self { sun: true, ..self }
    }
}
