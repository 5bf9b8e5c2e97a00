//! The kinds of enemy. A classic floor has the first three.

use plugin_api::prelude::*;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq, Debug)]
pub enum Kind {
    Chaser,
    Flanker,
    Caster,
    Knight,
    Summoner,
    Bat,
    Sexton,
    Mother,
    King,
}

/// In metres and seconds, on the first floor.
pub struct Build {
    pub radius: f32,
    pub height: f32,
    pub speed: f32,
    pub health: f32,
    pub points: i64,
    /// Names its pictures, and itself in a floor's file.
    pub name: &'static str,
}

impl Kind {
    pub const ALL: [Self; 9] = [
        Self::Chaser,
        Self::Flanker,
        Self::Caster,
        Self::Knight,
        Self::Summoner,
        Self::Bat,
        Self::Sexton,
        Self::Mother,
        Self::King,
    ];

    pub const fn build(self) -> Build {
        let (radius, height, speed, health, points, name) = match self {
            Self::Chaser => (0.5, 1.8, 3.0, 40.0, 10, "chaser"),
            Self::Flanker => (0.45, 0.9, 5.2, 20.0, 15, "flanker"),
            Self::Caster => (0.45, 2.0, 2.2, 60.0, 25, "caster"),
            Self::Knight => (0.55, 2.0, 2.4, 75.0, 40, "knight"),
            Self::Summoner => (0.5, 2.2, 2.2, 110.0, 60, "summoner"),
            Self::Bat => (0.55, 0.9, 4.4, 20.0, 20, "bat"),
            Self::Sexton => (1.1, 3.4, 2.4, 1900.0, 500, "sexton"),
            Self::Mother => (1.5, 3.0, 2.8, 2800.0, 1000, "mother"),
            Self::King => (1.0, 4.0, 2.0, 4000.0, 2000, "king"),
        };
        Build { radius, height, speed, health, points, name }
    }

    /// What it is called, if it is a boss.
    pub fn title(self) -> Option<&'static str> {
        match self {
            Self::Sexton => Some("The Sexton"),
            Self::Mother => Some("The Brood Mother"),
            Self::King => Some("The Ash King"),
            _ => None,
        }
    }

    pub fn is_boss(self) -> bool {
        self.title().is_some()
    }

    /// The sound with which it wakes, and the pitch of the one with which it dies.
    pub fn voice(self) -> (&'static str, f32) {
        match self {
            Self::Chaser => ("chaser.ogg", 0.85),
            Self::Flanker => ("flanker.ogg", 1.5),
            Self::Caster | Self::Summoner => ("caster.ogg", 1.1),
            Self::Knight => ("knight.ogg", 0.7),
            Self::Bat => ("bat.ogg", 1.9),
            Self::Sexton | Self::Mother | Self::King => ("roar.ogg", 0.4),
        }
    }
}
