//! The ten places: their light, their ground, and what grows there. Classic is always on the reef.

use std::ops::Range;

use crate::reef::Kind::{self, *};

/// Colours are in hex, as a paint program has them.
pub struct Place {
    pub music: &'static str,
    /// Above, ahead and below. The haze takes these colours too.
    pub water: [u32; 3],
    /// The haze hides all that is further away.
    pub sight: f32,
    pub sunlight: u32,
    pub ambient: u32,
    /// The colour of the shafts of sunlight, if any reach so deep.
    pub shafts: Option<u32>,
    pub specks: u32,
    pub surface: Surface,
    pub ground: Ground,
    /// On the flat, and on the mounds.
    pub ground_colors: [u32; 2],
    /// Multiplies the height of the dunes and the mounds.
    pub relief: f32,
    /// Whether cliffs close it in, rather than a low bank.
    pub has_cliffs: bool,
    pub rock_color: u32,
    /// What covers the mounds, how many on each, and in which colours.
    pub corals: &'static [Kind],
    pub corals_per_mound: usize,
    pub coral_colors: &'static [u32],
    pub coral_glow: f32,
    pub kelp_groves: usize,
    /// What lies anywhere: how many in a sea of 100 by 100, and how large.
    pub scattered: &'static [(Kind, usize, Range<f32>)],
    /// What stands round the sea, and how large.
    pub skyline: Option<(Kind, Range<f32>)>,
}

