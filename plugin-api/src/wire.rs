//! What crosses the ABI as named fields. Every struct has defaults, so either side may be newer.

use std::collections::BTreeMap;

use glam::{Quat, Vec2, Vec3};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Color, Mesh, Outcome, Shape, Sky, Spot};

/// Rises whenever plugins start to rely on something that older hosts lack.
pub const FEATURE_LEVEL: u32 = 1;
/// The HUD's design size. It is scaled so that at least this much is on screen.
pub const HUD_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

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

named! {
    pub struct Description {
        pub feature_level: u32,
        pub id: String,
        pub title: String,
        pub about: String,
        pub controls: Vec<ControlInfo>,
        pub options: Vec<OptionInfo>,
        pub max_players: u32,
        pub mouse_look: bool,
        pub pointer: bool,
    }

    pub struct ControlInfo {
        pub name: String,
        pub help: String,
        pub keys: Vec<String>,
        pub pad: Option<String>,
    }

    pub struct OptionInfo {
        pub name: String,
        pub min: i32,
        pub max: i32,
        pub default: i32,
        /// A name for each value, if the option is a choice.
        pub choices: Vec<String>,
    }

    /// All that decides how a run starts.
    pub struct Setup {
        pub seed: u64,
        pub players: u32,
        pub options: BTreeMap<String, i32>,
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

    /// The `context` half of a state.
    pub struct SavedContext {
        pub setup: Setup,
        pub status: Status,
        pub rng: crate::Rng,
        /// Each player's buttons in the last tick.
        pub held: Vec<[u64; 3]>,
        pub tuned: BTreeMap<String, Tuning>,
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

    #[derive(Copy)]
    pub struct View {
        pub player: u32,
        /// The time since the last tick, in ticks, from 0 to 1.
        pub lead: f32,
        /// Degrees right and up that no tick has used yet.
        pub look: Vec2,
    }

    pub struct Drawing {
        pub stage: Stage,
        pub looks: Vec<Look>,
        /// How many of the objects are this frame's own. Those of `new_groups` follow, in order.
        pub objects: u32,
        /// The cached groups to draw.
        pub groups: Vec<u64>,
        pub new_groups: Vec<NewGroup>,
        pub new_meshes: Vec<(u64, Mesh)>,
        /// Keys that will be sent again before they are next used.
        pub expired_groups: Vec<u64>,
        pub expired_meshes: Vec<u64>,
        pub hud: Vec<HudItem>,
        pub tunables: Vec<Tunable>,
    }

    pub struct NewGroup {
        pub key: u64,
        pub looks: Vec<Look>,
        pub objects: u32,
    }

    /// What objects must share to be drawn together.
    #[derive(Copy, Eq, Hash)]
    pub struct Look {
        pub shape: Shape,
        /// A generated mesh, to use instead of `shape`.
        pub mesh: Option<u64>,
        pub finish: Finish,
    }

    pub struct HudItem {
        pub figure: Figure,
        pub spot: Spot,
        /// The point of the item that lies on the spot: (0, 0) top left, (1, 1) bottom right.
        pub pivot: Vec2,
        pub color: Color,
        /// The height of text, the width of a line or outline, or 0 for a filled shape.
        pub size: f32,
        pub rounding: f32,
        pub bold: bool,
    }
}

/// Everything in a scene but its objects.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[serde(default)]
pub struct Stage {
    pub eye: Eye,
    pub sky: Sky,
    /// The way that sunlight travels.
    pub sun_direction: Vec3,
    pub sun_color: Color,
    pub ambient: Color,
    pub fog_color: Color,
    /// Where fog hides nearly everything; 0 for no fog.
    pub fog_distance: f32,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            eye: Eye::default(),
            sky: Sky::DAY,
            sun_direction: Vec3::new(-0.45, -0.8, -0.4),
            sun_color: Color::hex(0xfff2dc),
            ambient: Color::hex(0x8c9bb8),
            fog_color: Color::WHITE,
            fog_distance: 0.0,
        }
    }
}

/// A camera whose pose has been worked out.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
#[serde(default)]
pub struct Eye {
    pub position: Vec3,
    pub rotation: Quat,
    /// From the top of the picture to the bottom.
    pub fov_degrees: f32,
    pub far: f32,
}

impl Default for Eye {
    fn default() -> Self {
        Self {
            position: Vec3::new(0.0, 5.0, 10.0),
            rotation: Quat::from_rotation_x(-(0.5_f32).atan()),
            fov_degrees: 60.0,
            far: 2000.0,
        }
    }
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Finish {
    #[default]
    Lit,
    Unlit,
    Halo,
}

#[derive(Serialize, Deserialize, Clone, Debug, Default, PartialEq)]
pub enum Figure {
    #[default]
    Nothing,
    Text(String),
    Panel(Vec2),
    Bar(Vec2, f32),
    Dot(f32),
    Path(Vec<Vec2>),
    Polygon(Vec<Vec2>),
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
}

#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub enum Request {
    Start(Setup),
    /// Loads a state that this build saved.
    Restore,
    /// Loads a state that another build saved, and returns this build's state at tick 0.
    Carry,
    Save,
    /// Drops the game.
    Close,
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
}

impl Callback {
    /// Names a callback's number, to follow "the game crashed".
    pub fn phrase(number: u32) -> &'static str {
        const PHRASES: [&str; 10] = [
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
        ];
        PHRASES.get(number as usize).unwrap_or(&"in a callback")
    }
}

impl Status {
    /// The first player's score and outcome.
    pub fn first(&self) -> Standing {
        self.players.first().copied().unwrap_or_default()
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
