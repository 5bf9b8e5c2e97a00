//! What crosses the ABI as named fields. Every struct has defaults, so either side may be newer.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::panic::PanicHookInfo;

use glam::{Quat, Vec2, Vec3};
use serde::de::DeserializeOwned;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Serialize, Serializer};

use crate::Outcome;

/// Rises whenever plugins start to rely on something that older hosts lack.
pub const FEATURE_LEVEL: u32 = 2;
/// The HUD's design size. It is scaled so that at least this much is on screen.
pub const HUD_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// What a game keeps from run to run: each value as it is saved, by its name.
pub type Keepsakes = BTreeMap<String, Vec<u8>>;

pub fn encode<T: Serialize>(value: &T) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("plain data can be written to memory")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, rmp_serde::decode::Error> {
    rmp_serde::from_slice(bytes)
}

macro_rules! named {
    ($($item:item)*) => {$(
        #[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
        #[serde(default)]
        $item
    )*};
}

mod drawing;
mod exact;
mod menus;
mod stance;
pub use drawing::*;
pub use exact::Exact;
pub use menus::*;
pub use stance::*;

named! {
    pub struct Description {
        pub feature_level: u32,
        pub id: String,
        pub title: String,
        pub about: String,
        pub controls: Vec<ControlInfo>,
        pub options: Vec<OptionInfo>,
        pub achievements: Vec<AchievementInfo>,
        pub max_players: u32,
        /// It is 0 for a game from before there was one.
        pub least_players: u32,
        pub shared_camera: bool,
        pub mouse_look: bool,
        pub pointer: bool,
        pub sticks: bool,
    }

    pub struct ControlInfo {
        pub name: String,
        pub help: String,
        pub keys: Vec<String>,
        pub pad: Option<String>,
        /// The only mode that reads it.
        pub mode: Option<String>,
    }

    pub struct OptionInfo {
        pub name: String,
        pub min: i32,
        pub max: i32,
        pub default: i32,
        /// A name for each value, if the option is a choice.
        pub choices: Vec<String>,
        /// A name for each value from 1, if they are the stages of a campaign.
        pub stages: Vec<String>,
        /// The only mode in which it is offered.
        pub mode: Option<String>,
        pub is_hidden: bool,
        pub about: String,
    }

    pub struct AchievementInfo {
        pub title: String,
        pub about: String,
    }

    /// All that decides how a run starts.
    pub struct Setup {
        pub seed: u64,
        pub players: u32,
        pub options: BTreeMap<String, i32>,
        /// Only `start` reads them, so they are left out of the state.
        pub keepsakes: Keepsakes,
    }

    pub struct Status {
        /// How many ticks have run.
        pub tick: u64,
        pub players: Vec<Standing>,
    }

    #[derive(Copy)]
    pub struct Standing {
        pub score: i64,
        pub outcome: Outcome,
    }

    /// A slider's value. It lapses when the default in the code changes.
    #[derive(Copy)]
    pub struct Tuning {
        pub default: f32,
        pub value: f32,
    }

    pub struct Tunable {
        pub name: String,
        pub min: f32,
        pub max: f32,
        pub default: f32,
        pub value: f32,
    }

    pub struct Response {
        pub status: Status,
        pub resets: Vec<Reset>,
        /// Why the request could not be done.
        pub error: Option<String>,
    }

    /// A field that could not keep its value in a changed build.
    #[derive(Eq, PartialOrd, Ord)]
    pub struct Reset {
        /// Such as `enemies[].health`.
        pub field: String,
        pub cause: ResetCause,
    }

    pub struct Panic {
        pub message: String,
        pub location: Option<String>,
    }

    /// A tick's answer.
    pub struct Ticked {
        pub status: Status,
        pub sounds: Vec<Sound>,
        pub keepsakes: Keepsakes,
        pub awards: Vec<Award>,
    }

    /// An effect that plays once, or a loop that plays while frames ask for it.
    pub struct Sound {
        pub file: String,
        /// Tells a loop from the others, from frame to frame.
        pub key: u64,
        pub music: bool,
        /// A factor on the amplitude.
        pub volume: f32,
        /// A factor on the speed.
        pub pitch: f32,
        /// Where it is in the world, and the distance at which it fades to nothing.
        pub position: Option<Vec3>,
        pub reach: f32,
        /// The only player who hears it.
        pub player: Option<u32>,
        /// What it is, in words. It is empty if the game has not said.
        pub caption: String,
    }

    /// A named place in a model, in the model's own space.
    pub struct Node {
        pub name: String,
        pub position: Vec3,
        pub rotation: Quat,
        pub scale: Vec3,
        /// The name of each, its value as text, and the numbers in that.
        pub properties: Vec<(String, String, Vec<f32>)>,
    }
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Award {
    /// By its place in the game's description.
    Achievement(u8),
    /// From 1 for bronze to 3 for gold.
    Medal(u8),
    /// A medal, and the stage that it is for.
    StageMedal(u8, u8),
}

/// The `context` half of a state.
#[derive(Deserialize, Clone, Debug, Default, PartialEq)]
#[serde(default)]
pub struct SavedContext {
    pub setup: Setup,
    pub status: Status,
    pub rng: crate::Rng,
    /// Each player's buttons in the last tick.
    pub held: Vec<[u64; 3]>,
    pub tuned: BTreeMap<String, Tuning>,
    pub menus: Menus,
}

/// With no menus, a state has the very bytes that it had in release 1.0. serde's own way to skip a
/// field would leave a mark in them.
impl Serialize for SavedContext {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_menus = self.menus != Menus::default();
        let mut fields = serializer.serialize_struct("SavedContext", 5 + usize::from(has_menus))?;
        fields.serialize_field("setup", &self.setup)?;
        fields.serialize_field("status", &self.status)?;
        fields.serialize_field("rng", &self.rng)?;
        fields.serialize_field("held", &self.held)?;
        fields.serialize_field("tuned", &self.tuned)?;
        if has_menus {
            fields.serialize_field("menus", &self.menus)?;
        }
        fields.end()
    }
}

