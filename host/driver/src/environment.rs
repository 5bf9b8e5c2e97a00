use cabinet_net::Endpoint;
use cabinet_protocol::Clock;
use cabinet_session::{Build, Recording, Snapshot};
use plugin_api::wire::{Description, Keepsakes};

use crate::{Failure, Role, Stats};

/// All that a driver needs of its front end.
pub trait Environment {
    fn clock(&self) -> &'static dyn Clock;
    fn random(&self) -> u64;

    /// Opens a socket. Any earlier endpoint has been dropped, so its port may be used again.
    fn connect(&mut self, role: &Role, build: &Build) -> Result<Endpoint, Failure>;

    /// Comes once, before the first run that is stored. The latest replay that the game has by
    /// then is the one that this driver's runs replace.
    fn begin_keeping(&mut self, game: &str) -> Stats;
    /// These two see all that was stored before.
    fn load_keepsakes(&mut self, game: &str) -> Keepsakes;
    /// With no identity, it is the newest.
    fn load_save(&mut self, game: &str, identity: Option<u64>) -> Option<Recording>;
    /// It may be written later, so that a slow disk never holds up a frame.
    fn store(&mut self, stored: Stored);
    /// Offers a save of about a second ago, for a front end that may be ended with no time to ask
    /// the game for its state. Any save or end that is stored later is newer.
    fn hold_save(&mut self, _save: &dyn Fn() -> Recording) {}
    /// Enters a run that has ended. Returns its place from 1, if it is among the best.
    fn enter_result(&mut self, game: &Description, run: &Recording, won: bool) -> Option<usize>;

    /// Writes the recording that the plan or the player asks for.
    fn write_recording(&mut self, run: &Recording) -> Result<(), Failure>;
    /// Returns where the script is.
    fn write_loop(&mut self, saved: &SavedLoop) -> Result<String, Failure>;
}

/// Something of a player's that is kept from one sitting to the next.
pub enum Stored {
    /// These three have the game's id.
    Keepsakes(String, Keepsakes),
    /// To be added to the game's.
    Stats(String, Stats),
    /// The player's, for the last result and those to come.
    Name(String, String),
    /// A run to be continued.
    Save(Recording),
    /// The game's latest replay.
    Latest(Recording),
    /// The same for a run that has ended, whose save is no longer wanted.
    Ended(Recording),
}

/// A loop as the lines of a script, and the state that they begin from.
pub struct SavedLoop {
    pub start: Snapshot,
    pub lines: String,
}

impl SavedLoop {
    /// The whole script, if the state is in a file of this name beside it.
    pub fn script(&self, state_file: &str) -> String {
        let heading = "# A saved loop. It begins from the state in the file below.";
        format!("{heading}\nfrom {state_file}\n\n{}", self.lines)
    }
}
