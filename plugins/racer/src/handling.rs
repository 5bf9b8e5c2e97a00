//! The numbers that make one ship fly unlike another.

use plugin_api::prelude::*;

/// How a ship answers its helm in one tick.
#[derive(Clone, Copy)]
pub struct Handling {
    /// Units a second, each second.
    pub thrust: f32,
    pub top_speed: f32,
    /// Degrees a second of yaw and of pitch.
    pub turn_rates: Vec2,
    /// The most that the flight assist pushes against drift, in units a second, each second.
    pub grip: f32,
    /// Within its grip, the assist ends a drift in about this long.
    pub settling_seconds: f32,
    /// The share of the drift's speed that the assist turns forwards, and does not waste.
    pub carry: f32,
    /// On a course, the nose points at most this far from where the ship is going.
    pub most_slip_degrees: f32,
}

/// Every ship in the classic mode. It has no top speed.
pub const CLASSIC: Handling = Handling {
    thrust: 20.0,
    top_speed: f32::INFINITY,
    turn_rates: vec2(120.0, 60.0),
    grip: 44.0,
    settling_seconds: 0.0,
    carry: 0.0,
    most_slip_degrees: f32::INFINITY,
};

impl Handling {
    /// A drifting ship slides wide of its nose, and turns much harder for a little of its speed.
    pub fn drifting(self) -> Self {
        Self {
            top_speed: 0.94 * self.top_speed,
            turn_rates: 1.5 * self.turn_rates,
            grip: 2.0 * self.grip,
            settling_seconds: 0.2,
            most_slip_degrees: 48.0,
            ..self
        }
    }

    /// Faster by this share, with the thrust to get there quickly.
    pub fn hastened(self, share: f32) -> Self {
        Self {
            top_speed: self.top_speed * (1.0 + share),
            thrust: self.thrust * (1.0 + 4.0 * share),
            grip: self.grip * (1.0 + share),
            ..self
        }
    }
}

/// A make of ship. A player starts with the first, and wins one more with each cup.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Craft {
    #[default]
    Kestrel,
    Wasp,
    Bison,
    Lance,
}

pub struct Specs {
    pub name: &'static str,
    pub about: &'static str,
    pub thrust: f32,
    pub top_speed: f32,
    pub grip: f32,
    pub boost_seconds: f32,
    /// The share of its speed that it keeps when it hits a hazard.
    pub toughness: f32,
    pub mass: f32,
}

impl Craft {
    pub const ALL: [Self; 4] = [Self::Kestrel, Self::Wasp, Self::Bison, Self::Lance];
    pub const NAMES: &[&str] = &["kestrel", "wasp", "bison", "lance"];

    pub fn specs(self) -> Specs {
        let (name, about, [thrust, top_speed, grip, boost_seconds, toughness, mass]) = match self {
            Self::Kestrel => ("Kestrel", "Good at everything", [30.0, 58.0, 52.0, 1.3, 0.45, 1.0]),
            Self::Wasp => {
                ("Wasp", "Darts and turns, but is frail", [46.0, 57.5, 74.0, 1.2, 0.35, 0.6])
            }
            Self::Bison => {
                ("Bison", "Fast, tough, and wide in bends", [21.0, 61.5, 42.0, 1.1, 0.7, 2.0])
            }
            Self::Lance => ("Lance", "Lives on its long boost", [28.0, 57.0, 47.0, 2.1, 0.4, 0.9]),
        };
        Specs { name, about, thrust, top_speed, grip, boost_seconds, toughness, mass }
    }

    pub fn handling(self) -> Handling {
        let Specs { thrust, top_speed, grip, .. } = self.specs();
        Handling {
            thrust,
            top_speed,
            turn_rates: vec2(40.0 + grip, CLASSIC.turn_rates.y),
            grip,
            settling_seconds: 0.07,
            carry: 0.85,
            most_slip_degrees: 14.0,
        }
    }
}