/// What a game asks of `Host::request`. The answer is absent if the file is missing or broken.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// Answered with the file as it is.
    Bytes(String),
    /// Answered with UTF-8.
    Text(String),
    /// Answered with an encoded `[Vec3; 2]`: the least corner and the greatest.
    Bounds(String),
    /// Answered with nine native `f32` for each triangle.
    Triangles(String),
    /// Answered with an encoded list of `Node`s.
    Nodes(String),
    /// Answered with an encoded `Skeleton`.
    Skeleton(String),
    /// Answered with the encoded `Clip` of this number.
    Clip(String, usize),
}

/// What a game tells `Host::request`. It has no answer, and a host that does not know it ignores it.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Work that is done once, such as a `memo`, begins or ends. It may take longer than a tick may.
    Loading(bool),
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ResetCause {
    /// The old build had no such field.
    #[default]
    New,
    /// The old value does not fit the new type.
    Unfit,
    /// A fraction became a whole number.
    Rounded,
    /// The new build has no such field.
    Removed,
    /// Only a part of the old value has arrived. The host finds these, by comparing the states.
    Cut,
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub enum Request {
    Start(Setup),
    /// Loads a state that this build saved.
    Restore,
    /// The same, but the autopilots keep their memory.
    RollBack,
    /// Loads a state that another build saved, and returns this build's state at tick 0.
    Carry,
    Save,
    /// Drops the game.
    Close,
    /// Returns the game's half of the state, with an empty binary for each value of another crate's.
    Survey,
}

/// The game code that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Callback {
    Load,
    Start,
    Update,
    Colliders,
    Collide,
    Draw,
    Autopilot,
    Save,
    Restore,
    Drop,
    Physics,
}

impl Callback {
    /// Names a callback's number, to follow "the game crashed".
    pub fn phrase(number: u32) -> &'static str {
        const PHRASES: [&str; 11] = [
            "while loading",
            "in `start`",
            "in `update`",
            "in `colliders`",
            "in `collide`",
            "in `draw`",
            "in `autopilot`",
            "while saving its state",
            "while restoring its state",
            "while dropping its state",
            "in `physics`",
        ];
        PHRASES.get(number as usize).unwrap_or(&"in a callback")
    }
}

impl From<&PanicHookInfo<'_>> for Panic {
    fn from(panic: &PanicHookInfo<'_>) -> Self {
        Self {
            message: panic.payload_as_str().unwrap_or("a panic with no message").into(),
            location: panic.location().map(ToString::to_string),
        }
    }
}

impl Description {
    /// How many can play it.
    pub fn players(&self) -> RangeInclusive<u32> {
        let most = self.max_players.max(1);
        self.least_players.clamp(1, most)..=most
    }
}

impl Status {
    /// The first player's score and outcome.
    pub fn first(&self) -> Standing {
        self.of(0)
    }

    pub fn of(&self, player: usize) -> Standing {
        self.players.get(player).copied().unwrap_or_default()
    }

    /// Whether every player has won or lost.
    pub fn is_over(&self) -> bool {
        !self.players.is_empty() && self.players.iter().all(|p| p.outcome != Outcome::Playing)
    }
}

impl Tunable {
    pub fn is_tuned(&self) -> bool {
        self.value != self.default
    }
}