impl Place {
    /// Whether enough sunlight reaches the bed to cast shadows.
    pub fn is_sunlit(&self) -> bool {
        self.ground == Ground::Paving || self.surface != Surface::OutOfSight
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Surface {
    /// Where it mirrors the deep, and where the sky shows through.
    Waves(u32, u32),
    Frozen,
    OutOfSight,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ground {
    Sand,
    Pebbles,
    Paving,
    Sandstone,
    Lava,
}

/// By their names in a dive's file.
pub const ALL: [(&str, &Place); 10] = [
    ("reef", &REEF),
    ("lagoon", &LAGOON),
    ("forest", &FOREST),
    ("shoals", &SHOALS),
    ("plain", &PLAIN),
    ("trench", &TRENCH),
    ("canyon", &CANYON),
    ("ice", &ICE),
    ("vents", &VENTS),
    ("temple", &TEMPLE),
];

pub const REEF: Place = Place {
    music: "music.ogg",
    water: [0x49cfe0, 0x0f7f9f, 0x06456e],
    sight: 105.0,
    sunlight: 0xf4f8e4,
    ambient: 0x74a0b4,
    shafts: Some(0xc8fff0),
    specks: 0xd8fff4,
    surface: Surface::Waves(0x1799b8, 0xb8f7ff),
    ground: Ground::Sand,
    ground_colors: [0xffffff, 0x8f9a88],
    relief: 1.0,
    has_cliffs: false,
    rock_color: 0xffffff,
    corals: &[Staghorn, Staghorn, Brain, Fan, Sponge, Plate],
    corals_per_mound: 11,
    coral_colors: &[0xff6f91, 0xff8f45, 0xffd24d, 0xc583ff, 0xff5a52, 0x7be8c8, 0xffb3c8],
    coral_glow: 0.15,
    kelp_groves: 9,
    scattered: &[(Grass, 110, 0.7..1.4), (SeaStar, 36, 0.7..1.4)],
    skyline: Some((Crag, 0.55..1.25)),
};

/// Anemones at sunset.
const LAGOON: Place = Place {
    music: "music-lagoon.ogg",
    water: [0xffa878, 0x9a4f8e, 0x3a2468],
    sunlight: 0xffc8a0,
    ambient: 0x9a78b4,
    shafts: Some(0xffc890),
    specks: 0xffe0c0,
    surface: Surface::Waves(0xe07888, 0xffe0a0),
    ground_colors: [0xffe0e0, 0xa880a8],
    relief: 0.7,
    rock_color: 0xe0b0d8,
    corals: &[Anemone, Anemone, Fan, Plate],
    corals_per_mound: 6,
    coral_colors: &[0x50f0d0, 0xffe060, 0xff80b0, 0x80c8ff, 0xffa050],
    coral_glow: 0.35,
    kelp_groves: 0,
    scattered: &[(Anemone, 14, 1.8..3.0), (Fan, 14, 2.0..3.6), (SeaStar, 50, 0.9..1.6)],
    skyline: Some((Fan, 6.0..10.0)),
    ..REEF
};

/// Kelp from the bed to the surface.
const FOREST: Place = Place {
    music: "music-forest.ogg",
    water: [0xb0e070, 0x2a7848, 0x0c3428],
    sight: 85.0,
    sunlight: 0xf0f8b0,
    ambient: 0x70a078,
    shafts: Some(0xf0ffa0),
    specks: 0xe8ffb0,
    surface: Surface::Waves(0x58a858, 0xf0ffc0),
    ground: Ground::Pebbles,
    ground_colors: [0xc0c8a0, 0x688850],
    corals: &[Grass, Sponge, Grass],
    corals_per_mound: 5,
    coral_colors: &[0xc060d0, 0xf08040],
    kelp_groves: 0,
    scattered: &[(Kelp, 85, 1.4..2.1), (Grass, 60, 1.2..2.4)],
    skyline: Some((Kelp, 2.0..2.4)),
    ..REEF
};

/// Grey silt under a dull sky, where ships go down.
const SHOALS: Place = Place {
    music: "music-wreck.ogg",
    water: [0x90b0a8, 0x3c6468, 0x182c34],
    sight: 135.0,
    sunlight: 0xf0e8c8,
    ambient: 0x88a0a0,
    shafts: Some(0xd8e8d0),
    specks: 0xd0d8c8,
    surface: Surface::Waves(0x5a8484, 0xd0e0d8),
    ground_colors: [0xa8b0b0, 0x788078],
    relief: 0.3,
    rock_color: 0xa8b0b0,
    corals: &[Barrel, Sponge, Grass],
    corals_per_mound: 4,
    coral_colors: &[0xc8a060, 0xb86850],
    kelp_groves: 0,
    scattered: &[(Grass, 50, 0.7..1.4), (Barrel, 8, 1.0..1.4)],
    ..REEF
};

/// White sand in clear blue water, with nowhere to hide.
const PLAIN: Place = Place {
    music: "music-hunt.ogg",
    water: [0x58b0ff, 0x1050c8, 0x082478],
    sight: 135.0,
    sunlight: 0xffffff,
    ambient: 0x88a0d8,
    shafts: Some(0xc0e0ff),
    surface: Surface::Waves(0x2878e8, 0xd0ecff),
    ground_colors: [0xe8f0ff, 0xd0dcf8],
    relief: 0.55,
    rock_color: 0xd0dcff,
    corals: &[SeaPen],
    corals_per_mound: 3,
    coral_colors: &[0xff9860, 0xffd070],
    kelp_groves: 0,
    scattered: &[(SeaPen, 24, 0.5..1.0)],
    skyline: None,
    ..REEF
};

/// No sunlight reaches it.
const TRENCH: Place = Place {
    music: "music-trench.ogg",
    water: [0x10306a, 0x06102c, 0x02040e],
    sight: 95.0,
    sunlight: 0x284078,
    ambient: 0x28345c,
    shafts: None,
    specks: 0x50f0ff,
    surface: Surface::OutOfSight,
    ground: Ground::Pebbles,
    ground_colors: [0xb0b8d0, 0x8088b0],
    has_cliffs: true,
    corals: &[Glowcap, Glowcap, SeaPen],
    corals_per_mound: 5,
    coral_colors: &[0x30d8ff, 0x9060ff, 0xff50c0, 0x3070ff],
    coral_glow: 1.1,
    kelp_groves: 0,
    scattered: &[(Glowcap, 34, 0.8..2.6), (SeaPen, 22, 1.4..3.0)],
    skyline: None,
    ..REEF
};

/// Red rock, scoured by the current.
const CANYON: Place = Place {
    music: "music-canyon.ogg",
    water: [0x98f0e8, 0x38a8b0, 0x286878],
    sight: 150.0,
    sunlight: 0xfff0d8,
    ambient: 0xb09890,
    shafts: None,
    specks: 0xffffff,
    surface: Surface::Waves(0x48c0c8, 0xe8fff8),
    ground: Ground::Sandstone,
    ground_colors: [0xffc088, 0xe89860],
    relief: 0.45,
    has_cliffs: true,
    rock_color: 0xffa070,
    corals: &[Fan, Grass, Plate],
    corals_per_mound: 4,
    coral_colors: &[0xc060ff, 0x40e0c0, 0xffe060],
    kelp_groves: 0,
    scattered: &[(Grass, 30, 1.2..2.2)],
    skyline: None,
    ..REEF
};

/// Under the pack ice.
const ICE: Place = Place {
    music: "music-ice.ogg",
    water: [0xf0fcff, 0x88b8dc, 0x406c9c],
    sunlight: 0xd8ecff,
    ambient: 0x98b4d4,
    shafts: Some(0xffffff),
    specks: 0xffffff,
    surface: Surface::Frozen,
    ground: Ground::Pebbles,
    ground_colors: [0x98b0d8, 0xffffff],
    relief: 0.7,
    rock_color: 0xb0d0ff,
    corals: &[SeaStar],
    corals_per_mound: 4,
    coral_colors: &[0xff5050, 0xff9040],
    kelp_groves: 0,
    scattered: &[(Ice, 30, 0.4..1.0), (Icicle, 34, 1.0..2.2)],
    skyline: Some((Ice, 3.0..5.0)),
    ..REEF
};

/// Lit from below, through the cracks.
const VENTS: Place = Place {
    music: "music-vents.ogg",
    water: [0x0c0818, 0x341420, 0x6a200c],
    sight: 125.0,
    sunlight: 0xa898b0,
    ambient: 0xa88078,
    shafts: None,
    specks: 0xffa040,
    surface: Surface::OutOfSight,
    ground: Ground::Lava,
    ground_colors: [0xffffff, 0xb0b0b0],
    relief: 0.8,
    rock_color: 0x685858,
    corals: &[TubeWorms],
    corals_per_mound: 3,
    coral_glow: 0.25,
    kelp_groves: 0,
    scattered: &[(Basalt, 14, 0.6..1.2)],
    skyline: Some((Basalt, 2.2..4.2)),
    ..REEF
};

/// A drowned court, with columns all round it.
const TEMPLE: Place = Place {
    music: "music-kraken.ogg",
    water: [0x48c8b0, 0x1c3058, 0x100c2c],
    sight: 240.0,
    sunlight: 0xd0f0e8,
    ambient: 0x7078a8,
    shafts: Some(0x80ffd8),
    specks: 0xa0ffe0,
    surface: Surface::OutOfSight,
    ground: Ground::Paving,
    ground_colors: [0xa8b8c8, 0x80a098],
    relief: 0.08,
    rock_color: 0xb0c0c8,
    corals: &[Glowcap, Grass],
    corals_per_mound: 3,
    coral_colors: &[0x50ffc0, 0x60c0ff],
    coral_glow: 0.7,
    kelp_groves: 0,
    scattered: &[(Grass, 30, 0.8..1.6)],
    skyline: Some((Column, 1.3..1.9)),
    ..REEF
};
