use std::time::Duration;

use plugin_api::abi::Instance;
use plugin_api::wire::{
    self, Description, Drawing, Keepsakes, Question, Reset, Setup, Sound, Status, View,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::{Fault, Unfit};

/// A batch is a list of these. The runner replies to each as it ends, so that the host knows which
/// one a crash came in, and then says `Done`.
#[derive(Serialize, Deserialize, Debug)]
pub enum Op {
    Start(Setup),
    Restore(ByteBuf),
    /// Physics goes back to its `Checkpoint` of that tick, if there is one.
    RollBack(ByteBuf),
    Carry(ByteBuf),
    /// Follows `Restore` or `RollBack` with the `solver` of a `Saved`. Without it, physics starts
    /// afresh from the game's bodies.
    Solver(ByteBuf),
    /// One tick, with these inputs or else the autopilot's. It does nothing once the game is over.
    Step {
        inputs: Option<ByteBuf>,
        hash: bool,
    },
    /// Asks the autopilot for one player's input.
    Pilot(u32),
    Save,
    /// Saves a tick that may be rolled back to, as may any from `oldest` on. The runner keeps a
    /// copy of the solver, and sends it too only if it is `kept` for longer.
    Checkpoint {
        oldest: u64,
        is_kept: bool,
    },
    /// Asks which of the state's values are of other crates.
    Survey,
    Draw(View),
    /// Reports the present state's colliders, joints and walkable ground, near an eye.
    Outline([f32; 3]),
    Close,
}

#[derive(Serialize, Deserialize, Debug)]
pub enum Reply {
    Loaded(Result<Description, Unfit>),
    /// To `Start`, `Restore`, `RollBack` and `Carry`. The last gives the build's state at tick 0.
    Ready {
        status: Status,
        resets: Vec<Reset>,
        fresh: ByteBuf,
    },
    /// The autopilot's inputs, before they are used. There are none if the game has no autopilot.
    Piloted(Option<ByteBuf>),
    Stepped {
        status: Status,
        sounds: Vec<Sound>,
        keepsakes: Keepsakes,
        awards: Vec<plugin_api::wire::Award>,
        hash: Option<u64>,
        took: TickTime,
    },
    Saved {
        state: ByteBuf,
        /// What physics remembers. No game sees it.
        solver: ByteBuf,
        took: Duration,
    },
    /// As `Request::Survey` gives it. It is empty if the game's API is too old for that.
    Surveyed(ByteBuf),
    /// To `Draw`, with an encoded `Drawing`.
    Drawn {
        drawing: ByteBuf,
        /// They cross beside the message, as they lie in memory, which saves copying them twice.
        #[serde(skip)]
        objects: Vec<Instance>,
    },
    Outlined(Vec<Wire>),
    Failed(Fault),
    Done,
}

/// What a runner asks of the store that holds its run's files.
#[derive(Serialize, Deserialize, Clone, Debug, PartialEq)]
pub enum Ask {
    /// A game can ask only this.
    File(Question),
    /// Answered with the hash of a model's `Question::Triangles`, which then stay as they are.
    Fingerprint(String),
    /// What took long to work out, by a hash of all that it came from. It outlives the runner.
    Keep(u64, ByteBuf),
    Recall(u64),
    Warn(String),
}

/// A line of an outline, in the world.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub struct Wire {
    pub ends: [[f32; 3]; 2],
    pub kind: WireKind,
}

#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq)]
pub enum WireKind {
    Fixed,
    Moving,
    Trigger,
    Joint,
    Ground,
}

/// How long a tick took in its runner.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, Default)]
pub struct TickTime {
    pub whole: Duration,
    /// The part that went on finding contacts, answering casts, physics and paths.
    pub collision: Duration,
}

/// A drawing as a game made it. It may name what the same runner's earlier drawings sent.
pub struct Drawn {
    pub drawing: Drawing,
    pub objects: Vec<Instance>,
    /// Whether it is its runner's first.
    pub is_first: bool,
    /// Whether it is meant for the screen, rather than made to see that the game can draw.
    pub is_shown: bool,
}

pub fn pack<T: bytemuck::Pod>(records: &[T]) -> ByteBuf {
    ByteBuf::from(bytemuck::cast_slice(records))
}

/// Bytes from a message may lie at any address, so they are copied.
pub fn unpack<T: bytemuck::Pod>(bytes: &[u8]) -> Vec<T> {
    bytemuck::pod_collect_to_vec(bytes)
}

/// Reads an answer from a game.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    wire::decode(bytes).map_err(|error| Fault::refusal("the game's answer cannot be read", error))
}
