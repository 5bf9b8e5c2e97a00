use std::ops::Range;

use cabinet_session::tree::Path;
use plugin_api::abi::Input;
use plugin_api::state::Value;
use plugin_api::wire::Tunable;

use crate::BuildEvent;

/// Why a command is refused in a network game.
pub const NOT_ONLINE: &str = "A network game cannot be rewound or changed";

/// What a driver is told to do.
pub enum Command {
    /// Runs a tick for each list, which has the input of each player at this computer.
    Advance(Vec<Vec<Input>>),
    Restart,
    NextLevel,
    /// Stores the run now, as leaving it would.
    Save,
    /// Writes the run so far out as a replay.
    Record,
    /// A small PNG of the game as it is now, for its save.
    Picture(Vec<u8>),
    /// Puts a name on the result that has just been entered.
    Sign(String),

    // The rest would change a network game for one player alone.
    /// Goes back so many ticks.
    Rewind(u64),
    Seek(u64),
    Edit(Path, Value),
    Tune(Tunable),
    /// Applies the changes to `start` to the game in progress, or else leaves them.
    SettleStartChanges(bool),
    Loop(Option<Range<u64>>),
    SaveLoop,
    Build(BuildEvent),
    /// These files have changed.
    Reload(Vec<String>),
}
