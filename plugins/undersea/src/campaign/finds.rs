//! What a dive sends the starfish to: little ones to bring home, clams, lanterns and rings.

use plugin_api::math::sin;
use plugin_api::prelude::*;

use super::dive::Dive;
use crate::round::seconds;
use crate::sea::{self, Sea};

pub const RING_RADIUS: f32 = 4.6;
/// A little one that comes this near to home stays there.
pub const HOME_RADIUS: f32 = 9.0;
/// How far each little one swims behind the one before it.
const FOLLOWING_GAP: f32 = 2.2;
/// A clam opens once in so long, for so long.
const CLAM_CYCLE_SECONDS: f32 = 5.0;
const CLAM_OPEN_SECONDS: f32 = 3.0;
/// A clam that has been this near is on the map.
const SPOTTING_DISTANCE: f32 = 20.0;
/// The headlight lights a lantern from this near, within so many radians of ahead, in so long.
pub const BEAM_REACH: f32 = 16.0;
const BEAM_RADIANS: f32 = 0.6;
const KINDLING_SECONDS: f32 = 1.8;

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum Kind {
    Baby,
    Clam,
    Lantern,
    Ring,
}

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
pub enum Stage {
    /// A clam that has yet to be seen.
    Unseen,
    Waiting,
    /// A little one, behind the starfish.
    Following,
    Done,
}

#[derive(Serialize, Deserialize)]
pub struct Find {
    pub kind: Kind,
    pub stage: Stage,
    /// Where the dive's file has it. Only a little one leaves there.
    pub origin: Vec3,
    pub position: Vec3,
    /// A lantern's light, from 0 to 1.
    pub glow: f32,
    /// Whether it counts towards the goal. Some clams have no pearl.
    pub counts: bool,
}

impl Kind {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "baby" => Some(Self::Baby),
            "clam" => Some(Self::Clam),
            "lantern" => Some(Self::Lantern),
            "ring" => Some(Self::Ring),
            _ => None,
        }
    }
}

/// The dive's finds, with its pearls in clams that the seed picks.
pub fn all(dive: &Dive, rng: &mut Rng) -> Vec<Find> {
    let mut clams: Vec<usize> =
        (0..dive.finds.len()).filter(|it| dive.finds[*it].0 == Kind::Clam).collect();
    rng.shuffle(&mut clams);
    clams.truncate(dive.needed as usize);
    let find = |(index, &(kind, origin)): (usize, &(Kind, Vec3))| {
        let stage = if kind == Kind::Clam { Stage::Unseen } else { Stage::Waiting };
        let counts = kind != Kind::Clam || clams.contains(&index);
        Find { kind, stage, origin, position: origin, glow: 0.0, counts }
    };
    dive.finds.iter().enumerate().map(find).collect()
}

/// How far it is to the nearest pearl, which is all that the sonar tells.
pub fn sonar(finds: &[Find], starfish: Vec3) -> Option<f32> {
    let pearls = finds.iter().filter(|it| it.kind == Kind::Clam && it.counts && it.is_wanted());
    pearls.map(|clam| clam.position.distance(starfish)).min_by(f32::total_cmp)
}

impl Find {
    pub fn is_wanted(&self) -> bool {
        matches!(self.stage, Stage::Unseen | Stage::Waiting)
    }

    /// How wide a clam is open, from 0 to 1. Each keeps its own time.
    pub fn gape(&self, now: u32) -> f32 {
        let time = (seconds(now) + self.origin.x).rem_euclid(CLAM_CYCLE_SECONDS);
        sea::ease(2.5 * time) * sea::ease(6.0 * (CLAM_OPEN_SECONDS - time))
    }

    /// The size of the ball that the starfish must touch, while there is one.
    pub fn reach(&self, now: u32) -> Option<f32> {
        match self.kind {
            _ if !self.is_wanted() => None,
            Kind::Baby => Some(3.0),
            Kind::Clam => (self.gape(now) > 0.5).then_some(3.4),
            Kind::Lantern => None,
            Kind::Ring => Some(RING_RADIUS - 0.8),
        }
    }

    pub fn spot(&mut self, starfish: Vec3) {
        if self.stage == Stage::Unseen && self.position.distance(starfish) < SPOTTING_DISTANCE {
            self.stage = Stage::Waiting;
        }
    }

    /// A little one swims after its leader, or else back to where it was found.
    pub fn swim(&mut self, leader: Vec3, home: Vec3, sea: &Sea, now: u32, dt: f32) {
        let bob = Vec3::Y * 0.5 * sin(2.0 * seconds(now) + self.origin.z);
        let goal = match self.stage {
            Stage::Following => leader + (self.position - leader).clamp_length_max(FOLLOWING_GAP),
            Stage::Done => {
                let round = Quat::from_rotation_y(seconds(now) + self.origin.x);
                home + round * vec3(3.5, 7.5, 0.0) + bob
            }
            _ => self.origin + bob,
        };
        let response = if self.stage == Stage::Following { 9.0 } else { 1.5 };
        self.position = sea.submerge(self.position.lerp(goal, response * dt), 1.0);
    }

    /// A lantern brightens in the headlight's beam and dims out of it. Says whether it has just lit.
    pub fn kindle(&mut self, lamp: Option<&Body>, dt: f32) -> bool {
        let is_in_beam = lamp.is_some_and(|lamp| {
            let distance = lamp.position.distance(self.position);
            distance < 4.0
                || distance < BEAM_REACH && sea::bearing(lamp, self.position).abs() < BEAM_RADIANS
        });
        let change = if is_in_beam { 1.0 } else { -0.5 };
        self.glow = (self.glow + change * dt / KINDLING_SECONDS).clamp(0.0, 1.0);
        self.glow == 1.0
    }
}
