//! What sets one wing apart from another: its tiles, sky, light, weather, landmarks and music.

use plugin_api::prelude::*;

use crate::campaign::room::Wing;

pub struct Decor {
    pub title: &'static str,
    /// Where its own floor, wall, arch, pillar, lantern, tower, sky and music are.
    pub folder: &'static str,
    pub landmarks: [&'static str; 2],
    pub fog: Color,
    pub fog_metres: f32,
    pub ambient: Color,
    pub sun: Color,
    pub has_lanterns: bool,
    pub stone: Color,
    pub water: Color,
    pub weather: Particles,
}

const DRIFT: Particles = Particles::SNOW.surround(vec3(24.0, 10.0, 24.0)).wander(0.5);

/// The classic maze has this look too.
pub const COURT: Decor = Decor {
    title: "The Dusk Court",
    folder: "",
    landmarks: ["palm.glb", "fountain.glb"],
    fog: Color::hex(0x3a2a66),
    fog_metres: 60.0,
    ambient: Color::hex(0xa49cbc),
    sun: Color::hex(0xffd9a8),
    has_lanterns: true,
    stone: Color::hex(0xe8c8b0),
    water: Color::hex(0x88c8e8),
    weather: DRIFT.count(0),
};

const GARDEN: Decor = Decor {
    title: "The Glass Garden",
    folder: "garden/",
    landmarks: ["cypress.glb", "orange-tree.glb"],
    fog: Color::hex(0xa8d0dc),
    fog_metres: 160.0,
    ambient: Color::hex(0xb0bcc4),
    sun: Color::hex(0xfff0c8),
    has_lanterns: false,
    stone: Color::hex(0xf4ecdc),
    water: Color::hex(0x70c8c0),
    weather: DRIFT.count(160).gravity(vec3(0.8, -0.6, 0.3)).size(0.06, 0.06).colors(
        Color::hex(0xffd0e0),
        Color::hex(0xff90b8),
        Color::hex(0xffd0e0),
    ),
};

const OBSERVATORY: Decor = Decor {
    title: "The Observatory",
    folder: "observatory/",
    landmarks: ["armillary.glb", "telescope.glb"],
    fog: Color::hex(0x081430),
    fog_metres: 110.0,
    ambient: Color::hex(0x98a4c8),
    sun: Color::hex(0xc8d8ff),
    has_lanterns: true,
    stone: Color::hex(0x4860a8),
    water: Color::hex(0x90b0e8),
    weather: DRIFT.count(120).gravity(vec3(0.0, 0.15, 0.0)).size(0.04, 0.04).glow(1.0).colors(
        Color::GOLD,
        Color::WHITE,
        Color::GOLD,
    ),
};

const WINTER: Decor = Decor {
    title: "The Winter Wing",
    folder: "winter/",
    landmarks: ["fir.glb", "crystals.glb"],
    fog: Color::hex(0x46586c),
    fog_metres: 70.0,
    ambient: Color::hex(0x98a8c0),
    sun: Color::hex(0xb8d0e8),
    has_lanterns: true,
    stone: Color::hex(0xc8dcec),
    water: Color::hex(0xa8c4d8),
    weather: DRIFT.count(280).gravity(vec3(0.3, -1.2, 0.0)).size(0.05, 0.05),
};

impl Decor {
    pub fn of(wing: Wing) -> &'static Self {
        [&COURT, &GARDEN, &OBSERVATORY, &WINTER][wing as usize]
    }

    pub fn file(&self, name: &str) -> String {
        format!("{}{name}", self.folder)
    }

    /// Only the court's tiles have normal maps.
    pub fn has_relief(&self) -> bool {
        self.folder.is_empty()
    }
}
